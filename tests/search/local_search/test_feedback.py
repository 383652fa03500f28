"""Notes, hints and the risk of the generated inputs."""

import pytest
from programs import BY_ID
from support import default_course, small_course, submission

from grader.assignment import grade, open_course
from grader.grading.selection import select
from grader.search.common.frequencies import RISK

QUESTIONS = ("hill_climbing", "annealing", "beam", "genetic")
MUTATE = """
import random as shared

def mutate(board, rate, random):
    {}
    return board
"""


def cases():
    return [item.case for part in select(default_course(), QUESTIONS) for item in part.items]


def test_each_case_tests_one_function_and_says_what_its_hint_is_for():
    assert all(len(case.functions()) == 1 and case.hint_for for case in cases())


def test_the_risk_of_a_whole_run_is_as_the_docs_say():
    counted = [one for case in cases() for one in case.inputs("1") if one.trials > 1]
    left_to_chance = [
        one for one in counted if one.functions() != ["local_search.mutate"] or one.rate
    ]
    assert sum(one.risk for one in left_to_chance) <= 32 * RISK


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("random.random()", None),
        ("shared.random()", "global `random` module"),
        ("shared.seed(0)", "calls `seed`"),
        ("random.seed(1)", "calls `seed`"),
    ],
)
def test_a_note_on_chance_costs_nothing(line, says, tmp_path):
    folder = submission(tmp_path / "work", local_search=MUTATE.format(line))
    [case] = grade(folder, default_course(), cases=["genetic/mutate_never"]).cases
    assert case.status == "passed"
    assert [says in note for note in case.notes] == ([True] if says else [])


def test_a_stored_generated_case_still_allows_exp_before_the_test(tmp_path):
    text = "kind: annealing\ngenerate: {count: 80}\n"
    files = {"annealing/stored": text, "annealing/thorough": f"{text}thorough: true\n"}
    course = open_course(small_course(tmp_path / "course", files))
    folder = BY_ID["annealing/exp_first"].submit(tmp_path / "work")
    assert [case.status for case in grade(folder, course).cases] == ["passed", "crashed"]
