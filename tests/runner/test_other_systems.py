"""What differs on Windows and macOS, as far as Linux can show it. See also benchmarks/windows."""

import os
import sys

import pytest
from support import DETOUR, run, small_course, submission, write
from sweeps import swept

from grader.assignment import grade, open_course
from grader.runner import launch
from grader.runner.captured_output import CapturedOutput
from grader.runner.faults import ended
from grader.runner.worker.submission import Missing, Submission

posix = pytest.mark.skipif(sys.platform == "win32", reason="imitates Windows")
UCS = """
    import os, pathlib, time
    correct = uniform_cost_search
    def uniform_cost_search(problem):
        {}
        return correct(problem)
"""


def case_of(folder, line, timeout=0.3):
    course = open_course(small_course(folder / "course", {"ucs/detour": DETOUR}))
    work = submission(folder / "work", search=UCS.format(line))
    [case] = grade(work, course, timeout=timeout).cases
    return case


@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("while True: pass", "timed_out"),
        swept("time.sleep(600)", "timed_out"),
        # It ends before the supervisor would kill it.
        swept(
            "end = time.process_time() + 0.5\n        while time.process_time() < end: pass",
            "timed_out",
        ),
        # More wall time than the limit on CPU time must leave no stack among the prints.
        swept("print('a'); time.sleep(0.6); print('b'); return []", "failed"),
        ("pathlib.Path(os.environ['USERPROFILE'], 'a').touch(); open('a').close()", "passed"),
    ],
)
def test_the_result_is_the_same_without_fork(tmp_path, monkeypatch, line, status):
    forked = case_of(tmp_path / "forked", line)
    monkeypatch.delattr(os, "fork", raising=False)
    spawned = case_of(tmp_path / "spawned", line)
    assert forked.status == status
    assert (spawned.status, spawned.message, spawned.output) == (
        status,
        forked.message,
        forked.output,
    )


def test_starting_an_interpreter_is_not_charged_to_the_case(tmp_path, monkeypatch):
    monkeypatch.delattr(os, "fork", raising=False)
    slow_start = "import time\nwhile time.process_time() < 0.7: pass\n"
    monkeypatch.setattr(launch, "BOOT", slow_start + launch.BOOT)
    assert case_of(tmp_path, "time.sleep(0.4)").status == "passed"


@posix
def test_memory_names_its_line_where_no_resource_limit_holds(tmp_path, monkeypatch):
    monkeypatch.delattr(os, "fork")
    # With the supervisor blind, the worker's own thread is what reports.
    monkeypatch.setattr("grader.runner.watchdog.Watchdog.run", lambda self: None)
    unconfined = "import grader.runner.worker.serve as s\n"
    unconfined += "s.confine = lambda setup: dict(seccomp=False, resource_limits=False)\n"
    monkeypatch.setattr(
        launch, "BOOT", launch.BOOT.replace("__import__", unconfined + "__import__")
    )
    course = small_course(tmp_path / "c", {"ucs/detour": DETOUR}, "limits: {memory_mb: 64}")
    line = "kept = b'x' * 10**8; time.sleep(2)"
    [case] = grade(submission(tmp_path / "s", search=UCS.format(line)), open_course(course)).cases
    assert case.message.startswith("Out of memory")
    assert case.traceback[-1].source == line


@posix
@pytest.mark.parametrize("name", ["search.py", "x\\u1234567\\é.py", "é/\\xe9.py"])
def test_a_crash_report_gives_the_line_and_is_no_print(tmp_path, name):
    folder = write(tmp_path / "Users\\u1234567\\Zoë", {name: ""})
    captured = CapturedOutput(folder, 1000, [])
    report = (
        "mine\nWindows fatal exception: access violation\n\n"
        f'Current thread 0x01 (most recent call first):\n  File "{folder / name}", line 7 in f\n'
    )
    with captured.file:
        captured.file.write(report.encode("ascii", "backslashreplace"))
        assert captured.prints() == "mine"
        assert [(frame.file, frame.line) for frame in captured.last_frames()] == [(name, 7)]
        assert captured.scrubbed(f"No file {str(folder / 'a')!r}") == "No file 'a'"


def test_a_windows_crash_is_not_described_as_an_exit():
    assert "crashed with an access violation" in ended(0xC0000005, []).message
    assert "crashed with an error (code 0xC000001D)" in ended(0xC000001D, []).message
    assert "os._exit" in ended(3, []).message


def test_letter_case_counts_where_the_file_system_ignores_it(tmp_path, monkeypatch):
    write(tmp_path, {"Search.py": ""})
    monkeypatch.setattr(os.path, "isfile", lambda path: True)
    for name in ("path", "path_hooks"):
        monkeypatch.setattr(sys, name, list(getattr(sys, name)))
    with pytest.raises(Missing, match=r"Rename Search\.py to search\.py"):
        Submission(str(tmp_path)).require("search")


def test_help_needs_no_watchfiles(tmp_path):
    write(tmp_path, {"watchfiles.py": "raise ImportError('DLL load failed')"})
    done = run("--help", env={"PYTHONPATH": str(tmp_path)})
    assert (done.status, "watch" in done.out) == (0, True)
