"""Grade a class on one function, and run pytest once for each on the same calls.

Usage: python benchmarks/functions.py [SIZE]

Both use all the cores. pytest has no plug-ins and no confinement, and makes all the calls in one
test, which is its fastest way. We also shrink each failure, and write each student's feedback.
"""

import ast
import csv
import statistics
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path

from measure import GRADER, SEED, passing_seconds, timed, wall_and_cpu

from grader.assignment import job_for, open_course
from grader.files import write_files
from grader.grading.pool import cores
from grader.grading.selection import select

SOLUTION = """
def median(numbers):
    ordered = sorted(numbers)
    middle = len(ordered) // 2
    if len(ordered) % 2:
        return ordered[middle]
    return (ordered[middle - 1] + ordered[middle]) / 2
"""
RIGHT = [
    SOLUTION,
    "import statistics\n\ndef median(numbers):\n    return statistics.median(numbers)\n",
    "def median(xs):\n    n = len(xs) // 2\n    return (sorted(xs)[n] + sorted(xs)[~n]) / 2\n",
]
WRONG = [
    SOLUTION.replace("sorted(numbers)", "numbers"),
    SOLUTION.replace(") / 2", ") // 2"),
    SOLUTION.replace("sorted(numbers)", "sorted(set(numbers))"),
    SOLUTION.replace("middle - 1", "middle + 1"),
]
MIX = RIGHT * 2 + WRONG
GENERATOR = """
def number_lists(random):
    return ([random.randint(-20, 20) for _ in range(random.randint(1, 12))],)
"""
COURSE = {
    "course.yaml": "questions: [{id: median, points: 1}]",
    "median/many.yaml": (
        "kind: function\nfunction: stats.median\ngenerate: {count: 200, from: inputs.number_lists}"
    ),
    "inputs.py": GENERATOR,
    "reference/stats.py": SOLUTION,
}
TEST = """
from stats import median

def test_median():
    for numbers, expected in {pairs}:
        assert median(numbers) == expected
"""


def write_class(folder: Path, size: int) -> dict[str, bool]:
    """Write the course and a class in which no two files are alike. Returns whose code is right."""
    write_files(folder / "course", {name: text.encode() for name, text in COURSE.items()})
    is_right = {}
    files = {}
    for number in range(size):
        code = MIX[number % len(MIX)]
        is_right[f"{number:04}"] = code in RIGHT
        files[f"{number:04}/stats.py"] = f"# Student {number}\n{code}".encode()
    write_files(folder / "in", files)
    return is_right


def write_test(folder: Path) -> None:
    """Write a test of the calls that `batch` will generate."""
    course = open_course(folder / "course")
    job = job_for(course.reference, course, int(SEED[1]))
    [(question, [item])] = select(course)
    with job.reference(question, item) as reference:
        inputs = reference.inputs(item.case, job.seed, item.path.stem)
    lists = [ast.literal_eval(one.calls[0]) for one in inputs]
    pairs = [(numbers, statistics.median(numbers)) for numbers in lists]
    write_files(folder / "tests", {"test_stats.py": TEST.format(pairs=pairs).encode()})


def run_batch(folder: Path, is_right: dict[str, bool]) -> None:
    passing_seconds([*GRADER, "batch", "in", "--out", "out", "--course", "course", *SEED], folder)
    with (folder / "out/grades.csv").open(encoding="utf-8-sig", newline="") as file:
        assert {row["id"]: row["score"] == "1" for row in csv.DictReader(file)} == is_right


def run_pytest(folder: Path, is_right: dict[str, bool]) -> None:
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", folder / "tests"]

    def status_of(id: str) -> int:
        return timed(command, folder / "in" / id, PYTEST_DISABLE_PLUGIN_AUTOLOAD="1").status

    with ThreadPoolExecutor(cores()) as threads:
        statuses = list(threads.map(status_of, is_right))
    assert statuses == [int(not right) for right in is_right.values()]


def main(size: int = 300) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        is_right = write_class(folder, size)
        ours = wall_and_cpu(lambda: run_batch(folder, is_right))
        with ProcessPoolExecutor(1) as pool:  # Its fork servers must end before pytest is timed.
            pool.submit(write_test, folder).result()
        theirs = wall_and_cpu(lambda: run_pytest(folder, is_right))
    for clock, our, their in zip(("wall", "CPU"), ours, theirs, strict=True):
        print(f"{size} submissions, {clock}: {our:.1f} s / {their:.1f} s = {our / their:.2f}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
