"""The limit on the size of a state space."""

import subprocess
import sys

import pytest
from support import small_course, submission
from sweeps import swept

ROOM = [
    "%" * 14,
    "%P" + " " * 11 + "%",
    *["%" + " ." * 6 + "%", "%" + " " * 12 + "%"] * 5,
    "%" * 14,
]
LIMITED = "import resource; resource.setrlimit(resource.RLIMIT_DATA, (400 << 20,) * 2); "


@pytest.mark.skipif(sys.platform != "linux", reason="It needs a limit on memory.")
@pytest.mark.parametrize(
    "keys",
    [
        "kind: search\nalgorithm: ucs",
        swept("kind: search\nalgorithm: astar"),
        swept("kind: heuristic_strength\ntiers: [{at_most: 5, points: 1}]"),
    ],
    ids=["ucs", "astar", "strength"],
)
def test_a_state_space_past_the_limit_is_refused_in_little_memory(tmp_path, keys):
    case = f"{keys}\nproblem: food\nlayout: |\n" + "".join(f"  {row}\n" for row in ROOM)
    course, folder = small_course(tmp_path / "c", {"big/room": case}), submission(tmp_path / "s")
    main = LIMITED + "from grader.cli import main; main()"
    command = [sys.executable, "-c", main, "grade", folder, "--course", course]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 2
    assert "room.yaml" in done.stderr and "limit of 1,000,000 states" in done.stderr
