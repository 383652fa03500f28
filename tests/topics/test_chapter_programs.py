"""In the rest of the chapter, correct programs lose nothing and each bug is explained."""

import pytest
from chapter_programs import FILES, source, submit
from chapter_programs.bugs import BUGS
from chapter_programs.subtle import BREEDERS, PARTS, WRONG, edited
from support import default_course

from grader.assignment import grade
from grader.reports.case_file import case_file
from grader.reports.failure import explain
from grader.reports.terminal import first_failure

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


@pytest.mark.parametrize("name", WRONG)
def test_subtle_bug_is_caught_and_explained(name, tmp_path):
    case_id, says, edits = WRONG[name]
    folder = submit(tmp_path / "work", case_id.partition("/")[0], edited(edits))
    [case] = grade(folder, default_course(), cases=[case_id]).cases
    assert case.status in ("failed", "crashed")
    assert says in case.message
    assert explain(case).count("\n") < 70


@pytest.mark.parametrize("name", BREEDERS)
def test_any_fair_choice_of_children_passes(name, tmp_path):
    folder = submit(tmp_path / "work", "genetic", edited(BREEDERS[name]))
    cases = [f"genetic/loop_{case}" for case in ("new_draws", "new_fitness", "parents", "repeats")]
    assert [case.status for case in grade(folder, default_course(), cases=cases).cases] == [
        "passed"
    ] * 4


@pytest.mark.parametrize("name", PARTS)
def test_a_broken_part_is_featured_before_its_caller(name, tmp_path):
    question, own, edits = PARTS[name]
    folder = submit(tmp_path / "work", question, edited(edits))
    [result] = grade(folder, default_course(), questions=[question]).questions
    assert any("/loop" in case.id or "/restarts" in case.id for case in result.failures)
    assert first_failure(result).id.partition("/")[2].startswith(own)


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
