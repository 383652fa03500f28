"""Simulated annealing: its moves, its schedule, and how often it goes downhill."""

from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from grader.checks.base import Check
from grader.checks.local_search import LandscapeCheck, random_landscape
from grader.checks.seeded import SeededCheck
from grader.course.errors import Invalid
from grader.rules import chances, climbs

MAX_EXPONENT = 700
"""math.exp overflows a little above this, and a program may call it on a move uphill too."""
LONG = 1100
"""Steps in the last generated schedules: more than a program's own cap is likely to allow."""


class AnnealingCheck(LandscapeCheck, frozen=True, kw_only=True):
    temperatures: tuple[Annotated[float, Meta(gt=0)], ...] = ()
    """At t = 1, 2, 3, ... After them it is 0."""

    RATE = "Pick a neighbour evenly, and take a lower one with probability e^(delta / T)."

    def prepared(self, layouts: Path) -> Check:
        self.check_landscape([], ["temperatures"], one=True)
        if not self.generate and self.overflows():
            message = f"A temperature is so low that delta / T can pass {MAX_EXPONENT}. Raise it."
            raise Invalid(message, "temperatures")
        return self

    def overflows(self) -> bool:
        span = 3 if self.queens else max(self.values) - min(self.values)
        return any(span > MAX_EXPONENT * temperature for temperature in self.temperatures)

    def called(self) -> tuple[str, object]:
        return "simulated_annealing", self.temperatures

    def longest(self) -> int:
        return len(self.temperatures) + 1

    def rule(self) -> climbs.Rule:
        return climbs.annealing(self.terrain, self.starts[0], len(self.temperatures))

    def models(self) -> chances.Models:
        return chances.annealing(self.terrain, self.temperatures)

    def drawn(self, random: Random, progress: float) -> SeededCheck:
        if progress > 0.98:
            return replace(self, temperatures=(1,) * LONG, **random_landscape(random, 0, 1))
        heat = random.choices((0.125, 0.5, 1, 2, 8), k=random.randint(0, 2 + int(10 * progress)))
        temperatures = tuple(sorted(heat, reverse=True))
        return replace(self, temperatures=temperatures, **random_landscape(random, progress, 1))

    def simpler(self) -> Iterator[Check]:
        steps = len(self.temperatures)
        for halvings in range(1, steps.bit_length()):
            yield replace(self, temperatures=self.temperatures[: -(steps >> halvings)])
        yield replace(self, temperatures=self.temperatures[:-1])
        yield from LandscapeCheck.simpler(self)

    def complexity(self) -> tuple[float, ...]:
        return *LandscapeCheck.complexity(self), len(self.temperatures)
