"""Heuristics. Each is the exact cost of a relaxed problem, which makes it a lower bound."""

from collections.abc import Sequence
from itertools import pairwise, permutations
from typing import TYPE_CHECKING

from grader.api import FoodState, Heuristic, Position, Problem, State, Tiles
from grader.worlds.food import FoodProblem
from grader.worlds.maze import Maze
from grader.worlds.puzzle import Puzzle

if TYPE_CHECKING:
    from .problems import CornersProblem, CornersState


def manhattan(a: Position, b: Position) -> int:
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def corners_heuristic(state: "CornersState", problem: "CornersProblem") -> float:
    """The shortest tour of the unvisited corners, if there were no walls.

    It tries every order. Always going to the nearest corner can be longer, and so overestimates.
    """
    position, unvisited = state
    return min(
        sum(manhattan(a, b) for a, b in pairwise((position, *order)))
        for order in permutations(unvisited)
    )


def food_heuristic(state: FoodState, problem: FoodProblem) -> float:
    """The way to the nearest dot, plus a minimum spanning tree of the dots.

    Any plan reaches some dot first and then links them all, so it costs at least this. A move
    changes the first term by at most 1. Eating a dot shrinks the tree by at most that dot's
    distance to its nearest neighbour, which then becomes the first term. So it is consistent.
    """
    if not state.food:
        return 0
    if state.food not in problem.cache:
        problem.cache[state.food] = spanning_tree(state.food, problem.maze)
    tree: float = problem.cache[state.food]
    return min(problem.maze.distance(state.position, dot) for dot in state.food) + tree


def spanning_tree(dots: frozenset[Position], maze: Maze) -> float:
    """The weight of a minimum spanning tree, by Prim's algorithm."""
    first, *others = dots
    gaps = {dot: maze.distance(first, dot) for dot in others}
    weight = 0.0
    while gaps:
        nearest = min(gaps, key=gaps.__getitem__)
        weight += gaps.pop(nearest)
        gaps = {dot: min(gap, maze.distance(nearest, dot)) for dot, gap in gaps.items()}
    return weight


def misplaced_tiles(state: Tiles, puzzle: Puzzle) -> float:
    """The moves needed if a tile could jump to any cell."""
    return sum(tile not in (0, due) for tile, due in zip(state, puzzle.goal, strict=True))


def manhattan_distance(state: Tiles, puzzle: Puzzle) -> float:
    """The moves needed if tiles could slide over each other."""
    width, total = puzzle.width, 0
    for cell, tile in enumerate(state):
        if tile:
            home = puzzle.goal.index(tile)
            total += abs(cell // width - home // width) + abs(cell % width - home % width)
    return total


def max_heuristic(heuristics: Sequence[Heuristic]) -> Heuristic:
    """If none overestimates, nor does the greatest."""
    return lambda state, problem: max(heuristic(state, problem) for heuristic in heuristics)


def dominance_witness(
    a: Heuristic, b: Heuristic, states: Sequence[State], problem: Problem
) -> State | None:
    """One state where a is lower is enough."""
    return next((state for state in states if a(state, problem) < b(state, problem)), None)
