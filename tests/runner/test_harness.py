"""Correct code loses nothing to the way in which it is run, and wrong code gains nothing."""

import os
import subprocess
import sys
from textwrap import dedent

import pytest
from runner.test_containment import (
    CHANNEL,
    as_ucs,
    assert_passes_on_a_busy_core,
    linux,
    outcome,
    posix,
)
from support import DETOUR, ROOT, invoke_json, run, run_json, small_course, submission, write
from sweeps import few, swept

from grader.assignment import grade, open_course

THREE = {f"ucs/{name}": DETOUR for name in "abc"}


def graded(tmp_path, code, files=None, cases=THREE, limits="", **options):
    folder = write(submission(tmp_path / "s", search=code), files or {})
    course = small_course(tmp_path / "c", cases, settings=f"limits: {{{limits}}}")
    return grade(folder, open_course(course), **options).cases


def assert_all_pass(cases):
    assert {case.status for case in cases} == {"passed"}, [case.message for case in cases]


LEFT_BEHIND = {
    "data": "TABLE = [0] * 6_000_000",
    "data outside the module": "import json\njson.kept = [vars(json).get('kept'), [0] * 6_000_000]",
    "builtins": "import builtins\nassert not hasattr(builtins, 'seen')\nbuiltins.seen = True",
    "worlds": "from grader.worlds.maze import Maze\ndel Maze.distance",
    "collector": "import gc\nassert gc.isenabled()\ngc.disable()",
    "directory": "import os\nos.mkdir('work')\nos.chdir('work')\nassert len(os.listdir('..')) > 1",
    "file": "open('lock', 'x').close()",
    "threads": """
        import threading, time
        assert threading.active_count() == 1
        threading.Thread(target=time.sleep, args=(60,)).start()
    """,
    "signal": """
        import signal
        assert signal.signal(signal.SIGTERM, print) == signal.SIG_DFL
    """,
}


@pytest.mark.parametrize("name", few(LEFT_BEHIND, "data", "builtins", "file", "threads"))
def test_no_case_meets_what_another_left_behind(tmp_path, name):
    assert_all_pass(graded(tmp_path, LEFT_BEHIND[name], limits="memory_mb: 128"))


@pytest.mark.parametrize(
    "seen, leave",
    [
        ("hasattr(sys, 'seen')", "sys.seen = True"),
        ("os.path.exists('seen')", "open('seen', 'w').close()"),
        ("'SEEN' in os.environ", "os.environ['SEEN'] = '1'"),
        ("threading.active_count() > 1", "threading.Timer(60, print).start()"),
    ],
)
def test_no_case_passes_by_what_another_left_behind(tmp_path, seen, leave):
    code = f"""
        import os, sys, threading
        warm = {seen}
        {leave}
        def uniform_cost_search(problem, right=uniform_cost_search):
            return right(problem) if warm else []
    """
    at_goal = "kind: search\nalgorithm: ucs\ngraph: {start: S, goals: [S], edges: [[S, A]]}"
    cases = graded(tmp_path, dedent(code), cases={"ucs/a": at_goal, "ucs/b": DETOUR})
    assert [case.status for case in cases] == ["passed", "failed"]


def test_no_question_passes_by_what_another_left_behind(tmp_path):
    code = """
        import math
        warm, math.e = math.e == 3, 3
        def breadth_first_search(problem, right=breadth_first_search):
            return right(problem) if warm else []
    """
    cases = {"ucs/a": DETOUR, "bfs/a": DETOUR.replace("ucs", "bfs")}
    assert [case.status for case in graded(tmp_path, code, cases=cases)] == ["passed", "failed"]


@pytest.mark.parametrize("name", ["builtins", "collector"])
def test_a_waived_input_loses_no_proof_of_work_to_what_was_left_behind(tmp_path, name):
    folder = submission(tmp_path / "s", search=LEFT_BEHIND[name])
    odd = DETOUR.replace("  start:", "  states: opaque\n  start:")
    course = small_course(tmp_path / "c", {"ucs/a": DETOUR, "ucs/b": odd}, "waive: [odd_states]")
    assert [case.notes for case in grade(folder, open_course(course)).cases] == [[], []]


@pytest.mark.sweep
def test_a_case_too_slow_for_a_used_worker_gets_its_whole_limit(tmp_path):
    code = "import time\nend = time.process_time() + 0.7\nwhile time.process_time() < end: pass"
    assert_all_pass(graded(tmp_path, code, cases={"ucs/a": DETOUR, "ucs/b": DETOUR}))


