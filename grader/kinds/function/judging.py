"""Hold what a submission does on one call against what the solution does, by the contract."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from grader.authoring import Cause, Counterexample, Fault, Reference, Verdict, Violation, figures
from grader.kinds.function.calls import (
    Call,
    Expected,
    changed_argument,
    evaluated,
    is_raised_by_the_call,
    named_argument,
    try_solving,
)
from grader.kinds.function.contract import Contract
from grader.kinds.function.worker import Outcome
from grader.values import comparing, rounding
from grader.values.closeness import CLOSE, EXACT, UNCHANGED, Tolerance
from grader.values.differences import Difference
from grader.values.exceptions import counts_as
from grader.values.judges import Judge
from grader.values.keys import Compare
from grader.values.literals import Arguments, parts
from grader.values.outputs import (
    check_comparable,
    fault_in_file,
    floats_in,
    shown_file,
    sorted_lines,
    text_difference,
)
from grader.values.showing import (
    NO_RETURN,
    TYPE_NAMES,
    explained,
    item_table,
    shortened,
    shown,
    wrong_type,
)
from grader.values.structures import Frame, Series
from grader.values.writing import Writer

Fact = tuple[str, str]


def _returns(outcome: Outcome) -> str:
    if outcome.lazy:
        return f"yields {shown(outcome.value)}"
    return f"returns {shown(outcome.value)}"


def _prints(outcome: Outcome) -> str:
    return f"prints {shown(outcome.printed)}"


def _changes(outcome: Outcome) -> str:
    changes = [f"{named_argument(key)} to {shown(now)}" for key, now in outcome.changed.items()]
    return f"changes {' and '.join(changes) or 'no argument'}"


ANSWERS = {
    "wrong_value": _returns,
    "no_exception": _returns,
    "wrong_output": _prints,
    "wrong_change": _changes,
    "changed_argument": _changes,
}
"""For each rule, the words for what a call did that broke it."""


def _with_answer(verdict: Verdict, got: Outcome) -> Verdict:
    if verdict.rule in ANSWERS:
        verdict.answer = ANSWERS[verdict.rule](got)
    return verdict


@dataclass
class Judgement:
    """The rules for one call. Each `_check` method returns a failure, or None."""

    call: Call
    expected: Expected
    contract: Contract
    compare: Compare
    reference: Reference

    def of_result(self, got: Outcome) -> Verdict:
        """The verdict on a call that returned."""
        return _with_answer(self._check_result(got), got)

    def _check_result(self, got: Outcome) -> Verdict:
        if exception := self.expected.exception:
            message = f"{self.call.name} returns {shown(got.value)}, but it must raise {exception}"
            return self._failed("no_exception", f"{message} here.", self._expectation())
        if self.contract.returns_value:
            return self._check_value(got) or self._check_effects(got) or Verdict()
        # For one who returns what they should print or change, that is the mistake to name.
        return self._check_effects(got) or self._check_value(got) or Verdict()

    def of_fault(self, fault: Fault) -> Verdict | None:
        """The verdict on a call that did not return. None if it raised the right exception."""
        if fault.cause is Cause.NOT_WRITTEN:
            raise fault
        exception = self.expected.exception
        if not exception or not is_raised_by_the_call(fault):
            return Verdict.faulted(fault, self._example(self._expectation()))
        if counts_as(fault.classes, exception):
            return None
        message = f"{self.call.name} raises {fault.rule}, but it must raise {exception} here."
        verdict = self._failed("wrong_exception", message, self._expectation())
        verdict.frames = fault.frames
        verdict.answer = f"raises {fault.rule}"
        return verdict

    def of_effects(self, got: Outcome) -> Verdict:
        """The verdict on what a call did before it raised the right exception."""
        return _with_answer(self._check_effects(got) or Verdict(), got)

    def right_answers(self) -> list[str]:
        if self.expected.exception:
            return [f"raises {self.expected.exception}"]
        return [answer(self.expected.outcome) for answer in ANSWERS.values()]

    def _check_effects(self, got: Outcome) -> Verdict | None:
        return self._check_arguments(got) or self._check_prints(got) or self._check_files(got)

    def ask_ahead(self) -> Tolerance:
        """Ask the solution all that any submission could need, so that a recording has it."""
        _ = self.given
        return self.tolerance

    @cached_property
    def given(self) -> Arguments:
        """The arguments. They may be large, so expressions are evaluated only if that is of use."""
        if self.compare.function or self.contract.changes or self.call.has_numbered_objects:
            return evaluated(self.call, self.reference)
        return self.call.arguments

    @property
    def call_as_shown(self) -> str:
        if not self.call.has_numbered_objects:
            return str(self.call)
        return f"{self.call.name}({shortened(self.given.written_by(Writer().write), 600)})"

    @cached_property
    def tolerance(self) -> Tolerance:
        if (given := self.compare.tolerance) is not None:
            return Tolerance(given, given, given, dtypes=not given)
        answer = self._answer(self.expected.outcome)
        if not (self.contract.has_floats or rounding.has_floats(answer)):
            return EXACT

        def answer_to(given: Any) -> object:
            other = self.call._replace(arguments=Arguments(*given))
            return self._answer(try_solving(other, self.reference))

        return rounding.tolerance_for(tuple(self.call.arguments), answer, answer_to)

    def _answer(self, outcome: Outcome) -> list[object]:
        """All of an outcome that may hold floats and is compared."""
        answer = [outcome.value]
        if self.contract.changes_are_the_answer:
            answer.append(outcome.changed)
        if self.contract.compares_prints:
            answer.append(floats_in(outcome.printed))
        for file in outcome.files.values():
            answer.append(floats_in(file.text))
        return answer

    def _check_value(self, got: Outcome) -> Verdict | None:
        name = self.call.name
        expected = self.expected.outcome
        if got.lazy and not expected.lazy:
            kind = TYPE_NAMES.get(type(expected.value), "a value")
            message = f"{name} returns a generator or an iterator, but it must return {kind}."
            return self._failed("wrong_value", message, self._expectation())
        if self.compare.function and self.contract.returns_value:
            subject = f"{name} returns {shown(got.value, 60)}, which is not a right result."
            return self._ask_judge("wrong_value", subject, got.value, expected.value)
        found = self._difference(got.value, expected.value)
        if not found:
            return None
        subject = (
            f"{name} returns {shown(got.value, 60)}, but a right result is "
            f"{shown(expected.value, 60)}."
        )
        if isinstance(got.value, Series | Frame):  # The start of its text says little.
            subject = f"{name} returns {TYPE_NAMES[type(got.value)]} that is not the right result."
        message = f"{subject} {self._remark(got.value, expected.value, found)}"
        drawn = []
        if not self.compare.unordered:
            drawn = item_table(got.value, expected.value, self.tolerance)
        facts = [("You returned", shown(got.value)), ("Expected", shown(expected.value))]
        return self._failed("wrong_value", message.rstrip(), *facts, drawn=drawn)

    def _remark(self, got: object, expected: object, found: Difference) -> str:
        if got is None:
            return NO_RETURN
        if self.compare.unordered or found.words:
            return explained(found)
        if remark := wrong_type(got, expected):
            return remark
        return f"{self._near_miss(got, expected)} {explained(found)}".strip()

    def _near_miss(self, got: object, expected: object) -> str:
        """A sentence for a result that is wrong only in its order or its rounding, or else ""."""
        if not comparing.same(got, expected, CLOSE):
            if comparing.unordered_difference(got, expected, self.tolerance):
                return ""
            return "It has the right items, but in another order."
        if self.compare.is_exact:
            return "The numbers differ only by rounding, but this case asks for exactly the same."
        if self.compare.tolerance is None:
            return "A whole number must be exact, and a float is not. Calculate with ints only."
        return ""

    def _check_arguments(self, got: Outcome) -> Verdict | None:
        for key, before in self.given.by_name().items():
            if not self.contract.judges_argument(key):
                continue
            after = got.changed.get(key, before)
            if key in self.contract.changes:
                failure = self._check_change(
                    key, after, self.expected.outcome.changed.get(key, before)
                )
            else:
                failure = self._check_unchanged(key, after, got.before.get(key, before))
            if failure:
                return failure
        return None

    def _check_change(self, key: str, after: object, wanted: object) -> Verdict | None:
        message = (
            f"{self.call.name} must change {named_argument(key)} in place, but it leaves it wrong."
        )
        if self.compare.function and not self.contract.returns_value:
            return self._ask_judge("wrong_change", message, after, wanted)
        found = self._difference(after, wanted)
        if not found:
            return None
        facts = [("After the call", shown(after)), ("Expected", shown(wanted))]
        return self._failed("wrong_change", f"{message} {explained(found)}".rstrip(), *facts)

    def _check_unchanged(self, key: str, after: object, before: object) -> Verdict | None:
        if after is before or comparing.same(after, before, UNCHANGED):
            return None
        facts = [("After the call", shown(after)), ("Expected", shown(before))]
        return Verdict.failed(changed_argument(self.call, key), self._example(*facts))

    def _check_prints(self, got: Outcome) -> Verdict | None:
        if not self.contract.compares_prints:
            return None
        wanted = self.expected.outcome.printed
        check_comparable(self.call, "output", wanted.encode())
        message = f"{self.call.name} does not print what it must."
        if self.compare.function and not (self.contract.returns_value or self.contract.changes):
            return self._ask_judge("wrong_output", message, got.printed, wanted)
        theirs = got.printed
        ours = wanted
        if self.compare.unordered and not self.contract.returns_value:
            theirs = sorted_lines(theirs)
            ours = sorted_lines(ours)
            message += " Any order will do, so its lines were sorted."
        where = text_difference(theirs, ours, self.tolerance, self.compare.is_exact)
        if not where:
            return None
        facts = [("You printed", shown(got.printed)), ("Expected", shown(wanted))]
        return self._failed("wrong_output", f"{message} {where}", *facts)

    def _check_files(self, got: Outcome) -> Verdict | None:
        wanted = self.expected.outcome.files
        for path, ours in wanted.items():
            check_comparable(self.call, f"file {path}", ours.content or b"")
            theirs = got.files.get(path)
            if fault := fault_in_file(path, theirs, ours, self.tolerance, self.compare.is_exact):
                facts = [(f"Your {path}", shown_file(theirs)), ("Expected", shown_file(ours))]
                return self._failed("wrong_file", f"{self.call.name} {fault}", *facts)
        for path, file in got.files.items():
            if path not in wanted and not file.is_unchanged and self._is_file_of_the_task(path):
                message = f"{self.call.name} changes the file {path}, but here it must not."
                return self._failed("wrong_file", message)
        return None

    def _is_file_of_the_task(self, path: str) -> bool:
        """Any other file, such as a student's own log, costs nothing."""
        if not self.contract.writes:
            return False
        return path in self.contract.writes or path in parts(tuple(self.call.arguments))

    def _difference(self, got: object, expected: object) -> Difference | None:
        if got == expected:
            return None
        if self.compare.unordered:
            return comparing.unordered_difference(got, expected, self.tolerance)
        return comparing.difference(got, expected, self.tolerance)

    def _ask_judge(self, rule: str, message: str, got: object, expected: object) -> Verdict | None:
        """Only the judge knows what is wrong, so nothing is added to its own words."""
        name = self.compare.function
        find = self.reference.function
        judge = Judge(name, find(name), self.call_as_shown, self.given.ordered, find)
        ruling = judge.rule_on(got, expected)
        if ruling.is_right:
            return None
        facts = [("Yours", shown(got)), ("One right answer", shown(expected))]
        return self._failed(rule, f"{message} {ruling.words}".rstrip(), *facts)

    def _expectation(self) -> Fact:
        if self.expected.exception:
            return "Expected", f"it raises {self.expected.exception}"
        return "Expected", shown(self.expected.outcome.value)

    def _example(self, *facts: Fact, drawn: Sequence[figures.Figure] = ()) -> Counterexample:
        return Counterexample(facts=[("Call", self.call_as_shown), *facts], figures=[*drawn])

    def _failed(
        self, rule: str, message: str, *facts: Fact, drawn: Sequence[figures.Figure] = ()
    ) -> Verdict:
        return Verdict.failed(Violation(rule, message), self._example(*facts, drawn=drawn))
