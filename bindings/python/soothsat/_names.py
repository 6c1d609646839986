"""Converts Python objects to the text that the Rust library takes, and remembers the way back.

Each distinct object is interned: it is converted once, and equal objects share its text.
"""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import datetime, timezone
from numbers import Real
from typing import Any


def is_missing(value: Any) -> bool:
    """Tell whether `value` is None, NaN, NaT, or the NA of pandas, which cannot be compared with itself."""
    try:
        return value is None or bool(value != value)
    except TypeError:
        return True


def items(values: Any, what: str) -> Iterable[Any]:
    """Return `values`, if it is a list or the like.

    Text and frames are refused, since they would yield characters or columns.
    """
    is_whole = isinstance(values, str | bytes | bytearray) or hasattr(type(values), "columns")
    if is_whole or not isinstance(values, Iterable):
        raise ValueError(f"{what} must be a list or the like, not {values!r:.40}")
    return values


def two(row: Any, what: str) -> tuple[Any, Any]:
    """Unpack a `row` of exactly two parts. Mappings and sets are refused, since their parts have no order."""
    if type(row) is not tuple and isinstance(row, Mapping | set | frozenset):
        raise ValueError(f"{what} must be two things in order, not a {type(row).__name__}")
    parts = tuple(items(row, what))
    if len(parts) != 2:
        raise ValueError(f"{what} must have two parts, not {len(parts)}")
    return parts


def check_digits(values: Iterable[Any], bits: int = 53) -> None:
    """Refuse floats that may be rounded ids. `bits` is the precision of their type.

    Above 2**bits, neighbouring whole numbers share a float. A spreadsheet rounds sooner: it saves a number
    of twelve digits or more with only six of them, as in 4.07581E+15.
    """
    least = min(1e11, 2**bits)
    large = [it for it in values if isinstance(it, float) and least <= abs(it) < math.inf]
    if not large:
        return
    if abs(largest := max(large, key=abs)) >= 2**bits or all(float(f"{it:.5e}") == it for it in large):
        raise ValueError(
            f"the float {largest!r} may have lost digits, so that different ids have become one; "
            "read such a column from its source as text or integers, as with dtype=str"
        )


def _unfolded(value: Any) -> Any:
    """Give a fixed offset to a datetime in the hour that repeats when summer time ends.

    Python would otherwise take the two 02:30s of that night to be equal.
    """
    if isinstance(value, datetime) and value.fold and (offset := value.utcoffset()) is not None:
        return value.astimezone(timezone(offset))
    return value


class Names:
    """Converts the values of one column to text, so that equal objects get the same text.

    Names are `distinct`: unequal objects of one type get different texts, and a mix such as 7 and "7" is
    refused. Keys are not distinct, so 7, 7.0 and "7" are one key. Numbers among `missing` count as empty.
    Floats are checked for lost digits, unless they are `times`.
    """

    def __init__(self, distinct: bool = True, missing: Sequence[Any] = (), times: bool = False) -> None:
        self._distinct = distinct
        self._missing = [word for word in missing if not is_missing(word)]
        self._times = times
        self.texts: dict[Any, str] = {}
        self.objects: dict[str, Any] = {}

    def spell(self, values: list[Any]) -> list[str]:
        """Return the text of each of the `values`. A missing value becomes the empty text."""
        try:
            distinct = dict.fromkeys(values)
        except TypeError as error:
            raise ValueError(f"every key and name must be hashable: {error}") from None
        kinds = set(map(type, distinct))
        if not self._times and any(issubclass(kind, float) for kind in kinds):
            check_digits(distinct)
        if narrow := {kind for kind in kinds if kind.__name__ == "float32"}:  # NumPy's is no `float`.
            check_digits((float(it) for it in distinct if type(it) in narrow), bits=24)
        if any(issubclass(kind, datetime) for kind in kinds):
            values = list(map(_unfolded, values))
            distinct = dict.fromkeys(values)
        for value in distinct:
            if value not in self.texts:
                self.texts[value] = "" if is_missing(value) else self._add(value)
        if all(self.texts[value] is value for value in distinct):
            return values
        return list(map(self.texts.__getitem__, values))

    def _add(self, value: Any) -> str:
        text = str(value)
        # pandas turns a column with a gap into floats, so the missing value -1 may arrive as -1.0.
        if (
            self._missing
            and isinstance(value, Real)
            and (value in self._missing or text.removesuffix(".0") in self._missing)
        ):
            return ""
        whole = text.removesuffix(".0")
        if not self._distinct:
            text = whole if isinstance(value, Real) else text
        elif whole in self.objects or whole + ".0" in self.objects:
            self._check_type(value, self.objects.get(whole, self.objects.get(whole + ".0")))
        while self._distinct and text in self.objects:
            text += f" ({len(self.objects)})"
        self.objects[text] = value
        return text

    @staticmethod
    def _check_type(value: Any, alike: Any) -> None:
        if type(value) is not type(alike):
            raise ValueError(
                f"{alike!r:.40} and {value!r:.40} may be one name or two, since only their types differ; "
                "convert the names to one type"
            )

    def objects_by_cleaned_text(self, clean: Callable[[str], str]) -> dict[str, Any]:
        """Map each text, as `clean` leaves it, to the first object that gave that text."""
        return {clean(text): value for text, value in reversed(self.objects.items())}
