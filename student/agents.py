"""Two Pacman agents. Each is called once for every move, and returns one action.

A `GameState` is hashable, never changes, and has:

    state.maze               as in problems.py: moves(position), distance(a, b), walls
    state.position           Pacman's (x, y)
    state.food               the dots left, as a frozenset of (x, y); likewise state.capsules
    state.ghosts             a tuple of (x, y)
    state.scared             for how many more of his moves the ghosts are harmless
    state.actions()          the legal actions; there is at least one, and he cannot stand still
    state.after(action)      the state after his move, before any ghost moves
    state.won, state.lost    whether he has eaten every dot, or been caught

A state has no score.

A capsule scares the ghosts for the next 8 moves. If Pacman meets a scared ghost, he eats it, and it
is gone. If he meets any other, he loses. After his move each ghost takes a random step, except in
games where the ghosts stand still.

Both agents must:

- Return one of `state.actions()`.
- Never step onto a ghost that is not scared, if some move leads to a cell with no ghost. You lose
  no points if a ghost steps onto Pacman.
- Decide from `state` alone, because the grader plays many games in one run. For a random choice,
  use the parameter `random`.
"""

from random import Random

from grader.api import Action
from grader.worlds.game import GameState


def reflex_agent(state: GameState, random: Random) -> Action:
    """Choose by what lies next to Pacman, with no plan.

    When a dot is one move away and no ghost is near, he must step onto a dot or a capsule. A ghost
    is near if `state.maze.distance` from Pacman to it is 3 or less. A scared ghost counts as near
    too. In every other case, any move that keeps the rules above will do. He need not win.

    Example: in the corridor `G    P.` the result must be "East". In `.PG` it must be "West".
    """
    raise NotImplementedError


def planning_agent(state: GameState, random: Random) -> Action:
    """Look ahead with `state.after`, as if the ghosts stood still.

    Where they do stand still and the game can be won, he must win in the fewest moves. That can
    take a detour round a ghost, or a capsule to get past one. Where they move, or he cannot win,
    any move that keeps the rules above will do. The layouts are small enough to search in full.

    Example: in the corridor `o P G .` the result is "West". Pacman needs the capsule to get past
    the ghost.

    To reuse a search, import it inside this function: `from .search import ...`.
    """
    raise NotImplementedError
