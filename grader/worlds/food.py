"""The problem of eating every dot."""

from typing import Any

from grader.api import FoodState, Successor
from grader.worlds.maze import Maze


class FoodProblem:
    """Eat all the dots in `maze`. Every move costs 1.

    A heuristic may keep what it has worked out about this maze in `cache`.
    """

    def __init__(self, maze: Maze) -> None:
        self.maze = maze
        self.cache: dict[Any, Any] = {}

    def start_state(self) -> FoodState:
        return FoodState(self.maze.start, self.maze.food)

    def is_goal(self, state: FoodState) -> bool:
        return not state.food

    def successors(self, state: FoodState) -> list[Successor]:
        return [
            Successor(FoodState(cell, state.food - {cell}), action, 1)
            for action, cell in self.maze.moves(state.position)
        ]
