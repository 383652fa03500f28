"""Explain a failure: shrink its input, name the misconception, and say how to run it again."""

from contextlib import suppress

from grader.grading.attempts import Failure
from grader.grading.check import Check
from grader.grading.edge_cases import EdgeCases
from grader.grading.reference import NotRecorded
from grader.grading.shrink import STATE_KEPT, smallest_failure
from grader.grading.verdict import Finding
from grader.runner.faults import Fault
from grader.runner.session import Session

EXTRA_SECONDS = 1.0
"""CPU time for each thing that cannot change a score: shrinking, diagnosing and waived inputs."""


def explained(first: Failure, session: Session, edge_cases: EdgeCases, generated: bool) -> Failure:
    """The same failure on the smallest input, with a counterexample. It earns the same points."""
    if not _has_input_to_blame(first):
        return first
    failure = first
    # A fault that ends the worker, such as a timeout, is too slow to meet again and again.
    if not first.verdict.ended_worker:
        if generated or first.case.needs_shrinking(first.verdict):
            failure = _shrunk(first, session, edge_cases)
        _diagnose(failure, session)
    case, verdict, _ = failure
    example = verdict.example = verdict.example or case.EXAMPLE()
    example.input = case.as_data()
    example.size = int(case.complexity()[0])
    example.shrunk = case is not first.case
    # An input that fails only after others is no use as a case file.
    example.generated = (generated or example.shrunk) and verdict.diagnosis != STATE_KEPT
    return failure


def _has_input_to_blame(failure: Failure) -> bool:
    verdict = failure.verdict
    if verdict.status == "not_implemented" or verdict.never_ran:
        return False
    return verdict.finding is not Finding.WEAK


def _shrunk(first: Failure, session: Session, edge_cases: EdgeCases) -> Failure:
    """If an edge case caused the failure, the smaller input still has it."""
    kept = first.case.demanded.intersection(first.verdict.edge_cases[:1])

    def may_try(candidate: Check) -> bool:
        if edge_cases.waived_in(candidate):
            return False
        return all(demand in candidate.demanded for demand in kept)

    # It has long to sleep: on a busy machine it seems asleep while the judge waits its turn.
    session.begin(EXTRA_SECONDS)
    smallest = smallest_failure(first, session, may_try)
    if first.verdict.edge_cases:
        smallest.verdict.edge_cases = first.verdict.edge_cases
        smallest.verdict.finding = first.verdict.finding
    return smallest


def _diagnose(failure: Failure, session: Session) -> None:
    if failure.verdict.diagnosis:
        return
    session.begin(EXTRA_SECONDS, EXTRA_SECONDS)
    with suppress(Fault, NotRecorded):
        failure.verdict.diagnosis = failure.case.diagnose(failure.verdict, session)
