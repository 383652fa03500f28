"""Judge inputs one after another, whatever the submission does with them."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct, field

from grader.grading.check import Check
from grader.grading.edge_cases import EdgeCases
from grader.grading.verdict import Verdict
from grader.runner.faults import Fault
from grader.runner.session import Session

BULK = 150
"""How many inputs are sent to the worker at once."""


class Failure(NamedTuple):
    """An input that the submission did not pass, and what it printed on it."""

    case: Check
    verdict: Verdict
    output: str


class Attempts(Struct):
    """What happened on some inputs of one case."""

    passes: list[Verdict] = field(default_factory=list)
    skipped: Verdict | None = None
    """The verdict of the last input that could not be judged."""
    failure: Failure | None = None
    """The first failure that no edge case can have caused. No input was judged after it."""
    edge_failures: list[Failure] = field(default_factory=list)
    output: str = ""
    """What was printed on the last input."""
    spent: float = 0
    only_notes: bool = False
    """Whether the edge failures can lead only to notes, and change no score."""

    def followed_by(self, later: "Attempts") -> "Attempts":
        return Attempts(
            self.passes + later.passes,
            later.skipped or self.skipped,
            self.failure or later.failure,
            self.edge_failures + later.edge_failures,
            later.output or self.output,
            self.spent + later.spent,
        )

    @property
    def found_fault(self) -> bool:
        failures = self.edge_failures
        if self.only_notes:  # A timeout or a crash may still be the doing of a used worker.
            failures = [failure for failure in failures if failure.verdict.ended_worker]
        if self.failure:
            failures = [self.failure, *failures]
        return any(failure.verdict.status != "not_implemented" for failure in failures)


def attempt(case: Check, session: Session) -> Verdict:
    """Judge a single input. A crash or a timeout becomes its verdict."""
    session.forget_output()
    try:
        verdict = case.judge(session)
    except Fault as fault:
        return Verdict.faulted(fault)
    if not isinstance(verdict, Verdict):
        raise TypeError(f"{type(case).__name__}.judge must return a Verdict, not {verdict!r:.60}")
    return verdict


def attempt_all(inputs: Sequence[Check], session: Session, edge_cases: EdgeCases) -> Attempts:
    """Go on after a failure on an edge case, so that it cannot hide a greater mistake."""
    attempts = Attempts()
    for number, case in enumerate(inputs):
        if number % BULK == 1:  # The first input goes alone, as a stub stops there.
            _announce(inputs[number : number + BULK], session)
        verdict = attempt(case, session)
        if verdict.status == "passed":
            attempts.passes.append(verdict)
        elif edge_cases.suspects(case, verdict):
            attempts.edge_failures.append(Failure(case, verdict, session.output()))
            if verdict.ended_worker:
                break
        elif verdict.status == "skipped":
            attempts.skipped = verdict
        else:
            attempts.failure = Failure(case, verdict, session.output())
            break
    attempts.output = session.output()
    return attempts


def attempt_waived(
    inputs: Sequence[Check], session: Session, edge_cases: EdgeCases, only_notes: bool
) -> Attempts:
    """One failure is enough for the note on a demand, so its other inputs are then left out."""
    attempts = Attempts(only_notes=only_notes)
    failed: set[str] = set()
    for case in inputs:
        demands = edge_cases.waived_in(case)
        if not failed.isdisjoint(demands):
            continue
        verdict = attempt(case, session)
        if verdict.status == "passed":
            attempts.passes.append(verdict)
        elif verdict.never_ran:
            attempts.failure = Failure(case, verdict, session.output())
            break
        else:
            attempts.edge_failures.append(Failure(case, verdict, ""))
            failed.update(demands)
            if verdict.ended_worker:
                break
    return attempts


def _announce(inputs: Sequence[Check], session: Session) -> None:
    requests = [request for case in inputs if (request := case.request())]
    kinds = {type(request) for request in requests}
    if len(requests) == len(inputs) and len(kinds) == 1:
        session.expect(requests)
