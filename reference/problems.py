"""Two search problems. Each state keeps only what its goal test and its moves need."""

import math
from typing import NamedTuple

from grader.api import Plan, Position, Successor, WorldSize
from grader.worlds.food import FoodProblem
from grader.worlds.maze import Maze


class CornersState(NamedTuple):
    position: Position
    unvisited: frozenset[Position]


class CornersProblem:
    """Visit all four corners. The order of past visits does not matter, so a set is enough."""

    def __init__(self, maze: Maze) -> None:
        self.maze = maze

    def start_state(self) -> CornersState:
        start = self.maze.start
        return CornersState(start, frozenset(self.maze.corners) - {start})

    def is_goal(self, state: CornersState) -> bool:
        return not state.unvisited

    def successors(self, state: CornersState) -> list[Successor]:
        return [
            Successor(CornersState(cell, state.unvisited - {cell}), action, 1)
            for action, cell in self.maze.moves(state.position)
        ]


class AnyDotProblem:
    """Reach any dot. The first one ends the search, so a state is just a position."""

    def __init__(self, maze: Maze) -> None:
        self.maze = maze

    def start_state(self) -> Position:
        return self.maze.start

    def is_goal(self, state: Position) -> bool:
        return state in self.maze.food

    def successors(self, state: Position) -> list[Successor]:
        return [Successor(cell, action, 1) for action, cell in self.maze.moves(state)]


def path_to_closest_dot(problem: FoodProblem) -> Plan | None:
    """Breadth-first search meets the closest goal first."""
    # Imported here, so that a typo in search.py cannot break the corners problem.
    from .search import breadth_first_search

    return breadth_first_search(AnyDotProblem(problem.maze))


def count_world_states(world: WorldSize) -> int:
    """Independent choices multiply, and each dot or capsule is a choice of two."""
    pacman = world.positions * world.headings
    return pacman * math.prod(world.ghosts) * (1 << (world.dots + world.capsules))


def count_pathing_states(world: WorldSize) -> int:
    """Only the position."""
    return world.positions


def count_eating_states(world: WorldSize) -> int:
    """The position, and any subset of the dots."""
    return world.positions * (1 << world.dots)
