"""The sizes of state spaces."""

from grader.search.problems.rules import KEPT, count_states
from grader.search.problems.worker import World


def test_state_space_of_the_chapter():
    world = {"positions": 120, "headings": 4, "ghosts": [12, 12], "dots": 30, "capsules": 0}
    counts = [count_states(World(**world), parts) for parts in KEPT.values()]
    assert counts == [74_217_034_874_880, 120, 128_849_018_880]
