"""A rerun is for the same assignment as the folder's earlier runs, and for the same class."""

from collections.abc import Collection, Mapping, Sequence

from grader.classroom.holds import Hold
from grader.classroom.intake.download import Download
from grader.classroom.intake.staging import some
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


def held_for_lost_work(students: Sequence[Student], lost: Collection[str]) -> list[Student]:
    """The same students. One whose graded work has gone from the download does not get 0."""
    result = []
    for student in students:
        if not student.handin.entries and any(id in lost for id in (*student.ids, student.name)):
            student = student.held(LOST)
        result.append(student)
    return result
