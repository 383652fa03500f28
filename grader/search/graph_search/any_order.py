"""A search that may expand states in any order: its budget, and graphs that are fair to it.

Such a search may keep no closed set, and may start again in rounds, as IDA* does. Its work then
grows with the number of paths, so the graphs must have few of them.
"""

import math
from collections import Counter
from itertools import pairwise
from random import Random

from msgspec.structs import replace

from grader.search.common.spaces import Space
from grader.search.graph_search import inputs
from grader.search.graph_search.graph import Graph
from grader.search.graph_search.rules import expansion_budget
from grader.search.graph_search.worker import Edge
from grader.worlds.spec import Key

MAX_WORK = 300_000
FAIR_WORK = 4000
"""Of a random graph, so that the slowest style gets through hundreds of them in a second or two."""
LONG_PLAN = 120


def budget(space: Space) -> int:
    """Allow three times the most work, since a debug print or two may repeat each expansion."""
    return 3 * most_work(space, MAX_WORK) + expansion_budget(space) + 500


def most_work(space: Space, cap: int) -> int:
    """Count the expansions of the slowest right style, or give `cap` if that is less."""
    sweeps = len(space.moves) * (len(space.moves) + 1)  # Bellman-Ford.
    if sweeps >= cap:
        return cap
    return min(cap, max(sweeps, _rounds_of_paths(space, cap), _rounds_of_walks(space, cap)))


def _rounds_of_paths(space: Space, cap: int) -> int:
    """Count every path without a cycle, once for each depth or g + h that can be a bound."""
    paths = 0
    longest = 0
    bounds = {space.h[space.start]}
    pending: list[tuple[Key, float, frozenset[Key]]] = [(space.start, 0, frozenset([space.start]))]
    while pending and paths * max(len(bounds), longest + 1) < cap:
        state, g, visited = pending.pop()
        paths += 1
        longest = max(longest, len(visited))
        for target, _, cost in space.moves[state]:
            bounds.add(g + cost + space.h[target])
            if target not in visited:
                pending.append((target, g + cost, visited | {target}))
    return paths * max(len(bounds), longest + 1)


def _rounds_of_walks(space: Space, cap: int) -> int:
    """Count the work of iterative deepening with no check for cycles.

    It ends when a round meets no new state.
    """
    layer = Counter([space.start])
    seen: set[Key] = set()
    walks = 0
    work = 0
    while work < cap:
        walks += layer.total()
        work += walks
        if seen >= layer.keys():
            break
        seen.update(layer)
        following = Counter[Key]()
        for state, ways in layer.items():
            for target, _, _ in space.moves[state]:
                following[target] += ways
        layer = following
    return work


def graphs(
    random: Random, count: int, estimates: inputs.Estimates, factor: float, unit: bool
) -> list[Graph]:
    """Make graphs for a search whose plan may cost `factor` times the least.

    With `unit`, every action costs 1.
    """

    def fitted(graph: Graph) -> Graph:
        if unit:
            graph = replace(graph, edges=tuple(replace(edge, cost=1) for edge in graph.edges))
        return inputs.with_heuristic(random, graph, estimates)

    made = list[Graph]()
    while len(made) < count:
        size = 3 + 9 * len(made) // count
        if unit:
            graph = fitted(inputs.random_graph(random, size, "none"))
        else:
            graph = inputs.random_graph(random, size, estimates)
        if most_work(inputs.graph_space(graph), FAIR_WORK) < FAIR_WORK:
            made.append(graph)
    cycle = [Edge("S", "A", 0), Edge("A", "B", 0), Edge("B", "A", 0)]
    names = ["S", *(f"N{n}" for n in range(1, LONG_PLAN)), "G"]
    chain = [Edge(a, b, random.randint(1, 9)) for a, b in pairwise(names)]
    if not unit:
        made += _near_misses(factor, informed=estimates != "none")
    for edges in ([*cycle, Edge("G", "S")], [*cycle, Edge("B", "G", 2)], chain):
        made.append(fitted(Graph("S", ("G",), tuple(edges)).completed()))
    return made


def _near_misses(factor: float, informed: bool) -> list[Graph]:
    """Make graphs whose direct way costs just too much.

    A heuristic with too much weight prefers that way.
    """
    edges = Edge("S", "G", math.floor(1000 * factor) + 1), Edge("S", "A", 1), Edge("A", "G", 999)
    heuristic = {}
    if informed:
        heuristic = {"S": 1000.0, "A": 999.0, "G": 0.0}
    return [Graph("S", ("G",), one, (), heuristic).completed() for one in (edges, edges[::-1])]
