"""A program that misbehaves costs only its own cases, and the cause is named."""

import os
import py_compile
import subprocess
import sys
from contextlib import suppress
from textwrap import dedent, indent

import psutil
import pytest
from support import DETOUR, ROOT, by_id, invoke_json, scores, small_course, submission, write
from sweeps import few

from grader.assignment import grade, open_course

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")
CHANNEL = "import gc\n[w] = [o for o in gc.get_objects() if type(o).__name__ == 'Worker']\n"


def as_ucs(body):
    """Code that runs `body` and then, if it gets that far, searches correctly."""
    head = (
        "import os, sys, time\ncorrect = uniform_cost_search\ndef uniform_cost_search(problem):\n"
    )
    return head + indent(dedent(body).strip() + "\nreturn correct(problem)", "    ")


def outcome(tmp_path, body, timeout=0.4, limits=""):
    course = open_course(small_course(tmp_path / "course", settings=f"limits: {{{limits}}}"))
    result = grade(submission(tmp_path / "s", search=as_ucs(body)), course, timeout=timeout)
    assert scores(result)["bfs"] == 1
    return by_id(result)["ucs/detour"], scores(result)["ucs"]


ENDLESS = {
    "plain": "while True: pass",
    "swallowing": "while True:\n    try:\n        while True: pass\n    except BaseException: pass",
    "one C call": "sum(range(10**15))",
    "printing": "while True: print('x' * 1000)",
    "sleeping": "time.sleep(600)",
    "sleeping and swallowing": "while True:\n    try: time.sleep(600)\n    except BaseException: pass",
}


@pytest.mark.parametrize("name", few(ENDLESS, "swallowing", "printing", "sleeping"))
def test_an_endless_program_times_out_at_its_own_line(tmp_path, name):
    case, score = outcome(tmp_path, ENDLESS[name], timeout=0.3)
    assert (case.status, score, case.file) == ("timed_out", 0, "search.py")
    line = (tmp_path / "s/search.py").read_text().splitlines()[case.line - 1]
    assert line.strip() in ENDLESS[name]
    assert f"line {case.line}" in case.message
    assert len(case.output) < 8100


MISBEHAVING = [
    ("sys.exit()", "SystemExit"),
    ("exit(0)", "SystemExit"),
    ("os._exit(0)", "exit status 0"),
    ("input()", "no keyboard input"),
    ("raise KeyboardInterrupt", "KeyboardInterrupt"),
    ("x = []\nwhile True: x.append(bytearray(10**6))", "Out of memory"),
    ("x = []\nwhile True: x.append([0.5] * 20)", "Out of memory"),
    ("raise SystemError('f returned NULL without setting an exception')", "Out of memory"),
    ("def f(): f()\nf()", "RecursionError"),
    ("class A:\n    __eq__ = lambda s, o: True\nreturn A()", "of type A"),
    ("class A(str):\n    __eq__ = lambda s, o: True\nreturn [A('x')] * 3", "illegal"),
    ("plan = correct(problem)\nproblem._trace.clear()\nreturn plan", "no earlier expansion"),
    ("sys.modules['grader.search.graph_search.worker'].as_plan = lambda *a: []", "not a goal"),
    ("import reference.search", "reference"),
    ("import grader.search.common.spaces", "No module named"),
    (CHANNEL + "w._send(b'junk\\n')", "no valid result"),
    (CHANNEL + "w._send(b'{\"x\":' + b'[' * 10**6 + b'\\n')", "no valid result"),
    (CHANNEL + "w.reply({'evidence': {'status': 'passed', 'score': 9}})", "no valid result"),
    (CHANNEL + "w.reply({'fault': {'cause': 'grader_error'}})", "no valid result"),
    (CHANNEL + "w.reply({'evidence': {'trace': [[1], 'Z'], 'plan': []}})", "cannot be reached"),
    (CHANNEL + "while True: w._send(b'x' * 10**5)", "too large"),
    (CHANNEL + "w.replies.close()\ntime.sleep(600)", "channel|exit status"),
    pytest.param("import ctypes\nctypes.string_at(0)", "segmentation fault", marks=posix),
    (
        "for n in range(40): open(f'{n}', 'wb').write(bytes(10**6))\ntime.sleep(20)",
        "wrote too much",
    ),
    pytest.param("open('big', 'wb').write(bytes(10**7 * 3))", "File too large", marks=posix),
]


@pytest.mark.parametrize(("body", "cause"), MISBEHAVING, ids=range(len(MISBEHAVING)))
def test_a_misbehaving_program_earns_nothing(tmp_path, body, cause):
    case, score = outcome(tmp_path, body, timeout=10, limits="memory_mb: 128")
    assert (case.status in ("crashed", "failed"), score) == (True, 0)
    assert any(words in case.message for words in cause.split("|")), case.message


@pytest.mark.parametrize(
    "body",
    [
        "print('{')",
        "os.write(1, b'\\xff\\x00\\x1b')",
        "print('x' * 10**7, '\\ud800')",
        "sys.stdout.close()",
        "import tempfile\nwith tempfile.TemporaryFile() as f: f.write(b'x')\nopen('log', 'w').close()",
        "import threading\nt = threading.Thread(target=print)\nt.start()\nt.join()",
        "import decimal, fractions, logging, queue, statistics, hashlib, zlib, networkx",
    ],
    ids=range(7),
)
def test_a_harmless_program_loses_nothing(tmp_path, body):
    case, score = outcome(tmp_path, body, timeout=20)
    assert (case.status, score) == ("passed", 1), case.message


