"""One row for each student: what they scored, and what the policy makes of it."""

import json
import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from grader.classroom.gradebook.causes import Causes, causes
from grader.classroom.holds import HELD, Hold
from grader.classroom.policy.keys import Adjustment
from grader.classroom.roster.slip_days import EARLIER, UNSURE, USED
from grader.classroom.roster.students import Student
from grader.record import QuestionResult, Result, points
from grader.reports.summary import UNDECIDED
from grader.reports.text import count, one_line

COLUMNS = ("id", "score", "max_score", "name", "roster_id", "status", "raw_score")
LATE_COLUMNS = ("submitted", "days_late", "penalty_percent", "note", USED, EARLIER)
SENTENCE_END = re.compile(r"[.!?\u2026\u3002\uff01\uff1f]['\")\u2019\u201d]?$")
"""Chinese and Japanese stops count too, and so does a stop inside a quotation."""

Scores = dict[str, float | None]
"""By the question's id. One that has no points yet, or is dropped, has None."""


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
    questions: Scores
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
    counting = _counting(student, result)
    holds = _holds(student, status, notes, counting)
    shown_status = _status(status, holds, counting)
    adjustments = [a for a in student.adjustments if a.question in ("", *(q.id for q in counting))]
    questions, counted = _question_scores(student, shown_status, result)

    raw = None
    steps = []
    if shown_status not in (*UNDECIDED, "unmarked"):
        raw = result.score
        steps = _steps(student, result, adjustments)
    applied = [_reason(adjustment) for adjustment in adjustments]
    if student.override:
        set_to = points(student.override.score)
        applied.append(f"Score set to {set_to}: {_sentence(student.override.reason)}")
        steps.append(Step(applied[-1], set_to))
    score = raw
    if steps:
        score = steps[-1].score

    remarks = _remarks(student, notes)
    row = Row(
        student,
        shown_status,
        score,
        _maximum(student, result),
        raw,
        questions,
        note=_joined([*remarks, *applied]),
        needs_a_look=bool(notes) and status != "missing",
        steps=steps,
        counted=counted,
        remarks=_joined(remarks),
        holds=holds,
    )
    return _with_staff_note(row, result, was_run=status == "graded")


def _counting(student: Student, result: Result) -> list[QuestionResult]:
    return [question for question in result.questions if question.id not in student.dropped]


def _status(status: str, holds: Sequence[Hold], counting: Sequence[QuestionResult]) -> str:
    if status in UNDECIDED:
        return status
    if holds:
        return HELD
    if any(question.unmarked for question in counting):
        return "unmarked"
    return status


def _question_scores(student: Student, status: str, result: Result) -> tuple[Scores, Scores]:
    """Each question's points before the policy, and after it."""
    raw: Scores = {question.id: None for question in result.questions}
    counted = dict(raw)
    for question in result.questions:
        if status in UNDECIDED or question.unmarked:
            continue
        raw[question.id] = question.score
        if question.id not in student.dropped:
            added = sum(one.points for one in student.adjustments if one.question == question.id)
            counted[question.id] = points(question.score + added)
    return raw, counted


def _remarks(student: Student, notes: Sequence[str]) -> list[str]:
    remarks = [*notes, *student.handin.notes]
    if student.handin.owner:
        remarks.append(f"The work of the group {', '.join(student.group)}.")
    return [*remarks, student.lateness.note]


def _with_staff_note(row: Row, result: Result, was_run: bool) -> Row:
    found = Causes()
    if was_run:
        found = causes(result)
    oddities = _oddities(row, result)
    # An ambiguous upload's cause is among the notes already.
    held = [part for hold in row.holds for part in hold if part not in row.note]
    if row.student.slip_account and row.student.slip_account.doubt:
        held.append(UNSURE)
    return row._replace(
        needs_a_look=row.needs_a_look or found.needs_a_look or bool(oddities),
        staff_note=_joined([*held, found.text, *oddities]),
    )


