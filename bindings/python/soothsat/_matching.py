"""Finds the likeliest pairs of names in two noisy tables.

The tables are turned into text for the Rust library, and its JSON answer is turned back into the objects
that the caller gave.
"""

import json
import warnings
from collections.abc import Iterable, Set
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any, NamedTuple

from . import _core
from ._names import Names, two
from ._tables import InputTable, Settings, known_pairs

_SHOWN = 10
"""How many pairs a result prints."""


class Pair(NamedTuple):
    """Two names that probably go together. With `alone`, it may be one unpaired name and None."""

    left: Any
    right: Any
    confidence: float | None
    """The probability that the pair is right."""
    both: int
    """The number of keys under which both names appear."""
    left_only: int
    """The number of keys under which only the left name appears."""
    right_only: int
    """The number of keys under which only the right name appears."""
    runner_up: Any
    """The next likeliest right name, or None."""


@dataclass(frozen=True, repr=False)
class Explanation:
    """The reason why a name has its partner, or has none. It prints as `soothsat match --explain` does."""

    name: Any
    side: str
    reason: str
    marks: str
    """One character for each of the `keys`, which is "#" if the name appears under that key."""
    candidates: list[dict[str, Any]]
    companions: list[dict[str, Any]]
    keys: list[str]
    all_keys: int
    text: str

    def __repr__(self) -> str:
        return self.text


@dataclass(frozen=True, repr=False)
class Matches:
    """The result of `match`. Each tuple has the left table's value first, and then the right table's."""

    pairs: list[Pair]
    """The pairs, with the surest first. `pandas.DataFrame(pairs)` makes a frame of them."""
    columns: tuple[str, str]
    """The columns that held the names."""
    names: tuple[int, int]
    """How many distinct names each table has."""
    alone: tuple[int, int]
    """How many names have no partner."""
    missed: tuple[float, float] | None
    """The estimated share of its rows that each table is missing."""
    keys_left_out: tuple[int, int]
    """How many keys of each table were left out, because the other table does not cover them."""
    doubted: int
    """How many pairs are below 0.9 only because names that are not partners also appear together."""
    second_partners: int
    """How many names seem to have a second partner, which `aliases=True` would add."""
    by_logic: bool
    """Whether the tables agree exactly, so that no model was needed. A few keys can agree by chance."""
    shift: float | None
    """With `within`, this is how many seconds the right log is ahead of the left one."""
    window: float | None
    """With `within`, this is how many seconds apart two rows of one event could be."""
    explanations: list[Explanation] = field(default_factory=list)
    """With `explain`, there is one for each table that has the name. They print in place of the pairs."""

    def __repr__(self) -> str:
        if self.explanations:
            return "\n\n".join(map(repr, self.explanations))
        count = sum(pair.confidence is not None for pair in self.pairs)
        lines = [f"Matches: {count}, among {self.names[0]} left and {self.names[1]} right names"]
        if self.shift is not None:
            lines.append(f"right clock: shift {self.shift:g} s, window {self.window:g} s")
        rows = [(*self.columns, "confidence")]
        for left, right, confidence, *_ in self.pairs[:_SHOWN]:
            rows.append(
                (f"{left!r:.40}", f"{right!r:.40}", "" if confidence is None else f"{confidence:.4f}")
            )
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines += ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows if self.pairs]
        if len(self.pairs) > _SHOWN:
            lines.append(f"... and {len(self.pairs) - _SHOWN} more in .pairs")
        return "\n".join(lines)


