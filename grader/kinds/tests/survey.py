"""Run a test file on the solution, both ways, to settle which tests it has and what they need."""

from collections.abc import Sequence
from typing import NamedTuple

from grader.authoring import CourseError, Fault, Session, choose_from, replace
from grader.kinds.tests.feedback import in_a_line
from grader.kinds.tests.pytest_worker import Collected, Failure, Outcome
from grader.kinds.tests.records import Sources, Test
from grader.kinds.tests.running import (
    load_plainly,
    run_against_stand_in,
    run_plainly,
    why_not_passed,
)

SLEEP_FACTOR = 4


class Survey(NamedTuple):
    tests: list[Test]
    operands: list[int]


def survey(solutions: Session, sources: Sources, trust: Sequence[str], seconds: float) -> Survey:
    """Raises `CourseError` if the file does not load, or has no test that counts."""
    solutions.resume(sources.file, seconds, SLEEP_FACTOR * seconds)
    found = [record_of(collected) for collected in _collect(solutions, sources)]
    _check_trust(trust, found)
    tests = []
    operands: set[int] = set()
    for test in found:
        solutions.resume(sources.file, seconds, SLEEP_FACTOR * seconds)
        plain = _plain_outcome(solutions, sources, test)
        if plain.failure:
            tests.append(replace(test, fails_plainly=in_a_line(plain.failure)))
        elif plain.has_passed:
            test = replace(test, skips=plain.skips)
            if not any(map(test.is_named, trust)):
                outcome = run_against_stand_in(solutions, sources, test.key)
                operands.update(outcome.operands)
                if failure := why_not_passed(outcome, test.skips):
                    test = replace(test, fails_against_stand_in=in_a_line(failure))
            tests.append(test)
    if not tests:
        raise CourseError(f"The solution skips every test of {sources.file}. Let one of them run.")
    return Survey(tests, sorted(operands))


def record_of(collected: Collected) -> Test:
    """What is known of a test before it runs."""
    return Test(collected.key, collected.name)


def _collect(solutions: Session, sources: Sources) -> list[Collected]:
    try:
        loading = load_plainly(solutions, sources)
    except Fault as fault:
        loading = Outcome(Failure(str(fault)))
    if loading.failure:
        reason = in_a_line(loading.failure)
        raise CourseError(f"{sources.file} does not load with the solution: {reason} Correct that.")
    if not loading.collected:
        raise CourseError(
            f"pytest finds no test in {sources.file}. Start the name of each test with `test`, "
            "and that of its class with `Test`, unless it is a unittest.TestCase."
        )
    return loading.collected


def _check_trust(trust: Sequence[str], tests: Sequence[Test]) -> None:
    for entry in trust:
        if not any(test.is_named(entry) for test in tests):
            fix = choose_from(entry, dict.fromkeys(test.function for test in tests))
            raise CourseError(f"`trust` names '{entry}', which is no test. {fix}")


def _plain_outcome(solutions: Session, sources: Sources, test: Test) -> Outcome:
    try:
        return run_plainly(solutions, sources, test.key)
    except Fault as fault:
        return Outcome(Failure(str(fault)))
