"""Heuristics for A*.

Each returns a number, and at every state that can be reached it must be:

- Admissible: 0 <= h <= the true cost to the nearest goal. So it is 0 at a goal.
- Consistent: h(state) <= 1 + h(successor), for every move.
- A function of the state and the maze alone. It must not change the state, or depend on what it
  was asked before. One run goes through many mazes, so keep caches on the problem, not in globals.

Every dot and corner can be reached. `problem.maze.distance(a, b)` is the true distance between
two cells, and is cached.

Points rise with strength: the fewer states A* must expand, the better. A heuristic that is always
zero, or that breaks a rule above, earns nothing.
"""

from typing import TYPE_CHECKING

from grader.api import FoodState, State
from grader.worlds.food import FoodProblem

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
