"""Judge a search by what the leaves that it has read can prove, in whatever order it read them."""

from collections.abc import Iterable
from math import inf

from grader.authoring import Violation, number

from .worker import Answer, Game, Tree, subtrees


class Bounds:
    """The least and the greatest value that each node can still have."""

    def __init__(self, tree: Tree, read: Iterable[str] = ()) -> None:
        self.game = Game(tree)
        self.low = dict.fromkeys(subtrees(tree), -inf)
        self.high = dict.fromkeys(self.low, inf)
        for leaf in read:
            self.read(leaf)

    def read(self, leaf: str) -> None:
        self.low[leaf] = self.high[leaf] = self.game.utility(leaf)
        for depth in reversed(range(len(leaf))):
            state = leaf[:depth]
            best = min if depth % 2 else max
            for bound in (self.low, self.high):
                bound[state] = best(bound[state + move] for move in self.game.moves(state))

    def window(self, leaf: str) -> tuple[float, float]:
        """Alpha and beta: what MAX and MIN are sure of, anywhere on the way to this leaf."""
        way = [leaf[:depth] for depth in range(len(leaf))]
        alpha = max(self.low[state] for state in way[::2])
        beta = min((self.high[state] for state in way[1::2]), default=inf)
        return alpha, beta


def leaves(tree: Tree) -> list[str]:
    return [state for state, node in subtrees(tree).items() if not isinstance(node, list)]


def values(tree: Tree) -> dict[str, float]:
    return Bounds(tree, leaves(tree)).low


def judge_search(tree: Tree, answer: Answer, prunes: bool) -> tuple[Violation, str] | None:
    """The first rule that is broken, and the node to look at."""
    true = values(tree)
    move = answer.move
    value = number(true[""])
    if answer.value != true[""]:
        message = f"The value of the game is {value}, not {number(float(answer.value))}."
        return Violation("wrong_value", message), ""
    if true[move] != true[""]:
        message = f"The move {move} is worth {number(true[move])}, but the best is worth {value}."
        return Violation("wrong_move", message), move
    known = Bounds(tree)
    for leaf in answer.read:
        alpha, beta = known.window(leaf)
        if prunes and alpha > beta:
            message = (
                f"The leaf {leaf} was read, but it must be pruned. On the way to it, MAX was "
                f"already sure of at least {number(alpha)}, and MIN of at most {number(beta)}."
            )
            return Violation("not_pruned", message), leaf
        known.read(leaf)
    # A right answer may be luck: the unread leaves could have had other utilities.
    if known.low[move] < true[""]:
        return _not_proved(move, f"less than {value}"), move
    for other in known.game.moves(""):
        if known.high[other] > true[""]:
            return _not_proved(other, f"more than {value}"), other
    return None


def _not_proved(move: str, worth: str) -> Violation:
    message = f"Too few leaves were read: the move {move} could be worth {worth}."
    return Violation("not_proved", message)
