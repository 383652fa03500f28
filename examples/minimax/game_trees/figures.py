"""Draw a game tree, with the order in which its leaves were read."""

from grader.authoring import figures

from .rules import values
from .worker import Game, Tree


def drawing(tree: Tree, read: list[str], wrong: str | None = None) -> figures.Tree:
    game, true = Game(tree), values(tree)

    def node(state: str) -> figures.Node:
        unread = bool(read) and not any(leaf.startswith(state) for leaf in read)
        player = "MIN" if len(state) % 2 else "MAX"
        return figures.Node(
            true[state] if game.is_terminal(state) else f"{player} {true[state]:.0f}",
            [node(state + move) for move in game.moves(state)],
            note=f"read #{read.index(state) + 1}" if state in read else "",
            edge=state[-1:],
            mark="wrong" if state == wrong else "muted" if unread else None,
        )

    caption = "The game, with the true value of each node"
    return figures.Tree(node(""), caption=caption, legend={"muted": "not read"})
