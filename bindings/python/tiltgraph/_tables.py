"""Results as Arrow tables."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any, Literal

from ._native import Batches

if TYPE_CHECKING:
    import pandas


class Table:
    """Typed columns, with nulls where the CSV has empty cells.

    Whatever takes an Arrow stream takes it, any number of times: `polars.DataFrame(table)`, `pyarrow.table(table)`,
    and DuckDB by the name of its variable.
    """

    def __init__(self, batches: Batches) -> None:
        self._batches = batches

    @property
    def columns(self) -> list[str]:
        """The names of its columns."""
        return self._batches.columns()

    def to_dicts(self) -> list[dict[str, Any]]:
        """Its rows. This needs no other package."""
        columns = self.columns
        return [dict(zip(columns, row, strict=True)) for row in zip(*(self[name] for name in columns), strict=True)]

    def to_pandas(self, dtype_backend: Literal["pyarrow", "numpy_nullable"] = "pyarrow") -> "pandas.DataFrame":
        """A data frame in which a column of whole numbers with nulls stays one. It needs pyarrow.

        Its types are Arrow's, or with "numpy_nullable" pandas's own, which have every operator, such as `%`.
        """
        import pandas
        import pyarrow

        nullable = {
            pyarrow.int64(): pandas.Int64Dtype(),
            pyarrow.float64(): pandas.Float64Dtype(),
            pyarrow.bool_(): pandas.BooleanDtype(),
            pyarrow.string(): pandas.StringDtype(),
        }
        mappers = {"pyarrow": pandas.ArrowDtype, "numpy_nullable": nullable.get}
        if dtype_backend not in mappers:
            raise ValueError(f"there is no dtype_backend {dtype_backend!r}: give {' or '.join(mappers)}")
        return pyarrow.table(self).to_pandas(types_mapper=mappers[dtype_backend])

    def __arrow_c_stream__(self, requested_schema: object | None = None) -> object:
        return self._batches.stream()

    def __getitem__(self, column: str) -> list[Any]:
        """The values of one column."""
        return self._batches.values(column)

    def __iter__(self) -> Iterator[dict[str, Any]]:
        return iter(self.to_dicts())

    def __len__(self) -> int:
        return len(self._batches)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Table):
            return NotImplemented
        return self.columns == other.columns and all(self[name] == other[name] for name in self.columns)

    def __hash__(self) -> int:
        return hash((len(self), *self.columns))

    def __repr__(self) -> str:
        return f"<Table of {len(self):,} rows: {', '.join(self.columns)}>"


class Tables(Mapping[str, Table]):
    """Tables under the names of their CSV files, as attributes or as keys: `.boards`, `["depths"]`."""

    def __init__(self, tables: Mapping[str, Batches]) -> None:
        self._tables = {name: Table(batches) for name, batches in tables.items()}

    def __getattr__(self, name: str) -> Table:
        if name.startswith("_"):
            raise AttributeError(name)
        if name not in self._tables:
            raise AttributeError(f"there is no table {name!r} among {', '.join(self)}: see the argument `tables`")
        return self._tables[name]

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self]

    def __getitem__(self, name: str) -> Table:
        return self._tables[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._tables)

    def __len__(self) -> int:
        return len(self._tables)

    def __repr__(self) -> str:
        return f"<Tables: {', '.join(self)}>"
