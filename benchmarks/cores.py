"""A real class on one core and on two: python benchmarks/cores.py SUBMISSIONS

SUBMISSIONS holds a folder for each submission of the course `cs188`. It needs Linux.
"""

import os
import sys
import tempfile
from pathlib import Path

from measure import GRADER, SEED, passing_seconds


def batch_seconds(submissions: Path, cores: int) -> float:
    """All the grader's processes are held to that many cores. With -j alone, they are not."""
    allowed = os.sched_getaffinity(0)
    assert len(allowed) >= cores
    os.sched_setaffinity(0, sorted(allowed)[:cores])
    try:
        with tempfile.TemporaryDirectory() as scratch:
            options = ["--out", Path(scratch, "out"), "--course", "cs188", "-j", cores, *SEED]
            return passing_seconds([*GRADER, "batch", submissions, *options])
    finally:
        os.sched_setaffinity(0, allowed)


if __name__ == "__main__":
    one = batch_seconds(Path(sys.argv[1]), cores=1)
    two = batch_seconds(Path(sys.argv[1]), cores=2)
    print(f"One core: {one:.1f} s. Two cores: {two:.1f} s, or {one / two:.2f} times as fast.")
