"""The kind `tests`, from a course's files to a batch, a hand-out and a package."""

import json
import os
import subprocess
import sys
from textwrap import dedent

import pytest
from batch_support import Class
from publish_support import on_gradescope, succeeds, unpacked_package, verify
from support import invoke, with_bytecode, write

from grader.assignment import grade, open_course
from grader.course.errors import CourseError
from grader.reports.failure import explain

SOLUTION = '''
def double(n):
    """Twice n."""
    return 2 * n


def halve(n):
    """Half of n, which must be even."""
    if n % 2:
        raise ValueError("odd")
    return n // 2
'''
TESTS = """
import unittest
from pathlib import Path

import pytest
from helpers import FOUR
from sums import double, halve


class Doubling(unittest.TestCase):
    def test_several(self):
        for n in (1, 2):
            with self.subTest(n=n):
                self.assertEqual(double(n), n + n)

    @unittest.skip("Not this year.")
    def test_skipped(self):
        self.fail()


@pytest.mark.parametrize("n, half", [(FOUR, 2), (6, 3)])
def test_halve(n, half):
    assert halve(n) == pytest.approx(half)


def test_odd(odd):
    with pytest.raises(ValueError, match="odd"):
        halve(odd + int(Path("offset.txt").read_text()))


@pytest.mark.xfail
def test_text():
    assert halve("aa") == "a"
"""
BESIDE = {
    "helpers.py": "FOUR = 4\n",
    "offset.txt": "2\n",
    "conftest.py": "import pytest, sums\n@pytest.fixture\ndef odd():\n    return 3\n",
}
ALWAYS_EQUAL = """
class Anything:
    def __eq__(self, other):
        return True

def double(n):
    return Anything()
"""
IDS = ["q/t.test_several", "q/t.test_halve-4-2", "q/t.test_halve-6-3", "q/t.test_odd"]


def course_with(folder, tests=TESTS, keys="", beside=BESIDE, more=None):
    files = {f"q/{name}": text for name, text in beside.items()}
    files |= {
        "course.yaml": "title: Sums\nquestions:\n  - {id: q, points: 8}\n",
        "reference/sums.py": SOLUTION,
        "q/sums_test.py": tests,
        "q/t.yaml": f"kind: tests\nfile: sums_test.py\n{keys}",
    }
    return write(folder, files | (more or {})) / "course.yaml"


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return open_course(course_with(tmp_path_factory.mktemp("course")))


def graded(course, folder, code, files=None, **options):
    files = {"sums.py": SOLUTION + dedent(code), **(files or {})}
    return grade(write(folder / "work", files), course, **options)


def statuses(result):
    return [case.status for case in result.cases]


@pytest.mark.parametrize("in_process", [False, True])
def test_each_test_that_the_solution_passes_is_a_case_with_its_share(course, tmp_path, in_process):
    code = "def halve(n):\n    print('halving', n)\n    return 2\n"
    result = graded(course, tmp_path, code, in_process=in_process)
    assert [(case.id, case.score) for case in result.cases] == list(
        zip(IDS, [2, 2, 0, 0], strict=True)
    )
    text = explain(result.cases[2])
    assert "assert halve(n) == pytest.approx(half)" in text and "assert 2 == 3" in text
    assert result.cases[2].output == "halving 6\n"


def test_a_failed_subtest_fails_its_test_and_is_shown(course, tmp_path):
    case = graded(course, tmp_path, "def double(n):\n    return 2\n").cases[0]
    assert case.status == "failed" and "2 != 4" in explain(case)


def test_a_crash_shows_only_the_students_frames(course, tmp_path):
    case = graded(
        course, tmp_path, "def double(n):\n    return n / 0\n", cases=["test_several"]
    ).cases[0]
    assert case.rule == "ZeroDivisionError"
    assert [(frame.file, frame.function) for frame in case.traceback] == [("sums.py", "double")]
    assert "self.assertEqual(double(n), n + n)" in explain(case)


def test_each_endless_loop_costs_one_test(course, tmp_path):
    code = "def double(n):\n    while True: pass\n_halve = halve\n"
    code += "def halve(n):\n    while n % 2 == 0: pass\n    return _halve(n)\n"
    result = graded(course, tmp_path, code, timeout=0.3)
    assert statuses(result) == ["timed_out"] * 3 + ["passed"]


@pytest.mark.parametrize(
    ("code", "status", "said"),
    [
        ("def broken(:\n", "crashed", "SyntaxError"),
        ("del halve\n", "not_implemented", "sums.py does not define halve"),
        (None, "not_implemented", "sums.py is missing"),
    ],
)
def test_a_students_file_that_does_not_load_is_their_fault(course, tmp_path, code, status, said):
    if code:
        result = graded(course, tmp_path, code)
    else:
        result = grade(write(tmp_path, {"other.py": ""}), course)
    assert statuses(result) == [status] * 4 and said in result.cases[0].message


