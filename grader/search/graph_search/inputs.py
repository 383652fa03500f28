"""Seeded graphs from several families. Uniform random graphs alone miss most bugs."""

import math
from collections.abc import Sequence
from functools import cache
from itertools import product
from random import Random
from typing import Literal, TypeVar

from msgspec.structs import replace

from grader.search.common.spaces import Space, true_costs
from grader.search.graph_search.graph import Graph
from grader.search.graph_search.worker import Edge
from grader.worlds.spec import Key

T = TypeVar("T")
Estimates = Literal["none", "arbitrary", "consistent", "admissible"]
Pairs = list[tuple[int, int]]
"""Edges between nodes 0 (the start) to n − 1 (a goal)."""
Costs = Sequence[float]
"""Each edge draws one of these."""

LETTERS = "ABCDEFHIJKLMNOPQRTUVWXYZ"
SHARED_ACTIONS = ("left", "right", "up", "down", "jump", "wait")
STATES: Sequence[Literal["names", "numbers", "opaque"]] = ("numbers", "opaque") + ("names",) * 5


def scattered(random: Random, n: int) -> Pairs:
    return random.choices(_all_pairs(n), k=random.randint(n, 3 * n))


@cache
def _all_pairs(n: int) -> Pairs:
    return list(product(range(n), range(n)))


def chain(random: Random, n: int) -> Pairs:
    """Lead to a distant goal, with short cuts on the way, so that a cheaper path turns up late."""
    skips = [(a, a + step) for a in range(n) for step in (2, 3) if random.random() < 0.5]
    return [(a, a + 1) for a in range(n - 1)] + [(a, b) for a, b in skips if b < n - 1]


def tree(random: Random, n: int) -> Pairs:
    """Make dead ends to back out of, and a few edges across."""
    branches = [(random.randrange(max(0, b - 4), b), b) for b in range(1, n)]
    return branches + scattered(random, n)[: random.randrange(3)]


def grid(random: Random, n: int) -> Pairs:
    """Make an undirected grid, which has many paths of the same length."""
    width = random.randint(2, 4)
    pairs = [(a, a + 1) for a in range(n - 1) if (a + 1) % width]
    pairs += [(a, a + width) for a in range(n - width)]
    return pairs + [(b, a) for a, b in pairs]


