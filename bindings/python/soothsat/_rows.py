"""Finds the columns of a table that is given as a list of rows.

Rows with named fields, which are called records, are read by those names. Only plain rows, which are
tuples or lists, are read by position, as (key, name).
"""

import dataclasses
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from ._names import two

Column = tuple[str, Callable[[], list[Any]]]
"""The name of a column, and a function that returns its values, so that an unused one is never copied."""


def fields_of(row: Any) -> tuple[Any, ...] | None:
    """Return the field names of a `row` that is not a mapping, or None if it is a plain row."""
    if type(row) is tuple or type(row) is list:
        return None
    if dataclasses.is_dataclass(row):
        return tuple(field.name for field in dataclasses.fields(row))
    if callable(getattr(type(row), "keys", None)):  # sqlite3.Row and a row of pandas have this.
        return tuple(row.keys())
    names = (
        getattr(row, "_fields", None)  # Named tuples and rows of SQLAlchemy have this.
        or getattr(getattr(row, "dtype", None), "names", None)  # Records of NumPy have this.
        or _names_in_description(getattr(row, "cursor_description", None))  # Rows of pyodbc have this.
    )
    return tuple(names) if names else None


def _names_in_description(description: Any) -> tuple[str, ...] | None:
    """Return the column names in the `description` of a database cursor (PEP 249), if it is one."""
    return tuple(column[0] for column in description) if isinstance(description, list | tuple) else None


def named_columns(table: Any, rows: list[Any], what: str) -> list[Column] | None:
    """Return the columns of the `rows` of `table`, or None if they are plain rows."""
    if not rows:
        return None
    if all(isinstance(row, Mapping) for row in rows):
        header = getattr(table, "fieldnames", [])  # csv.DictReader keeps only the last of equal names.
        if repeated := [name for name in header if name and header.count(name) > 1]:
            raise ValueError(f"{what} has more than one column `{repeated[0]}`; rename one")
        return _columns_of_mappings(rows, what)
    layouts = set(map(fields_of, rows))
    if len(layouts) > 1:
        if any(isinstance(row, Mapping) for row in rows):
            raise ValueError(f"the rows of {what} must be two things in order each, or all be mappings")
        raise ValueError(f"the rows of {what} do not all have the same fields; give rows of one kind")
    names = layouts.pop() or _names_in_description(getattr(table, "description", None))
    if names is None:
        return None
    if dataclasses.is_dataclass(rows[0]):
        return [(name, partial(_attributes, rows, name)) for name in names]
    cells = list(map(tuple, rows))
    return [(str(name), partial(_values_at, cells, index)) for index, name in enumerate(names)]


def plain_columns(rows: list[Any], what: str, headings: tuple[str, str]) -> list[Column]:
    """Return the two columns of rows of (key, name), with the `headings` as their names."""
    pairs = [two(row, f"row {number} of {what}") for number, row in enumerate(rows, 1)]
    return [(heading, partial(_values_at, pairs, index)) for index, heading in enumerate(headings)]


def may_be_header(rows: list[Any], asked_columns: Sequence[str]) -> bool:
    """Tell whether the first of some plain `rows` could be a header, as the first row of `csv.reader` is.

    It could if it is all text, and either holds a column name that the caller asked for or is unlike the
    rows below it.
    """
    first = rows[0] if rows else None
    if hasattr(type(first), "tolist"):  # A row of a NumPy array has this.
        first = rows[0].tolist()
    if not (isinstance(first, list | tuple) and all(isinstance(it, str) for it in first)):
        return False
    if {cell.strip().lower() for cell in first} & {column.lower() for column in asked_columns}:
        return True
    try:
        columns = [list(map(str, _values_at(rows[1:], index))) for index in range(len(first))]
    except (LookupError, TypeError):
        return False  # Rows of another shape get their own error.
    if len(rows) == 1 or any(
        cell[:1].isdigit() or cell in column for cell, column in zip(first, columns, strict=True)
    ):
        return False
    # Rows that are lists of text usually come from a file, and most files have a header.
    if isinstance(first, list) and not any(map(_has_digit, first)):
        return True
    return any(
        not _has_digit(cell) and len(column) > 1 and all(map(_has_digit, filter(None, column)))
        for cell, column in zip(first, columns, strict=True)
    )


def _has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))


def _values_at(rows: Sequence[Sequence[Any]], index: int) -> list[Any]:
    return [row[index] for row in rows]


def _attributes(rows: list[Any], name: str) -> list[Any]:
    return [getattr(row, name) for row in rows]


def _columns_of_mappings(rows: list[Mapping[Any, Any]], what: str) -> list[Column]:
    names = dict.fromkeys(name for row in rows for name in row)
    if None in names:  # csv.DictReader puts any surplus fields under the key None.
        number = next(number for number, row in enumerate(rows, 1) if None in row)
        raise ValueError(f"row {number} of {what} has more fields than the header")

    def values(name: Any) -> list[Any]:
        return [row.get(name) for row in rows]

    return [(str(name), partial(values, name)) for name in names]
