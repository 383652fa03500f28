"""One row for each student: who they are, what they scored, and what the policy makes of it."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

from click import unstyle
from msgspec.structs import replace

from grader.classroom.causes import Causes, causes
from grader.classroom.intake import Download, Handin
from grader.classroom.policy import Lateness, Override, Policy
from grader.classroom.roster import Person, folded, names_differ, pair
from grader.classroom.staging import some
from grader.course.errors import CourseError
from grader.record import Result, points
from grader.reports import terminal
from grader.reports.html.report import to_html
from grader.reports.text import count, one_line, wrapped

T = TypeVar("T")
UNDECIDED = ("ambiguous", "regrade")
"""These have no score, so that no one gets a zero that they did not earn."""
COLUMNS = ("id", "score", "max_score", "name", "roster_id", "status", "raw_score")
LATE_COLUMNS = ("submitted", "days_late", "penalty_percent", "note")


class Student(NamedTuple):
    handin: Handin
    """With no entries if nothing was handed in."""
    person: Person | None = None
    lateness: Lateness = Lateness()
    override: Override | None = None

    @property
    def name(self) -> str:
        return (self.person and self.person.name) or self.handin.name


class Row(NamedTuple):
    student: Student
    status: str
    score: float | None
    max_score: float
    raw_score: float | None
    questions: dict[str, float | None]
    note: str
    needs_a_look: bool
    staff_note: str = ""
    """What the student must not be sent."""

    @property
    def full_note(self) -> str:
        return f"{self.note} {self.staff_note}".strip()


def enrol(
    download: Download, roster: Sequence[Person], policy: Policy, warnings: list[str]
) -> list[Student]:
    """Everyone who handed in or is on the roster, with what the policy says of them."""
    students = _with_roster(download.handins, roster, warnings)
    known: dict[str, set[int]] = {}
    for n, (handin, person, *_) in enumerate(students):
        for key in (handin.id, handin.name, *handin.aliases, *(person.ids if person else ())):
            known.setdefault(folded(key), set()).add(n)
        known.setdefault(folded(students[n].name), set()).add(n)
    known |= {folded(student.handin.id): {n} for n, student in enumerate(students)}
    known |= {student.handin.id: {n} for n, student in enumerate(students)}

    def resolve(section: str, given: Mapping[str, T]) -> dict[int, T]:
        found: dict[int, T] = {}
        for key, value in given.items():
            who = known.get(key) or known.get(folded(key), set())
            if not who and section == "extensions":  # They may not have handed in yet.
                warnings.append(f"The extension for '{key}' matches no student. Check the id.")
            elif len(who) != 1 or min(who) in found:
                fault = "has two entries or fits two students" if who else "matches no student"
                message = f"'{key}' under `{section}` {fault}. Use the id in grades.csv, once."
                raise CourseError.at(policy.path or Path(), None, message)
            else:
                found[min(who)] = value
        return found

    extensions = resolve("extensions", policy.extensions)
    times = resolve("submitted", policy.submitted)
    overrides = resolve("overrides", policy.file.overrides)
    for n, student in enumerate(students):
        handin, lateness = student.handin, Lateness()
        if handin.entries:
            lateness = policy.lateness(times.get(n, handin.time), handin.late, extensions.get(n))
        if n in overrides:
            lateness = _waived(lateness)
        students[n] = student._replace(lateness=lateness, override=overrides.get(n))
    _warn_of_untimed(download, students, warnings)
    return students


def _waived(lateness: Lateness) -> Lateness:
    """An override is the final score, so no penalty is taken, and none is shown."""
    note = f"Late by {count(lateness.days, 'day')}." if lateness.days else ""
    return lateness._replace(percent=0, note=note, unknown=False)


def _with_roster(
    handins: Sequence[Handin], roster: Sequence[Person], warnings: list[str]
) -> list[Student]:
    paired = pair(roster, handins)
    people = {handin.id: roster[n] for n, handin in paired.items()}
    students = {handin.id: Student(handin, people.get(handin.id)) for handin in handins}
    if roster and (strangers := [id for id in students if id not in people]):
        warnings.append(
            f"Not matched to the roster: {some(strangers)}. If one is a student shown as missing, "
            "put that id in the roster."
        )
    warnings += [
        f"{handin.id} is '{handin.name}' in the download, but '{roster[n].name}' in the roster. "
        "If these are two students, take that id out of the roster."
        for n, handin in paired.items()
        if names_differ(roster[n], handin)
    ]
    for n, person in enumerate(roster):
        if n not in paired:
            id = f"{person.id} (roster row {n + 1})" if person.id in students else person.id
            students[id] = Student(Handin(id, [], person.name), person)
    return [students[id] for id in sorted(students)]


def _warn_of_untimed(download: Download, students: list[Student], warnings: list[str]) -> None:
    unknown = [student.handin for student in students if student.lateness.unknown]
    if download.system == "canvas":  # It marks each late one, so the others were on time.
        unknown = [handin for handin in unknown if handin.late]
    if unknown:
        warnings.append(
            f"The download has no times, so the deadline, extensions and daily penalty could not be "
            f"applied to {count(len(unknown), 'submission')}: {some([h.id for h in unknown])}. "
            "Give their times under `submitted` in the policy."
        )


def row_for(student: Student, status: str, result: Result, notes: Sequence[str]) -> Row:
    """`notes` say what was wrong with the files, or which were chosen."""
    odd = (bool(notes) and status != "missing") or student.handin.doubtful
    raw = None if status in UNDECIDED else result.score
    score = None if raw is None else points(raw * (1 - student.lateness.percent / 100))
    notes = [*notes, *student.handin.notes, student.lateness.note]
    found = causes(result) if status == "graded" else Causes()
    odd, for_staff = odd or found.needs_a_look, [found.text]
    if student.override:
        score = points(student.override.score)
        notes.append(f"Score set to {score}: {student.override.reason.strip()}")
        if score > points(sum(question.max_score for question in result.questions)):
            odd = True
            notes.append(f"That is above the maximum of {result.max_score}.")
        if raw is not None and score < raw:
            odd = True
            for_staff.append(f"The work now earns {raw}, more than this override. Check it.")
    questions = {q.id: None if raw is None else q.score for q in result.questions}
    note = one_line(" ".join(filter(None, notes)))
    staff_note = one_line(" ".join(filter(None, for_staff)))
    return Row(student, status, score, result.max_score, raw, questions, note, odd, staff_note)


def grades_table(rows: Sequence[Row]) -> list[list[object]]:
    taken = (*COLUMNS, *LATE_COLUMNS)
    questions = [f"question {id}" if id in taken else id for id in rows[0].questions]
    table: list[list[object]] = [[*COLUMNS, *questions, *LATE_COLUMNS]]
    for row in rows:
        student, late = row.student, row.student.lateness
        who = [one_line(student.name), student.person and student.person.id]
        when = [late.submitted and late.submitted.isoformat(), late.days, late.percent]
        marks = [row.status, row.raw_score, *row.questions.values()]
        table.append(
            [student.handin.id, row.score, row.max_score, *who, *marks, *when, row.full_note]
        )
    return table


def feedback(row: Row, result: Result, command: str) -> str:
    """What one student may be sent. `command` reruns the grading on their own machine."""
    score = "not yet decided" if row.score is None else f"{row.score} / {row.max_score}"
    lines = [one_line(f"{result.course}: {row.student.name or row.student.handin.id}")]
    lines.append(f"Score: {score}")
    lines += [line for note in _notes(row) for line in wrapped(note)]
    if row.status == "graded":
        lines += ["", unstyle(terminal.render(result.for_student(), command))]
    return "\n".join(lines) + "\n"


def feedback_page(row: Row, result: Result, command: str) -> bytes:
    shown = result.for_student() if row.status == "graded" else replace(result, questions=[])
    name = row.student.name or row.student.handin.id
    score = "not yet decided" if row.score is None else row.score
    return to_html(shown, command, student=name, score=score, notes=_notes(row))


def _notes(row: Row) -> list[str]:
    notes = []
    if row.raw_score not in (None, row.score):
        notes.append(f"Before adjustments: {row.raw_score} / {row.max_score}")
    if row.note:
        notes.append(row.note)
    return notes
