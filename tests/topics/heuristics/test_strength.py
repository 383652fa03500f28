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
