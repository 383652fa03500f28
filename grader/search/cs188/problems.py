"""Search problems from one interface, as seen through the other."""

from collections.abc import Iterable
from typing import Any

from grader.api import State
from grader.search.common.worker import Watched
from grader.search.cs188.names.pacman import grid_of

ILLEGAL = 999_999
"""What CS188 problems give as the cost of a plan that is not legal."""
OTHER_EDITION = ("expand", "getActions", "getNextState", "getActionCost")


class OtherEdition(Exception):
    def __init__(self) -> None:
        super().__init__(
            "This is written for the edition of CS188 whose problems have `expand`. Only the "
            "edition with `getSuccessors` can be graded."
        )


class TheirView:
    """One of our problems, for a CS188 search."""

    def __init__(self, problem: Watched) -> None:
        self._watched = problem
        self._expanded = 0
        self._steps: dict[State, dict[str, tuple[State, float]]] = {}
        self.getStartState = problem.start_state
        self.isGoalState = problem.is_goal
        self._plan: list[str] = []
        self._reached = [(problem.start_state(), 0.0)]
        """The latest plan that was priced, and the state and cost after each part of it."""
        self.heuristicInfo: dict[Any, Any] = {}
        if "predecessors" in (offered := vars(problem)):
            self.getGoalState = offered["goal_state"]
            self.getPredecessors = offered["predecessors"]
        if maze := getattr(problem.unwatched, "maze", None):
            self.walls = grid_of(maze, maze.walls)
            self.startState = problem.start_state()
            self.goal = getattr(problem.unwatched, "goal", None)

    def __getattr__(self, name: str) -> Any:
        if name in OTHER_EDITION:
            raise OtherEdition
        raise AttributeError(f"This search problem has no attribute {name!r}")

    def getSuccessors(self, state: State) -> list[tuple[State, str, float]]:
        self._expanded += 1
        return [(to, action, cost) for to, action, cost in self._watched.successors(state)]

    def getCostOfActions(self, actions: Iterable[str] | None) -> float:
        """Price a plan, which is no expansion.

        Searches do so for every node, so steps are remembered.
        """
        if actions is None:
            return ILLEGAL
        if type(actions) is list:
            plan = actions
        else:
            plan = list(actions)
        known = self._plan
        steps = self._steps
        reached = self._reached
        # Most plans differ from the last one only at the end, so only the end is copied.
        if plan:
            shared = min(len(plan) - 1, len(reached) - 1)
        else:
            shared = 0
        back = 1
        known[shared:] = plan[shared:]
        while known != plan:
            shared = max(shared - back, 0)
            back = 4 * back
            known[shared:] = plan[shared:]
        del reached[shared + 1 :]
        state, total = reached[-1]
        for action in plan[shared:]:
            if (moves := steps.get(state)) is None:
                successors = self._watched.unwatched.successors(state)
                moves = steps[state] = {name: (to, cost) for to, name, cost in successors}
            if action not in moves:
                return ILLEGAL
            state, cost = moves[action]
            total += cost
            reached.append((state, total))
        return total


class OurView:
    """A CS188 problem, for our checks."""

    def __init__(self, problem: Any) -> None:
        if not hasattr(problem, "getSuccessors") and hasattr(problem, "expand"):
            raise OtherEdition
        self.theirs = problem
        self.start_state = problem.getStartState
        self.is_goal = problem.isGoalState
        self.successors = problem.getSuccessors


def frozen(value: Any) -> Any:
    """A hashable snapshot of a state that may hold lists, sets, dicts, grids and objects."""
    if type(value) is list:
        snapshot = tuple(value)
    else:
        snapshot = value
    # Most such states are (position, list). This spares them an exception, which is slow.
    if type(snapshot) is tuple and snapshot and type(snapshot[-1]) is list:
        snapshot = (*snapshot[:-1], tuple(snapshot[-1]))
    try:
        hash(snapshot)
    except TypeError:
        if isinstance(value, set):
            return frozenset(value)
        if isinstance(value, dict):
            return frozenset((key, frozen(item)) for key, item in value.items())
        if hasattr(value, "__iter__"):
            return tuple(map(frozen, value))
        return frozen(vars(value))
    return snapshot
