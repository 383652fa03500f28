"""Nothing that a submission says, such as the name of an exception, steers its score."""

import subprocess
import sys

import pytest
from support import DETOUR, by_id, default_course, small_course, submission

from grader.assignment import grade, open_course

NAMES = ["needs_corners", "endless_states", "weak", "waived", "time", "memory", "junk", "stub"]
UNIT_COSTS = "kind: search\nalgorithm: ucs\ngraph: {start: S, goals: [G], edges: [[S, G]]}\n"
GIVES_UP = """
class {name}(Exception):
    pass

def uniform_cost_search(problem):
    if any(cost != 1 for _, _, cost in problem.successors(problem.start_state())):
        raise {name}
    return breadth_first_search(problem)
"""


@pytest.mark.parametrize("name", NAMES)
def test_the_name_of_an_exception_changes_nothing(tmp_path, name):
    cases = {"ucs/a": DETOUR, "ucs/b": DETOUR, "ucs/c": DETOUR, "ucs/unit": UNIT_COSTS}
    course = open_course(small_course(tmp_path / "c", cases, "waive: [endless_states]"))
    result = grade(submission(tmp_path / "s", search=GIVES_UP.format(name=name)), course)
    assert [case.status for case in result.cases] == ["crashed"] * 3 + ["passed"]
    assert all(case.counterexample for case in result.cases[:3])
    assert result.score == 0


@pytest.mark.parametrize("error", ["NotImplementedError", "type('weak', (Exception,), {})"])
def test_a_heuristic_cannot_earn_its_tier_by_dodging_the_other_cases(tmp_path, error):
    code = f"""
        def food_heuristic(state, problem, valid=food_heuristic):
            if len(problem.maze.cells) < 60:
                raise {error}
            return valid(state, problem)
    """
    folder = submission(tmp_path / "s", heuristics=code)
    result = grade(folder, default_course(), questions=["food_heuristic"])
    assert by_id(result)["food_heuristic/strength"].score == result.score == 0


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
        "kind: search\nalgorithm: astar",
        "kind: heuristic_strength\ntiers: [{at_most: 5, points: 1}]",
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