def match(
    left_table: Any,
    right_table: Any,
    /,
    *,
    on: str | Iterable[str] | None = None,
    left_on: str | Iterable[str] | None = None,
    right_on: str | Iterable[str] | None = None,
    left: str | None = None,
    right: str | None = None,
    within: str | float | timedelta | None = None,
    shift: str | float | timedelta | None = None,
    by: str | Iterable[str] | None = None,
    time_format: str | tuple[str, str] = "auto",
    known: Any = None,
    explain: Any = None,
    alone: bool = False,
    min_confidence: float = 0.6,
    aliases: bool = False,
    missing: Any = None,
    no_header: bool = False,
    charset: str | tuple[str, str] = "utf-8",
    timeout: float | None = None,
    threads: int | None = None,
) -> Matches:
    """Find which left name is which right name, and how sure that is.

    A table is a pandas, Polars or Arrow frame, the path of a CSV or JSON file, records with named fields
    (dicts, named tuples, dataclasses or rows from a database), or plain rows of (key, name) without a
    header. All are cleaned as the command cleans a file, and rows with a missing value are skipped
    with a warning. `None`, `NaN`, `NaT` and `NA` are missing values.

    Names come back as the objects that went in. They must be hashable, and equal objects such as 7 and
    7.0 are one name. As keys, 7 and "7" are the same. As names in one column they are an error, because
    they could be one name or two. A datetime keeps its offset from UTC, or its lack of one, and is joined
    as it would be in a file.

    Floats that may be rounded ids are an error, so read such ids as text or integers. This applies to any
    float from 2^53 up, or from 2^24 up for float32. It also applies to a column in which all values from
    10^11 up have six significant digits or fewer, which is how a spreadsheet leaves them.

    >>> match([(1, 70), (1, 71), (2, 71)], [(1, "ada"), (1, "bo"), (2, "bo")])
    Matches: 2, among 2 left and 2 right names
    left  right  confidence
    71    'bo'   1.0000
    70    'ada'  1.0000

    Args:
        on: The key column, or a list of them. The default is the only column that both tables have.
        left_on, right_on: The key column of each table, if the tables call it differently.
        left, right: The column of names in each table. The default is the table's only other column.
        within: Reads the keys as times, and lets rows this close be one event. It is "auto", a length
            such as "30s", a number of seconds, or a timedelta.
        shift: How far the right log is ahead of the left one, which implies within="auto". By default it is
            found from the data.
        by: With `within`, one or more columns in which two rows must agree to be one event.
        time_format: How the keys spell their times: a strptime pattern, "excel" or "auto". A tuple gives
            one format for each table.
        known: Pairs that are known already, as a table, a dict, or the `pairs` of an earlier result.
        explain: A left or right name. The result then tells why it has its partner, or has none.
        alone: Also gives a row for each name without a partner.
        min_confidence: Leaves out the pairs whose confidence is below this. With 0, all are given.
        aliases: Lets a name have several partners, such as a second e-mail address.
        missing: The values that count as empty, in place of "NA", "NULL" and the like.
        no_header: The tables have no header. Their columns are "1", "2" and so on.
        charset: The charset of the files, such as "windows-1252". A tuple gives one for each file.
        timeout: Gives up after this many seconds of reading, joining and matching.
        threads: The number of threads to use. The default is one for each core.

    Raises:
        ValueError: A table or an argument is not valid.
        OSError: A file cannot be opened.
        GaveUp: The time ran out, or too many names share their keys for the tables to be matched.
    """
    if on is not None and left_on is not None and right_on is not None:
        raise ValueError("left_on= and right_on= name both keys, so on= cannot be given too")
    if any(isinstance(own, Set) and len(own) > 1 for own in (left_on, right_on)):
        raise ValueError("left_on= and right_on= pair their columns in order, so give lists and not sets")
    on, by = _as_texts(on), _as_texts(by)
    left_key, right_key = (on if own is None else _as_texts(own) for own in (left_on, right_on))
    left, right = (None if column is None else str(column) for column in (left, right))
    missing = missing.split(",") if isinstance(missing, str) else missing
    words = _as_list(missing)
    has_times = within is not None or shift is not None
    sides = (
        InputTable(
            left_table,
            "left",
            Settings(left_key or right_key, by, left, words, no_header, has_times),
        ),
        InputTable(
            right_table,
            "right",
            Settings(right_key or left_key, by, right, words, no_header, has_times),
        ),
    )
    sources = sides[0].source(sides[1]), sides[1].source(sides[0])
    known, asked = (None, []) if known is None else known_pairs(known)
    if explain is not None:
        asked.append(Names())
        explain = asked[-1].spell([explain])[0]
    options = {
        "left_on": left_key,
        "right_on": right_key,
        "left": left,
        "right": right,
        "within": _length_as_text(within),
        "shift": _length_as_text(shift),
        "by": by,
        "time_format": _per_table(time_format, "time_format"),
        "explain": explain,
        "spellings": [side.spellings(asked) for side in sides],
        "alone": bool(alone),
        "min_confidence": min_confidence,
        "aliases": bool(aliases),
        "missing": None if missing is None else _as_texts(words),
        "no_header": bool(no_header),
        "charset": _per_table(charset, "charset"),
        "timeout": timeout,
        "threads": threads,
    }
    try:
        found = json.loads(_core.match_tables(sources, known, options))
    except ValueError as error:
        raise ValueError(sides[1].with_detail(sides[0].with_detail(str(error)))) from None
    # These long lists would slow down every garbage collection while the results are built.
    del sources
    # A file has no objects to restore, so its names stay text.
    names = [side.names.get(column, Names()) for side, column in zip(sides, found["columns"], strict=True)]
    for warning in found.pop("warnings"):
        warnings.warn(warning, stacklevel=2)
    return _matches(found, *(own.objects_by_cleaned_text(_core.tidy) for own in names))


def _as_list(values: object) -> list[Any]:
    """Return `values` as a list. None gives an empty list, and a single value a list of one."""
    if isinstance(values, Iterable) and not isinstance(values, str):
        return list(values)
    return [] if values is None else [values]


def _as_texts(values: object) -> list[str]:
    return list(map(str, _as_list(values)))


def _per_table(value: str | tuple[str, str], what: str) -> tuple[str, str]:
    """Return the setting of each table, given either one for both or a pair."""
    return (value, value) if isinstance(value, str) else two(value, what)


def _length_as_text(length: str | float | timedelta | None) -> str | None:
    if isinstance(length, timedelta):
        return str(length.total_seconds())
    return None if length is None else str(length)


def _matches(found: dict[str, Any], lefts: dict[str, Any], rights: dict[str, Any]) -> Matches:
    """Build the result from the library's JSON. `lefts` and `rights` give the object for each text."""
    pairs = [
        Pair(**_restore(row, left=lefts, right=rights, runner_up=rights))
        for row in found.pop("pairs") + found.pop("unpaired")
    ]
    explanations = []
    for fields, text in found.pop("explanations"):
        own, other = (lefts, rights) if fields["side"] == "left" else (rights, lefts)
        for rows, names, holders in (fields["candidates"], other, own), (fields["companions"], own, other):
            for row in rows:
                _restore(row, name=names, held_by=holders)
        explanations.append(Explanation(**_restore(fields, name=own), text=text))
    figures: dict[str, Any] = {
        key: tuple(value) if isinstance(value, list) else value for key, value in found.items()
    }
    return Matches(pairs, **figures, explanations=explanations)


def _restore(row: dict[str, Any], **objects: dict[str, Any]) -> dict[str, Any]:
    """Replace the text in each named field of `row` with the caller's original object."""
    for key, of_text in objects.items():
        row[key] = of_text.get(row[key], row[key])
    return row
