"""Run one case: judge its inputs, then explain the first failure."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from grader.grading.attempts import Failure, attempt
from grader.grading.check import STATE_KEPT, Check, Finding, Verdict
from grader.grading.reference import NotRecorded
from grader.grading.shrink import smallest_failure
from grader.runner.faults import Cause, Fault
from grader.runner.session import Exchange, Session, Starved

EXTRA_SECONDS = 1.0
"""CPU time for each thing that cannot change a score: shrinking, diagnosing and waived inputs."""
QUICK_SECONDS = 0.5
"""What a case may take in the worker of the case before it, or 5% of its limit if more."""
FAULTLESS = ("passed", "not_implemented")
ADVISED = 25
BULK = 150
SHARED_LIMIT = (
    "The inputs of this case share one time limit, and this input was running when the time ran "
    "out. If your code passes it alone, then your code is too slow over all the inputs together."
)


def quick_limit(seconds: float) -> float:
    """For a try that cannot fail the case: what it may take of the case's limit."""
    return max(min(QUICK_SECONDS, seconds / 2), seconds / 20)


class CaseRun:
    """`verdict`, `output` and `spent`, the seconds charged to the question, are the outcome."""

    def __init__(
        self,
        session: Session,
        waive: Mapping[str, str],
        once: bool = False,
        explain: bool = True,
        edge_cases: Sequence[str] = (),
    ) -> None:
        """`waive` has the words for each waived demand. `edge_cases` are demands too: the inputs
        that make them are judged last, and only if all the others pass.

        With `once`, a failure is not shrunk or diagnosed, which would run the code again.
        Without `explain` it is not either, but inputs still go out in bulk.
        """
        self.session, self.waive, self.once = session, waive, once
        self.explain, self.edge_cases = explain and not once, edge_cases
        self._set_aside: list[Failure] = []
        """The failures that may be only about an edge case."""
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
        ordinary = [one for one in required if not self._edges(one)]
        edges = [one for one in required if self._edges(one)]
        failing, proven = None, False
        if case.runs_last() or not self._settled_in_used_worker([*ordinary, *edges], seconds):
            if ordinary or not edges:
                failing = self._judge_in_new_worker(ordinary, seconds, sleep)
                proven = self.verdict.status == "passed"
            if edges and not failing:
                before = self.verdict if proven else None
                # Code that waits for ever on an edge case must leave time for the other cases.
                failing = self._judge_in_new_worker(edges, seconds, min(seconds, sleep), before)
        if failing:
            self._explain(failing, generated=bool(generated))
            if self.verdict.cause is Cause.TIME and failing is not (ordinary or edges or [case])[0]:
                self.verdict.notes.append(SHARED_LIMIT)
        elif self._set_aside:
            self._settle(seconds, proven, generated=bool(generated))
        elif len(required) < len(inputs) and self.verdict.status != "not_implemented":
            self._advise([one for one in inputs if self._waived(one)], alone=not required)
        if generated and self.verdict.status == "passed":
            self.verdict.message = f"Passed on {len(required)} inputs." if len(required) > 1 else ""
            self.verdict.measured, self.output = None, ""

    def repeats(self, case: Check, transcript: Sequence[Exchange], seconds: float) -> bool:
        """Whether the submission gives these replies again, and quickly."""
        allowed = quick_limit(seconds)
        if case.runs_last() or not (self.may_resume and self.session.resume(allowed)):
            self.session.begin(allowed, allowed, patient=True)
        if same := self.session.repeats(transcript):
            self._charge()
        return same

    def _settled_in_used_worker(self, inputs: Sequence[Check], seconds: float) -> bool:
        """A new worker costs more than most cases do, so it is spared while all goes well."""
        if not (self.may_resume and self.session.resume(quick_limit(seconds))):
            return False
        self._judge(inputs, None)
        if self.verdict.status in FAULTLESS and not self._set_aside:
            self.output = self._printed()
            self._charge()
            return True
        # A stub is no sign that a worker has been spoiled.
        self.may_resume = bool(self._set_aside) and all(
            failure.verdict.status in FAULTLESS for failure in self._set_aside
        )
        self.verdict, self._set_aside = Verdict(), []
        return False

    def _waived(self, case: Check) -> list[str]:
        return [demand for demand in self.waive if demand in case.demanded]

    def _edges(self, case: Check) -> list[str]:
        return [demand for demand in self.edge_cases if demand in case.demanded]

    def _judge_in_new_worker(
        self, inputs: Sequence[Check], seconds: float, sleep: float, passed: Verdict | None = None
    ) -> Check | None:
        try:
            self.session.begin(seconds, sleep)
            failing = self._judge(inputs, passed)
        except Starved:
            self._charge()
            self.session.begin(seconds, sleep, patient=True)
            failing = self._judge(inputs, passed)
        self.output = self._printed()
        self._charge()
        return failing

    def _charge(self) -> None:
        self.spent += self.session.clock.cpu + self.session.clock.asleep

    def _printed(self) -> str:
        return "" if self.session.is_ahead else self.session.output()

    def _judge(self, inputs: Sequence[Check], passed: Verdict | None) -> Check | None:
        """Stop at the first ordinary failure and return its input. All skipped counts as skipped.

        `passed` is the verdict of the case's earlier inputs.
        """
        notes = [*passed.notes] if passed else []
        for n, case in enumerate(inputs):
            if n % BULK == 1 and not self.once:  # The first goes alone: a stub stops there.
                self._send_ahead(inputs[n : n + BULK])
            self.verdict = attempt(case, self.session)
            if (demand := self.verdict.demand) and demand in self.waive:
                self.verdict = Verdict(notes=notes[:1] or [self._note([demand], self.verdict)])
            if self.verdict.status == "passed":
                notes += self.verdict.notes
                passed = self.verdict
            elif self.verdict.status == "skipped":
                continue
            elif self._suspects(case, self.verdict):
                # The rest are still judged, so that one edge case cannot hide a greater mistake.
                self._set_aside.append(Failure(case, self.verdict, self._printed()))
                if self.verdict.ended_worker:
                    break
            else:
                return case
        if passed:
            self.verdict, passed.notes = passed, list(dict.fromkeys(notes))
        return None

    def _suspects(self, case: Check, verdict: Verdict) -> list[str]:
        """The edge cases that may be the whole cause of this failure."""
        if verdict.finding is Finding.WEAK:
            return []
        if verdict.demand and verdict.demand in self.edge_cases:
            return [verdict.demand]
        return [demand for demand in self._edges(case) if case.explains(demand, verdict)]

    def _cause(self, case: Check, verdict: Verdict) -> str | None:
        """The edge case that caused the failure, or None if the input fails without any."""
        for demand in () if self.once else self._edges(case):
            if plain := case.without(demand):
                case, verdict = plain, attempt(plain, self.session)
                if verdict.status == "passed":
                    return demand
        return next(iter(self._suspects(case, verdict)), None)

    def _settle(self, seconds: float, proven: bool, generated: bool) -> None:
        """Find the cause of each failure that was set aside, and explain one of them."""
        self.session.begin(seconds, seconds, patient=True)
        causes: dict[str | None, Failure] = {}
        for failure in self._set_aside:
            causes.setdefault(self._cause(failure.case, failure.verdict), failure)
            if None in causes:
                break
        self._charge()
        cause = None if None in causes else next(iter(causes))
        case, self.verdict, self.output = causes[cause]
        self._explain(case, generated, keep=cause)
        if cause:
            self.verdict.edge_cases = tuple(filter(None, causes))
            self.verdict.finding = Finding.ORDINARY_PASSED if proven else None

    def _send_ahead(self, inputs: Sequence[Check]) -> None:
        requests = [request for case in inputs if (request := case.request())]
        if len(requests) == len(inputs) and len({*map(type, requests)}) == 1:
            self.session.expect(requests)

    def _note(self, demands: list[str], verdict: Verdict) -> str:
        when = " and ".join(self.waive[demand] for demand in demands)
        return f"It costs no points here, but your code fails when {when}: {verdict.message}"

    def _advise(self, inputs: list[Check], alone: bool) -> None:
        """Failures on waived inputs are notes, one for each kind of demand."""
        resumed = self.may_resume and self.session.resume(QUICK_SECONDS / 2)
        if not resumed:
            self.session.begin(EXTRA_SECONDS, EXTRA_SECONDS, patient=True)
        noted: set[str] = set()
        # The smallest are enough for a note, and the largest shows slow bookkeeping.
        tried = inputs[:ADVISED] + inputs[ADVISED:][-1:]
        # Those with one demand go first, so that a note blames only the demand at fault.
        for case in sorted(tried, key=lambda case: len(self._waived(case))):
            demands = self._waived(case)
            if noted.intersection(demands):
                continue
            if not (resumed and (verdict := self._advice_in_used_worker(case, alone))):
                if resumed:
                    self.session.begin(EXTRA_SECONDS, EXTRA_SECONDS, patient=True)
                resumed, verdict = False, attempt(case, self.session)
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

    def _advice_in_used_worker(self, case: Check, alone: bool) -> Verdict | None:
        """None if only a new worker can tell, as a pass might have earned points."""
        verdict = attempt(case, self.session)
        counts = alone and not case.passes_trivially()
        return (
            verdict if verdict.status == "passed" or not (counts or verdict.ended_worker) else None
        )

    def _explain(self, case: Check, generated: bool, keep: str | None = None) -> None:
        """`keep` is a demand that the input must still make when it has been shrunk."""
        frames = self.verdict.frames
        at_import = bool(frames) and frames[0].function == "<module>"
        weak = self.verdict.finding is Finding.WEAK
        if self.verdict.status == "not_implemented" or at_import or weak:
            return
        original = case
        if not self.verdict.ended_worker and self.explain:
            if generated or case.needs_shrinking(self.verdict):
                case = self._shrink(case, case.demanded & {keep})
            self.session.begin(EXTRA_SECONDS, EXTRA_SECONDS, patient=True)
            with suppress(Fault, NotRecorded):
                if not self.verdict.diagnosis:
                    self.verdict.diagnosis = case.diagnose(self.verdict, self.session)
        example = self.verdict.example = self.verdict.example or case.EXAMPLE()
        example.input, example.size = case.as_data(), int(case.complexity()[0])
        # An input that fails only after others is no use as a case file.
        example.shrunk = case is not original
        example.generated = (generated or example.shrunk) and self.verdict.diagnosis != STATE_KEPT

    def _shrink(self, case: Check, demands: set[str]) -> Check:
        def may_try(candidate: Check) -> bool:
            return not self._waived(candidate) and all(d in candidate.demanded for d in demands)

        # It has long to sleep: on a busy machine it seems asleep while the judge waits its turn.
        self.session.begin(EXTRA_SECONDS, patient=True)
        failure = Failure(case, self.verdict, self.output)
        case, self.verdict, self.output = smallest_failure(failure, self.session, may_try)
        return case
