"""Grade one script on the same runs with this grader and with check50.

Usage: python benchmarks/program.py CHECK50, where CHECK50 is that command in its own environment.
"""

import json
import shlex
import shutil
import sys
import tempfile
from functools import partial
from pathlib import Path

from measure import GRADER, ROOT, medians, passing_seconds, wall_and_cpu

SCRIPT = ROOT / "examples/first_course/reference/tickets.py"
SIZES = (10, 50)
TYPOS = ([], [], ["cat"], [], ["0", "-1"])
ROUNDS = 5
Runs = list[tuple[list[str], str]]
"""The lines that are typed, and the price that must be printed."""
CHECK = '''
@check50.check()
def run_{number}():
    """run {number}"""
    program = check50.run({command!r})
    for line in {lines!r}:
        program.stdin(line)
    program.stdout("That is ${price}", regex=False).exit(0)
'''


def runs_of(size: int) -> Runs:
    runs = []
    for tickets in range(1, size + 1):
        price = 2.5 * tickets
        if tickets >= 10:
            price = 2 * tickets
        runs.append(([*TYPOS[tickets % len(TYPOS)], str(tickets)], f"{price:.2f}"))
    return runs


def write_course(folder: Path, runs: Runs) -> None:
    (folder / "reference").mkdir(parents=True)
    (folder / "tickets").mkdir()
    shutil.copy(SCRIPT, folder / "reference")
    (folder / "course.yaml").write_text("questions: [{id: tickets, points: 1}]")
    case = {"kind": "program", "file": SCRIPT.name, "runs": [{"input": lines} for lines, _ in runs]}
    (folder / "tickets/runs.yaml").write_text(json.dumps(case))


def write_checks(folder: Path, runs: Runs) -> None:
    folder.mkdir()
    (folder / ".cs50.yml").write_text("check50: true\n")
    command = shlex.join([sys.executable, SCRIPT.name])
    checks = [
        CHECK.format(number=number, command=command, lines=lines, price=price)
        for number, (lines, price) in enumerate(runs)
    ]
    (folder / "__init__.py").write_text("import check50\n" + "\n".join(checks))


def compare(check50: str, size: int, folder: Path) -> None:
    write_course(folder / "course", runs_of(size))
    write_checks(folder / "checks", runs_of(size))
    work = folder / "work"
    work.mkdir()
    shutil.copy(SCRIPT, work)
    ours = [*GRADER, "grade", work, "--course", folder / "course"]
    theirs = [check50, "--dev", folder / "checks", "-o", "ansi"]
    # Both graders exit with 0 only if every run passes.
    run_ours = partial(passing_seconds, ours, work)
    run_theirs = partial(passing_seconds, theirs, work)
    rounds = [(*wall_and_cpu(run_ours), *wall_and_cpu(run_theirs)) for _ in range(ROUNDS)]
    our_wall, our_cpu, their_wall, their_cpu = medians(rounds)
    print(f"{size} runs, wall: {our_wall:.2f} s / {their_wall:.2f} s = {our_wall / their_wall:.2f}")
    print(f"{size} runs, CPU: {our_cpu:.2f} s / {their_cpu:.2f} s = {our_cpu / their_cpu:.2f}")


def main(check50: str) -> None:
    for size in SIZES:
        with tempfile.TemporaryDirectory() as folder:
            compare(check50, size, Path(folder))


if __name__ == "__main__":
    main(sys.argv[1])
