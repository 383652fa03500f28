"""What hill climbing, annealing and beam search have in common: a landscape, and runs on it."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Annotated, ClassVar

from msgspec import Meta
from msgspec.structs import replace

from grader.authoring import Check, Diagnosis, Invalid, Session, Verdict, Violation, junk
from grader.search.common import frequencies
from grader.search.common.board_figures import queens_board
from grader.search.common.run_check import OWN_LIMIT, Observed, RunCheck, only
from grader.search.common.run_figures import Correction, RunExample, Valued
from grader.search.common.run_worker import Group, Runs
from grader.search.common.runs import SHOWN, Rule, first_violation, noting_cut_off
from grader.search.local_search import corrections, step_models
from grader.search.local_search.diagnoses import SCALE
from grader.search.local_search.rules import LandscapeTable
from grader.search.local_search.worker import LandscapeSpec, LocalSearch

MAX_PLACES = 2000
MAX_STARTS = 200
FEW_STEPS = 10
"""No probe of a diagnosis has a longer run."""


class LandscapeCheck(RunCheck, frozen=True, kw_only=True):
    values: tuple[Annotated[float, Meta(ge=-1e100, le=1e100)], ...] = ()
    reach: Annotated[int, Meta(ge=1, le=20)] = 1
    queens: Annotated[int, Meta(ge=4, le=9)] | None = None
    starts: tuple[Annotated[int, Meta(ge=0, le=10**9)], ...] = ()

    PROBABILITY_RULE: ClassVar[str] = ""
    """The rule behind the probabilities, in words."""

    def functions(self) -> Sequence[str]:
        return [f"local_search.{self.called()[0]}"]

    def called(self) -> tuple[str, int | tuple[float, ...]]:
        """Give the function's name, and the value of its own parameter."""
        raise NotImplementedError

    def rule(self) -> Rule:
        raise NotImplementedError

    def models(self) -> step_models.Models:
        return {}

    def fitting(self, session: Session) -> list[Diagnosis | None]:
        """List the misconceptions that explain the program on ordinary inputs. None is right code."""
        return []

    def ordinary(self) -> "LandscapeCheck":
        """Give the same input with ordinary numbers, if that makes no difference to right code."""
        ranks = {value: n for n, value in enumerate(sorted(set(self.values)), 1)}
        return replace(self, values=tuple(ranks[value] for value in self.values))

    def group_size(self) -> int | None:
        """How many states the worker sends for each yield, if that is not the program's choice."""
        return 1

    @cached_property
    def spec(self) -> LandscapeSpec:
        return LandscapeSpec(self.values, self.reach, self.queens)

    @cached_property
    def table(self) -> LandscapeTable:
        return LandscapeTable(self.spec.build())

    def check_landscape(self, optional: Sequence[str], one: bool) -> None:
        """Check the keys and the starts. With `one`, the search takes a single start."""
        if self.queens:
            self.check_keys(["queens", "starts"], ["trials", *optional])
        else:
            self.check_keys(["values", "starts"], ["trials", "reach", *optional])
        if self.generate:
            return
        if not self.queens and not 2 <= len(self.values) <= MAX_PLACES:
            raise Invalid(f"List from 2 to {MAX_PLACES:,} values.", "values")
        if one and len(self.starts) > 1:
            raise Invalid("List one start.", "starts")
        if len(self.starts) > MAX_STARTS:
            raise Invalid(f"List at most {MAX_STARTS}.", "starts")
        for start in self.starts:
            try:
                self.table.value(start)
            except ValueError:
                if self.queens:
                    fix = "Give each queen's row as a digit."
                else:
                    fix = "Count places from 0."
                raise Invalid(f"{start} is not a state. {fix}", "starts") from None

    def request(self) -> LocalSearch:
        function, setting = self.called()
        seed = self.seed or 0
        return LocalSearch(
            function, self.spec, self.starts, setting, seed, self.trials, self.budget
        )

    def observed(self, session: Session) -> Observed:
        runs, notes = self.observe(session, self.request())
        groups = {group for run, _ in runs for group in run}
        if self.group_size() and any(len(group) != self.group_size() for group in groups):
            raise junk()
        try:
            for state in {state for group in groups for state in group}:
                self.table.value(state)
        except ValueError:
            raise junk() from None
        return Observed(runs, notes)

    def judged(self, runs: Runs) -> Verdict:
        rule = self.rule()
        for run, _ in runs:
            if found := first_violation(run, rule):
                n, violation = found
                violation = noting_cut_off(violation, run, self.budget)
                example = self.example(run[: n + SHOWN], n)
                example.correction = self.correction(run, n)
                return Verdict.failed(violation, example)
        if self.trials > 1 and self.models():
            return self._judge_frequencies(runs)
        return Verdict()

    def drawing(self, runs: Runs) -> RunExample:
        return self.example(max(runs, key=lambda item: item[1])[0])

    def example(self, run: Sequence[Group], bad: int | None = None) -> RunExample:
        value = self.table.value
        yields = [[Valued(state, value(state)) for state in group[:MAX_STARTS]] for group in run]
        example = RunExample(yields=yields, bad_yield=bad, landscape=[*self.values])
        if self.queens and self.group_size() and bad is not None:
            steps = [at for at in (bad - 1, bad) if 0 <= at < len(run)]
            example.boards = [queens_board(run[at][0], f"yield {at}") for at in steps]
        return example

    def correction(self, run: Sequence[Group], n: int) -> Correction:
        """Say how yield `n`, which breaks the rule, differs from a right one."""
        candidates = self.candidates(run, n)
        return corrections.of_one_state(self.table, self.rule(), run, n, candidates)

    def candidates(self, run: Sequence[Group], n: int) -> Sequence[int]:
        """List the states that yield `n` might rightly be."""
        if n == 0:
            return self.starts
        here = run[n - 1][0]
        return [*self.table.around(here), here]

    def _judge_frequencies(self, runs: Runs) -> Verdict:
        model = self.models()[None]
        risk = self.risk / self.longest()
        for step in range(1, len(runs[-1][0])):
            counts = step_models.counted(runs, model, step)
            more = step_models.pooled(runs, model, step, self.table)
            if not frequencies.misfits([*counts, *more], risk):
                continue
            # A count from one place is easier to follow, so it is preferred if it fails too.
            for tried in (counts, more):
                if found := frequencies.judge_counts(tried, risk, self.PROBABILITY_RULE):
                    return self._miscounted(runs, step, *found)
        return Verdict()

    def _miscounted(
        self, runs: Runs, step: int, violation: Violation, counts: RunExample
    ) -> Verdict:
        """Fail a step whose counts are wrong, and draw the commonest of the runs that were counted."""

        def rank(item: tuple[Sequence[Group], int]) -> tuple[bool, int]:
            place = step_models.situation(step, item[0][step - 1])
            return violation.message.startswith(f"{place},"), item[1]

        run, _ = max((item for item in runs if step < len(item[0])), key=rank)
        example = replace(self.example(run, step), tallies=counts.tallies)
        return Verdict.failed(violation, example)

    def misconception(self, verdict: Verdict, session: Session) -> Diagnosis | None:
        if (fitting := self.fitting(session)) != [None]:
            return only(fitting)
        # It is right on ordinary inputs, so something about this one is the cause.
        # More trials than before keep a slight bias from passing by luck.
        if self.trials > 1:
            trials = 4 * self.trials
        elif self.longest() > 100:
            trials = 1
        else:
            trials = 30
        again = replace(self.ordinary(), trials=min(trials, 20_000))
        if self.ordinary() != self and not again.judge(session).faulty:
            return SCALE
        step = getattr(verdict.example, "bad_yield", None) or 0
        if verdict.rule == "stopped_early" and step > FEW_STEPS:
            return OWN_LIMIT
        return None

    def simpler(self) -> Iterator[Check]:
        starts = self.starts
        values = self.values
        if len(starts) > 1:
            for n in range(len(starts)):
                yield replace(self, starts=starts[:n] + starts[n + 1 :])
        for n in range(len(values)):
            if len(values) > 2 and n not in starts:
                moved = tuple(start - int(start > n) for start in starts)
                yield replace(self, values=values[:n] + values[n + 1 :], starts=moved)
        yield replace(self, reach=max(self.reach - 1, 1))
        yield LandscapeCheck.ordinary(self)

    def complexity(self) -> tuple[float, ...]:
        awkward = [value for value in self.values if value < 1 or value % 1 > 0]
        plain = sum(abs(value - 1) for value in self.values) + 100 * len(awkward)
        size = max(self.queens or len(self.values), self.longest() // 10)
        return size, len(self.starts), self.reach, plain
