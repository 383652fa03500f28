"""A test of frequency: judge how often things happened against how often they should.

If n independent trials each give a share between 0 and 1, with mean p, then by Hoeffding's bound
their average lies at q or further out with a chance of at most e^(−n · KL(q, p)). So of m counts
that share a risk, one fails if n · KL(q, p) > ln(2m / risk), where KL is the relative entropy.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from grader.authoring import Violation, figures
from grader.search.common.run_figures import RunExample

RISK = 1e-8
"""The chance, at most, that correct code fails the counts of one case."""
CLOSE = 1e-3
"""A misconception is named only if its own counts would pass even at this risk."""
MAX_TALLIES = 12


class Frequency(NamedTuple):
    given: str
    """The situation, such as "At step 1, from 3"."""
    outcome: str
    chance: float
    hits: int
    trials: int
    each: int = 1
    """How many observations one trial gives. They need not be independent of each other."""
    at_most: bool = False
    """Whether `chance` is only an upper bound, so that no count is too low."""
    worth: float = 1
    """How many independent trials each one is worth, if its observations are partly independent."""
    rule: str = "rate"
    """The name of the rule that is broken if the count is too far off."""

    @property
    def total(self) -> int:
        return self.trials * self.each

    @property
    def surprise(self) -> float:
        p = min(max(self.chance, 1e-12), 1 - 1e-12)
        q = self.hits / self.total
        if self.at_most and q <= p:
            return 0
        entropy = sum(a * math.log(a / b) for a, b in ((q, p), (1 - q, 1 - p)) if a)
        return self.trials * self.worth * entropy

    def tally(self, bad: bool) -> figures.Tally:
        due = round(self.chance * self.total, 1)
        return figures.Tally(self.outcome, self.total, due, self.hits, bad)


def misfits(counts: Sequence[Frequency], risk: float) -> list[Frequency]:
    """The counts that are too far off, worst first. Both tails of all of them share the risk."""
    limit = math.log(2 * max(len(counts), 1) / risk)
    return sorted((c for c in counts if c.surprise > limit), key=lambda c: -c.surprise)


def judge_counts(
    counts: Sequence[Frequency], risk: float, rule: str
) -> tuple[Violation, RunExample] | None:
    """Find a count that does not fit. `rule` says in words where the probabilities come from."""
    if not (bad := misfits(counts, risk)):
        return None
    worst = bad[0]
    alike = [count for count in counts if count.given == worst.given]
    shown = set(sorted(alike, key=lambda count: -count.surprise)[:MAX_TALLIES])
    tallies = [count.tally(count in bad) for count in alike if count in shown]
    if worst.at_most:
        chance = f"at most {_percent(worst.chance)}"
    else:
        chance = _percent(worst.chance)
    message = (
        f"{worst.given}, {worst.outcome} in {worst.hits:,} of {worst.total:,} tries "
        f"({_percent(worst.hits / worst.total)}), but the probability is {chance}. {rule}"
    )
    return Violation(worst.rule, message), RunExample(tallies=tallies)


def _percent(share: float) -> str:
    if 1e-6 < share < 1e-3:
        return f"{share:.3%}"
    return f"{share:.1%}"
