"""A search problem whose states have a form as plain data, alike in a worker and in the grader."""

from collections.abc import Callable
from typing import NamedTuple

from grader.api import FoodState, Heuristic, Position, Problem, State
from grader.worlds.food import FoodProblem
from grader.worlds.maze import Maze
from grader.worlds.position import COSTS, PositionProblem

Key = str | tuple[int, ...]
"""A state as plain data: a node's name, (x, y), or (x, y, a bit mask of the dots left)."""


class World(NamedTuple):
    problem: Problem
    heuristic: Heuristic
    key: Callable[[State], Key]


def position_world(maze: Maze, goal: Position, costs: str, heuristic: Heuristic) -> World:
    problem = PositionProblem(maze, goal, cost=COSTS[costs])
    return World(problem, heuristic, lambda state: (int(state[0]), int(state[1])))


def food_world(maze: Maze, heuristic: Heuristic) -> World:
    bits = {dot: 1 << n for n, dot in enumerate(sorted(maze.food))}

    def key(state: FoodState) -> Key:
        return (*state.position, sum(bits[dot] for dot in state.food))

    return World(FoodProblem(maze), heuristic, key)
