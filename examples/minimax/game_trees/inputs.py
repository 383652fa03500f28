"""Random game trees, and simpler versions of a tree."""

from collections.abc import Iterator
from random import Random

from .rules import values
from .worker import Tree, subtrees


def random_tree(random: Random) -> Tree:
    # A narrow range of utilities makes ties, and a wide one defeats 999 as infinity.
    spread = random.choice([2, 9, 9, 50, 10**12])

    def grow(depth: int) -> Tree:
        if depth == 0:
            return random.randint(-spread, spread)
        width = random.choice([1, 2, 2, 2, 3, 3])
        return [grow(0 if random.random() < 0.15 else depth - 1) for _ in range(width)]

    return grow(random.randint(1, 6))


def simpler(tree: Tree) -> Iterator[Tree]:
    """The boldest cuts come first."""
    nodes, true = subtrees(tree), values(tree)
    states = sorted(nodes, key=len)[1:]
    inner = [state for state in states if isinstance(nodes[state], list)]
    yield from (nodes[state] for state in inner)
    yield from (_with(tree, s, None) for s in states if len(nodes[s[:-1]]) > 1)
    yield from (_with(tree, state, int(true[state])) for state in inner)
    yield from (_with(tree, s[:-2], nodes[s]) for s in inner if len(s) > 2)
    ranks = sorted(set(true.values()))
    yield _ranked(tree, ranks)
    for leaf in (state for state in states if state not in inner):
        yield from (_with(tree, leaf, utility) for utility in (0, 1, -1, int(nodes[leaf] / 10)))


def _with(tree: Tree, state: str, new: Tree) -> Tree:
    """The tree with another node in place of this one, or with none."""
    if not state:
        return new
    n = ord(state[0]) - ord("a")
    child = _with(tree[n], state[1:], new)
    return [*tree[:n], *([] if child is None else [child]), *tree[n + 1 :]]


def _ranked(tree: Tree, ranks: list[float]) -> Tree:
    return (
        [_ranked(child, ranks) for child in tree] if isinstance(tree, list) else ranks.index(tree)
    )
