"""The example course accepts every legal search, and shows a small tree for each classic bug."""

import re
import sys

import pytest
from minimax_programs import RIGHT, WRONG
from support import ROOT, invoke, write
from sweeps import few

from grader.assignment import grade, open_course
from grader.course.errors import CourseError

EXAMPLE = ROOT / "examples" / "minimax"


@pytest.fixture(scope="module")
def course():
    return open_course(EXAMPLE)


def judged(tmp_path, course, code, case):
    return grade(write(tmp_path, {"games.py": code}), course, cases=[case]).cases[0]


def on_tree(tmp_path, course, code, tree):
    text = f"question: alpha_beta\nkind: game_tree\nfunction: alpha_beta\ntree: {tree}"
    path = write(tmp_path, {"case.yaml": text}) / "case.yaml"
    return judged(tmp_path / "work", course, code, str(path))


def test_the_course_is_sound():
    assert invoke("verify", "--course", EXAMPLE, "--seeds", 1).status == 0


def test_the_topic_imports_only_the_authoring_interface():
    text = "".join(path.read_text() for path in (EXAMPLE / "game_trees").glob("*.py"))
    modules = re.findall(r"(?m)^\s*(?:from|import) (\w[\w.]*)", text)
    outside = {name for name in modules if name.split(".")[0] not in sys.stdlib_module_names}
    assert outside == {"grader.authoring"}


@pytest.mark.parametrize("name", few(RIGHT, "negamax", "shuffled"))
def test_a_legal_search_passes(tmp_path, course, name):
    case = judged(tmp_path, course, RIGHT[name], "alpha_beta/random_trees")
    assert case.status == "passed", case.message


@pytest.mark.parametrize("name", WRONG)
def test_a_bug_fails_on_a_small_tree(tmp_path, course, name):
    code, rule = WRONG[name]
    case = judged(tmp_path, course, code, "alpha_beta/random_trees")
    assert (case.status, case.rule) == ("failed", rule)
    assert case.counterexample.size <= 7 and case.counterexample.figures


@pytest.mark.parametrize(
    "read, rule",
    [
        ("aa ab ba", None),
        ("bb ba ab aa", None),
        ("aa ba ab aa", None),
        ("aa ab ba bb", "not_pruned"),
        ("aa ba", "not_proved"),
        ("aa ab bb", "not_proved"),
        ("", "not_proved"),
    ],
)
def test_the_leaves_must_prove_a_right_answer(tmp_path, course, read, rule):
    code = f"def alpha_beta(game):\n [*map(game.utility, {read.split()})]\n return 3, 'a'"
    assert on_tree(tmp_path, course, code, [[3, 5], [2, 9]]).rule == rule


@pytest.mark.parametrize("tree", ["3", "[]", "[1, []]", "[1, x]", "[1, {a: 2}]"])
def test_a_bad_tree_is_refused(tmp_path, course, tree):
    with pytest.raises(CourseError, match=r"Give either|A node is a whole number"):
        on_tree(tmp_path, course, "", tree)
