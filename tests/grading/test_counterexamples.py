"""Generated inputs and their counterexamples, as a student meets them."""

from itertools import takewhile
from textwrap import dedent

import pytest
from programs import BY_ID
from search.generated import graded
from support import DETOUR, ROOT, invoke_json, run, submission, write
from sweeps import swept


def printed_case_file(out):
    heading, *lines = out[out.rindex("\n", 0, out.index("save this as")) + 1 :].splitlines()
    assert "small.yaml" in heading
    return dedent("\n".join(takewhile(str.strip, lines))) + "\n"


@pytest.mark.parametrize(
    "program",
    [
        swept("dfs/no_closed_set"),
        swept("bfs/skips_falsy_states"),
        "ucs/closes_on_insertion",
        swept("ucs/crashes_on_parallel_edges"),
        swept("astar/sums_estimates"),
        "corners/ForbidsReentry",
        swept("corners_heuristic/chain_of_nearest_corners"),
        "food_heuristic/way_to_dot_that_looks_nearest",
        swept("closest_dot/closest_by_manhattan"),
    ],
)
def test_the_printed_case_file_reruns_the_same_failure(program, tmp_path):
    done, first = graded(program, tmp_path / "work")
    (tmp_path / "small.yaml").write_text(printed_case_file(done.out), encoding="utf-8")
    rerun, result = invoke_json(tmp_path / "work", "-t", "small.yaml", cwd=tmp_path)
    [again] = result["questions"][0]["cases"]
    assert done.status == rerun.status == 1
    for key in ("status", "rule", "message"):
        assert again[key] == first[key]
    assert again["counterexample"]["input"] == first["counterexample"]["input"]


def test_a_saved_case_is_rerun_by_its_file_though_a_case_has_its_name(tmp_path):
    work = submission(tmp_path / "work", search="def uniform_cost_search(problem): return []")
    write(tmp_path, {"mine/free_cycle.yaml": DETOUR})
    done, result = invoke_json(work, "-t", "mine/free_cycle.yaml", "--html", "a.html", cwd=tmp_path)
    command = f"grader grade {work} -t mine/free_cycle.yaml"
    assert f"Rerun: {command}" in done.out and command in (tmp_path / "a.html").read_text("utf-8")
    assert result["questions"][0]["cases"][0]["case_file"] == "mine/free_cycle.yaml"
    done, result = invoke_json(work, "-t", ROOT / "test_cases/ucs/free_cycle.yaml", cwd=tmp_path)
    assert f"Rerun: grader grade {work} -t ucs/free_cycle\n" in done.out
    assert "case_file" not in result["questions"][0]["cases"][0]


@pytest.mark.parametrize("seconds, shared", [(0.02, True), (9, False)])
def test_a_timeout_says_when_earlier_inputs_used_the_time(tmp_path, seconds, shared):
    code = f"""
        import time
        def breadth_first_search(problem, right=breadth_first_search):
            end = time.process_time() + {seconds}
            while time.process_time() < end: pass
            return right(problem)
    """
    folder = submission(tmp_path / "s", search=dedent(code))
    _, result = invoke_json(folder, "-t", "bfs/generated", "--timeout", 0.4)
    [case] = result["questions"][0]["cases"]
    assert case["status"] == "timed_out"
    assert any("share one time limit" in note for note in case["notes"]) == shared


def test_another_seed_gives_the_program_other_inputs(tmp_path):
    # Shrinking may reach the same input from any seed, but a timeout is not shrunk.
    def first_graph(name, *seed):
        folder = BY_ID["bfs/always_none"].submit(tmp_path / name)
        with (folder / "search.py").open("a", encoding="utf-8") as file:
            file.write("def breadth_first_search(problem):\n    while True: pass\n")
        _, result = invoke_json(folder, "-t", "bfs/generated", "--timeout", 0.2, *seed)
        return result["questions"][0]["cases"][0]["counterexample"]["input"]

    assert first_graph("a") == first_graph("b", "--seed", 1) != first_graph("c", "--seed", 2)


# The first program walks through sets of states, so its own order hangs on their hashes.
@pytest.mark.parametrize("program", ["ucs/crashes_on_parallel_edges", swept("astar/leaves_h_out")])
def test_the_hash_seed_changes_no_result(program, tmp_path):
    first, second = (
        graded(program, tmp_path / seed, run, env={"PYTHONHASHSEED": seed})[1]
        for seed in ("1", "77")
    )
    assert first["counterexample"]["shrunk"]
    assert first == second
