"""Speed beside the CS188 autograder: python benchmarks/peer.py PEER [SUBMISSIONS]

PEER is a solved CS188 project with its autograder.py. SUBMISSIONS holds a folder for each
submission. The peer runs them with no confinement, so read them first.
"""

import os
import shutil
import statistics
import sys
import tempfile
from pathlib import Path

from measure import GRADER, ROOT, timed

OWN_FILES = ("search.py", "searchAgents.py", "util.py")
SEARCHES = ("dfs", "bfs", "ucs", "greedy", "astar")


def one_question(peer: Path) -> None:
    commands = {"peer": [sys.executable, "autograder.py", "-q", "q2"]}
    commands |= {name: [*GRADER, "grade", ROOT / "reference", "-q", name] for name in SEARCHES}
    commands["q2, the peer's own files"] = [*GRADER, "grade", peer, "--course", "cs188", "-q", "q2"]
    # In turns, so that a slow spell of the machine hits all alike.
    rounds = [{name: timed(command, peer) for name, command in commands.items()} for _ in range(15)]
    assert all(cost.status == 0 for costs in rounds for cost in costs.values())
    seconds = {
        name: statistics.median(costs[name].seconds for costs in rounds) for name in commands
    }
    for name, median in seconds.items():
        print(f"{name:26} {median:.3f} s  {median / seconds['peer']:.1f} times the peer's -q q2")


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
    ours = timed(
        [*GRADER, "batch", submissions, "--out", scratch / "out", "--course", "cs188", "-j", 1]
    )
    assert ours.status == 0
    print(
        f"{len(theirs)} submissions, one core: peer {sum(theirs):.0f} s, ours {ours.seconds:.0f} s"
    )
    print(f"ratio {ours.seconds / sum(theirs):.2f}")


if __name__ == "__main__":
    peer, *submissions = (Path(argument).resolve() for argument in sys.argv[1:])
    one_question(peer)
    for folder in submissions:
        with tempfile.TemporaryDirectory() as scratch:
            whole_class(peer, folder, Path(scratch))
