"""Run one of the elective searches, and record more than its expansions."""

from contextlib import suppress

from msgspec import field

from grader.api import State, Successor
from grader.authoring import (
    Submission,
    allow_recursion,
    named,
)
from grader.search.common.worker import Watched, find_named
from grader.search.graph_search.heuristic_worker import given_heuristic
from grader.search.graph_search.worker import Index, Run, Search, plan_in, shortened, within_budget
from grader.worlds.spec import Key, World


class Observed(Run):
    looks: list[tuple[Index, Key]] = field(default_factory=list)
    """Each state given to `is_goal` or the heuristic, with the number of expansions before that."""
    backward: list[Index] = field(default_factory=list)
    """Which items of `trace` asked for predecessors."""
    took_arguments: bool = True

    def sides(self) -> tuple[list[Key], list[Key]]:
        """Split the trace into the expansions forwards and those backwards."""
        backward = set(self.backward)
        forward = [state for n, state in enumerate(self.trace) if n not in backward]
        return forward, [state for n, state in enumerate(self.trace) if n in backward]


class Observe(Search, frozen=True):
    """A search whose rules need more than the first visits, or whose problem has two directions."""

    whole: bool = False
    looks: bool = False
    two_way: bool = False

    def answer(self, submission: Submission) -> Observed:
        search = find_named(submission, self.function)
        world = self.spec.build()
        trace: list[Key] = []
        looks: dict[tuple[int, Key], None] = {}
        backward: list[int] = []
        problem = Watched(world, trace, self.budget)

        def look(state: State) -> None:
            with suppress(ValueError):  # `is_goal` accepts what is no state.
                looks[len(trace), world.key(state)] = None

        def estimate(state: State) -> float:
            if self.looks:
                look(state)
            return world.heuristic(state, world.problem)

        @named
        def is_goal(state: State) -> bool:
            look(state)
            return world.problem.is_goal(state)

        if self.looks:
            problem.is_goal = is_goal
        if self.two_way:
            _add_way_back(problem, world, trace, backward, self.budget)
        given: list[object] = [problem]
        if self.informed:
            given.append(given_heuristic(estimate, self.any_heuristic_call))
        allow_recursion(self.depth)
        takes = not self.arguments or submission.takes(search, len(given) + len(self.arguments))
        if takes:
            result = within_budget(search, *given, fixed=self.arguments)
        else:
            result = within_budget(search, *given)
        kept = trace
        if not self.whole:
            kept = shortened(trace)
        left_out = len(trace) - len(kept)
        return Observed(kept, plan_in(world, result), 0, left_out, [*looks], backward, takes)


def _add_way_back(
    problem: Watched, world: World, trace: list[Key], backward: list[int], budget: int
) -> None:
    from grader.worlds.backward import Backward

    turned = Watched(world._replace(problem=Backward(world.problem)), trace, budget)

    @named
    def predecessors(state: State) -> list[Successor]:
        found = turned.successors(state)
        backward.append(len(trace) - 1)
        return found

    vars(problem).update(goal_state=turned.start_state, predecessors=predecessors)
