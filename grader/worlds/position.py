"""The problem of walking to one cell, and its heuristics."""

import math
from collections.abc import Callable

from grader.api import Heuristic, Position, Successor
from grader.worlds.maze import Maze

StepCost = Callable[[Position], float]
"""The cost of stepping onto a cell."""

COSTS: dict[str, StepCost] = {
    "unit": lambda position: 1,
    "stay_east": lambda position: 0.5 ** position[0],
    "stay_west": lambda position: 2.0 ** position[0],
}


class PositionProblem:
    """Walk from `start` (Pacman's cell by default) to `goal`. A state is a position."""

    def __init__(
        self,
        maze: Maze,
        goal: Position,
        start: Position | None = None,
        cost: StepCost = COSTS["unit"],
    ) -> None:
        self.maze = maze
        self.goal = goal
        self.cost = cost
        self.start = start or maze.start

    def start_state(self) -> Position:
        return self.start

    def is_goal(self, state: Position) -> bool:
        return state == self.goal

    def successors(self, state: Position) -> list[Successor]:
        return [Successor(cell, action, self.cost(cell)) for action, cell in self.maze.moves(state)]


def manhattan(state: Position, problem: PositionProblem) -> float:
    return abs(state[0] - problem.goal[0]) + abs(state[1] - problem.goal[1])


def euclidean(state: Position, problem: PositionProblem) -> float:
    return math.dist(state, problem.goal)


HEURISTICS: dict[str, Heuristic] = {
    "zero": lambda state, problem: 0,
    "manhattan": manhattan,
    "euclidean": euclidean,
}
