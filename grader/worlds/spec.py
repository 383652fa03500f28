"""Build a search problem from plain data, alike in the worker and in the grader."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from grader.api import FoodState, Heuristic, Problem, State
from grader.worlds.food import FoodProblem
from grader.worlds.graph import GraphProblem
from grader.worlds.maze import Maze
from grader.worlds.position import COSTS, HEURISTICS, PositionProblem

Key = str | tuple[int, ...]
"""A state as plain data: a node's name, (x, y), or (x, y, a bit mask of the dots left)."""


class World(NamedTuple):
    problem: Problem
    heuristic: Heuristic
    key: Callable[[State], Key]


def build(spec: Mapping[str, Any]) -> World:
    if "graph" in spec:
        graph = GraphProblem(**spec["graph"])
        return World(graph, graph.estimate, graph.name)
    maze = Maze(spec["layout"])
    heuristic = HEURISTICS[spec["heuristic"]]
    if spec["problem"] == "position":
        problem = PositionProblem(maze, tuple(spec["goal"]), cost=COSTS[spec["costs"]])
        return World(problem, heuristic, lambda state: (int(state[0]), int(state[1])))
    bits = {dot: 1 << n for n, dot in enumerate(sorted(maze.food))}

    def key(state: FoodState) -> Key:
        return (*state.position, sum(bits[dot] for dot in state.food))

    return World(FoodProblem(maze), heuristic, key)
