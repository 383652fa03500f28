"""Run a test file on the solution, both ways, to settle which tests it has and what they need."""

from collections.abc import Sequence
from typing import NamedTuple

from grader.authoring import CourseError, Fault, Session, choose_from, replace
from grader.kinds.tests.cutting import cut_files
from grader.kinds.tests.feedback import in_a_line
from grader.kinds.tests.labels import records_of
from grader.kinds.tests.pytest_worker import Collected, Failure, Outcome
from grader.kinds.tests.records import Cut, Sources, Test
from grader.kinds.tests.running import (
    ROUNDING,
    load_plainly,
    run_against_stand_in,
    run_plainly,
    why_not_passed,
)

SLEEP_FACTOR = 4


class Terms(NamedTuple):
    """What the case says, beyond its files."""

    trust: Sequence[str]
    seconds: float
    visibility: str
    """That of the tests which state none."""
    is_hidden: bool
    has_hidden_neighbours: bool
    listed: Sequence[str]
    given: Sequence[str]


class Survey(NamedTuple):
    tests: list[Test]
    operands: list[int]
    cut: Cut

    @property
    def failures(self) -> int:
        return sum(bool(test.fails_plainly) for test in self.tests)


def survey(solutions: Session, sources: Sources, terms: Terms) -> Survey:
    """Raises `CourseError` if the file does not load, or has no test that counts."""
    _begin(solutions, terms)
    collected = _collect(solutions, sources)
    tests = records_of(collected, terms.visibility)
    _check_trust(terms.trust, tests)
    has_hidden = any(test.hidden for test in tests)
    if terms.is_hidden or all(test.hidden for test in tests):
        return _run(solutions, sources, _all_hidden(tests, terms), terms, Cut())
    if not (has_hidden or terms.has_hidden_neighbours):
        return _run(solutions, sources, tests, terms, Cut())
    with_cut = _run_with_cut(solutions, sources, collected, tests, terms)
    if with_cut and not with_cut.failures:
        return with_cut
    # Tests that cannot do without the code of a hidden one are hidden too.
    if has_hidden:
        tests = _all_hidden(tests, terms)
    _begin(solutions, terms)
    whole = _run(solutions, sources, tests, terms, Cut())
    if with_cut and with_cut.failures <= whole.failures:
        return with_cut
    return whole


def _begin(solutions: Session, terms: Terms) -> None:
    solutions.begin(terms.seconds)
    solutions.dismiss_companions()
    solutions.resume("survey", terms.seconds, SLEEP_FACTOR * terms.seconds)


def _all_hidden(tests: Sequence[Test], terms: Terms) -> list[Test]:
    """Gradescope goes on showing the points of those that were meant to be visible."""
    if not terms.is_hidden:
        tests = [replace(test, visibility=test.visibility or "visible") for test in tests]
    return [replace(test, hidden=True) for test in tests]


def _run_with_cut(
    solutions: Session,
    sources: Sources,
    collected: Sequence[Collected],
    tests: Sequence[Test],
    terms: Terms,
) -> Survey | None:
    """None if what is left after the cut is not exactly the visible tests."""
    from grader.kinds.tests.unneeded import cut_for

    keys = {test.key for test in tests if not test.hidden}
    visible = [one for one in collected if one.key in keys]
    hidden = [one for one in collected if one.key not in keys]
    cut = cut_for(sources.files, sources.file, visible, hidden, terms.listed, terms.given)
    _begin(solutions, terms)
    try:
        left = _collect(solutions, sources._replace(files=cut_files(sources.files, cut)))
    except CourseError:
        return None
    if {one.key for one in left} != keys:
        return None
    return _run(solutions, sources, tests, terms, cut)


def _run(
    solutions: Session, sources: Sources, tests: Sequence[Test], terms: Terms, cut: Cut
) -> Survey:
    """As in grading, the hidden tests come last, in new workers that have the whole files."""
    operands: set[int] = set()
    visible = sources._replace(files=cut_files(sources.files, cut))
    tried = [_try(solutions, visible, test, terms, operands) for test in tests if not test.hidden]
    if tried and len(tried) < len(tests):
        _begin(solutions, terms)
    for test in tests:
        if test.hidden:
            own: set[int] = set()
            if found := _try(solutions, sources, test, terms, own):
                tried.append(replace(found, operands=tuple(sorted(own - operands))))
    if not any(tried):
        raise CourseError(f"The solution skips every test of {sources.file}. Let one of them run.")
    return Survey([test for test in tried if test], sorted(operands), cut)


def _try(
    solutions: Session, sources: Sources, test: Test, terms: Terms, operands: set[int]
) -> Test | None:
    """The test with what the solution does on it, or None if that skips it. `operands` grows."""
    solutions.resume("survey", terms.seconds, SLEEP_FACTOR * terms.seconds)
    plain = _plain_outcome(solutions, sources, test)
    if plain.failure:
        return replace(test, fails_plainly=in_a_line(plain.failure))
    if not plain.has_passed:
        return None
    test = replace(test, skips=plain.skips)
    if failure := why_not_passed(plain, test):
        return replace(test, fails_plainly=in_a_line(failure))
    if (plain.score or 0) > test.weight * (1 + ROUNDING):
        reason = f"It sets a score of {plain.score:g}, which is more than its weight."
        return replace(test, fails_plainly=reason)
    if any(map(test.is_named, terms.trust)):
        return test
    outcome = run_against_stand_in(solutions, sources, test.key)
    operands.update(outcome.operands)
    if failure := why_not_passed(outcome, test):
        return replace(test, fails_against_stand_in=in_a_line(failure))
    return test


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
