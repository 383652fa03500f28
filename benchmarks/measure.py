"""What the benchmarks share: run a command, and measure it with all its processes."""

import shutil
import statistics
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

ROOT = Path(__file__).resolve().parents[1]
GRADER = [sys.executable, "-m", "grader"]


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    status: int


def timed(command: list, cwd: Path | None = None) -> Cost:
    """Wall time, with nothing watching the command."""
    start = time.perf_counter()
    done = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True)
    return Cost(time.perf_counter() - start, 0, done.returncode)


def median_seconds(command: list, runs: int = 5, cwd: Path | None = None) -> float:
    return statistics.median(timed(command, cwd).seconds for _ in range(runs))


def watched(command: list, children: bool = True) -> Cost:
    """The peak of the summed resident sizes, which counts shared pages more than once."""
    start, peak = time.perf_counter(), 0
    process = psutil.Popen(list(map(str, command)), stdout=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.Error):
            family = [process, *(process.children(recursive=True) if children else ())]
            peak = max(peak, sum(member.memory_info().rss for member in family))
        time.sleep(0.02)
    return Cost(time.perf_counter() - start, peak / 1e6, process.returncode)


def reference_with(folder: Path, code: str) -> Path:
    """A copy of the reference, with `code` at the end of its search.py."""
    shutil.copytree(ROOT / "reference", folder)
    with (folder / "search.py").open("a") as file:
        file.write("\n" + code)
    return folder
