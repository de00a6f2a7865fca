"""Many boards: in files, in a list, or as a job's input."""

import os
import warnings
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple, overload

from . import _native
from ._native import Board, Source

Path = str | os.PathLike[str]
Grid = Board | str | Iterable[str] | Iterable[Iterable[str]]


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
        strict: bool = False,
    ) -> None:
        self._arguments = ([os.fspath(path) for path in paths], encoding, symbols, grid_field, strict)
        self._open()  # So that a missing path fails here.

    def _open(self) -> Source:
        return Source.of_paths(*self._arguments)

    @cached_property
    def _loaded(self) -> Boards:
        loaded = Boards()
        for boards, rejections in chunks_of(self._open()):
            loaded += boards
            loaded.rejections += rejections
        return loaded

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

    def __reduce__(self) -> tuple[type["Collection"], tuple[object, ...]]:
        return Collection, self._arguments

    def __repr__(self) -> str:
        return f"read({self._arguments[0]!r})"


def read(
    paths: Path | Iterable[Path],
    *,
    encoding: str | None = None,
    symbols: str | None = None,
    grid_field: str | None = None,
    strict: bool = False,
) -> Collection:
    """The boards in a file or folder, or in several, in any form that the command reads.

    `encoding` is a label such as "euc-kr", and `symbols` maps your own cells, as in "X=#,_=.".
    `grid_field` names the column or key that holds the boards. `strict` rejects those that are guesses.
    """
    return Collection(paths_of(paths), encoding, symbols, grid_field, strict)


def write(boards: Iterable[Grid], path: Path, *, force: bool = False) -> None:
    """Writes boards as .txt, .csv, .json, .jsonl or .html. Only `force` overwrites a file, and no boards make none."""
    rejections = _native.write(source_of(boards), os.fspath(path), force)
    warn_of([Rejection(*fields) for fields in rejections], stacklevel=2)


def paths_of(paths: Path | Iterable[Path]) -> list[str]:
    return [os.fspath(path) for path in ([paths] if isinstance(paths, str | os.PathLike) else paths)]


def source_of(boards: Iterable[Grid]) -> Source:
    if isinstance(boards, Collection):
        return boards._open()
    if isinstance(boards, str | bytes | os.PathLike | Board):
        raise TypeError("give a list of boards, or read(path) for those in a file")
    return Source.of_items(iter(boards))


def chunks_of(source: Source) -> Iterator[tuple[list[Board], list[Rejection]]]:
    for boards, rejections in iter(source.read, ([], [])):
        yield boards, [Rejection(*fields) for fields in rejections]
    for note in source.notes():
        warnings.warn(note, stacklevel=3)


def warn_of(rejections: list[Rejection], stacklevel: int) -> None:
    if rejections:
        more = f" (and {len(rejections) - 1} more)" if len(rejections) > 1 else ""
        warnings.warn(f"left out {rejections[0]}{more}", stacklevel=stacklevel + 1)
