"""The oracles against networkx, the order rule against any tie-break, and shrinking."""

import math
from itertools import pairwise, permutations

import networkx as nx
import pytest
from grader.checks.closest_dot import ClosestDotCheck
from grader.checks.inputs import graphs, layouts
from grader.checks.search import SearchCheck
from grader.course.graph import Edge, Graph
from grader.rules.search import NAMES, Run, review
from grader.rules.space import true_costs
from grader.rules.tours import Tour, enumerate_states
from hypothesis import assume, given
from hypothesis import strategies as st
from msgspec.structs import replace
from programs import astar, bfs, closest_dot, ucs

from grader.grading.shrink import shrink
from grader.worlds.maze import Maze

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


def maze_distances(maze):
    grid = nx.grid_2d_graph(maze.width, maze.height)
    grid.remove_nodes_from(maze.walls)
    return dict(nx.all_pairs_shortest_path_length(grid))


def shortest_tour(distances, cell, targets):
    tours = (pairwise((cell, *order)) for order in permutations(targets))
    return min(sum(distances[a][b] for a, b in tour) for tour in tours)


@given(small_graphs(), st.booleans())
def test_true_costs_agree_with_networkx(graph, unit):
    assert true_costs(graphs.graph_space(graph), unit) == distances_to_goals(graph, unit)


@given(randoms)
def test_maze_distances_agree_with_networkx(random):
    maze = Maze(layouts.food_layout(random, gaps=True))
    for a, row in maze_distances(maze).items():
        assert [maze.distance(a, b) for b in maze.cells] == [
            row.get(b, math.inf) for b in maze.cells
        ]


@given(randoms, st.booleans(), st.sampled_from([0, math.inf]))
def test_tour_tables_agree_with_networkx(random, corners, enough):
    maze = Maze((layouts.corners_layout if corners else layouts.food_layout)(random))
    targets = maze.corners if corners else maze.food
    tour, distances = Tour(maze, targets), maze_distances(maze)
    table = enumerate_states(tour.start, tour.moves, tour.is_goal, enough)
    assert table.cheapest == shortest_tour(distances, maze.start, targets)
    costs = table.true_costs()
    assert costs.keys() == table.g.keys() if table.complete else tour.start in costs
    for state, cost in costs.items():
        assert cost == shortest_tour(distances, tour.position(state), tour.remaining(state))


@given(randoms, st.integers(3, 12), st.sampled_from(["consistent", "admissible"]))
def test_generated_heuristics_keep_their_promises(random, size, estimates):
    graph = graphs.random_graph(random, size, estimates)
    h, truth = graph.heuristic, distances_to_goals(graph)
    assert all(0 <= h[node] <= truth[node] for node in graph.nodes)
    if estimates == "consistent":
        assert all(h[edge.source] <= edge.cost + h[edge.target] for edge in graph.edges)


def search_at_random(algorithm, space, random):
    """A legal search, with a random tie-break, order of successors and time of marking."""
    marks_early = algorithm in ("dfs", "bfs", "greedy") and random.random() < 0.5
    frontier, closed, seen, trace = [(space.start, 0, [])], {}, {space.start}, []

    def rank(entry):
        state, g, plan = entry
        h = space.h[state]
        return {"dfs": -len(plan), "bfs": len(plan), "ucs": g, "greedy": h, "astar": g + h}[
            algorithm
        ]

    while frontier:
        random.shuffle(frontier)
        frontier.remove(entry := min(frontier, key=rank))
        state, g, plan = entry
        if state in space.goals:
            return Run(trace, plan)
        if state not in closed or (algorithm == "astar" and g < closed[state]):
            closed[state] = g
            trace.append(state)
            for child, action, cost in random.sample(space.moves[state], len(space.moves[state])):
                if not (marks_early and child in seen):
                    seen.add(child)
                    frontier.append((child, g + cost, [*plan, action]))
    return Run(trace, None)


@pytest.mark.parametrize("algorithm", NAMES)
@given(graph=small_graphs(), random=randoms)
def test_any_tie_break_and_order_of_successors_is_legal(algorithm, graph, random):
    truth = distances_to_goals(graph)
    h = {node: min(truth[node], random.randint(0, 24) / 8) for node in graph.nodes}
    generated = graphs.random_graph(random, 12, ESTIMATES.get(algorithm, "none"))
    for one in (replace(graph, heuristic=h), generated):
        case = SearchCheck(kind="search", algorithm=algorithm, graph=one)
        for _ in range(5):
            run = search_at_random(algorithm, case.space, random)
            assert review(algorithm, case.space, run, case.budget).breach is None


class InProcess:
    """Stands in for a worker, as these programs are trusted and the properties must be quick."""

    def __init__(self, program):
        self.program = program

    def ask(self, request):
        return request.answer(self)

    def find(self, module, name):
        return self.program


def shrunk_failure(program, cases):
    """The first of `cases` that fails, shrunk, after checking what shrinking must keep."""
    session = InProcess(program)
    case = next((case for case in cases if case.judge(session).rule), None)
    assume(case)
    rule = case.judge(session).rule
    small = shrink(case, lambda candidate: candidate.judge(session).rule == rule)
    assert small.judge(session).rule == rule
    assert small.complexity() <= case.complexity()
    return case, small


@pytest.mark.parametrize(
    ("algorithm", "program"),
    [("bfs", bfs.uses_a_stack), ("ucs", ucs.closes_on_insertion), ("astar", astar.leaves_h_out)],
)
@given(random=randoms)
def test_a_shrunk_graph_still_fails_and_is_no_larger(algorithm, program, random):
    made = (graphs.random_graph(random, 8, ESTIMATES.get(algorithm, "none")) for _ in range(50))
    cases = (SearchCheck(kind="search", algorithm=algorithm, graph=graph) for graph in made)
    case, small = shrunk_failure(program, cases)
    assert len(small.graph.nodes) <= len(case.graph.nodes)
    small.graph.check()
    truth = distances_to_goals(small.graph)
    assert all(h <= truth[node] for node, h in small.graph.heuristic.items())


@given(randoms)
def test_a_shrunk_layout_still_fails_and_is_no_larger(random):
    made = (layouts.food_layout(random, gaps=True) for _ in range(50))
    cases = (ClosestDotCheck(kind="closest_dot", layout=layout) for layout in made)
    case, small = shrunk_failure(closest_dot.depth_first, cases)
    assert len(small.maze.cells) <= len(case.maze.cells)
