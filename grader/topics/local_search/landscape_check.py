"""What hill climbing, annealing and beam search have in common: a landscape, and runs on it."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Annotated, ClassVar

from msgspec import Meta
from msgspec.structs import replace

from grader.authoring import Check, Invalid, Session, Verdict, Violation, junk
from grader.topics.common import frequencies
from grader.topics.common.run_figures import RunExample, Valued, queens_board
from grader.topics.common.runs import SHOWN, SPARE, Rule, ask_runs, first_violation, noting_cut_off
from grader.topics.common.seeded import Number, SeededCheck
from grader.topics.common.worker import Group, Runs, Trials
from grader.topics.local_search import step_models
from grader.topics.local_search.rules import LandscapeTable
from grader.topics.local_search.worker import LandscapeSpec, LocalSearch

MAX_PLACES, MAX_STARTS = 1000, 100


class LandscapeCheck(SeededCheck, frozen=True, kw_only=True):
    values: tuple[Number, ...] = ()
    reach: Annotated[int, Meta(ge=1, le=20)] = 1
    queens: Annotated[int, Meta(ge=4, le=9)] | None = None
    starts: tuple[Annotated[int, Meta(ge=0, le=10**9)], ...] = ()
    trials: Trials = 1

    EXAMPLE = RunExample
    PROBABILITY_RULE: ClassVar[str] = ""
    """The rule behind the probabilities, in words."""

    def functions(self) -> Sequence[str]:
        return [f"local_search.{self.called()[0]}"]

    def called(self) -> tuple[str, int | tuple[float, ...]]:
        """The function's name, and its own parameter."""
        raise NotImplementedError

    def longest(self) -> int:
        """The most yields that a correct run can have."""
        raise NotImplementedError

    def rule(self) -> Rule:
        raise NotImplementedError

    def models(self) -> step_models.Models:
        return {}

    def group_size(self) -> int | None:
        """How many states the worker sends for each yield, if that is not the program's choice."""
        return 1

    @cached_property
    def spec(self) -> LandscapeSpec:
        return LandscapeSpec(self.values, self.reach, self.queens)

    @cached_property
    def table(self) -> LandscapeTable:
        return LandscapeTable(self.spec.build())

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
                self.table.value(start)
            except ValueError:
                fix = "Give each queen's row as a digit." if self.queens else "Count places from 0."
                raise Invalid(f"{start} is not a state. {fix}", "starts") from None

    def copies(self) -> int:
        return 5 if self.trials == 1 else 1

    def runs(self, session: Session) -> Runs:
        function, setting = self.called()
        budget, seed = self.longest() + SPARE, self.seed or 0
        request = LocalSearch(function, self.spec, self.starts, setting, seed, self.trials, budget)
        runs = ask_runs(session, request, self.trials, budget)
        groups = {group for run, _ in runs for group in run}
        if self.group_size() and any(len(group) != self.group_size() for group in groups):
            raise junk()
        try:
            for state in {state for group in groups for state in group}:
                self.table.value(state)
        except ValueError:
            raise junk() from None
        return runs

    def judge(self, session: Session) -> Verdict:
        runs, rule = self.runs(session), self.rule()
        for run, _ in runs:
            if found := first_violation(run, rule):
                return self._failure(run, *found)
        return self._judge_frequencies(runs) if self.trials > 1 and self.models() else Verdict()

    def _failure(self, run: Sequence[Group], n: int, violation: Violation) -> Verdict:
        violation = noting_cut_off(violation, run, self.longest() + SPARE)
        value = self.table.value
        yields = [[Valued(s, value(s)) for s in group[:MAX_STARTS]] for group in run[: n + SHOWN]]
        example = RunExample(yields=yields, bad_yield=n, landscape=[*self.values])
        if self.queens and self.group_size():
            example.boards = [
                queens_board(run[at][0], f"yield {at}") for at in (n - 1, n) if 0 <= at < len(run)
            ]
        return Verdict.failed(violation, example)

    def _judge_frequencies(self, runs: Runs) -> Verdict:
        models, steps = self.models(), range(1, len(runs[-1][0]))
        risk = frequencies.RISK / self.longest()
        for step in steps:
            counts = step_models.counted(runs, models[None], step)
            if found := frequencies.judge_counts(counts, risk, self.PROBABILITY_RULE):
                verdict = Verdict.failed(*found)
                found[1].landscape = [*self.values]
                fitting = [
                    name
                    for name, model in models.items()
                    if not any(
                        frequencies.misfits(step_models.counted(runs, model, s), frequencies.CLOSE)
                        for s in steps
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
                moved = tuple(start - 1 if start > n else start for start in starts)
                yield replace(self, values=values[:n] + values[n + 1 :], starts=moved)
        yield replace(self, reach=max(self.reach - 1, 1))
        yield replace(self, values=tuple(sorted(set(values)).index(v) + 1 for v in values))

    def complexity(self) -> tuple[float, ...]:
        awkward = [value for value in self.values if value < 1 or value % 1 > 0]
        plain = sum(abs(value - 1) for value in self.values) + 100 * len(awkward)
        return self.queens or len(self.values), len(self.starts), self.reach, plain
