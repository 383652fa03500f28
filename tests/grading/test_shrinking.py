"""Generated inputs and their counterexamples, as a student meets them."""

import math
from itertools import combinations, takewhile
from textwrap import dedent

import networkx as nx
import pytest
from programs import PROGRAMS
from support import default_course, run_json

from grader.grading.selection import select

SEARCHES = ("dfs", "bfs", "ucs", "greedy", "astar")
BY_ID = {program.id: program for program in PROGRAMS}


def graded(program, folder, *arguments, **options):
    """The run, and the program's generated case."""
    case = f"{BY_ID[program].question}/generated"
    done, result = run_json(BY_ID[program].submit(folder), "-t", case, *arguments, **options)
    return done, result["questions"][0]["cases"][0]


def printed_case_file(out):
    heading, *lines = out[out.rindex("\n", 0, out.index("Save this as")) + 1 :].splitlines()
    assert "small.yaml" in heading
    return dedent("\n".join(takewhile(str.strip, lines))) + "\n"


def inputs(question, seed=1):
    [part] = select(default_course(), cases=[f"{question}/generated"])
    [item] = part.items
    return item.case.inputs(f"{seed}/{item.id}")


@pytest.mark.parametrize(
    "program",
    [
        "dfs/tree_search",
        "bfs/skips_falsy_states",
        "ucs/closes_on_insertion",
        "ucs/crashes_on_parallel_edges",
        "astar/sums_estimates",
        "corners/ForbidsReentry",
        "corners_heuristic/chain_of_nearest_corners",
        "food_heuristic/way_to_dot_that_looks_nearest",
        "closest_dot/closest_by_manhattan",
    ],
)
def test_the_printed_case_file_reruns_the_same_failure(program, tmp_path):
    done, first = graded(program, tmp_path / "work")
    (tmp_path / "small.yaml").write_text(printed_case_file(done.out), encoding="utf-8")
    rerun, result = run_json(tmp_path / "work", "-t", "small.yaml", cwd=tmp_path)
    [again] = result["questions"][0]["cases"]
    assert done.status == rerun.status == 1
    for key in ("status", "rule", "message"):
        assert again[key] == first[key]
    assert again["counterexample"]["input"] == first["counterexample"]["input"]


def test_another_seed_gives_the_program_other_inputs(tmp_path):
    # Shrinking may reach the same input from any seed, but a timeout is not shrunk.
    def first_graph(name, *seed):
        folder = BY_ID["bfs/always_none"].submit(tmp_path / name)
        with (folder / "search.py").open("a", encoding="utf-8") as file:
            file.write("def breadth_first_search(problem):\n    while True: pass\n")
        _, result = run_json(folder, "-t", "bfs/generated", "--timeout", 0.2, *seed)
        return result["questions"][0]["cases"][0]["counterexample"]["input"]

    assert first_graph("a") == first_graph("b", "--seed", 1) != first_graph("c", "--seed", 2)


@pytest.mark.parametrize("question", ["ucs", "corners", "food_heuristic", "closest_dot"])
def test_most_inputs_are_new_under_another_seed(question):
    first, second = ({repr(case) for case in inputs(question, seed)} for seed in (2, 1))
    assert len(first & second) < len(first) / 2


# The first program walks through sets of states, so its own order hangs on their hashes.
@pytest.mark.parametrize("program", ["ucs/crashes_on_parallel_edges", "astar/leaves_h_out"])
def test_the_hash_seed_changes_no_result(program, tmp_path):
    first, second = (
        graded(program, tmp_path / seed, env={"PYTHONHASHSEED": seed})[1] for seed in ("1", "77")
    )
    assert first["counterexample"]["shrunk"]
    assert first == second


@pytest.mark.parametrize(
    ("program", "noted"), [("bfs/list_as_closed_set", True), ("bfs/early_goal_test", False)]
)
def test_a_list_as_closed_set_earns_a_note_and_loses_nothing(program, noted, tmp_path):
    done, case = graded(program, tmp_path / "work")
    assert (done.status, case["status"]) == (0, "passed")
    assert any("quadratic" in note for note in case["notes"]) == noted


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


@pytest.mark.parametrize(
    "question", ["corners", "corners_heuristic", "food_heuristic", "closest_dot"]
)
def test_there_are_a_hundred_distinct_layouts(question):
    assert len({case.layout for case in inputs(question)}) >= 100
