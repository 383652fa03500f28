"""How soon endless programs are ended, and what confinement costs: python benchmarks/limits.py"""

import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

import msgspec
from measure import GRADER, ROOT, reference_with, timed

from grader.assignment import grade, job_for, open_course

ENDLESS = {
    "busy, plain": "while True: pass",
    "busy, printing": "while True: print('x')",
    "busy, in one C call": "sum(range(10**15))",
    "busy, swallowing": "while True:\n  try:\n   while True: pass\n  except BaseException: pass",
    "asleep": "time.sleep(600)",
    "asleep, swallowing": "while True:\n  try: time.sleep(600)\n  except BaseException: pass",
}


def confining(scratch: Path) -> float:
    """Seconds that a forked child takes to confine itself, as a worker does."""
    from grader.runner.libraries import sites
    from grader.runner.worker.confine import confine

    job = job_for(ROOT / "reference", open_course())
    setup = {"folder": str(job.folder), "scratch": str(scratch), "sites": sites()}
    setup |= {
        "limits": msgspec.structs.asdict(job.settings.limits),
        "private": list(map(str, job.private)),
    }
    ours, theirs = os.pipe()
    if (pid := os.fork()) == 0:
        start = time.perf_counter()
        held = all(confine(setup).values())
        os.write(theirs, str(time.perf_counter() - start if held else "nan").encode())
        os._exit(0)
    os.waitpid(pid, 0)
    return float(os.read(ours, 100))


def main(scratch: Path) -> None:
    course = open_course()
    for n, (name, body) in enumerate(ENDLESS.items()):
        folder = reference_with(
            scratch / str(n), f"import time\ndef depth_first_search(p):\n {body}"
        )
        start = time.perf_counter()
        [case] = grade(folder, course, cases=["dfs/porch"], timeout=1).cases
        print(
            f"{name:20} {case.status} after {time.perf_counter() - start:.1f} s, with a limit of 1 s"
        )
    hanging = scratch / "hanging"
    hanging.mkdir()
    for stub in (ROOT / "student").glob("[!_]*.py"):
        (hanging / stub.name).write_text("while True: pass")
    total = course.settings.limits.total_seconds
    if "--total" in sys.argv:
        cost = timed([*GRADER, "grade", hanging, "-j", 1])
        print(f"hanging everywhere: {cost.seconds:.0f} s of the total limit of {total:.0f} s")
    if sys.platform == "linux":
        print(
            f"confinement: {statistics.median(confining(scratch) for _ in range(21)) * 1000:.1f} ms"
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
