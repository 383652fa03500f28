"""Hold what a submission does on one run against what the solution does."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from grader.authoring import (
    Counterexample,
    Facts,
    Fault,
    Reference,
    Verdict,
    Violation,
    count,
)
from grader.kinds.program import dialogue
from grader.kinds.program.contract import Contract
from grader.kinds.program.dialogue import Mark, has, lines_read, screen
from grader.kinds.program.floats import default_tolerance
from grader.kinds.program.printing import Printing
from grader.kinds.program.runs import Expected, Run
from grader.kinds.program.worker import Outcome
from grader.values import outputs
from grader.values.closeness import Tolerance
from grader.values.effects import MAX_BYTES, File
from grader.values.exceptions import counts_as
from grader.values.judges import Judge
from grader.values.keys import Compare
from grader.values.showing import shown

MAX_SHOWN_FILES = 5
NEVER_CALLED = (
    "Your program neither reads nor prints anything on this run. If its code is in a function, such "
    "as main, check that you call that function at the end of the file."
)


@dataclass
class Judgement:
    """The rules for one run. Each `_check` method returns a failure, or None."""

    run: Run
    expected: Expected
    contract: Contract
    compare: Compare
    prompts: bool
    errors: bool
    reference: Reference

    def of_outcome(self, got: Outcome, raised: Fault | None = None) -> Verdict:
        """The verdict on a run that ended, by itself or with the exception `raised`."""
        failure = (
            self._check_more_input(got, raised)
            or self._check_runaway(got)
            or self._check_exception(got, raised)
            or self._check_less_input(got)
            or self._check_status(got)
            or self._check_output(got)
            or self._check_errors(got)
            or self._check_files(got)
        )
        if not failure:
            return Verdict()
        if not (got.events or got.files or got.status):
            failure.notes.append(NEVER_CALLED)
        failure.answer = self._answer(failure.rule, got, raised)
        return failure

    def _answer(self, rule: str | None, got: Outcome, raised: Fault | None) -> str:
        """What the run did that breaks this rule. The wording of its prompts is no part of that."""
        if rule == "more_input":
            return "asks for more input"
        if rule == "less_input":
            return f"reads only {count(lines_read(got.events), 'line')}"
        if rule == "wrong_status":
            return f"ends with exit status {got.status}"
        if rule == "wrong_exception" and raised:
            return f"raises {raised.rule}"
        if rule != "wrong_output":
            return ""
        events = self.printing.nearest(got)
        mark = self.printing.first_difference(events)
        if self.compare.function or not mark:
            return f"prints {shown(self.printing.output(events))}"
        return _printed_line(self.printing.output(events), mark.line)

    def right_answers(self) -> list[str]:
        wanted = self.printing.wanted
        lines = [_printed_line(wanted, number) for number in range(1, wanted.count("\n") + 2)]
        status = f"ends with exit status {self.expected.outcome.status}"
        return [*lines, f"prints {shown(wanted)}", status, f"raises {self.expected.exception}"]

    def of_fault(self, fault: Fault) -> Verdict:
        """The verdict on a run that gave no dialogue, as when its time ran out."""
        return Verdict.faulted(fault, Counterexample(facts=[*self._given(), self._expectation()]))

    def ask_ahead(self) -> Tolerance:
        """Ask the solution all that any submission could need, so that a recording has it."""
        return self.tolerance

    @cached_property
    def tolerance(self) -> Tolerance:
        if (given := self.compare.tolerance) is not None:
            return Tolerance(given, given, given)
        return default_tolerance(self.run, self.expected.outcome, self.reference)

    @cached_property
    def printing(self) -> Printing:
        return Printing(self.expected.outcome, self.compare, self.tolerance, self.prompts)

    def _check_more_input(self, got: Outcome, raised: Fault | None) -> Verdict | None:
        ours = self.expected.outcome.events
        ran_out = got.runaway == "reading"
        if raised and raised.rule == "EOFError" and has(got.events, "unanswered"):
            ran_out = True
        if self.expected.exception == "EOFError" and got.runaway != "reading":
            return None
        if has(ours, "end") or has(ours, "unanswered"):
            if not ran_out:
                return None
            message = (
                f"{self.run.file} must stop reading when the input ends, but it does not. At the "
                "end of the input, input() raises EOFError. Catch that, and leave your loop."
            )
        elif ran_out or self._asks_for_more(got):
            message = (
                f"{self.run.file} asks for more input than it should. On this run it must read "
                f"{count(lines_read(ours), 'line')} and no more."
            )
        else:
            return None
        seen = screen(dialogue.until_unanswered(got.events), "it waits for more input")
        if not (has(got.events, "end") or has(got.events, "unanswered")):
            seen = screen(got.events, _ending(got, raised))
        verdict = self._failed("more_input", message, seen)
        if raised:
            verdict.frames = raised.frames
        return verdict

    def _asks_for_more(self, got: Outcome) -> bool:
        """A program may take in the whole input as a stream. It may not put one question too many."""
        ours = self.expected.outcome.events
        if has(got.events, "end"):
            return False
        if has(got.events, "unanswered"):
            return has(got.events, "prompt") or has(ours, "prompt")
        return lines_read(got.events) > lines_read(ours)

    def _check_less_input(self, got: Outcome) -> Verdict | None:
        ours = self.expected.outcome.events
        if lines_read(got.events) >= lines_read(ours):
            return None
        # A solution that takes in the whole stream does not show how much of it is needed.
        if has(ours, "end") and self.printing.is_right(got):
            return None
        message = (
            f"{self.run.file} asks for less input than it should. It ends after it has read "
            f"{count(lines_read(got.events), 'line')}, but on this run it must read "
            f"{lines_read(ours):,}."
        )
        return self._failed("less_input", message, screen(got.events, _ending(got)))

    def _check_runaway(self, got: Outcome) -> Verdict | None:
        if not got.runaway:
            return None
        message = (
            f"{self.run.file} printed more than {MAX_BYTES:,} bytes, so it was stopped. Look for "
            "a loop that never ends."
        )
        mark = self.printing.first_difference(got.events)
        return self._failed("endless_output", message, screen(got.events, "stopped", mark))

    def _check_exception(self, got: Outcome, raised: Fault | None) -> Verdict | None:
        wanted = self.expected.exception
        if not (raised or wanted) or (raised and wanted and counts_as(raised.classes, wanted)):
            return None
        seen = screen(got.events, _ending(got, raised))
        if not raised:
            return self._failed("no_exception", f"{self.run.file} must raise {wanted} here.", seen)
        if not wanted:
            return Verdict.faulted(raised, self._example(seen))
        message = f"{self.run.file} raises {raised.rule}, but it must raise {wanted} here."
        verdict = self._failed("wrong_exception", message, seen)
        verdict.frames = raised.frames
        return verdict

    def _check_status(self, got: Outcome) -> Verdict | None:
        wanted = self.expected.outcome.status
        if got.status == wanted:
            return None
        advice = f"To set it, call sys.exit({wanted})."
        if wanted == 1:
            advice = 'To set it, call sys.exit(1), or sys.exit("a message").'
        elif wanted == 0:
            advice = 'Any other status means an error, and sys.exit("a message") gives 1.'
        message = (
            f"{self.run.file} ends with exit status {got.status}, but on this run it must end "
            f"with {wanted}. {advice}"
        )
        return self._failed("wrong_status", message, screen(got.events, _ending(got)))

    def _check_output(self, got: Outcome) -> Verdict | None:
        message = f"{self.run.file} does not print what it must."
        if self.compare.function:
            return self._ask_judge(message, got)
        if self.printing.is_right(got):
            return None
        events = self.printing.nearest(got)
        mark = self.printing.first_difference(events)
        message = f"{message} {self.printing.explained(events)}"
        return self._failed("wrong_output", message, screen(events, _ending(got), mark), mark)

    def _ask_judge(self, message: str, got: Outcome) -> Verdict | None:
        name = self.compare.function
        run = self.run
        given = {"input": list(run.lines), "arguments": list(run.arguments), "files": run.files}
        judge = Judge(name, self.reference.function(name), str(run), (given,))
        ruling = judge.rule_on(
            self.printing.output(self.printing.nearest(got)), self.printing.wanted
        )
        if ruling.is_right:
            return None
        message = f"{message} {ruling.words}".rstrip()
        return self._failed("wrong_output", message, screen(got.events, _ending(got)))

    def _check_errors(self, got: Outcome) -> Verdict | None:
        if not self.errors:
            return None
        where = self.printing.fault_in_errors(got)
        if not where:
            return None
        message = f"{self.run.file} does not give the error message that it must. {where}"
        return self._failed("wrong_error", message, screen(got.events, _ending(got)))

    def _check_files(self, got: Outcome) -> Verdict | None:
        for path, fault, ours in self._faults_in_files(got):
            seen = screen(got.events, _ending(got))
            verdict = self._failed("wrong_file", f"{self.run.file} {fault}", seen)
            assert verdict.example
            verdict.example.facts += [
                (f"Your {path}", outputs.shown_file(got.files.get(path))),
                (f"Expected {path}", outputs.shown_file(ours)),
            ]
            return verdict
        return None

    def _faults_in_files(self, got: Outcome) -> Iterator[tuple[str, str, File | None]]:
        wanted = self._changes(self.expected.outcome)
        for path, ours in wanted.items():
            outputs.check_comparable(self.run, f"file {path}", ours.content or b"")
            theirs = got.files.get(path)
            fault = outputs.fault_in_file(path, theirs, ours, self.tolerance, self.compare.is_exact)
            if fault:
                yield path, fault, ours
        # Any other file, such as a student's own log, costs nothing.
        of_the_task = {*self.contract.writes, *self.run.files, *self.run.arguments, *self.run.lines}
        for path, file in self._changes(got).items():
            if path in of_the_task and path not in wanted and not file.is_unchanged:
                yield path, f"changes the file {path}, but here it must not.", None

    def _changes(self, outcome: Outcome) -> dict[str, File]:
        """A file of the run that is written again, just as it was, has not changed."""
        before = {path: text.encode() for path, text in self.run.files.items()}
        return {
            path: file
            for path, file in outcome.files.items()
            if path not in before or file.content != before[path]
        }

    def _given(self) -> Facts:
        facts = [("Command", self.run.command)]
        if self.run.lines:
            facts.append(("Input", shown(list(self.run.lines))))
        for name, text in list(self.run.files.items())[:MAX_SHOWN_FILES]:
            facts.append((f"Given {name}", shown(text)))
        return facts

    def _expectation(self, mark: Mark | None = None) -> tuple[str, str]:
        ending = _ending(self.expected.outcome)
        if self.expected.exception:
            ending = f"it raises {self.expected.exception}"
        title = "Expected"
        if self.compare.function:
            title = "One right run"
        return title, screen(self.expected.outcome.events, ending, mark)

    def _example(self, seen: str, mark: Mark | None = None) -> Counterexample:
        return Counterexample(facts=[*self._given(), ("Your run", seen), self._expectation(mark)])

    def _failed(self, rule: str, message: str, seen: str, mark: Mark | None = None) -> Verdict:
        return Verdict.failed(Violation(rule, message), self._example(seen, mark))


def _printed_line(output: str, number: int) -> str:
    lines = output.splitlines()
    if number > len(lines):
        return f"prints no line {number}"
    return f"prints {shown(lines[number - 1].rstrip())} as line {number}"


def _ending(outcome: Outcome, raised: Fault | None = None) -> str:
    if raised:
        return f"it raises {raised.rule}"
    if outcome.status:
        return f"it ends with exit status {outcome.status}"
    return "it ends"
