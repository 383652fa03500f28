"""A line of the feedback runs the input that failed, in a hand-out that has no solutions."""

import re
import shutil

import pytest
from batch_support import Class
from support import ROOT, invoke, write

WRONG = {
    "stats.py": "\ndef median(numbers): return sorted(numbers)[len(numbers) // 2]\n",
    "routes.py": "\ndef cheapest_path(problem): return []\n",
    "tours.py": "\nTwoDots.is_goal = lambda self, state: False\n",
}


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    """The hand-out's cases, the right and the wrong work, and the feedback on the wrong."""
    folder = tmp_path_factory.mktemp("replay")
    course = shutil.copytree(ROOT / "tests/fixtures/v2/course", folder / "course")
    assert invoke("handout", folder / "handout", "--course", course).status == 0
    right = shutil.copytree(course / "reference", folder / "right")
    files = {name: (right / name).read_text() + code for name, code in WRONG.items()}
    room = Class(folder, course)
    wrong = write(room.input / "a", files)
    room.run("--seed", 987654321, "-q", "median", "-q", "cheapest_path", "-q", "two_dots")
    return folder / "handout/test_cases", right, wrong, room


def failure_in(room, question):
    cases = [case for one in room.result("a")["questions"] for case in one["cases"]]
    return next(case for case in cases if case["id"] == f"{question}/generated")


@pytest.mark.parametrize("question", ["median", "cheapest_path", "two_dots"])
def test_the_line_fails_as_the_feedback_says_and_passes_once_the_code_is_right(graded, question):
    handout, right, wrong, room = graded
    case = failure_in(room, question)
    failed = invoke("grade", wrong, "--course", handout, "--replay", case["replay"])
    assert failed.status == 1
    assert case["message"] in " ".join(failed.out.split())
    assert f"--replay {case['replay']}" in failed.out
    assert invoke("grade", right, "--course", handout, "--replay", case["replay"]).status == 0


def test_the_feedback_has_the_line_and_neither_the_seed_nor_a_case_file(graded):
    room = graded[-1]
    text = room.feedback("a")
    lines = re.findall(r"grader grade --replay (\S+)", text)
    assert failure_in(room, "median")["replay"] in lines
    assert "987654321" not in text
    assert "small.yaml" not in text


@pytest.mark.parametrize("damage", [lambda word: word[:-9], lambda word: "é" + word, str.lower])
def test_a_damaged_line_names_the_fix(graded, damage):
    handout, right, _, room = graded
    word = damage(failure_in(room, "median")["replay"])
    done = invoke("grade", right, "--course", handout, "--replay", word)
    assert done.status == 2
    assert "Copy the whole line" in done.err
