"""Python objects as the text that the library takes, and back."""

from collections.abc import Callable, Iterable
from typing import Any


def is_missing(value: Any) -> bool:
    """None, NaN and NaT, and the NA of pandas, which is neither equal nor unequal to itself."""
    try:
        return value is None or bool(value != value)
    except TypeError:
        return True


def items(values: Any, what: str) -> Iterable[Any]:
    """Refuses text, which Python would take apart into characters."""
    if isinstance(values, str | bytes) or not isinstance(values, Iterable):
        raise ValueError(f"{what} must be a list or the like, not {values!r:.40}")
    return values


def two(row: Any, what: str) -> tuple[Any, Any]:
    parts = tuple(items(row, what))
    if len(parts) != 2:
        raise ValueError(f"{what} must have two parts, not {len(parts)}")
    return parts


class Names:
    """Gives equal objects one text. If `distinct`, unequal ones such as 7 and "7" get different texts."""

    def __init__(self, distinct: bool = True) -> None:
        self._distinct = distinct
        self.texts: dict[Any, str] = {}
        self.objects: dict[str, Any] = {}

    def spell(self, values: list[Any]) -> list[str]:
        """A missing value becomes the empty text."""
        try:
            distinct = dict.fromkeys(values)
        except TypeError as error:
            raise ValueError(f"every key and name must be hashable: {error}") from None
        for value in distinct:
            if value not in self.texts:
                self.texts[value] = "" if is_missing(value) else self._add(value)
        if all(self.texts[value] is value for value in distinct):
            return values
        return list(map(self.texts.__getitem__, values))

    def _add(self, value: Any) -> str:
        text = str(value)
        while self._distinct and text in self.objects:
            text += f" ({len(self.objects)})"
        self.objects[text] = value
        return text

    def after(self, clean: Callable[[str], str]) -> dict[str, Any]:
        """The first object for each text, once that is cleaned."""
        return {clean(text): value for text, value in reversed(self.objects.items())}
