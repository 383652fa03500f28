"""Local and stochastic beam search."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from grader.authoring import Check, Diagnosis, Invalid, Session
from grader.search.common.run_check import LONG, SCALES, RunCheck
from grader.search.common.run_figures import Correction, RunExample
from grader.search.common.run_worker import Group
from grader.search.common.runs import Rule
from grader.search.common.seeded import SeededCheck
from grader.search.local_search import corrections, probes, rules, step_models
from grader.search.local_search.inputs import extreme_landscapes, random_landscape, small_line
from grader.search.local_search.landscape_check import LandscapeCheck


class BeamCheck(LandscapeCheck, frozen=True, kw_only=True):
    function: Literal["local_beam_search", "stochastic_beam_search"]
    rounds: Annotated[int, Meta(ge=0, le=2000)] = 1

    PROBABILITY_RULE = (
        "Make k separate draws from the whole pool. In each draw, the chance of a state is its "
        "value divided by the total value of the pool."
    )

    @property
    def stochastic(self) -> bool:
        return self.function == "stochastic_beam_search"

    def prepared(self, layouts: Path) -> Check:
        self.check_landscape(["rounds"], one=False)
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
        if self.stochastic:
            return step_models.beaming(self.table)
        return {}

    def drawn(self, random: Random, progress: float) -> SeededCheck:
        case = replace(self, **random_landscape(random, progress, random.randint(1, 4)))
        if self.stochastic:
            lift = 1 - min(case.values, default=1)
        else:
            lift = 0
        values = tuple(value + lift for value in case.values)
        return replace(case, values=values, rounds=random.choice((0, 1, 2, 2, 3, 4)))

    def harder(self, random: Random) -> Iterator[RunCheck]:
        for keys, unit in extreme_landscapes(random, 5):
            case = replace(self, rounds=3, **keys)
            if self.stochastic:
                lift = max(unit - min(case.values, default=unit), 0)
            else:
                lift = 0
            yield replace(case, values=tuple(value + lift for value in case.values))
        wide = replace(self, values=tuple(random.sample(range(1, 301), 300)), rounds=2)
        yield replace(wide, starts=tuple(random.sample(range(300), 120)))
        if self.stochastic:
            for unit, k in (1, 2), (SCALES[0], 2), (1, 3), (SCALES[-1], 4):
                case = replace(self, values=small_line(random, unit, k + 3), rounds=3, trials=250)
                yield replace(case, starts=tuple(range(1, k + 1)))
            # The beam often holds a state twice, which must not double its neighbours' chances.
            yield replace(self, values=(1, 5, *[1] * 5), starts=(*range(7),), rounds=2, trials=300)
            yield replace(self, values=(1, 2) * 15, starts=tuple(range(30)), trials=300)
        yield replace(self, values=small_line(random, 1, 5), starts=(1, 2), rounds=LONG)

    def fitting(self, session: Session) -> list[Diagnosis | None]:
        if self.stochastic:
            return probes.draws(self, session)
        return probes.best_of_pool(self, session)

    def ordinary(self) -> LandscapeCheck:
        if not self.stochastic or self.queens:
            return LandscapeCheck.ordinary(self)
        if all(value % 1 == 0 and value < 1e3 for value in self.values):
            return self
        least = min(self.values)
        return replace(self, values=tuple(8 * value // least for value in self.values))

    def example(self, run: Sequence[Group], bad: int | None = None) -> RunExample:
        return replace(LandscapeCheck.example(self, run, bad), reach=self.reach)

    def correction(self, run: Sequence[Group], n: int) -> Correction:
        if n > self.rounds:
            return Correction(list(run[n]), [], "the search stops before this round.")
        return corrections.of_beam(self.table, self.starts, run, n, self.stochastic)

    def simpler(self) -> Iterator[Check]:
        yield from LandscapeCheck.simpler(self)
        yield replace(self, rounds=max(self.rounds - 1, 0))

    def complexity(self) -> tuple[float, ...]:
        return *LandscapeCheck.complexity(self), self.rounds
