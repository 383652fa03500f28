"""Demands that cost only a part of the points. A waived demand is one that costs nothing."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from grader.grading.check import Check
from grader.grading.verdict import Finding, Verdict

WAIVED_INPUTS = 25
"""How many of a case's waived inputs are tried. They can only lead to a note."""


class Groups(NamedTuple):
    """The inputs of a case, in the order in which they are judged."""

    ordinary: list[Check]
    costly: list[Check]
    """Those with an edge case that costs a part of the points."""
    waived: list[Check]


class EdgeCases(NamedTuple):
    """The edge cases of one question."""

    costs: Mapping[str, float]
    """For each demand, the part of the points that it costs."""
    words: Mapping[str, str]
    """For each demand, what completes the sentence "Your code fails when ..."."""

    def demanded_by(self, case: Check) -> list[str]:
        return [demand for demand in self.costs if demand in case.demanded]

    def waived_in(self, case: Check) -> list[str]:
        return [demand for demand in self.demanded_by(case) if not self.costs[demand]]

    def groups(self, inputs: Sequence[Check]) -> Groups:
        ordinary = []
        costly = []
        waived = []
        for case in inputs:
            if not self.demanded_by(case):
                ordinary.append(case)
            elif self.waived_in(case):
                waived.append(case)
            else:
                costly.append(case)
        # The smallest are enough for a note, and the largest shows slow bookkeeping.
        sample = waived[:WAIVED_INPUTS] + waived[WAIVED_INPUTS:][-1:]
        # Those with one demand go first, so that a note blames only the demand at fault.
        sample.sort(key=lambda case: len(self.waived_in(case)))
        return Groups(ordinary, costly, sample)

    def suspects(self, case: Check, verdict: Verdict) -> list[str]:
        """The edge cases that may be the whole cause of this failure."""
        if verdict.never_ran:
            return []
        if waived := self.waived_in(case):  # The course asks nothing at all of such an input.
            return waived
        if verdict.status == "skipped" or verdict.finding is Finding.WEAK:
            return []
        if verdict.demand and verdict.demand in self.costs:
            return [verdict.demand]
        return [demand for demand in self.demanded_by(case) if case.explains(demand, verdict)]

    def note_on_waived(self, demands: Sequence[str], verdict: Verdict) -> str:
        when = " and ".join(self.words[demand] for demand in demands)
        return f"It costs no points here, but your code fails when {when}: {verdict.message}"

    def note_on_cost(self, demand: str) -> str:
        return (
            f"Your code fails when {self.words[demand]}. That is an edge case, so it costs only "
            f"{100 * self.costs[demand]:g}% of the points for this function."
        )
