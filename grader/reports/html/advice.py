"""Tell the student what to do next: about the whole result, and about one failure."""

from collections.abc import Sequence
from typing import NamedTuple

from grader.record import CaseResult, QuestionResult, Result
from grader.reports import progress
from grader.reports.ordering import Group
from grader.reports.text import one_line

OUR_FAULT = "This is not a fault of your code. Show this page to your instructor."
HIDDEN = (
    "Read the question again, and try your code on each kind of input that it allows, such as "
    "empty, equal and large values."
)


class Next(NamedTuple):
    text: str
    question: int | None = None
    """The place, from 1, of the question that the text is about."""


def for_result(result: Result, groups: Sequence[list[Group]], command: str, returned: bool) -> Next:
    """Name the one thing to do now.

    `groups` are those of each question. `returned` is true of feedback on work that was handed in.
    """
    if not result.questions:
        return Next("")
    if result.grader_failed:
        return Next(f"The grader could not judge everything. {OUR_FAULT}")
    if unloaded := progress.load_failures(result):
        return Next(f"Correct the error in {unloaded[0].file} below. {_again(command)}")
    for place, found in enumerate(groups, 1):
        if found and found[0].first.status != "passed":
            return Next(_what_to_fix(result.questions[place - 1], found[0].first), place)
    if unwritten := progress.to_write(result):
        return Next(f"{_what_to_write(unwritten[0][1])} {_again(command)}")
    return Next(_when_all_pass(result, command, returned))


def _what_to_fix(question: QuestionResult, case: CaseResult) -> str:
    title = one_line(question.title or question.id)
    if case.kind == "hidden":
        return f"In “{title}”, only hidden cases fail. {HIDDEN}"
    return f"Fix {_subject(case)}, in “{title}”. Its smallest failure is open below."


def _what_to_write(case: CaseResult) -> str:
    if not case.traceback:  # The message says which file or name is missing.
        return f"Write {_subject(case)}. {case.message}"
    stub = case.traceback[-1]
    if not stub.function.isidentifier():
        return f"Write {_subject(case)}. Its place is in {stub.place}."
    return f"Write `{stub.function}`. Its place is in {stub.place}."


def _when_all_pass(result: Result, command: str, returned: bool) -> str:
    sentences = ["Every case here has passed, so there is nothing to fix."]
    if by_hand := [question.id for question in result.questions if question.unmarked]:
        sentences.append(f"These questions are marked by hand: {', '.join(by_hand)}.")
    if returned:
        return " ".join(sentences)
    if command:
        sentences.append(f"If you graded only some questions, run `{command}` to grade them all.")
    sentences.append("When all the questions pass, hand in your work as your course tells you.")
    return " ".join(sentences)


def for_case(case: CaseResult) -> str:
    """Say what to do about this failure."""
    if case.status == "passed":
        return ""
    if case.status == "grader_error":
        return OUR_FAULT
    if case.kind == "hidden":
        return f"Fix any other failures of this question first. {HIDDEN}"
    if case.status == "skipped":
        return "Fix the other failures of this question first."
    if case.blocked_by:
        return f"Fix `{_name(case.blocked_by)}` first, because {_subject(case)} relies on it."
    if case.status == "not_implemented":
        return _what_to_write(case)
    if case.status == "timed_out":
        return (
            f"In {_subject(case)}, look for a loop that never ends, or for work that is repeated."
        )
    if case.status == "crashed" and case.traceback:
        return f"Find out what the variables hold at {case.traceback[-1].place}, and correct the cause."
    if case.counterexample:
        return (
            f"Follow {_subject(case)} by hand on this input, and correct the step that goes wrong."
        )
    return f"Change {_subject(case)} as the message above says."


def _subject(case: CaseResult) -> str:
    if len(case.functions) != 1:
        return "your code"
    return f"`{_name(case.functions[0])}`"


def _name(function: str) -> str:
    """Give the NAME of FILE.NAME. A bare FILE is a script."""
    file, _, name = function.partition(".")
    return one_line(name or f"{file}.py")


def _again(command: str) -> str:
    if not command:
        return "Then grade again."
    return f"Then run `{command}` again."
