"""Judge one test."""

from collections.abc import Sequence

from grader.authoring import Check, Doubt, Fault, Listing, Session, Verdict, Violation
from grader.kinds.tests.feedback import example_of, in_a_line
from grader.kinds.tests.pytest_worker import Failure, Outcome
from grader.kinds.tests.records import Sources, Test
from grader.kinds.tests.running import (
    run_against_stand_in,
    run_plainly,
    share_earned,
    why_not_passed,
)
from grader.kinds.tests.worker import RaiseAgain


class TestCheck(Check, frozen=True, kw_only=True):
    """A member of a `TestFile`. Where a grade counts, it must pass both ways."""

    test: Test
    sources: Sources
    tested: Sequence[str]
    trust: Sequence[str]

    def functions(self) -> Sequence[str]:
        return self.tested

    def listing(self) -> Listing | None:
        test = self.test
        if test.visibility or test.number or test.tags:
            return Listing(test.visibility, test.number, test.tags)
        return None

    def judge(self, session: Session) -> Verdict:
        try:
            plain = run_plainly(session, self.sources, self.test.key)
        except Fault as fault:
            return Verdict.faulted(fault)
        verdict = self._plain_verdict(plain, session)
        if verdict.status == "passed" or verdict.ended_worker or verdict.never_ran:
            return verdict
        verdict = self._without_details(verdict)
        verdict.earned = self._points_for(plain) or None
        return verdict

    def confirmed(self, verdict: Verdict, session: Session) -> Verdict:
        """The verdict of the plain run, unless the stand-in gives less."""
        if any(map(self.test.is_named, self.trust)):
            return verdict
        apart = run_against_stand_in(session, self.sources, self.test.key)
        failure = why_not_passed(apart, self.test)
        earned = self._points_for(apart)
        if not failure or (verdict.status != "passed" and earned >= (verdict.earned or 0)):
            return verdict
        verdict = self._passed_only_plainly(failure, earned)
        if self.test.error_text:
            verdict.example = None
        return verdict

    def _points_for(self, outcome: Outcome) -> float:
        return (self.points or 0) * share_earned(outcome, self.test)

    def _without_details(self, verdict: Verdict) -> Verdict:
        """What students get of a failure if the test has `hide_errors`."""
        if not self.test.error_text or verdict.status == "not_implemented":
            return verdict
        return Verdict.failed(Violation("test", self.test.error_text))

    def _plain_verdict(self, outcome: Outcome, session: Session) -> Verdict:
        failure = why_not_passed(outcome, self.test)
        if not failure:
            return Verdict()
        if outcome.has_error:
            try:
                session.ask(RaiseAgain())
            except Fault as fault:
                return self._crashed(fault, failure)
        example = example_of(self.test, failure, self.sources, with_text=True)
        return Verdict.failed(Violation("test", f"The test fails: {in_a_line(failure)}"), example)

    def _crashed(self, fault: Fault, failure: Failure) -> Verdict:
        verdict = Verdict.faulted(fault)
        if not verdict.never_ran and verdict.status != "not_implemented":
            verdict.example = example_of(self.test, failure, self.sources, with_text=False)
        return verdict

    def _passed_only_plainly(self, failure: Failure, earned: float) -> Verdict:
        finding = "passes only"
        result = "it earns no points"
        if earned:
            finding = "gives a higher score"
            result = "the lower score counts"
        message = (
            f"The test {self.test.function} {finding} when your code runs in the same process as "
            f"the test, so {result}. Return ordinary values, and do not look at or change the "
            "tests. If your code does neither, ask your instructor."
        )
        example = example_of(self.test, failure, self.sources, with_text=True)
        verdict = Verdict.failed(Violation("only_plainly", message), example)
        verdict.earned = earned or None
        verdict.doubt = Doubt(
            f"The test {self.test.name} of {self.sources.file} passes in the plain run, but not "
            f"against the stand-in, so the pass may be forged: {in_a_line(failure)}"
        )
        return verdict
