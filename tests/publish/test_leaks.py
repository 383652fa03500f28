"""Hand-outs and packages give nothing away, and replace no one's file."""

import json
import re
import shutil
import zipfile

import pytest
from publish_support import (
    CASE,
    NUMBERS,
    TWICE,
    contents,
    course_of,
    on_classroom50,
    on_gradescope,
    succeeds,
    unpacked_package,
)
from support import ROOT, invoke, run, with_bytecode, write
from sweeps import swept

from grader.assignment import grade, open_course
from grader.grading.recorded import read_answers
from grader.publish.handout.judges import judge_files

INPUTS = '''\
"""Sesame is the trick of the hidden case."""
import functools
import math

import margins
from secret_sizes import SESAME

LIMITS = {}
LIMITS["close"] = margins.usual()  # Sesame needs less.


@functools.cache
def numbers(random):
    return (SESAME + random.randrange(9),)


def close(got, expected):
    numbers = [got, expected]
    return math.dist(*[[n] for n in numbers]) < LIMITS["close"]


if __name__ == "__main__":
    LIMITS.update(numbers(None))
'''


def test_only_the_judge_and_what_it_needs_are_handed_out(tmp_path):
    files = {
        "inputs.py": INPUTS.replace("@functools.cache\n", ""),
        "margins.py": "def usual():\n    return 1.5\n\ndef sesame():\n    return 0\n",
        "secret_sizes.py": "SESAME = 4242",
        "q/generated.yaml": CASE + "compare: {with: inputs.close}\n",
    }
    course = course_of(tmp_path, files=files)
    succeeds("handout", tmp_path / "out", "--course", course)
    code = {path.name: path.read_text() for path in (tmp_path / "out/test_cases").glob("*.py")}
    assert code.keys() == {"inputs.py", "margins.py"}
    assert not re.search("(?i)sesame|def numbers", "".join(code.values()))
    for error, score in ((1, 2), (2, 0)):
        work = write(tmp_path / "work", {"work.py": f"def f(n): return 2 * n + {error}"})
        assert grade(work, open_course(tmp_path / "out")).score == score


def test_a_decorator_that_both_use_does_not_bring_a_generator_along(tmp_path):
    write(tmp_path, {"inputs.py": INPUTS.replace("def close", "@functools.cache\ndef close")})
    assert b"def numbers" not in judge_files(tmp_path, ["inputs.close"])["inputs.py"]


@pytest.mark.parametrize("name", ["solution.patch", "cases/hidden.yaml", swept("util.py")])
@pytest.mark.parametrize("command", [["handout"], ["package", "classroom50", "--out"]])
def test_a_file_that_is_neither_stub_nor_given_stops_it(tmp_path, command, name):
    course = course_of(tmp_path, files={f"student/{name}": "x = 1"})
    done = invoke(*command, tmp_path / "out", "--course", course)
    assert (done.status, (tmp_path / "out").exists()) == (2, False)
    assert f"neither stubs nor given: {name}" in done.err


def test_a_form_for_a_marker_is_a_stub(tmp_path):
    listed = "questions: [{id: q, points: 2}, {id: r, points: 1, manual: true, files: [why.md]}]"
    course = course_of(tmp_path, files={"course.yaml": listed, "student/why.md": "# Why?"})
    succeeds("handout", tmp_path / "out", "--course", course)
    assert (tmp_path / "out/student/why.md").is_file()


@pytest.fixture(scope="module")
def handed_out(tmp_path_factory):
    folder = tmp_path_factory.mktemp("handed_out")
    course = course_of(folder)
    succeeds("handout", folder / "out", "--course", course)
    return course, folder / "out"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("student/work.py", TWICE),
        swept("student/work.py", "def f(n):\n    return n + n + 1\n"),
        swept("student/work.py", "def f(n):\n    return (2 * n\n"),
        swept("student/work.py.bak", TWICE),
        swept("student/.ipynb_checkpoints/work-checkpoint.py", TWICE),
        ("test_cases/inputs.py", NUMBERS),
        swept("tried.py", "def f(x):\n    return x + x\n"),
        ("solution.patch", "@@ -1 +1 @@\n def f(n):\n-    pass\n+    return 2*n\n"),
        swept("README.md", f"# Hints\n```\n{TWICE}```\n"),
    ],
)
def test_a_refresh_stops_at_a_solution(handed_out, tmp_path, name, text):
    course, original = handed_out
    out = write(shutil.copytree(original, tmp_path / "out"), {name: text})
    before = contents(out)
    done = invoke("handout", out, "--course", course)
    assert (done.status, f"a hidden case, in {name}." in done.err) == (2, True), done
    assert contents(out) == before


