"""Many boards: in files, in a list, or as a job's input."""

import os
import re
import warnings
from collections.abc import Iterable, Iterator, Sequence, Sized
from functools import cached_property
from typing import Any, NamedTuple, overload

from . import _native
from ._frames import DataFrame, Frame, frame_of, items_of, of_one_type
from ._native import Batches, Board, Source
from ._tables import Table

Path = str | os.PathLike[str]
Grid = Board | str | Iterable[str] | Iterable[Iterable[str]]
Grids = Iterable[Grid] | DataFrame


class Rejection(NamedTuple):
    """A board or a file that could not be taken, like a row of the errors table."""

    board: int | None
    name: str | None
    source: str | None
    line: int | None
    error: str

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.source, self.line) if part) or f"board {self.board}"
        return f"{place}: {self.error}"


class Boards(list[Board]):
    """A list of boards, with the `rejections` that were left out of it."""

    def __init__(self, boards: Iterable[Board] = (), rejections: Iterable[Rejection] = ()) -> None:
        super().__init__(boards)
        self.rejections = list(rejections)

    def to_table(self) -> Table:
        """The `name`, the `grid` and the own columns of each board."""
        rows = [{"name": board.name, "grid": board.grid, **board.own} for board in self]
        names = dict.fromkeys(["name", "grid", *(name for row in rows for name in row)])
        return Table(Batches.of_columns([(name, of_one_type(row.get(name) for row in rows)) for name in names]))


class Collection(Sequence[Board]):
    """The boards in some files and folders, which `read` gives.

    A job or a loop reads them as it goes. `len`, an index or `rejections` loads them all, once.
    """

    def __init__(
        self,
        paths: Iterable[Path],
        encoding: str | None,
        symbols: str | None,
        grid_field: str | None = None,
    ) -> None:
        self._paths = [os.fspath(path) for path in paths]
        self._dialect = {"encoding": encoding, "symbols": symbols, "grid_field": grid_field}
        self._folder = os.getcwd()
        self._open()  # So that a missing path fails here.

    def _open(self) -> Source:
        # The tables show paths as they were typed, unless those would now lead elsewhere.
        folder = "" if os.getcwd() == self._folder else self._folder
        paths = [path if path == "-" else os.path.join(folder, path) for path in self._paths]
        return Source.of_paths(paths, self._dialect, self._folder)

    @cached_property
    def _loaded(self) -> Boards:
        found = Boards()
        for boards, rejections in chunks_of(self._open()):
            found += boards
            found.rejections += rejections
        return found

    @property
    def rejections(self) -> list[Rejection]:
        """The boards and files that could not be read."""
        return self._loaded.rejections

    def __iter__(self) -> Iterator[Board]:
        # list() asks for the length first, and a pipe can be read only once.
        chunks = [(self._loaded, self.rejections)] if "_loaded" in vars(self) else chunks_of(self._open())
        for boards, rejections in chunks:
            warn_of(rejections, stacklevel=2)
            yield from boards

    def __len__(self) -> int:
        return len(self._loaded)

    @overload
    def __getitem__(self, index: int) -> Board: ...
    @overload
    def __getitem__(self, index: slice) -> list[Board]: ...
    def __getitem__(self, index: int | slice) -> Board | list[Board]:
        return self._loaded[index]

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name != "_loaded"}

    def __repr__(self) -> str:
        return f"read({self._paths!r})"


def read(
    paths: Path | Iterable[Path],
    *,
    encoding: str | None = None,
    symbols: str | None = None,
    grid_field: str | None = None,
) -> Collection:
    """The boards in a file or folder, or in several, in any form that the command reads.

    `encoding` is a label such as "euc-kr", and `symbols` maps your own cells, as in "X=#,_=.".
    `grid_field` names the column or key that holds the boards. What is not given comes from the
    `settings_file()`, for the files among its levels.
    """
    return Collection(paths_of(paths), encoding, symbols, grid_field)


def write(boards: Grids, path: Path, *, force: bool = False) -> None:
    """Writes boards as .txt, .csv, .json, .jsonl or .html. Only `force` overwrites a file, and no boards make none."""
    rejections = _native.write(source_of(boards), local_path(path), force)
    warn_of([Rejection(*fields) for fields in rejections], stacklevel=2)


def local_path(path: Path) -> str:
    """Refuses a URL, which would make a folder such as `s3:`. pathlib shortens its `://` to `:/`."""
    text = os.fspath(path)
    if url := re.match(r"([A-Za-z][A-Za-z0-9+.-]+):/", text):
        raise ValueError(f"{text} is a URL, and tiltgraph cannot write to {url[1]}: give a local or mounted path")
    return text


def paths_of(paths: Path | Iterable[Path]) -> list[str]:
    return [os.fspath(path) for path in ([paths] if isinstance(paths, str | os.PathLike) else paths)]


def source_of(boards: Grids) -> Source:
    if isinstance(boards, Collection):
        return boards._open()
    if isinstance(boards, str | bytes | os.PathLike | Board):
        raise TypeError("give a list of boards, or read(path) for those in a file")
    items: Any = frame_of(boards) or items_of(boards)
    return Source.of_items(iter(items))


def is_repeatable(boards: Grids) -> bool:
    """Whether they can be read twice, as a generator or a pipe cannot."""
    if isinstance(boards, Collection):
        paths = (os.path.join(boards._folder, path) for path in boards._paths)
        return "-" not in boards._paths and all(os.path.isfile(path) or os.path.isdir(path) for path in paths)
    return isinstance(boards, Sized | Frame)


def loaded(boards: Grids, stacklevel: int) -> list[Board]:
    """Warns of those that are left out."""
    found: list[Board] = []
    for chunk, rejections in chunks_of(source_of(boards)):
        warn_of(rejections, stacklevel + 1)
        found += chunk
    return found


def chunks_of(source: Source) -> Iterator[tuple[list[Board], list[Rejection]]]:
    for boards, rejections in iter(source.read, ([], [])):
        yield boards, [Rejection(*fields) for fields in rejections]
    for note in source.notes():
        warnings.warn(note, stacklevel=3)


def warn_of(rejections: list[Rejection], stacklevel: int) -> None:
    if rejections:
        more = f" (and {len(rejections) - 1} more)" if len(rejections) > 1 else ""
        warnings.warn(f"left out {rejections[0]}{more}", stacklevel=stacklevel + 1)
