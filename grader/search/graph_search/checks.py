"""A search on a graph or a maze: its order, its plan and its work."""

import math
from collections import deque
from collections.abc import Iterator, Sequence
from functools import cached_property
from random import Random

from msgspec.structs import replace

from grader.authoring import Check, CourseError, Diagnosis, Session, Verdict
from grader.search.common.route_figures import MAX_STEPS, Solution, quoting, solution_of
from grader.search.common.spaces import overestimated
from grader.search.graph_search import any_order, inputs, probes, shrinking
from grader.search.graph_search.case import SearchCase
from grader.search.graph_search.figures import SearchExample, mark_bad_step
from grader.search.graph_search.graph import Graph
from grader.search.graph_search.rules import (
    Review,
    checked,
    cost_factor,
    judge_exact_order,
    review,
    slow_lookups,
)
from grader.search.graph_search.worker import SEARCHES, Run, Search
from grader.worlds.spec import Key

KEPT_PASSES = 4


class SearchCheck(SearchCase, frozen=True, kw_only=True):
    EXAMPLE = SearchExample
    MEASURED = Solution
    UNRECORDED = ("exact_order", "max_expansions", "any_heuristic_call")

    def functions(self) -> Sequence[str]:
        return [self.function or f"search.{SEARCHES[self.order]}"]

    def request(self) -> Search:
        call = self.function, self.informed, self.arguments, self.any_heuristic_call
        return Search(self.order, self.spec, self.budget, len(self.space.moves), *call)

    def run(self, session: Session) -> Run:
        return checked(session.ask(self.request()), self.space)

    def judge(self, session: Session) -> Verdict:
        best = self.best  # First, as a worker that runs ahead may still be busy.
        run = self.run(session)
        # Most of a class search in one of a few orders.
        for passed in self._passes:
            if passed.evidence == run:
                return replace(passed, notes=[*passed.notes])
        result = review(self.order, self.space, run, self.budget, best, self.promise)
        verdict = Verdict()
        if result.violation:
            verdict = Verdict.failed(result.violation, self.example(run, result))
        elif self.algorithm:
            verdict.notes = slow_lookups(self.space, run)
        verdict.evidence = run
        if self.algorithm:  # A recording keeps the order only where one is demanded.
            verdict.measured = solution_of(run.plan, result.route, run.trace)
        else:
            verdict.measured = solution_of(run.plan, result.route)
        if not result.violation:
            self._passes.appendleft(replace(verdict, notes=[*verdict.notes]))
        return verdict

    @cached_property
    def _passes(self) -> deque[Verdict]:
        return deque(maxlen=KEPT_PASSES)

    def example(self, run: Run, result: Review) -> SearchExample:
        example = SearchExample()
        self.show_run(example, run, result, MAX_STEPS)
        mark_bad_step(example, result.replay)
        return example

    def show_run(self, example: SearchExample, run: Run, result: Review, most: int) -> None:
        """Give the example the first `most` expansions, the plan and a best one."""
        example.show_trace(run.trace[:most], result.replay.opened)
        example.show_plan(run.plan, result.route)
        example.show_best(self.space, result.violation, self.counts_actions)
        if self.promise not in ("legal", "fewest_actions") and self.best < math.inf:
            example.best_cost = self.best

    def compared(self, verdict: Verdict, reference: object) -> Verdict:
        if not self.exact_order:
            return quoting(verdict, reference)
        if not isinstance(reference, Solution):
            raise CourseError(
                "`exact_order` needs the reference's order, and none is recorded for this input. "
                "Run `grader verify --record`."
            )
        if verdict.status == "passed":
            verdict = self._in_exact_order(verdict, reference.order)
        return quoting(verdict, reference)

    def _in_exact_order(self, verdict: Verdict, order: list[Key]) -> Verdict:
        if not isinstance(run := verdict.evidence, Run):  # Its failure was waived.
            return verdict
        if not (found := judge_exact_order(self.space, run.trace, order)):
            return verdict
        example = self.example(run, review(self.order, self.space, run, self.budget))
        violation, example.bad_step, example.allowed = found
        return Verdict.failed(violation, example)

    def generated(self, random: Random) -> Sequence[Check]:
        if not self.generate:
            return ()
        count = self.generate.count
        estimates = self.estimates(self.generate.reopening)
        if not self.algorithm:
            unit = self.informed and self.counts_actions  # So that h bounds the actions too.
            made = any_order.graphs(random, count, estimates, cost_factor(self.promise), unit)
        elif self.generate.reopening and self.algorithm == "astar":
            made = inputs.reopening_graphs(random, count)
        else:
            made = inputs.graphs(random, count, estimates)
        return [replace(self, graph=graph, generate=None) for graph in made]

    def estimates(self, reopening: bool) -> inputs.Estimates:
        """Choose the kind of heuristic that generated graphs get."""
        if not self.gives_heuristic:
            return "none"
        if self.algorithm == "greedy":
            return "arbitrary"
        if reopening and not self.algorithm:
            return "admissible"
        return "consistent"

    def smaller(self) -> Iterator[Check]:
        if not self.graph:
            return
        for graph in shrinking.smaller(self.graph):
            case = replace(self, graph=graph)
            if case.complexity() < self.complexity() and case._keeps_promises(self.reopens):
                yield case

    def _keeps_promises(self, may_reopen: bool) -> bool:
        """Whether this shrunk input is still one on which a correct search must pass."""
        space = self.space
        if not space.goals or any(space.h[goal] for goal in space.goals):
            return False
        costs = (cost for row in space.moves.values() for _, _, cost in row)
        if self.trusts_heuristic and self.counts_actions and any(cost != 1 for cost in costs):
            return False
        return not self.reopens or (may_reopen and not any(True for _ in overestimated(space)))

    def complexity(self) -> tuple[float, ...]:
        return self._complexity

    @cached_property
    def _complexity(self) -> tuple[float, ...]:
        if self.graph:
            return shrinking.complexity(self.graph)
        return (len(self.space.moves),)

    def demands(self) -> set[str]:
        found = super().demands()
        if self.reopens:
            return found | {"reopening"}
        return found

    def passes_trivially(self) -> bool:
        return not self.generate and (self.best == math.inf or self.space.start in self.space.goals)

    def diagnose(self, verdict: Verdict, session: Session) -> Diagnosis | None:
        def on(graph: Graph) -> "SearchCheck":
            return replace(self, graph=graph, layout="", exact_order=False, max_expansions=None)

        search = probes.Suspect(self.order, session, on)
        return probes.diagnose(search, self.graph, self.space, verdict)