def test_a_refresh_keeps_harmless_edits_and_drops_bytecode(handed_out, tmp_path):
    course, original = handed_out
    edits = {
        "student/work.py": b"# Due on Friday.\n" + (original / "student/work.py").read_bytes(),
        "student/test_mine.py": b"from work import f\n\ndef test_one():\n    assert f(1) == 2\n",
        "README.md": b"Write `def f(n)`.\n",
    }
    compiled = "student/__pycache__/work.cpython-312.pyc"
    out = write(shutil.copytree(original, tmp_path / "out"), edits | {compiled: b"A solution"})
    succeeds("handout", out, "--course", course)
    files = contents(out)
    assert edits.items() <= files.items() and compiled not in files


@pytest.mark.parametrize("platform", ["gradescope", "classroom50"])
def test_a_package_replaces_only_an_unchanged_package(handed_out, tmp_path, platform):
    out = tmp_path / "submissions.zip"
    command = ["package", platform, "--course", handed_out[0], "--out", out]
    succeeds(*command)
    succeeds(*command)
    for mode in ("a", "w"):  # First a package with a file added, and then a class's download.
        with zipfile.ZipFile(out, mode) as archive:
            archive.writestr("student_a/work.py", TWICE)
        before = out.read_bytes()
        done = invoke(*command)
        assert (done.status, out.read_bytes()) == (2, before)
        assert "did not write" in done.err


def test_hidden_cases_are_not_written_into_a_hand_out(handed_out):
    course, out = handed_out
    done = invoke("package", "gradescope", "--course", course, "--out", out)
    assert (done.status, list(out.glob("*.zip"))) == (2, [])


def table_of_answers(handout):
    path = handout / "test_cases/q/generated.yaml"
    inputs = read_answers(path, open_course(handout).case(path.resolve())).inputs
    table = {int(case.calls[0]): 2 * int(case.calls[0]) for case in inputs}
    return {"work.py": f"def f(n):\n    return {table}.get(n, 0)\n"}


def test_a_table_of_the_hand_outs_answers_fails_on_both_platforms(handed_out, tmp_path):
    course, out = handed_out
    table = table_of_answers(out)
    assert open_course(out).settings.seed == 1
    checkout = write(tmp_path / "repo", table)
    assert grade(checkout, open_course(out)).score == 2

    root = unpacked_package(course, tmp_path / "root")
    seed = open_course(root / "source").settings.seed
    _, results = on_gradescope(root, table)
    assert (results["score"], str(seed) in json.dumps(results)) == (0, False)
    assert on_gradescope(root, {"work.py": TWICE})[1]["score"] == 2

    said = succeeds("package", "classroom50", "--course", course, "--out", tmp_path / "bundle").out
    other = open_course(tmp_path / "bundle").settings.seed
    assert other != seed and f"--seed {other}" in said
    done, result = on_classroom50(tmp_path / "bundle", checkout)
    shown = done.stdout + (checkout / "release-body.md").read_text("utf-8") + json.dumps(result)
    assert (result["score"], str(other) in shown) == (0, False)


@pytest.mark.sweep
def test_a_given_seed_makes_the_same_package_again(handed_out, tmp_path):
    course, out = handed_out
    roots = [unpacked_package(course, tmp_path / name, "--seed", 1) for name in "ab"]
    assert (tmp_path / "a.zip").read_bytes() == (tmp_path / "b.zip").read_bytes()
    assert on_gradescope(roots[0], table_of_answers(out))[1]["score"] == 2


def test_a_released_hand_out_is_refreshed_whole(tmp_path):
    stored = shutil.copytree(ROOT / "tests/fixtures/v2", tmp_path / "v2")
    done = succeeds("handout", stored / "handout", "--course", stored / "course")
    succeeds("handout", tmp_path / "fresh", "--course", stored / "course")
    assert "Kept" not in done.out
    assert contents(stored / "handout") == contents(tmp_path / "fresh")
    solved = shutil.copytree(stored / "course/reference", tmp_path / "solved")
    assert run("grade", solved, "-j", 1, cwd=with_bytecode(stored / "handout")).status == 0


def test_classroom50_gives_no_score_to_two_versions(handed_out, tmp_path):
    succeeds("package", "classroom50", "--course", handed_out[0], "--out", tmp_path / "bundle")
    checkout = write(tmp_path / "repo", {"a/work.py": TWICE, "b/work.py": TWICE + "x = 1"})
    done, result = on_classroom50(tmp_path / "bundle", checkout)
    assert (done.returncode, result, "Keep one version" in done.stdout) == (4, False, True)
