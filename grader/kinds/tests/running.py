"""Run one test plainly, or against the stand-in. A file is loaded whenever a worker lacks it."""

from collections.abc import Callable

from grader.authoring import Fault, Session, junk
from grader.kinds.tests.pytest_worker import Failure, Outcome
from grader.kinds.tests.records import Sources, Test
from grader.kinds.tests.worker import Load, RunTest, Tell, Turn

ROUNDING = 1e-9

Ask = Callable[[Load | RunTest], Turn]


def load_plainly(session: Session, sources: Sources) -> Outcome:
    return _outcome(session.ask(_load(sources, stand_in=False)))


def run_plainly(session: Session, sources: Sources, key: str) -> Outcome:
    """The student's code runs beside the test, and can forge this. Raises `Fault` as `ask` does."""
    return _run(session.ask, sources, key, stand_in=False)


def run_against_stand_in(session: Session, sources: Sources, key: str) -> Outcome:
    """The test runs in one companion, and the student's code in another."""
    reason = ""
    # What the stand-in has kept from earlier tests may be what filled the memory.
    for _ in range(2):
        try:
            return _run(lambda request: _relay(session, sources, request), sources, key, True)
        except Fault as fault:
            session.dismiss_companions()
            reason = fault.message
            if fault.rule != "memory":
                break
    return Outcome(Failure(reason))


def _relay(session: Session, sources: Sources, request: Load | RunTest) -> Turn:
    """Pass messages between the two sides, until the tests' side has its answer."""
    tests = session.companion("tests", has_submission=False)
    student = session.companion("student", has_submission=True)
    turn = tests.ask(request)
    while turn.message is not None:
        answer = student.ask(Tell(turn.message, sources.uses)).message
        if answer is None:
            raise junk()
        turn = tests.ask(Tell(answer))
    return turn


def _run(ask: Ask, sources: Sources, key: str, stand_in: bool) -> Outcome:
    request = RunTest(sources.file, key)
    turn = ask(request)
    if not turn.outcome:
        ask(_load(sources, stand_in))
        turn = ask(request)
    return _outcome(turn)


def _load(sources: Sources, stand_in: bool) -> Load:
    return Load(sources.file, dict(sources.files), sources.uses, stand_in, sources.operands)


def _outcome(turn: Turn) -> Outcome:
    if not turn.outcome:
        raise junk()
    return turn.outcome


def why_not_passed(outcome: Outcome, test: Test) -> Failure | None:
    """A test may be skipped no more often than it is with the solution."""
    if outcome.failure:
        return outcome.failure
    if _ended_early(outcome, test):
        return Failure("The test was skipped or ended early, which does not count as a pass.")
    if share_earned(outcome, test) < 1:
        return Failure(f"The test gives a score of {outcome.score:g} out of {test.weight:g}.")
    return None


def share_earned(outcome: Outcome, test: Test) -> float:
    """From 0 to 1. A score that the test has set counts even if the test then fails."""
    if not outcome.failure and _ended_early(outcome, test):
        return 0
    if outcome.score is None or not test.weight:
        return float(not outcome.failure)
    share = outcome.score / test.weight
    if share >= 1 - ROUNDING:
        return 1
    return max(0, share)


def _ended_early(outcome: Outcome, test: Test) -> bool:
    return not outcome.has_passed or outcome.skips > test.skips
