"""Graphs that are aimed at the mistakes of the elective searches."""

from itertools import pairwise
from random import Random

from msgspec.structs import replace

from grader.search.graph_search.graph import Graph
from grader.search.graph_search.inputs import COSTS, Estimates, Pairs, named_graph
from grader.search.graph_search.worker import Edge

MIDDLE_DEPTH = 10
LONG_PLAN = 1100
"""For a search that goes down a chain only once."""


def chain(actions: int) -> Graph:
    names = ["S", *(f"N{n}" for n in range(1, actions)), "G"]
    return Graph("S", ("G",), tuple(Edge(a, b) for a, b in pairwise(names))).completed()


def slope() -> Graph:
    """Make a long chain whose heuristic is exact."""
    graph = chain(LONG_PLAN)
    return replace(graph, heuristic={node: float(h) for h, node in enumerate(graph.nodes[::-1])})


def tree(random: Random, n: int, estimates: Estimates) -> Graph:
    """Make a tree. One path leads to each state, so all the ways to deal with cycles behave alike."""
    pairs = [(random.randrange(max(0, b - 3), b), b) for b in range(1, n)]
    goals = {n - 1, random.randrange(n // 2, n)}
    return named_graph(random, n, pairs, goals, random.choice(COSTS), estimates)


def rival_routes(random: Random, estimates: Estimates) -> Graph:
    """Make routes of nearly the same length that join again, and dead ends that lead off or in."""
    shortest = random.randint(1, 4)
    pairs = Pairs()
    join = 1
    n = 2
    for length in (shortest, shortest + 1, shortest + 2)[: random.choice((2, 2, 3))]:
        pairs += pairwise([0, *range(n, n + length - 1), join])
        n += length - 1
    for _ in range(random.choice((0, 0, 1, 2, 3))):
        other = random.randrange(n)
        pairs.append(random.choice(((other, n), (n, other))))
        n += 1
    tail = [join, *range(n, n + random.choice((0, 1, 1, 2)))]
    pairs += pairwise(tail)
    n += len(tail) - 1
    pairs = _goal_last(pairs, tail[-1], n)
    return named_graph(random, n, pairs, {n - 1}, random.choice(COSTS[:3]), estimates)


def bushy_routes(random: Random) -> Graph:
    """Make two routes, one longer by an action. Dead ends make a side's turn end within a layer."""
    shortest = random.choice((3, 3, 3, 4, 5))
    inner = range(1, 2 * shortest)
    ends = [(node, way) for node in inner for way in (1, -1) if random.random() < 0.25]
    goal = inner.stop + len(ends)
    pairs = [*pairwise([0, *inner[:shortest], goal]), *pairwise([0, *inner[shortest:], goal])]
    for end, (node, way) in enumerate(ends, inner.stop):
        if way > 0:
            pairs.append((node, end))
        else:
            pairs.append((end, node))
    return named_graph(random, goal + 1, pairs, {goal}, COSTS[0], "none")


def two_trees(random: Random) -> Graph:
    """Make one path, with layers that double in width both from the start and from the goal."""
    pairs = [*pairwise(range(MIDDLE_DEPTH + 1))]
    n = MIDDLE_DEPTH + 1
    for forward in (True, False):
        path = [*range(MIDDLE_DEPTH + 1)]
        if not forward:
            path.reverse()
        layer: list[int] = []
        for node in path[:-2]:
            parents = [node, *layer, *layer]
            layer = [*range(n, n + len(parents))]
            n += len(layer)
            if forward:
                pairs += zip(parents, layer, strict=True)
            else:
                pairs += zip(layer, parents, strict=True)
    return named_graph(random, n, _goal_last(pairs, MIDDLE_DEPTH, n), {n - 1}, [1], "none")


def _goal_last(pairs: Pairs, goal: int, n: int) -> Pairs:
    """Swap the goal with the last of the `n` nodes, which is the one that gets the name G."""
    swapped = {goal: n - 1, n - 1: goal}
    return [(swapped.get(a, a), swapped.get(b, b)) for a, b in pairs]
