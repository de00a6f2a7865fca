"""Analysis on a Dask cluster, into a folder of Parquet files. It needs `pip install "tiltgraph[dask]"`.

The client and all workers must see the input and the output under the same paths.
"""

import itertools
import operator
import pathlib
import uuid
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from functools import partial, reduce
from typing import Unpack

import pyarrow
from dask.delayed import Delayed, delayed
from pyarrow import parquet

from ._analysis import Options, Run
from ._boards import Collection, Grid, Path, chunks_of, source_of
from ._native import Batches, Source, Sums
from ._tables import Table, Tables

__all__ = ["analyze", "analyze_seeds"]

_BATCH_BOARDS = 20_000
# Each partition lists the folders anew.
_MAX_PARTITIONS = 1000

# Boards, and the start and the stop of the files among them that are meant.
_Part = tuple[Iterable[Grid], int, int]


def analyze(boards: Collection, output: Path, **options: Unpack[Options]) -> Tables:
    """Spreads the files of `read(paths)` over the workers of the current client, and returns the totals.

    The new or empty folder `output` gets `boards/part-00000.parquet` and so on, and then the totals, such as
    `lengths.parquet`. `summary.parquet` comes last. `options` are those of `tiltgraph.analyze`, but with one thread.
    """
    if not isinstance(boards, Collection):
        raise TypeError("give read(paths), so that the workers can read the files themselves")
    files = source_of(boards).file_count()
    partitions = min(max(files, 1), _MAX_PARTITIONS)
    cuts = [files * place // partitions for place in range(partitions + 1)]
    return _run([delayed((boards, *ends), traverse=False) for ends in itertools.pairwise(cuts)], output, options)


def analyze_seeds(
    make: Callable[..., Iterable[Grid]], seeds: Iterable[int], output: Path, **options: Unpack[Options]
) -> Tables:
    """Does that for the boards that `make(seed=seed)` gives on the workers, for one seed after another."""
    parts = [delayed(partial(_made, make))(seed) for seed in seeds]
    if not parts:
        raise ValueError("there are no seeds")
    return _run(parts, output, options)


def _made(make: Callable[..., Iterable[Grid]], seed: int) -> _Part:
    return list(make(seed=seed)), 0, 0


def _run(parts: list[Delayed], output: Path, options: Options) -> Tables:
    folder = pathlib.Path(output).absolute()
    if folder.is_dir() and any(folder.iterdir()):
        raise FileExistsError(f"{output} is not empty: give a new folder, so that two runs do not mix")
    options = {"threads": 1, **options}
    Run(source_of([]), **options).take(1)  # So that bad options fail here.
    # A board's number depends on how many come before it.
    counts = (delayed(_count)(part) for part in parts)
    befores = itertools.accumulate(counts, delayed(operator.add), initial=0)
    sums = [
        delayed(partial(_analyze_part, folder, f"part-{place:05}", options))(part, before)
        for place, (part, before) in enumerate(zip(parts, befores, strict=False))
    ]
    totals = delayed(partial(reduce, Sums.merged))(sums).compute().tables()
    for draft in folder.glob("*/.*.draft"):
        draft.unlink(missing_ok=True)
    for name in sorted(totals, key=lambda name: name == "summary"):
        parquet.write_table(_arrow(totals[name]), folder / f"{name}.parquet")
    return Tables(totals)


def _open(part: _Part, before: int) -> Source:
    boards, start, stop = part
    source = source_of(boards)
    source.narrow(start, stop, before)
    return source


def _count(part: _Part) -> int:
    chunks = chunks_of(_open(part, 0))
    return sum(len(boards) + sum(it.board is not None for it in rejections) for boards, rejections in chunks)


def _analyze_part(folder: pathlib.Path, part_name: str, options: Options, part: _Part, before: int) -> Sums:
    """A file takes its name only when it is whole, so a task that is killed or run twice does no harm."""
    draft_name = f".{uuid.uuid4().hex}.draft"
    writers: dict[str, parquet.ParquetWriter] = {}
    with ExitStack() as files:
        for tables, sums in Run(_open(part, before), **options).batches(_BATCH_BOARDS):
            for name, batches in tables.items():
                table = _arrow(batches)
                if name not in writers:
                    (folder / name).mkdir(parents=True, exist_ok=True)
                    writers[name] = files.enter_context(parquet.ParquetWriter(folder / name / draft_name, table.schema))
                writers[name].write_table(table)
    for name in writers:
        (folder / name / draft_name).replace(folder / name / f"{part_name}.parquet")
    return sums


def _arrow(batches: Batches) -> pyarrow.Table:
    return pyarrow.table(Table(batches))
