"""Remarks on a search that cost no points."""

import pytest
from search.generated import graded


@pytest.mark.parametrize(
    ("program", "noted"), [("bfs/list_as_closed_set", True), ("bfs/early_goal_test", False)]
)
def test_a_list_as_closed_set_earns_a_note_and_loses_nothing(program, noted, tmp_path):
    done, case = graded(program, tmp_path / "work")
    assert (done.status, case["status"]) == (0, "passed")
    assert any("quadratic" in note for note in case["notes"]) == noted
