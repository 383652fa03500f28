"""Judge a single input, whatever the submission does with it."""

from typing import NamedTuple

from grader.grading.check import Check, Verdict
from grader.runner.faults import Fault
from grader.runner.session import Session


class Failure(NamedTuple):
    case: Check
    verdict: Verdict
    output: str


def attempt(case: Check, session: Session) -> Verdict:
    session.forget_output()
    try:
        verdict = case.judge(session)
    except Fault as fault:
        return Verdict.faulted(fault)
    if not isinstance(verdict, Verdict):
        raise TypeError(f"{type(case).__name__}.judge must return a Verdict, not {verdict!r:.60}")
    return verdict
