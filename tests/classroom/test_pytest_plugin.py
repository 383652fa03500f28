"""Plain `pytest` in a hand-out."""

import os
import shutil
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from classroom.test_handout import BFS, hand_out
from reports.test_github import WRONG
from support import DETOUR, run_json, small_course, submission, with_bytecode, write

FOOD = "problem: food\nlayout: |\n  %%%%%%%\n  %. P .%\n  %%%%%%%\n"
STRENGTH = f"kind: heuristic_strength\n{FOOD}tiers: [{{at_most: 100, points: 1}}]\n"
# Too high only on the layout of the other case.
OVERESTIMATE = """
def food_heuristic(state, problem, sound=food_heuristic):
    return sound(state, problem) * (9 if len(problem.maze.food) == 1 else 1)
"""


def run_pytest(folder, *arguments):
    command = [sys.executable, "-m", "pytest", "--junitxml=out.xml", *arguments]
    env = {**os.environ, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    subprocess.run(command, cwd=folder, env=env, capture_output=True, timeout=100)
    tests = ElementTree.parse(folder / "out.xml").iter("testcase")
    return {test.get("name"): next(iter(test), None) for test in tests}


@pytest.fixture(scope="module")
def handout(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pytest")
    cases = {"ucs/detour": DETOUR, "bfs/detour": BFS, "food/strength": STRENGTH}
    cases["food/valid"] = "kind: heuristic\n" + FOOD.replace("%. P", "%  P")
    out = hand_out(folder / "out", small_course(folder / "c", cases))
    shutil.rmtree(out / "student")
    submission(out / "student", search=WRONG, heuristics=OVERESTIMATE)
    return with_bytecode(out)


def test_each_case_has_the_graders_verdict_and_message(handout):
    tests = run_pytest(handout)
    _, result = run_json(handout / "student", cwd=handout)
    cases = {case["id"]: case for q in result["questions"] for case in q["cases"]}
    assert tests.keys() == cases.keys()
    assert tests.pop("bfs/detour") is None
    for name, outcome in tests.items():
        assert outcome.tag == {"failed": "failure", "skipped": "skipped"}[cases[name]["status"]]
        assert cases[name]["message"] in " ".join(outcome.text.split())
    assert run_pytest(handout, "--lf").keys() == {"ucs/detour", "food/valid"}


def test_a_case_chosen_alone_keeps_its_verdict(handout):
    [(name, outcome)] = run_pytest(handout, "-k", "strength").items()
    assert (name, outcome.tag) == ("food/strength", "skipped")


def test_it_does_nothing_in_an_unrelated_project(tmp_path):
    test = "import sys\ndef test_alone():\n    assert 'grader.assignment' not in sys.modules\n"
    small_course(write(tmp_path, {"test_it.py": test}) / "test_cases")
    assert run_pytest(tmp_path, "-p", "grader.pytest_plugin") == {"test_alone": None}
