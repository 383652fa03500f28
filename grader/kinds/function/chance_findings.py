"""Put a wrong frequency into words, and into a table."""

from collections.abc import Sequence
from dataclasses import dataclass

from grader.authoring import figures
from grader.values.features import FORM, SORTED, WHOLE, Tally, Weighted
from grader.values.frequencies import Frequency, Mismatch
from grader.values.showing import shown

MAX_ROWS = 24
MAX_NAMED = 4


@dataclass
class Finding:
    """A feature whose frequencies are wrong, with the submission's outcomes."""

    tally: Tally
    counts: list[int]
    event: Mismatch
    measured: Weighted
    outcomes: list[object]

    def obscurity(self) -> tuple[bool, bool, bool, float]:
        """A wrong type is easiest to understand, then an impossible outcome, then a wide gap."""
        feature = self.tally.feature
        is_impossible = not self.event.expected.times and feature in (WHOLE, SORTED)
        has_name = len(self.counts) - 1 not in self.event.bins
        gap = abs(self.event.got.share - self.event.expected.share)
        return feature != FORM, not is_impossible, not has_name, -round(gap, 1)

    def described(self, bins: Sequence[int]) -> str:
        if isinstance(bins, range):
            last = bins[-1]
            if last % 2:
                return f"at most {_rounded(self.tally.cuts[last // 2])}"
            return f"below {_rounded(self.tally.cuts[last // 2])}"
        names = [self._label(n) for n in bins[:MAX_NAMED]]
        if len(bins) > MAX_NAMED:
            names.append(f"one of {len(bins) - MAX_NAMED} more")
        return " or ".join(names)

    def _label(self, number: int) -> str:
        """What a bin holds. If only the submission gave something in it, that is named."""
        tally = self.tally
        place = number // 2
        if not tally.counts[number]:
            inside = {one[tally.feature] for one, _ in self.measured if self._bin(one) == number}
            if len(inside) == 1:
                return str(inside.pop())
        if number == len(self.counts) - 1:
            return "something else"
        if number >= tally.bins_of_numbers:
            return tally.texts[number - tally.bins_of_numbers]
        if number % 2:
            return str(tally.cuts[place])
        if not tally.cuts:
            return "a number"
        if not place:
            return f"below {_rounded(tally.cuts[0])}"
        if place == len(tally.cuts):
            return f"above {_rounded(tally.cuts[-1])}"
        return f"between {_rounded(tally.cuts[place - 1])} and {_rounded(tally.cuts[place])}"

    def _bin(self, features: dict[str, float | str]) -> int | None:
        if self.tally.feature not in features:
            return None
        return self.tally.bin_of(features[self.tally.feature])

    def example(self) -> str:
        """One of the submission's outcomes in which the event happens, if it is too frequent."""
        if self.event.got.share > self.event.expected.share:
            for (features, _), outcome in zip(self.measured, self.outcomes, strict=True):
                if self._bin(features) in self.event.bins:
                    return shown(outcome)
        return ""

    def table(self) -> figures.Figure:
        used = [n for n, times in enumerate(self.counts) if times or self.tally.counts[n]]
        first = 0
        if len(self.event.bins) == 1:
            first = max(used.index(self.event.bins[0]) + 1 - MAX_ROWS, 0)
        rows: list[list[figures.Cell | str]] = []
        for n in used[first : first + MAX_ROWS]:
            got = percent(Frequency(self.counts[n], self.event.got.draws))
            cell = figures.Cell(got)
            if n in self.event.bins:
                cell = figures.Cell(got, "wrong")
            expected = percent(Frequency(self.tally.counts[n], self.event.expected.draws))
            rows.append([self._label(n), cell, expected])
        if len(used) > first + MAX_ROWS:
            rows.append(["..."] * 3)
        headings = [self.tally.feature.capitalize(), "Observed", "Expected"]
        return figures.Table(headings, rows, legend={"wrong": "differs"})


def _rounded(number: float) -> str:
    if isinstance(number, int):
        return str(number)
    return f"{number:.6g}"


def percent(frequency: Frequency) -> str:
    return f"{100 * frequency.share:.3g}%"


def in_words(frequency: Frequency) -> str:
    return f"{frequency.times:,} times in {frequency.draws:,} calls"
