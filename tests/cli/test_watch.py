"""grader watch, through a run of saves."""

import os
import queue
import signal
import subprocess
import sys
import threading
import time
from itertools import count

from batch_support import HALF, SOLVED, STUB
from support import small_course, write

from grader.course.edits import Edits


def screens(process):
    lines = queue.Queue()
    threading.Thread(target=lambda: [*map(lines.put, process.stdout)], daemon=True).start()
    while True:
        screen = ""
        while "Watching for saves" not in screen:
            screen += lines.get(timeout=60)
        yield screen


def finished(page):
    """The screen comes first, and the page catches up while the student reads it."""
    deadline = time.monotonic() + 60
    while "not graded for your latest save" in (text := page.read_text(encoding="utf-8")):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return text


def test_each_save_gives_one_next_step(tmp_path):
    work, page = write(tmp_path / "student", {"search.py": STUB}), tmp_path / "student/page.html"
    course = small_course(tmp_path / "course")
    command = [sys.executable, "-m", "grader", "watch", "--course", course, "--html", page]
    process = subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, encoding="utf-8")
    shown = screens(process)

    def save(source):
        """As many editors do: write another file, and rename it."""
        (work / "search.py.tmp").write_bytes(source)
        (work / "search.py.tmp").replace(work / "search.py")
        return next(shown)

    try:
        assert "Next: write ucs\n\n  uniform_cost_search is not written yet" in next(shown)
        screen = save(SOLVED + b"\ndef broken(:\n")
        assert "Your file search.py did not load.\n\n  SyntaxError" in screen
        screen = save(SOLVED + b"\ndel breadth_first_search\n")
        assert "Passed: ucs\n[=>] Question 2 of 2, bfs" in screen
        assert screen.startswith("\nYour edit passes ucs")
        # No function is edited, so the question that failed last is graded first.
        screen = save(SOLVED + b"\ndel breadth_first_search  # For now.\n")
        assert "Next: write bfs" in screen
        assert "ucs" not in screen
        # Both are wrong now, and the edited one is graded first.
        screen = save(HALF + b"\ndel breadth_first_search\n")
        assert "Next: fix ucs/detour\n\n  The plan costs 4" in screen
        assert "Next: fix ucs/detour" in save(HALF)
        assert "The plan costs 4" in page.read_text(encoding="utf-8")
        # Now grading stops at ucs for the screen, but the page has the total of both questions.
        assert "Passed" not in save(HALF + b"\n")
        assert "<b>1</b> / 2" in finished(page)
        with (work / "search.py").open("r+b") as file:
            file.write(SOLVED.ljust(len(HALF) + 1))
        assert "All done: 2 / 2." in next(shown)
        if os.name != "nt":
            process.send_signal(signal.SIGINT)
            assert process.wait(60) == 0
    finally:
        process.kill()
        process.wait()


def test_an_edit_is_traced_to_the_functions_that_use_it(tmp_path):
    edits, saves = Edits(tmp_path), count()
    first, second = [("search", "first")], [("search", "second")]
    code = "def helper(): return 1\ndef first(): return 2\ndef second(): return helper()\n"

    def save(text):
        (tmp_path / "search.py").write_text(text)
        edits.look({str(tmp_path / "search.py"): (next(saves),)})
        return [edits.touch(first), edits.touch(second), edits.reach(first), edits.reach(second)]

    assert save(code) == [False, False, False, False]
    assert save(code := code.replace("2", "3")) == [True, False, True, False]
    assert not any(save("") + save("def broken(:"))
    assert save(code.replace("1", "4")) == [False, False, False, True]
