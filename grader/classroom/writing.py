"""Write a batch's folder: each student's files as their result comes in, and then the class's."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from grader.classroom.class_files import ClassFiles
from grader.classroom.feedback import upload
from grader.classroom.feedback.class_summary import write_summary
from grader.classroom.feedback.report import feedback_basis, write_feedback
from grader.classroom.feedback.staff_pages import StaffPages
from grader.classroom.folder.continuity import expected_uploads, latest_attempts
from grader.classroom.folder.settings import SHEETS, FolderSettings
from grader.classroom.gradebook import history
from grader.classroom.gradebook.marking import Marking
from grader.classroom.gradebook.rows import Row, grades_table
from grader.classroom.intake.wanted import Wanted
from grader.classroom.roster.students import Student
from grader.classroom.running.grading import Graded
from grader.classroom.store import Store, file_name, result_name
from grader.classroom.tables import to_csv
from grader.course.load import Course
from grader.grading.check import Check
from grader.reports.json_file import to_json
from grader.reports.summary import Tally

COMMAND = "grader grade"
"""How feedback tells a student to run the grader. It names no seed, as the batch's is private."""


class Intake(NamedTuple):
    """What is known of a class before anything is graded."""

    system: str
    students: Sequence[Student]
    files: ClassFiles
    marking: Marking
    earlier: history.Ledger | None
    """What the last finished run left."""
    lost: Mapping[str, str]
    """The id of each student's work that was graded then, and is not in this download."""


class Scored(NamedTuple):
    """A student's final score, and the result that it comes from, with its marks by hand."""

    row: Row
    graded: Graded


@dataclass
class Students:
    """What the class's files need to know, once each student's own files are written."""

    staff_pages: StaffPages
    tally: Tally = field(default_factory=Tally)
    rows: dict[str, Row] = field(default_factory=dict)
    standings: dict[str, history.Standing] = field(default_factory=dict)
    graded: int = 0
    kept: int = 0
    questions: set[str] = field(default_factory=set)
    """Those that have cases."""
    questions_run: set[str] = field(default_factory=set)


class Report(NamedTuple):
    """What a run did."""

    students: Students
    summary: str
    changes: list[history.Change] | None
    """None in a folder's first run."""


def write_students(store: Store, scored: Iterable[Scored], wanted: Wanted) -> Students:
    students = Students(StaffPages(store, wanted, COMMAND))
    for row, graded in scored:
        id = row.student.handin.id
        result = graded.result
        students.rows[id] = row
        students.standings[id] = history.standing(row, result, graded.stamp)
        counted = replace(result, max_score=row.max_score)
        students.tally.add(row.status, row.score, counted, row.student.dropped)
        if graded.stamp.status == "graded" and graded.ran:
            students.graded += 1
        elif graded.stamp.status == "graded":
            students.kept += 1
        students.questions.update(graded.stamp.fingerprints)
        students.questions_run.update(graded.ran)
        if not store.read_only:
            _write_student(store, row, graded, students.staff_pages)
    return students


def _write_student(store: Store, row: Row, graded: Graded, staff_pages: StaffPages) -> None:
    id = row.student.handin.id
    data = to_json(graded.result)
    basis = feedback_basis(row, graded.result, data, COMMAND)
    store.save(id, data, replace(graded.stamp, status=row.status))
    if row.holds:
        _remove_feedback(store, file_name(id))
    else:
        write_feedback(store, row, graded.result, COMMAND, basis)
    staff_pages.add(row, graded.result, basis, graded.code, graded.stamp.fingerprint)


def write_class(
    store: Store,
    course: Course[Check],
    own: FolderSettings,
    intake: Intake,
    students: Students,
    warnings: list[str],
) -> Report:
    """The ledger comes last, so that a run that is stopped leaves the next the same changes."""
    rows = [students.rows[student.handin.id] for student in intake.students]
    sheets = intake.files.sheets
    changes = history.changes(intake.earlier, students.standings)
    _retire_uploads(store, own, intake)
    history.write_grades(store, to_csv(grades_table(rows), prose=False), changes)
    for sheet in sheets:
        store.write(f"{sheet.system}.csv", sheet.fill(rows, intake.system, warnings))
    upload.write_feedback_zip(store, rows, intake.system, sheets, course.kinds, COMMAND, warnings)
    intake.marking.write_list(map(Path, own.marks), warnings)
    if gone := _retire_students(store, students.rows):
        warnings.append(f"Results of an earlier run, with no row now: {', '.join(gone)}.")
    sections = intake.files.sections(intake.students)
    text = write_summary(
        store, course, rows, students.tally, students.staff_pages, sections, warnings
    )
    history.write_ledger(store, _ledger(intake, rows, students))
    store.finish()
    if not intake.earlier:
        return Report(students, text, None)
    return Report(students, text, changes)


def _ledger(intake: Intake, rows: Sequence[Row], students: Students) -> history.Ledger:
    earlier = intake.earlier or history.Ledger()
    return history.Ledger(
        students=students.standings,
        # What was marked is remembered for a student who is left out of one run.
        marking=earlier.marking | intake.marking.record,
        uploads=expected_uploads(rows, intake.lost),
        attempts=latest_attempts(rows, earlier.attempts),
        deadline=intake.files.deadline,
    )


def _retire_uploads(store: Store, own: FolderSettings, intake: Intake) -> None:
    """Move away what this run does not write, or it might be uploaded with old grades in it."""
    names = [f"{sheet}.csv" for sheet in SHEETS if not getattr(own, sheet)]
    if intake.system not in SHEETS:
        names.append(upload.FILE)
    inputs = {Path(path).resolve() for _, path in own.paths()}
    for name in names:
        path = store.folder / name
        if path.is_file() and path.resolve() not in inputs:
            store.move_to_history(name)


def _retire_students(store: Store, ids: Iterable[str]) -> list[str]:
    """Take away the files of those with no row now. Return those whose result went to history/."""
    gone = []
    # Some file systems keep a name's old letter case.
    current = {result_name(id).casefold(): store.folder / result_name(id) for id in ids}
    for path in sorted(store.folder.glob("results/*.json")):
        name = f"results/{path.name}"
        twin = current.get(name.casefold())
        if twin and twin.exists() and twin.samefile(path):
            continue
        stored = store.stored(path.stem)
        _remove_feedback(store, path.stem)
        if stored and not stored.stamp.fingerprint:
            store.remove(name)
        else:
            store.move_to_history(name)
            gone.append(path.stem)
    return gone


def _remove_feedback(store: Store, stem: str) -> None:
    store.remove(f"feedback/{stem}.txt")
    store.remove(f"feedback/{stem}.html")
