"""Random game trees, and simpler versions of a tree."""

from collections.abc import Iterator
from random import Random

from .rules import values
from .worker import MOVES, Tree, subtrees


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
    nodes = subtrees(tree)
    true = values(tree)
    below_root = sorted(nodes, key=len)[1:]
    inner = [state for state in below_root if isinstance(nodes[state], list)]
    # A subtree by itself.
    for state in inner:
        yield nodes[state]
    # One node fewer, unless it is an only child.
    for state in below_root:
        if len(nodes[state[:-1]]) > 1:
            yield _with(tree, state, None)
    # A leaf in place of a subtree.
    for state in inner:
        yield _with(tree, state, int(true[state]))
    # A subtree in place of its grandparent, where the same player moves.
    for state in inner:
        if len(state) > 2:
            yield _with(tree, state[:-2], nodes[state])
    # Smaller utilities.
    yield _ranked(tree, sorted(set(true.values())))
    for state in below_root:
        if state not in inner:
            for utility in (0, 1, -1, int(nodes[state] / 10)):
                yield _with(tree, state, utility)


def _with(tree: Tree, state: str, new: Tree) -> Tree:
    """The tree with another node in place of this one, or with none."""
    if not state:
        return new
    children = list(tree)
    n = MOVES.index(state[0])
    children[n] = _with(children[n], state[1:], new)
    return [child for child in children if child is not None]


def _ranked(tree: Tree, ranks: list[float]) -> Tree:
    """The tree with each utility's place among the `ranks` for that utility."""
    if isinstance(tree, list):
        return [_ranked(child, ranks) for child in tree]
    return ranks.index(tree)
