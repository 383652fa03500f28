"""In the rest of the chapter, correct programs lose nothing and each bug is explained."""

import pytest
from chapter_programs import FILES, source, submit
from chapter_programs.bugs import BUGS
from support import default_course

from grader.assignment import grade
from grader.reports.case_file import case_file
from grader.reports.failure import explain

ALL_BUGS = [pytest.param(q, bug, id=f"{q}/{bug.name}") for q in FILES for bug in BUGS[q]]


@pytest.mark.parametrize("style", ["plain", "terse"])
@pytest.mark.parametrize("question", FILES)
def test_correct_program_loses_nothing(question, style, tmp_path):
    folder = submit(tmp_path / "work", question, source(style))
    result = grade(folder, default_course(), questions=[question])
    assert [(case.id, case.message) for case in result.questions[0].failures] == []
    assert result.score == result.max_score > 0


@pytest.mark.parametrize(("question", "bug"), ALL_BUGS)
def test_bug_is_caught_and_explained(question, bug, tmp_path):
    folder = submit(tmp_path / "work", question, bug.code())
    result = grade(folder, default_course(), questions=[question])
    failures = result.questions[0].failures
    assert result.score == 0
    assert {case.status for case in failures} == {"failed"}
    assert any(bug.says in case.message for case in failures), [c.message for c in failures]
    assert {case.diagnosis.id for case in failures if case.diagnosis} == {bug.diagnosis} - {None}
    assert all(explain(case).count("\n") < 70 for case in failures)


@pytest.mark.parametrize("question", FILES)
def test_printed_case_file_gives_the_same_failure(question, tmp_path):
    folder = submit(tmp_path / "work", question, BUGS[question][0].code())
    failures = grade(folder, default_course(), questions=[question], seed=5).questions[0].failures
    for case in failures:
        path = tmp_path / f"{case.id.partition('/')[2]}.yaml"
        path.write_text(case_file(question, case.counterexample.input), encoding="utf-8")
        [again] = grade(folder, default_course(), cases=[str(path)], seed=6).cases
        assert (again.status, again.message) == ("failed", case.message)
    assert any(case.counterexample.generated for case in failures)
