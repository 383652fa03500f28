"""What went wrong in one result, named so that a class's mistakes can be counted.

Two students have made the same mistake if they got the same diagnosis, or if the same function
gave the same wrong answer on the same smallest input. The input is left out where it is no part of
the mistake: a misspelt name fails on whichever input first reaches its line.
"""

import hashlib
from collections.abc import Container
from typing import NamedTuple

import msgspec

from grader.record import PLACE, CaseResult, QuestionResult, Result, WrongAnswer
from grader.reports.progress import unloaded_file

TESTED = ("passed", "failed", "crashed", "timed_out")
RULES = {"method": "breaks a rule of method", "stub": "still has the stub's `raise`"}
"""Their messages name a line, which differs between students."""
SLIPS = ("NameError", "AttributeError", "TypeError")
"""These exceptions are about how a line is written, and not about the input that reached it."""
TITLE_LENGTH = 160


class Mistake(NamedTuple):
    """What the members of one group have in common."""

    question: str
    """Empty if the code did not load, which is no one question's mistake."""
    name: str
    """The id of a diagnosis, or else words such as "returns None"."""
    hint: str = ""
    """Only a diagnosis has one. It tells apart the mistakes that share a diagnosis."""
    function: str = ""
    input: str = ""
    """The input in a line, or else the name of the case or of the function."""
    input_keys: str = ""
    """The whole input as JSON, if it has no form of one line."""

    @property
    def key(self) -> str:
        """A name that is the same in every run, and fit for a file."""
        return hashlib.sha256(ascii(tuple(self)).encode()).hexdigest()[:12]

    @property
    def file(self) -> str:
        """The name of its page."""
        return f"{self.key}.mistake.html"

    @property
    def words(self) -> str:
        """What the code does wrong."""
        if self.hint:
            return self.name.replace("_", " ")
        return _cut(self.name)

    @property
    def short_input(self) -> str:
        return _cut(self.input.replace("`", ""))

    @property
    def title(self) -> str:
        title = f"{self.short_input} {self.words.replace('`', '')}".strip()
        if self.question:
            return f"{self.question}: {title}"
        return title


def _cut(text: str) -> str:
    if len(text) <= TITLE_LENGTH:
        return text
    return f"{text[:TITLE_LENGTH]} ..."


def unloaded(result: Result) -> dict[str, Mistake]:
    """By id, the cases that a file's failure to load kept from the code that they are about."""
    found: dict[str, Mistake] = {}
    by_file: dict[str, list[CaseResult]] = {}
    for case in result.cases:
        if case.traceback and (file := unloaded_file(case)):
            found[case.id] = Mistake("", f"{file} did not load")
        elif case.functions and case.status != "skipped":
            by_file.setdefault(case.functions[0].partition(".")[0], []).append(case)
    # A process that dies while it loads leaves no traceback, but it dies for every function.
    for module, cases in by_file.items():
        died = all(c.status in ("crashed", "timed_out") and not c.traceback for c in cases)
        if died and len({case.functions[0] for case in cases}) > 1:
            mistake = Mistake("", f"{module}.py stopped the process in every case")
            found |= {case.id: mistake for case in cases}
    return found


def tested_cases(question: QuestionResult, not_loaded: Container[str]) -> list[CaseResult]:
    """The cases that reached the code that they are about."""
    return [
        case
        for case in question.cases
        if case.status in TESTED and not case.blocked_by and case.id not in not_loaded
    ]


def failed_cases(result: Result) -> list[str]:
    """The ids of the cases that reached the code, and found it wrong."""
    not_loaded = unloaded(result)
    tested = [case for one in result.questions for case in tested_cases(one, not_loaded)]
    return [case.id for case in tested if case.status != "passed"]


def mistakes(result: Result) -> dict[Mistake, CaseResult]:
    """The mistakes of one student, each with the case that shows it best."""
    found: dict[Mistake, CaseResult] = {}
    not_loaded = unloaded(result)
    for case in sorted((c for c in result.cases if c.id in not_loaded), key=simplicity):
        found.setdefault(not_loaded[case.id], case)
    for question in result.questions:
        if question.failures:
            found |= _in_question(question, not_loaded)
    return found


def simplicity(case: CaseResult) -> tuple[bool, bool, int]:
    """A key that puts the smallest input first. A hidden case is last, as no class may see it."""
    if not case.counterexample:
        return case.hidden, True, 0
    return case.hidden, False, case.counterexample.size


def _in_question(question: QuestionResult, not_loaded: Container[str]) -> dict[Mistake, CaseResult]:
    """Every diagnosis, and for each function that has none, its smallest failure."""
    tested = tested_cases(question, not_loaded)
    faults = sorted((case for case in tested if case.status != "passed"), key=simplicity)
    stubs = sorted((c for c in question.cases if c.status == "not_implemented"), key=simplicity)
    found: dict[Mistake, CaseResult] = {}
    explained: set[str] = set()
    for case in faults:
        if case.diagnosis:
            mistake = Mistake(question.id, case.diagnosis.id, case.diagnosis.hint)
            found.setdefault(mistake, case)
            explained.add(_function(case))
    for case in (*faults, *stubs):
        if _function(case) not in explained:
            found.setdefault(_undiagnosed(question.id, case), case)
            explained.add(_function(case))
    return found


def _function(case: CaseResult) -> str:
    """What the case tests, as a student would call it."""
    return ", ".join(name.partition(".")[2] or f"{name}.py" for name in case.functions)


def _is_slip(case: CaseResult) -> bool:
    return case.status == "crashed" and bool(case.traceback) and case.rule in SLIPS


def has_many_forms(case: CaseResult) -> bool:
    """Whether its group is one of any input and any message, which its page then lists."""
    return _is_slip(case) or case.rule == "method"


def general_message(case: CaseResult) -> str:
    """The message without the file and the line, which differ between students."""
    return PLACE.sub("", case.message)


def _undiagnosed(question: str, case: CaseResult) -> Mistake:
    mistake = with_its_input(question, case)
    if _is_slip(case) and mistake.function:
        return mistake._replace(name=f"raises {case.rule}", input=mistake.function, input_keys="")
    return mistake


def with_its_input(question: str, case: CaseResult) -> Mistake:
    """The failure as one wrong answer on one input, which is what a hint is matched by."""
    function = _function(case)
    mistake = Mistake(question, "", function=function, input=function or case.id)
    if case.status == "not_implemented":
        return mistake._replace(name="is not written")
    # Such an input is not shrunk, and which limit an endless loop meets depends on the machine.
    if case.status == "timed_out" or case.rule == "memory":
        return mistake._replace(name="runs out of time or memory")
    if case.rule in RULES:
        return mistake._replace(name=RULES[case.rule])
    if case.wrong_answer and case.wrong_answer.input:
        return mistake._replace(name=case.wrong_answer.answer, input=case.wrong_answer.input)

    name = WrongAnswer.TOLD + general_message(case)
    if case.wrong_answer:
        name = case.wrong_answer.answer
    elif case.status == "crashed" and case.traceback:
        name = f"raises {case.rule}"
    example = case.counterexample
    if example and example.generated:
        keys = msgspec.json.encode(example.input, order="sorted").decode()
        return mistake._replace(name=name, input_keys=keys)
    return mistake._replace(name=name, input=case.id)
