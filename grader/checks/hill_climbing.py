"""Steepest ascent, a random uphill move, and random restarts."""

from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from grader.checks.base import Check
from grader.checks.local_search import LandscapeCheck, random_landscape
from grader.checks.seeded import SeededCheck
from grader.rules import chances, climbs

AFTER_PARTS = 20
"""Added to the size of restarts, so that reports put a failure of the climb itself first."""


class HillCheck(LandscapeCheck, frozen=True, kw_only=True):
    function: Literal["hill_climbing", "stochastic_hill_climbing", "random_restart_hill_climbing"]
    sideways: Annotated[int, Meta(ge=0, le=100)] = 0

    RATE = "Each higher neighbour must be as likely as the others."

    @property
    def restarts(self) -> bool:
        return self.function == "random_restart_hill_climbing"

    @property
    def steepest(self) -> bool:
        return self.function == "hill_climbing"

    def prepared(self, layouts: Path) -> Check:
        self.check_landscape([], ["sideways"] * self.steepest, one=not self.restarts)
        return self

    def called(self) -> tuple[str, object]:
        return self.function, self.sideways

    def longest(self) -> int:
        levels = 3 * self.queens if self.queens else len(set(self.values))
        return len(self.starts) if self.restarts else levels * (self.sideways + 1)

    def rule(self) -> climbs.Rule:
        if self.restarts:
            return climbs.restarting(self.terrain, self.starts)
        return climbs.climbing(self.terrain, self.starts[0], self.sideways, self.steepest)

    def models(self) -> chances.Models:
        return {} if self.steepest or self.restarts else chances.climbing(self.terrain)

    def drawn(self, random: Random, progress: float) -> SeededCheck:
        if self.restarts:  # Not on queens, where ties leave too many ways for a climb to end.
            return replace(self, **random_landscape(random, 0.9 * progress, random.randint(1, 4)))
        sideways = random.choice((0, 0, 1, 2, 3)) * self.steepest
        return replace(self, sideways=sideways, **random_landscape(random, progress, 1))

    def simpler(self) -> Iterator[Check]:
        yield from LandscapeCheck.simpler(self)
        yield replace(self, sideways=max(self.sideways - 1, 0))

    def complexity(self) -> tuple[float, ...]:
        size, *rest = LandscapeCheck.complexity(self)
        return size + AFTER_PARTS * self.restarts, *rest, self.sideways
