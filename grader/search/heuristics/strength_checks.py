"""How strong a valid heuristic is."""

import math
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from grader.authoring import (
    Check,
    CourseError,
    Finding,
    Invalid,
    Points,
    Verdict,
)
from grader.search.common.route_figures import Solution
from grader.search.common.tours import Table, Tour, enumerate_states
from grader.search.common.walks import Truth
from grader.search.heuristics import rules
from grader.search.heuristics.checks import HeuristicCheck, Subject


class Tier(Struct, frozen=True):
    at_most: Annotated[int, Meta(ge=0)]
    points: Points


class StrengthCheck(HeuristicCheck, frozen=True, kw_only=True):
    """Strength is the number of states with g* + h < C*, which every A* must expand."""

    tiers: tuple[Tier, ...]

    UNRECORDED = ("tiers",)

    def prepared(self, layouts: Path) -> Check:
        if self.generate or not self.tiers:
            raise Invalid("A strength case needs a `layout` and at least one tier.", "tiers")
        tiers = tuple(sorted(self.tiers, key=lambda tier: -tier.at_most))
        if [tier.points for tier in tiers] != sorted(tier.points for tier in tiers):
            message = "A tier's `points` are its total. Give a stricter tier at least as many."
            raise Invalid(message, "tiers")
        if self.points not in (None, tiers[-1].points):
            raise Invalid("The case is worth its best tier. Remove `points`.", "points")
        return HeuristicCheck.prepared(replace(self, tiers=tiers, points=tiers[-1].points), layouts)

    def passes_trivially(self) -> bool:
        return False

    def needs_shrinking(self, verdict: Verdict) -> bool:
        return verdict.rule != "trivial" and not self.own_class()

    def smaller(self) -> Iterator[Check]:
        """They are cases of validity, since the tiers mean nothing on another layout."""
        return self.on_layout(self.layout).smaller()

    def tabulate(self, tour: Tour) -> Table:
        tour.check_size(whole=False)
        return enumerate_states(tour.start, tour.moves, tour.is_goal, enough=0)

    def is_exhaustive(self, table: Table) -> bool:
        return False

    def without_heuristic(self, truth: Truth) -> tuple[float, int]:
        """Give the least cost, and the strength of h = 0."""
        if isinstance(truth, Tour):
            cheapest = self.truth.table.cheapest
            costs = self.truth.table.g.values()
            return cheapest, sum(g < cheapest for g in costs)
        table = truth.priced(enumerate_states(truth.start, truth.moves, truth.is_goal, math.inf))
        if not table.goals:
            raise CourseError(
                "No goal can be reached, so strength means nothing. Change the layout."
            )
        return table.cheapest, sum(rules.must_expand(table, state, 0) for state in table.moves)

    def accept(self, subject: Subject, strength: int) -> Verdict:
        cheapest, without_heuristic = self.without_heuristic(subject.truth)
        measured = Solution(cost=cheapest, strength=strength)
        message = f"A* must expand {strength:,} states with this heuristic"
        warning = self._unreachable(strength)
        if strength >= without_heuristic:
            message += ", as many as with none. A trivial heuristic earns nothing."
            return Verdict("failed", message, "trivial", measured=measured, warning=warning)
        met = [tier for tier in self.tiers if strength <= tier.at_most]
        earned = None
        if met:
            earned = met[-1].points
        if len(met) == len(self.tiers):
            return Verdict(message=message + ".", earned=earned, measured=measured)
        message += f". The next tier is at most {self.tiers[len(met)].at_most:,}."
        return Verdict(
            "failed",
            message,
            "weak",
            earned=earned,
            measured=measured,
            warning=warning,
            finding=Finding.WEAK,
        )

    def _unreachable(self, strength: int) -> str:
        """Give the course's fault, if this is the strength of its own solution."""
        for tier in self.tiers:
            if tier.at_most < strength:
                return (
                    f"the tier of {tier.at_most:,} cannot be reached, as the reference needs "
                    f"{strength:,}. Raise it, and any stricter one."
                )
        return ""

    def compared(self, verdict: Verdict, reference: object) -> Verdict:
        if isinstance(reference, Solution) and verdict.measured:
            verdict.message += f" The reference needs {reference.strength or 0:,}."
        return verdict

    def thresholds(self) -> Sequence[str]:
        return [f"{tier.at_most:,}" for tier in self.tiers]
