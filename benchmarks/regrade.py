"""Regrading after one case is edited, over grading afresh: python benchmarks/regrade.py [SIZE]

The class is graded on the default course, and no two of its submissions are alike.
"""

import shutil
import sys
import tempfile
from pathlib import Path

from measure import GRADER, ROOT, SEED, reference_with, timed

WRONG = "uniform_cost_search = breadth_first_search"


def main(scratch: Path, size: int) -> None:
    for name in ("test_cases", "layouts"):
        shutil.copytree(ROOT / name, scratch / name)
    for n in range(size):
        reference_with(scratch / "in" / f"{n:03}", f"# {n}\n{'' if n % 3 else WRONG}\n")
    command = [*GRADER, "batch", "in", "--out", "out", "--course", "test_cases", *SEED]
    afresh = timed(command, scratch)
    (scratch / "test_cases/ucs/no_route.yaml").write_text(
        "kind: search\nalgorithm: ucs\ngraph: {start: S, goals: [G], edges: [[S, A], [G, S]]}\n"
    )
    again = timed(command, scratch)
    assert afresh.status == again.status == 0
    ratio = again.seconds / afresh.seconds
    print(f"{size} students: {afresh.seconds:.1f} s, and then {again.seconds:.1f} s: {ratio:.2f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder), int(sys.argv[1]) if sys.argv[1:] else 20)
