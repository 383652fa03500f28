"""The result record. Every report is drawn from it, and it holds no durations, dates or paths."""

from typing import Any, Literal

import msgspec
from msgspec import Struct, field

from grader.figures import Figure
from grader.figures import Tally as Tally

Status = Literal[
    "passed", "failed", "not_implemented", "crashed", "timed_out", "skipped", "grader_error"
]
Key = str | tuple[int, ...]
"""A state: a node's name, (x, y), or (x, y, a bit mask over the layout's sorted dots)."""


class Frame(Struct, frozen=True):
    """A line of the submission. `file` is relative to its folder."""

    file: str
    line: int
    function: str = ""
    source: str = ""


class Diagnosis(Struct, frozen=True):
    """A known misconception that fits the evidence."""

    id: str
    hint: str


class Step(Struct, frozen=True):
    """One expansion, and the (state, priority) pairs that it put on the frontier."""

    state: Key
    opened: list[tuple[Key, float | None]]


class Estimate(Struct, frozen=True):
    """A heuristic's value at a state, as text since it may be infinite, beside the true cost."""

    position: tuple[int, int]
    remaining: list[tuple[int, int]]
    h: str
    true_cost: float | None = None


class Solution(Struct, frozen=True, omit_defaults=True):
    """What a program did on one input."""

    plan: list[str] | None = None
    cost: float | None = None
    order: list[Key] = []
    strength: int | None = None


class Valued(Struct, frozen=True):
    """A state of a local search: a place on a landscape, or the queens' rows as digits."""

    state: int
    value: float


class Board(Struct, frozen=True):
    """Queens: each column's row, from 1 at the bottom. A puzzle: its tiles by rows, 0 the blank."""

    kind: Literal["queens", "puzzle"]
    cells: list[int]
    width: int
    caption: str = ""


class Moment(Struct, frozen=True):
    """One frame of a game, after Pacman's `action` and the ghosts' reply. The first has none."""

    position: tuple[int, int]
    food: list[tuple[int, int]]
    capsules: list[tuple[int, int]]
    ghosts: list[tuple[int, int]]
    scared: int
    score: int
    action: str = ""


class Counterexample(Struct, omit_defaults=True):
    """A failing input and the place in the evidence where it goes wrong."""

    input: dict[str, Any] = field(default_factory=dict)
    """The keys of a case file that reruns it."""
    generated: bool = False
    shrunk: bool = False
    size: int = 0
    """Nodes or open cells."""
    trace: list[Step] = []
    bad_step: int | None = None
    """An index into `trace`. One past its end is the removal of the goal."""
    allowed: list[Key] = []
    plan: list[str] | None = None
    path: list[Key] = []
    """The states that the plan visits, as far as it is legal."""
    bad_action: int | None = None
    cost: float | None = None
    best_cost: float | None = None
    estimates: list[Estimate] = []
    """The state at fault, or both ends of the edge at fault."""
    reference: Solution | None = None
    yields: list[list[Valued]] = []
    """What a local search yielded at each step: one state, a beam or a generation."""
    bad_yield: int | None = None
    """An index into `yields`. One past its end is a stop that came too soon."""
    landscape: list[float] = []
    """The value at each place, from 0, when the states of `yields` are places on a line."""
    boards: list[Board] = []
    game: list[Moment] = []
    """The frames on `input["layout"]`, up to and including the move at fault."""
    tallies: list[Tally] = []
    facts: list[tuple[str, str]] = []
    """Any other (name, value) pairs that show the fault."""
    figures: list[Figure] = []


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
    file: str | None = None
    line: int | None = None
    traceback: list[Frame] = []
    output: str = ""
    counterexample: Counterexample | None = None


class QuestionResult(Struct, kw_only=True):
    id: str
    title: str = ""
    score: float
    max_score: float
    cases: list[CaseResult]

    @property
    def failures(self) -> list[CaseResult]:
        return [case for case in self.cases if case.status != "passed"]

    @property
    def full_marks(self) -> bool:
        # With no points at stake, only the cases can tell.
        return self.score >= self.max_score and bool(self.max_score or not self.failures)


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
        return 0 if all(question.full_marks for question in self.questions) else 1

    def for_student(self) -> "Result":
        """The same points. Of a hidden case, nothing else is left but whether it passed."""
        questions = [
            msgspec.structs.replace(question, cases=_redacted(question))
            for question in self.questions
        ]
        return msgspec.structs.replace(self, questions=questions)


def hidden_id(question: str, number: int) -> str:
    """What a student sees in place of a hidden case's name. Numbers start at 1."""
    return f"{question}/hidden#{number}"


def _redacted(question: QuestionResult) -> list[CaseResult]:
    def status(case: CaseResult) -> Status:
        # How it failed is the submission's to choose, so it could carry a message.
        return case.status if case.status in ("passed", "grader_error") else "failed"

    # Sorted by what is shown anyway, since the order of grading follows names and kinds.
    hidden = sorted(
        (case for case in question.cases if case.hidden),
        key=lambda case: (-case.max_score, -case.score, status(case)),
    )
    return [case for case in question.cases if not case.hidden] + [
        CaseResult(
            id=hidden_id(question.id, number),
            kind="hidden",
            status=status(case),
            message="This case is hidden.",
            score=case.score,
            max_score=case.max_score,
            hidden=True,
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


def label(state: Key) -> str:
    if isinstance(state, str):
        return state
    dots = f" with {state[2].bit_count()} dots left" if len(state) > 2 else ""
    return f"({state[0]}, {state[1]}){dots}"
