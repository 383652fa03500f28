r"""Minimax and alpha-beta pruning.

MAX and MIN take turns, and MAX begins. Both functions return (value, move): the value of the game
when both play their best, and a first move that gets it. If several moves do, return any of them.

              MAX
         a /       \ b          The result is (3, "a").
         MIN       MIN
       a /  \ b  a /  \ b       From left to right, alpha-beta does not read the 9: after the
        3    5    2    9        2, the move b is worth at most 2, and MAX is already sure of 3.

You may try moves in any order. The leaves that you read must prove your value and your move,
whatever the other leaves are worth. Keep nothing from one call to the next.
"""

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
    """Return the value of the game and a best first move. You may read every leaf."""
    raise NotImplementedError


def alpha_beta(game: Game) -> tuple[float, Move]:
    """Return the value of the game and a best first move, and read no leaf that must be pruned.

    On the way from the start to a leaf, alpha is the most that the leaves read so far guarantee
    to MAX at any of its nodes, and beta is the least that they guarantee to MIN at any of its
    nodes. If alpha > beta, you must not read that leaf. If alpha == beta, you may choose.

    If you prune only when alpha > beta, let each node return the value that it found. To return
    alpha or beta in its place would hide a cut-off from the nodes above.

    Only calls of `game.utility` count, including any that you make to sort the moves. To read a
    leaf a second time is harmless.
    """
    raise NotImplementedError
