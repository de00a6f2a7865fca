"""Data frames as input: boards in a column `grid`, and other columns that stay with them."""

import json
import math
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Protocol

from ._native import Batches, Board, BoardError, own_titles


class DataFrame(Protocol):
    """A table of pandas, polars, pyarrow, DuckDB or tiltgraph, or any other stream of Arrow."""

    def __arrow_c_stream__(self, requested_schema: Any = None, /) -> Any: ...


class Frame:
    """A data frame's columns as lists, with None for what is missing."""

    def __init__(self, frame: Any) -> None:
        names = list(getattr(frame, "column_names", frame.columns))
        if len(set(map(str, names))) < len(names):
            raise ValueError("two columns of the frame have one name: rename or drop one")
        self.columns = {str(name): list(items_of(frame[name])) for name in names}
        grid = self._column_titled("grid")
        if grid is None:
            raise ValueError(f"the frame has no column grid: rename one of {', '.join(self.columns)}")
        self._grid, self._name = grid, self._column_titled("name")
        self._layers = {title: self._column_titled(title) for title in ("tiles", "thin_walls")}
        titles = own_titles([text_of(name) for name in self.columns])
        self._own = {name: title for name, title in zip(self.columns, titles, strict=True) if title is not None}
        self._typed: dict[tuple[tuple[str, str], ...], Batches] = {}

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
        """The columns get their types from the whole frame, once, so that all batches agree."""
        if not titles:
            return table
        key = tuple(titles.items())
        if key not in self._typed:
            self._typed[key] = Batches.of_columns([(title, of_one_type(self.columns[name])) for name, title in key])
        return table.joined(self._typed[key])


def _is_layer(value: object) -> bool:
    """A count, or an empty cell, is none."""
    layer = _as_json(value)
    return bool(layer) and isinstance(layer, str | list | dict)


def frame_of(boards: Any) -> Frame | None:
    if isinstance(boards, Frame):
        return boards
    # The frames of pandas, polars and tiltgraph need no pyarrow, and a cell of pandas may hold any object.
    kind = type(boards)
    packages = {base.__module__.partition(".")[0] for base in kind.__mro__}
    if packages & {"pandas", "polars", "tiltgraph"} or not _is_stream(boards):
        return Frame(boards) if hasattr(boards, "columns") else None
    if hasattr(kind, "to_list") or hasattr(kind, "to_pylist") and not hasattr(kind, "columns"):
        return None
    return Frame(_pyarrow().table(boards))


def _is_stream(value: object) -> bool:
    return hasattr(value, "__arrow_c_stream__")


def _pyarrow() -> Any:
    try:
        import pyarrow
    except ImportError:
        raise ImportError("reading this kind of frame needs pyarrow: pip install pyarrow") from None
    return pyarrow


def items_of(column: Any) -> Iterable[Any]:
    """Python's own values, for a column of any kind of frame. Anything else is given back."""
    if hasattr(column, "isna"):
        return [None if is_missing else value for value, is_missing in zip(column.tolist(), column.isna(), strict=True)]
    if hasattr(column, "to_pylist"):
        column = column.to_pylist()
    elif hasattr(column, "to_list"):
        column = column.to_list()
    items: Iterable[Any] = column
    return items


def of_one_type(column: Iterable[Any]) -> list[Any]:
    """Flags and numbers as they are. A column with anything else becomes text, and a list or a mapping its JSON."""
    values = [_as_python(value) for value in column]
    types = {type(value) for value in values if value is not None}
    is_too_large = any(type(value) is int and not -(2**63) <= value < 2**63 for value in values)
    if types == {bool} or types <= {int, float} and not is_too_large:
        return values
    return [None if value is None else _as_text(value) for value in values]


def _as_python(value: Any) -> Any:
    """A flag or a number of NumPy as Python's."""
    is_scalar = getattr(value, "shape", None) == () and value.dtype.kind in "biuf"
    return value.item() if is_scalar else value


def _as_text(value: object) -> str:
    plain = _as_json(value)
    is_nested = isinstance(plain, list | dict)
    return text_of(json.dumps(plain, ensure_ascii=False, separators=(",", ":")) if is_nested else value)


def text_of(value: object) -> str:
    """Half of a surrogate pair, which UTF-8 cannot hold, becomes `?`."""
    return str(value).encode(errors="replace").decode()


def _as_json(value: Any) -> Any:
    value = _as_python(value)
    if isinstance(value, float):
        return value if math.isfinite(value) else None if math.isnan(value) else str(value)
    if value is None or isinstance(value, int):
        return value
    if isinstance(value, Mapping):
        return {text_of(key): _as_json(item) for key, item in value.items()}
    if isinstance(value, Iterable) and not isinstance(value, str | bytes):
        return [_as_json(item) for item in value]
    return text_of(value)
