"""Minimax and alpha-beta pruning."""

from math import inf
from typing import Any, Protocol

State = Any
Move = str


class Game(Protocol):
    """All that a search may ask of a game."""

    def start_state(self) -> State:
        """MAX moves here. It is never terminal."""

    def is_terminal(self, state: State) -> bool:
        """Whether the game is over. Such a state is a leaf, and it may lie at any depth."""

    def moves(self, state: State) -> list[Move]:
        """A new list of the legal moves. Only a leaf has none."""

    def result(self, state: State, move: Move) -> State:
        """The state after this move. The other player moves there."""

    def utility(self, state: State) -> float:
        """What a leaf is worth to MAX: any number, however large. To call this reads the leaf."""


def minimax(game: Game) -> tuple[float, Move]:
    def value(state: State, maximizing: bool) -> float:
        if game.is_terminal(state):
            return game.utility(state)
        best = max if maximizing else min
        return best(value(game.result(state, move), not maximizing) for move in game.moves(state))

    start = game.start_state()
    return max((value(game.result(start, move), False), move) for move in game.moves(start))


def alpha_beta(game: Game) -> tuple[float, Move]:
    def max_value(state: State, alpha: float, beta: float) -> tuple[float, Move]:
        if game.is_terminal(state):
            return game.utility(state), ""
        best, best_move = -inf, ""
        for move in game.moves(state):
            value = min_value(game.result(state, move), max(alpha, best), beta)
            if value > best:
                best, best_move = value, move
            if best >= beta:
                break
        return best, best_move

    def min_value(state: State, alpha: float, beta: float) -> float:
        if game.is_terminal(state):
            return game.utility(state)
        best = inf
        for move in game.moves(state):
            value, _ = max_value(game.result(state, move), alpha, min(beta, best))
            best = min(best, value)
            if best <= alpha:
                break
        return best

    return max_value(game.start_state(), -inf, inf)
