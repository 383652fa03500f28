"""The session that runs in the grader's own process gives the results of the confined one."""

import math
import os
import subprocess
import sys

import msgspec
import pytest
from programs import PROGRAMS
from runner.test_containment import as_ucs
from support import DETOUR, ROOT, default_course, small_course, submission, write
from sweeps import few

from grader.assignment import grade, open_course
from grader.grading.results import from_json

GENERATED = {"ucs/some": "kind: search\nalgorithm: ucs\ngenerate: {count: 20}"}


def first_bug(question):
    bugs = (program for program in PROGRAMS if program.question == question and not program.correct)
    return next(program for program in bugs if program.diagnoses and not program.hangs)


@pytest.mark.parametrize(
    "question", few(["ucs", "corners", "closest_dot", "hill_climbing"], "corners", "closest_dot")
)
def test_it_shrinks_and_diagnoses_as_the_processes_do(tmp_path, question):
    program = first_bug(question)
    folder = program.submit(tmp_path / "s")
    here = grade(folder, program.course, in_process=True, timeout=60, questions=[question])
    confined = grade(folder, program.course, timeout=60, questions=[question])
    assert here.questions == confined.questions
    assert program.complaints(here) == []
    assert from_json(msgspec.json.encode(here)) == here


@pytest.mark.parametrize(
    "question", few(["astar", "corners", "agents", "dominance", "beam"], "astar", "beam")
)
def test_the_reference_gets_full_marks_in_it(question):
    options = {"questions": [question], "in_process": True, "timeout": math.inf}
    result = grade(ROOT / "reference", default_course(), **options)
    assert result.score == result.max_score > 0


def test_it_keeps_prints_and_leaves_this_process_as_it_was(tmp_path, capsys):
    body = "print('é')\nopen('log', 'w').close()\nsys.path.append('x')\nsys.stdout = None"
    folder = submission(tmp_path / "s", search=as_ucs(body))
    course = open_course(small_course(tmp_path / "c"))

    def state():
        return os.getcwd(), [*sys.path], sys.stdout, sys.getrecursionlimit(), sys.gettrace()

    before = state()
    result = grade(folder, course, in_process=True)
    assert (result.score, result.cases[0].output, capsys.readouterr().out) == (2, "é\n", "")
    assert state() == before and not (folder / "log").exists()
    files = [getattr(module, "__file__", None) or "" for module in [*sys.modules.values()]]
    assert not any(file.startswith(str(folder)) for file in files)


def test_the_reference_and_an_edited_submission_do_not_mix(tmp_path):
    cases = {"q/a": "kind: function\nfunction: m.f\ncalls: ['3', '4']"}
    code = "from helper import N\ndef f(n): return N * n"
    solution = {"reference/m.py": code, "reference/helper.py": "N = 2"}
    course = open_course(write(small_course(tmp_path / "c", cases), solution))
    for helper, score in [("N = 3", 0), ("N = 2", 1)]:
        folder = write(tmp_path / "s", {"m.py": code, "helper.py": helper})
        assert grade(folder, course, in_process=True).score == score


@pytest.mark.parametrize(
    "body", ["while True: pass", "try:\n    while True: pass\nexcept BaseException: pass"]
)
def test_it_stops_an_endless_loop(tmp_path, body):
    folder = submission(tmp_path / "s", search=as_ucs(body))
    result = grade(folder, open_course(small_course(tmp_path / "c")), in_process=True, timeout=0.05)
    assert [case.status for case in result.cases] == ["timed_out", "passed"]


def test_with_no_time_limit_the_code_is_not_watched(tmp_path):
    folder = submission(tmp_path / "s", search=as_ucs("print(sys.gettrace())"))
    course = open_course(small_course(tmp_path / "c", {"ucs/a": DETOUR}))
    [case] = grade(folder, course, in_process=True, timeout=math.inf).cases
    assert (case.status, case.output) == ("passed", f"{sys.gettrace()}\n")


def test_it_imports_nothing_that_a_browser_lacks(tmp_path):
    script = (
        "import msgspec, os, sys\n"  # On Python 3.10, msgspec itself imports subprocess.
        "sys.modules.update(dict.fromkeys(['psutil', 'signal', 'subprocess', 'socket']))\n"
        "vars(os).pop('fork', None)\n"
        "from grader.assignment import grade, open_course\n"
        "print(grade(sys.argv[1], open_course(sys.argv[2]), in_process=True, jobs=2).score)"
    )
    arguments = [ROOT / "reference", small_course(tmp_path / "c")]
    done = subprocess.run(
        [sys.executable, "-c", script, *arguments], capture_output=True, text=True
    )
    assert done.stdout == "2\n", done.stderr


@pytest.mark.parametrize("stop", ["breakpoint()", "import pdb; pdb.set_trace()"])
def test_a_debugger_stops_once_though_the_failure_is_shrunk(tmp_path, stop):
    code = as_ucs(f"print('once')\n{stop}\nreturn [] if problem.start_state() else None")
    course = small_course(tmp_path / "c", GENERATED)
    command = [sys.executable, "-m", "grader", "grade", submission(tmp_path / "s", search=code)]
    command += ["--course", course, "-t", "ucs/some", "--debug", "--json", tmp_path / "r.json"]
    done = subprocess.run(command, input="c\n" * 99, capture_output=True, text=True)
    assert done.returncode == 1 and 1 <= done.stdout.count("(Pdb)") <= 3
    assert '"shrunk":true' in (tmp_path / "r.json").read_text().replace(" ", "")
