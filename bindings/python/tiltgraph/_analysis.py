"""Analyzing and grading many boards."""

import warnings
from collections.abc import Iterable, Iterator
from typing import TypedDict, Unpack

from ._boards import Grid, source_of
from ._native import Batches, Source, Sums
from ._tables import Table, Tables


class Limits(TypedDict, total=False):
    threads: int | None
    """By default, one a core. Results do not depend on it."""
    max_states: int | None
    """A board with more is rejected. By default 10 million."""


class Options(Limits, total=False):
    tables: Iterable[str] | None
    """Which to make, such as ["boards", "states"]. By default, those that the command writes."""
    move_limit: int
    """Solutions of at most this many tilts are `within_limit`. By default 10."""
    carry: Iterable[str]
    """Those of the boards' own columns that are added to the end of `boards`."""
    group_by: str
    """What makes a collection: each "path", which is the default, each "file", or each value of an own column."""


def limits_of(threads: int | None = None, max_states: int | None = None) -> Limits:
    return {"threads": threads, "max_states": max_states}


def analyze(boards: Iterable[Grid], **options: Unpack[Options]) -> Tables:
    """Builds every board's state graph, and returns the tables that the command would write.

    A bad board is a row of `errors`. That, `skipped` and the totals are always there.
    `options` are `tables`, `move_limit`, `carry`, `group_by`, `threads` and `max_states`.
    """
    tables, sums = Run(source_of(boards), **options).take(None)
    return Tables(tables | sums.tables())


def analyze_batches(boards: Iterable[Grid], size: int = 50_000, **options: Unpack[Options]) -> Iterator[Tables]:
    """Does `analyze` for `size` boards at a time, so that memory stays flat.

    Board numbers go on from batch to batch. The totals are those of all batches so far.
    """
    if size < 1:
        raise ValueError("a batch has at least 1 board")
    return (Tables(tables | sums.tables()) for tables, sums in Run(source_of(boards), **options).batches(size))


def grade(boards: Iterable[Grid], answers: Iterable[str | None], **limits: Unpack[Limits]) -> Table:
    """Plays each answer, such as "LDRU", on its board.

    The columns are `board`, `ending`, `optimal`, `played`, `left_over`, `fewest` and `verdict`. An ending is
    "escaped", "lost", "unfinished", "invalid" if the answer is not tilts, or "rejected" if the board is bad.
    """
    if isinstance(answers, str):
        raise TypeError("give a list of answers, one for each board")
    texts = [str(answer).encode(errors="replace").decode() for answer in answers]
    return Table(source_of(boards).grade(texts, limits_of(**limits)))


def _names(names: Iterable[str]) -> list[str]:
    return [names] if isinstance(names, str) else list(names)


class Run:
    """One analysis, whole or in batches."""

    def __init__(
        self,
        source: Source,
        tables: Iterable[str] | None = None,
        move_limit: int = 10,
        carry: Iterable[str] = (),
        group_by: str = "path",
        **limits: Unpack[Limits],
    ) -> None:
        tabulating = {
            "tables": None if tables is None else _names(tables),
            "move_limit": move_limit,
            "carry": _names(carry),
            "group_by": group_by,
        }
        self._source = source
        self._options = (tabulating, limits_of(**limits))

    def take(self, boards: int | None) -> tuple[dict[str, Batches], Sums]:
        tables, sums, notes = self._source.analyze(boards, *self._options)
        for note in notes:
            warnings.warn(note, stacklevel=3)
        return tables, sums

    def batches(self, size: int) -> Iterator[tuple[dict[str, Batches], Sums]]:
        """Each with the totals so far. There is at least one."""
        tables, total = self.take(size)
        yield tables, total
        while True:
            tables, sums = self.take(size)
            if sums.is_empty() and not tables["skipped"]:
                return
            total = total.merged(sums)
            yield tables, total
