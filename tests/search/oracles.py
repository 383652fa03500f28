"""Random graphs, and their true distances by networkx."""

import math

import networkx as nx
from hypothesis import strategies as st

from grader.search.graph_search.graph import Graph
from grader.search.graph_search.worker import Edge

randoms = st.randoms(use_true_random=True)
ESTIMATES = {"greedy": "arbitrary", "astar": "admissible"}


@st.composite
def small_graphs(draw):
    """Drawn apart from the grader's own generator, so that they share no blind spot."""
    nodes = "SABCDEFG"[: draw(st.integers(1, 8))]
    node, cost = st.sampled_from(nodes), st.integers(0, 24).map(lambda n: n / 8)
    edges = draw(st.lists(st.builds(Edge, node, node, cost), min_size=len(nodes), max_size=24))
    goals = draw(st.lists(st.sampled_from(nodes[::-1]), min_size=1, max_size=2, unique=True))
    return Graph("S", tuple(goals), tuple(edges), tuple(nodes)).completed()


def distances_to_goals(graph, unit=False):
    backwards = nx.MultiDiGraph()
    backwards.add_nodes_from(graph.nodes)
    backwards.add_weighted_edges_from((e.target, e.source, unit or e.cost) for e in graph.edges)
    found = nx.multi_source_dijkstra_path_length(backwards, set(graph.goals))
    return {node: found.get(node, math.inf) for node in graph.nodes}
