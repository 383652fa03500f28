"""What a course gives and needs is there wherever a submission is graded."""

import csv
import json
import sys

import pytest
from publish_support import (
    TWICE,
    contents,
    course_of,
    on_classroom50,
    on_gradescope,
    succeeds,
    unpacked_package,
    verify,
)
from support import invoke, run, with_bytecode, write

from grader.assignment import grade, open_course
from grader.grading.selection import select
from grader.publish.handout.answers import with_solutions

SOLUTION = """\
from pathlib import Path
from util import scaled

def f(n):
    first = open("words.txt").read().split()[0]
    folder = Path(__file__).parent / "data"
    return scaled(n), first, {path.read_text() for path in folder.glob("*.txt")}
"""
GIVEN = {
    "reference/util.py": "def scaled(n):\n    return 3 * n\n",
    "student/util.py": "def scaled(n):\n    return n\n",  # The copy in `reference` counts.
    "reference/words.txt": "apple pear\n",
    "student/data/a.txt": "A",
}
OUTDATED = {
    "work.py": SOLUTION,
    "util.py": "def scaled(n):\n    return 2 * n\n",
    "words.txt": "old\n",
    "data/gone.txt": "old",
}


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    settings = "given: [util.py, ./words.txt, data/]"
    return course_of(tmp_path_factory.mktemp("given"), SOLUTION, settings, GIVEN)


@pytest.mark.parametrize("debug", [False, True])
@pytest.mark.parametrize("files", [{"work.py": SOLUTION}, OUTDATED], ids=["alone", "outdated"])
def test_the_courses_copy_is_used_and_the_students_folder_stays(course, tmp_path, files, debug):
    before = contents(write(tmp_path, files))
    assert grade(tmp_path, open_course(course), debug=debug).score == 2
    assert contents(tmp_path) == before


def test_a_package_of_the_same_name_does_not_hide_a_given_module(course, tmp_path):
    write(tmp_path, {"work.py": SOLUTION, "util/__init__.py": "def scaled(n): return 0"})
    assert grade(tmp_path, open_course(course)).score == 2


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege there")
def test_nothing_is_written_through_a_link(course, tmp_path):
    mine = write(tmp_path / "mine", {"a.txt": "Mine", "words.txt": "mine"})
    work = write(tmp_path / "work", {"work.py": SOLUTION})
    (work / "data").symlink_to(mine)
    (work / "words.txt").symlink_to(mine / "words.txt")
    assert grade(work, open_course(course)).score == 2
    assert contents(mine) == {"a.txt": b"Mine", "words.txt": b"mine"}


def test_verify_accepts_it_and_plants_no_bug_in_a_given_file(course):
    done = invoke("verify", "--course", course, "--record", "--seeds", 1, "--mutants")
    assert done.status == 0, done.out
    assert "util.py" not in done.out


def test_a_hand_out_has_them_and_grades_with_its_own_copy(course, tmp_path):
    out = tmp_path / "out"
    succeeds("handout", out, "--course", course)
    files = contents(out / "student")
    assert files.keys() == {"work.py", "util.py", "words.txt", "data/a.txt"}
    assert files["util.py"] == GIVEN["reference/util.py"].encode()
    assert b"from util import scaled" in files["work.py"]
    write(out / "student", OUTDATED)
    assert run("grade", "-j", 1, cwd=with_bytecode(out)).status == 0

    (out / "student/work.py").unlink()
    done = invoke("handout", out, "--course", course)
    assert (done.status, "student/util.py" in done.err) == (2, True)


def test_both_packages_have_them(course, tmp_path):
    _, results = on_gradescope(unpacked_package(course, tmp_path / "root"), OUTDATED)
    assert results["score"] == 2
    succeeds("package", "classroom50", "--course", course, "--out", tmp_path / "bundle")
    checkout = write(tmp_path / "repo", {"student/work.py": SOLUTION})
    assert on_classroom50(tmp_path / "bundle", checkout)[1]["score"] == 2


def test_the_copy_for_a_cluster_has_them(course, tmp_path):
    opened = open_course(course)
    copy = write(tmp_path / "copy", with_solutions(opened, select(opened)))
    assert grade(write(tmp_path / "work", OUTDATED), open_course(copy), seed=5).score == 2


