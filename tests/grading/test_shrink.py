"""Shrinking keeps the failure, and makes the input small."""

import sys
from random import Random

import pytest
from hypothesis import assume, given
from programs.catalog import MOST_CELLS, MOST_NODES
from programs.graph_search import astar, bfs, ucs
from programs.problems import closest_dot
from search.oracles import ESTIMATES, distances_to_goals, randoms
from sweeps import swept

from grader.grading.shrink import shrink
from grader.search.common import mazes
from grader.search.graph_search.checks import SearchCheck
from grader.search.graph_search.inputs import large_graphs, random_graph
from grader.search.problems.checks import ClosestDotCheck


class InProcess:
    """Stands in for a worker, as these programs are trusted and the properties must be quick."""

    def __init__(self, program):
        self.program = program

    def ask(self, request):
        limit = sys.getrecursionlimit()  # A search sets its own.
        try:
            return request.answer(self)
        finally:
            sys.setrecursionlimit(limit)

    def find(self, module, name):
        return self.program


def shrunk_failure(program, cases):
    """The first of `cases` that fails, shrunk, after checking what shrinking must keep."""
    session = InProcess(program)
    case = next((case for case in cases if case.judge(session).rule), None)
    assume(case)
    rule = case.judge(session).rule

    def still_fails(candidate):
        return candidate.judge(session).rule == rule

    small = shrink(case, still_fails)
    assert still_fails(small)
    assert small.complexity() <= case.complexity()
    if small.complexity() == case.complexity():
        simpler = (one for one in case.smaller() if one.complexity() < case.complexity())
        assert not any(map(still_fails, simpler))
    return case, small


@pytest.mark.parametrize(
    ("algorithm", "program"),
    [
        swept("bfs", bfs.uses_a_stack),
        ("ucs", ucs.closes_on_insertion),
        swept("astar", astar.leaves_h_out),
    ],
)
@given(random=randoms)
def test_a_shrunk_graph_still_fails_and_is_small(algorithm, program, random):
    made = (random_graph(random, 8, ESTIMATES.get(algorithm, "none")) for _ in range(50))
    cases = (SearchCheck(kind="search", algorithm=algorithm, graph=graph) for graph in made)
    case, small = shrunk_failure(program, cases)
    assert len(small.graph.nodes) <= min(len(case.graph.nodes), MOST_NODES)
    small.graph.check()
    truth = distances_to_goals(small.graph)
    assert all(h <= truth[node] for node, h in small.graph.heuristic.items())


@given(randoms)
def test_a_shrunk_layout_still_fails_and_is_small(random):
    made = (mazes.food_layout(random, gaps=True) for _ in range(50))
    cases = (ClosestDotCheck(kind="closest_dot", layout=layout) for layout in made)
    case, small = shrunk_failure(closest_dot.depth_first, cases)
    assert len(small.maze.cells) <= min(len(case.maze.cells), MOST_CELLS)


@pytest.mark.parametrize("seed", range(3))
def test_a_failure_that_needs_many_paths_keeps_them_in_few_nodes(seed):
    diamonds = large_graphs(Random(seed), "none")[0]
    case = SearchCheck(kind="search", algorithm="ucs", graph=diamonds)
    session = InProcess(ucs.requeues_at_equal_cost)
    small = shrink(case, lambda candidate: candidate.judge(session).rule == "budget")
    assert len(small.graph.nodes) <= MOST_NODES < len(diamonds.nodes)
    small.graph.check()
