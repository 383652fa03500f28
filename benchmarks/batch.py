"""Grade classes of mixed submissions: python benchmarks/batch.py [SMALL LARGE]

None may be lost, time must grow in proportion, two cores must be 1.7 times as fast as one, and
the coordinating process must stay under 300 MB.
"""

import csv
import shutil
import sys
import tempfile
from pathlib import Path

from measure import GRADER, SEED, Cost, reference_with, watched

OPTIONS = ["-q", "dfs", "-q", "bfs", "-q", "ucs", "--timeout", "1", *SEED]
RIGHT = ("", 9)
WRONG = ("uniform_cost_search = breadth_first_search", 6)
RAISES = ("def depth_first_search(problem):\n    return problem.nothing", 6)
CRASHES = ("def breadth_first_search(problem):\n    import os\n    os._exit(0)", 6)
HANGS = ("def uniform_cost_search(problem):\n    while True:\n        pass", 6)
BROKEN = ("def (", 0)
MIX = [HANGS, WRONG, RIGHT, CRASHES, RIGHT, RAISES, RIGHT, BROKEN, RIGHT, WRONG, *[RIGHT] * 10]


def make_class(folder: Path, size: int) -> dict[str, float]:
    """Every third is a zip, and no two are alike. Returns the scores that are due."""
    due = {}
    for n in range(size):
        code, due[f"{n:04}"] = MIX[n % len(MIX)]
        work = reference_with(folder / f"{n:04}" / "student", f"# {n}\n{code}\n").parent
        if n % 3 == 0:
            shutil.make_archive(str(work), "zip", work)
            shutil.rmtree(work)
    return due


def grade_class(size: int, jobs: int) -> tuple[Cost, int]:
    """The cost, and how many grades are lost or wrong."""
    with tempfile.TemporaryDirectory() as scratch:
        given, out = Path(scratch, "in"), Path(scratch, "out")
        due = make_class(given, size)
        cost = watched(
            [*GRADER, "batch", given, "--out", out, "-j", jobs, *OPTIONS], children=False
        )
        with (out / "grades.csv").open(encoding="utf-8", newline="") as file:
            got = {row["id"]: float(row["score"] or "nan") for row in csv.DictReader(file)}
    bad = sum(got.get(id) != score for id, score in due.items())
    print(
        f"{size} with -j {jobs}: {cost.seconds:.1f} s, {cost.megabytes:.0f} MB, {bad} lost or wrong"
    )
    return cost, bad


def main(small: int = 100, large: int = 1000) -> int:
    runs = [grade_class(small, 1), grade_class(small, 2), grade_class(large, 2)]
    one, two, many = (cost for cost, _ in runs)
    speedup, growth = one.seconds / two.seconds, (many.seconds / large) / (two.seconds / small)
    peak = max(cost.megabytes for cost, _ in runs)
    checks = {
        "No grade is lost or wrong": not any(bad or cost.status for cost, bad in runs),
        f"Two cores are {speedup:.2f} times as fast as one": speedup >= 1.7,
        f"Each of the large class takes {growth:.2f} times as long": growth <= 1.2,
        f"The coordinator peaks at {peak:.0f} MB": peak < 300,
    }
    for text, held in checks.items():
        print("ok    " if held else "FAILED", text)
    return 0 if all(checks.values()) else 1


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
