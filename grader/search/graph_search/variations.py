"""Change one feature of a graph, to see whether that feature is what a search fails on."""

import math
from collections.abc import Callable

from msgspec.structs import replace

from grader.search.graph_search.graph import Graph


def _scaled(graph: Graph, factor: float) -> Graph:
    """Multiply every cost and estimate.

    `factor` is a power of two, so that no comparison of sums changes.
    """
    edges = tuple(replace(edge, cost=edge.cost * factor) for edge in graph.edges)
    heuristic = {node: h * factor for node, h in graph.heuristic.items()}
    return replace(graph, edges=edges, heuristic=heuristic)


def _small_costs(graph: Graph) -> Graph:
    most = max((edge.cost for edge in graph.edges), default=0)
    if most > 100:
        return _scaled(graph, 2.0 ** (4 - math.ceil(math.log2(most))))
    return graph


def _large_costs(graph: Graph) -> Graph:
    if all(0 < edge.cost < 10**50 for edge in graph.edges):
        return _scaled(graph, 2**40)
    return graph


def other_costs(graph: Graph) -> Graph:
    edges = (replace(edge, cost=1 + 37 * (n * n + n) % 101) for n, edge in enumerate(graph.edges))
    return replace(graph, edges=tuple(edges))


def unit_costs(graph: Graph) -> Graph:
    return replace(graph, edges=tuple(replace(edge, cost=1) for edge in graph.edges))


WITHOUT: dict[str, Callable[[Graph], Graph]] = {
    "made_up_infinity": _small_costs,
    "costs_rounded": _large_costs,
}
"""For each mistake, a function that removes from a graph the feature that shows that mistake."""
