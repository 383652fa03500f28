"""The cell that a search on a layout must reach."""

from grader.api import Position
from grader.authoring import Invalid
from grader.worlds.maze import Maze


def goal_in(maze: Maze, given: Position | None, how: str) -> Position:
    """The one that is given, or else the only dot. `how` says how to give one."""
    if given is None and len(maze.food) != 1:
        raise Invalid(f"The goal is unclear. Draw exactly one dot, or add {how}.", "layout")
    goal = given or min(maze.food)
    if goal not in maze.cells:
        message = f"The goal {goal} is not an open cell. Count from (0, 0) at the bottom left."
        raise Invalid(message, "goal")
    return goal
