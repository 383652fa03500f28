"""Judge all the inputs of one case, and reach one verdict on it."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from grader.grading.attempts import Attempts, Failure, attempt, attempt_all, attempt_waived
from grader.grading.check import Check
from grader.grading.edge_cases import EdgeCases, Groups
from grader.grading.explain import EXTRA_SECONDS
from grader.grading.verdict import Finding, Verdict
from grader.runner.faults import Cause
from grader.runner.session import Session

SHARED_LIMIT = (
    "The inputs of this case share one time limit, and this input was running when the time ran "
    "out. If your code passes it alone, then your code is too slow over all the inputs together."
)


class Limit(NamedTuple):
    seconds: float
    sleep: float


class Outcome(Struct):
    """What running one case has shown."""

    verdict: Verdict
    output: str = ""
    spent: float = 0
    """The seconds that are charged to the question."""
    failing: Check | None = None
    """The input that the verdict is about, if it is a failure."""
    waived: Verdict | None = None
    """The failure that was waived, if the course asks nothing else of this case."""


def judge_inputs(
    inputs: Sequence[Check], session: Session, edge_cases: EdgeCases, limit: Limit
) -> Outcome:
    """Judge the ordinary inputs first. Only if they pass does an edge case matter."""
    groups = edge_cases.groups(inputs)
    ordinary = _attempt_group(groups.ordinary, session, edge_cases, limit)
    if ordinary.failure:
        return _failed(ordinary.failure, ordinary.spent)

    # Code that waits for ever on an edge case must leave time for the other cases.
    short_sleep = Limit(limit.seconds, sleep=limit.seconds)
    costly = _attempt_group(groups.costly, session, edge_cases, short_sleep)
    required = ordinary.followed_by(costly)
    if required.failure:
        return _failed(required.failure, required.spent)
    if not all(_is_free(failure, edge_cases) for failure in required.edge_failures):
        return _failed_on_edge_cases(required, bool(ordinary.passes), session, edge_cases, limit)

    waived = _attempt_waived(groups, session, edge_cases, limit)
    if waived.failure:
        return _failed(waived.failure, required.spent + waived.spent)
    if groups.ordinary or groups.costly:
        return _passed(required, waived, edge_cases)
    return _passed_by_waiver(waived, edge_cases)


def _attempt_group(
    inputs: Sequence[Check], session: Session, edge_cases: EdgeCases, limit: Limit
) -> Attempts:
    if not inputs:
        return Attempts()
    work = partial(attempt_all, inputs, session, edge_cases)
    attempts = session.run(work, limit.seconds, limit.sleep)
    attempts.spent = session.spent()
    failure = attempts.failure
    if failure and failure.verdict.cause is Cause.TIME and failure.case is not inputs[0]:
        failure.verdict.notes.append(SHARED_LIMIT)
    return attempts


def _attempt_waived(
    groups: Groups, session: Session, edge_cases: EdgeCases, limit: Limit
) -> Attempts:
    if not groups.waived:
        return Attempts()
    # To pass a case of only waived inputs is a sign of work, which partial credit depends on.
    has_others = bool(groups.ordinary or groups.costly)
    only_notes = has_others or all(case.passes_trivially() for case in groups.waived)
    work = partial(attempt_waived, groups.waived, session, edge_cases, only_notes)
    attempts = session.run(work, EXTRA_SECONDS, EXTRA_SECONDS)
    if attempts.failure:  # The file did not load, perhaps only because that takes longer.
        attempts = session.run(work, limit.seconds, limit.sleep)
    attempts.spent = session.spent()
    return attempts


def _is_free(failure: Failure, edge_cases: EdgeCases) -> bool:
    suspects = edge_cases.suspects(failure.case, failure.verdict)
    return any(not edge_cases.costs[demand] for demand in suspects)


def _failed(failure: Failure, spent: float) -> Outcome:
    return Outcome(failure.verdict, failure.output, spent, failing=failure.case)


def _failed_on_edge_cases(
    required: Attempts, passed_ordinary: bool, session: Session, edge_cases: EdgeCases, limit: Limit
) -> Outcome:
    """Find the cause of each failure. One that is no edge case after all costs all the points."""
    session.begin(limit.seconds, limit.seconds)
    causes: dict[str, Failure] = {}
    for failure in required.edge_failures:
        if _is_free(failure, edge_cases):
            continue
        cause = _cause(failure, session, edge_cases)
        if not cause:
            return _failed(failure, required.spent + session.spent())
        causes.setdefault(cause, failure)
    first = next(iter(causes.values()))
    first.verdict.edge_cases = tuple(causes)
    first.verdict.finding = None
    if passed_ordinary:
        first.verdict.finding = Finding.ORDINARY_PASSED
    return _failed(first, required.spent + session.spent())


def _cause(failure: Failure, session: Session, edge_cases: EdgeCases) -> str | None:
    """The edge case that caused the failure, or None if the input fails without any."""
    case, verdict, _ = failure
    for demand in edge_cases.demanded_by(failure.case):
        if plainer := case.without(demand):
            case = plainer
            verdict = attempt(case, session)
            if verdict.status == "passed":
                return demand
    return next(iter(edge_cases.suspects(case, verdict)), None)


def _passed(required: Attempts, waived: Attempts, edge_cases: EdgeCases) -> Outcome:
    if required.passes:
        verdict = required.passes[-1]
    elif required.skipped and not required.edge_failures:
        return Outcome(required.skipped, required.output, required.spent)
    else:
        verdict = Verdict()
    notes = _notes(required.followed_by(waived), edge_cases)
    return Outcome(replace(verdict, notes=notes), required.output, required.spent)


def _passed_by_waiver(waived: Attempts, edge_cases: EdgeCases) -> Outcome:
    """A case with only waived inputs passes. It is a sign of work only if they all did."""
    notes = _notes(waived, edge_cases)
    if not waived.edge_failures:
        return Outcome(replace(waived.passes[-1], notes=notes))
    verdict = Verdict(notes=notes, finding=Finding.WAIVED)
    return Outcome(verdict, waived=waived.edge_failures[0].verdict)


def _notes(attempts: Attempts, edge_cases: EdgeCases) -> list[str]:
    """The judges' own notes, and one for each waived demand that was not met."""
    notes = [note for verdict in attempts.passes for note in verdict.notes]
    noted: set[str] = set()
    for case, verdict, _ in attempts.edge_failures:
        demands = edge_cases.suspects(case, verdict)
        if noted.isdisjoint(demands):
            noted.update(demands)
            notes.append(edge_cases.note_on_waived(demands, verdict))
    return list(dict.fromkeys(notes))
