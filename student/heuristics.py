"""Heuristics for A*.

The corners and food heuristics return a number. At every state that can be reached it must be:

- Admissible: 0 <= h <= the true cost to the nearest goal. So it is 0 at a goal.
- Consistent: h(state) <= 1 + h(successor), for every move.
- Decided by the state and the maze alone. It must not change the state, or depend on earlier calls.
  The grader tries many mazes in one run, so keep a cache on the problem, and not in a global.

Every dot and corner can be reached. `problem.maze.distance(a, b)` is the true distance between
two cells, and is cached.

The fewer states A* must expand with your heuristic, the more points it earns. A heuristic that is
always zero, or that breaks a rule above, earns nothing.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from grader.api import FoodState, Heuristic, Problem, State, Tiles
from grader.worlds.food import FoodProblem
from grader.worlds.puzzle import Puzzle

if TYPE_CHECKING:
    from .problems import CornersProblem


def corners_heuristic(state: State, problem: "CornersProblem") -> float:
    """A lower bound on the moves left to visit all corners, for a state of your CornersProblem.

    Example: if only one corner is left, and it is 6 moves away, the value may be anything from 0
    to 6. Higher is better.
    """
    raise NotImplementedError


def food_heuristic(state: FoodState, problem: FoodProblem) -> float:
    """A lower bound on the moves left to eat every dot.

    `state.position` is (x, y), and `state.food` is a frozenset of (x, y). `problem.cache` is a
    dict that is yours to use.

    Example: in the corridor `. P.` the true cost is 4 (East, then West three times). So the value
    there may be anything from 0 to 4, and higher is better.
    """
    raise NotImplementedError


def misplaced_tiles(state: Tiles, puzzle: Puzzle) -> float:
    """How many tiles are not where `puzzle.goal` has them.

    A state is a tuple of the tiles, row by row from the top left. 0 is the blank, and is not a
    tile. The board has `puzzle.height` rows of `puzzle.width` cells. It need not be 3 × 3, and the
    goal can be any arrangement.

    Example: with the goal (1, 2, 3, 4, 5, 0), the state (3, 2, 1, 4, 0, 5) gives 3. The tiles
    3, 1 and 5 are misplaced.
    """
    raise NotImplementedError


def manhattan_distance(state: Tiles, puzzle: Puzzle) -> float:
    """The rows plus the columns between each tile and its place in `puzzle.goal`, added up.

    Boards are as for `misplaced_tiles`, and again the blank is not a tile.

    Example: with a width of 3, the state in the example above gives 2 + 2 + 1 = 5.
    """
    raise NotImplementedError


def max_heuristic(heuristics: Sequence[Heuristic]) -> Heuristic:
    """A function of (state, problem) that gives the greatest of the heuristics' values there.

    There are one or more heuristics, for any kind of problem. Pass each the state and the problem.

    Example: if a(state, problem) is 3 and b(state, problem) is 5, then
    max_heuristic([a, b])(state, problem) is 5.
    """
    raise NotImplementedError


def dominance_witness(
    a: Heuristic, b: Heuristic, states: Sequence[State], problem: Problem
) -> State | None:
    """None if `a` dominates `b`, and otherwise any one of `states` that shows it does not.

    a dominates b if a(state, problem) >= b(state, problem) at every one of `states`. There is at
    least one state. A state may count as false, as 0 does, but it is never None.

    Example: at the states "x", "y" and "z", let a give 2, 1, 4 and let b give 2, 3, 0. The result
    is "y", because only there is a lower than b.
    """
    raise NotImplementedError
