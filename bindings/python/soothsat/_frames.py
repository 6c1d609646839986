"""The columns of whatever holds a table in memory. No frame library is imported."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from ._names import items, two

Column = tuple[str, Callable[[], list[Any]]]
"""Its name, and what gives its values. One that is not needed is never copied."""


def _can(table: Any, method: str) -> bool:
    return hasattr(type(table), method)


def columns_of(table: Any, what: str, headings: tuple[str, str]) -> list[Column]:
    """Of a frame, of records, or of rows of two things, whose columns get the `headings`."""
    if _can(table, "collect"):
        raise ValueError(f"{what} is lazy; call its collect() first")
    if _can(table, "get_columns"):
        return [(series.name, partial(_polars_values, series)) for series in table.get_columns()]
    if _can(table, "itertuples"):
        return [(str(name), series.to_list) for name, series in table.items()]
    if _can(table, "column_names"):
        return [(name, table.column(place).to_pylist) for place, name in enumerate(table.column_names)]
    if isinstance(table, Mapping):
        raise ValueError(f"{what} is a mapping; give a frame, a path, records, or rows of (key, name)")
    rows = list(items(table, what))
    if rows and all(isinstance(row, Mapping) for row in rows):
        return _of_records(rows, what)
    pairs = [two(row, f"row {number} of {what}") for number, row in enumerate(rows, 1)]
    return [
        (headings[0], lambda: [row[0] for row in pairs]),
        (headings[1], lambda: [row[1] for row in pairs]),
    ]


def _polars_values(series: Any) -> list[Any]:
    # A datetime has no nanoseconds, so two such instants would become one.
    if getattr(series.dtype, "time_unit", None) == "ns" and (series.to_physical() % 1000 != 0).any():
        series = series.dt.to_string()
    return list(series.to_list())


def _of_records(rows: list[Mapping[Any, Any]], what: str) -> list[Column]:
    names = dict.fromkeys(name for row in rows for name in row)
    if None in names:  # That is where csv.DictReader puts them.
        number = next(number for number, row in enumerate(rows, 1) if None in row)
        raise ValueError(f"row {number} of {what} has more fields than the header")

    def values(name: Any) -> list[Any]:
        return [row.get(name) for row in rows]

    return [(str(name), partial(values, name)) for name in names]


def has_index(table: Any) -> bool:
    """Whether it is a pandas frame whose index holds more than the numbers of its rows."""
    return _can(table, "reset_index") and (any(table.index.names) or table.index.dtype.kind != "i")
