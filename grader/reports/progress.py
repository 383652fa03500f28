"""How far each function has come, and what is left to do. Every report words it the same way."""

from enum import Enum, auto
from typing import NamedTuple

from msgspec.structs import replace

from grader.record import CaseResult, QuestionResult, Result, Share
from grader.reports.text import count, one_line


class State(Enum):
    RIGHT = auto()
    WRONG = auto()
    UNWRITTEN = auto()
    WAITING = auto()
    """It is written, but calls a function that is not."""
    UNLOADED = auto()


class Function(NamedTuple):
    """The visible cases that test one function, or the same several."""

    names: tuple[str, ...]
    cases: list[CaseResult]
    share: Share | None

    @property
    def name(self) -> str:
        return one_line(", ".join(self.names)) or "other cases"

    @property
    def failures(self) -> list[CaseResult]:
        return [case for case in self.cases if case.status != "passed"]

    @property
    def score(self) -> str:
        """Its points, as in "1 / 2". It is empty unless the points go by function."""
        if not self.share:
            return ""
        return f"{self.share.score} / {self.share.max_score}"

    @property
    def cause(self) -> CaseResult | None:
        """The first case that ran and did not pass."""
        return next(filter(_ran, self.cases), None)

    @property
    def state(self) -> State:
        if not self.failures:
            return State.RIGHT
        ran = [case for case in self.cases if _ran(case)]
        if not ran:
            return State.WRONG
        if all(map(unloaded_file, ran)):
            return State.UNLOADED
        if any(case.status != "not_implemented" for case in ran):
            return State.WRONG
        if self._called_another_stub(ran[0]):
            return State.WAITING
        return State.UNWRITTEN

    def _called_another_stub(self, case: CaseResult) -> bool:
        callers = [frame.function for frame in case.traceback]
        return any(name in callers for name in self.names) and callers[-1] not in self.names

    @property
    def words(self) -> str:
        """How far it has come."""
        state = self.state
        cause = self.cause
        if not cause:
            return _passed(self.cases)
        if state is State.UNLOADED:
            return f"not tested, because {unloaded_file(cause)} did not load"
        if state is State.WAITING:
            return f"needs {one_line(cause.traceback[-1].function)}, which you have still to write"
        if state is State.UNWRITTEN and len(self.names) > 1:
            return "not all written yet"
        if state is State.UNWRITTEN:
            return "not written yet"
        if cause.blocked_by:
            first = one_line(cause.blocked_by.partition(".")[2])
            return f"{_passed(self.cases)}; correct {first} first"
        return _passed(self.cases)


class LoadFailure(NamedTuple):
    file: str
    case: CaseResult
    """The first that met it, with only what concerns the file."""
    questions: list[str]

    @property
    def heading(self) -> str:
        return f"Your file {self.file} did not load"

    @property
    def consequence(self) -> str:
        return (
            "Correct this error first. Until Python can load the file, the code that needs it "
            f"cannot be tested in these questions: {', '.join(self.questions)}."
        )


def unloaded_file(case: CaseResult) -> str:
    """The file that failed while Python was loading it, if that is how this case failed."""
    loading = [frame for frame in case.traceback if frame.function == "<module>"]
    if not loading or case.status == "not_implemented":
        return ""
    return one_line(loading[-1].place.rsplit(", line ", 1)[0])  # It may name a cell.


def _ran(case: CaseResult) -> bool:
    """Whether it met something that kept it from passing."""
    if case.status not in ("passed", "skipped"):
        return True
    return bool(case.traceback and unloaded_file(case))


def load_failures(result: Result) -> list[LoadFailure]:
    """One for each file."""
    found: dict[str, LoadFailure] = {}
    for question in result.questions:
        for case in question.cases:
            if file := unloaded_file(case):
                plain = replace(case, counterexample=None, diagnosis=None, hint="", notes=[])
                ids = found.setdefault(file, LoadFailure(file, plain, [])).questions
                if question.id not in ids:
                    ids.append(question.id)
    return list(found.values())


def functions(question: QuestionResult) -> list[Function]:
    groups: dict[tuple[str, ...], list[CaseResult]] = {}
    for case in question.cases:
        if not case.hidden:
            groups.setdefault(tuple(case.functions), []).append(case)
    shares = {tuple(share.functions): share for share in question.shares}
    return [
        Function(tuple(name.rpartition(".")[2] for name in names), cases, shares.get(names))
        for names, cases in groups.items()
    ]


def by_function(question: QuestionResult) -> list[Function]:
    """The rows below a question: none unless it has several functions, and work is under way."""
    every = functions(question)
    states = {function.state for function in every}
    if len(every) < 2 or states in ({State.RIGHT}, {State.UNWRITTEN}, {State.UNLOADED}):
        return []
    return every


def is_unwritten(question: QuestionResult) -> bool:
    """Whether stubs are all that its cases have met."""
    states = {function.state for function in functions(question)}
    return bool(states) and states <= {State.UNWRITTEN, State.WAITING}


def is_unloaded(question: QuestionResult) -> bool:
    return {function.state for function in functions(question)} == {State.UNLOADED}


def to_fix(question: QuestionResult) -> list[CaseResult]:
    """Its failures, without those that only say that code is unwritten or did not load."""
    if not question.failures:
        return []
    every = functions(question)
    idle = [function for function in every if function.state not in (State.RIGHT, State.WRONG)]
    if every and len(idle) == len(every):
        return []
    left_out = {id(case) for function in idle for case in function.cases}
    return [c for c in question.failures if id(c) not in left_out and not unloaded_file(c)]


def to_write(result: Result) -> list[tuple[str, CaseResult]]:
    """A question's id and a case for each stub: files in the order of the questions, then by line."""
    first: dict[str, tuple[str, CaseResult]] = {}
    files: dict[str, int] = {}
    # A stub is listed under its own question, and not under one that waits for it.
    for state in (State.UNWRITTEN, State.WAITING):
        for question in result.questions:
            for function in functions(question):
                files.setdefault(_file(function.cases[0]), len(files))
                if function.state is state and function.cause:
                    first.setdefault(function.cause.message, (question.id, function.cause))

    def place(entry: tuple[str, CaseResult]) -> tuple[float, float]:
        return files.get(_file(entry[1]), len(files)), entry[1].line or float("inf")

    return sorted(first.values(), key=place)


def _file(case: CaseResult) -> str:
    if case.file or not case.functions:
        return case.file or ""
    return case.functions[0].partition(".")[0] + ".py"


def in_words(question: QuestionResult) -> str:
    """How far a question has come."""
    every = functions(question)
    if is_unloaded(question) or (is_unwritten(question) and len(every) == 1):
        return every[0].words
    if by_function(question):
        right = sum(function.state is State.RIGHT for function in every)
        return f"{right} of {count(len(every), 'function')} right"
    if is_unwritten(question):
        return "not written yet"
    return _passed(question.cases)


def _passed(cases: list[CaseResult]) -> str:
    return f"{sum(case.status == 'passed' for case in cases)} of {len(cases)} passed"


def label(question: QuestionResult) -> str:
    if question.extra_credit:
        return f"{question.id} (extra credit)"
    return question.id


def by_hand(question: QuestionResult) -> str:
    """What a report says of a manual question, in place of its cases."""
    if question.marked:
        return "marked by hand"
    return "marked by hand, and not in this total"


def out_of(question: QuestionResult) -> str:
    if question.unmarked:
        return f"- / {question.max_score}"
    return f"{question.score} / {question.max_score}"
