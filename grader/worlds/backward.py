"""A problem with one goal, searched from that goal back to its start."""

from collections.abc import Callable

from grader.api import Problem, State, Successor
from grader.worlds.graph import GraphProblem
from grader.worlds.position import PositionProblem


class Backward:
    """Its successors are the predecessors, each with the action that leads forwards from there."""

    def __init__(self, problem: Problem) -> None:
        self._key: Callable[[State], str]
        if isinstance(problem, GraphProblem):
            states = problem.states()
            self._key = problem.name
        elif isinstance(problem, PositionProblem):
            states = [*problem.maze.cells]
            self._key = str
        else:
            raise TypeError("Only a graph or a walk to one cell can be searched backwards")
        self._problem = problem
        self._into: dict[str, list[Successor]] = {self._key(state): [] for state in states}
        for state in states:
            for target, action, cost in problem.successors(state):
                self._into[self._key(target)].append(Successor(state, action, cost))
        [self._goal] = filter(problem.is_goal, states)

    def start_state(self) -> State:
        return self._goal

    def is_goal(self, state: State) -> bool:
        return bool(state == self._problem.start_state())

    def successors(self, state: State) -> list[Successor]:
        self._problem.successors(state)  # It names the fault, if this is no state.
        return [*self._into[self._key(state)]]
