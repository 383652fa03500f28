"""Draw a game tree, with the order in which its leaves were read."""

from typing import Literal

from grader.authoring import figures

from .rules import values
from .worker import Game, Tree


def drawing(tree: Tree, read: list[str], wrong: str | None = None) -> figures.Tree:
    game = Game(tree)
    true = values(tree)
    notes = {leaf: f"read #{n}" for n, leaf in enumerate(read, 1)}

    def label(state: str) -> float | str:
        if game.is_terminal(state):
            return true[state]
        player = "MIN" if len(state) % 2 else "MAX"
        return f"{player} {true[state]:.0f}"

    def mark(state: str) -> Literal["wrong", "muted"] | None:
        if state == wrong:
            return "wrong"
        if read and not any(leaf.startswith(state) for leaf in read):
            return "muted"
        return None

    def node(state: str) -> figures.Node:
        children = [node(state + move) for move in game.moves(state)]
        note = notes.get(state, "")
        return figures.Node(label(state), children, note=note, edge=state[-1:], mark=mark(state))

    caption = "The game, with the true value of each node"
    return figures.Tree(node(""), caption=caption, legend={"muted": "not read"})
