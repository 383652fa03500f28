"""What each submission costs `batch` on a tiny question, beside another version.

Usage: python benchmarks/large_class.py OTHER [SIZE], where OTHER is the command `grader` of that
version, in its own environment. It needs Linux.
"""

import csv
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from pathlib import Path
from subprocess import DEVNULL

import psutil
from measure import GRADER, SEED, wall_and_cpu

from grader.files import write_files

COURSE = {
    "course.yaml": b"questions: [{id: low, points: 1}]",
    "low/many.yaml": b"kind: function\nfunction: stats.low\ngenerate: {count: 20, from: inputs.lists}",
    "inputs.py": b"def lists(random): return ([random.randint(1, 99) for _ in range(4)],)",
    "reference/stats.py": b"def low(xs): return min(xs)",
}
MIX = ["def low(xs): return xs[0]", *["def low(xs): return sorted(xs)[0]"] * 4]


def write_class(folder: Path, size: int) -> None:
    write_files(folder / "course", COURSE)
    files = {f"{n:04}/stats.py": f"# {n}\n{MIX[n % len(MIX)]}".encode() for n in range(size)}
    write_files(folder / "in", files)


def peak_megabytes(command: list) -> float:
    """The most that all its processes hold together. A shared page counts once."""
    process = psutil.Popen(list(map(str, command)), stdout=DEVNULL, stderr=DEVNULL)
    peak = 0
    while process.poll() is None:
        with suppress(psutil.Error):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(member.memory_full_info().pss for member in family))
        time.sleep(0.25)
    assert process.returncode == 0
    return peak / 2**20


def cost_of(grader: list, folder: Path, size: int, name: str) -> tuple[float, float]:
    """The milliseconds of CPU time for each submission, and the megabytes."""
    options = ["--out", folder / name, "--course", folder / "course", "--require-confinement"]
    command = [*grader, "batch", folder / "in", *options, "-j", 1, *SEED]
    peaks = []
    _, cpu = wall_and_cpu(lambda: peaks.append(peak_megabytes(command)))
    with (folder / name / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        scores = [row["score"] for row in csv.DictReader(file)]
    assert scores == [str(int(n % len(MIX) > 0)) for n in range(size)]
    return 1000 * cpu / size, peaks[0]


def main(other: str, size: int = 1000) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        write_class(folder, size)
        with ProcessPoolExecutor(2) as pool:  # At once, so that a slow spell hits both alike.
            ours = pool.submit(cost_of, GRADER, folder, size, "ours")
            theirs = pool.submit(cost_of, [other], folder, size, "theirs")
    units = ("ms of CPU for each", "MB")
    for unit, our, their in zip(units, ours.result(), theirs.result(), strict=True):
        print(f"{size} submissions: {our:.1f} / {their:.1f} {unit} = {our / their:.2f}")


if __name__ == "__main__":
    main(sys.argv[1], *map(int, sys.argv[2:]))
