"""Analysis on a Dask cluster, into a folder of Parquet files. It needs `pip install "tiltgraph[dask]"`.

The client and all workers must see the input and the output under the same absolute paths.
"""

import pathlib
import uuid
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import ExitStack
from functools import partial
from typing import Any, NamedTuple, Unpack

import pyarrow
from dask.delayed import Delayed
from pyarrow import parquet

from ._analysis import Options, Run
from ._boards import Collection, Grids, Path, chunks_of, local_path, source_of
from ._frames import frame_of, items_of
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
    return _run([partial(_listed, files, boards._dialect) for files in listed], output, options)


def analyze_seeds(
    make: Callable[..., Grids], seeds: Iterable[int], output: Path, **options: Unpack[Options]
) -> Tables:
    """Does that for the boards that `make(seed=seed)` gives on the workers, for one seed after another."""
    parts = [partial(_made, make, seed) for seed in seeds]
    if not parts:
        raise ValueError("there are no seeds")
    return _run(parts, output, options)


def _open_files(files: bytes, dialect: Mapping[str, object]) -> Source:
    return Source.of_part(files, dialect)


def _listed(files: bytes, dialect: Mapping[str, object]) -> _Part:
    return partial(_open_files, files, dialect)


def _made(make: Callable[..., Grids], seed: int) -> _Part:
    made = make(seed=seed)
    boards: Any = frame_of(made) or items_of(made)
    source_of(boards)  # So that a lone board is refused, and not taken apart.
    return partial(source_of, list(boards))


def _run(parts: Sequence[Callable[[], _Part]], output: Path, options: Options) -> Tables:
    folder = pathlib.Path(local_path(output)).absolute()
    if folder.is_dir() and any(folder.iterdir()):
        raise FileExistsError(f"{output} is not empty: give a new folder, so that two runs do not mix")
    options = {"threads": 1, **options}
    run = Run(**options)
    run.take(source_of([]), 1)  # So that bad options fail here.
    totals = _totals(parts, folder, run).compute().tables()
    if rejected := _metrics(totals)["rejected"]:
        warnings.warn(f"left out {rejected:,} of the boards and files: see {folder / 'errors'}", stacklevel=3)
    for draft in folder.glob("*/.*.draft"):
        draft.unlink(missing_ok=True)
    for name in sorted(totals, key=lambda name: name == "summary"):
        parquet.write_table(_arrow(totals[name]), folder / f"{name}.parquet")
    return Tables(totals)


def _totals(parts: Sequence[Callable[[], _Part]], folder: pathlib.Path, run: Run) -> Any:
    """The graph of all the work. It is written out, since each call of `delayed` would copy what came before."""
    token = uuid.uuid4().hex
    graph: dict[Any, Any] = {}

    def task(function: Callable[..., object], *inputs: object) -> object:
        name = getattr(function, "func", function).__name__.strip("_")
        key = (f"{name}-{token}", len(graph))
        graph[key] = (function, *inputs)
        return key

    opened = [task(part) for part in parts]
    # All files of a table must have the same types, so with carried columns no part starts before all are read.
    types = [task(Sums.merged, *(task(partial(_survey, run), part) for part in opened))] if run.carry else []
    sums = []
    before: object = 0
    for place, part in enumerate(opened):
        # A board's number depends on how many come before it.
        count = task(_count, part)
        sums.append(task(partial(_analyze_part, folder, f"part-{place:05}", run), part, count, before, *types))
        before = task(_number_after, before, count)
    return Delayed(task(Sums.merged, *sums), graph)  # type: ignore[no-untyped-call]


def _survey(run: Run, part: _Part) -> Sums:
    return run.survey(part())


def _number_after(before: int, count: _Count) -> int:
    return before + count.boards


def _count(part: _Part) -> _Count:
    boards = rejected_files = 0
    for chunk, rejections in chunks_of(part()):
        of_files = sum(rejection.board is None for rejection in rejections)
        boards += len(chunk) + len(rejections) - of_files
        rejected_files += of_files
    return _Count(boards, rejected_files)


def _analyze_part(
    folder: pathlib.Path, part_name: str, run: Run, part: _Part, count: _Count, before: int, types: Sums | None = None
) -> Sums:
    """A file takes its name only when it is whole, so a task that is killed or run twice does no harm."""
    source = part()
    source.number_after(before)
    draft_name = f".{uuid.uuid4().hex}.draft"
    writers: dict[str, parquet.ParquetWriter] = {}
    with ExitStack() as files:
        for tables, sums in run.batches(source, _BATCH_BOARDS, types):
            for name, batches in tables.items():
                table = _arrow(batches)
                if name not in writers:
                    (folder / name).mkdir(parents=True, exist_ok=True)
                    writers[name] = files.enter_context(parquet.ParquetWriter(folder / name / draft_name, table.schema))
                writers[name].write_table(table)
    part()  # Fails if a file has changed while it was read.
    summary = _metrics(sums.tables())
    if (found := summary["boards"] + summary["rejected"]) != sum(count):
        raise RuntimeError(f"{part_name} had {sum(count)} boards when counted, and {found} when analyzed")
    for name in writers:
        (folder / name / draft_name).replace(folder / name / f"{part_name}.parquet")
    return sums


def _metrics(totals: Mapping[str, Batches]) -> dict[str, int]:
    return {row["metric"]: row["value"] for row in Table(totals["summary"])}


def _arrow(batches: Batches) -> pyarrow.Table:
    return pyarrow.table(Table(batches))
