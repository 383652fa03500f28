"""Why a graded submission gave no answers: it crashed, ran out of time or was not written."""

from typing import NamedTuple

from grader.record import CaseResult, Result
from grader.reports.mistakes import tested_cases, unloaded
from grader.reports.progress import is_unwritten

LISTED = 3
LENGTH = 200


class Causes(NamedTuple):
    text: str = ""
    """For the staff alone, since it may quote a hidden case."""
    needs_a_look: bool = False


def causes(result: Result) -> Causes:
    """Wrong answers have no cause here. Only code that could not be tested needs a look."""
    questions: dict[str, list[str]] = {}
    for question in result.questions:
        if case := next(filter(_is_fault, question.cases), None):
            message = case.message
            if len(message) > LENGTH:
                message = f"{message[:LENGTH]} ..."
            questions.setdefault(message, []).append(question.id)
    lines = [f"{text.rstrip('.')} (seen in {', '.join(ids)})." for text, ids in questions.items()]
    if len(lines) > LISTED:
        lines[LISTED:] = ["The result file has more causes."]
    stubs = [q.id for q in result.questions if any(map(_is_stub, q.cases))]
    has_wrong_code = any(case.status == "failed" for case in result.cases)
    untouched = bool(stubs) and not result.score and not has_wrong_code
    if untouched and all(q.id in stubs or is_unwritten(q) for q in result.questions):
        lines.append("The stubs are untouched: no question is written yet.")
    elif stubs:
        lines.append(f"Not written yet: {', '.join(stubs)}.")
    not_loaded = unloaded(result)
    untested = not any(tested_cases(question, not_loaded) for question in result.questions)
    # A function that is missing may only have another name.
    lacking = any(c.status == "not_implemented" and not _is_stub(c) for c in result.cases)
    needs_a_look = untouched or lacking or bool(not_loaded) or (untested and bool(questions))
    return Causes(" ".join(lines), needs_a_look)


def _is_stub(case: CaseResult) -> bool:
    """A missing file or function has the same status, but no line of code to point at."""
    return case.status == "not_implemented" and bool(case.traceback)


def _is_fault(case: CaseResult) -> bool:
    return case.status in ("crashed", "timed_out", "not_implemented") and not _is_stub(case)
