"""Test files that use gradescope-utils: their points, and what stays hidden."""

import json
from textwrap import dedent

import pytest
from publish_support import on_gradescope, succeeds, unpacked_package
from support import write

from grader.assignment import grade, open_course
from grader.course.errors import CourseError
from grader.kinds.tests.cutting import cut_files
from grader.kinds.tests.records import Cut
from grader.reports.failure import explain

SOLUTION = "def double(n):\n    return 2 * n\n"
IMPORTS = """
import unittest
from gradescope_utils.autograder_utils.decorators import *
from gradescope_utils.autograder_utils.files import check_submitted_files
from sums import double
"""
TESTS = f'''"""All but test_secret_large can be run at home."""
{IMPORTS}
from helpers import SMALL, secret_pairs

SECRET_INPUTS = [70001]
SECRET_INPUTS.append(70002)


def read(name):
    return int(open(f"data/{{name}}.txt").read())


def test_pair(a, b):
    """A helper, which unittest would not run."""


class Doubling(unittest.TestCase):
    def setUp(self):
        self.one = read("one")
        self.secret_value = read("secret_number")

    # A secret comment.
    @weight(3)
    @number("2.1")
    @visibility("after_due_date")
    def test_secret_large(self):
        """A secret docstring."""
        for n in [*SECRET_INPUTS, self.secret_value]:
            self.assertEqual(double(n), n + n)
        # Another secret comment.

    # This comment stays.
    @weight(1)
    @number(1.1)
    @tags("easy")
    def test_one(self):
        self.assertEqual(double(self.one), 2)

    @partial_credit(4)
    def test_each(self, set_score=None):
        set_score(0)
        for right, n in enumerate(SMALL, 1):
            self.assertEqual(double(n), n + n)
            set_score(right)

    @weight(1)
    @hide_errors("Think of signs.")
    def test_negative(self):
        self.assertEqual(double(-8), -16)

    def test_files(self):
        self.assertEqual(check_submitted_files(["sums.py"]), [])

    @leaderboard("speed")
    def test_board(self, set_leaderboard_value=None):
        set_leaderboard_value(double(1))

    @unittest.skip("Not this year.")
    @visibility("hidden")
    def test_secret_skipped(self):
        self.assertEqual(double(70005), 0)


class SecretClass(unittest.TestCase):
    @weight(2)
    @visibility("hidden")
    def test_one(self):
        for n, twice in secret_pairs():
            self.assertEqual(double(n), twice)
'''
BESIDE = {
    "q/helpers.py": "SMALL = [1, 2, 3, 4]\ndef secret_pairs():\n    return [(70003, 140006)]\n",
    "q/data/one.txt": "1",
    "q/data/secret_number.txt": "70004",
}
PARTLY_RIGHT = "def double(n):\n    return 2 * n if 0 < n < 3 else 0\n"


def course_with(folder, tests, more=BESIDE, keys=""):
    files = {
        "course.yaml": "title: Sums\nquestions:\n  - {id: q, points: 11}\n",
        "reference/sums.py": SOLUTION,
        "q/test_sums.py": tests,
        "q/t.yaml": f"kind: tests\nfile: test_sums.py\n{keys}",
    }
    return write(folder, files | more) / "course.yaml"


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return open_course(course_with(tmp_path_factory.mktemp("course"), TESTS))


def by_name(result):
    return {case.id.partition(".")[2]: case for case in result.cases}


def text_in(folder):
    paths = [path for path in folder.rglob("*") if path.is_file()]
    return "".join(path.name + path.read_text() for path in paths).lower()


def test_the_decorators_give_the_points(course, tmp_path):
    result = grade(write(tmp_path, {"sums.py": PARTLY_RIGHT}), course, counts=True)
    cases = by_name(result)
    assert {name: (case.score, case.max_score) for name, case in cases.items()} == {
        "test_one": (1, 1),
        "test_each": (2, 4),
        "test_negative": (0, 1),
        "test_files": (0, 0),
        "test_board": (0, 0),
        "test_secret_large": (0, 3),
        "SecretClass.test_one": (0, 2),
    }
    assert not any(case.doubt for case in result.cases)
    assert cases["test_files"].status == cases["test_board"].status == "passed"
    said = explain(cases["test_negative"])
    assert "Think of signs." in said and "-16" not in said


def test_a_forged_partial_score_falls_to_that_of_the_stand_in(course, tmp_path):
    forger = """
        import sys
        def double(n):
            if n == 3:
                sys._getframe(1).f_locals.get("set_score", int)(4)
            return 2 * n if n < 3 else 0
    """
    work = write(tmp_path, {"sums.py": forger})
    (case,) = grade(work, course, cases=["q/t.test_each"], counts=True).cases
    assert case.score == 2 and case.doubt


