"""Run one case: judge its inputs, then explain the first failure."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from grader.grading.check import STATE_KEPT, Check, Finding, Verdict
from grader.grading.reference import NotRecorded, ReferenceFault
from grader.grading.shrink import shrink
from grader.runner.faults import Fault
from grader.runner.session import Session, Starved

EXTRA_SECONDS = 1.0
"""CPU time for each thing that cannot change a score: shrinking, diagnosing and waived inputs."""
QUICK_SECONDS = 0.5
"""The most that a case may take in the worker of the case before it."""
FAULTLESS = ("passed", "not_implemented")
ADVISED = 25
BULK = 150


class StopShrinking(Exception):
    """Further trials would be too slow, or could not be judged."""


def attempt(case: Check, session: Session) -> Verdict:
    session.forget_output()
    try:
        verdict = case.judge(session)
    except Fault as fault:
        return Verdict.faulted(fault)
    if not isinstance(verdict, Verdict):
        raise TypeError(f"{type(case).__name__}.judge must return a Verdict, not {verdict!r:.60}")
    return verdict


class CaseRun:
    """`verdict`, `output` and `spent`, the seconds charged to the question, are the outcome."""

    def __init__(
        self, session: Session, waive: Mapping[str, str], once: bool = False, explain: bool = True
    ) -> None:
        """`waive` has the words for each waived demand.

        With `once`, a failure is not shrunk or diagnosed, which would run the code again.
        Without `explain` it is not either, but inputs still go out in bulk.
        """
        self.session, self.waive, self.once = session, waive, once
        self.explain = explain and not once
        self.verdict, self.output, self.spent = Verdict(), "", 0.0
        self.may_resume = False
        """Whether to try the case in the last one's worker first. A try that fails clears this."""
        self.unwritten: Verdict | None = None
        """The verdict of a waived case, if the question turns out not to be written at all."""

    def run(self, case: Check, seed: str, seconds: float, sleep: float) -> None:
        self.run_on(case, case.inputs(seed), seconds, sleep)

    def run_on(self, case: Check, generated: Sequence[Check], seconds: float, sleep: float) -> None:
        inputs = generated or [case]
        required = [one for one in inputs if not self._waived(one)]
        failing = None
        if case.runs_last() or not self._settled_in_used_worker(required, seconds):
            failing = self._judge_in_new_worker(required, seconds, sleep)
        self.output = "" if self.session.is_ahead else self.session.output()
        self.spent += self.session.clock.cpu + self.session.clock.asleep
        if failing:
            self._explain(failing, generated=bool(generated))
        elif len(required) < len(inputs) and self.verdict.status != "not_implemented":
            self._advise([one for one in inputs if self._waived(one)], alone=not required)
        if generated and self.verdict.status == "passed":
            self.verdict.message = f"Passed on {len(required)} inputs." if len(required) > 1 else ""
            self.verdict.measured, self.output = None, ""

    def _settled_in_used_worker(self, inputs: Sequence[Check], seconds: float) -> bool:
        """A new worker costs more than most cases do, so it is spared while all goes well."""
        session = self.session
        if not (self.may_resume and session.resume(min(QUICK_SECONDS, seconds / 2))):
            return False
        with suppress(Starved):
            self._judge(inputs)
            if self.verdict.status in FAULTLESS:
                return True
        self.verdict, self.may_resume = Verdict(), False
        return False

    def _judge_in_new_worker(
        self, inputs: Sequence[Check], seconds: float, sleep: float
    ) -> Check | None:
        try:
            self.session.begin(seconds, sleep)
            return self._judge(inputs)
        except Starved:
            self.spent = self.session.clock.cpu + self.session.clock.asleep
            self.session.begin(seconds, sleep, patient=True)
            return self._judge(inputs)

    def _waived(self, case: Check) -> list[str]:
        return [demand for demand in self.waive if demand in case.demanded]

    def _judge(self, inputs: Sequence[Check]) -> Check | None:
        """Stop at the first failure and return its input. All skipped counts as skipped."""
        notes, passed = list[str](), None
        for n, case in enumerate(inputs):
            if n % BULK == 1 and not self.once:  # The first goes alone: a stub stops there.
                self._send_ahead(inputs[n : n + BULK])
            self.verdict = attempt(case, self.session)
            if (demand := self.verdict.demand) and demand in self.waive:
                self.verdict = Verdict(notes=notes[:1] or [self._note([demand], self.verdict)])
            if self.verdict.status == "passed":
                notes += self.verdict.notes
                passed = self.verdict
            elif self.verdict.status != "skipped":
                return case
        if passed:
            self.verdict, passed.notes = passed, list(dict.fromkeys(notes))
        return None

    def _send_ahead(self, inputs: Sequence[Check]) -> None:
        requests = [request for case in inputs if (request := case.request())]
        if len(requests) == len(inputs) and len({*map(type, requests)}) == 1:
            self.session.expect(requests)

    def _note(self, demands: list[str], verdict: Verdict) -> str:
        when = " and ".join(self.waive[demand] for demand in demands)
        return f"This course does not demand it, but when {when}: {verdict.message}"

    def _advise(self, inputs: list[Check], alone: bool) -> None:
        """Failures on waived inputs are notes, one for each kind of demand."""
        self.session.begin(EXTRA_SECONDS, EXTRA_SECONDS, patient=True)
        noted: set[str] = set()
        # The smallest are enough for a note, and the largest shows slow bookkeeping.
        tried = inputs[:ADVISED] + inputs[ADVISED:][-1:]
        # Those with one demand go first, so that a note blames only the demand at fault.
        for case in sorted(tried, key=lambda case: len(self._waived(case))):
            demands = self._waived(case)
            if noted.intersection(demands):
                continue
            verdict = attempt(case, self.session)
            # A finished function often still ends in the starter's call for "not written yet".
            self.unwritten = verdict if alone and verdict.status == "not_implemented" else None
            if alone and verdict.status == "passed":
                self.verdict = verdict
            elif verdict.status == "passed":
                self.verdict.notes += [n for n in verdict.notes if n not in self.verdict.notes]
            else:
                noted.update(demands)
                self.verdict.notes.append(self._note(demands, verdict))
                self.verdict.finding = Finding.WAIVED if alone else None
            if verdict.ended_worker:
                return

    def _explain(self, case: Check, generated: bool) -> None:
        frames = self.verdict.frames
        at_import = bool(frames) and frames[0].function == "<module>"
        weak = self.verdict.finding is Finding.WEAK
        if self.verdict.status == "not_implemented" or at_import or weak:
            return
        original = case
        if not self.verdict.ended_worker and self.explain:
            if generated:
                case = self._shrink(case)
            self.session.begin(EXTRA_SECONDS, EXTRA_SECONDS, patient=True)
            with suppress(Fault, NotRecorded):
                if not self.verdict.diagnosis:
                    self.verdict.diagnosis = case.diagnose(self.verdict, self.session)
        example = self.verdict.example = self.verdict.example or case.EXAMPLE()
        example.input, example.size = case.as_data(), int(case.complexity()[0])
        # An input that fails only after others is no use as a case file.
        example.generated = generated and self.verdict.diagnosis != STATE_KEPT
        example.shrunk = case is not original

    def _shrink(self, case: Check) -> Check:
        self.session.begin(EXTRA_SECONDS, EXTRA_SECONDS, patient=True)
        failure, best = self.verdict.failure, case

        def rerun(candidate: Check) -> Verdict:
            # Loaded anew, so that the saved counterexample fails by itself.
            self.session.reload()
            try:
                verdict = attempt(candidate, self.session)
            except NotRecorded:
                raise StopShrinking from None
            except ReferenceFault as error:  # The reference does not accept this candidate.
                verdict = Verdict("skipped", cause=error.fault.cause)
            if verdict.ended_worker:
                raise StopShrinking
            return verdict

        def still_fails(candidate: Check) -> bool:
            nonlocal best
            if self._waived(candidate) or (verdict := rerun(candidate)).failure != failure:
                return False
            best, self.verdict, self.output = candidate, verdict, self.session.output()
            return True

        with suppress(StopShrinking):
            if rerun(case).status == "passed":
                self.verdict.diagnosis = STATE_KEPT
            else:
                self.output = self.session.output()
                shrink(case, still_fails)
        return best
