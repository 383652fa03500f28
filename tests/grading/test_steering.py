"""Nothing that a submission says, such as the name of an exception, steers its score."""

import pytest
from support import DETOUR, small_course, submission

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