def test_a_visible_test_runs_beside_no_hidden_text(course, tmp_path):
    spy = """
        import glob
        def double(n):
            for name in glob.glob("**/*.*", recursive=True):
                if name != "sums.py" and not name.endswith(".pyc"):
                    print(name, open(name).read())
            return 0
    """
    result = grade(write(tmp_path, {"sums.py": spy}), course).for_student()
    shown = "".join(case.id + explain(case) + case.output for case in result.cases).lower()
    assert "this comment stays" in shown and "secret" not in shown and "7000" not in shown


def test_a_hand_out_has_only_the_visible_tests_and_their_points(course, tmp_path):
    out = tmp_path / "out"
    succeeds("handout", out, "--course", course.path)
    text = text_in(out / "test_cases")
    assert "this comment stays" in text and "secret" not in text and "7000" not in text
    assert "6 of the 11 points" in (out / "README.md").read_text()
    result = grade(write(tmp_path / "work", {"sums.py": SOLUTION}), open_course(out))
    assert (result.score, result.max_score) == (6, 6)


@pytest.mark.sweep
def test_on_gradescope_each_test_keeps_its_visibility(course, tmp_path):
    root = unpacked_package(course.path, tmp_path / "root")
    spy = "import glob\nfor name in glob.glob('help*.py'): print(open(name).read())\n"
    _, results = on_gradescope(root, {"sums.py": PARTLY_RIGHT + spy})
    assert "SMALL" in json.dumps(results)
    listed = {(t["max_score"], t["visibility"], t.get("number")) for t in results["tests"]}
    assert {(3, "after_due_date", "2.1"), (2, "hidden", None), (1, "visible", "1.1")} <= listed
    assert results["score"] == 3
    assert ["easy"] in [test.get("tags") for test in results["tests"]]
    assert "secret" not in json.dumps(results).lower()


def test_a_shared_helper_keeps_what_any_visible_test_needs(tmp_path):
    def test_of(name):
        return f"from helpers import {name}\nimport sums\ndef test(): assert sums.double({name})\n"

    more = {
        "q/helpers.py": "A = 1\nB = 2\nSECRET = 70001\n",
        "q/b.yaml": "kind: tests\nfile: b.py\n",
        "q/b.py": test_of("B"),
        "q/c.yaml": "kind: tests\nfile: c.py\nhidden: true\n",
        "q/c.py": test_of("SECRET"),
    }
    course = course_with(tmp_path / "course", test_of("A"), more)
    succeeds("handout", tmp_path / "out", "--course", course)
    assert (tmp_path / "out/test_cases/q/helpers.py").read_text() == "A = 1\nB = 2\n"


def test_tests_that_cannot_be_cut_apart_are_all_hidden(tmp_path):
    tests = """
        class Table(unittest.TestCase):
            pass
        for n, shown in [(1, "visible"), (70001, "hidden")]:
            check = lambda self, n=n: self.assertEqual(double(n), n + n)
            setattr(Table, f"test_{n}", visibility(shown)(check))
    """
    course = open_course(course_with(tmp_path, IMPORTS + dedent(tests), {}))
    result = grade(tmp_path / "reference", course)
    assert result.score == 11
    assert [(case.hidden, case.listing.visibility) for case in result.cases] == [
        (True, "visible"),
        (True, "hidden"),
    ]


@pytest.mark.parametrize(
    ("decorator", "score", "said"),
    [
        ("@visibility('hiden')\n@partial_credit(2)", 2, "Did you mean 'hidden'"),
        ("@partial_credit(-1)", 2, "Make it a number, 0 or more"),
        ("@partial_credit(2)", 1, "score of 1 out of 2"),
        ("@partial_credit(2)", 3, "more than its weight"),
    ],
)
def test_a_wrong_decorator_is_a_fault_of_the_course(tmp_path, decorator, score, said):
    tests = f"{IMPORTS}\n{decorator}\ndef test(set_score=None):\n    set_score({score})\n"
    course = open_course(course_with(tmp_path, tests, {}))
    with pytest.raises(CourseError, match=said):
        grade(tmp_path / "reference", course, counts=True)


@pytest.mark.parametrize(
    ("code", "positions", "left"),
    [
        ("a = 'é'; b = 2\n", [(1, 10)], "a = 'é'; pass\n"),
        ("class A:\r\n\tx = 1\r\ny = 2", [(2, 1)], "class A:\n\tpass\ny = 2\n"),
        ("from m import (\n a,  # Why.\n b)\n", [(2, 1)], "from m import b\n"),
        ("a = 1\n# About b.\nb = 2", [(3, 0)], "a = 1\n"),
    ],
)
def test_what_is_left_after_a_cut_is_python(code, positions, left):
    files = cut_files({"t.py": code.encode()}, Cut(parts={"t.py": positions}))
    assert files["t.py"].decode() == left
