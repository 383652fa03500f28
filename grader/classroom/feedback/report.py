"""What one student may be sent: how their score came about, and the report of their work."""

from collections.abc import Sequence
from datetime import datetime
from decimal import ROUND_HALF_UP, Decimal

from click import unstyle
from msgspec.structs import replace

from grader.classroom.digests import digest
from grader.classroom.feedback.page_digests import is_current, write_page
from grader.classroom.gradebook.rows import Row
from grader.classroom.roster.students import Student
from grader.classroom.store import Store, file_name
from grader.record import Result, points
from grader.reports import terminal
from grader.reports.html.report import NO_WRAPPER, Wrapper, to_html
from grader.reports.summary import REPORTED
from grader.reports.text import count, one_line, wrapped


def feedback(row: Row, result: Result, command: str) -> str:
    """A student's feedback as text. `command` reruns the grading on their own machine."""
    score = _score(row)
    if row.score is not None:
        score += f" / {rounded(row.max_score)}"
    heading = [one_line(f"{result.course}: {name_of(row)}"), f"Score: {score}"]
    return _text(heading, _notes(row, result), row, result, command)


def feedback_page(row: Row, result: Result, command: str) -> bytes:
    """A student's feedback as a page."""
    return report_page(row, result.for_student(), command)


def report_page(row: Row, result: Result, command: str, wrapper: Wrapper = NO_WRAPPER) -> bytes:
    """A page that shows all that `result` holds, with its hidden cases if it has them."""
    shown = replace(_reported(row, result), max_score=rounded(row.max_score))
    notes = _notes(row, result)
    return to_html(
        shown, command, student=name_of(row), score=_score(row), notes=notes, wrapper=wrapper
    )


def group_feedback(members: Sequence[Row], result: Result, command: str) -> tuple[bytes, bytes]:
    """The text and the page for a whole group. They hold nothing that concerns one member.

    That leaves out the deadline too, which may be one member's extension.
    """
    row = members[0]
    if len({member.student.work_id for member in members}) > 1:  # Each was marked apart.
        result = result.with_questions([q for q in result.questions if not q.manual])
    notes = ["This is the score of the work alone. Your own final score is in the gradebook."]
    if row.status not in REPORTED:
        notes.append(f"The work could not be graded, as it is {row.status}.")
    notes += _marks(result)
    text = _text([one_line(result.course)], notes, row, result, command)
    return text.encode(), to_html(_reported(row, result.for_student()), command, notes=notes)


def is_personal(student: Student) -> bool:
    """Whether a student's feedback tells something that their partners must not learn."""
    if student.adjustments or student.override or student.lateness.slip_days:
        return True
    return bool(student.slip_account and student.slip_account.earlier)


def feedback_basis(row: Row, result: Result, data: bytes, command: str) -> str:
    """A digest of all that feedback is drawn from. `data` is the result's file."""
    facts = [name_of(row), row.status, row.score, row.max_score, _notes(row, result), command]
    return digest({"facts": ascii(facts).encode(), "result": data})


def write_feedback(store: Store, row: Row, result: Result, command: str, basis: str) -> None:
    name = f"feedback/{file_name(row.student.handin.id)}"
    if not is_current(store, f"{name}.html", [basis, store.read(f"{name}.txt")]):
        text = feedback(row, result, command).encode()
        store.write(f"{name}.txt", text)
        write_page(store, f"{name}.html", [basis, text], feedback_page(row, result, command))


def rounded(value: float) -> float:
    """To two places, with halves going up."""
    return points(float(Decimal(str(points(value))).quantize(Decimal("0.01"), ROUND_HALF_UP)))


def name_of(row: Row) -> str:
    return row.student.name or row.student.handin.id


def _text(heading: list[str], notes: list[str], row: Row, result: Result, command: str) -> str:
    lines = list(heading)
    for note in notes:
        lines += wrapped(note)
    if row.status in REPORTED:
        lines += ["", unstyle(terminal.render(result.for_student(), command))]
    return "\n".join(lines) + "\n"


def _reported(row: Row, result: Result) -> Result:
    """Work that could not be graded has no questions to show."""
    if row.status in REPORTED:
        return result
    return replace(result, questions=[])


def _score(row: Row) -> str:
    if row.score is None:
        return "not yet decided"
    return str(rounded(row.score))


def _notes(row: Row, result: Result) -> list[str]:
    """What stands between the score and the report: each step from the raw score on."""
    student = row.student
    notes = [f"Id: {student.handin.id}.", *_times(row)]
    if row.remarks:
        notes.append(row.remarks)
    if student.slip_account:
        used = student.lateness.slip_days
        left = count(student.slip_account.left - used, "slip day")
        notes.append(f"Slip days used for this work: {used}. You have {left} left.")
    notes += _marks(result)
    if row.steps and row.raw_score is not None:
        notes.append(f"Before adjustments: {rounded(row.raw_score)} / {rounded(result.max_score)}")
    for reason, score in row.steps:
        notes.append(f"{reason} That makes {rounded(score)} / {rounded(row.max_score)}.")
    return notes


def _times(row: Row) -> list[str]:
    late = row.student.lateness
    lines = []
    if row.student.handin.entries and late.submitted:
        lines.append(f"Handed in: {_time(late.submitted)}.")
    elif row.student.handin.entries and late.due:
        lines.append("Handed in: time not known.")
    if late.due:
        lines.append(f"Deadline: {_time(late.due)}.")
    return lines


def _marks(result: Result) -> list[str]:
    lines = []
    for question in result.questions:
        if question.marked:
            mark = f"{rounded(question.score)} / {rounded(question.max_score)}"
            lines.append(f"Marked by hand, {question.id}: {mark}.")
            lines += filter(None, question.comment.splitlines())
    return lines


def _time(time: datetime) -> str:
    return f"{time:%Y-%m-%d %H:%M %Z}".strip()
