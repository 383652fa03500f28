"""Grade one script on the same runs with this grader and with check50.

Usage: python benchmarks/program.py CHECK50, where CHECK50 is that command in its own environment.
"""

import json
import os
import shlex
import shutil
import sys
import tempfile
from pathlib import Path

from measure import GRADER, ROOT, medians, passing_seconds

SCRIPT = ROOT / "examples/first_course/reference/tickets.py"
RUNS = [
    (["1"], "2.50"),
    (["3"], "7.50"),
    (["9"], "22.50"),
    (["10"], "20.00"),
    (["30"], "60.00"),
    (["cat", "2"], "5.00"),
    (["0", "4"], "10.00"),
    (["-1", "11"], "22.00"),
    (["2.5", "5"], "12.50"),
    (["cat", "-1", "26"], "52.00"),
]
ROUNDS = 6
CHECK = '''
@check50.check()
def run_{number}():
    """run {number}"""
    program = check50.run({command!r})
    for line in {lines!r}:
        program.stdin(line)
    program.stdout("That is ${price}", regex=False).exit(0)
'''


def write_course(folder: Path) -> None:
    (folder / "reference").mkdir(parents=True)
    (folder / "tickets").mkdir()
    shutil.copy(SCRIPT, folder / "reference")
    (folder / "course.yaml").write_text("questions: [{id: tickets, points: 1}]")
    case = {"kind": "program", "file": SCRIPT.name, "runs": [{"input": lines} for lines, _ in RUNS]}
    (folder / "tickets/runs.yaml").write_text(json.dumps(case))


def write_checks(folder: Path) -> None:
    folder.mkdir()
    (folder / ".cs50.yml").write_text("check50: true\n")
    command = shlex.join([sys.executable, SCRIPT.name])
    checks = [
        CHECK.format(number=number, command=command, lines=lines, price=price)
        for number, (lines, price) in enumerate(RUNS)
    ]
    (folder / "__init__.py").write_text("import check50\n" + "\n".join(checks))


def wall_and_cpu(command: list, folder: Path) -> tuple[float, float]:
    """Both graders exit with 0 only if every run passes."""
    before = os.times()
    wall = passing_seconds(command, folder)
    after = os.times()
    user = after.children_user - before.children_user
    return wall, user + after.children_system - before.children_system


def main(check50: str) -> None:
    # Both get their bytecode, as installed programs have it, from a first round that is not timed.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        write_course(folder / "course")
        write_checks(folder / "checks")
        work = folder / "work"
        work.mkdir()
        shutil.copy(SCRIPT, work)
        ours = [*GRADER, "grade", work, "--course", folder / "course"]
        theirs = [check50, "--dev", folder / "checks", "-o", "ansi"]
        rounds = [(*wall_and_cpu(ours, work), *wall_and_cpu(theirs, work)) for _ in range(ROUNDS)]
    our_wall, our_cpu, their_wall, their_cpu = medians(rounds[1:])
    print(f"Wall: {our_wall:.2f} s against {their_wall:.2f} s, ratio {our_wall / their_wall:.2f}")
    print(f"CPU: {our_cpu:.2f} s against {their_cpu:.2f} s, ratio {our_cpu / their_cpu:.2f}")


if __name__ == "__main__":
    main(sys.argv[1])
