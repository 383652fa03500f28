"""No correct program loses a point, and each bug is caught, shrunk and never misnamed."""

from collections import Counter

import pytest
from grader.rules.misconceptions import HINTS
from programs import PROGRAMS
from programs.catalog import SLOTS
from support import default_course

from grader.assignment import grade


@pytest.mark.parametrize("program", PROGRAMS, ids=lambda program: program.id)
def test_verdict(program, tmp_path):
    folder = program.submit(tmp_path / "work")
    result = grade(folder, default_course(), questions=[program.question], timeout=program.timeout)
    assert program.complaints(result) == []
    # A slip in the program itself would lose points for the wrong reason.
    assert not [case.message for case in result.cases if "NameError" in case.message]


def test_every_question_has_correct_and_buggy_programs():
    counts = Counter((program.question, program.correct) for program in PROGRAMS)
    assert all(counts[question, True] >= 3 and counts[question, False] >= 5 for question in SLOTS)
    assert len({program.id for program in PROGRAMS}) == len(PROGRAMS)


def test_every_diagnosis_is_due_for_some_program():
    due = {p.diagnoses[0] for p in PROGRAMS if p.diagnoses and not p.may_be_silent}
    assert due == {*HINTS, "wrong_frontier"}
