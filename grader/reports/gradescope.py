"""Gradescope's results.json."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import msgspec

from grader.record import CaseResult, QuestionResult, Result, points
from grader.reports.failure import explain
from grader.reports.ordering import first_failure
from grader.reports.progress import by_hand
from grader.reports.text import count, one_line

Test = dict[str, Any]
VISIBILITIES = ("visible", "after_due_date", "after_published", "hidden")
FAULT = (
    "This is a fault of the {}, not of the submission. The score is not final: "
    "ask the course staff to run the autograder again."
)


class Terms(NamedTuple):
    visibility: str = "after_published"
    """Of whatever would show how a hidden case went."""
    days_late: int | None = 0
    percent_per_day: float = 0
    undecided: bool = False
    """Whether staff must choose what to grade."""


def to_results(result: Result, terms: Terms, waiting: Sequence[str], notes: Sequence[str]) -> bytes:
    """`waiting` names the questions that have not been graded, and `notes` are about the upload."""
    undecided = terms.undecided or any(case.doubt for case in result.cases)
    result = result.for_student()
    tests: list[Test] = []
    for question in result.questions:
        if question.extra_credit and not question.manual:
            tests += map(_as_extra_credit, _tests(question, terms.visibility))
        elif not question.manual:
            tests += _tests(question, terms.visibility)
    percent = min((terms.days_late or 0) * terms.percent_per_day, 100)
    penalty = points(result.score * percent / 100)
    if penalty:  # Its size gives the total away.
        shown = _visibility(result.cases, terms.visibility)
        text = f"{percent:g}% of {result.score} points."
        tests.append(_test("Late penalty", -penalty, 0, False, text, shown))
    remarks = []
    if result.grader_failed:
        remarks.append(FAULT.format("grader"))
    remarks += _lateness(terms, percent)
    remarks += map(one_line, notes)
    remarks += [
        f"{q.id} is worth {count(points(q.max_score), 'point')}. It is {by_hand(q)}."
        for q in result.questions
        if q.manual
    ]
    if waiting:
        remarks.append(
            f"The run was stopped before it had graded: {', '.join(waiting)}. Look for endless "
            "loops. If `grader` finishes on your machine, ask the course staff for a regrade."
        )
    unknown = terms.days_late is None and terms.percent_per_day > 0
    extra = {
        "needs_regrade": result.grader_failed or bool(waiting) or unknown or undecided,
        "raw_score": result.score,
        "days_late": terms.days_late,
        "protections": result.protections,
    }
    return _file(points(result.score - penalty), "\n".join(remarks), tests, extra)


def fault(culprit: str) -> bytes:
    return _file(0, FAULT.format(culprit), [], {"needs_regrade": True})


def _file(score: float, output: str, tests: list[Test], extra: Mapping[str, object]) -> bytes:
    # The default for `output` renders HTML.
    formats = dict.fromkeys(("output_format", "test_output_format", "test_name_format"), "text")
    top = {"score": score, "output": output, **formats, "stdout_visibility": "hidden"}
    return msgspec.json.encode({**top, "extra_data": extra, "tests": tests}) + b"\n"


def _lateness(terms: Terms, percent: float) -> list[str]:
    if terms.days_late is None and terms.percent_per_day > 0:
        return ["The time of this submission is not known, so no late penalty was applied."]
    if not terms.days_late:
        return []
    late = f"This submission is {count(terms.days_late, 'day')} late"
    if percent > 0:
        return [f"{late}, which costs {percent:g}% of its score."]
    return [f"{late}."]


def _visibility(cases: Sequence[CaseResult], hidden: str) -> str:
    """The visibility of a test that shows how these cases went. It is the strictest of theirs."""
    found = {"visible"}
    for case in cases:
        if case.listing and case.listing.visibility:
            found.add(case.listing.visibility)
        elif case.hidden:
            found.add(hidden)
    return max(found, key=VISIBILITIES.index)


def _tests(question: QuestionResult, hidden: str) -> list[Test]:
    """The points that the question's cases share, if it has any, and then its cases."""
    tests = [_case(case, _visibility([case], hidden)) for case in question.cases]
    rounding = 0.0001 * len(tests)  # Each case's points have been rounded.
    shared = points(question.max_score - sum(case.max_score for case in question.cases))
    if shared <= rounding:
        return tests
    earned = points(question.score - sum(case.score for case in question.cases))
    if earned >= shared - rounding:
        earned = shared
    elif earned <= rounding:
        earned = 0
    name = question.id
    if question.title:
        name += f": {question.title}"
    passed = earned == shared
    shown = _visibility([case for case in question.cases if not case.max_score], hidden)
    text = _about_shared_points(question, passed)
    return [_test(one_line(name), earned, shared, passed, text, shown), *tests]


def _about_shared_points(question: QuestionResult, passed: bool) -> str:
    text = "These points are for the cases below that have no points of their own."
    failure = first_failure(question)
    if failure and not passed and not failure.hidden:
        text += f" Start with {one_line(failure.id)}."
    if not any(case.hidden for case in question.cases):
        for share in question.shares:
            text += f"\n{one_line(', '.join(share.functions))}: {share.score} / {share.max_score}"
    return text


def _as_extra_credit(test: Test) -> Test:
    """A test may score above its maximum, so the maxima still add up to the assignment's."""
    return {**test, "name": f"{test['name']} (extra credit)", "max_score": 0}


def _case(case: CaseResult, shown: str) -> Test:
    passed = case.status == "passed"
    test = _test(one_line(case.id), case.score, case.max_score, passed, explain(case), shown)
    if case.listing:
        test |= msgspec.to_builtins(case.listing)
    return test


def _test(name: str, score: float, most: float, passed: bool, output: str, shown: str) -> Test:
    return {
        "name": name,
        "score": score,
        "max_score": most,
        "status": "passed" if passed else "failed",
        "output": output,
        "visibility": shown,
    }
