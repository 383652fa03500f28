"""Give students the times that a file lists, and note which work each time was given for."""

from collections.abc import Sequence
from datetime import datetime, timezone

from grader.classroom.digests import short_digest
from grader.classroom.intake.archives import Entry, Unusable
from grader.classroom.intake.download import Handin
from grader.classroom.policy.rules import Policy
from grader.classroom.roster.handin_times import HandinTime
from grader.classroom.roster.students import Directory, Student
from grader.course.errors import CourseError

MAX_DIGESTED_BYTES = 1_000_000


def with_listed_times(
    students: Sequence[Student], listed: Sequence[HandinTime], system: str, policy: Policy
) -> list[Student]:
    """The students with the times of one file. Of several attempts, the download has the last."""
    directory = Directory(students, system)
    latest: dict[int, HandinTime] = {}
    strangers = []
    for entry in sorted(listed, key=lambda entry: policy.local(entry.time)):
        who = directory.listed(entry.person.ids, entry.person.name)
        if len(who) == 1:
            latest[min(who)] = entry
        else:
            strangers.append(entry)
    result = list(students)
    for n, entry in latest.items():
        result[n] = result[n]._replace(handin=_timed(result[n].handin, entry, policy))
    # Such a row may be a slip in the id of a student who then keeps the download's time.
    keep_own = any(s.handin.time and n not in latest for n, s in enumerate(students))
    if strangers and keep_own and system != "canvas":
        first = strangers[0]
        raise CourseError(
            f"{first.place}: '{first.person.id[:50]}' fits no student, or several. Use the id in "
            "grades.csv, or delete the row."
        )
    return result


def _timed(handin: Handin, entry: HandinTime, policy: Policy) -> Handin:
    if policy.deadline:
        handin = _with_own_due_date(handin, entry, policy.deadline)
    if entry.day_only and not policy.is_as_late_all_day(entry.time):
        fault = f"{entry.place}: It has no time of day."
        return handin._replace(time=None, time_fault=fault)
    return handin._replace(time=entry.time, time_fault="")


def _with_own_due_date(handin: Handin, entry: HandinTime, deadline: datetime) -> Handin:
    """A later due date in Canvas is an extension. Its report of late work gives only the day."""
    if entry.due and entry.due > deadline:
        return handin._replace(extension=entry.due)
    last_day = max(deadline.date(), deadline.astimezone(timezone.utc).date())
    if entry.due_day and entry.due_day > last_day:
        return handin._replace(extension_fault=f"{entry.place}: It was due on {entry.due_day}.")
    return handin


def with_timed_work(student: Student, system: str, policy: Policy) -> Student:
    """With the digest of their code, if that may be newer than its time and then cost more.

    Neither Moodle's download nor Canvas's has times, but Canvas marks all late work.
    """
    handin = student.handin
    is_listed = bool(handin.time) and (system == "moodle" or handin.late)
    if is_listed and policy.can_cost_more(student.lateness, student.slip_days_left):
        return student._replace(timed_work=_digest_of_code(handin))
    return student


def _digest_of_code(handin: Handin) -> str:
    """It is of the files as they were uploaded, so no edit to the course changes it."""
    digests = []
    try:
        for upload in handin.entries:
            for entry in (upload, *upload.listing()):
                if entry.is_archive or entry.is_code:
                    digests.append(_digest_or_size(entry))
    except Unusable:  # It is reported when the work is graded.
        return ""
    return short_digest(sorted(digests))


def _digest_or_size(entry: Entry) -> str:
    if entry.size > MAX_DIGESTED_BYTES:
        return str(entry.size)
    return entry.digest()
