"""Python objects as the text that the library takes, and back."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import datetime, timezone
from numbers import Real
from typing import Any


def is_missing(value: Any) -> bool:
    """None, NaN and NaT, and the NA of pandas, which is neither equal nor unequal to itself."""
    try:
        return value is None or bool(value != value)
    except TypeError:
        return True


def items(values: Any, what: str) -> Iterable[Any]:
    """Refuses text and frames, which Python would take apart into characters or columns."""
    is_whole = isinstance(values, str | bytes | bytearray) or hasattr(type(values), "columns")
    if is_whole or not isinstance(values, Iterable):
        raise ValueError(f"{what} must be a list or the like, not {values!r:.40}")
    return values


def two(row: Any, what: str) -> tuple[Any, Any]:
    if type(row) is not tuple and isinstance(row, Mapping | set | frozenset):
        raise ValueError(f"{what} must be two things in order, not a {type(row).__name__}")
    parts = tuple(items(row, what))
    if len(parts) != 2:
        raise ValueError(f"{what} must have two parts, not {len(parts)}")
    return parts


def _unfolded(value: Any) -> Any:
    """Python takes the two 02:30s of an autumn night to be equal, unless one has a fixed offset."""
    if isinstance(value, datetime) and value.fold and (offset := value.utcoffset()) is not None:
        return value.astimezone(timezone(offset))
    return value


class Names:
    """Gives equal objects one text. If `distinct`, unequal ones such as 7 and "7" get different texts."""

    def __init__(self, distinct: bool = True, missing: Sequence[Any] = ()) -> None:
        self._distinct, self._missing = distinct, [word for word in missing if not is_missing(word)]
        self.texts: dict[Any, str] = {}
        self.objects: dict[str, Any] = {}
        self.alike: tuple[Any, Any] | None = None
        """Two unequal objects that print the same."""

    def spell(self, values: list[Any]) -> list[str]:
        """A missing value becomes the empty text."""
        try:
            distinct = dict.fromkeys(values)
        except TypeError as error:
            raise ValueError(f"every key and name must be hashable: {error}") from None
        if any(issubclass(kind, datetime) for kind in set(map(type, distinct))):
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
        # A gap makes pandas turn a column's -1 into -1.0.
        if (
            self._missing
            and isinstance(value, Real)
            and (value in self._missing or text.removesuffix(".0") in self._missing)
        ):
            return ""
        if self._distinct and text in self.objects:
            self.alike = self.objects[text], value
        while self._distinct and text in self.objects:
            text += f" ({len(self.objects)})"
        self.objects[text] = value
        return text

    def after(self, clean: Callable[[str], str]) -> dict[str, Any]:
        """The first object for each text, once that is cleaned."""
        return {clean(text): value for text, value in reversed(self.objects.items())}