def test_a_batch_uses_them_and_regrades_after_an_edit(tmp_path):
    solution = "def f(n):\n    return n, open('words.txt').read()\n"
    course = course_of(tmp_path, solution, "given: [words.txt]", {"student/words.txt": "old"})
    work = {"a/work.py": solution, "a/words.txt": "?", "b/work.py": "def f(n): return n, 'old'"}

    def scores():
        flags = ["--out", tmp_path / "out", "--course", course, "-j", 1]
        succeeds("batch", write(tmp_path / "class", work), *flags)
        with (tmp_path / "out/grades.csv").open(encoding="utf-8-sig") as file:
            return [row["score"] for row in csv.DictReader(file)]

    assert scores() == ["2", "2"]
    write(course, {"student/words.txt": "new"})
    assert scores() == ["2", "0"]


def test_a_taken_question_brings_what_its_course_gives(course, tmp_path):
    listed = f"questions: [{{from: {json.dumps(str(course))}, id: q}}]"
    taker = write(tmp_path / "taker", {"course.yaml": listed})
    assert grade(write(tmp_path / "work", OUTDATED), open_course(taker)).score == 2
    succeeds("handout", tmp_path / "out", "--course", taker)
    assert grade(tmp_path / "work", open_course(tmp_path / "out")).score == 2


@pytest.mark.parametrize(
    ("settings", "says"),
    [
        ("given: [wrods.txt]", "neither `reference` nor `student` has"),
        ("given: [../course.yaml]", "cannot list '../course.yaml'"),
        ("given: ['C:\\words.txt']", "cannot list"),
        ("given: [work.py]", "which a question tests"),
        ("requirements: ['--index-url x']", "cannot list '--index-url x'"),
        ("requirements: [no-such-library]", "pip install no-such-library"),
        ("requirements: [click<1]", "but version"),
    ],
)
def test_a_fault_in_either_key_stops_the_run(tmp_path, settings, says):
    course = course_of(tmp_path, settings=settings)
    work = write(tmp_path / "class", {"a/work.py": TWICE, "b/work.py": TWICE})
    batch = ["batch", work, "--out", tmp_path / "out", "-j", 1]
    for command in (["grade", work / "a"], batch):
        done = invoke(*command, "--course", course)
        assert (done.status, says in done.err) == (2, True), done
    assert not (tmp_path / "out/grades.csv").exists()


def test_numpy_and_pandas_run_confined_and_their_import_is_not_charged(tmp_path):
    solution = """
        import numpy as np
        from pandas import DataFrame

        def f(n):
            frame = DataFrame({"key": ["a", "b", "a"], "value": np.arange(3) * n})
            inverse = np.linalg.inv(np.eye(200) @ np.eye(200))
            return int(frame.groupby("key")["value"].sum()["a"]), float(inverse.trace())
    """
    files = {"q/generated.yaml": "kind: function\nfunction: work.f\ncalls: ['3']\nseconds: 0.2"}
    course = course_of(tmp_path, solution, "requirements: [pandas]", files)
    result = grade(course / "reference", open_course(course))
    assert result.score == 2, result.cases[0].message


def test_libraries_reach_the_hand_out_and_the_packages(tmp_path):
    settings = "requirements: [pytest>=7, 'a-library; os_name==\"x\"']"
    course = course_of(tmp_path, "import iniconfig\n" + TWICE, settings)  # It comes with pytest.
    done = verify(course)
    assert done.status == 0, done.out
    succeeds("handout", tmp_path / "out", "--course", course)
    assert '"pytest>=7"' in (tmp_path / "out/pyproject.toml").read_text()
    succeeds("package", "classroom50", "--course", course, "--out", tmp_path / "bundle")
    for package in (tmp_path / "bundle", unpacked_package(course, tmp_path / "root") / "source"):
        assert "pytest>=7" in (package / "requirements.txt").read_text().splitlines()


def test_a_platform_that_lacks_a_library_gives_no_score(tmp_path):
    course = course_of(tmp_path, settings="requirements: [networkx]")
    root = unpacked_package(course, tmp_path / "root")
    succeeds("package", "classroom50", "--course", course, "--out", tmp_path / "bundle")
    for copy in (root / "source", tmp_path / "bundle"):
        path = copy / "test_cases/course.yaml"
        path.write_text(path.read_text().replace("networkx", "no-such-library"))
    checkout = write(tmp_path / "repo", {"work.py": TWICE})
    for done, results in (
        on_gradescope(root, {"work.py": TWICE}),
        on_classroom50(tmp_path / "bundle", checkout),
    ):
        assert (done.returncode, results) == (1, False)
        assert "no-such-library, which is not installed" in done.stderr
