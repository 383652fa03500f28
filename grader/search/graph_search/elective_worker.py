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
        """The expansions forwards, and those backwards."""
        backward = set(self.backward)
        forward = [state for n, state in enumerate(self.trace) if n not in backward]
        return forward, [state for n, state in enumerate(self.trace) if n in backward]


class Observe(Search, frozen=True):
    """A search whose rules need more than the first visits, or whose problem has two directions."""

    whole: bool = False
    looks: bool = False
    two_way: bool = False

    def answer(self, submission: Submission) -> Observed:
        search, world = find_named(submission, self.function), self.spec.build()
        trace, looks, backward = list[Key](), dict[tuple[int, Key], None](), list[int]()
        problem = Watched(world, trace, self.budget)

        def look(state: State) -> State:
            with suppress(ValueError):  # `is_goal` accepts what is no state.
                looks[len(trace), world.key(state)] = None
            return state

        def estimate(state: State) -> float:
            if self.looks:
                look(state)
            return world.heuristic(state, world.problem)

        @named
        def is_goal(state: State) -> bool:
            return world.problem.is_goal(look(state))

        if self.looks:
            problem.is_goal = is_goal
        if self.two_way:
            _add_way_back(problem, world, trace, backward, self.budget)
        allow_recursion(self.depth)
        given: list[object] = [problem]
        if self.informed:
            given.append(given_heuristic(estimate, self.any_heuristic_call))
        takes = not self.arguments or submission.takes(search, len(given) + len(self.arguments))
        result = within_budget(search, *given, fixed=self.arguments if takes else ())
        kept = trace if self.whole else shortened(trace)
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
