"""When each student handed in, and how late that was. A penalty on an unknown time is a hold."""

from collections.abc import Callable, Sequence
from datetime import datetime, timedelta

from grader.classroom.holds import Hold
from grader.classroom.intake.download import Handin
from grader.classroom.policy.rules import Lateness, Policy
from grader.classroom.roster.listed_times import with_timed_work
from grader.classroom.roster.students import Directory, Student
from grader.reports.text import count

Rewind = Callable[[Handin, datetime], Handin]
"""Gives a hand-in as it was at that time."""
NOT_DOWNLOADED = Hold(
    "A sheet or a file of times says that they handed in, but the download has nothing of theirs.",
    "Download the submissions again, or list their partners under `groups` in the policy.",
)
TOO_LATE_TO_BE_CHANCE = ((3, 21), (10, 1))
"""If so many hand in, and all are so many days late, the deadline may be another assignment's."""
YEAR = timedelta(days=365)
NEAR_THE_DEADLINE = timedelta(days=60)
TYPE_THE_TIME = "add each time to the policy, as in: submitted: {ID: 2026-10-05 08:15}"


def with_lateness(
    students: Sequence[Student],
    directory: Directory,
    policy: Policy,
    others_on_time: bool,
    rewind: Rewind | None,
) -> list[Student]:
    """`others_on_time` says that work with neither a time nor a late mark was in time."""
    extensions = _extensions(students, directory, policy)
    typed = _typed_times(students, directory, policy)
    result = []
    for student in students:
        handin = student.handin
        extension = extensions.get(handin.id)
        due = extension or policy.deadline
        if handin.entries and rewind and due:
            grace = timedelta(minutes=policy.file.late_penalty.grace_minutes)
            handin = rewind(handin, due + grace)
        time = typed.get(student.work_id, handin.time)
        lateness = Lateness(due=due)
        if handin.entries and (time or handin.late or handin.time_fault or not others_on_time):
            lateness = policy.lateness(time, handin.late, extension, student.slip_days_left)
        student = student._replace(handin=handin, lateness=lateness)
        if student.work_id not in typed:
            student = with_timed_work(student, directory.system, policy)
        if handin.time and not handin.entries:
            student = student.doubting([NOT_DOWNLOADED])
        if hold := _hold(student, directory.system, bool(extension)):
            student = student.held(hold)
        student = student.doubting(_doubts_of_the_year(student, policy))
        if student.override:
            student = student._replace(lateness=_waived(lateness))
        result.append(student)
    return result


def lists_only_late_work(policy: Policy) -> bool:
    """Whether `submitted` is a list of the late work, so that it need not name the rest."""
    deadline = policy.deadline
    times = policy.submitted.values()
    return bool(deadline and times and all(time > deadline for time in times))


def _extensions(
    students: Sequence[Student], directory: Directory, policy: Policy
) -> dict[str, datetime]:
    """By the student's id. The policy overrules Moodle, and the longest in a group covers all."""
    own = {s.handin.id: s.handin.extension for s in students if s.handin.extension}
    for n, due in directory.by_student(policy, policy.extensions, "extensions").items():
        own[students[n].handin.id] = due
    covered = {}
    for student in students:
        dues = [own[id] for id in student.group or [student.handin.id] if id in own]
        if dues:
            covered[student.handin.id] = max(dues)
    return covered


def _typed_times(
    students: Sequence[Student], directory: Directory, policy: Policy
) -> dict[str, datetime]:
    """By the id of the work. Of a group's times the earliest counts, as it does among its copies."""
    times: dict[str, datetime] = {}
    for n, time in directory.by_student(policy, policy.submitted, "submitted").items():
        work = students[n].work_id
        times[work] = min(time, times.get(work, time))
    return times


def _hold(student: Student, system: str, extended: bool) -> Hold | None:
    """Why the student's penalty or slip days are not known, if they are not."""
    handin = student.handin
    lateness = student.lateness
    if lateness.unknown:
        return _of_no_time(handin, system)
    if handin.extension_fault and not extended and lateness.has_a_cost:
        return Hold(
            f"The work is late, but has an extension in the learning system. {handin.extension_fault}",
            f"Add its date to the policy, as in: extensions: {{{handin.id!r}: 2026-10-09 12:00}}",
        )
    if lateness.slip_days and student.slip_account:
        return student.slip_account.doubt
    return None


def _doubts_of_the_year(student: Student, policy: Policy) -> list[Hold]:
    """A time that is about a year from the deadline may have been typed with the wrong year."""
    lateness = student.lateness
    if not (lateness.submitted and lateness.due):
        return []
    years = round((lateness.submitted - lateness.due) / YEAR)
    meant = lateness.submitted - years * YEAR
    if not years or abs(meant - lateness.due) > NEAR_THE_DEADLINE:
        return []
    other = policy.lateness(meant, False, lateness.due, student.slip_days_left)
    if (other.percent, other.slip_days) == (lateness.percent, lateness.slip_days):
        return []
    cause = f"The work is dated {lateness.submitted:%Y-%m-%d}, but was due {lateness.due:%Y-%m-%d}."
    return [Hold(cause, "Check the year of both.")]


def _of_no_time(handin: Handin, system: str) -> Hold:
    cause = "The late penalty or the slip days depend on when this was handed in"
    if handin.time_fault:
        return Hold(f"{cause}. {handin.time_fault}", f"Correct that row, or {TYPE_THE_TIME}")
    if handin.late:
        return Hold(
            f"{cause}, but Canvas marks it only as LATE.",
            f"Give Canvas's report of late work with --times, or {TYPE_THE_TIME}",
        )
    source = "a table of times with --times"
    if system == "moodle":
        source = "a fresh grading worksheet with --moodle"
    return Hold(
        f"{cause}, and no time is known.",
        f"Give {source}. If all such work was on time, add to the policy: assume_on_time: true",
    )


def _waived(lateness: Lateness) -> Lateness:
    """An override is the final score, so no penalty is taken, and none is shown."""
    note = ""
    if lateness.days:
        note = f"Late by {count(lateness.days, 'day')}."
    return lateness._replace(percent=0, note=note, unknown=False)


def hold_if_all_are_far_too_late(students: Sequence[Student]) -> list[Student]:
    """The same students, held where a deadline that no one came near costs them something."""
    days = [student.lateness.days or 0 for student in students if student.handin.entries]
    if not any(len(days) >= size and min(days) >= late for size, late in TOO_LATE_TO_BE_CHANCE):
        return list(students)
    hold = Hold(
        f"Every submission is at least {count(min(days), 'day')} late.",
        "Check the date of the policy's `deadline`.",
    )
    result = []
    for student in students:
        if student.lateness.has_a_cost:
            student = student.doubting([hold])
        result.append(student)
    return result
