"""Simpler graphs to try in place of one that shows a failure."""

import math
from collections.abc import Callable, Iterator, Mapping
from itertools import product

from msgspec.structs import replace

from grader.search.graph_search.graph import Graph
from grader.search.graph_search.inputs import LETTERS
from grader.search.graph_search.worker import Edge

LARGE = 15
"""From this many nodes on, a failure may need a great number of paths, which no cut keeps."""


def complexity(graph: Graph) -> tuple[float, ...]:
    """Measure a graph for shrinking. The size counts most, and tidy names least."""
    numbers = [edge.cost for edge in graph.edges] + list(graph.heuristic.values())
    return (
        len(graph.nodes),
        len(graph.edges),
        len(graph.goals),
        graph.states != "names",
        sum(value % 1 != 0 for value in numbers),
        sum(edge.cost or 1.5 for edge in graph.edges) + sum(graph.heuristic.values()),
        sum("->" not in edge.action for edge in graph.edges),
        any(old != new for old, new in _tidy_names(graph).items()),
    )


def smaller(graph: Graph) -> Iterator[Graph]:
    others = [node for node in graph.nodes if node != graph.start]
    if len(graph.nodes) >= LARGE:
        yield _folded(graph, 8)
        yield _folded(graph, 4)
    size = len(others)
    while size:
        for first in range(0, len(others), size):
            yield _without(graph, set(others[first : first + size]))
        size //= 2
    for edge in graph.edges:
        if edge.source != edge.target:
            yield _merged(graph, edge)
            yield _bypassed(graph, edge)
            if edge.source == graph.start:
                yield _without(replace(graph, start=edge.target), {graph.start})
            if edge.target in graph.goals:
                yield _without(_with_goal(graph, edge.source), {edge.target} - {graph.start})
    for n in range(len(graph.edges)):
        yield replace(graph, edges=graph.edges[:n] + graph.edges[n + 1 :])
    for goal in graph.goals:
        yield replace(graph, goals=tuple(other for other in graph.goals if other != goal))
    yield replace(graph, states="names")
    yield from _simpler_numbers(graph)
    plain = tuple(replace(edge, action="") for edge in graph.edges)
    yield replace(graph, edges=plain).completed()
    yield _renamed(graph, _tidy_names(graph))


def _simpler_numbers(graph: Graph) -> Iterator[Graph]:
    ranks = {cost: n for n, cost in enumerate(sorted({0, *(e.cost for e in graph.edges)}))}
    changes: tuple[Callable[[float], float], ...] = (
        lambda value: min(value, 1),
        lambda value: ranks.get(value, 0),
        lambda value: value * 8,
        lambda value: math.ceil(value / 16),
        lambda value: math.ceil(value / 2),
    )
    for change in changes:
        edges = tuple(replace(edge, cost=change(edge.cost)) for edge in graph.edges)
        yield replace(
            graph, edges=edges, heuristic={n: change(h) for n, h in graph.heuristic.items()}
        )
    yield replace(graph, heuristic=dict.fromkeys(graph.heuristic, 0))
    for node, h in graph.heuristic.items():
        for value in _lower(h):
            yield replace(graph, heuristic={**graph.heuristic, node: value})
    for n, edge in enumerate(graph.edges):
        for value in (1, *_lower(edge.cost)):
            edges = (*graph.edges[:n], replace(edge, cost=value), *graph.edges[n + 1 :])
            yield replace(graph, edges=edges)


def _lower(value: float) -> list[float]:
    whole = math.floor(value)
    return sorted(
        v for v in {0, 1, 2, 3, whole // 16, whole // 2, whole - 1, whole} if 0 <= v < value
    )


def _with_goal(graph: Graph, node: str) -> Graph:
    drop = graph.heuristic.get(node, 0)
    heuristic = {other: max(h - drop, 0) for other, h in graph.heuristic.items()}
    return replace(graph, goals=tuple(dict.fromkeys((*graph.goals, node))), heuristic=heuristic)


def _without(graph: Graph, nodes: set[str]) -> Graph:
    return replace(
        graph,
        nodes=tuple(node for node in graph.nodes if node not in nodes),
        goals=tuple(goal for goal in graph.goals if goal not in nodes),
        edges=tuple(e for e in graph.edges if e.source not in nodes and e.target not in nodes),
        heuristic={node: h for node, h in graph.heuristic.items() if node not in nodes},
    )


def _merged(graph: Graph, edge: Edge) -> Graph:
    """Contract an edge."""
    rest = replace(graph, edges=tuple(other for other in graph.edges if other is not edge))
    return _renamed(rest, {edge.source: edge.target})


def _bypassed(graph: Graph, edge: Edge) -> Graph:
    """Replace an edge's source by edges that go straight past it, at the summed cost."""
    if edge.source == graph.start:
        return graph
    edges = list(graph.edges)
    for n, before in enumerate(edges):
        if before.target == edge.source:
            edges[n] = Edge(before.source, edge.target, before.cost + edge.cost, before.action)
    return _renamed(_without(replace(graph, edges=tuple(edges)), {edge.source}), {})


def _folded(graph: Graph, most: int) -> Graph:
    """Keep every path, but replace each node that has at most `most` ways through it by edges."""
    into: dict[str, list[Edge]] = {node: [] for node in graph.nodes}
    out: dict[str, list[Edge]] = {node: [] for node in graph.nodes}

    def add(edge: Edge) -> None:
        out[edge.source].append(edge)
        into[edge.target].append(edge)

    for edge in graph.edges:
        add(edge)
    inner = [node for node in graph.nodes if node != graph.start and node not in graph.goals]
    for node in sorted(inner, key=lambda node: len(into[node]) * len(out[node])):
        before = [edge for edge in into[node] if edge.source in out]
        after = [edge for edge in out[node] if edge.target in out]
        if len(before) * len(after) <= most and all(edge.target != node for edge in after):
            del out[node]
            for first, second in product(before, after):
                add(Edge(first.source, second.target, first.cost + second.cost))
    edges = tuple(edge for row in out.values() for edge in row)
    return _without(replace(graph, edges=edges), into.keys() - out.keys()).completed()


def _renamed(graph: Graph, names: Mapping[str, str]) -> Graph:
    def new(node: str) -> str:
        return names.get(node, node)

    edges = []
    taken = set()
    for edge in graph.edges:
        kept = "->" not in edge.action and (new(edge.source), edge.action) not in taken
        taken.add((new(edge.source), edge.action))
        action = ""
        if kept:
            action = edge.action
        edges.append(Edge(new(edge.source), new(edge.target), edge.cost, action))
    heuristic: dict[str, float] = {}
    for node, h in graph.heuristic.items():
        heuristic[new(node)] = min(h, heuristic.get(new(node), h))
    goals, nodes = (tuple(dict.fromkeys(map(new, part))) for part in (graph.goals, graph.nodes))
    return Graph(new(graph.start), goals, tuple(edges), nodes, heuristic, graph.states).completed()


def _tidy_names(graph: Graph) -> dict[str, str]:
    """Name the nodes S, G and then the first letters, in their old alphabetical order."""
    names = {**dict.fromkeys(graph.goals[:1], "G"), graph.start: "S"}
    rest = sorted(node for node in graph.nodes if node not in names)
    if len(rest) <= len(LETTERS):
        return {**names, **dict(zip(rest, LETTERS, strict=False))}
    return {}
