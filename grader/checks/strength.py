"""Tiered points for a strong heuristic."""

from functools import cached_property
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from grader.checks.base import Check, Finding, Verdict
from grader.checks.heuristic import HeuristicCheck
from grader.course.errors import Invalid
from grader.course.model import Points
from grader.record import Solution
from grader.rules.tours import Table, Tour, enumerate_states


class Tier(Struct, frozen=True):
    at_most: Annotated[int, Meta(ge=0)]
    points: Points


class StrengthCheck(HeuristicCheck, frozen=True, kw_only=True):
    """Strength is the number of states with g* + h < C*, which every A* must expand."""

    tiers: tuple[Tier, ...]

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

    def effortless(self) -> bool:
        return False

    def runs_last(self) -> bool:
        return True

    def tabulate(self, tour: Tour) -> Table:
        tour.check_size(whole=False)
        return enumerate_states(tour.start, tour.moves, tour.is_goal, enough=0)

    def is_exhaustive(self, table: Table) -> bool:
        return False

    @cached_property
    def without_heuristic(self) -> int:
        table = self.truth.table
        return sum(g < table.cheapest for g in table.g.values())

    def accept(self, strength: int) -> Verdict:
        measured = Solution(cost=self.truth.table.cheapest, strength=strength)
        message = f"A* must expand {strength:,} states with this heuristic"
        if strength >= self.without_heuristic:
            message += ", as many as with none. A trivial heuristic earns nothing."
            return Verdict("failed", message, "trivial", measured=measured)
        met = [tier for tier in self.tiers if strength <= tier.at_most]
        earned = met[-1].points if met else None
        if len(met) == len(self.tiers):
            return Verdict(message=message + ".", earned=earned, measured=measured)
        message += f". The next tier is at most {self.tiers[len(met)].at_most:,}."
        return Verdict(
            "failed", message, "weak", earned=earned, measured=measured, finding=Finding.WEAK
        )

    def compared(self, verdict: Verdict, reference: Solution | None) -> Verdict:
        if reference and verdict.measured:
            verdict.message += f" The reference needs {reference.strength or 0:,}."
        return verdict
