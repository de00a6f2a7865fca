"""Data frames as input: boards in a column `grid`, and other columns that stay with them."""

import math
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Protocol

from ._native import Batches, Board, BoardError, own_titles


class DataFrame(Protocol):
    """A table of pandas, polars, pyarrow or tiltgraph."""

    @property
    def columns(self) -> Any: ...
    def __getitem__(self, column: Any, /) -> Any: ...


class Frame:
    """A data frame's columns as lists, with None for what is missing."""

    def __init__(self, frame: DataFrame) -> None:
        names = list(getattr(frame, "column_names", frame.columns))
        if len(set(map(str, names))) < len(names):
            raise ValueError("two columns of the frame have one name: rename or drop one")
        self.columns = {str(name): values_of(frame[name]) for name in names}
        grid = self._column_titled("grid")
        if grid is None:
            raise ValueError(f"the frame has no column grid: rename one of {', '.join(self.columns)}")
        self._grid, self._name = grid, self._column_titled("name")
        self._layers = {title: self._column_titled(title) for title in ("tiles", "thin_walls")}
        titles = own_titles([text_of(name) for name in self.columns])
        self._own = {name: title for name, title in zip(self.columns, titles, strict=True) if title is not None}

    def _column_titled(self, title: str) -> str | None:
        spellings = {title.replace("_", joint) for joint in ("_", "", " ", "-")}
        return next((name for name in self.columns if name.strip().lower() in spellings), None)

    def __iter__(self) -> Iterator[Any]:
        """The board of each row, or why it has none."""
        for values in zip(*self.columns.values(), strict=True):
            row: dict[Any, Any] = dict(zip(self.columns, values, strict=True))
            grid, name = row[self._grid], row.get(self._name)
            layers = {title: row.pop(column) for title, column in self._layers.items() if _is_layer(row.get(column))}
            own = {title: row[column] for column, title in self._own.items() if column in row}
            try:
                yield Board(grid, None if name is None else text_of(name), _as_json(own), **layers)
            except (BoardError, TypeError) as fault:
                yield BoardError(str(fault))

    def added_to_boards(self, table: Batches) -> Batches:
        """The `table` of boards with the frame's own columns, less those that it carries already."""
        carried = {name.lower() for name in table.columns()}
        return self._added(table, {name: title for name, title in self._own.items() if title.lower() not in carried})

    def added_to_grades(self, table: Batches) -> Batches:
        """The `table` with all the frame's columns. One that it has too is renamed, as `tilts` to `tilts_given`."""
        present = {name.lower() for name in table.columns()}
        titles = {}
        for name in self.columns:
            titles[name] = name
            while name.strip().lower() in present and titles[name] in self.columns:
                titles[name] += "_given"
        return self._added(table, titles)

    def _added(self, table: Batches, titles: dict[str, str]) -> Batches:
        places = [number - 1 for number in table.values("board")]
        columns = ((title, self.columns[name]) for name, title in titles.items())
        return table.with_columns([(title, of_one_type(values[at] for at in places)) for title, values in columns])


def _is_layer(value: object) -> bool:
    """A count, or an empty cell, is none."""
    layer = _as_json(value)
    return bool(layer) and isinstance(layer, str | list)


def frame_of(boards: object) -> Frame | None:
    if isinstance(boards, Frame):
        return boards
    frame: Any = boards
    return Frame(frame) if hasattr(boards, "columns") else None


def values_of(column: Any) -> list[Any]:
    """The values of a list, or of a column of any kind of frame."""
    if hasattr(column, "isna"):
        return [None if is_missing else value for value, is_missing in zip(column.tolist(), column.isna(), strict=True)]
    return list(column.to_pylist() if hasattr(column, "to_pylist") else column)


def of_one_type(column: Iterable[Any]) -> list[Any]:
    """Flags and numbers as they are. A column with anything else, such as dates, becomes text."""
    values = list(column)
    types = {type(value) for value in values if value is not None}
    is_too_large = any(type(value) is int and not -(2**63) <= value < 2**63 for value in values)
    if types == {bool} or types <= {int, float} and not is_too_large:
        return values
    return [None if value is None else text_of(value) for value in values]


def text_of(value: object) -> str:
    """Half of a surrogate pair, which UTF-8 cannot hold, becomes `?`."""
    return str(value).encode(errors="replace").decode()


def _as_json(value: Any) -> Any:
    if isinstance(value, float):
        return value if math.isfinite(value) else None if math.isnan(value) else str(value)
    if value is None or isinstance(value, int):
        return value
    if isinstance(value, Mapping):
        return {text_of(key): _as_json(item) for key, item in value.items()}
    if isinstance(value, Iterable) and not isinstance(value, str | bytes):
        return [_as_json(item) for item in value]
    return _as_json(value.item()) if hasattr(value, "dtype") else text_of(value)
