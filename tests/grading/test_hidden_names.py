"""A student learns neither the name of a hidden case, nor its kind, nor its place in the order."""

import os
import subprocess
import sys

import pytest
from batch_support import HALF, Class
from support import DETOUR, invoke, invoke_json, small_course, write

HIDDEN = "hidden: true\npoints: 1\n"
EASY = DETOUR.replace("B, 3", "B, 1")


@pytest.fixture
def course(tmp_path):
    write(tmp_path, {"student/search.py": HALF})
    cases = {"ucs/a_sesame": EASY + HIDDEN, "ucs/open": DETOUR, "ucs/z_sesame": DETOUR + HIDDEN}
    return small_course(tmp_path / "course", cases, points=3)


def test_no_report_of_grade_names_it(tmp_path, course):
    xml, page, summary = (tmp_path / name for name in ("r.xml", "r.html", "summary.md"))
    github = {"GITHUB_ACTIONS": "true", "GITHUB_STEP_SUMMARY": str(summary)}
    flags = ["--course", course, "--junit", xml, "--html", page, "-v"]
    done, result = invoke_json(tmp_path / "student", *flags, env=github)
    files = [path.read_text(encoding="utf-8") for path in (xml, page, summary)]
    assert "sesame" not in "".join([done.out, done.err, str(result), *files])
    assert [(c["id"], c["kind"], c["score"]) for c in result["questions"][0]["cases"]] == [
        ("ucs/open", "search", 0),
        ("ucs/hidden#1", "hidden", 1),
        ("ucs/hidden#2", "hidden", 0),
    ]
    (course / "ucs/a_sesame.yaml").rename(course / "ucs/zz_sesame.yaml")
    assert invoke_json(tmp_path / "student", "--course", course)[1] == result


@pytest.mark.parametrize("flags", ["-t ucs/a_sesam", "-t nothing", "--debug -t a_sesame"])
def test_no_error_names_it(tmp_path, course, flags):
    done = invoke("grade", "--course", course, *flags.split(), cwd=tmp_path)
    assert done.status == 2
    assert "sesame" not in done.err


def test_only_the_staff_see_it_in_a_batch(tmp_path, course):
    room = Class(tmp_path, course)
    room.hand_in({"a/search.py": HALF})
    room.run()
    assert "ucs/z_sesame" in str(room.result("a"))
    assert [b"sesame" in path.read_bytes() for path in room.out.glob("feedback/*")] == [False] * 2


def test_pytest_runs_it_without_naming_it(tmp_path, course):
    write(tmp_path, {"pytest.ini": "[pytest]\ngrader_course = course/course.yaml\n"})
    command = [sys.executable, "-m", "pytest", "-v", "-p", "grader.pytest_plugin"]
    env = {**os.environ, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
    assert "2 failed, 1 passed" in done.stdout
    assert "sesame" not in done.stdout
