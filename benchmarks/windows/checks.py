"""What a student or an instructor does on Windows. Each check raises if it goes wrong."""

import json
import os
import shutil
import subprocess
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from textwrap import indent

import psutil
from wine import LINUX, Console, Machine

ROOT = Path(__file__).resolve().parents[2]
CASE = ["-t", "ucs/goal_on_removal"]
UCS = """
import os, sys, time
correct = uniform_cost_search
def uniform_cost_search(problem):
{}
    return correct(problem)
"""
PROGRAMS = {
    "loop": ("while True: pass", "timed_out"),
    "sleep": ("print('a')\ntime.sleep(600)", "timed_out"),
    "memory": ("x = []\nwhile True: x.append(b'x' * 10**6)", "crashed"),
    "exit": ("os._exit(3)", "crashed"),
    "exception": ("print('é→')\nopen(os.path.join(os.path.dirname(__file__), 'no'))", "crashed"),
    "recursion": ("from functools import cache\nf = cache(lambda n: f(n + 1))\nf(0)", "crashed"),
    "wrong": ("print('a\\nb')\nreturn breadth_first_search(problem)", "failed"),
    "home": ("import pathlib\n(pathlib.Path.home() / 'notes').write_text('a')", "passed"),
    "libraries": ("import asyncio, ctypes, sqlite3, ssl\nasyncio.run(asyncio.sleep(0))", "passed"),
}
"""The body of a search, and its status. The whole result must be the same as on Linux."""
FUNCTION_COURSE = {
    "course.yaml": "questions: [{id: largest, points: 1}]",
    "largest/lists.yaml": "kind: function\nfunction: lists.largest\n"
    "generate: {count: 30, from: inputs.numbers}",
    "inputs.py": "def numbers(random): return ([random.randint(-9, 9) for _ in range(3)],)",
    "reference/lists.py": "def largest(numbers): return max(numbers)",
    "student/lists.py": "def largest(numbers): raise NotImplementedError",
    "wrong/lists.py": "def largest(numbers): return max([0, *numbers])",
}


def submission(machine: Machine, name: str, body: str = "pass") -> str:
    """The reference, but its uniform-cost search runs `body` first."""
    folder = machine.home / (path := f"work/Übung/{name}")
    shutil.copytree(ROOT / "reference", folder)
    with (folder / "search.py").open("a", encoding="utf-8") as file:
        file.write(UCS.format(indent(body, "    ")))
    return path


def result_of(machine: Machine, *arguments: str, linux: bool = False) -> dict:
    (path := machine.home / "result.json").unlink(missing_ok=True)
    command = ["grade", *arguments, "--json", path.name]
    if linux:
        done = subprocess.run([*LINUX, *command], cwd=machine.home, capture_output=True, text=True)
    else:
        done = machine.grader(*command)
    complaints = [line for line in done.stderr.splitlines() if not line.startswith("wine: ")]
    assert done.returncode in (0, 1) and not complaints, done.stdout + done.stderr
    return json.loads(path.read_bytes()) | {"protections": None, "exit": done.returncode}


def cases(result: dict) -> list[dict]:
    return [case for question in result["questions"] for case in question["cases"]]


def as_on_linux(machine: Machine, *arguments: str) -> dict:
    ours, theirs = (result_of(machine, *arguments, linux=linux) for linux in (False, True))
    for case, expected in zip(cases(ours), cases(theirs), strict=True):
        assert case == expected, f"\nWindows: {case}\nLinux:   {expected}"
    assert ours == theirs
    return ours


def help_page(machine: Machine) -> None:
    done = machine.grader("--help")
    assert done.returncode == 0 and "watch" in done.stdout, done.stderr


def stubs(machine: Machine) -> None:
    result = as_on_linux(machine, "-q", "dfs", "-q", "food_heuristic")
    assert (result["score"], result["exit"]) == (0, 1)


def whole_course(machine: Machine) -> None:
    result = as_on_linux(machine, submission(machine, "solved"))
    assert result["score"] >= result["max_score"] > 0 == result["exit"]


def program(name: str, machine: Machine) -> None:
    body, status = PROGRAMS[name]
    limit = ["--timeout", "1"] if status == "timed_out" else []
    [case] = cases(as_on_linux(machine, submission(machine, name, body), *CASE, *limit))
    assert case["status"] == status, case


def long_c_call(machine: Machine) -> None:
    """Wine misreports another process's CPU time, so the message may speak of sleeping."""
    arguments = [
        submission(machine, "long_c_call", "sum(range(10**15))"),
        *CASE,
        "--timeout",
        "0.3",
    ]
    [ours], [theirs] = (cases(result_of(machine, *arguments, linux=x)) for x in (False, True))
    assert ours["status"] == "timed_out" and ours | {"message": ""} == theirs | {"message": ""}, (
        ours
    )


def crash(body: str, words: str, machine: Machine) -> None:
    folder = submission(machine, words, f"print('mine')\nimport faulthandler; {body}")
    [case] = cases(result_of(machine, folder, *CASE))
    assert case["status"] == "crashed" and words in case["message"], case
    assert (case["file"], case["output"]) == ("search.py", "mine"), case


