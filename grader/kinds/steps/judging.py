"""Hold what a submission does on each step against what the solution does."""

import glob
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cached_property
from itertools import zip_longest

from msgspec.structs import replace

from grader.authoring import Cause, Facts, Fault, Reference, Verdict, Violation
from grader.kinds.steps.answers import Contract, Expected, numbers_of, try_solving
from grader.kinds.steps.objects_worker import DEFAULT_REPR, FUNCTION, ITERATOR, OBJECT
from grader.kinds.steps.parsing import numbers_in, usage_of, with_numbers
from grader.kinds.steps.transcript import Transcript, output_lines, session_lines
from grader.kinds.steps.worker import Outcome, Result, Run
from grader.values import comparing, rounding
from grader.values.closeness import EXACT, Tolerance
from grader.values.differences import Difference
from grader.values.exceptions import counts_as
from grader.values.keys import Compare
from grader.values.outputs import fault_in_file, shown_file, sorted_lines, text_difference
from grader.values.showing import NO_RETURN, explained, in_texts, shortened, shown, wrong_type
from grader.values.structures import Described

NAMELESS = {FUNCTION: "a function", ITERATOR: "a generator or an iterator", OBJECT: "an object"}
STUB = "builtins.NotImplementedError"


@dataclass
class Judgement:
    """The rules for one run. Each `_check` method returns the rule that is broken, or None."""

    run: Run
    expected: Expected
    contract: Contract
    compare: Compare
    reference: Reference

    def of_outcome(self, got: Outcome, fault_of: Callable[[int], Fault]) -> Verdict:
        """The verdict on the first step that is wrong. `fault_of` explains a step's exception."""
        for number, result in enumerate(got.results):
            if self._has_crashed(number, result):
                return self.of_fault(fault_of(number), got.results[: number + 1])
            if violation := self._check_step(number, result):
                verdict = Verdict.failed(violation, self._transcript(got.results[: number + 1]))
                verdict.answer = _answer(number, result, violation.rule)
                if violation.rule == "wrong_exception":
                    verdict.frames = fault_of(number).frames
                return verdict
        return self._of_files(got)

    def of_fault(self, fault: Fault, results: Sequence[Result] = ()) -> Verdict:
        """The verdict on a crash in the last of these results, or on a fault of the whole run."""
        if fault.cause is Cause.NOT_WRITTEN:
            return Verdict.faulted(fault)
        if results:
            return Verdict.faulted(fault, self._transcript(results))
        verdict = Verdict.faulted(fault)
        if not verdict.never_ran:
            verdict.example = Transcript(lines=session_lines(self.run.steps, []))
        return verdict

    def right_answers(self) -> list[str]:
        results = enumerate(self.expected.outcome.results)
        rules = ("wrong_value", "wrong_output")
        return [_answer(number, result, rule) for number, result in results for rule in rules]

    def ask_ahead(self) -> Tolerance:
        """Ask the solution all that any submission could need, so that a recording has it."""
        return self.tolerance

    @cached_property
    def tolerance(self) -> Tolerance:
        if (given := self.compare.tolerance) is not None:
            return Tolerance(given, given, given, dtypes=not given)
        answer = numbers_of(self.expected.outcome)
        if not (self.contract.has_floats or rounding.has_floats(answer)):
            return EXACT

        def answer_to(numbers: Sequence[Sequence[float]]) -> object:
            other = replace(self.run, steps=with_numbers(self.run.steps, numbers))
            return numbers_of(try_solving(other, self.reference))

        return rounding.tolerance_for(list(map(numbers_in, self.run.steps)), answer, answer_to)

    def _has_crashed(self, number: int, got: Result) -> bool:
        if not got.raised:
            return False
        required = self.expected.exceptions[number]
        # A stub's exception is a RuntimeError too, but it must not pass for one.
        return not required or (STUB in got.raised.classes and required != "NotImplementedError")

    def _check_step(self, number: int, got: Result) -> Violation | None:
        step = self.run.steps[number]
        expected = self.expected.outcome.results[number]
        subject = "The last step"
        if "\n" not in step and len(step) <= 60:
            subject = f"`{step}`"
        violation = self._check_exception(subject, got, self.expected.exceptions[number])
        violation = violation or self._check_operands(subject, got, expected)
        prints = self._check_prints(subject, step, got, expected)
        if expected.values:
            return violation or self._check_values(subject, got, expected) or prints
        # For one who returns what they should print, that is the mistake to name.
        return violation or prints or self._check_values(subject, got, expected)

    def _check_exception(self, subject: str, got: Result, required: str | None) -> Violation | None:
        if not required:
            return None
        if not got.raised:
            return Violation("no_exception", f"{subject} must raise {required}, but it does not.")
        if counts_as(got.raised.classes, required):
            return None
        message = f"{subject} raises {got.raised.name}, but it must raise {required} here."
        return Violation("wrong_exception", message)

    def _check_operands(self, subject: str, got: Result, expected: Result) -> Violation | None:
        """An object that claims to equal anything must not pass for a number or a list."""
        if set(got.own_equality) <= set(expected.not_plain):
            return None
        message = (
            f"{subject} compares an object that has an __eq__ of your own. There, your code must "
            "give a plain value, such as a number, a text or a list."
        )
        return Violation("wrong_value", message)

    def _check_prints(
        self, subject: str, step: str, got: Result, expected: Result
    ) -> Violation | None:
        theirs = got.printed
        ours = expected.printed
        if ours == expected.printed_by_step and usage_of(step).calls not in self.contract.printing:
            theirs = got.printed_by_step  # The solution never prints here, so a print is free.
        if self.compare.unordered:
            theirs = sorted_lines(theirs)
            ours = sorted_lines(ours)
        where = self._text_difference(theirs, ours)
        if not where:
            return None
        if not ours:
            return Violation("wrong_output", f"{subject} must print nothing here.")
        if not theirs and got.values and not expected.values:
            where = "It returns a value, but it must print."
        return Violation("wrong_output", f"{subject} does not print what it must. {where}")

    def _text_difference(self, got: str, expected: str) -> str:
        if _fits_default_reprs(got, expected):
            return ""
        return text_difference(got, expected, self.tolerance, self.compare.is_exact)

    def _check_values(self, subject: str, got: Result, expected: Result) -> Violation | None:
        pairs = list(zip_longest(got.values, expected.values))
        for number, (theirs, ours) in enumerate(pairs, 1):
            found = self._difference(theirs, ours)
            if not found:
                continue
            message = f"{subject} gives {_named(theirs)}, but it must give {_named(ours)}"
            if len(pairs) > 1:
                message += f" as value {number:,}"
            return Violation("wrong_value", f"{message}. {_remark(theirs, ours, found)}".rstrip())
        return None

    def _difference(self, got: object, expected: object) -> Difference | None:
        if self._stands_for(got, expected):
            return None
        if self.compare.unordered:
            found = comparing.unordered_difference(got, expected, self.tolerance)
        else:
            found = comparing.difference(got, expected, self.tolerance)
        if found and self._has_same_reprs(got, expected):
            return None
        return found

    def _stands_for(self, got: object, expected: object) -> bool:
        """Whether the solution's value shows so little that this one will do as well."""
        if isinstance(expected, str) and isinstance(got, str):
            return _fits_default_reprs(got, expected)
        if not isinstance(expected, Described):
            return False
        if expected == OBJECT:
            return got is not None
        if not isinstance(got, Described) or got == OBJECT:
            return False
        # An object of a tested class may be its own iterator, or be called as a function.
        others = [one.text for one in (got, expected) if one not in NAMELESS]
        return len(others) == 1 and others[0].endswith(" object>")

    def _has_same_reprs(self, got: object, expected: object) -> bool:
        """Whether they differ only in the rounding of floats that objects show in their reprs."""
        if isinstance(got, Described) and isinstance(expected, Described):
            return not self._text_difference(got.text, expected.text)
        if isinstance(got, dict) and isinstance(expected, dict) and got.keys() == expected.keys():
            return all(self._has_same_reprs(got[key], expected[key]) for key in expected)
        if isinstance(got, list | tuple) and isinstance(expected, list | tuple):
            is_alike = type(got) is type(expected) and len(got) == len(expected)
            return is_alike and all(map(self._has_same_reprs, got, expected))
        return comparing.same(got, expected, self.tolerance)

    def _of_files(self, got: Outcome) -> Verdict:
        for path, ours in self.expected.outcome.files.items():
            theirs = got.files.get(path)
            if fault := fault_in_file(path, theirs, ours, self.tolerance, self.compare.is_exact):
                facts = [(f"Your {path}", shown_file(theirs)), ("Expected", shown_file(ours))]
                example = Transcript(facts=facts, lines=session_lines(self.run.steps, got.results))
                return Verdict.failed(Violation("wrong_file", f"Your code {fault}"), example)
        return Verdict()

    def _transcript(self, results: Sequence[Result]) -> Transcript:
        """The session up to the last of these results, which is the wrong one."""
        last = len(results) - 1
        wanted = output_lines(self.expected.outcome.results[last])
        if required := self.expected.exceptions[last]:
            wanted.append(f"it raises {required}")
        facts: Facts = [("Expected", "\n".join(wanted) or "it shows nothing")]
        return Transcript(facts=facts, lines=session_lines(self.run.steps[: last + 1], results))


