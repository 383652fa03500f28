"""Reduce a failing input until nothing can be removed, keeping the same failure."""

from collections.abc import Callable
from contextlib import suppress

from grader.grading.attempts import Failure, attempt
from grader.grading.check import Check
from grader.grading.reference import NotRecorded, ReferenceFault
from grader.grading.verdict import Verdict
from grader.record import Diagnosis
from grader.runner.session import Session

STEPS = 600
"""A trial costs one step, and one more for each dozen of its size."""
STATE_KEPT = Diagnosis(
    "state_kept",
    "Your code passes this input when it is the first one, but fails it after other inputs. So "
    "something is kept from one call to the next. Look for a global variable, a class attribute or "
    "a default argument that your code changes.",
)


class StopShrinking(Exception):
    """Further trials would be too slow, or could not be judged."""


def smallest_failure(first: Failure, session: Session, may_try: Callable[[Check], bool]) -> Failure:
    """If the input passes by itself, it stays as it is, and its verdict gets a diagnosis."""
    best = first

    def still_fails(candidate: Check) -> bool:
        nonlocal best
        if not may_try(candidate):
            return False
        if (verdict := _rerun(candidate, session)).failure != first.verdict.failure:
            return False
        best = Failure(candidate, verdict, session.output())
        return True

    with suppress(StopShrinking):
        if _rerun(first.case, session).status == "passed":
            first.verdict.diagnosis = STATE_KEPT
        else:
            best = first._replace(output=session.output())
            shrink(first.case, still_fails)
    return best


def _rerun(case: Check, session: Session) -> Verdict:
    session.reload()  # So that the saved counterexample fails by itself.
    try:
        verdict = attempt(case, session)
    except NotRecorded:
        raise StopShrinking from None
    except ReferenceFault as error:  # The reference does not accept this candidate.
        verdict = Verdict("skipped", cause=error.fault.cause)
    if verdict.ended_worker:
        raise StopShrinking
    return verdict


def shrink(case: Check, still_fails: Callable[[Check], bool], steps: int = STEPS) -> Check:
    """Invariant: `case` fails, and each accepted candidate is strictly simpler, so this ends."""
    tried: set[str] = set()
    improved = True
    while improved:
        improved = False
        for candidate in case.smaller():
            if candidate.complexity() >= case.complexity() or repr(candidate) in tried:
                continue
            steps -= 1 + int(candidate.complexity()[0]) // 12
            if steps < 0:
                return case
            tried.add(repr(candidate))
            if still_fails(candidate):
                case = candidate
                improved = True
                break
    return case