def _holds(
    student: Student, status: str, notes: Sequence[str], questions: Sequence[QuestionResult]
) -> tuple[Hold, ...]:
    """An override is the staff's own final score, so it settles every doubt."""
    if student.override:
        return ()
    holds = list(student.holds)
    line = f"overrides: {{{json.dumps(student.handin.id)}: {{score: POINTS, reason: TEXT}}}}"
    doubts = [case.doubt for question in questions for case in question.cases if case.doubt]
    for remedy in dict.fromkeys(doubt.fix for doubt in doubts):
        cause, *others = [doubt.cause for doubt in doubts if doubt.fix == remedy]
        if others:
            cause += f" The result file has {count(len(others), 'more such case')}."
        holds.append(Hold(cause, f"{remedy} Or set the score in the policy: {line}"))
    if status == "ambiguous":
        fix = f"Unzip the download and keep one version, or add to the policy: {line}"
        holds.append(Hold(_joined(notes), fix))
    return tuple(dict.fromkeys(holds))


def _oddities(row: Row, result: Result) -> list[str]:
    """What the staff's own overrides and adjustments have led to, where it is unusual."""
    student = row.student
    counting = _counting(student, result)
    found = [
        f"With its adjustment, {q.id} has {row.counted[q.id]} of {q.max_score}. Check it."
        for q in counting
        if not 0 <= (row.counted[q.id] or 0) <= max(q.max_score, q.score)
    ]
    if row.score is None:
        return found
    ceiling = points(row.max_score + sum(q.max_score for q in counting if q.extra_credit))
    earned = _earned(student, result)
    if student.override and row.score > ceiling:
        found.append(f"That is above the maximum of {row.max_score}.")
    elif student.override and row.raw_score is not None and row.score < earned:
        found.append(f"The work now earns {earned}, more than this override. Check it.")
    elif student.adjustments and row.score > ceiling and not found:
        found.append(f"With its adjustment, the score is {row.score} of {row.max_score}. Check it.")
    return found


def _maximum(student: Student, result: Result) -> float:
    """The same for everyone, whether or not their work is marked yet."""
    required = [q for q in result.questions if not q.extra_credit]
    unmarked = sum(q.max_score for q in required if q.unmarked)
    dropped = sum(q.max_score for q in required if q.id in student.dropped)
    return points(result.max_score + unmarked - dropped)


def _earned(student: Student, result: Result) -> float:
    return points(result.score - sum(q.score for q in result.questions if q.id in student.dropped))


def _steps(student: Student, result: Result, adjustments: Sequence[Adjustment]) -> list[Step]:
    """All but an override."""
    steps = []
    score = _earned(student, result)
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
    where = ""
    if adjustment.question:
        where = f" on {adjustment.question}"
    return f"Adjustment of {points(adjustment.points):+}{where}: {_sentence(adjustment.reason)}"


def _sentence(reason: str) -> str:
    """With a full stop, so that it does not run into what follows."""
    reason = reason.strip()
    if SENTENCE_END.search(reason):
        return reason
    return f"{reason}."


def _joined(notes: Sequence[str]) -> str:
    return one_line(" ".join(filter(None, notes)))


def heading_of(question: str) -> str:
    """The heading of a question's column in grades.csv."""
    if question in (*COLUMNS, *LATE_COLUMNS):
        return f"question {question}"
    return question


def grades_table(rows: Sequence[Row]) -> list[list[object]]:
    table: list[list[object]] = [[*COLUMNS, *map(heading_of, rows[0].questions), *LATE_COLUMNS]]
    for row in rows:
        student = row.student
        late = student.lateness
        earlier = 0
        if student.slip_account:
            earlier = student.slip_account.earlier
        who = [one_line(student.name), student.person and student.person.id]
        when = [late.submitted and late.submitted.isoformat(), late.days, late.percent]
        marks = [row.status, row.raw_score, *row.questions.values()]
        rest = [row.full_note, late.slip_days, earlier]
        table.append([student.handin.id, row.score, row.max_score, *who, *marks, *when, *rest])
    return table
