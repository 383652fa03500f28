"""Everyone who handed in or is on the roster, with what the policy says of them."""

from collections.abc import Callable, Mapping, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from grader.classroom.intake.download import Download, Handin
from grader.classroom.policy.handin_times import HandinTime
from grader.classroom.policy.rules import Lateness, Policy
from grader.classroom.policy.slip_days import spent_earlier
from grader.classroom.roster import groups
from grader.classroom.roster.people import Person, names_differ, pair
from grader.classroom.roster.students import Directory, SlipAccount, Student
from grader.reports.remarks import Remark
from grader.reports.text import count


class Records(NamedTuple):
    """What is known of a class besides its download, roster and policy."""

    groups: Mapping[Person, str] = {}
    """From the roster."""
    times: Sequence[Sequence[HandinTime]] = ()
    """From each file. A later file overrules an earlier one."""
    rewind: Callable[[Handin, datetime], Handin] | None = None
    """Gives a hand-in as it was at that time."""


NO_RECORDS = Records()


def enrol(
    download: Download,
    roster: Sequence[Person],
    policy: Policy,
    warnings: list[str],
    records: Records = NO_RECORDS,
) -> list[Student]:
    students = in_groups(download, roster, policy, warnings, records)
    directory = Directory(students, download.system)
    extensions = _extensions(students, directory, policy, warnings)
    overrides = directory.by_student(policy, policy.file.overrides, "overrides")
    adjustments = directory.by_student(policy, policy.adjustments, "adjustments")
    slip_days, spent = policy.file.slip_days, spent_earlier(policy, directory, warnings)
    submitted = directory.by_student(policy, policy.submitted, "submitted")
    # Of a group's times the earliest counts, as it does among its copies.
    latest_first = sorted(submitted, key=submitted.__getitem__, reverse=True)
    times = {students[n].work_id: submitted[n] for n in latest_first}
    for n, student in enumerate(students):
        handin, due = student.handin, extensions.get(n, policy.deadline)
        account = SlipAccount(slip_days.each, spent[n]) if slip_days else None
        lateness = Lateness(due=due)
        if handin.entries and records.rewind and due:
            grace = timedelta(minutes=policy.file.late_penalty.grace_minutes)
            handin = records.rewind(handin, due + grace)
        if handin.entries:
            time, left = times.get(student.work_id, handin.time), account.left if account else 0
            lateness = policy.lateness(time, handin.late, extensions.get(n), left)
        students[n] = student._replace(
            handin=handin,
            lateness=_waived(lateness) if n in overrides else lateness,
            override=overrides.get(n),
            adjustments=adjustments.get(n, ()),
            dropped=policy.dropped,
            slip_account=account,
        )
    _warn_of_untimed(download, students, warnings)
    return sorted(students, key=lambda student: student.handin.id)


def in_groups(
    download: Download,
    roster: Sequence[Person],
    policy: Policy,
    warnings: list[str],
    records: Records,
) -> list[Student]:
    """The students, each with their own or their group's work, and its time."""
    teams = groups.named_for_groups(download, records.groups)
    taken = {handin.id for handin in teams.values()}
    students = _with_roster([h for h in download.handins if h.id not in taken], roster, warnings)
    found = groups.from_policy(students, policy, bool(roster), warnings)
    asked = isinstance(policy.file.groups, str)
    found += groups.from_roster(students, records.groups, teams, asked, warnings)
    if download.system == "gradescope":
        found += groups.from_gradescope(students, found)
    times: dict[int, datetime] = {}
    for listed in records.times:
        times |= _times_of(students, download.system, listed, policy, warnings)
    for n, time in times.items():
        students[n] = students[n]._replace(handin=students[n].handin._replace(time=time))
    for members, team in found:
        # A file of times may name another member than the download does.
        others = [times[n] for n in members if n in times and not students[n].handin.entries]
        last = max(others, default=None, key=policy.local)
        if team:  # Its number may be a student's too.
            team = team._replace(id=team.name or team.id, time=last)
        for n in members:
            if not (handin := students[n].handin).time and not team:
                students[n] = students[n]._replace(handin=handin._replace(time=last))
        groups.share(groups.Group(members, team), students, policy, warnings)
    return students


def _times_of(
    students: Sequence[Student],
    system: str,
    listed: Sequence[HandinTime],
    policy: Policy,
    warnings: list[str],
) -> dict[int, datetime]:
    """By the student's index. Of several attempts, the download holds the last."""
    directory, strangers = Directory(students, system), []
    folders = {
        groups.name_key(s.handin.name): n for n, s in enumerate(students) if s.handin.entries
    }
    times: dict[int, datetime] = {}
    for person, time, place, cells in listed:
        teams = {folders[key] for key in map(groups.name_key, cells) if key and key in folders}
        who = teams if len(teams) == 1 else directory.listed(person.ids, person.name)
        if len(who) == 1:
            times[min(who)] = max(time, times.get(min(who), time), key=policy.local)
        elif not cells:
            strangers.append(f"{person.id} ({place})")
    if strangers:
        warnings.append(f"These times fit no student, or several: {', '.join(strangers)}.")
    return times


def _extensions(
    students: Sequence[Student], directory: Directory, policy: Policy, warnings: list[str]
) -> dict[int, datetime]:
    """By the student's index. The longest in a group covers all its members."""
    known = {key: due for key, due in policy.extensions.items() if directory.typed(key)}
    warnings += [  # They may not have handed in yet.
        f"The extension for '{key}' matches no student. Check the id."
        for key in policy.extensions
        if key not in known
    ]
    own = directory.by_student(policy, known, "extensions")
    by_id = {students[n].handin.id: due for n, due in own.items()}
    covered = ([by_id[id] for id in s.group or [s.handin.id] if id in by_id] for s in students)
    return {n: max(dues) for n, dues in enumerate(covered) if dues}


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
        fix = ". If one is a student shown as missing, put that id in the roster."
        warnings.append(Remark("Not matched to the roster: ", strangers, fix))
    warnings += [
        Remark(
            "",
            [handin.id],
            f" is '{handin.name}' in the download, but '{roster[n].name}' in the roster. "
            "If these are two students, take that id out of the roster.",
        )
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
        fault = (
            "No time is known, so the deadline, extensions, slip days and daily penalty could not "
            f"be applied to {count(len(unknown), 'submission')}: "
        )
        fix = ". Give their times with --times, or under `submitted` in the policy."
        warnings.append(Remark(fault, [handin.id for handin in unknown], fix))
