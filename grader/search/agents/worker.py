"""Ask an agent for one move."""

from functools import lru_cache
from random import Random

from grader.api import Position
from grader.authoring import Request, Submission, WrongResult, allow_recursion, describe
from grader.worlds.game import GameState
from grader.worlds.maze import Maze

_maze = lru_cache(maxsize=1)(Maze)  # A game's moves share one, and so its cached distances.


class Act(Request, frozen=True):
    agent: str
    layout: str
    state: tuple[Position, list[Position], list[Position], tuple[Position, ...], int]
    """The fields of a GameState that follow the maze."""
    seed: int

    def answer(self, submission: Submission) -> str:
        position, food, capsules, ghosts, scared = self.state
        maze = _maze(self.layout)
        seen = GameState(maze, position, frozenset(food), frozenset(capsules), ghosts, scared)
        allow_recursion(len(maze.cells))
        action = submission.find("agents", self.agent)(seen, Random(self.seed))
        if not isinstance(action, str):
            raise WrongResult(
                f"{self.agent} returns {describe(action)}. Return one action, such as 'North'."
            )
        return str.__str__(action)[:60]
