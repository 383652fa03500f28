"""grader grade --debug"""

import subprocess
import sys

import pytest
from support import DETOUR, invoke, small_course, submission

STOPS = """
def uniform_cost_search(problem, solve=uniform_cost_search):
    import time
    time.sleep(0.2)
    start = problem.start_state()
    breakpoint()
    return solve(problem)
"""


@pytest.mark.parametrize(("last", "status"), [("c", 0), ("q", 130)])
def test_a_breakpoint_gives_a_prompt_with_no_time_limit(tmp_path, last, status):
    submission(tmp_path / "student", search=STOPS)
    arguments = ["--course", small_course(tmp_path / "c"), "-t", "ucs/detour", "--timeout", "0.01"]
    done = subprocess.run(
        [sys.executable, "-m", "grader", *arguments, "--debug"],
        input=f"p start * 3\n{last}\ny\n",
        cwd=tmp_path,
        capture_output=True,
        text=True,
        timeout=150,
    )
    assert "uniform_cost_search()" in done.stdout
    assert "(Pdb) 'SSS'" in done.stdout
    assert ("1 of 1 passed" in done.stdout) == (last == "c")
    # From Python 3.14, `quit` ends the process itself.
    assert done.returncode == status or (last == "q" and sys.version_info >= (3, 14))


@pytest.mark.parametrize(
    ("arguments", "fix"),
    [
        ("grade --debug", "Name exactly one"),
        ("grade --debug -t detour", "this chooses 2"),
        ("grade --debug -t ucs/secret --show-hidden", "is hidden"),
        ("grade --debug -t ucs/detour --require-confinement", "without any protection"),
        ("batch student --out out --debug", "No such option"),
    ],
)
def test_it_is_refused_before_any_code_runs(tmp_path, arguments, fix):
    cases = {"ucs/detour": DETOUR, "bfs/detour": DETOUR, "ucs/secret": DETOUR + "hidden: true"}
    submission(tmp_path / "student", search="print('it ran')")
    done = invoke(*arguments.split(), "--course", small_course(tmp_path / "c", cases), cwd=tmp_path)
    assert (done.status, done.out) == (2, "")
    assert fix in done.err
