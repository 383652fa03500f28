"""What a student reads."""

import os
import shlex
import subprocess
import sys
from contextlib import suppress

import pytest
from support import DETOUR, ROOT, invoke, run, small_course, submission

UCS_AS_BFS = "uniform_cost_search = breadth_first_search"


def test_a_failure_shows_the_graph_the_rule_the_reference_and_a_rerun(tmp_path):
    submission(tmp_path / "my work", search=UCS_AS_BFS)
    done = invoke("grade", "my work", "-t", "ucs/cheaper_detour", cwd=tmp_path)
    text = " ".join(done.out.split())
    for expected in (
        "The plan costs 4, but the cheapest (optimal) costs 3.",
        "S (start) ==3==> B",
        "Your order: S, >>B<<, A",
        "Reference order: S, A, B",
        "Reference plan: [S->A, A->B, B->G] (3 actions, cost 3)",
        "Diagnosis: Your search does exactly the same when the costs are changed",
    ):
        assert expected in text
    assert "Hint:" not in text  # The case's hint is about closing a state too early.
    [rerun] = [line for line in done.out.splitlines() if "Rerun: " in line]
    assert invoke(*shlex.split(rerun)[2:], cwd=tmp_path) == done


def test_a_maze_marks_the_bad_step(tmp_path):
    code = "def depth_first_search(problem): return ['South', 'South', 'South']"
    done = invoke("grade", submission(tmp_path / "s", search=code), "-t", "dfs/porch")
    assert "%.%  X%" in done.out
    assert "[South, South, >>South<<]" in done.out


def test_a_traceback_shows_only_the_students_frames(tmp_path):
    code = "def uniform_cost_search(problem):\n    return problem.successors(42)"
    done = invoke("grade", submission(tmp_path / "s", search=code), "-t", "ucs/whole_path")
    assert "42 is not a state of this problem" in done.out
    assert "| return problem.successors(42)" in done.out
    assert "graph.py" not in done.out and "searching.py" not in done.out


def test_a_failure_that_needs_an_earlier_call_offers_no_case_file(tmp_path):
    code = """
        def depth_first_search(problem, calls=[]):
            calls.append(1)
            return graph_search(problem, deque.pop) if len(calls) == 1 else None
    """
    done = invoke("grade", submission(tmp_path / "s", search=code), "-t", "dfs/generated")
    assert "something is kept from one call to the next" in " ".join(done.out.split())
    assert "small.yaml" not in done.out and "Hint" not in done.out


@pytest.mark.sweep
def test_fifty_failures_stay_readable(tmp_path):
    names = "depth_first_search = breadth_first_search = uniform_cost_search = greedy_search"
    code = f"{names} = astar_search = lambda *arguments: ['x']"
    questions = [word for q in ("dfs", "bfs", "ucs", "greedy", "astar") for word in ("-q", q)]
    done = invoke("grade", submission(tmp_path / "s", search=code), *questions)
    assert done.out.count(" 0 of ") == 5
    assert len(done.out.splitlines()) < 170


def test_a_console_without_the_letters_of_a_name(tmp_path):
    course = small_course(tmp_path / "c", {"ucs/towns": DETOUR.replace("B", "Timișoara")})
    console = {"PYTHONIOENCODING": "cp1252"}
    assert run("grade", ROOT / "reference", "--course", course, env=console).status == 0
    done = run(
        "grade", submission(tmp_path / "s", search=UCS_AS_BFS), "--course", course, env=console
    )
    assert (done.status, "Timi\\u0219oara" in done.out) == (1, True)


def in_terminal(**environment):
    ours, theirs = os.openpty()
    command = [sys.executable, "-m", "grader", "grade", ROOT / "reference", "-t", "dfs/porch"]
    env = {**os.environ, "TERM": "xterm", "NO_COLOR": "", **environment}
    process = subprocess.Popen(command, stdout=theirs, stderr=theirs, env=env)
    os.close(theirs)
    shown = b""
    with suppress(OSError):
        while b"Total" not in shown and (data := os.read(ours, 4096)):
            shown += data
    process.wait(30)
    os.close(ours)
    return shown.decode()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no pseudo-terminals")
def test_colour_and_progress_are_for_terminals():
    shown = in_terminal()
    assert "\x1b[" in shown and "Grading..." in shown
    assert "\x1b" not in in_terminal(NO_COLOR="1")
    piped = run("grade", ROOT / "reference", "-t", "dfs/porch")
    assert "\x1b" not in piped.out and piped.err == ""


def test_a_passed_case_that_is_shown_in_full_gives_its_note_once():
    done = invoke("grade", ROOT / "reference", "-t", "food_heuristic/strength")
    assert done.out.count("Checked at the") == 1
