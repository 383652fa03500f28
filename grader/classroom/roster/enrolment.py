"""Everyone who handed in or is on the roster, with what the policy says of them."""

from collections.abc import Collection, Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from grader.classroom.intake.download import Download
from grader.classroom.policy.rules import Policy
from grader.classroom.roster import from_sheets, groups, owners, partners, slip_days, timing
from grader.classroom.roster.handin_times import HandinTime
from grader.classroom.roster.listed_times import with_listed_times
from grader.classroom.roster.people import Person, Roster
from grader.classroom.roster.students import Directory, Student


class Records(NamedTuple):
    """What is known of a class besides its download, roster and policy."""

    times: Sequence[Sequence[HandinTime]] = ()
    """From each file. A later file overrules an earlier one."""
    rewind: timing.Rewind | None = None
    on_sheet: Collection[Person] = ()
    """The people of the system's own sheet. The policy may name them, though they have no row."""
    extensions: Mapping[str, datetime] = {}
    """Those that the sheet gives to people who have no upload, by their id there."""
    checks_partners: bool = True
    """Whether an id under `groups` must be on the roster. It need not if nothing is graded."""


NO_RECORDS = Records()


def enrol(
    download: Download,
    roster: Roster,
    policy: Policy,
    warnings: list[str],
    records: Records = NO_RECORDS,
) -> list[Student]:
    """Each student with their work, their terms and their holds, in the order of their ids."""
    system = download.system
    students = in_groups(download, roster, policy, records)
    earlier = [slip_days.read_earlier_grades(path) for path in slip_days.spent_files(policy)]
    if not roster.table:
        students = slip_days.with_absent_spenders(students, earlier, system)
    directory = Directory(students, system, records.on_sheet)
    students = _with_own_terms(students, directory, policy, earlier)

    on_time = _untimed_work_is_on_time(system, policy, records)
    students = timing.with_lateness(students, directory, policy, on_time, records.rewind)
    if roster.table:
        unsure = owners.unsure_owners(students, roster, system, records.on_sheet)
        in_policy = _with_terms_of_their_own(students, directory, policy)
        students = owners.with_holds(students, unsure, in_policy, warnings)
    if not roster.people and not records.on_sheet:
        students = partners.with_holds(students)
    students = owners.hold_for_ignored_files(students, download.ignored)
    students = timing.hold_if_all_are_far_too_late(students)
    students = groups.hold_possible_teams(students, roster)
    if roster.are_teams:
        students = groups.hold_namesakes(students, roster)
    students = [student.doubting(student.handin.doubts) for student in students]
    return sorted(students, key=lambda student: student.handin.id)


def in_groups(
    download: Download, roster: Roster, policy: Policy, records: Records = NO_RECORDS
) -> list[Student]:
    """The students, each with their own or their group's work, and its time."""
    folders = groups.named_for_groups(download, roster.groups)
    taken = {folder.id for folder in folders.values()}
    students = owners.students_of([one for one in download.handins if one.id not in taken], roster)
    if not roster.people or not records.checks_partners:
        students += partners.unknown(students, policy, records.on_sheet)
    students = from_sheets.with_rows_of_absentees(students, records.on_sheet, records.extensions)
    found = groups.from_policy(students, policy)
    if roster.are_teams or folders:
        found += groups.from_roster(students, roster, folders)
    found += groups.from_download(students, download.system, found)
    for listed in records.times:
        students = with_listed_times(students, listed, download.system, policy)
    for group in found:
        for n, member in groups.sharing(group, students, policy).items():
            students[n] = member
    return students


def _with_own_terms(
    students: Sequence[Student],
    directory: Directory,
    policy: Policy,
    earlier: Sequence[slip_days.EarlierGrades],
) -> list[Student]:
    overrides = directory.by_student(policy, policy.file.overrides, "overrides")
    adjustments = directory.by_student(policy, policy.adjustments, "adjustments")
    accepted = directory.by_student(policy, dict.fromkeys(policy.file.accept), "accept")
    accounts = slip_days.slip_accounts(policy, earlier, directory)
    return [
        student._replace(
            override=overrides.get(n),
            adjustments=adjustments.get(n, ()),
            dropped=policy.dropped,
            slip_account=accounts.get(n),
            accepted=n in accepted,
        )
        for n, student in enumerate(students)
    ]


def _untimed_work_is_on_time(system: str, policy: Policy, records: Records) -> bool:
    if system == "canvas":  # It marks each late upload.
        return True
    if policy.file.assume_on_time or records.rewind:
        return True
    return system == "plain" and not records.times and timing.lists_only_late_work(policy)


def _with_terms_of_their_own(
    students: Sequence[Student], directory: Directory, policy: Policy
) -> set[int]:
    """The indices of those for whom the same work would get another score than for others."""
    found = {n for key in (*policy.extensions, *policy.submitted) for n in directory.typed(key)}
    for n, student in enumerate(students):
        spent = student.slip_account and student.slip_account.earlier
        if student.adjustments or student.override or spent:
            found.add(n)
    return found
