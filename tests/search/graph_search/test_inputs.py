"""What the generated graphs must hold."""

import math
from itertools import combinations

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st
from search.generated import inputs
from search.oracles import distances_to_goals, randoms

from grader.search.graph_search.inputs import random_graph


@given(randoms, st.integers(3, 12), st.sampled_from(["consistent", "admissible"]))
def test_generated_heuristics_keep_their_promises(random, size, estimates):
    graph = random_graph(random, size, estimates)
    h, truth = graph.heuristic, distances_to_goals(graph)
    assert all(0 <= h[node] <= truth[node] for node in graph.nodes)
    if estimates == "consistent":
        assert all(h[edge.source] <= edge.cost + h[edge.target] for edge in graph.edges)


SEARCHES = ("dfs", "bfs", "ucs", "greedy", "astar")


def features(case):
    graph = case.graph
    network = nx.MultiDiGraph()
    network.add_nodes_from(graph.nodes)
    network.add_weighted_edges_from((e.source, e.target, e.cost) for e in graph.edges)
    # What cannot be reached tests nothing.
    g = nx.single_source_dijkstra_path_length(network, graph.start)
    edges = [edge for edge in graph.edges if edge.source in g]
    f = [g[node] + graph.heuristic.get(node, 0) for node in g]
    return {
        "cycle": any(
            len(part) > 1 for part in nx.strongly_connected_components(network.subgraph(g))
        ),
        "self-loop": any(edge.source == edge.target for edge in edges),
        "parallel edges": len({(edge.source, edge.target) for edge in edges}) < len(edges),
        "several goals": len(g.keys() & graph.goals) > 1,
        "start is a goal": graph.start in graph.goals,
        "no goal in reach": not g.keys() & graph.goals,
        "zero cost": any(edge.cost == 0 for edge in edges),
        "fractional cost": any(edge.cost % 1 for edge in edges),
        "near tie": any(a != b and math.isclose(a, b, rel_tol=1e-3) for a, b in combinations(f, 2)),
        "shared action": len({edge.action for edge in edges}) < len(edges),
        "state 0": graph.states == "numbers" and graph.nodes[0] in g,
        "unordered states": graph.states == "opaque",
    }


@pytest.mark.parametrize("question", SEARCHES)
def test_generated_graphs_have_every_feature(question):
    found = [features(case) for case in inputs(question) if len(case.graph.nodes) < 100]
    assert len(found) >= 300
    assert [name for name in found[0] if sum(graph[name] for graph in found) < 3] == []