def layers(random: Random, n: int) -> Pairs:
    width = random.randint(2, 3)
    depth = [(node + width - 1) // width for node in range(n)]
    pairs = [(a, b) for a in range(n) for b in range(a, n) if depth[b] == depth[a] + 1]
    return [pair for pair in pairs if random.random() < 0.85]


FAMILIES = (chain, scattered, tree, chain, grid, layers)
COSTS: tuple[Costs, ...] = (
    range(1, 10),
    (1, 1, 2, 3, 8, 20),
    (1, 2, 3),
    (0, 0, 1, 2, 5),
    # Eighths are exact in floats, so no verdict hangs on rounding. These nearly tie.
    [n / 8 for n in range(1, 13)],
    [base + n / 8 for base in (0, 1000, 1000, 2000) for n in (1, 2, 3)],
    [2.0**n for n in range(-3, 25)],
    # Beyond a made-up infinity, and so close that a small relative error turns them round.
    [base + n for base in (2**20, 2**21) for n in range(10)],
)


def graphs(random: Random, count: int, estimates: Estimates) -> list[Graph]:
    """Make `count` small graphs that grow in size, and then the large ones."""
    small = [random_graph(random, 3 + 11 * n // count, estimates) for n in range(count)]
    return small + large_graphs(random, estimates)


def reopening_graphs(random: Random, count: int) -> list[Graph]:
    return [random_graph(random, 5 + 6 * n // count, "admissible") for n in range(count)]


def random_graph(random: Random, n: int, estimates: Estimates) -> Graph:
    if estimates == "admissible" and random.random() < 0.5:
        return _late_savings(random, n)
    pairs = random.choice(FAMILIES)(random, n)
    pairs += _extras(random, n, pairs)
    goals = {n - 1, *random.sample(range(1, n), min(n - 1, random.choice((0, 0, 0, 1, 2))))}
    luck = random.random()
    if luck < 0.03:
        goals.add(0)
    elif luck < 0.09:
        pairs = [(a, b) for a, b in pairs if b not in goals]
    return named_graph(random, n, pairs, goals, random.choice(COSTS), estimates)


def _late_savings(random: Random, n: int) -> Graph:
    """Many small steps beat one long one, and the goal is far, so states reopen again and again."""
    names = ["S", *random.sample(LETTERS, n - 2), "G"]
    edges = [
        Edge(names[a], names[b], (b - a) ** 2 + random.randint(0, 1))
        for a in range(n - 1)
        for b in range(a + 1, n - 1)
        if b == a + 1 or random.random() < 0.6
    ]
    edges.append(Edge(names[-2], "G", n * n))
    if random.random() < 0.5:  # A rival that wins unless each saving is passed on.
        edges.append(Edge("S", "G", n * n + random.randint(n, 3 * n)))
    graph = Graph("S", ("G",), tuple(_shuffled(random, edges)), tuple(names)).completed()
    return with_heuristic(random, graph, "admissible")


def _diamonds(first: int, count: int) -> Pairs:
    """Make a chain that doubles the number of paths with every three nodes."""
    tops = range(first, first + 3 * count, 3)
    return [(a + i, a + j) for a in tops for i, j in ((0, 1), (0, 2), (1, 3), (2, 3))]


def large_graphs(random: Random, estimates: Estimates) -> list[Graph]:
    """Make the graphs that show too much work.

    They are diamonds before, apart from and beside a goal, a dense graph, a wide one, and a long
    plan.
    """

    def plain(pairs: Pairs, costs: Costs, estimates: Estimates = estimates) -> Graph:
        n = max(b for _, b in pairs) + 1
        return replace(named_graph(random, n, pairs, {n - 1}, costs, estimates), states="names")

    def level(pairs: Pairs) -> Graph:
        """Nothing tells one path from another, so only a closed set keeps them from multiplying."""
        graph = plain(pairs, [1], "none")
        heuristic = {n: float(n != "G") for n in graph.nodes if estimates != "none"}
        return replace(graph, heuristic=heuristic)

    beside = [(0, 1), (0, 51), (0, 101), *_diamonds(1, 16), *_diamonds(51, 16)]
    # A crowded frontier whose costs keep falling a little: it shows a damaged heap, or a tolerance.
    dense = [(a, b) for a in range(24) for b in random.sample(range(24), 8)] + [(23, 24)]
    wide = named_graph(random, 150, grid(random, 150), {149}, COSTS[0], estimates)
    return [
        level(_diamonds(0, 10)),
        # No order of successors finds this goal early, as nothing leads to it.
        level([*_diamonds(0, 10), (31, 32)]),
        level(beside + [(a, a + 1) for a in range(101, 140)]),
        plain(dense, [n / 64 for n in range(1, 41)]),
        replace(wide, states="opaque"),
        plain([(a, a + 1) for a in range(1100)], COSTS[0]),
    ]


def _extras(random: Random, n: int, pairs: Pairs) -> Pairs:
    """Add self-loops, parallel edges and cycles."""
    extras = []
    node = random.randrange(n)
    if random.random() < 0.2:
        extras.append((node, node))
    for chance, flipped in ((0.3, False), (0.5, True), (0.3, True)):
        if pairs and random.random() < chance:
            a, b = random.choice(pairs)
            if flipped:
                extras.append((b, a))
            else:
                extras.append((a, b))
    return extras


def named_graph(
    random: Random,
    n: int,
    pairs: Pairs,
    goals: set[int],
    costs: Costs,
    estimates: Estimates,
) -> Graph:
    """Name the nodes and actions, so that no alphabetical tie-break follows the structure."""
    pool: Sequence[str] = LETTERS
    if n > len(LETTERS):
        pool = [f"N{number}" for number in range(n)]
    names = ["S", *random.sample(pool, n - 1)]
    if n > 1:
        names[-1] = "G"
    pairs = _shuffled(random, pairs)
    shared = random.random() < 0.4
    taken = [0] * n
    edges = []
    for (a, b), cost in zip(pairs, random.choices(costs, k=len(pairs)), strict=True):
        action = ""
        if shared and taken[a] < len(SHARED_ACTIONS):
            action = SHARED_ACTIONS[taken[a]]
        taken[a] += 1
        edges.append(Edge(names[a], names[b], cost, action))
    states = random.choice(STATES)
    # With numbers for states, the first node listed is 0, which is falsy.
    nodes = tuple(_shuffled(random, names))
    graph = Graph("S", tuple(names[g] for g in sorted(goals)), tuple(edges), nodes, {}, states)
    if estimates != "none":
        graph.heuristic.update(_heuristic(random, graph, estimates))
    return graph.completed()


def _shuffled(random: Random, items: list[T]) -> list[T]:
    """This is faster than `random.shuffle`, which draws each index in Python."""
    return sorted(items, key=lambda _: random.random())


def with_heuristic(random: Random, graph: Graph, estimates: Estimates) -> Graph:
    if estimates == "none":
        return graph
    return replace(graph, heuristic=_heuristic(random, graph, estimates))


def _heuristic(random: Random, graph: Graph, estimates: Estimates) -> dict[str, float]:
    if estimates == "arbitrary":
        scale = random.choice((1, 1, 1 / 8))
        h: dict[str, float] = dict.fromkeys(graph.nodes, 0)
        for node in graph.nodes:
            if node not in graph.goals:
                h[node] = random.randint(0, 9) * scale
        return h
    space = graph_space(graph)
    truth = true_costs(space)
    ceiling = max((cost for cost in truth.values() if cost < math.inf), default=0) + 2
    shares = [0.25, 0.5, 0.75, 1, 1, 1]
    if estimates == "admissible":
        shares = [0, 0, 1, 1, 0.5]
    drawn = zip(graph.nodes, random.choices(shares, k=len(graph.nodes)), strict=True)
    h = {n: math.floor(min(truth[n], ceiling) * share * 8) / 8 for n, share in drawn}
    if estimates == "admissible":
        return h
    # Let each node also leave for a goal at the price h. Exact costs there are consistent.
    for node in graph.nodes:
        space.moves[node].append(("exit", "", h[node]))
    space.moves["exit"] = []
    lowered = true_costs(space._replace(goals=frozenset(["exit"])))
    return {node: lowered[node] for node in graph.nodes}


def graph_space(graph: Graph) -> Space:
    moves: dict[Key, list[tuple[Key, str, float]]] = {node: [] for node in graph.nodes}
    for edge in graph.edges:
        moves[edge.source].append((edge.target, edge.action, edge.cost))
    h: dict[Key, float] = {node: graph.heuristic.get(node, 0) for node in graph.nodes}
    return Space(graph.start, moves, frozenset(graph.goals), h)
