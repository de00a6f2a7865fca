"""Analyzing and grading many boards."""

import warnings
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypedDict, Unpack

from ._boards import Grids, Path, Rejection, is_repeatable, paths_of, source_of, warn_of
from ._frames import Frame, frame_of, items_of, text_of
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
    group_by: str | Iterable[str]
    """What makes a collection: each "path", which is the default, each "file", or columns such as "rows,density"."""
    results: Path | Iterable[Path]
    """Files or folders of play-testers' results, which make the table `playtests`."""


def limits_of(threads: int | None = None, max_states: int | None = None) -> Limits:
    return {"threads": threads, "max_states": max_states}


def analyze(boards: Grids, **options: Unpack[Options]) -> Tables:
    """Builds every board's state graph, and returns the tables that the command would write.

    A bad board is a row of `errors`, with a warning. That, `skipped` and the totals are always there.
    Of a data frame with a column `grid`, the other columns are added to the end of `boards`.
    `options` are `tables`, `move_limit`, `carry`, `group_by`, `results`, `threads` and `max_states`.
    """
    frame = frame_of(boards)
    return _tables(*Run(**options).take(source_of(frame or boards), None), frame)


def analyze_batches(boards: Grids, size: int = 50_000, **options: Unpack[Options]) -> Iterator[Tables]:
    """Does `analyze` for `size` boards at a time, so that memory stays flat.

    Board numbers go on from batch to batch. The totals are those of all batches so far.
    Own columns have the same types in every batch. To find those, boards are read once more if they can be.
    """
    if size < 1:
        raise ValueError("a batch has at least 1 board")
    frame = frame_of(boards)
    given: Any = frame or boards
    run = Run(**options)
    types = run.survey(source_of(given)) if run.names_columns and is_repeatable(given) else None
    return (_tables(*batch, frame) for batch in run.batches(source_of(given), size, types))


def grade(boards: Grids, answers: Iterable[object], **limits: Unpack[Limits]) -> Table:
    """Plays each answer on its board. For a data frame, `answers` may be the name of a column.

    An answer is text such as "RDLD", "right, down" or "… <answer>RD</answer>", a list of tilts, or -1.
    The columns are `board`, `ending`, `optimal`, `played`, `left_over`, `fewest`, `verdict`, `tilts`, `first_mistake`,
    `distance_left`, and then a frame's own. An ending is "escaped", "lost", "unfinished", "unsolvable" or "gave_up"
    for a right or a wrong -1, "invalid" for None and for what cannot be read, or "rejected" if the board is bad.
    """
    frame = frame_of(boards)
    if isinstance(answers, str):
        if frame is None:
            raise TypeError("give a list of answers, one for each board")
        if answers not in frame.columns:
            raise ValueError(f"the frame has no column {answers!r} among {', '.join(frame.columns)}")
        answers = frame.columns[answers]
    grades = source_of(frame or boards).grade([_reply(answer) for answer in items_of(answers)], limits_of(**limits))
    return Table(frame.added_to_grades(grades) if frame else grades)


def _reply(answer: object) -> str:
    if isinstance(answer, bytes):
        return answer.decode(errors="replace")
    if isinstance(answer, Iterable) and not isinstance(answer, str | Mapping):
        return f"[{', '.join(map(text_of, answer))}]"
    return text_of(answer)


def _tables(tables: dict[str, Batches], sums: Sums, frame: Frame | None) -> Tables:
    errors = Table(tables["errors"])
    warn_of([Rejection(name=None, **row) for row in errors], stacklevel=3)
    if frame and "boards" in tables:
        tables["boards"] = frame.added_to_boards(tables["boards"])
    return Tables(tables | sums.tables())


def _names(names: Iterable[str]) -> list[str]:
    return [names] if isinstance(names, str) else list(names)


class Run:
    """The options of one analysis, whole or in batches. It can be sent to another process."""

    def __init__(
        self,
        tables: Iterable[str] | None = None,
        move_limit: int = 10,
        carry: Iterable[str] = (),
        group_by: str | Iterable[str] = "path",
        results: Path | Iterable[Path] = (),
        **limits: Unpack[Limits],
    ) -> None:
        self.carry = _names(carry)
        groups = group_by.split(",") if isinstance(group_by, str) else list(group_by)
        self.names_columns = bool(self.carry) or groups not in (["path"], ["file"])
        self._tabulating = {
            "tables": None if tables is None else _names(tables),
            "move_limit": move_limit,
            "carry": self.carry,
            "group_by": groups,
            "results": paths_of(results),
        }
        self._limits = limits_of(**limits)

    def survey(self, source: Source) -> Sums:
        """Empty totals that know the types of the own columns."""
        return source.survey(self._tabulating)

    def take(self, source: Source, boards: int | None) -> tuple[dict[str, Batches], Sums]:
        tables, sums, notes = source.analyze(boards, self._tabulating, self._limits)
        for note in notes:
            warnings.warn(note, stacklevel=3)
        return tables, sums

    def batches(self, source: Source, size: int, types: Sums | None) -> Iterator[tuple[dict[str, Batches], Sums]]:
        """Each with the totals so far. There is at least one. Without the `types` of a survey, it decides them."""
        tables, sums = self.take(source, size)
        total = first = (types.merged(sums) if types else sums).settled(self._tabulating)
        while True:
            if "boards" in tables:
                tables["boards"] = _typed_as_before(tables["boards"], total, first)
            yield tables, total
            tables, sums = self.take(source, size)
            if sums.is_empty() and not tables["skipped"]:
                return
            total = total.merged(sums)


def _typed_as_before(boards: Batches, total: Sums, first: Sums) -> Batches:
    typed = total.typed(boards)
    if changed := typed.retyped(first.typed(boards)):
        raise ValueError(
            f"the column {changed[0]!r} has a value that does not fit its type in the first batch: "
            "give a list or read(paths), which can be looked through first"
        )
    return typed
