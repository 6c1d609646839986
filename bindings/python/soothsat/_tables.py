"""A frame, a path or some rows, as the library takes a table."""

import os
from collections.abc import Iterable, Mapping
from typing import Any

from . import _core
from ._names import Names, items, two

Source = str | list[tuple[str, list[str]]]


def is_path(table: Any) -> bool:
    return isinstance(table, str | os.PathLike)


def frame_columns(table: Any) -> list[tuple[str, Any]] | None:
    """The name and the series of each column of a Polars or pandas frame. Neither is imported."""
    if hasattr(type(table), "get_columns"):
        return [(series.name, series) for series in table.get_columns()]
    if hasattr(type(table), "itertuples"):
        return [(str(name), series) for name, series in table.items()]
    return None


def folded(column: str) -> str:
    return _core.tidy(column).lower()


class Side:
    """One of the two tables. `key`, `by` and `name` are the columns that the caller has named."""

    def __init__(self, table: Any, side: str, key: list[str], by: list[str], name: str | None) -> None:
        self._table, self._key, self._by, self._name = table, key, by, name
        self.names: dict[str, Names] = {}
        self.columns = frame_columns(table)
        if self.columns is None and not is_path(table):
            what = f"the {side} table"
            if isinstance(table, Mapping):
                raise ValueError(f"{what} is a mapping; give a frame, a path, or rows of (key, name)")
            rows = [two(row, f"row {number} of {what}") for number, row in enumerate(items(table, what), 1)]
            headings = key[0] if key else "key", name or side
            self.columns = [(heading, [row[place] for row in rows]) for place, heading in enumerate(headings)]

    def source(self, other: "Side") -> Source:
        if self.columns is None:
            return os.fsdecode(self._table)
        keys = {folded(column) for column in self._key or (name for name, _ in other.columns or self.columns)}
        keys.update(map(folded, self._by))
        return [
            (column, self._cells(column, values, folded(column) in keys)) for column, values in self.columns
        ]

    def _cells(self, column: str, values: Any, may_be_key: bool) -> list[str]:
        if self._name is not None and folded(column) == folded(self._name):
            may_be_key = False
        elif self._name is not None and not may_be_key:
            return []
        # The key 7 of one table must meet the key "7" of the other.
        names = self.names[folded(column)] = Names(distinct=not may_be_key)
        return names.spell(values if isinstance(values, list) else values.to_list())


def known_pairs(known: Any, sides: Iterable[Side]) -> Source:
    """Spells each name as its table does, so that 70.0 finds 70."""
    if is_path(known):
        return os.fsdecode(known)
    texts = {
        value: text for side in sides for names in side.names.values() for value, text in names.texts.items()
    }

    def spell(values: Iterable[Any]) -> list[str]:
        listed = list(values)
        plain = Names(distinct=False).spell(listed)
        return [text and texts.get(value, text) for value, text in zip(listed, plain, strict=True)]

    if (columns := frame_columns(known)) is not None:
        return [(column, spell(series.to_list())) for column, series in columns]
    rows = known.items() if isinstance(known, Mapping) else items(known, "known")
    pairs = [two(row[:2] if hasattr(row, "confidence") else row, "a known pair") for row in rows]
    return [(side, spell(pair[place] for pair in pairs)) for place, side in enumerate(["left", "right"])]
