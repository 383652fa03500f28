"""No correct program loses a point, and each bug is caught, shrunk and never misnamed.

This tries a sample of the programs. `benchmarks/verdicts.py` makes the same demands of them all.
"""

import re
from collections import Counter

import pytest
from programs import PROGRAMS
from programs.catalog import SLOTS
from support import CHAPTER, ROOT, default_course
from sweeps import swept

from grader.assignment import grade
from grader.search.graph_search.diagnoses import HINTS


def sample():
    """Of each question, every fourth correct program and every eighth bug. The first is no sweep."""
    for question in SLOTS:
        own = [program for program in PROGRAMS if program.question == question]
        right = [program for program in own if program.correct]
        wrong = [program for program in own if not program.correct]
        for first, *others in (right[::4], wrong[::8]):
            yield first
            yield from (swept(program) for program in others)


@pytest.mark.parametrize("program", [*sample()], ids=lambda program: program.id)
def test_verdict(program, tmp_path):
    folder = program.submit(tmp_path / "work")
    result = grade(folder, default_course(), **program.options)
    assert program.complaints(result) == []


def test_every_question_has_correct_and_buggy_programs():
    counts = Counter((program.question, program.correct) for program in PROGRAMS)
    assert [*SLOTS] == [*default_course().files]
    assert all(counts[question, True] >= 2 and counts[question, False] >= 5 for question in SLOTS)
    assert all(counts[question, True] >= 3 for question in SLOTS.keys() - CHAPTER)
    assert len({program.id for program in PROGRAMS}) == len(PROGRAMS)
    # A program's own name must not replace the model answer of another question.
    answers = {name: question for question, (_, name) in SLOTS.items()}
    assert all(answers.get(p.code.__name__, p.question) == p.question for p in PROGRAMS)


def test_every_diagnosis_is_due_for_some_program():
    due = {p.diagnoses[0] for p in PROGRAMS if p.diagnoses and not p.may_be_silent}
    sources = [path.read_text("utf-8") for path in (ROOT / "grader" / "search").rglob("*.py")]
    defined = {name for text in sources for name in re.findall(r'Diagnosis\(\s*"(\w+)"', text)}
    # This one is true only of some layouts, so a program that may get it may get another too.
    assert {*HINTS, *defined, "state_kept"} - due == {"past_a_dot"}