def _answer(number: int, result: Result, rule: str) -> str:
    """What a step did that breaks this rule."""
    if rule == "wrong_output":
        did = f"prints {shown(result.printed)}"
    elif result.raised:
        did = f"raises {result.raised.name}"
    else:
        did = f"gives {', '.join(map(shown, result.values)) or None}"
    return f"{did} at step {number + 1}"


def _fits_default_reprs(got: str, expected: str) -> bool:
    """Where the solution has no repr of its own, a student's class may have any."""
    if DEFAULT_REPR not in expected:
        return False
    return fnmatchcase(got, "*".join(map(glob.escape, expected.split(DEFAULT_REPR))))


def _named(value: object) -> str:
    if isinstance(value, Described):
        return NAMELESS.get(value) or shortened(value.text, 60)
    return shown(value, 60)


def _remark(got: object, expected: object, found: Difference) -> str:
    if got is None:
        return NO_RETURN
    if isinstance(got, Described) and isinstance(expected, Described):
        if DEFAULT_REPR in got.text:
            return "Your class needs a __repr__."
        if got in NAMELESS or expected in NAMELESS:
            return ""
        return in_texts(got.text, expected.text)
    if isinstance(got, str) and DEFAULT_REPR in got:
        return "That is how Python shows an object whose class has no __str__ or __repr__."
    if expected is not None and (remark := wrong_type(got, expected)):
        return remark
    return explained(found)
