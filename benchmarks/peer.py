"""Speed beside the CS188 autograder: python benchmarks/peer.py PEER [SUBMISSIONS]

PEER is a solved CS188 project with its autograder.py. SUBMISSIONS holds a folder for each
submission. The peer runs them with no confinement, so read them first.
"""

import os
import shutil
import sys
import tempfile
from pathlib import Path

from cores import batch_seconds
from measure import GRADER, ROOT, cold_and_warm, medians, passing_seconds, timed

OWN_FILES = ("search.py", "searchAgents.py", "util.py")
SEARCHES = ("dfs", "bfs", "ucs", "greedy", "astar")
LIBRARIES = "import click, ctypes, json, msgspec, pathlib, socket, subprocess, tempfile"
"""What `grade` needs before any code of its own. A worker imports its libraries besides."""


def one_question(peer: Path) -> None:
    commands = {name: [*GRADER, "grade", ROOT / "reference", "-q", name] for name in SEARCHES}
    commands["q2, the peer's own files"] = [*GRADER, "grade", peer, "--course", "cs188", "-q", "q2"]
    for name, command in commands.items():
        rounds = [(*cold_and_warm(command), *first_and_second(peer)) for _ in range(15)]
        cold, warm, first, second = medians(rounds)
        print(
            f"{name:26} cold {cold:.3f} s and warm {warm:.3f} s, or {cold / second:.1f} and "
            f"{warm / second:.1f} times the peer's {second:.3f} s ({first:.3f} s at first)"
        )


def libraries_alone(peer: Path) -> None:
    command = [sys.executable, "-c", LIBRARIES]
    rounds = [(passing_seconds(command), first_and_second(peer)[1]) for _ in range(15)]
    ours, theirs = medians(rounds)
    print(f"{'importing our libraries':26} {ours:.3f} s, or {ours / theirs:.1f} times the peer's")


def first_and_second(peer: Path) -> list[float]:
    """The peer's first run compiles its modules, and its second finds their bytecode."""
    command = [sys.executable, "autograder.py", "-q", "q2"]
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch, "peer")
        shutil.copytree(peer, copy, ignore=shutil.ignore_patterns("__pycache__"))
        return [passing_seconds(command, copy, PYTHONDONTWRITEBYTECODE="") for _ in range(2)]


def whole_class(peer: Path, submissions: Path, scratch: Path) -> None:
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    theirs = []
    for folder in sorted(path for path in submissions.iterdir() if path.is_dir()):
        project = shutil.copytree(
            peer, scratch / folder.name, ignore=shutil.ignore_patterns("search.*")
        )
        for path in folder.glob("*.py"):
            if path.name in OWN_FILES or not (peer / path.name).exists():
                shutil.copy(path, project)
        theirs.append(timed([sys.executable, "autograder.py"], project).seconds)
    ours = batch_seconds(submissions, cores=1)
    print(f"{len(theirs)} submissions, one core: peer {sum(theirs):.0f} s, ours {ours:.0f} s")
    print(f"ratio {ours / sum(theirs):.2f}")


if __name__ == "__main__":
    peer, *submissions = (Path(argument).resolve() for argument in sys.argv[1:])
    one_question(peer)
    libraries_alone(peer)
    for folder in submissions:
        with tempfile.TemporaryDirectory() as scratch:
            whole_class(peer, folder, Path(scratch))