def test_a_students_own_tests_and_set_up_are_not_used(course, tmp_path):
    theirs = dict.fromkeys(["conftest.py", "sums_test.py"], "raise SystemExit\n")
    theirs["helpers.py"] = "def double(n):\n    return n + n\n"
    theirs |= {"pytest.ini": "[pytest]\naddopts = --unknown\n", "__init__.py": "", "offset.txt": ""}
    assert graded(course, tmp_path, "from helpers import double", theirs).score == 8


@pytest.mark.parametrize(
    ("tests", "keys", "said"),
    [
        ("import sums\ndef test(:\n", "", "The tests do not load"),
        ("import sums, absent\n", "", "does not load with the solution.*absent"),
        ("import sums\n", "", "finds no test"),
        ("import sums\ndef test_it(): assert sums.double(1) == 3\n", "", "solution fails test_it"),
        ("import sums\ndef test_it(): pass\n", "trust: [test_is]", "no test.*test_it"),
    ],
)
def test_a_fault_of_the_test_file_is_never_a_zero(tmp_path, tests, keys, said):
    with pytest.raises(CourseError, match=said):
        graded(open_course(course_with(tmp_path, tests, keys, beside={})), tmp_path, "")


def test_verify_gives_the_line_that_trusts_a_test(tmp_path):
    tests = """
        import sums
        def test_source():
            assert sums.double(2) == 4 and "2 *" in open(sums.__file__).read()
        def test_halve():
            assert sums.halve(2) == 1
    """
    course = course_with(tmp_path / "course", tests, beside={})
    done = verify(course)
    assert done.status == 1 and "test_source cannot work against the stand-in" in done.out
    assert "trust: [test_source]" in done.out
    students = Class(tmp_path, course)
    students.hand_in({"a/sums.py": SOLUTION})
    assert "trust: [test_source]" in students.run(status=2).err
    course_with(tmp_path / "course", tests, "trust: [test_source]", beside={})
    done = verify(course)
    assert done.status == 0, done.out


@pytest.mark.sweep
def test_a_batch_holds_a_pass_that_may_be_forged_and_notices_an_edited_helper(tmp_path):
    students = Class(tmp_path, course_with(tmp_path / "course"))
    wrong = SOLUTION + "def double(n):\n    return 2\n"
    forged = SOLUTION + ALWAYS_EQUAL
    students.hand_in({"a/sums.py": SOLUTION, "b/sums.py": wrong, "c/sums.py": forged})
    done = students.run(status=4)
    assert students.column() == {"a": "8", "b": "6", "c": ""}
    said = " ".join(done.out.split())
    assert students.column("status")["c"] == "held" and "equal to anything" in said
    assert "trust: [test_several]" in said
    course_with(tmp_path / "course", keys="trust: [test_several]")
    students.run()
    assert students.column() == {"a": "8", "b": "6", "c": "8"}


HIDDEN = {
    "q/secret.yaml": "kind: tests\nfile: secret_test.py\nhidden: true\npoints: 4\n",
    "q/secret_test.py": "from sums import double\ndef test_large(): assert double(4321) == 8642\n",
    "q/sums.py": SOLUTION,
}


def test_a_hand_out_has_stubs_and_runs_only_the_visible_tests_plainly(tmp_path):
    out = tmp_path / "out"
    succeeds("handout", out, "--course", course_with(tmp_path / "course", more=HIDDEN))
    names = {path.name for path in (out / "test_cases/q").iterdir()}
    assert names == {"t.yaml", "sums_test.py", *BESIDE}
    stub = (out / "student/sums.py").read_text()
    assert "def halve(n):" in stub and "//" not in stub
    copy = open_course(out)
    assert statuses(grade(out / "student", copy)) == ["not_implemented"] * 4
    result = graded(copy, tmp_path, ALWAYS_EQUAL)
    assert (result.score, result.max_score) == (4, 4)
    (out / "student/sums.py").write_text(SOLUTION)
    command = [sys.executable, "-m", "pytest", "-q"]
    environment = {**os.environ, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    done = subprocess.run(command, cwd=with_bytecode(out), env=environment, capture_output=True)
    assert done.returncode == 0 and b"4 passed" in done.stdout, done.stdout
    assert IDS[1] in invoke("list", "--course", out).out


def test_a_visible_test_cannot_show_a_hidden_one(tmp_path):
    spy = """
        import glob
        for name in glob.glob("**/*.py", recursive=True):
            print(name, "4321"[:2] + "21)" in open(name).read())
    """
    result = graded(open_course(course_with(tmp_path / "course", more=HIDDEN)), tmp_path, spy)
    assert result.score == 8 and "secret_test.py True" in result.cases[-1].output
    shown = "".join(case.output for case in result.for_student().cases)
    assert "sums_test.py False" in shown and "True" not in shown and "secret" not in shown


def test_a_platform_gives_no_points_for_a_pass_that_may_be_forged(tmp_path):
    root = unpacked_package(course_with(tmp_path / "course", more=HIDDEN), tmp_path / "root")
    assert "pytest>=8" in (root / "source/requirements.txt").read_text()
    _, results = on_gradescope(root, {"sums.py": SOLUTION + ALWAYS_EQUAL})
    assert results["score"] == 3
    assert "passes only when" in json.dumps(results) and "trust" not in json.dumps(results)
