#!/bin/sh
# Submits a census as a Slurm job array, and a job that merges it. Prints the two job ids.
#
#   census.sh SIZE SHARDS DIR [SBATCH OPTION...]
#
# DIR must be on a file system that all nodes share. It gets shards/, logs/ and the results.
# The options go to the array alone: --array=3,7-9 runs just those shards again.
# SBATCH_ACCOUNT, SBATCH_PARTITION and the like apply to both jobs.
set -eu

if [ $# -lt 3 ]; then
    echo "usage: $0 SIZE SHARDS DIR [SBATCH OPTION...]" >&2
    exit 2
fi
CENSUS_SIZE=$1 CENSUS_SHARDS=$2 folder=$3
shift 3
TILTGRAPH=$(command -v "${TILTGRAPH:-tiltgraph}") || {
    echo "$0: put tiltgraph on the PATH, or set TILTGRAPH to it" >&2
    exit 2
}
TILTGRAPH=$(realpath "$TILTGRAPH")
export TILTGRAPH CENSUS_SIZE CENSUS_SHARDS
mkdir -p "$folder/shards" "$folder/logs"
cd "$folder"

array=$(sbatch --parsable --export=ALL --job-name=census --output=logs/shard-%a.log \
    --array="1-$CENSUS_SHARDS" "$@" <<'JOB'
#!/bin/sh
exec "$TILTGRAPH" census --size "$CENSUS_SIZE" --shard "$SLURM_ARRAY_TASK_ID/$CENSUS_SHARDS" \
    --threads "${SLURM_CPUS_PER_TASK:-1}" -o shards
JOB
)
# Under --clusters the id comes as ID;CLUSTER, and only a job on that cluster can wait for it.
set --
case $array in *\;*) set -- --clusters="${array#*;}" ;; esac
array=${array%%;*}

# afterany rather than afterok, so that it runs after a failure too and names what is missing.
merge=$(sbatch --parsable --export=ALL --job-name=census-merge --output=logs/merge.log \
    --dependency="afterany:$array" "$@" <<'JOB'
#!/bin/sh
exec "$TILTGRAPH" census --merge shards -o .
JOB
)
echo "$array ${merge%%;*}"
