"""Judge a function that draws at random, by how often each of its outcomes comes up."""

from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

import msgspec

from grader.authoring import (
    Cause,
    Counterexample,
    Fault,
    Reference,
    ReferenceFault,
    Session,
    Verdict,
    Violation,
    junk,
)
from grader.kinds.function.calls import Call, changed_argument
from grader.kinds.function.chance_findings import Finding, in_words, percent
from grader.kinds.function.chance_worker import MIN_DRAWS, Draw, Sample, Summarise, Summary, Watch
from grader.kinds.function.contract import Contract
from grader.kinds.function.worker import CallFunction
from grader.values.closeness import UNCHANGED
from grader.values.comparing import same
from grader.values.features import features_of
from grader.values.frequencies import mismatch
from grader.values.receiving import received
from grader.values.showing import shown

T = TypeVar("T")
MAX_INPUTS = 6
SENTENCE = "It is judged by how often each outcome comes up in many calls. Do not set a seed."
"""For the stub."""
STEPS_PER_SECOND = 4_000_000
"""For each second of a case's limit. An ordinary machine needs about a fifth of that time for them."""
USUAL_SECONDS = 5
MIN_SHARES = 4
"""Even a single input gets only a share of the steps, so that a slow machine can take them all."""


def work_for_each(inputs: int, seconds: float | None) -> int:
    """The steps that one sample may take, in a case with so many inputs and this limit."""
    return int(STEPS_PER_SECOND * (seconds or USUAL_SECONDS) / max(inputs, MIN_SHARES))


def few_of(inputs: list[T]) -> list[T]:
    """As many as there is time to sample: the two smallest, the largest, and some between."""
    if len(inputs) <= MAX_INPUTS:
        return inputs
    rest = MAX_INPUTS - 2
    return [*inputs[:2], *(inputs[1 + (len(inputs) - 2) * n // rest] for n in range(1, rest + 1))]


@dataclass
class ChanceJudgement:
    """The rules for one call under `compare: distribution`."""

    call: Call
    contract: Contract
    unordered: bool
    work: int
    reference: Reference

    def _watch(self, raises: tuple[str, ...]) -> Watch:
        contract = self.contract
        is_changed = contract.in_place or not (contract.returns_value or contract.compares_prints)
        return Watch(
            is_changed or contract.changes_are_the_answer, contract.compares_prints, raises
        )

    @cached_property
    def summary(self) -> Summary:
        """The solution's frequencies."""
        watch = self._watch(tuple(name.rpartition(".")[2] for name in self.contract.raises))
        try:
            return self.reference.ask(Summarise(self._request, watch, self.work, self.unordered))
        except ReferenceFault as error:
            advice = ""
            if error.fault.cause is Cause.TIME:
                advice = f" It must be called {2 * MIN_DRAWS} times, so raise the case's `seconds`."
            error.args = (f"{str(error).rstrip('.')}. The call was {self.call}.{advice}",)
            raise

    def ask_ahead(self) -> Summary:
        return self.summary

    @property
    def _request(self) -> CallFunction:
        return self.call.request(CallFunction)

    def verdict(self, session: Session) -> Verdict:
        request = Draw(self._request, self._watch(self.summary.raises), self.work)
        try:
            sample = session.ask(request)
        except Fault as fault:
            if fault.cause is Cause.NOT_WRITTEN:
                raise
            verdict = Verdict.faulted(fault, Counterexample(facts=[("Call", str(self.call))]))
            if fault.cause is Cause.TIME:
                verdict.notes.append(f"This function is called at least {MIN_DRAWS} times.")
            return verdict
        return self._check_arguments(sample) or self._check_outcomes(sample) or Verdict()

    def _check_arguments(self, sample: Sample) -> Verdict | None:
        if self.summary.changes_arguments or self._watch(()).arguments:
            return None
        for key, both in sample.changed.items():
            before, after = map(received, both)
            if self.contract.judges_argument(key) and not same(after, before, UNCHANGED):
                facts = [("After the call", shown(after)), ("Expected", shown(before))]
                example = Counterexample(facts=[("Call", str(self.call)), *facts])
                return Verdict.failed(changed_argument(self.call, key), example)
        return None

    def _check_outcomes(self, sample: Sample) -> Verdict | None:
        weights = [times for _, times in sample.outcomes]
        draws = sum(weights)
        if draws < MIN_DRAWS or min(weights) < 1:
            raise junk()
        outcomes = [received(msgspec.json.decode(data)) for data, _ in sample.outcomes]
        features = [features_of(one, self.summary.start, self.unordered) for one in outcomes]
        measured = list(zip(features, weights, strict=True))
        found = []
        for tally in self.summary.tallies:
            counts = tally.counts_in(measured)
            if event := mismatch(tally, self.summary.draws, counts, draws):
                found.append(Finding(tally, counts, event, measured, outcomes))
        if not found:
            return None
        return self._failed(min(found, key=Finding.obscurity), len(outcomes) == 1)

    def _failed(self, finding: Finding, is_constant: bool) -> Verdict:
        event = finding.event
        wanted = f"That must happen in about {percent(event.expected)} of the calls."
        if not event.expected.times:
            wanted = f"The solution gave that in none of {event.expected.draws:,} calls."
        message = (
            f"{self.call.name} gives its outcomes with the wrong chances. In {percent(event.got)} "
            f"of your calls, {finding.tally.feature} is {finding.described(event.bins)}. {wanted}"
        )
        if is_constant and max(finding.tally.counts) < event.expected.draws:
            message += " Yours is the same every time. Draw anew in each call, and set no seed."
        facts = [
            ("Call", str(self.call)),
            ("Observed", f"{percent(event.got)}: {in_words(event.got)}"),
            ("Expected", f"{percent(event.expected)}: {in_words(event.expected)} of the solution"),
        ]
        if example := finding.example():
            facts.append(("For example", example))
        counterexample = Counterexample(facts=facts, figures=[finding.table()])
        verdict = Verdict.failed(Violation("wrong_distribution", message), counterexample)
        verdict.answer = "gives its results with the wrong chances"  # No two samples are alike.
        return verdict
