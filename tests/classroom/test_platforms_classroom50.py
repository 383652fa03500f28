"""The Classroom 50 bundle, run in a student's checkout."""

import json
import os
import re
import subprocess
import sys

import pytest
from classroom.test_handout import contents, own_course
from kinds.test_programs import RIGHT, SOLUTIONS, course_with
from reports.test_junit import HOSTILE, fractional_course
from support import invoke, submission, with_bytecode, write

pytest.importorskip("pip", reason="without it the bundle would install its libraries")

RUNNER = {
    "CLASSROOM": "ai",
    "ASSIGNMENT": "search",
    "OWNER": "student-a",
    "SUBMISSION_TAG": "submit/2026-10-04T12-00-00Z-0000000",
    "COMMIT_URL": "https://example.com/commit",
    "RELEASE_URL": "https://example.com/release",
    "REVIEW_URL": "",
    "PIP_NO_INDEX": "1",
}


def bundle(tmp_path, course):
    assert invoke("package", "classroom50", "--out", tmp_path / "b", "--course", course).status == 0
    return tmp_path / "b"


def autograde(folder, checkout):
    command = [sys.executable, with_bytecode(folder) / "autograder.py"]
    env = {**os.environ, **RUNNER}
    return subprocess.run(command, cwd=checkout, env=env, capture_output=True, timeout=100)


def test_the_public_bundle_holds_nothing_hidden(tmp_path):
    files = contents(bundle(tmp_path, own_course(tmp_path)))
    assert "test_cases/ucs/detour.yaml" in files
    assert not [name for name in files if "Sesame" in name or b"Sesame" in files[name]]
    assert not [name for name in files if name.startswith("reference")]
    assert b"def uniform_cost_search" in files["student/search.py"]
    assert b"frontier =" not in files["student/search.py"]


def test_it_writes_whole_points_and_states_the_rounding(tmp_path):
    folder, checkout = bundle(tmp_path, fractional_course(tmp_path / "c")), tmp_path / "repo"
    submission(checkout / "student", search=HOSTILE)
    write(checkout, {"grader/__init__.py": "1/0", "result.json": "{}"})
    done = autograde(folder, checkout)
    assert done.returncode == 0, done.stderr
    assert b"##[" not in done.stdout
    result = json.loads((checkout / "result.json").read_bytes())
    test = {
        "test-name": "mix (rounded from 1.5 / 3.5)",
        "passed": False,
        "score": 2,
        "max-score": 4,
    }
    assert (result["score"], result["max-score"], result["tests"]) == (2, 4, [test])
    assert (result["owner"], result["review"]) == ("student-a", RUNNER["COMMIT_URL"])
    assert re.fullmatch(r"[\d-]{10}T[\d:]{8}Z", result["datetime"])
    body = (checkout / "release-body.md").read_text(encoding="utf-8")
    assert "records 2 / 4" in body
    assert "1.5 / 3.5" in body

    write(folder, {"test_cases/mix/one.yaml": "kind: nonsense"})
    done = autograde(folder, checkout)
    assert (done.returncode, (checkout / "result.json").exists()) == (1, False)
    assert b"fault of the course" in done.stderr


def test_a_script_is_graded_on_the_recorded_runs(tmp_path):
    folder = bundle(tmp_path, course_with(tmp_path, {"double": SOLUTIONS["double"]}))
    checkout = write(tmp_path / "repo", {"student/double.py": RIGHT[0][1]})
    assert autograde(folder, checkout).returncode == 0
    assert json.loads((checkout / "result.json").read_bytes())["score"] == 1
