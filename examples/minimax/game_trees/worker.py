"""Let a submission search a game, and note which leaves it reads. A submission can see this code."""

from string import ascii_lowercase
from typing import Any, NamedTuple

from grader.authoring import PlainNumber, Request, Submission, WrongResult, as_number, describe

MOVES = ascii_lowercase
Tree = Any
"""A leaf's utility, or a list of trees. MAX moves at the root, and the players take turns."""


def subtrees(tree: Tree, state: str = "") -> dict[str, Tree]:
    """Every node, by the moves that lead to it: "ba" is the first child of the second child."""
    found = {state: tree}
    if isinstance(tree, list):
        for move, child in zip(MOVES, tree, strict=False):
            found |= subtrees(child, state + move)
    return found


class Game:
    def __init__(self, tree: Tree) -> None:
        self._nodes = subtrees(tree)
        self._read: dict[str, None] = {}

    def start_state(self) -> str:
        return ""

    def is_terminal(self, state: str) -> bool:
        return not isinstance(self._nodes[state], list)

    def moves(self, state: str) -> list[str]:
        if self.is_terminal(state):
            return []
        return list(MOVES[: len(self._nodes[state])])

    def result(self, state: str, move: str) -> str:
        if move not in self.moves(state):
            raise WrongResult(f"game.result got {describe(move)}, which is not a move there.")
        return state + move

    def utility(self, state: str) -> int:
        if not self.is_terminal(state):
            raise WrongResult("game.utility got a state that is not terminal.")
        self._read[state] = None
        return int(self._nodes[state])


class Answer(NamedTuple):
    value: PlainNumber
    move: str
    read: list[str]
    """The leaves, in the order in which they were first read."""


class Search(Request, frozen=True):
    function: str
    tree: Tree

    def answer(self, submission: Submission) -> Answer:
        game = Game(self.tree)
        match result := submission.find("games", self.function)(game):
            case (value, str(move)) if move in game.moves(""):
                return Answer(as_number(value, "The value"), move, list(game._read))
        raise WrongResult(
            f"The result is {describe(result)}. Return (value, move), with a move of the start."
        )
