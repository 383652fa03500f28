"""The game of Pacman: its states, and a loop that plays an agent."""

from collections.abc import Callable, Iterator
from random import Random
from typing import NamedTuple

from grader.api import Action, Position
from grader.worlds.maze import Maze

SCARED_MOVES = 8
MOVE = -1
DOT = 10
GHOST = 200
END = 500
"""Points for a move, a dot, a ghost, and a win or (taken away) a loss."""


class GameState(NamedTuple):
    """All that an agent sees. It is hashable, and never changes."""

    maze: Maze
    position: Position
    food: frozenset[Position]
    capsules: frozenset[Position]
    ghosts: tuple[Position, ...]
    scared: int = 0
    """For how many more of Pacman's moves the ghosts are harmless."""

    @property
    def lost(self) -> bool:
        return self.position in self.ghosts

    @property
    def won(self) -> bool:
        return not self.food and not self.lost

    def actions(self) -> list[Action]:
        return [action for action, _ in self.maze.moves(self.position)]

    def after(self, action: Action) -> "GameState":
        """The state after Pacman's move, before any ghost moves. An eaten ghost is gone."""
        maze, position, food, capsules, ghosts, scared = self
        for legal, cell in maze.moves(position):  # noqa: B007
            if legal == action:
                break
        else:
            raise ValueError(f"{action!r} is not a legal action at {position}")
        if cell in capsules:
            capsules = capsules - {cell}
            scared = SCARED_MOVES + 1
        if scared:
            scared -= 1
            if cell in ghosts:
                ghosts = tuple(ghost for ghost in ghosts if ghost != cell)
        if cell in food:  # Otherwise the same set is kept, which knows its hash already.
            food = food - {cell}
        return GameState(maze, cell, food, capsules, ghosts, scared)


class Turn(NamedTuple):
    """Pacman's action, and the state and the score once the ghosts have replied."""

    before: GameState
    action: Action
    state: GameState
    score: int


def opening(maze: Maze) -> GameState:
    return GameState(maze, maze.start, maze.food, maze.capsules, maze.ghosts)


def play(maze: Maze, agent: Callable[[GameState], Action], random: Random | None) -> Iterator[Turn]:
    """Each turn until the game is over, which may be never. With no `random`, ghosts stand still."""
    state = opening(maze)
    score = 0
    while not (state.won or state.lost) and state.actions():
        before = state
        action = agent(state)
        state = before.after(action)
        if random and not (state.won or state.lost):
            state = _ghosts_moved(state, random)
        score += MOVE + DOT * (len(before.food) - len(state.food))
        score += GHOST * (len(before.ghosts) - len(state.ghosts))
        if state.won:
            score += END
        if state.lost:
            score -= END
        yield Turn(before, action, state, score)


def _ghosts_moved(state: GameState, random: Random) -> GameState:
    moved = [random.choice(state.maze.moves(cell) or [("", cell)])[1] for cell in state.ghosts]
    eaten = None
    if state.scared:
        eaten = state.position
    return state._replace(ghosts=tuple(cell for cell in moved if cell != eaten))
