"""Finds the columns of a table in memory: a pandas, Polars or Arrow frame, or a list of rows.

Frames are recognised by their methods (duck typing), so that no frame library has to be imported.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from ._names import check_digits, items
from ._rows import Column, may_be_header, named_columns, plain_columns

_FLOAT32 = {"float32", "float", "float[pyarrow]"}
"""The names that pandas, Polars and Arrow print for a 32-bit float, in lowercase."""


def _has_method(table: Any, method: str) -> bool:
    return hasattr(type(table), method)


def columns_of(
    table: Any, what: str, headings: tuple[str, str], header_names: Sequence[str] | None
) -> tuple[list[Column], bool]:
    """Return the columns of a frame, of records or of plain rows, and whether they had names of their own.

    Plain rows get the `headings` as their column names. They are refused if the first row may be a header,
    for example because it holds one of the `header_names`. Pass None for those to say that there is no
    header. `what` names the table in messages.
    """
    if _has_method(table, "collect"):
        raise ValueError(f"{what} is lazy; call its collect() first")
    if _has_method(table, "get_columns"):
        return [_column(it.name, it.dtype, partial(_polars_values, it)) for it in table.get_columns()], True
    if _has_method(table, "itertuples"):
        return [_column(name, series.dtype, series.to_list) for name, series in table.items()], True
    if _has_method(table, "column_names"):
        arrays = zip(table.column_names, table.columns, strict=True)
        return [_column(name, array.type, array.to_pylist) for name, array in arrays], True
    if isinstance(table, Mapping):
        raise ValueError(f"{what} is a mapping; give a frame, a path, records, or rows of (key, name)")
    rows = list(items(table, what))
    if (columns := named_columns(table, rows, what)) is not None:
        return columns, True
    if header_names is not None and may_be_header(rows, header_names):
        raise ValueError(
            f"the first row of {what}, {rows[0]!r:.60}, may be a header, but plain rows have none; "
            "if it is one, give the file's path or a csv.DictReader, and if not, no_header=True"
        )
    return plain_columns(rows, what, headings), False


def _column(name: Any, dtype: Any, values: Callable[[], list[Any]]) -> Column:
    """Make a column whose `values` are checked for rounding if they are 32-bit floats."""

    def narrow_values() -> list[Any]:
        # Once these are Python's 64-bit floats, nothing shows that they may have been rounded.
        check_digits(floats := values(), bits=24)
        return floats

    # A categorical column of pandas or Arrow keeps the type of its values apart.
    dtype = getattr(getattr(dtype, "categories", None), "dtype", getattr(dtype, "value_type", dtype))
    return str(name), narrow_values if str(dtype).lower() in _FLOAT32 else values


def _polars_values(series: Any) -> list[Any]:
    # Python's datetime has no nanoseconds, so instants that differ only in those are passed as text.
    if getattr(series.dtype, "time_unit", None) == "ns" and (series.to_physical() % 1000 != 0).any():
        series = series.dt.to_string()
    return list(series.to_list())


def has_index(table: Any) -> bool:
    """Tell whether `table` is a pandas frame whose index holds more than row numbers."""
    return _has_method(table, "reset_index") and (any(table.index.names) or table.index.dtype.kind != "i")
