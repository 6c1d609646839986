"""Recover a one-to-one mapping from unordered co-occurrences.

`match` finds the likeliest pairs in two noisy tables, and `solve` the exact answer to readings.
Keyword arguments have the names of the command's flags, and results those of its JSON keys.
"""

from ._cards import Rally, Report, bruno, solve
from ._core import GaveUp
from ._matching import Explanation, Matches, Pair, match

__all__ = ["Explanation", "GaveUp", "Matches", "Pair", "Rally", "Report", "bruno", "match", "solve"]
