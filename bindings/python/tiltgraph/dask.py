"""Analysis on a Dask cluster, into a folder of Parquet files. It needs `pip install "tiltgraph[dask]"`.

The client and all workers must see the input and the output under the same absolute paths.
"""

import itertools
import operator
import pathlib
import uuid
from collections.abc import Callable, Iterable, Mapping
from contextlib import ExitStack
from functools import partial, reduce
from typing import NamedTuple, Unpack

import pyarrow
from dask.delayed import Delayed, delayed
from pyarrow import parquet

from ._analysis import Options, Run
from ._boards import Collection, Grid, Path, chunks_of, local_path, source_of
from ._native import Batches, Source, Sums
from ._tables import Table, Tables

__all__ = ["analyze", "analyze_seeds"]

_BATCH_BOARDS = 20_000
# More would only make small files, and work for the scheduler.
_MAX_PARTITIONS = 1000

# Opens some of the boards. It fails if their files have changed since the client listed them.
_Part = Callable[[], Source]


class _Count(NamedTuple):
    boards: int
    """Rejected ones too, since they take numbers."""
    rejected_files: int


def analyze(boards: Collection, output: Path, **options: Unpack[Options]) -> Tables:
    """Spreads the files of `read(paths)` over the workers of the current client, and returns the totals.

    The new or empty folder `output` gets `boards/part-00000.parquet` and so on, and then the totals, such as
    `lengths.parquet`. `summary.parquet` comes last. `options` are those of `tiltgraph.analyze`, but with one thread.
    """
    if not isinstance(boards, Collection):
        raise TypeError("give read(paths), so that the workers can read the files themselves")
    listed = source_of(boards).split(_MAX_PARTITIONS)
    if all(_open_files(files, boards._dialect).read() == ([], []) for files in listed):
        raise ValueError(f"found nothing like a board in {boards!r}")
    return _run([delayed(partial)(_open_files, files, boards._dialect) for files in listed], output, options)


def analyze_seeds(
    make: Callable[..., Iterable[Grid]], seeds: Iterable[int], output: Path, **options: Unpack[Options]
) -> Tables:
    """Does that for the boards that `make(seed=seed)` gives on the workers, for one seed after another."""
    parts = [delayed(partial(_made, make))(seed) for seed in seeds]
    if not parts:
        raise ValueError("there are no seeds")
    return _run(parts, output, options)


def _open_files(files: bytes, dialect: Mapping[str, object]) -> Source:
    return Source.of_part(files, dialect)


def _made(make: Callable[..., Iterable[Grid]], seed: int) -> _Part:
    return partial(source_of, list(make(seed=seed)))


def _run(parts: list[Delayed], output: Path, options: Options) -> Tables:
    folder = pathlib.Path(local_path(output)).absolute()
    if folder.is_dir() and any(folder.iterdir()):
        raise FileExistsError(f"{output} is not empty: give a new folder, so that two runs do not mix")
    options = {"threads": 1, **options}
    Run(source_of([]), **options).take(1)  # So that bad options fail here.
    # A board's number depends on how many come before it.
    counts = [delayed(_count)(part) for part in parts]
    befores = itertools.accumulate((count.boards for count in counts), delayed(operator.add), initial=0)
    sums = [
        delayed(partial(_analyze_part, folder, f"part-{place:05}", options))(part, count, before)
        for place, (part, count, before) in enumerate(zip(parts, counts, befores, strict=False))
    ]
    totals = delayed(partial(reduce, Sums.merged))(sums).compute().tables()
    for draft in folder.glob("*/.*.draft"):
        draft.unlink(missing_ok=True)
    for name in sorted(totals, key=lambda name: name == "summary"):
        parquet.write_table(_arrow(totals[name]), folder / f"{name}.parquet")
    return Tables(totals)


def _count(part: _Part) -> _Count:
    boards = rejected_files = 0
    for chunk, rejections in chunks_of(part()):
        of_files = sum(rejection.board is None for rejection in rejections)
        boards += len(chunk) + len(rejections) - of_files
        rejected_files += of_files
    return _Count(boards, rejected_files)


def _analyze_part(
    folder: pathlib.Path, part_name: str, options: Options, part: _Part, count: _Count, before: int
) -> Sums:
    """A file takes its name only when it is whole, so a task that is killed or run twice does no harm."""
    source = part()
    source.number_after(before)
    draft_name = f".{uuid.uuid4().hex}.draft"
    writers: dict[str, parquet.ParquetWriter] = {}
    with ExitStack() as files:
        for tables, sums in Run(source, **options).batches(_BATCH_BOARDS):
            for name, batches in tables.items():
                table = _arrow(batches)
                if name not in writers:
                    (folder / name).mkdir(parents=True, exist_ok=True)
                    writers[name] = files.enter_context(parquet.ParquetWriter(folder / name / draft_name, table.schema))
                writers[name].write_table(table)
    part()  # Fails if a file has changed while it was read.
    summary = {row["metric"]: row["value"] for row in Table(sums.tables()["summary"])}
    if (found := summary["boards"] + summary["rejected"]) != sum(count):
        raise RuntimeError(f"{part_name} had {sum(count)} boards when counted, and {found} when analyzed")
    for name in writers:
        (folder / name / draft_name).replace(folder / name / f"{part_name}.parquet")
    return sums


def _arrow(batches: Batches) -> pyarrow.Table:
    return pyarrow.table(Table(batches))
