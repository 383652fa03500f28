"""The points for a strong heuristic."""

import pytest
from support import by_id, default_course, submission

from grader.assignment import grade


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


def test_a_failure_on_the_large_layout_is_shrunk_and_gets_no_hint_about_strength(tmp_path):
    code = """
        def food_heuristic(state, problem, valid=food_heuristic):
            far = any(problem.maze.distance(state.position, dot) > 14 for dot in state.food)
            return valid(state, problem) + (50 if far else 0)
    """
    folder = submission(tmp_path / "s", heuristics=code)
    [case] = grade(folder, default_course(), cases=["food_heuristic/strength"]).cases
    example = case.counterexample
    assert (case.status, case.score, case.hint) == ("failed", 0, "")
    assert example.shrunk and example.size < 40 and example.input["kind"] == "heuristic"