def test_a_system_that_cannot_fork_starts_each_case_anew_too(tmp_path, monkeypatch):
    monkeypatch.delattr(os, "fork", raising=False)
    code = "\n".join([LEFT_BEHIND["builtins"], LEFT_BEHIND["file"], "open('search.py').close()"])
    assert_all_pass(graded(tmp_path, code))


STREAMS = [
    "sys.stdout = io.TextIOWrapper(sys.stdout.buffer, encoding='utf-8')",
    swept("sys.stdout = io.TextIOWrapper(sys.stdout.detach(), encoding='utf-8')"),
    swept("sys.stdout = codecs.getwriter('utf-8')(sys.stdout.buffer)"),
    "sys.stdout = open(sys.stdout.fileno(), 'w', encoding='utf-8')",
    swept("sys.stdout = os.fdopen(sys.stderr.fileno(), 'w', 1)"),
    swept("sys.stdout.reconfigure(encoding='utf-8', line_buffering=True)"),
    "sys.stderr.close()",
]


@pytest.mark.parametrize("line", STREAMS)
def test_a_replaced_stream_keeps_its_prints_also_while_shrinking(tmp_path, line):
    code = f"import codecs, io, os, sys\n{line}\n"
    code += as_ucs("print('é')\nreturn breadth_first_search(problem)")
    easy = DETOUR.replace("B, 3", "B, 1")
    cases = {
        "ucs/a": easy,
        "ucs/b": easy,
        "ucs/c": "kind: search\nalgorithm: ucs\ngenerate: {count: 20}",
    }
    results = graded(tmp_path, code, cases=cases)
    assert [case.status for case in results] == ["passed", "passed", "failed"]
    assert [case.output for case in results] == ["é\n"] * 3
    assert results[2].counterexample.shrunk


def test_files_beside_the_code_can_be_read_and_are_never_changed(tmp_path):
    code = """
        import json, os, pathlib
        assert json.load(open("table.json")) == [1]
        assert pathlib.Path("data/deep/x.txt").read_text() == "x"
        assert {"search.py", "data"} <= set(os.listdir()) and not os.path.exists("new")
        pathlib.Path("table.json").write_text("[2]")
        pathlib.Path("new").write_text("")
        os.remove("data/deep/x.txt")
    """
    # The last file is larger than all that the code itself may write.
    files = {"table.json": "[1]", "data/deep/x.txt": "x", "large": bytes(2**21)}
    code = (
        dedent(code) + "import time\ntime.sleep(0.25 if os.path.getsize('large') == 2**21 else 99)"
    )
    assert_all_pass(graded(tmp_path, code, files, limits="file_mb: 1"))
    assert (tmp_path / "s/table.json").read_text() == "[1]"
    assert (tmp_path / "s/data/deep/x.txt").exists() and not (tmp_path / "s/new").exists()


IN_A_THREAD = """
    import threading
    threading.stack_size({})
    plans = []
    thread = threading.Thread(target=lambda: plans.append(correct(problem)))
    thread.start()
    thread.join()
    return plans[0]
"""
ORDINARY = [
    """
    import asyncio
    async def search():
        await asyncio.sleep(0.001)
        return await asyncio.to_thread(correct, problem)
    return asyncio.run(search())
    """,
    """
    from concurrent.futures import ThreadPoolExecutor
    with ThreadPoolExecutor() as pool:
        return pool.submit(correct, problem).result()
    """,
    IN_A_THREAD.format(2**28),
    IN_A_THREAD.format(2**30),
    pytest.param("import resource as r\nr.setrlimit(r.RLIMIT_STACK, (2**29, -1))", marks=linux),
    pytest.param("import resource as r\nr.setrlimit(r.RLIMIT_STACK, (-1, -1))", marks=linux),
]


@pytest.mark.parametrize("body", ORDINARY, ids=range(len(ORDINARY)))
def test_event_loops_threads_and_large_stacks_work(tmp_path, body):
    assert_all_pass(graded(tmp_path, as_ucs(body)))


@linux
@pytest.mark.sweep
def test_a_thread_that_waits_for_a_processor_is_not_asleep(tmp_path):
    work = """
        import threading
        def work():
            end = time.process_time() + 0.22
            while time.process_time() < end: pass
        thread = threading.Thread(target=work)
        thread.start()
        thread.join()
    """
    assert_passes_on_a_busy_core(tmp_path, work, timeout=0.3)


