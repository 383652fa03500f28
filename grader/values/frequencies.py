"""Decide whether two samples come from different distributions, with a bound on false alarms.

An event is a set of bins of one feature. Each sample gives an interval for the event's probability,
which by Chernoff's bound misses it with a chance of at most 2 / e**SURPRISE. The samples differ only
if their intervals do not meet. For equal distributions, one of the two must then have missed, so the
chance is at most 4 / e**32 = 5.1e-14 for each event, even if the samples share a seed.

An input has at most 25 features, and a feature fewer than 400 events. So over 1,000 inputs, right
code fails with a chance below 25 * 400 * 1,000 * 5.1e-14, which is 1 in 1,900,000.
"""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from grader.values.features import Tally

SURPRISE = 32


class Frequency(NamedTuple):
    """How often something came up in so many draws."""

    times: int
    draws: int

    @property
    def share(self) -> float:
        return self.times / self.draws


class Mismatch(NamedTuple):
    """An event that the two samples disagree on."""

    bins: Sequence[int]
    got: Frequency
    expected: Frequency


def mismatch(tally: Tally, draws: int, counts: list[int], their_draws: int) -> Mismatch | None:
    """The plainest event on which `counts` cannot come from the tally's distribution."""

    def event(bins: Sequence[int]) -> Mismatch:
        got = Frequency(sum(counts[n] for n in bins), their_draws)
        return Mismatch(bins, got, Frequency(sum(tally.counts[n] for n in bins), draws))

    found = [one for one in map(event, _events(tally)) if _are_apart(one, SURPRISE)]
    if found:
        return max(found, key=_plainness)
    # This set is chosen by the data, so the bound is shared among all the sets that it could be.
    excess = [n for n, times in enumerate(counts) if times * draws > tally.counts[n] * their_draws]
    possible = len(counts)
    if _are_apart(event(excess), SURPRISE + possible * math.log(2)):
        return event(excess)
    return None


def _events(tally: Tally) -> Iterator[Sequence[int]]:
    """Each bin by itself, and all the numbers up to each bin."""
    for n in range(len(tally.counts)):
        yield [n]
    for end in range(2, tally.bins_of_numbers):
        yield range(end)


def _plainness(found: Mismatch) -> tuple[bool, bool, float]:
    is_single = len(found.bins) == 1
    gap = abs(found.got.share - found.expected.share)
    return is_single and not found.expected.times, is_single, gap


def _are_apart(found: Mismatch, surprise: float) -> bool:
    """Whether no probability lies in both intervals. Bisection seeks one between the two shares."""
    lower, higher = sorted((found.got, found.expected), key=lambda one: one.share)
    low = lower.share
    high = higher.share
    while high - low > 1e-12:
        middle = (low + high) / 2
        is_too_high = _surprise(lower, middle) > surprise
        is_too_low = _surprise(higher, middle) > surprise
        if is_too_high == is_too_low:
            return is_too_high
        if is_too_high:
            high = middle
        else:
            low = middle
    return False


def _surprise(seen: Frequency, probability: float) -> float:
    """The number of draws times the Kullback-Leibler divergence from that probability."""
    misses = seen.draws - seen.times
    total = 0.0
    if seen.times:
        total += seen.times * math.log(seen.share / probability)
    if misses:
        total += misses * math.log((1 - seen.share) / (1 - probability))
    return total
