"""Local and stochastic beam search."""

from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from grader.checks.base import Check, Verdict
from grader.checks.local_search import LandscapeCheck, random_landscape
from grader.checks.seeded import SeededCheck
from grader.course.errors import Invalid
from grader.record import Diagnosis
from grader.rules import chances, climbs
from grader.runner.session import Session

PROBES = 20
SEPARATE = Diagnosis(
    "separate_climbs",
    "Each state is replaced by the best of its own neighbours, which makes k separate climbs. Pool "
    "the neighbours of all k states first, and then choose from the pool.",
)


class BeamCheck(LandscapeCheck, frozen=True, kw_only=True):
    function: Literal["local_beam_search", "stochastic_beam_search"]
    rounds: Annotated[int, Meta(ge=0, le=1000)] = 1

    RATE = "Each of the k draws picks from the whole pool, in proportion to value."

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

    def called(self) -> tuple[str, object]:
        return self.function, self.rounds

    def longest(self) -> int:
        return self.rounds + 1

    def group_size(self) -> None:
        return None

    def rule(self) -> climbs.Rule:
        return climbs.beaming(self.terrain, self.starts, self.rounds, self.stochastic)

    def models(self) -> chances.Models:
        return chances.beaming(self.terrain) if self.stochastic else {}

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
            [(run, _)], terrain = probe.runs(session), probe.terrain
            moving &= run[1:2] == (tuple(map(terrain.best, starts)),)
            staying &= run[1:2] == (
                tuple(max(s, terrain.best(s), key=terrain.value) for s in starts),
            )
            if not (moving or staying):
                return None
        return SEPARATE
