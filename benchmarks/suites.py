"""Grade a class on a test file, beside plain pytest: python benchmarks/suites.py [STUDENTS]

The batch may take at most three times the CPU time of one run of pytest for each student.
"""

import csv
import os
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from measure import GRADER, timed

from grader.runner.worker.processes import adopt_orphans

PYTEST = [sys.executable, "-m", "pytest", "-q", "--tb=line", "-p", "no:cacheprovider"]
SOLUTION = """
class Clock:
    def __init__(self, hour, minute):
        self.minutes = (60 * hour + minute) % 1440

    def __str__(self):
        return f"{self.minutes // 60:02}:{self.minutes % 60:02}"

    def __add__(self, minutes):
        return Clock(0, self.minutes + minutes)
"""
TEST = """
    def test_{n}(self):
        self.assertEqual(str(Clock({n}, 0) + {n}), "{hour:02}:{n:02}")
"""
TESTS = 30
RIGHT = (SOLUTION, TESTS)
WRONG = (SOLUTION.replace(" % 1440", ""), 24)
CRASHES = (SOLUTION.replace("self.minutes + minutes", "self.minute"), 0)
MIX = [RIGHT, WRONG, RIGHT, RIGHT, CRASHES, RIGHT, RIGHT, WRONG, RIGHT, RIGHT]


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def make(folder: Path, size: int) -> dict[str, float]:
    """Write the course, the class and a copy of each for pytest. Return the scores that are due."""
    tests = "import unittest\nfrom clock import Clock\n\nclass ClockTest(unittest.TestCase):"
    tests += "".join(TEST.format(n=n, hour=n % 24) for n in range(TESTS))
    write(folder / "course/course.yaml", f"questions: [{{id: clock, points: {TESTS}}}]\n")
    write(folder / "course/clock/tests.yaml", "kind: tests\nfile: clock_test.py\n")
    write(folder / "course/clock/clock_test.py", tests)
    write(folder / "course/reference/clock.py", SOLUTION)
    due = {}
    for n in range(size):
        code, due[f"{n:03}"] = MIX[n % len(MIX)]
        write(folder / f"in/{n:03}/clock.py", f"# {n}\n{code}")
        write(folder / f"plain/{n:03}/clock.py", code)
        write(folder / f"plain/{n:03}/clock_test.py", tests)
    return due


def cpu_seconds(command: list, cwd: Path | None = None) -> float:
    """The CPU time of a command, with that of each process which it leaves to end by itself."""
    before = os.times()
    timed(command, cwd, PYTEST_DISABLE_PLUGIN_AUTOLOAD="1", PYTHONDONTWRITEBYTECODE="")
    with suppress(ChildProcessError):
        while True:
            os.wait()
    after = os.times()
    user = after.children_user - before.children_user
    return user + after.children_system - before.children_system


def main(size: int = 30) -> int:
    adopt_orphans()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        due = make(folder, size)
        cpu_seconds([*PYTEST, "--version"])  # Both now have their bytecode.
        cpu_seconds([*GRADER, "batch", "--help"])
        options = ["--course", folder / "course", "--out", folder / "out", "-j", 1]
        ours = cpu_seconds([*GRADER, "batch", folder / "in", *options])
        with (folder / "out/grades.csv").open(encoding="utf-8", newline="") as file:
            got = {row["id"]: float(row["score"] or "nan") for row in csv.DictReader(file)}
        plain = sum(cpu_seconds(PYTEST, folder / "plain" / id) for id in due)
    print(f"{size} students: {ours:.1f} s, and {plain:.1f} s with pytest: {ours / plain:.2f}")
    print(f"{sum(got.get(id) != score for id, score in due.items())} grades are lost or wrong.")
    return int(got != due or ours > 3 * plain)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
