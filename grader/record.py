"""The result record. Every report is drawn from it, and it holds no durations or dates."""

import re
from collections.abc import Iterable, Mapping
from typing import ClassVar, Literal, Protocol

import msgspec
from msgspec import UNSET, Struct, UnsetType

from grader.counterexample import Counterexample as Example

Status = Literal[
    "passed", "failed", "not_implemented", "crashed", "timed_out", "skipped", "grader_error"
]
PLACE = re.compile(r" \([^()]*, line \d+\)")
"""How a message names a file and a line."""


class Frame(Struct, frozen=True):
    """A line of the submission. `file` is relative to its folder."""

    file: str
    line: int
    function: str = ""
    source: str = ""
    in_notebook: str | UnsetType = UNSET
    """Such as "m.ipynb, cell 3, line 2". `file` and `line` are then those of the notebook's code."""

    @property
    def place(self) -> str:
        """Where it is, as a student would look for it."""
        if self.in_notebook is UNSET:
            return f"{self.file}, line {self.line}"
        return self.in_notebook

    def in_cell(self, place: str) -> "Frame":
        """The same line, with its place in a notebook if it has one."""
        return msgspec.structs.replace(self, in_notebook=place or UNSET)


class Listing(Struct, frozen=True, omit_defaults=True):
    """How Gradescope is to list a case, in its own terms."""

    visibility: str = ""
    number: str = ""
    tags: tuple[str, ...] = ()


class Diagnosis(Struct, frozen=True):
    """A known misconception that fits the evidence."""

    id: str
    hint: str


class Doubt(Struct, frozen=True):
    """Why a failure may be no fault of the submission, and what settles it. Only the staff read it."""

    cause: str
    fix: str = ""


class WrongAnswer(Struct, frozen=True):
    """A failure in a few words, which are the same for all who make the same mistake."""

    input: str
    """Such as "search(0, [])". It is empty if the kind of case has no short form for its inputs."""
    answer: str
    """Such as "returns None"."""

    TOLD: ClassVar[str] = "gets the message: "
    """How an answer begins if only the failure's message describes it."""


class CaseResult(Struct, kw_only=True):
    """`score` and `max_score` are the case's own points, apart from its question's shared ones."""

    id: str
    kind: str
    status: Status
    message: str = ""
    score: float = 0
    max_score: float = 0
    hidden: bool = False
    rule: str | None = None
    hint: str = ""
    diagnosis: Diagnosis | None = None
    notes: list[str] = []
    minor_notes: bool = False
    """Whether the notes only say how the case was checked, so that short reports omit them."""
    functions: list[str] = []
    """What the case tests, each as FILE.NAME."""
    blocked_by: str | None = None
    """A function that the tested one relies on, and that fails a case of its own."""
    edge_cases: list[str] = []
    """If it failed only on edge cases, which cost a part of the points, their demands."""
    file: str | None = None
    line: int | None = None
    traceback: list[Frame] = []
    output: str = ""
    counterexample: Example | None = None
    listing: Listing | UnsetType = UNSET
    case_file: str | UnsetType = UNSET
    """For a case that is no part of the course, its path as the user gave it."""
    replay: str | UnsetType = UNSET
    """What `grader grade --replay` takes, to run the failing input in a student's own copy."""
    doubt: Doubt | UnsetType = UNSET
    wrong_answer: WrongAnswer | UnsetType = UNSET
    matched_hints: list[str] | UnsetType = UNSET
    """Those of the course's `hints` that fit this submission. `hint` ends with them."""


class Share(Struct, frozen=True):
    """The points of the cases that test these functions, which are usually just one."""

    functions: list[str]
    score: float
    max_score: float


class QuestionResult(Struct, kw_only=True):
    id: str
    title: str = ""
    score: float
    max_score: float
    extra_credit: bool = False
    """Its `score` counts in the result's, and its `max_score` does not."""
    manual: bool = False
    """Whether it is marked by hand. It is left out of the result's totals until it is `marked`."""
    marked: bool = False
    comment: str = ""
    cases: list[CaseResult]
    shares: list[Share] = []
    """How its points divide, if they go by function."""

    @property
    def unmarked(self) -> bool:
        return self.manual and not self.marked

    @property
    def worth(self) -> float:
        return self.max_score

    @property
    def failures(self) -> list[CaseResult]:
        return [case for case in self.cases if case.status != "passed"]

    @property
    def full_marks(self) -> bool:
        # With no points at stake, only the cases can tell.
        return self.score >= self.max_score and bool(self.max_score or not self.failures)