@pytest.mark.parametrize(
    ("encoding", "head"),
    [("utf-16", ""), ("utf-8-sig", ""), ("cp1252", ""), ("cp850", "# coding: cp850\n")],
)
def test_a_source_file_is_read_in_any_usual_encoding(tmp_path, encoding, head):
    source = (
        head + "# \x0c\r\ndef uniform_cost_search(problem):\r\n    raise ValueError('café')\r\n"
    )
    [case] = graded(tmp_path, "", {"search.py": source.encode(encoding)}, {"ucs/a": DETOUR})
    assert "ValueError: café" in case.message
    assert case.traceback[-1].source == "raise ValueError('café')"


def test_claiming_to_be_starved_buys_no_second_run(tmp_path):
    claim = "if w.wall is not None:\n    w.reply({'fault': {'cause': 'asleep'}})\n    os._exit(0)"
    case, score = outcome(tmp_path, CHANNEL + claim, timeout=10)
    assert (case.status, score) == ("timed_out", 0)


@linux
def test_spoiling_the_file_of_prints_is_no_fault_of_the_grader(tmp_path):
    body = "import fcntl\nprint('x')\nfcntl.fcntl(2, fcntl.F_SETFL, os.O_DIRECT)\nreturn []"
    assert outcome(tmp_path, body, timeout=10)[0].rule == "PermissionError"


@posix
def test_a_forged_stack_is_no_fault_of_the_grader(tmp_path):
    dump = b'Stack (most recent call first):\n  File "search.py", line 1 in \\U0000d800\n'
    folder = submission(tmp_path / "s", search=f"import os\nos.write(2, {dump!r})\nos._exit(0)")
    _, result = invoke_json(folder, "--course", small_course(tmp_path / "c"), "-q", "ucs")
    assert result["questions"][0]["cases"][0]["status"] == "crashed"


@linux
def test_a_set_of_plain_objects_has_the_same_order_on_each_run(tmp_path):
    code = "class Node:\n    def __init__(self, n): self.n = n\n"
    code += "print([node.n for node in {Node(n) for n in range(300)}])"
    folder, course = submission(tmp_path / "s", search=code), small_course(tmp_path / "c")
    # With more jobs, the order also depends on which questions a process has graded before.
    first, *others = (run_json(folder, "--course", course, "-j", 1)[1] for _ in range(3))
    assert "299" in first["questions"][0]["cases"][0]["output"]
    assert others == [first, first]


def test_a_file_named_like_a_library_does_not_stop_the_grader(tmp_path):
    names = ("random", "json", "socket", "typing", "yaml")
    write(tmp_path, {f"{name}.py": "raise SystemExit('mine')" for name in names})
    done = run("grade", ROOT / "reference", "--course", small_course(tmp_path / "c"), cwd=tmp_path)
    assert done.status == 0, done.err


def test_a_file_named_like_a_standard_module_does_not_stop_pytest(tmp_path):
    ini = (
        "[pytest]\naddopts = -p grader.pytest_plugin\npythonpath = .\ngrader_course = c/course.yaml"
    )
    mine = dict.fromkeys(("random.py", "queue.py", "socket.py"), "raise SystemExit('mine')")
    write(tmp_path, {"pytest.ini": ini, **mine})
    submission(tmp_path / "student")
    small_course(tmp_path / "c")
    command = [sys.executable, "-I", "-m", "pytest", "-q"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert "2 passed" in done.stdout, done.stdout + done.stderr


def test_a_worker_loads_only_the_topics_in_use_and_still_offers_the_worlds(tmp_path):
    topics = "sorted({m.split('.')[2] for m in sys.modules if m.startswith(PARENTS)})"
    code = f"""
        import sys
        from grader.api import Successor
        from grader.worlds.maze import Maze
        PARENTS = ("grader.kinds.", "grader.search.")
        def topics(): return {topics}
    """
    files = {
        "course.yaml": "questions: [{id: q, points: 1}]",
        "q/one.yaml": "kind: function\nfunction: m.topics\ncalls: ['']",
        "reference/m.py": "def topics(): return ['common', 'function']",
    }
    folder = write(tmp_path / "s", {"m.py": dedent(code)})
    _, result = run_json(folder, "--course", write(tmp_path / "c", files))
    assert result["score"] == 1, result
