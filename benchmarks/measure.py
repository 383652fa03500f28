"""What the benchmarks share: run a command, and measure it with all its processes."""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

ROOT = Path(__file__).resolve().parents[1]
GRADER = [sys.executable, "-m", "grader"]
# Unless a benchmark says otherwise, there is no cache, so that no run gains from an earlier one.
os.environ.setdefault("GRADER_CACHE", "")
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed program has its bytecode.
SEED = ["--seed", "1"]
"""Without it, `batch` draws a seed, and two runs would grade other inputs."""


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    status: int


def timed(command: list, cwd: Path | None = None, **variables: str) -> Cost:
    """Wall time, with nothing watching the command."""
    start, environment = time.perf_counter(), os.environ | variables
    done = subprocess.run(list(map(str, command)), cwd=cwd, env=environment, capture_output=True)
    return Cost(time.perf_counter() - start, 0, done.returncode)


def passing_seconds(command: list, cwd: Path | None = None, **variables: str) -> float:
    cost = timed(command, cwd, **variables)
    assert cost.status == 0, f"{command} exited with {cost.status}"
    return cost.seconds


def wall_and_cpu(work: Callable[[], object]) -> tuple[float, float]:
    """The wall time of some work, and the CPU time of all the processes that it starts."""
    from grader.runner.worker.processes import adopt_orphans  # It needs Linux.

    adopt_orphans()
    before = os.times()
    start = time.perf_counter()
    work()
    wall = time.perf_counter() - start
    with suppress(ChildProcessError):
        while True:  # Our fork servers end just after the grader, and their time counts too.
            os.wait()
    after = os.times()
    user = after.children_user - before.children_user
    return wall, user + after.children_system - before.children_system


def cold_and_warm(command: list, cwd: Path | None = None) -> tuple[float, float]:
    """The seconds of a run with an empty cache, and of the run after it."""
    with tempfile.TemporaryDirectory() as cache:
        cold, warm = (passing_seconds(command, cwd, GRADER_CACHE=cache) for _ in range(2))
    return cold, warm


def medians(rounds: list[tuple[float, ...]]) -> list[float]:
    """Each round times all the commands in turn, so that a slow spell hits them alike."""
    return [statistics.median(column) for column in zip(*rounds, strict=True)]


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
