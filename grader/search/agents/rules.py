"""Judge an agent's moves."""

import math
from functools import cached_property

from grader.api import Action
from grader.authoring import Violation
from grader.search.common.spaces import Move, Space, label, true_costs
from grader.worlds.game import GameState, opening
from grader.worlds.maze import Maze
from grader.worlds.spec import Key

MAX_GAME_STATES = 20_000
CALM = 3
"""With no ghost this close, a reflex agent has no reason to pass a dot by."""


class Game:
    def __init__(self, layout: str) -> None:
        self.maze = Maze(layout)

    @cached_property
    def to_win(self) -> dict[GameState, float] | None:
        return moves_to_win(opening(self.maze))


def moves_to_win(start: GameState) -> dict[GameState, float] | None:
    """Count the moves to a win from each state of a game whose ghosts stand still.

    The result is None if there are too many states.
    """
    states = [start]
    keys = {start: (0,)}
    moves: dict[Key, list[Move]] = {}
    for state in states:
        row = moves[keys[state]] = []
        if state.won or state.lost:
            continue
        for action in state.actions():
            if (after := state.after(action)) not in keys:
                keys[after] = (len(states),)
                states.append(after)
            row.append((keys[after], action, 1))
        if len(states) > MAX_GAME_STATES:
            return None
    costs = true_costs(Space((0,), moves, frozenset(keys[s] for s in states if s.won), {}))
    return {state: costs[key] for state, key in keys.items()}


def judge_legal(state: GameState, action: Action) -> Violation | None:
    if action in state.actions():
        return None
    message = f"At {label(state.position)} the agent returns {action[:60]!r}, which is not legal. "
    return Violation("illegal_action", message + f"The actions are: {', '.join(state.actions())}.")


def judge_safety(state: GameState, action: Action) -> Violation | None:
    free = [way for way, cell in state.maze.moves(state.position) if cell not in state.ghosts]
    if not (free and state.after(action).lost):
        return None
    return Violation("into_ghost", f"{_did(state, action)} into a ghost, though {free[0]} is safe.")


def judge_eating(state: GameState, action: Action) -> Violation | None:
    dots = [way for way, cell in state.maze.moves(state.position) if cell in state.food]
    calm = all(state.maze.distance(state.position, ghost) > CALM for ghost in state.ghosts)
    if not (dots and calm) or state.after(action).position in state.food | state.capsules:
        return None
    message = f"{_did(state, action)}. But a dot lies one move {dots[0]}, and no ghost is within "
    message += f"{CALM} moves, so he must eat."
    return Violation("passed_dot", message)


def judge_progress(
    state: GameState, action: Action, to_win: dict[GameState, float]
) -> Violation | None:
    best = to_win[state]
    after = to_win[state.after(action)]
    if best == math.inf or after < best:
        return None
    way = min(state.actions(), key=lambda other: to_win[state.after(other)])
    if after == math.inf:
        cost = "he cannot win"
    else:
        cost = f"the win takes {after + 1:g} moves in all"
    message = f"{_did(state, action)}, and then {cost}. Going {way} wins in {best:g}."
    return Violation("not_optimal", message)


def _did(state: GameState, action: Action) -> str:
    return f"At {label(state.position)} Pacman goes {action}"
