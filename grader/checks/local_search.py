"""What hill climbing, annealing and beam search have in common: a landscape, and runs on it."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from random import Random
from typing import Annotated, Any, ClassVar

from msgspec import Meta
from msgspec.structs import replace

from grader.checks.base import Check, Verdict
from grader.checks.seeded import Number, Runs, SeededCheck, Trials, ask_runs, junk
from grader.course.errors import Invalid
from grader.record import Board, Counterexample, Valued
from grader.rules import chances, rates
from grader.rules.climbs import Group, Rule, Terrain, first_breach
from grader.rules.plans import Breach
from grader.runner.session import Session
from grader.worlds.landscapes import build_landscape

MAX_PLACES, MAX_STARTS, SHOWN = 1000, 100, 40
SPARE = 20
"""How far past the longest legal run a generator may go before it is cut off."""


class LandscapeCheck(SeededCheck, frozen=True, kw_only=True):
    values: tuple[Number, ...] = ()
    reach: Annotated[int, Meta(ge=1, le=20)] = 1
    queens: Annotated[int, Meta(ge=4, le=9)] | None = None
    starts: tuple[Annotated[int, Meta(ge=0, le=10**9)], ...] = ()
    trials: Trials = 1

    RATE: ClassVar[str] = ""
    """The rule behind the probabilities, in words."""

    def called(self) -> tuple[str, object]:
        """The function's name, and its own parameter."""
        raise NotImplementedError

    def longest(self) -> int:
        """The most yields that a correct run can have."""
        raise NotImplementedError

    def rule(self) -> Rule:
        raise NotImplementedError

    def models(self) -> chances.Models:
        return {}

    def group_size(self) -> int | None:
        """How many states the worker sends for each yield, if that is not the program's choice."""
        return 1

    @cached_property
    def spec(self) -> dict[str, Any]:
        return {"values": self.values, "reach": self.reach, "queens": self.queens}

    @cached_property
    def terrain(self) -> Terrain:
        return Terrain(build_landscape(**self.spec))

    def check_landscape(self, needed: Sequence[str], optional: Sequence[str], one: bool) -> None:
        shape, more = ("queens", []) if self.queens else ("values", ["reach"])
        self.check_keys([shape, "starts", *needed], ["trials", *more, *optional])
        if self.generate:
            return
        if not self.queens and not 2 <= len(self.values) <= MAX_PLACES:
            raise Invalid(f"List from 2 to {MAX_PLACES:,} values.", "values")
        if len(self.starts) > (1 if one else MAX_STARTS):
            raise Invalid(f"List {'one start' if one else f'at most {MAX_STARTS}'}.", "starts")
        for start in self.starts:
            try:
                self.terrain.value(start)
            except ValueError:
                fix = "Give each queen's row as a digit." if self.queens else "Count places from 0."
                raise Invalid(f"{start} is not a state. {fix}", "starts") from None

    def copies(self) -> int:
        return 5 if self.trials == 1 else 1

    def runs(self, session: Session) -> Runs:
        function, setting = self.called()
        request = {"function": function, "setting": setting, "spec": self.spec}
        request |= {"starts": self.starts, "seed": self.seed or 0}
        runs = ask_runs(session, "local_search", self.trials, self.longest() + SPARE, **request)
        groups = {group for run, _ in runs for group in run}
        if self.group_size() and any(len(group) != self.group_size() for group in groups):
            raise junk()
        try:
            for state in {state for group in groups for state in group}:
                self.terrain.value(state)
        except ValueError:
            raise junk() from None
        return runs

    def judge(self, session: Session) -> Verdict:
        runs, rule = self.runs(session), self.rule()
        for run, _ in runs:
            if found := first_breach(run, rule):
                return self._broken(run, *found)
        return self._judge_rates(runs) if self.trials > 1 and self.models() else Verdict()

    def _broken(self, run: Sequence[Group], n: int, breach: Breach) -> Verdict:
        if len(run) > self.longest() + SPARE:
            cut = f" The generator does not end: it was cut off after {len(run):,} yields."
            breach = breach._replace(message=breach.message + cut)
        value = self.terrain.value
        yields = [[Valued(s, value(s)) for s in group[:MAX_STARTS]] for group in run[: n + SHOWN]]
        example = Counterexample(yields=yields, bad_yield=n, landscape=[*self.values])
        if self.queens and self.group_size():
            example.boards = [
                Board("queens", [*map(int, str(run[at][0]))], self.queens, f"yield {at}")
                for at in (n - 1, n)
                if 0 <= at < len(run)
            ]
        return Verdict.failed(breach, example)

    def _judge_rates(self, runs: Runs) -> Verdict:
        models, steps = self.models(), range(1, len(runs[-1][0]))
        for step in steps:
            counts = chances.counted(runs, models[None], step)
            if found := rates.judge_counts(counts, rates.RISK / self.longest(), self.RATE):
                verdict = Verdict.failed(*found)
                found[1].landscape = [*self.values]
                fitting = [
                    name
                    for name, model in models.items()
                    if not any(
                        rates.misfits(chances.counted(runs, model, s), rates.CLOSE) for s in steps
                    )
                ]
                if len(fitting) == 1 and self.trials >= 1000:
                    verdict.diagnosis = fitting[0]
                return verdict
        return Verdict()

    def simpler(self) -> Iterator[Check]:
        starts, values = self.starts, self.values
        for n in range(len(starts) if len(starts) > 1 else 0):
            yield replace(self, starts=starts[:n] + starts[n + 1 :])
        for n in range(len(values) if len(values) > 2 else 0):
            if n not in starts:
                moved = tuple(start - (start > n) for start in starts)
                yield replace(self, values=values[:n] + values[n + 1 :], starts=moved)
        yield replace(self, reach=max(self.reach - 1, 1))
        yield replace(self, values=tuple(sorted(set(values)).index(v) + 1 for v in values))

    def complexity(self) -> tuple[float, ...]:
        plain = sum(abs(value - 1) + 100 * (value < 1 or value % 1 > 0) for value in self.values)
        return self.queens or len(self.values), len(self.starts), self.reach, plain


def random_landscape(random: Random, progress: float, starts: int) -> dict[str, Any]:
    """The keys of a case: now and then eight queens, else hills with plateaus and shoulders."""
    if progress > 0.95:
        boards = {int("".join(random.choices("12345678", k=8))) for _ in range(starts)}
        return {"queens": 8, "starts": tuple(sorted(boards))}
    heights = [random.randint(-6, 3)]
    steps = random.choice(((0, 0, 0, 1, 1, 2), (0, 0, 0, -1, -1, -2), (-3, -2, -1, 0, 1, 2, 3)))
    for _ in range(starts + 1 + int(12 * progress)):
        heights.append(heights[-1] + random.choice(steps))
    if random.random() < 0.3:
        random.shuffle(heights)
    unit = random.choice((1, 1, 1 / 8))
    return {
        "values": tuple(height * unit for height in heights),
        "reach": random.choice((1, 1, 2, 3)),
        "starts": tuple(random.sample(range(len(heights)), starts)),
    }
