"""What went wrong in one result, named so that a class's mistakes can be counted."""

import hashlib
from collections.abc import Container
from typing import NamedTuple

from grader.record import CaseResult, QuestionResult, Result
from grader.reports.progress import unloaded_file

TESTED = ("passed", "failed", "crashed", "timed_out")
WORDS = {
    "failed": "wrong answer",
    "crashed": "crashed",
    "timed_out": "ran out of time",
    "not_implemented": "not written",
}


class Mistake(NamedTuple):
    """One diagnosis has different hints for different mistakes, so the hint tells them apart."""

    question: str
    """Empty if the code did not load, which is no one question's mistake."""
    name: str
    hint: str = ""
    """Only a diagnosis has one."""

    @property
    def key(self) -> str:
        """The same in every run, and fit for a file name."""
        return hashlib.sha256(ascii(tuple(self)).encode()).hexdigest()[:12]

    @property
    def file(self) -> str:
        """The name of its page."""
        return f"{self.key}.mistake.html"

    @property
    def title(self) -> str:
        words = self.name.replace("_", " ") if self.hint else self.name
        return f"{self.question}: {words}" if self.question else words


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
    """Those that reached the code that they are about."""
    return [
        case
        for case in question.cases
        if case.status in TESTED and not case.blocked_by and case.id not in not_loaded
    ]


def mistakes(result: Result) -> dict[Mistake, CaseResult]:
    """Each with the case that shows it best."""
    found: dict[Mistake, CaseResult] = {}
    not_loaded = unloaded(result)
    for case in sorted((c for c in result.cases if c.id in not_loaded), key=simplicity):
        found.setdefault(not_loaded[case.id], case)
    for question in result.questions:
        if question.failures:
            found |= _in_question(question, not_loaded)
    return found


def simplicity(case: CaseResult) -> tuple[bool, bool, int]:
    """A hidden case comes last, as it must not be shown to a class."""
    example = case.counterexample
    return case.hidden, example is None, example.size if example else 0


def _in_question(question: QuestionResult, not_loaded: Container[str]) -> dict[Mistake, CaseResult]:
    """Every diagnosis, and for each function that has none, the way that it failed."""
    tested = tested_cases(question, not_loaded)
    faults = sorted((case for case in tested if case.status != "passed"), key=simplicity)
    stubs = sorted((c for c in question.cases if c.status == "not_implemented"), key=simplicity)
    found: dict[Mistake, CaseResult] = {}
    explained = set[tuple[str, ...]]()
    for case in faults:
        if case.diagnosis:
            found.setdefault(Mistake(question.id, case.diagnosis.id, case.diagnosis.hint), case)
            explained.add(tuple(case.functions))
    for case in (*faults, *stubs):
        if tuple(case.functions) not in explained:
            found.setdefault(Mistake(question.id, _outcome(case)), case)
            explained.add(tuple(case.functions))
    return found


def _outcome(case: CaseResult) -> str:
    rule = f" ({case.rule.replace('_', ' ')})" if case.status == "failed" and case.rule else ""
    return WORDS[case.status] + rule
