"""Hill climbing, simulated annealing and beam search."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from grader.authoring import Check, Diagnosis, Invalid, Session, Verdict
from grader.topics.common.runs import Rule
from grader.topics.common.seeded import SeededCheck
from grader.topics.local_search import rules, step_models
from grader.topics.local_search.diagnoses import SEPARATE
from grader.topics.local_search.inputs import random_landscape
from grader.topics.local_search.landscape_check import LandscapeCheck

MAX_EXPONENT = 700
"""math.exp overflows a little above this, and a program may call it on a move uphill too."""
LONG = 1100
"""Steps in the last generated schedules: more than a program's own cap is likely to allow."""
PROBES = 20


class HillCheck(LandscapeCheck, frozen=True, kw_only=True):
    function: Literal["hill_climbing", "stochastic_hill_climbing", "random_restart_hill_climbing"]
    sideways: Annotated[int, Meta(ge=0, le=100)] = 0

    PROBABILITY_RULE = "Each higher neighbour must be as likely as the others."

    @property
    def restarts(self) -> bool:
        return self.function == "random_restart_hill_climbing"

    @property
    def steepest(self) -> bool:
        return self.function == "hill_climbing"

    def prepared(self, layouts: Path) -> Check:
        self.check_landscape([], ["sideways"] if self.steepest else [], one=not self.restarts)
        return self

    def called(self) -> tuple[str, int | tuple[float, ...]]:
        return self.function, self.sideways

    def longest(self) -> int:
        levels = 3 * self.queens if self.queens else len(set(self.values))
        return len(self.starts) if self.restarts else levels * (self.sideways + 1)

    def rule(self) -> Rule:
        if self.restarts:
            return rules.restarting(self.table, self.starts)
        return rules.climbing(self.table, self.starts[0], self.sideways, self.steepest)

    def models(self) -> step_models.Models:
        return {} if self.steepest or self.restarts else step_models.climbing(self.table)

    def drawn(self, random: Random, progress: float) -> SeededCheck:
        if self.restarts:  # Not on queens, where ties leave too many ways for a climb to end.
            return replace(self, **random_landscape(random, 0.9 * progress, random.randint(1, 4)))
        sideways = random.choice((0, 0, 1, 2, 3))
        if not self.steepest:
            sideways = 0
        return replace(self, sideways=sideways, **random_landscape(random, progress, 1))

    def simpler(self) -> Iterator[Check]:
        yield from LandscapeCheck.simpler(self)
        yield replace(self, sideways=max(self.sideways - 1, 0))

    def complexity(self) -> tuple[float, ...]:
        return *LandscapeCheck.complexity(self), self.sideways

    def relies_on(self) -> Sequence[str]:
        return ["local_search.hill_climbing"] if self.restarts else []


class AnnealingCheck(LandscapeCheck, frozen=True, kw_only=True):
    temperatures: tuple[Annotated[float, Meta(gt=0)], ...] = ()
    """At t = 1, 2, 3, ... After them it is 0."""

    PROBABILITY_RULE = (
        "Pick a neighbour evenly, and take a lower one with probability e^(delta / T)."
    )

    def prepared(self, layouts: Path) -> Check:
        self.check_landscape([], ["temperatures"], one=True)
        if not self.generate and self.overflows():
            message = f"A temperature is so low that delta / T can pass {MAX_EXPONENT}. Raise it."
            raise Invalid(message, "temperatures")
        return self

    def overflows(self) -> bool:
        span = 3 if self.queens else max(self.values) - min(self.values)
        return any(span > MAX_EXPONENT * temperature for temperature in self.temperatures)

    def called(self) -> tuple[str, int | tuple[float, ...]]:
        return "simulated_annealing", self.temperatures

    def longest(self) -> int:
        return len(self.temperatures) + 1

    def rule(self) -> Rule:
        return rules.annealing(self.table, self.starts[0], len(self.temperatures))

    def models(self) -> step_models.Models:
        return step_models.annealing(self.table, self.temperatures)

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


class BeamCheck(LandscapeCheck, frozen=True, kw_only=True):
    function: Literal["local_beam_search", "stochastic_beam_search"]
    rounds: Annotated[int, Meta(ge=0, le=1000)] = 1

    PROBABILITY_RULE = "Each of the k draws picks from the whole pool, in proportion to value."

    @property
    def stochastic(self) -> bool:
        return self.function == "stochastic_beam_search"

    def prepared(self, layouts: Path) -> Check:
        self.check_landscape([], ["rounds"], one=False)
        if len(set(self.starts)) < len(self.starts):
            raise Invalid("A start is listed twice. Make them distinct.", "starts")
        if self.stochastic and min(self.values, default=1) <= 0:
            raise Invalid("Draws go by value, so make every value above 0.", "values")
        return self

    def called(self) -> tuple[str, int | tuple[float, ...]]:
        return self.function, self.rounds

    def longest(self) -> int:
        return self.rounds + 1

    def group_size(self) -> None:
        return None

    def rule(self) -> Rule:
        return rules.beaming(self.table, self.starts, self.rounds, self.stochastic)

    def models(self) -> step_models.Models:
        return step_models.beaming(self.table) if self.stochastic else {}

    def drawn(self, random: Random, progress: float) -> SeededCheck:
        case = replace(self, **random_landscape(random, progress, random.randint(1, 4)))
        lift = 1 - min(case.values, default=1) if self.stochastic else 0
        values = tuple(value + lift for value in case.values)
        return replace(case, values=values, rounds=random.choice((0, 1, 2, 2, 3, 4)))

    def simpler(self) -> Iterator[Check]:
        yield from LandscapeCheck.simpler(self)
        yield replace(self, rounds=max(self.rounds - 1, 0))

    def complexity(self) -> tuple[float, ...]:
        return *LandscapeCheck.complexity(self), self.rounds

    def diagnose(self, verdict: Verdict, session: Session) -> Diagnosis | None:
        """One small failure fits many mistakes, so this one must explain many landscapes."""
        if self.stochastic:
            return None
        random, moving, staying = Random(0), True, True
        for _ in range(PROBES):
            values, starts = tuple(random.sample(range(1, 16), 15)), (2, 7, 12)
            probe = BeamCheck(
                kind="beam", function=self.function, values=values, starts=starts, reach=2
            )
            [(run, _)], table = probe.runs(session), probe.table
            moving &= run[1:2] == (tuple(map(table.best, starts)),)
            staying &= run[1:2] == (tuple(max(s, table.best(s), key=table.value) for s in starts),)
            if not (moving or staying):
                return None
        return SEPARATE
