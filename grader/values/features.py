"""Sum up many random outcomes as a few tables of frequencies.

A shuffle has too many outcomes to count each one. So an outcome is measured in several ways, such as
its first item or its sum, and each of those features is counted in bins.
"""

import math
import zlib
from bisect import bisect_left
from collections import Counter, deque
from collections.abc import Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise
from typing import Any

from msgspec import Struct

from grader.values.literals import literal, parts
from grader.values.structures import Array, Frame, Instance, Series, View

Measure = int | float | str
Features = dict[str, Measure]
Weighted = Sequence[tuple[Features, int]]
"""The features of each outcome, and how often it came up."""

WHOLE = "the outcome"
FORM = "the form of the outcome"
SORTED = "the sorted list of the items"
CONTAINERS = (list, tuple, deque, set, frozenset, dict, Array, Series, Frame, View, Instance)
MAX_POSITIONS = 10
MAX_CUTS = 60
QUANTILES = 16
MAX_TEXTS = 120
MAX_LENGTH = 60
NOISE = (1e-20, 1e-14)
"""Between these lies what rounding leaves of a difference that should be 0."""
NUDGE = 1 + 3.14e-12
"""It keeps a number such as 2**-11 off the very point at which its rounding would change."""


class Tally(Struct, array_like=True):
    """How often one feature fell into each of its bins.

    The bins are: below the first cut, at it, between it and the next and so on, then each text, and
    last any other text.
    """

    feature: str
    cuts: list[int | float]
    texts: list[str]
    counts: list[int]

    @property
    def bins_of_numbers(self) -> int:
        return 2 * len(self.cuts) + 1

    def bin_of(self, measure: Measure) -> int:
        if not isinstance(measure, str):
            place = bisect_left(self.cuts, measure)
            return 2 * place + (self.cuts[place : place + 1] == [measure])
        if measure in self.texts:
            return self.bins_of_numbers + self.texts.index(measure)
        return self.bins_of_numbers + len(self.texts)

    def counts_in(self, sample: Weighted) -> list[int]:
        counts = [0] * (self.bins_of_numbers + len(self.texts) + 1)
        for measure, times in _frequencies(self.feature, sample).items():
            counts[self.bin_of(measure)] += times
        return counts


def tallies(pilot: Weighted, sample: Weighted) -> list[Tally]:
    """The pilot chooses the bins, so that they do not depend on the sample that is counted."""
    found = []
    for feature in dict.fromkeys(name for features, _ in pilot for name in features):
        seen = _frequencies(feature, pilot)
        repeated = [one for one, times in seen.most_common() if times > 1 and isinstance(one, str)]
        tally = Tally(feature, _cuts(seen), sorted(repeated[:MAX_TEXTS]), [])
        tally.counts = tally.counts_in(sample)
        found.append(tally)
    return found


def _frequencies(feature: str, sample: Weighted) -> Counter[Measure]:
    found: Counter[Measure] = Counter()
    for features, times in sample:
        if feature in features:
            found[features[feature]] += times
    return found


def _cuts(seen: Counter[Measure]) -> list[float]:
    numbers = sorted(one for one in seen if not isinstance(one, str))
    if len(numbers) <= MAX_CUTS:
        return numbers
    repeated = [number for number in numbers for _ in range(seen[number])]
    last = len(repeated) - 1
    return sorted({repeated[last * n // QUANTILES] for n in range(QUANTILES + 1)})


def features_of(outcome: object, start: Sequence[Measure], unordered: bool) -> Features:
    """`start` holds the items of the argument that the outcome may be a shuffle of."""
    if not _has_items(outcome):
        return {WHOLE: _measure(outcome)}
    items = items_of(outcome)
    if unordered:
        items = _sorted(items)
    # Written from its items, an outcome has no rounding errors and no accidents of its type.
    features: Features = {WHOLE: _short(_listed(items))}
    if isinstance(outcome, str) and not unordered:
        features[WHOLE] = _short(repr(outcome))
    if not unordered:
        features[FORM] = _form(outcome)
    features["the number of items"] = len(items)
    features[SORTED] = _short(_listed(_sorted(items)))
    features["the number of different items"] = len(set(items))
    if len(items) == len(start):
        kept = sum(item == first for item, first in zip(items, start, strict=True))
        features["the number of items that stay in their place"] = kept
    for position, item in enumerate(items[:MAX_POSITIONS], 1):
        features[f"item {position}"] = item
    if len(items) > MAX_POSITIONS:
        features["the last item"] = items[-1]
    return features | _totals(items)


def _totals(items: list[Any]) -> Features:
    if len(items) < 2:
        return {}
    features: Features = {"the number of equal neighbours": sum(a == b for a, b in pairwise(items))}
    texts = sum(isinstance(item, str) for item in items)
    if texts in (0, len(items)):
        rises = sum(a < b for a, b in pairwise(items))
        features["the number of items that are above the one before"] = rises
        features["the least item"] = min(items)
        features["the greatest item"] = max(items)
    if not texts:
        features["the sum of the items"] = _measure(math.fsum(items))
    return features


def items_of(value: object) -> list[Measure]:
    """The numbers, texts and other single values inside it. A text by itself has its characters."""
    if isinstance(value, str):
        return [repr(character) for character in value]
    if isinstance(value, Series) and not value.index.are_positions:
        value = [value, value.index.values]
    return [
        _measure(part) for part in parts(value, by_key=True) if not isinstance(part, CONTAINERS)
    ]


def _form(outcome: object) -> str:
    """Its type, with its shape or its labels."""
    match outcome:
        case Array():
            return f"an array of shape {tuple(outcome.shape)}"
        case Frame():
            return _short(f"a DataFrame with the columns {literal(outcome.columns.values.items)}")
        case Instance():
            return f"a {outcome.name}"
        case list() | tuple() if any(isinstance(item, CONTAINERS) for item in outcome):
            return f"a {_built_in(outcome)} of {len(outcome)} with collections in it"
    return f"a {_built_in(outcome)}"


def _built_in(outcome: object) -> str:
    """A Counter is a dict, and a named tuple is a tuple."""
    if isinstance(outcome, frozenset):
        return "set"
    return next(kind.__name__ for kind in (str, *CONTAINERS) if isinstance(outcome, kind))


def _has_items(outcome: object) -> bool:
    if isinstance(outcome, Array):
        return bool(outcome.shape)
    return isinstance(outcome, (str, *CONTAINERS))


def _measure(value: object) -> Measure:
    """A number without its last digits, in which right programs may differ, or else a text."""
    if type(value) is int and abs(value) < 2**63:
        return value
    if isinstance(value, Array):
        value = value.items[0]
    is_real = isinstance(value, int | float | Fraction | Decimal) and value == value
    number: Any = value
    if not is_real or abs(number) > 1e300:
        return _short(literal(value))
    if NOISE[0] < abs(number) < NOISE[1]:
        return 0
    if number == int(number) and abs(number) < 2**53:
        return int(number)
    rounded = float(f"{float(number) * NUDGE:.9g}")
    if rounded.is_integer() and abs(rounded) < 2**53:
        return int(rounded)
    return rounded


def _sorted(items: Iterable[Measure]) -> list[Measure]:
    return sorted(items, key=lambda item: (isinstance(item, str), item))


def _listed(items: Iterable[Measure]) -> str:
    return f"[{', '.join(map(str, items))}]"


def _short(text: str) -> str:
    if len(text) <= MAX_LENGTH:
        return text
    return f"{text[:40]}... (#{zlib.crc32(text.encode(errors='replace')):08x})"
