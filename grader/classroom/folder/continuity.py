"""A rerun is for the same assignment as the folder's earlier runs, and for the same class."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from datetime import timezone
from pathlib import Path

from grader.classroom.folder import settings
from grader.classroom.folder.settings import FolderSettings
from grader.classroom.gradebook.history import NO_WORK
from grader.classroom.gradebook.rows import Row
from grader.classroom.holds import Hold, some
from grader.classroom.intake.download import Download, Handin
from grader.classroom.roster.students import Student
from grader.classroom.store import Store
from grader.course.errors import CourseError
from grader.course.load import Course
from grader.grading.check import Check
from grader.grading.parts import functions_of
from grader.grading.selection import select

RESTORE = (
    "Give a download of all the submissions, or unzip both downloads into one folder. If that "
    "work is withdrawn, add --forget submissions."
)
LOST = Hold("An earlier run graded work that this download lacks.", RESTORE)
OLDER = Hold(
    "An earlier run graded a later upload than the one in this download.",
    "Give the newest download. If that upload is not to count, add --forget submissions.",
)


def check_assignment(store: Store, course: Course[Check], is_elsewhere: bool) -> None:
    """Stop if the folder holds another assignment, whose policy and marks must not carry over.

    A course that was edited in place needs only something in common with the results. One that
    `is_elsewhere` than the folder's own must have their title, questions and functions.
    """
    earlier = store.sample()
    if not earlier:
        return
    old = {question.id for question in earlier.questions}
    old |= {function for case in earlier.cases for function in case.functions}
    new = set(course.files)
    for part in select(course):
        new |= {function for item in part.items for function in functions_of(item.case)}
    if is_elsewhere:
        is_the_same = earlier.course == course.settings.title and old <= new
    else:
        is_the_same = bool(old & new)
    if not is_the_same:
        questions = ", ".join(question.id for question in earlier.questions)
        message = (
            f"It holds the grades of another assignment, '{earlier.course}' ({questions}). Give "
            "--out a new folder. If this course is a new version of that assignment, give "
            "--forget course beside --course."
        )
        raise CourseError.at(store.folder, None, message)


def check_policy_is_own(folder: Path, own: FolderSettings, earlier_deadline: str) -> None:
    """For a policy whose deadline has changed. It may have been edited for the next assignment."""
    assert own.policy
    policy = Path(own.policy).resolve()
    for path in sorted(folder.resolve().parent.glob(f"*/{settings.FILE}")):
        other = FolderSettings()
        with suppress(CourseError):  # Another program's file may have this name.
            other = settings.read(Store(path.parent, read_only=True)) or other
        if path.parent == folder.resolve() or not other.policy:
            continue
        if Path(other.policy).resolve() == policy and _assignment(other) != _assignment(own):
            message = (
                f"It is also the policy of {path.parent.name}, and its deadline has changed since "
                f"{folder} was graded, when it was {earlier_deadline}. Write a policy for this "
                "assignment alone, and give it with --policy."
            )
            raise CourseError.at(policy, None, message)


def _assignment(own: FolderSettings) -> object:
    return Path(own.course or "").resolve(), own.questions


def lost_work(
    uploads: Mapping[str, str], found: Download, students: Sequence[Student], is_elsewhere: bool
) -> dict[str, str]:
    """The part of `uploads` that this download lacks. Stop if that is most of it.

    `uploads` has the id of each student's work in the last run. A download that `is_elsewhere`
    than the last one is more likely to hold only the late work.
    """
    present = {student.work_id for student in students if student.handin.entries}
    for handin in found.handins:
        present |= {handin.id, handin.name, *handin.aliases}
    lost = {id: work for id, work in uploads.items() if work not in present}
    left = len(uploads) - len(lost)
    if len(lost) > left or (lost and is_elsewhere and len(lost) == left):
        names = some(sorted(lost))
        raise CourseError(
            f"This download lacks the work of {names}, which an earlier run graded. Nothing was "
            f"written. {RESTORE}"
        )
    return lost


def held_for_lost_work(
    student: Student, lost: Collection[str], attempts: Mapping[str, float]
) -> Student:
    """The same student, held if the download lacks the work that an earlier run graded."""
    handin = student.handin
    if not handin.entries and any(id in lost for id in (*student.ids, student.name)):
        return student.held(LOST)
    attempt = _attempt(handin)
    if attempt and attempt < attempts.get(handin.uploads[0].id, 0):
        return student.held(OLDER)
    return student


def expected_uploads(rows: Sequence[Row], lost: Mapping[str, str]) -> dict[str, str]:
    """The work that the next download should have. Lost work counts while it holds a score."""
    uploads = {}
    for row in rows:
        student = row.student
        if student.handin.entries and row.status not in NO_WORK:
            uploads[student.handin.id] = student.work_id
        elif LOST in row.holds:
            uploads |= {id: lost[id] for id in (*student.ids, student.name) if id in lost}
    return uploads


def latest_attempts(rows: Sequence[Row], earlier: Mapping[str, float]) -> dict[str, float]:
    """Held work is left out, as staff may delete an upload to settle its hold."""
    attempts = dict(earlier)
    for row in rows:
        handin = row.student.handin
        attempt = _attempt(handin)
        if attempt and not row.holds:
            id = handin.uploads[0].id
            attempts[id] = max(attempt, attempts.get(id, 0))
    return attempts


def _attempt(handin: Handin) -> float:
    """A number that is higher for a later upload. It is 0 if the download does not tell."""
    found = [0.0]
    for upload in handin.uploads:
        if upload.number:
            found.append(float(upload.number))
        elif time := upload.time:
            found.append(time.replace(tzinfo=time.tzinfo or timezone.utc).timestamp())
    return max(found)
