"""Run a search, and record what it expands."""

import sys
from typing import Any

from grader.api import State, Successor
from grader.runner.worker.naming import named
from grader.runner.worker.submission import Submission
from grader.runner.worker.values import as_plan
from grader.worlds.graph import Opaque
from grader.worlds.maze import Maze
from grader.worlds.spec import Key, World, build


class OverBudget(BaseException):
    """Not an Exception, so that `except Exception` does not swallow it."""


class Watched:
    """A problem that records each expansion, up to one more than the budget."""

    def __init__(self, world: World, trace: list[Key], budget: int) -> None:
        self._world, self._trace, self._budget = world, trace, budget
        self.unwatched = world.problem
        self.start_state, self.is_goal = world.problem.start_state, world.problem.is_goal

    @named
    def successors(self, state: State) -> list[Successor]:
        successors = self.unwatched.successors(state)
        if len(self._trace) <= self._budget:
            self._trace.append(self._world.key(state))
        if len(self._trace) > self._budget:
            raise OverBudget
        return successors

    def __repr__(self) -> str:
        return "<the problem>"


Watched.__name__ = "Problem"  # As Python's own error messages should call it.


def allow_recursion(depth: int) -> None:
    # A recursive search may spend a few frames on each state of the longest path.
    sys.setrecursionlimit(2000 + 4 * depth)


def search(
    submission: Submission, algorithm: str, spec: dict[str, Any], budget: int, depth: int
) -> dict[str, Any]:
    world = build(spec)
    trace: list[Key] = []

    def is_state(value: object) -> bool:
        try:
            world.problem.successors(value)
        except (ValueError, TypeError, AttributeError):
            return False
        return True

    @named
    def heuristic(state: State, problem: object = None) -> float:
        return world.heuristic(state, world.problem)

    allow_recursion(depth)
    Opaque.comparisons = 0
    try:
        result = submission.search(algorithm, Watched(world, trace, budget), heuristic)
    except OverBudget:
        result = None
    return {"trace": trace, "plan": as_plan(result, is_state), "comparisons": Opaque.comparisons}


def closest_dot(submission: Submission, layout: str) -> list[str] | None:
    maze = Maze(layout)
    allow_recursion(len(maze.cells))
    return as_plan(submission.closest_dot(maze), lambda item: item in maze.cells)
