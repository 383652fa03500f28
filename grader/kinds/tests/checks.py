"""Judge one test."""

from collections.abc import Sequence

from grader.authoring import Check, Doubt, Fault, Session, Verdict, Violation
from grader.kinds.tests.feedback import example_of, in_a_line
from grader.kinds.tests.pytest_worker import Failure, Outcome
from grader.kinds.tests.records import Sources, Test
from grader.kinds.tests.running import run_against_stand_in, run_plainly, why_not_passed
from grader.kinds.tests.worker import RaiseAgain


class TestCheck(Check, frozen=True, kw_only=True):
    """A member of a `TestFile`. Where a grade counts, it must pass both ways."""

    test: Test
    sources: Sources
    tested: Sequence[str]
    trust: Sequence[str]

    def functions(self) -> Sequence[str]:
        return self.tested

    def judge(self, session: Session) -> Verdict:
        try:
            plain = run_plainly(session, self.sources, self.test.key)
        except Fault as fault:
            return Verdict.faulted(fault)
        return self._plain_verdict(plain, session)

    def confirmed(self, verdict: Verdict, session: Session) -> Verdict:
        """The verdict of the plain run, unless that is a pass which the stand-in does not give."""
        if any(map(self.test.is_named, self.trust)):
            return verdict
        apart = run_against_stand_in(session, self.sources, self.test.key)
        failure = why_not_passed(apart, self.test.skips)
        if verdict.status == "passed" and failure:
            return self._passed_only_plainly(failure)
        return verdict

    def _plain_verdict(self, outcome: Outcome, session: Session) -> Verdict:
        failure = why_not_passed(outcome, self.test.skips)
        if not failure:
            return Verdict()
        if outcome.has_error:
            try:
                session.ask(RaiseAgain())
            except Fault as fault:
                return self._crashed(fault, failure)
        example = example_of(self.test, failure, self.sources, with_text=True)
        return Verdict.failed(Violation("test", f"The test {self.test.function} fails."), example)

    def _crashed(self, fault: Fault, failure: Failure) -> Verdict:
        verdict = Verdict.faulted(fault)
        if not verdict.never_ran and verdict.status != "not_implemented":
            verdict.example = example_of(self.test, failure, self.sources, with_text=False)
        return verdict

    def _passed_only_plainly(self, failure: Failure) -> Verdict:
        message = (
            f"The test {self.test.function} passes only when your code runs in the same process as "
            "the test, so it earns no points. Return ordinary values, and do not look at or change "
            "the tests. If your code does neither, ask your instructor."
        )
        example = example_of(self.test, failure, self.sources, with_text=True)
        verdict = Verdict.failed(Violation("only_plainly", message), example)
        verdict.doubt = Doubt(
            f"The test {self.test.name} of {self.sources.file} passes in the plain run, but not "
            f"against the stand-in, so the pass may be forged: {in_a_line(failure)}"
        )
        return verdict