def held_in_all(protections: Iterable[Mapping[str, bool]]) -> dict[str, bool]:
    """For each kind of confinement that any of these names, whether it held each time."""
    held: dict[str, bool] = {}
    for some in protections:
        for name, holds in some.items():
            held[name] = holds and held.get(name, True)
    return held


class Result(Struct, kw_only=True):
    version: int = 1
    course: str = ""
    seed: int = 0
    score: float
    max_score: float
    protections: dict[str, bool] = {}
    """For each kind of confinement, whether it held in every worker."""
    questions: list[QuestionResult]

    @property
    def cases(self) -> list[CaseResult]:
        return [case for question in self.questions for case in question.cases]

    @property
    def grader_failed(self) -> bool:
        return any(case.status == "grader_error" for case in self.cases)

    @property
    def exit_status(self) -> int:
        if self.grader_failed:
            return 3
        return 0 if all(q.full_marks or q.extra_credit or q.manual for q in self.questions) else 1

    @classmethod
    def of(
        cls, course: str, seed: int, questions: list[QuestionResult], protections: dict[str, bool]
    ) -> "Result":
        """The one place where a result is added up."""
        return cls(
            course=course,
            seed=seed,
            score=points(sum(question.score for question in questions)),
            max_score=maximum(questions),
            protections=protections,
            questions=questions,
        )

    @classmethod
    def of_course_fault(cls, fault: str) -> "Result":
        """The record of a run that a fault in the course has stopped. It holds no points."""
        message = f"Nothing was graded. The course is at fault, and the submission is not. {fault}"
        case = CaseResult(id="course/fault", kind="course", status="grader_error", message=message)
        question = QuestionResult(id="course", score=0, max_score=0, cases=[case])
        return cls(score=0, max_score=0, questions=[question])

    def with_questions(self, questions: list[QuestionResult]) -> "Result":
        return self.of(self.course, self.seed, questions, self.protections)

    def for_student(self) -> "Result":
        """The same points. Of a hidden case, nothing else is left but whether it passed."""
        questions = [
            msgspec.structs.replace(question, cases=_redacted(question), shares=_shown(question))
            for question in self.questions
        ]
        return msgspec.structs.replace(self, questions=questions)


class _Counted(Protocol):
    @property
    def worth(self) -> float: ...
    @property
    def extra_credit(self) -> bool: ...
    @property
    def unmarked(self) -> bool: ...


def maximum(questions: Iterable[_Counted]) -> float:
    """Of a result's questions, or a course's. Extra credit and unmarked work are no part of it."""
    return points(sum(points(q.worth) for q in questions if not (q.extra_credit or q.unmarked)))


def hidden_id(question: str, number: int) -> str:
    """What a student sees in place of a hidden case's name. Numbers start at 1."""
    return f"{question}/hidden#{number}"


def _shown(question: QuestionResult) -> list[Share]:
    visible = [case.functions for case in question.cases if not case.hidden]
    return [share for share in question.shares if share.functions in visible]


def _redacted(question: QuestionResult) -> list[CaseResult]:
    def status(case: CaseResult) -> Status:
        # How it failed is the submission's to choose, so it could carry a message.
        return case.status if case.status in ("passed", "grader_error") else "failed"

    # Sorted by what is shown anyway, since the order of grading follows names and kinds.
    hidden = sorted(
        (case for case in question.cases if case.hidden),
        key=lambda case: (-case.max_score, -case.score, status(case)),
    )
    visible = [case for case in question.cases if not case.hidden]
    return [msgspec.structs.replace(case, doubt=UNSET) for case in visible] + [
        CaseResult(
            id=hidden_id(question.id, number),
            kind="hidden",
            status=status(case),
            message=" ".join(["This case is hidden.", *(case.matched_hints or ())]),
            score=case.score,
            max_score=case.max_score,
            hidden=True,
            listing=case.listing and msgspec.structs.replace(case.listing, tags=()),
        )
        for number, case in enumerate(hidden, 1)
    ]


def points(value: float) -> float:
    """Points as every report shows them: to four places, and whole where they are whole."""
    rounded = round(value, 4)
    return int(rounded) if rounded == int(rounded) else rounded


def number(value: float) -> str:
    """A cost or an estimate, with enough digits to tell near ties apart."""
    return f"{value + 0:.12g}"
