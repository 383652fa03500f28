"""Search problems of your own.

A `Maze` has:

    maze.start              Pacman's (x, y), counted from the bottom left
    maze.moves(position)    each legal (action, next position); the actions are
                            "North", "South", "East" and "West"
    maze.corners            the four cells just inside the outer wall's corners
    maze.food, maze.walls   frozensets of positions
    maze.distance(a, b)     the fewest moves between two cells, or math.inf

Keep nothing in globals or class attributes, because the grader tries many mazes in one run.

The examples below use this maze. Pacman starts at (2, 1).

    %%%%%
    %. .%      maze.moves((2, 1)) has ("North", (2, 2)), ("East", (3, 1)) and ("West", (1, 1)).
    %.P.%
    %%%%%
"""

from grader.api import Plan, State, Successor, WorldSize
from grader.worlds.food import FoodProblem
from grader.worlds.maze import Maze


class CornersProblem:
    """Visit all four of `maze.corners`, in any order. They are open and can be reached.

    You choose what a state is. It must be hashable, and it must hold everything that the goal test
    needs. It must not hold the whole path: there may be at most 200 states for each cell.

    A corner counts as visited as soon as Pacman is on it, also at the start. He may enter any
    cell again. The grader calls the methods on any states and in any order, so they must not
    change a state or the problem.

    Example: the moves West, North, East, East, South lead to a goal. Without the last move, they
    do not, because (3, 1) is not yet visited.
    """

    def __init__(self, maze: Maze) -> None:
        self.maze = maze

    def start_state(self) -> State:
        raise NotImplementedError

    def is_goal(self, state: State) -> bool:
        raise NotImplementedError

    def successors(self, state: State) -> list[Successor]:
        """One Successor(next state, action, 1) for each legal move."""
        raise NotImplementedError


def path_to_closest_dot(problem: FoodProblem) -> Plan | None:
    """The actions of a shortest path from `problem.maze.start` to a dot of `problem.maze.food`.

    Closest means fewest moves, and any of several equally close dots will do. Some dots may be
    walled off. Return None if none can be reached, or there are none.

    To reuse a search, import it inside this function: `from .search import ...`. Then a typo in
    search.py cannot cost you the corners problem.

    Example: in the maze above, ["West"] and ["East"] are both right.
    """
    raise NotImplementedError


def count_world_states(world: WorldSize) -> int:
    """How many world states there are, as an exact whole number.

    Pacman is on one of `world.positions` cells and faces one of `world.headings` ways.
    `world.ghosts` has, for each ghost, the number of cells that it can be on. Each of `world.dots`
    dots and `world.capsules` capsules is either there or eaten. There may be no ghosts, dots or
    capsules. Count every combination, even one that no game could reach.

    Example: 5 positions, 4 headings, ghosts (2, 3), 3 dots and 1 capsule give 1920 states.
    """
    raise NotImplementedError


def count_pathing_states(world: WorldSize) -> int:
    """How many search states it takes to plan a walk to a given cell.

    Ghosts are ignored, and Pacman can move any way, whichever way he faces.

    Example: the world in the example above has 5 such states.
    """
    raise NotImplementedError


def count_eating_states(world: WorldSize) -> int:
    """How many search states it takes to plan how to eat every dot.

    Ghosts and headings do not matter here either, and capsules need not be eaten. Count every
    combination of the other parts of the world, as an exact whole number.

    Example: the world in the example above has 40 such states.
    """
    raise NotImplementedError