def letter_case(machine: Machine) -> None:
    folder = submission(machine, "letter_case")
    (machine.home / folder / "search.py").rename(machine.home / folder / "Search.py")
    [case] = cases(as_on_linux(machine, folder, *CASE))
    assert "Rename Search.py" in case["message"], case


def page(machine: Machine) -> None:
    folder = submission(machine, "page", PROGRAMS["wrong"][0])
    done = machine.grader("grade", folder, *CASE, "--html", "work/page.html")
    assert done.returncode == 1, done.stderr
    assert "The plan costs 10" in (machine.home / "work/page.html").read_text(encoding="utf-8")


def own_topic(machine: Machine) -> None:
    shutil.copytree(ROOT / "examples/minimax", machine.home / "work/games")
    result = as_on_linux(machine, "work/games/reference", "--course", "work/games")
    assert result["score"] == result["max_score"] > 0


def function_and_verify(machine: Machine) -> None:
    for name, text in FUNCTION_COURSE.items():
        (path := machine.home / "work/lists" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    [case] = cases(as_on_linux(machine, "work/lists/wrong", "--course", "work/lists"))
    assert case["status"] == "failed", case
    done = machine.grader("verify", "--record", "--course", "work/lists")
    assert done.returncode == 0, done.stdout + done.stderr


def batch(machine: Machine) -> None:
    submission(machine, "class/a")
    submission(machine, "class/b", "os._exit(0)")
    flags = ["--out", "work/out", "-q", "ucs", "-j", "2", "--unconfined"]
    done = machine.grader("batch", "work/Übung/class", *flags)
    assert done.returncode == 0, done.stdout + done.stderr
    a, b = (json.loads((machine.home / f"work/out/results/{id}.json").read_bytes()) for id in "ab")
    assert (a["score"], b["score"]) == (a["max_score"], 0)


def comes_true(condition: Callable[[], object], seconds: float) -> bool:
    end = time.monotonic() + seconds
    while not condition() and time.monotonic() < end:
        time.sleep(0.1)
    return bool(condition())


def pythons(machine: Machine) -> list[psutil.Process]:
    found = []
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            prefix = process.name() == "python.exe" and process.environ().get("WINEPREFIX")
            if prefix == machine.environment["WINEPREFIX"]:
                found.append(process)
    return found


def stops_cleanly(machine: Machine, console: Console) -> None:
    console.press_ctrl_c()
    assert console.shows("Interrupted.", 15), console.shown
    assert console.exit_status() == 130 and "Traceback" not in console.shown
    assert comes_true(lambda: not pythons(machine), 15), "A process is left."


def ctrl_c(jobs: str, machine: Machine) -> None:
    before = set(machine.temp.iterdir())
    folder = submission(machine, f"stopped{jobs}", "open('begun', 'w').close(); sum(range(10**15))")
    arguments = ["grade", folder, "-q", "ucs", "-q", "greedy", "--timeout", "60", "-j", jobs]
    with Console(machine, *arguments) as console:
        begun = comes_true(lambda: any("begun" in f for _, _, f in os.walk(machine.temp)), 120)
        assert begun and pythons(machine), "The submission did not start."
        stops_cleanly(machine, console)
    assert set(machine.temp.iterdir()) <= before, "A temporary folder is left."


def ctrl_c_while_a_pool_starts(machine: Machine) -> None:
    folder = submission(machine, "starting", "sum(range(10**15))")

    def has_begun() -> bool:
        with suppress(psutil.Error):
            return any("spawn_main" in " ".join(one.cmdline()) for one in pythons(machine))
        return False

    for seconds in (0.1, 0.3, 0.5):
        with Console(machine, "grade", folder, "-q", "ucs", "-q", "greedy", "-j", "2") as console:
            assert comes_true(has_begun, 120), "The pool did not start."
            time.sleep(seconds)
            stops_cleanly(machine, console)


def watch(machine: Machine) -> None:
    folder = submission(machine, "watched", "raise NotImplementedError")
    with Console(machine, "watch", folder, "-q", "ucs") as console:
        assert console.shows("Watching for saves"), console.shown
        shutil.copy(ROOT / "reference/search.py", machine.home / folder)
        assert console.shows("All done"), console.shown
        console.press_ctrl_c()
        assert console.exit_status() == 0


def animation(machine: Machine) -> None:
    arguments = ["run", "hedges", "-a", "bfs", "--animate", submission(machine, "a")]
    with Console(machine, *arguments) as console:
        assert console.shows("Ctrl+C skips"), console.shown
        console.shows("all of it, until it ends")
        assert console.exit_status() == 0


CHECKS: dict[str, Callable[[Machine], None]] = {
    **{check.__name__: check for check in (help_page, stubs, letter_case, page, long_c_call)},
    **{name: partial(program, name) for name in PROGRAMS},
    "access_violation": partial(crash, "faulthandler._read_null()", "access violation"),
    "abort": partial(crash, "os.abort()", "fatal error"),
    "ctrl_c": partial(ctrl_c, "1"),
    "ctrl_c_in_a_pool": partial(ctrl_c, "2"),
    "ctrl_c_while_a_pool_starts": ctrl_c_while_a_pool_starts,
    **{check.__name__: check for check in (watch, animation, own_topic, function_and_verify)},
    **{check.__name__: check for check in (batch, whole_course)},
}
