"""Hill climbing: steepest, stochastic, and with restarts."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from grader.authoring import Check, Diagnosis, Session
from grader.search.common.run_check import LONG, SCALES, RunCheck
from grader.search.common.run_figures import RunExample
from grader.search.common.run_worker import Group
from grader.search.common.runs import Rule
from grader.search.common.seeded import SeededCheck
from grader.search.local_search import probes, rules, step_models
from grader.search.local_search.inputs import extreme_landscapes, random_landscape, small_line
from grader.search.local_search.landscape_check import LandscapeCheck


class HillCheck(LandscapeCheck, frozen=True, kw_only=True):
    function: Literal["hill_climbing", "stochastic_hill_climbing", "random_restart_hill_climbing"]
    sideways: Annotated[int, Meta(ge=0, le=1000)] = 0

    PROBABILITY_RULE = "Every higher neighbour must have the same chance."

    @property
    def restarts(self) -> bool:
        return self.function == "random_restart_hill_climbing"

    @property
    def steepest(self) -> bool:
        return self.function == "hill_climbing"

    def prepared(self, layouts: Path) -> Check:
        optional = []
        if self.steepest:
            optional = ["sideways"]
        self.check_landscape(optional, one=not self.restarts)
        return self

    def called(self) -> tuple[str, int | tuple[float, ...]]:
        return self.function, self.sideways

    def longest(self) -> int:
        if self.restarts:
            return len(self.starts)
        if self.queens:
            levels = 3 * self.queens
        else:
            levels = len(set(self.values))
        return levels * (self.sideways + 1)

    def rule(self) -> Rule:
        if self.restarts:
            return rules.restarting(self.table, self.starts)
        return rules.climbing(self.table, self.starts[0], self.sideways, self.steepest)

    def models(self) -> step_models.Models:
        if self.steepest or self.restarts:
            return {}
        return step_models.climbing(self.table)

    def drawn(self, random: Random, progress: float) -> SeededCheck:
        if self.restarts:  # Not on queens, where ties leave too many ways for a climb to end.
            return replace(self, **random_landscape(random, 0.9 * progress, random.randint(1, 4)))
        sideways = random.choice((0, 0, 1, 2, 3))
        if not self.steepest:
            sideways = 0
        return replace(self, sideways=sideways, **random_landscape(random, progress, 1))

    def harder(self, random: Random) -> Iterator[RunCheck]:
        if self.steepest:
            yield from self._harder_steepest(random)
        elif self.restarts:
            yield from self._harder_restarts(random)
        else:
            yield from self._harder_stochastic(random)
        yield replace(self, values=tuple(range(1, LONG + 2)), starts=(0,))

    def _harder_steepest(self, random: Random) -> Iterator[RunCheck]:
        for keys, _ in extreme_landscapes(random, 1):
            yield replace(self, sideways=random.randint(0, 6), **keys)
        yield replace(self, values=(1, 2, 2, 2, 1), starts=(0,), sideways=150)

    def _harder_restarts(self, random: Random) -> Iterator[RunCheck]:
        for keys, _ in extreme_landscapes(random, 4):
            if keys.get("queens", 0) <= 4:
                yield replace(self, sideways=0, **keys)
        # Each climb ends where it starts, and now and then sets a record.
        peaks = [value for n in range(150) for value in (n + random.randint(1, 9), 0)]
        yield replace(self, values=tuple(peaks), starts=tuple(range(0, 300, 2)))

    def _harder_stochastic(self, random: Random) -> Iterator[RunCheck]:
        for keys, _ in extreme_landscapes(random, 1):
            yield replace(self, sideways=0, **keys)
        for unit, reach in (SCALES[0], 2), (1, 3), (SCALES[-1], 3), (1, 20):
            line = [*small_line(random, unit, 2 * reach + 1)]
            line[reach] = 0
            yield replace(self, values=tuple(line), reach=reach, starts=(reach,), trials=250)
        yield replace(self, values=(2, 1, 3), starts=(1,), trials=10_000)

    def fitting(self, session: Session) -> list[Diagnosis | None]:
        if self.steepest:
            return probes.steepest(self, session)
        if self.restarts:
            return probes.restarts(self, session)
        return probes.uphill(self, session)

    def example(self, run: Sequence[Group], bad: int | None = None) -> RunExample:
        example = LandscapeCheck.example(self, run, bad)
        if self.restarts:
            return example
        return replace(example, reach=self.reach)

    def candidates(self, run: Sequence[Group], n: int) -> Sequence[int]:
        if not self.restarts:
            return LandscapeCheck.candidates(self, run, n)
        if n >= len(self.starts):
            return []
        found = set(self.table.tops(self.starts[n]))
        if n > 0:
            found.update(run[n - 1])
        return sorted(found)

    def simpler(self) -> Iterator[Check]:
        yield from LandscapeCheck.simpler(self)
        yield replace(self, sideways=max(self.sideways - 1, 0))

    def complexity(self) -> tuple[float, ...]:
        return *LandscapeCheck.complexity(self), self.sideways

    def relies_on(self) -> Sequence[str]:
        if self.restarts:
            return ["local_search.hill_climbing"]
        return []
