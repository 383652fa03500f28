"""Simulated annealing."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from grader.authoring import Check, Diagnosis, Fault, Session, Verdict
from grader.search.common.run_check import LONG, SCALES, RunCheck
from grader.search.common.run_figures import RunExample
from grader.search.common.run_worker import Group
from grader.search.common.runs import Rule
from grader.search.common.seeded import SeededCheck
from grader.search.local_search import diagnoses, probes, rules, step_models
from grader.search.local_search.inputs import extreme_landscapes, random_landscape, small_line
from grader.search.local_search.landscape_check import LandscapeCheck
from grader.search.local_search.worker import DEEPEST, T_BELOW_ONE

MAX_EXPONENT = 700
"""math.exp overflows a little above this."""
VERY_LONG = 10_500
HOT = 2.0**70
COLD = 2.0**-20
"""In units of the values: temperatures at which a move downhill is certain, and impossible."""
OVERFLOW = (
    "e^x is too large for a float when x is above about 709. Here T gets so small that delta / T "
    "can be much further from 0 than that."
)


class AnnealingCheck(LandscapeCheck, frozen=True, kw_only=True):
    temperatures: tuple[Annotated[float, Meta(gt=0)], ...] = ()
    """At t = 1, 2, 3, ... After them it is 0."""

    PROBABILITY_RULE = (
        "Every neighbour must have the same chance to be picked. If the one that you pick is "
        "lower, move to it with probability e^(delta / T)."
    )

    def prepared(self, layouts: Path) -> Check:
        self.check_landscape(["temperatures"], one=True)
        return self

    def overflows(self) -> bool:
        span: float = 3
        if not self.queens:
            span = max(self.values) - min(self.values)
        return any(span > MAX_EXPONENT * temperature for temperature in self.temperatures)

    def called(self) -> tuple[str, int | tuple[float, ...]]:
        return "simulated_annealing", self.temperatures

    def longest(self) -> int:
        return len(self.temperatures) + 1

    def rule(self) -> Rule:
        return rules.annealing(self.table, self.starts[0], self.temperatures)

    def models(self) -> step_models.Models:
        return step_models.annealing(self.table, self.temperatures)

    def drawn(self, random: Random, progress: float) -> SeededCheck:
        if progress > 0.98:
            return replace(self, temperatures=(1,) * LONG, **random_landscape(random, 0, 1))
        heat = random.choices((0.125, 0.5, 1, 2, 8), k=random.randint(0, 2 + int(10 * progress)))
        temperatures = tuple(sorted(heat, reverse=True))
        return replace(self, temperatures=temperatures, **random_landscape(random, progress, 1))

    def harder(self, random: Random) -> Iterator[RunCheck]:
        for keys, unit in extreme_landscapes(random, 1):
            heat = random.choices((HOT * unit, COLD * unit, COLD * unit, unit), k=12)
            yield replace(self, temperatures=tuple(heat), **keys)
        for unit in (SCALES[0], 1, 1, SCALES[-1]):
            heat = [unit * random.choice((0.5, 1, 2)) for _ in range(3)]
            keys = {"values": small_line(random, unit, 5), "reach": random.randint(1, 2)}
            yield replace(self, temperatures=tuple(heat), starts=(2,), trials=300, **keys)
        drop = replace(self, values=(0, 1), starts=(1,))
        yield replace(drop, temperatures=(0.2,), trials=5000)  # A move as rare as 1 in 150.
        yield replace(drop, temperatures=(1,), trials=10_000)
        hills = replace(self, values=(2, 0, 3, 1, 5, 4, 6), starts=(0,))
        yield replace(hills, temperatures=tuple(0.95**t for t in range(1, 300)))
        yield replace(hills, temperatures=tuple(random.choices((HOT, COLD), k=VERY_LONG)))

    def judge(self, session: Session) -> Verdict:
        try:
            return LandscapeCheck.judge(self, session)
        except Fault as fault:
            if fault.rule == "RecursionError" and len(self.temperatures) > DEEPEST:
                return Verdict()  # A recursive program is right, and has no room for this run.
            if fault.rule == "OverflowError" and self.overflows():
                return replace(Verdict.faulted(fault), message=f"{fault}. {OVERFLOW}")
            raise

    def fitting(self, session: Session) -> list[Diagnosis | None]:
        return probes.annealing(self, session)

    def ordinary(self) -> LandscapeCheck:
        if self.temperatures:
            unit = self.temperatures[0]
        else:
            unit = 1
        if self.trials == 1 or self.queens or 1e-3 < unit < 1e3:
            return self
        values = tuple(value / unit for value in self.values)
        return replace(self, values=values, temperatures=tuple(t / unit for t in self.temperatures))

    def misconception(self, verdict: Verdict, session: Session) -> Diagnosis | None:
        if verdict.rule == "wrong_result" and verdict.message.startswith(f"{T_BELOW_ONE} t = 0."):
            return diagnoses.FROM_ZERO
        if verdict.rule == "OverflowError":
            if (fitting := self.fitting(session)) == [diagnoses.SIGN]:
                return diagnoses.SIGN
            if fitting == [None] and probes.overflows(self, 0, session):
                return diagnoses.EXP_FIRST
            return None
        if verdict.rule == "stopped_early":
            warm = replace(self, temperatures=(HOT,) * len(self.temperatures), trials=1)
            step = getattr(verdict.example, "bad_yield", 1)
            if self.temperatures[step - 1] <= 1 and not warm.judge(session).faulty:
                return diagnoses.STOPS_COLD
        return LandscapeCheck.misconception(self, verdict, session)

    def example(self, run: Sequence[Group], bad: int | None = None) -> RunExample:
        example = LandscapeCheck.example(self, run, bad)
        return replace(example, temperatures=[*self.temperatures, 0][: len(run)])

    def simpler(self) -> Iterator[Check]:
        steps = len(self.temperatures)
        for halvings in range(1, steps.bit_length()):
            yield replace(self, temperatures=self.temperatures[: -(steps >> halvings)])
        yield replace(self, temperatures=self.temperatures[:-1])
        yield replace(self, temperatures=self.temperatures[1:])
        yield from LandscapeCheck.simpler(self)

    def complexity(self) -> tuple[float, ...]:
        return *LandscapeCheck.complexity(self), len(self.temperatures)
