"""One row for each student: what they scored, and what the policy makes of it."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from grader.classroom.gradebook.causes import Causes, causes
from grader.classroom.holds import HELD, Hold
from grader.classroom.policy.rules import Adjustment
from grader.classroom.roster.slip_days import EARLIER, USED
from grader.classroom.roster.students import Student
from grader.record import Result, points
from grader.reports.summary import UNDECIDED
from grader.reports.text import one_line

COLUMNS = ("id", "score", "max_score", "name", "roster_id", "status", "raw_score")
LATE_COLUMNS = ("submitted", "days_late", "penalty_percent", "note", USED, EARLIER)
SENTENCE_END = re.compile(r"[.!?\u2026\u3002\uff01\uff1f]['\")\u2019\u201d]?$")
"""Chinese and Japanese stops count too, and so does a stop inside a quotation."""


class Step(NamedTuple):
    """One step from the raw score to the final one."""

    reason: str
    score: float
    """After it."""


class Row(NamedTuple):
    student: Student
    status: str
    score: float | None
    max_score: float
    raw_score: float | None
    questions: dict[str, float | None]
    """Before the policy."""
    note: str
    needs_a_look: bool
    staff_note: str = ""
    """What the student must not be sent."""
    steps: Sequence[Step] = ()
    counted: Mapping[str, float | None] = {}
    """The questions with their adjustments. A dropped one has no points."""
    remarks: str = ""
    """The part of `note` that is not in `steps`."""
    holds: tuple[Hold, ...] = ()
    """If there are any, there is no score and no feedback."""

    @property
    def full_note(self) -> str:
        return f"{self.note} {self.staff_note}".strip()


def row_for(student: Student, status: str, result: Result, notes: Sequence[str]) -> Row:
    """`notes` say what was wrong with the files, or which were chosen."""
    odd = bool(notes) and status != "missing"
    found = causes(result) if status == "graded" else Causes()
    holds = _holds(student)
    if holds and status != "regrade":
        status = HELD
    counting = [q for q in result.questions if q.id not in student.dropped]
    if status not in UNDECIDED and any(q.unmarked for q in counting):
        status = "unmarked"
    raw = None if status in (*UNDECIDED, "unmarked") else result.score
    questions = {
        q.id: None if status in UNDECIDED or q.unmarked else q.score for q in result.questions
    }
    most = _maximum(student, result)
    adjustments = [a for a in student.adjustments if a.question in ("", *(q.id for q in counting))]
    counted = {
        id: None if own is None or id in student.dropped else _adjusted(own, id, adjustments)
        for id, own in questions.items()
    }
    doubts = [
        f"With its adjustment, {q.id} has {counted[q.id]} of {q.max_score}. Check it."
        for q in counting
        if not 0 <= (counted[q.id] or 0) <= max(q.max_score, q.score)
    ]
    steps = [] if raw is None else _steps(student, result, adjustments)
    score = steps[-1].score if steps else raw
    shared = [f"The work of the group {', '.join(student.group)}."] if student.handin.owner else []
    remarks = [*notes, *student.handin.notes, *shared, student.lateness.note]
    applied = list(map(_reason, adjustments))
    ceiling = points(most + sum(q.max_score for q in counting if q.extra_credit))
    if adjustments and score and score > ceiling and not (doubts or student.override):
        doubts.append(f"With its adjustment, the score is {score} of {most}. Check it.")
    if student.override:
        score = points(student.override.score)
        applied.append(f"Score set to {score}: {_sentence(student.override.reason)}")
        steps.append(Step(applied[-1], score))
        if score > ceiling:
            odd = True
            applied.append(f"That is above the maximum of {most}.")
        if raw is not None and score < (earned := _earned(student, result)):
            doubts.append(f"The work now earns {earned}, more than this override. Check it.")
    note, staff_note = _joined([*remarks, *applied]), _joined([found.text, *doubts])
    staff_note = _joined([*(f"{hold.cause} {hold.fix}" for hold in holds), staff_note])
    odd = odd or found.needs_a_look or bool(doubts)
    row = Row(student, status, score, most, raw, questions, note, odd, staff_note)
    return row._replace(steps=steps, counted=counted, remarks=_joined(remarks), holds=holds)


def _holds(student: Student) -> tuple[Hold, ...]:
    """An override is the staff's own final score, so it settles every doubt."""
    if student.override:
        return ()
    return tuple(dict.fromkeys(student.holds))


def _maximum(student: Student, result: Result) -> float:
    """The same for everyone, whether or not their work is marked yet."""
    required = [q for q in result.questions if not q.extra_credit]
    unmarked = sum(q.max_score for q in required if q.unmarked)
    dropped = sum(q.max_score for q in required if q.id in student.dropped)
    return points(result.max_score + unmarked - dropped)


def _earned(student: Student, result: Result) -> float:
    return points(result.score - sum(q.score for q in result.questions if q.id in student.dropped))


def _adjusted(score: float, question: str, adjustments: Sequence[Adjustment]) -> float:
    return points(score + sum(one.points for one in adjustments if one.question == question))


def _steps(student: Student, result: Result, adjustments: Sequence[Adjustment]) -> list[Step]:
    """All but an override."""
    steps, score = [], _earned(student, result)
    if dropped := [q.id for q in result.questions if q.id in student.dropped]:
        steps.append(Step(f"Dropped for everyone: {', '.join(dropped)}.", score))
    for adjustment in adjustments:
        score += adjustment.points
        steps.append(Step(_reason(adjustment), points(score)))
    if score < 0:
        steps.append(Step("No score is below 0.", 0))
    elif percent := student.lateness.percent:
        steps.append(Step(f"Late penalty of {percent}%.", points(score * (1 - percent / 100))))
    return steps


def _reason(adjustment: Adjustment) -> str:
    where = f" on {adjustment.question}" if adjustment.question else ""
    return f"Adjustment of {points(adjustment.points):+}{where}: {_sentence(adjustment.reason)}"


def _sentence(reason: str) -> str:
    """With a full stop, so that it does not run into what follows."""
    reason = reason.strip()
    return reason if SENTENCE_END.search(reason) else f"{reason}."


def _joined(notes: Sequence[str]) -> str:
    return one_line(" ".join(filter(None, notes)))


def heading_of(question: str) -> str:
    return f"question {question}" if question in (*COLUMNS, *LATE_COLUMNS) else question


def grades_table(rows: Sequence[Row]) -> list[list[object]]:
    table: list[list[object]] = [[*COLUMNS, *map(heading_of, rows[0].questions), *LATE_COLUMNS]]
    for row in rows:
        student, late, account = row.student, row.student.lateness, row.student.slip_account
        who = [one_line(student.name), student.person and student.person.id]
        when = [late.submitted and late.submitted.isoformat(), late.days, late.percent]
        marks = [row.status, row.raw_score, *row.questions.values()]
        rest = [row.full_note, late.slip_days, account.earlier if account else 0]
        table.append([student.handin.id, row.score, row.max_score, *who, *marks, *when, *rest])
    return table
