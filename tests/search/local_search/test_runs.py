"""The seeds of a local search, and what it may yield."""

import pytest
from support import default_course, submission

from grader.assignment import grade
from grader.grading.selection import select


def test_the_seed_reaches_written_cases():
    [part] = select(default_course(), cases=["annealing/cooling"])
    seeds = [[one.seed for one in part.items[0].case.inputs(seed)] for seed in "aba"]
    assert seeds[0] == seeds[2] != seeds[1]


@pytest.mark.parametrize(
    ("body", "says"),
    [
        ("return start", "must be a generator"),
        ("yield start; yield 'top'", "'top' (of type str), which is not a state"),
        ("yield from ()", "Nothing is yielded"),
        ("while True: yield start", "does not end"),
        ("while True: landscape.neighbours(start)", "does not end"),
    ],
)
def test_a_broken_generator_fails_its_own_case(body, says, tmp_path):
    code = f"def simulated_annealing(landscape, start, schedule, random):\n    {body}"
    folder = submission(tmp_path / "work", local_search=code)
    bad, good = grade(folder, default_course(), cases=["annealing/frozen", "beam/one_pool"]).cases
    assert (bad.status, good.status) == ("failed", "passed")
    assert says in bad.message
