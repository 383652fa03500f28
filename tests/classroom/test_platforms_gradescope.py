"""The Gradescope zip, unpacked as Gradescope does and run by its own entry script."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from classroom.test_handout import BFS, SECRET, own_course
from kinds.test_programs import RIGHT, SOLUTIONS, course_with
from plugin_support import copied_example, unable_to_read
from reports.test_junit import HOSTILE, fractional_course
from runner.test_confinement import OLD_KERNEL, eventually
from support import DETOUR, ROOT, invoke, small_course, submission, with_bytecode, write

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the entry script is Bash")

ENV = {**os.environ, "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
SPINS = "def uniform_cost_search(problem):\n    while True: pass\n"
SLEEPS = "def uniform_cost_search(problem):\n    __import__('time').sleep(600)\n"
DUE = "2026-10-04T23:59:00.000000-07:00"


def unpack(tmp_path, course, *flags):
    root, out = tmp_path / "autograder", tmp_path / "upload.zip"
    assert invoke("package", "gradescope", "--out", out, "--course", course, *flags).status == 0
    return unzipped(out, root)


def unzipped(out, root):
    with zipfile.ZipFile(out) as archive:
        archive.extractall(root / "source")
        for name in ("setup.sh", "run_autograder"):
            (root / "source" / name).chmod(archive.getinfo(name).external_attr >> 16)
    shutil.copy(with_bytecode(root / "source") / "run_autograder", root)
    return root


def results(root):
    return json.loads((root / "results/results.json").read_bytes())


def autograde(root, *before):
    command = [*before, root / "run_autograder"]
    subprocess.run(command, cwd=root, env=ENV, check=True, capture_output=True, timeout=100)
    found = results(root)
    assert sum(test["score"] for test in found["tests"]) == pytest.approx(found["score"])
    return found


def test_an_empty_a_wrapped_and_a_doubled_submission(tmp_path):
    root = unpack(tmp_path, own_course(tmp_path))
    (root / "submission").mkdir()
    empty = autograde(root)
    assert (empty["score"], sum(test["max_score"] for test in empty["tests"])) == (0, 16)
    assert "No search.py" in empty["output"]

    submission(root / "submission/hw1/student")
    write(root / "submission", {"hw1/grader/__init__.py": "1/0", "__MACOSX/student/search.py": ""})
    solved = autograde(root)
    assert (solved["score"], solved["extra_data"]["needs_regrade"]) == (16, False)

    submission(root / "submission/hw2/student", search="another = 1")
    doubled = autograde(root)
    assert "hw1/student/, hw2/student/" in doubled["output"]
    assert doubled["extra_data"]["needs_regrade"]


def test_a_script_that_defines_nothing_is_found_and_run(tmp_path):
    root = unpack(tmp_path, course_with(tmp_path, {"double": SOLUTIONS["double"]}))
    write(root / "submission", {"hw/double.py": RIGHT[0][1]})
    assert autograde(root)["score"] == 1


def test_hidden_cases_and_the_points_that_depend_on_them_wait(tmp_path):
    cases = {"ucs/a": DETOUR, "ucs/b": SECRET, "bfs/a": BFS}
    root = unpack(tmp_path, small_course(tmp_path / "c", cases))
    submission(root / "submission", search=HOSTILE)
    found = autograde(root)
    waiting = [test["name"] for test in found["tests"] if test["visibility"] == "after_published"]
    assert waiting == ["ucs", "ucs/hidden#1"]
    assert "Sesame" not in json.dumps(found)
    assert found["output_format"] == found["test_output_format"] == "text"


def test_a_hanging_question_costs_only_itself(tmp_path):
    root = unpack(tmp_path, small_course(tmp_path / "c", settings="limits: {seconds: 0.3}"))
    submission(root / "submission", search=SPINS)
    found = autograde(root)
    assert (found["score"], found["extra_data"]["needs_regrade"]) == (1, False)
    assert "Timed out" in found["tests"][1]["output"]


@pytest.mark.sweep
def test_the_deadline_and_a_kill_both_leave_results(tmp_path):
    root = unpack(tmp_path, small_course(tmp_path / "c"), "--minutes", "0.1")
    submission(root / "submission", search=SLEEPS)
    found = autograde(root)
    assert (found["score"], found["extra_data"]["needs_regrade"]) == (1, True)
    assert "before it had graded: ucs." in found["output"]

    shutil.rmtree(root / "results")
    with subprocess.Popen([root / "run_autograder"], env=ENV) as process:
        assert eventually(lambda: (root / "results/results.json").exists())
        assert eventually(lambda: results(root)["tests"])
        process.kill()
    assert results(root)["extra_data"]["needs_regrade"]


def test_lateness_comes_from_the_metadata(tmp_path):
    root = unpack(tmp_path, fractional_course(tmp_path / "c"), "--late-penalty", "10")
    submission(root / "submission", search=HOSTILE)
    extension = [{"assignment": {"due_date": "2026-10-09T00:00:00.000000-07:00"}}]
    for at, users, score in [
        ("2026-10-05T06:59:00.000000+00:00", [], 1.5),
        ("2026-10-06T00:00:00.000001-07:00", [{"name": "Student A"}], 1.2),
        ("2026-10-06T00:00:00.000001-07:00", extension, 1.5),
    ]:
        metadata = {"created_at": at, "assignment": {"due_date": DUE}, "users": users}
        found = autograde(write(root, {"submission_metadata.json": json.dumps(metadata)}))
        assert (found["score"], "2 days late" in found["output"]) == (score, score < 1.5)
    assert sum(test["max_score"] for test in found["tests"]) == 3.5
    unknown = autograde(write(root, {"submission_metadata.json": "{"}))
    assert (unknown["score"], unknown["extra_data"]["needs_regrade"]) == (1.5, True)


def test_days_late_follow_the_clocks_of_the_given_place(tmp_path):
    flags = ["--late-penalty", "10%", "--time-zone", "europe/paris"]
    root = unpack(tmp_path, small_course(tmp_path / "c"), *flags)
    submission(root / "submission")
    due = {"due_date": "2026-10-24T14:59:00-07:00"}  # In Paris, the next day has 25 hours.
    metadata = {"created_at": "2026-10-25T15:30:00-07:00", "assignment": due}
    found = autograde(write(root, {"submission_metadata.json": json.dumps(metadata)}))
    assert (found["score"], found["extra_data"]["days_late"]) == (1.8, 1)


def test_faults_of_the_course_and_of_the_grader_are_named(tmp_path):
    root = unpack(tmp_path, small_course(tmp_path / "c"))
    submission(root / "submission")
    write(root, {"source/test_cases/ucs/detour.yaml": "kind: Sesame"})
    assert "fault of the course" in autograde(root)["output"]
    write(root, {"source/grader/assignment.py": "raise ImportError"})
    subprocess.run([root / "run_autograder"], env=ENV, capture_output=True)
    assert "fault of the grader" in results(root)["output"]


@pytest.mark.skipif(sys.platform != "linux" or os.geteuid(), reason="Gradescope runs as root")
def test_without_landlock_the_cases_and_results_are_still_closed(tmp_path):
    root = unpack(tmp_path, small_course(tmp_path / "c"))
    tries = {
        "source/test_cases/ucs/detour.yaml": "r",
        "results/results.json": "a",
        "source/grader/record.py": "a",
    }
    code = "".join(
        f"try: open({str(root / name)!r}, {mode!r}); raise SystemExit\n"
        "except PermissionError: pass\n"
        for name, mode in tries.items()
    )
    shutil.copytree(ROOT / "reference", root / "submission")
    write(root, {"submission/__init__.py": code})
    launch = OLD_KERNEL.partition("from grader")[0] + "import os, sys\n"
    found = autograde(root, sys.executable, "-c", launch + "os.execv(sys.argv[1], sys.argv[1:])")
    assert (found["score"], found["extra_data"]["protections"]["landlock"]) == (2, False)


@pytest.mark.skipif(sys.platform != "linux" or os.geteuid() != 0, reason="it needs root on Linux")
def test_a_plugins_judges_are_closed_without_landlock_too(tmp_path):
    root = unpack(tmp_path, copied_example(tmp_path / "course"))
    cases = root / "source/test_cases"
    closed = ["game_trees/rules.py", "game_trees/__pycache__/any.pyc", "minimax/uneven.yaml"]
    write(root, {"submission/games.py": unable_to_read(*(cases / name for name in closed))})
    launch = OLD_KERNEL.partition("from grader")[0] + "import os, sys\n"
    found = autograde(root, sys.executable, "-c", launch + "os.execv(sys.argv[1], sys.argv[1:])")
    assert (found["score"], found["extra_data"]["protections"]["landlock"]) == (10, False)
