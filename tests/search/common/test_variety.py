"""Generated inputs differ from each other, and from seed to seed."""

import pytest
from search.generated import inputs


@pytest.mark.parametrize("question", ["ucs", "corners", "food_heuristic", "closest_dot"])
def test_most_inputs_are_new_under_another_seed(question):
    first, second = ({repr(case) for case in inputs(question, seed)} for seed in (2, 1))
    assert len(first & second) < len(first) / 2


@pytest.mark.parametrize(
    "question", ["corners", "corners_heuristic", "food_heuristic", "closest_dot"]
)
def test_there_are_a_hundred_distinct_layouts(question):
    assert len({case.layout for case in inputs(question)}) >= 100