def test_prints_are_kept_and_shown_harmless(tmp_path):
    folder = submission(
        tmp_path / "s", search=as_ucs("print('a\\x1b[2J\\rb')\nraise ValueError('\\x1b]0;')")
    )
    done, result = invoke_json(folder, "--course", small_course(tmp_path / "c"), "-q", "ucs")
    assert result["questions"][0]["cases"][0]["output"] == "a\x1b[2J\rb\n"
    assert "a\\x1b[2J\\rb" in done.out and "\x1b" not in done.out


def test_a_hang_at_import_spares_the_other_files_and_skips_after_two(tmp_path):
    cases = {f"ucs/{name}": DETOUR for name in "abc"}
    cases["corners/a"] = "kind: corners_problem\ngenerate: {count: 2}"
    folder = submission(tmp_path / "s", search="while True: pass")
    result = grade(folder, open_course(small_course(tmp_path / "c", cases)), timeout=0.3)
    assert [case.status for case in result.cases] == ["timed_out", "timed_out", "skipped", "passed"]


def test_a_heuristic_that_hangs_does_not_pass(tmp_path):
    course = small_course(
        tmp_path / "c", {"food/a": "kind: heuristic\nproblem: food\ngenerate: {count: 2}"}
    )
    folder = submission(
        tmp_path / "s", heuristics="def food_heuristic(s, p):\n    while True: pass"
    )
    result = grade(folder, open_course(course), timeout=0.3)
    assert (result.score, result.cases[0].status) == (0, "timed_out")


@pytest.mark.sweep
def test_the_total_limit_cuts_each_question_to_its_share(tmp_path):
    course = small_course(tmp_path / "c", settings="limits: {seconds: 100, total_seconds: 1}")
    result = grade(submission(tmp_path / "s", search="while True: pass"), open_course(course))
    assert ["after 0.45 s" in case.message for case in result.cases] == [True, True]


def keep_to(cores):
    """Move this process, and all that it has started, to these cores."""
    for process in (psutil.Process(), *psutil.Process().children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            process.cpu_affinity(list(cores))


def assert_passes_on_a_busy_core(tmp_path, work, timeout):
    """Seven rivals on its core hold the worker past the wall clock's limit of 4 × `timeout`."""
    cores = os.sched_getaffinity(0)
    spin = "import time\nend = time.time() + 30\nwhile time.time() < end: pass"
    code = as_ucs("assert len(os.sched_getaffinity(0)) == 1\n" + dedent(work))
    folder = submission(tmp_path / "s", search=code)
    course = open_course(small_course(tmp_path / "c", {"ucs/detour": DETOUR}))
    grade(ROOT / "reference", course)  # The grader's processes start before the core is busy.
    rivals = [
        subprocess.Popen([sys.executable, "-S", "-c", spin], start_new_session=True)
        for _ in range(7)
    ]
    try:
        keep_to({min(cores)})
        [case] = grade(folder, course, timeout=timeout).cases
    finally:
        for rival in rivals:
            rival.kill()
            rival.wait()
        keep_to(cores)
    assert case.status == "passed", case.message


@linux
def test_a_busy_machine_fails_no_one(tmp_path):
    work = "end = time.process_time() + 0.25\nwhile time.process_time() < end: pass"
    assert_passes_on_a_busy_core(tmp_path, work, timeout=0.4)


LEAK = """
    seen = getattr(sys, "seen", [])
    sys.seen = [*seen, problem.start_state()]
    print(sys.seen)
    raise ValueError(sys.seen)
"""


def test_a_hidden_case_shows_students_only_its_points(tmp_path):
    secret = DETOUR.replace("S", "Secret") + "hidden: true\npoints: 1\nhint: Secret"
    course = small_course(tmp_path / "c", {"ucs/a": secret, "ucs/b": DETOUR}, points=2)
    folder = submission(tmp_path / "s", search=as_ucs(LEAK))
    done, result = invoke_json(folder, "--course", course, "--verbose")
    assert "Secret" not in done.out + done.err + str(result)
    assert "ucs/hidden#1: 0 / 1" in done.out
    done, result = invoke_json(folder, "--course", course, "--show-hidden", "--verbose")
    assert "ValueError: ['Secret']" in done.out


def test_stale_bytecode_is_not_what_gets_graded(tmp_path):
    folder = submission(tmp_path / "s")
    py_compile.compile(
        folder / "search.py", invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH
    )
    write(folder, {"search.py": ""})
    assert grade(folder, open_course(small_course(tmp_path / "c"))).score == 0


def test_a_system_that_cannot_fork_grades_alike(tmp_path, monkeypatch):
    monkeypatch.delattr(os, "fork", raising=False)
    course = open_course(small_course(tmp_path / "c"))
    folder = submission(tmp_path / "s", search=as_ucs("sum(range(10**15))"))
    result = grade(folder, course, timeout=0.5)
    assert [case.status for case in result.cases] == ["timed_out", "passed"]
