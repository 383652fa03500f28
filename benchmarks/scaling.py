"""Time and memory for a job ten times the usual size: python benchmarks/scaling.py

The class of ten times the size is in batch.py. Each figure is for the whole command.
"""

import tempfile
from pathlib import Path

from measure import GRADER, ROOT, median_seconds, watched


def graph(nodes: int) -> str:
    edges = [(a, b, (a * 7 + b) % 5 + 1) for a in range(nodes) for b in (a + 1, a + 2, a // 2)]
    rows = "".join(f"  - [n{a}, n{b}, {cost}]\n" for a, b, cost in edges)
    return f"kind: search\nalgorithm: ucs\ngraph:\n  start: n0\n  goals: n{nodes}\n  edges:\n{rows}"


def food(width: int) -> str:
    """Twelve dots in a room, and one at the end of a corridor. The states grow with its length."""
    room = ["%P. . . . . .", "%. . . . . . "]
    rows = ["%" * (width + 14), room[0] + " " * (width - 1) + ".%", room[1] + "%" * (width + 1)]
    layout = "".join(f"  {row}\n" for row in [*rows, rows[0]])
    tiers = "tiers: [{at_most: 1000000, points: 1}]"
    return f"kind: heuristic_strength\nproblem: food\n{tiers}\nlayout: |\n{layout}"


def cost(folder: Path, case: str) -> tuple[float, float]:
    (folder / "q").mkdir(exist_ok=True)
    (folder / "q/case.yaml").write_text(case)
    (folder / "course.yaml").write_text("questions: [{id: q, points: 1, seconds: 100}]")
    command = [*GRADER, "grade", ROOT / "reference", "--course", folder]
    measured = watched(command)
    assert measured.status == 0
    return median_seconds(command), measured.megabytes


def main(folder: Path) -> None:
    jobs = {
        "graph, 3,000 and 30,000 nodes": (graph(3000), graph(30_000)),
        "food, 13,000 and 126,000 states": (food(2), food(486)),
    }
    for name, cases in jobs.items():
        usual, large = (cost(folder, case) for case in cases)
        for unit, one, ten in zip(("s", "MB"), usual, large, strict=True):
            print(f"{name}: {one:.2f} to {ten:.2f} {unit}, {ten / one:.1f} times")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
