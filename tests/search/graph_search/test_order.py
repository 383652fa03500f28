"""The order rule against any tie-break."""

import pytest
from hypothesis import given
from msgspec.structs import replace
from search.oracles import ESTIMATES, distances_to_goals, randoms, small_graphs
from sweeps import few

from grader.search.graph_search.checks import SearchCheck
from grader.search.graph_search.inputs import random_graph
from grader.search.graph_search.rules import NAMES, review
from grader.search.graph_search.worker import Run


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


@pytest.mark.parametrize("algorithm", few(NAMES, "dfs", "astar"))
@given(graph=small_graphs(), random=randoms)
def test_any_tie_break_and_order_of_successors_is_legal(algorithm, graph, random):
    truth = distances_to_goals(graph)
    h = {node: min(truth[node], random.randint(0, 24) / 8) for node in graph.nodes}
    generated = random_graph(random, 12, ESTIMATES.get(algorithm, "none"))
    for one in (replace(graph, heuristic=h), generated):
        case = SearchCheck(kind="search", algorithm=algorithm, graph=one)
        for _ in range(5):
            run = search_at_random(algorithm, case.space, random)
            assert review(algorithm, case.space, run, case.budget).violation is None
