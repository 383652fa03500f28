"""A search problem in a maze.

A `Maze` has:

    maze.start              Pacman's (x, y), counted from the bottom left
    maze.moves(position)    each legal (action, next position)
    maze.food               the positions of the dots, as a frozenset
"""

from grader.api import State, Successor
from grader.worlds.maze import Maze


class TwoDots:
    """Eat any two of the dots. Pacman eats a dot by stepping onto it, and does not start on one.

    A maze may have only one dot. Then no state is a goal.

    A state is yours to design. It must be hashable, and must not grow with the path.
    """

    def __init__(self, maze: Maze) -> None:
        self.maze = maze

    def start_state(self) -> State:
        return self.maze.start, frozenset()

    def is_goal(self, state: State) -> bool:
        """Whether at least two different dots have been eaten."""
        _, eaten = state
        return len(eaten) == 2

    def successors(self, state: State) -> list[Successor]:
        """One Successor(next state, action, 1) for each legal move."""
        position, eaten = state
        return [
            Successor((cell, self._after(eaten, cell)), action, 1)
            for action, cell in self.maze.moves(position)
        ]

    def _after(self, eaten, cell):
        return eaten | {cell} if cell in self.maze.food and len(eaten) < 2 else eaten
