"""What one student may be sent: how their score came about, and the report of their work."""

from datetime import datetime
from decimal import ROUND_HALF_UP, Decimal

from click import unstyle
from msgspec.structs import replace

from grader.classroom.digests import digest
from grader.classroom.feedback.page_digests import is_current, write_page
from grader.classroom.gradebook.rows import Row
from grader.classroom.store import Store, file_name
from grader.record import Result, points
from grader.reports import terminal
from grader.reports.html.report import NO_WRAPPER, Wrapper, to_html
from grader.reports.summary import REPORTED
from grader.reports.text import count, one_line, wrapped


def feedback(row: Row, result: Result, command: str) -> str:
    """`command` reruns the grading on the student's own machine."""
    score = _score(row) if row.score is None else f"{_score(row)} / {rounded(row.max_score)}"
    lines = [one_line(f"{result.course}: {name_of(row)}"), f"Score: {score}"]
    lines += [line for note in _notes(row, result) for line in wrapped(note)]
    if row.status in REPORTED:
        lines += ["", unstyle(terminal.render(result.for_student(), command))]
    return "\n".join(lines) + "\n"


def feedback_page(row: Row, result: Result, command: str) -> bytes:
    return report_page(row, result.for_student(), command)


def report_page(row: Row, result: Result, command: str, wrapper: Wrapper = NO_WRAPPER) -> bytes:
    """It shows all that `result` holds."""
    shown = result if row.status in REPORTED else replace(result, questions=[])
    shown = replace(shown, max_score=rounded(row.max_score))
    name, notes = name_of(row), _notes(row, result)
    return to_html(shown, command, student=name, score=_score(row), notes=notes, wrapper=wrapper)


def group_feedback(row: Row, result: Result, command: str) -> tuple[bytes, bytes]:
    """The text and the page for a whole group. They hold nothing that concerns one member."""
    notes = ["This is the score of the group's work. Your own final score is in the gradebook."]
    notes += [f"Ids: {', '.join(row.student.group)}.", *_times(row), *_marks(result)]
    lines = [one_line(result.course), *(line for note in notes for line in wrapped(note))]
    text = "\n".join([*lines, "", unstyle(terminal.render(result.for_student(), command)), ""])
    return text.encode(), to_html(result.for_student(), command, notes=notes)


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


def _score(row: Row) -> str:
    return "not yet decided" if row.score is None else str(rounded(row.score))


def _notes(row: Row, result: Result) -> list[str]:
    student, late = row.student, row.student.lateness
    notes = [f"Id: {student.handin.id}.", *_times(row), row.remarks]
    if account := student.slip_account:
        left = count(account.left - late.slip_days, "slip day")
        notes.append(f"Slip days used for this work: {late.slip_days}. You have {left} left.")
    notes += _marks(result)
    if row.steps and row.raw_score is not None:
        notes.append(f"Before adjustments: {rounded(row.raw_score)} / {rounded(result.max_score)}")
    for reason, score in row.steps:
        notes.append(f"{reason} That makes {rounded(score)} / {rounded(row.max_score)}.")
    return list(filter(None, notes))


def _times(row: Row) -> list[str]:
    late, lines = row.student.lateness, []
    if row.student.handin.entries and (late.submitted or late.due):
        lines.append(f"Handed in: {_time(late.submitted) if late.submitted else 'time not known'}.")
    return [*lines, f"Deadline: {_time(late.due)}."] if late.due else lines


def _marks(result: Result) -> list[str]:
    lines = []
    for question in result.questions:
        if question.marked:
            mark = f"{rounded(question.score)} / {rounded(question.max_score)}"
            lines += [f"Marked by hand, {question.id}: {mark}.", *question.comment.splitlines()]
    return lines


def _time(time: datetime) -> str:
    return f"{time:%Y-%m-%d %H:%M %Z}".strip()
