"""`grader new DIR --from FOLDER`."""

import json
import zipfile

import pytest
from publish_support import succeeds, verify
from support import invoke, write

from grader.assignment import grade, open_course
from grader.files import folder_files
from grader.publish.moving_in.exercises import exercises_in

SOLUTION = "def double(n):\n    return 2 * n\n"
STUB = "def double(n):\n    pass\n"
TEST = "from sums import double\ndef test_two():\n    assert double(2) == 4\n"
WEIGHTED = """
import unittest
from gradescope_utils.autograder_utils.decorators import visibility, weight
import limits
from sums import double

class Doubling(unittest.TestCase):
    @weight(limits.POINTS)
    @visibility("visible")
    def test_two(self):
        self.assertEqual(double(2), 4)

    @weight(5)
    def test_three(self):
        self.assertEqual(double(3), 6)
"""
FILE_CHECK = """
import unittest
from gradescope_utils.autograder_utils.decorators import visibility
from gradescope_utils.autograder_utils.files import check_submitted_files

class Files(unittest.TestCase):
    @visibility("visible")
    def test_files(self):
        self.assertFalse(check_submitted_files(["sums.py"]))
"""
AUTOGRADER = {
    "run_autograder": "touch ran\r\ncp /autograder/submission/sums.py /autograder/source/\r\n",
    "setup.sh": "touch ran\npip3 install -r /autograder/source/requirements.txt\n",
    "requirements.txt": "gradescope-utils>=0.3.1\nPyYAML  # For the data.\n",
    "run_tests.py": "JSONTestRunner(visibility='after_published').run(loader.discover('tests'))\n",
    "tests/__init__.py": "",
    "tests/limits.py": "POINTS = 2.5\n",
    "tests/test_sums.py": WEIGHTED,
    "tests/test_files.py": FILE_CHECK,
}
EXERCISM = json.dumps({"files": {"solution": ["sums.py"], "example": [".meta/example.py"]}})


@pytest.mark.parametrize(
    "files",
    [
        {"sums.py": SOLUTION, "test_sums.py": TEST},
        {"sums.py": SOLUTION, "tests/test_sums.py": TEST, "__init__.py": ""},
        {"src/sums.py": SOLUTION, "tests/unit/test_sums.py": TEST},
        {"sums.py": STUB, "solution/sums.py": SOLUTION, "sums_test.py": TEST},
        {"sums.py": STUB, "sums_solution.py": SOLUTION, "sums_test.py": TEST},
        {"solution/sums.py": SOLUTION, "sums_test.py": TEST.replace("sums", "solution.sums")},
        {"src/sums.py": SOLUTION, "tests/test_it.py": "from src import sums\ndef test(): pass"},
        {"a/sums.py": STUB, "a/.meta/example.py": SOLUTION, "a/sums_test.py": TEST},
        {"sums.py": SOLUTION, "helpers.py": "", "test_sums.py": f"import helpers\n{TEST}"},
    ],
)
def test_the_solution_is_told_from_stubs_and_helpers(files):
    (exercise,) = exercises_in({name: text.encode() for name, text in files.items()})
    assert exercise.modules == {"sums"}
    assert exercise.solutions == {"sums.py": SOLUTION.encode()}
    assert {data.decode() for data in exercise.beside.values()}.isdisjoint({SOLUTION, STUB})


@pytest.mark.parametrize(
    ("folder", "helper", "given"),
    [
        ("", "utils", {"utils.py", "table.txt"}),
        ("", "algorithm", {"table.txt"}),
        ("solution/", "utils", {"table.txt"}),
    ],
)
def test_what_may_be_a_part_of_the_solution_is_not_given(folder, helper, given):
    solved = {"sums.py": f"import {helper}\nopen('table.txt')", f"{helper}.py": "", "table.txt": ""}
    files = {folder + name: text.encode() for name, text in solved.items()}
    (exercise,) = exercises_in(files | {"test_sums.py": TEST.encode()})
    assert exercise.given.keys() == given
    assert exercise.given.keys() | exercise.solutions.keys() == solved.keys()


def test_a_folder_of_exercises_becomes_a_sound_course(tmp_path):
    files = {
        "sums/sums.py": STUB,
        "sums/sums_test.py": TEST,
        "sums/.meta/example.py": SOLUTION,
        "sums/.meta/config.json": EXERCISM,
        "sums/.docs/instructions.md": "# Instructions\n\nDouble a number.\n",
        "words/words.py": "from utils import MARK\ndef shout(text):\n    return text + MARK\n",
        "pack/shapes/__init__.py": "from .square import area\n",
        "pack/shapes/square.py": "def area(n):\n    return n * n\n",
        "pack/test_area.py": "from shapes import area\ndef test(): assert area(3) == 9\n",
        "words/utils.py": "MARK = '!'\n",
        "words/tests/test_words.py": "import words\ndef test(): assert words.shout('a') == 'a!'\n",
    }
    source = write(tmp_path / "old", files)
    before = sorted(source.rglob("*")), folder_files(source)
    said = succeeds("new", tmp_path / "new", "--from", source).out
    assert "3 questions, worth 3 points" in said and "Students are given: utils.py" in said
    assert (sorted(source.rglob("*")), folder_files(source)) == before
    assert "Double a number." in (tmp_path / "new/sums/question.md").read_text()
    done = verify(tmp_path / "new")
    assert done.status == 0, done.out


@pytest.mark.sweep
def test_an_autograders_zip_needs_only_its_solution(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with zipfile.ZipFile("old.zip", "w") as archive:
        for name, text in AUTOGRADER.items():
            archive.writestr(f"hw1/{name}", text)
    said = succeeds("new", "new", "--from", "old.zip").out
    assert "2 tests, 7.5 points, 1 hidden" in said and "`reference`: sums.py" in said
    assert not list(tmp_path.rglob("ran"))
    write(tmp_path / "new", {"reference/sums.py": SOLUTION})
    done = verify("new")
    assert done.status == 0, done.out
    course = open_course("new")
    assert course.settings.requirements == ("PyYAML",)
    result = grade(write(tmp_path / "work", {"sums.py": "def double(n): return 4"}), course)
    assert (result.score, result.max_score) == (2.5, 7.5)


def test_a_test_that_compares_with_a_solution_is_hidden(tmp_path):
    test = "import sums, ours\ndef test(): assert sums.double(2) == ours.double(2)\n"
    files = {"sums.py": SOLUTION, "tests/ours.py": SOLUTION, "tests/test_sums.py": test}
    said = succeeds("new", tmp_path / "new", "--from", write(tmp_path / "old", files)).out
    assert "1 hidden, as tests/ours.py seems to hold a solution" in said


@pytest.mark.parametrize(
    ("files", "source", "target", "said"),
    [
        ({"sums.py": SOLUTION}, ".", "../new", "no Python test file"),
        ({"test_sums.py": TEST}, ".", "../new", "import sums, which is not there"),
        ({"test_sums.py": TEST + "def (", "sums.py": ""}, ".", "../new", "test_sums.py, line 4"),
        ({"test_sums.py": TEST}, ".", "new", "must not change"),
        ({"old.zip": "text"}, "old.zip", "../new", "neither a folder nor a zip"),
    ],
)
def test_what_cannot_come_in_is_refused(tmp_path, files, source, target, said):
    old = write(tmp_path / "old", files)
    done = invoke("new", old / target, "--from", old / source)
    assert done.status == 2 and said in " ".join(done.err.split())
    assert not (old / target).exists()
