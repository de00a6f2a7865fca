#!/bin/bash
# Runs slurm/census.sh on a one-node Slurm of its own, with one shard held, cancelled and run again.
# Needs root. It makes its own network namespace, so no other Slurm is touched.
set -euo pipefail

if [ "${1:-}" != inside ]; then
    exec unshare --net --mount bash "$0" inside
fi
project=$(realpath "$(dirname "$0")/../..")
work=$(mktemp -d)
chmod 755 "$work"
daemons=()
finish() {
    local status=$?
    [ $status = 0 ] || tail -n 20 "$work"/*.log "$work"/census/logs/* >&2 || true
    kill "${daemons[@]}" 2> /dev/null || true
    wait
    rm -rf "$work"
}
trap finish EXIT

wait_for() {
    for _ in $(seq 240); do
        if "$@"; then return; fi
        sleep 0.5
    done
    echo "timed out waiting for: $*" >&2
    return 1
}
node_is_idle() { [ "$(sinfo --noheader --format=%t 2> /dev/null)" = idle ]; }
queue_is_empty() { [ -z "$(squeue --noheader)" ]; }
shards_are_done() { [ "$(find "$work/census/shards" -name '*.census' | wc -l)" = "$1" ]; }

ip link set lo up
# Without a second address, Slurm's look-ups fail.
ip address add 127.0.0.2/8 dev lo
export SLURM_CONF=$work/slurm.conf
mkdir "$work/state" "$work/spool"
cat > "$SLURM_CONF" <<CONF
ClusterName=test
SlurmctldHost=$(hostname -s)(127.0.0.1)
SlurmUser=root
AuthInfo=socket=$work/munge.socket
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
ReturnToService=2
NodeName=node NodeAddr=127.0.0.1 CPUs=2
PartitionName=all Nodes=node Default=YES State=UP
CONF
mungekey --create --keyfile="$work/munge.key"
munged --foreground --force --key-file="$work/munge.key" --socket="$work/munge.socket" \
    --pid-file="$work/munge.pid" --seed-file="$work/munge.seed" > "$work/munge.log" 2>&1 &
daemons+=($!)
wait_for test -S "$work/munge.socket"
slurmctld -D > "$work/slurmctld.log" 2>&1 &
daemons+=($!)
slurmd -D -N node > "$work/slurmd.log" 2>&1 &
daemons+=($!)
wait_for node_is_idle

jobs=$("$project/slurm/census.sh" 6x6 5 "$work/census" --hold)
array=${jobs% *}
for shard in 1 2 4 5; do scontrol release "${array}_$shard"; done
wait_for shards_are_done 4
scancel "${array}_3"
wait_for queue_is_empty
grep '6x6-shard-3-of-5.census: missing' "$work/census/logs/merge.log"
test ! -e "$work/census/lengths.csv"

again=$(grep --only-matching -e '--array=.*' "$work/census/logs/merge.log")
test "$again" = --array=3
"$project/slurm/census.sh" 6x6 5 "$work/census" "$again"
wait_for queue_is_empty
cmp "$work/census/lengths.csv" "$project/reports/census/6x6/lengths.csv"
cmp "$work/census/longest.txt" "$project/reports/census/6x6/longest.txt"
echo "Slurm: the merged census matches the committed one"
