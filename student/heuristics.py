"""Heuristics for A*.

The corners and food heuristics return a number. At every state that can be reached it must be:

- Admissible: 0 <= h <= the true cost to the nearest goal. So it is 0 at a goal.
- Consistent: h(state) <= 1 + h(successor), for every move.
- A function of the state and the maze alone. It must not change the state, or depend on what it
  was asked before. One run goes through many mazes, so keep caches on the problem, not in globals.

Every dot and corner can be reached. `problem.maze.distance(a, b)` is the true distance between
two cells, and is cached.

Points rise with strength: the fewer states A* must expand, the better. A heuristic that is always
zero, or that breaks a rule above, earns nothing.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from grader.api import FoodState, Heuristic, Problem, State, Tiles
from grader.worlds.food import FoodProblem
from grader.worlds.puzzle import Puzzle

if TYPE_CHECKING:
    from .problems import CornersProblem


def corners_heuristic(state: State, problem: "CornersProblem") -> float:
    """A lower bound on the moves left to visit all corners, for a state of your CornersProblem."""
    raise NotImplementedError


def food_heuristic(state: FoodState, problem: FoodProblem) -> float:
    """A lower bound on the moves left to eat every dot.

    `state.position` is (x, y), and `state.food` is a frozenset of (x, y). `problem.cache` is a
    dict that is yours to use.
    """
    raise NotImplementedError


def misplaced_tiles(state: Tiles, puzzle: Puzzle) -> float:
    """How many tiles are not where `puzzle.goal` has them.

    A state is a tuple of the tiles, row by row from the top left. 0 is the blank, and is not a
    tile. The board has `puzzle.height` rows of `puzzle.width` cells. It need not be 3 × 3, and the
    goal can be any arrangement.
    """
    raise NotImplementedError


def manhattan_distance(state: Tiles, puzzle: Puzzle) -> float:
    """The rows plus the columns between each tile and its place in `puzzle.goal`, added up.

    Boards are as for `misplaced_tiles`, and again the blank is not a tile.
    """
    raise NotImplementedError


def max_heuristic(heuristics: Sequence[Heuristic]) -> Heuristic:
    """A function of (state, problem) that gives the greatest of the heuristics' values there.

    There are one or more heuristics, for any kind of problem. Pass each the state and the problem.
    """
    raise NotImplementedError


def dominance_witness(
    a: Heuristic, b: Heuristic, states: Sequence[State], problem: Problem
) -> State | None:
    """None if `a` dominates `b`, and otherwise any one of `states` that shows it does not.

    a dominates b if a(state, problem) >= b(state, problem) at every one of `states`. There are one
    or more. A state may be falsy, like 0, but is never None.
    """
    raise NotImplementedError
