"""Decide which failure a question leads with in every report, and which others are like it."""

from collections.abc import Iterable
from typing import NamedTuple

from grader.counterexample import Counterexample
from grader.record import PLACE, CaseResult, QuestionResult
from grader.reports import progress

AWKWARD_NUMBERS = 10
"""An input with very small or large numbers is as hard to read as one that is this much larger."""


class Group(NamedTuple):
    """A case, and the other cases that fail in the same way."""

    first: CaseResult
    others: list[CaseResult]


def easiest_first(failures: Iterable[CaseResult]) -> list[CaseResult]:
    return sorted(failures, key=_rank)


def first_failure(question: QuestionResult) -> CaseResult | None:
    """The failure that is easiest to learn from."""
    return min(progress.to_fix(question) or question.failures, key=_rank, default=None)


def groups(question: QuestionResult) -> list[Group]:
    """List the cases that have something to show. The easiest failure to read comes first."""
    cases = easiest_first(progress.to_fix(question))
    cases += [c for c in question.cases if c.status == "passed" and (c.notes or c.output)]
    alike: dict[object, list[CaseResult]] = {}
    for case in cases:
        alike.setdefault(_symptom(case), []).append(case)
    return [Group(first, others) for first, *others in alike.values()]


def _symptom(case: CaseResult) -> object:
    if case.status == "passed":
        return case.output, *case.notes
    if not case.rule:
        return case.status, case.message
    # For a test, only the message says which of its checks failed.
    places = case.file, case.line, *PLACE.findall(case.message)
    return case.status, case.rule, case.diagnosis, *places, *case.functions


def _rank(case: CaseResult) -> tuple[float, ...]:
    unjudged = case.status in ("skipped", "not_implemented")
    later = case.hidden, unjudged, bool(case.blocked_by), bool(case.edge_cases)
    example = case.counterexample
    if not example:
        return *later, float("inf")
    return *later, _size(example), not case.diagnosis, len(str(example.input))


def _size(example: Counterexample) -> int:
    if _has_awkward_number(example.input):
        return example.size + AWKWARD_NUMBERS
    return example.size


def _has_awkward_number(data: object) -> bool:
    if isinstance(data, dict):
        return any(_has_awkward_number(value) for key, value in data.items() if key != "seed")
    if isinstance(data, list | tuple):
        return any(map(_has_awkward_number, data))
    if isinstance(data, int | float):
        return 0 < abs(data) < 1e-3 or abs(data) >= 1e9
    return False
