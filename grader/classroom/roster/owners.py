"""Whose each hand-in is. While one has no sure owner, no one who might own it gets 0."""

from collections.abc import Collection, Container, Sequence
from typing import NamedTuple

from grader.classroom.holds import Hold, some
from grader.classroom.intake.download import Handin
from grader.classroom.roster.people import Person, Roster, names_differ, pair
from grader.classroom.roster.spellings import folded, is_made_of, loose, share_no_word
from grader.classroom.roster.students import Student, accept_line
from grader.classroom.roster.upload_names import UploadNames
from grader.classroom.tables import Table
from grader.reports.remarks import Remark


def students_of(handins: Sequence[Handin], roster: Roster) -> list[Student]:
    """One for each hand-in, and one for each person on the roster who has none."""
    paired = pair(roster.people, handins)
    owners = {handin.id: roster.people[n] for n, handin in paired.items()}
    students = {handin.id: Student(handin, owners.get(handin.id)) for handin in handins}
    for n, person in enumerate(roster.people):
        if n in paired:
            continue
        id = person.id
        if id in students:
            id = f"{id} (roster row {n + 1})"
        students[id] = Student(Handin(id, [], person.name), person)
    return [students[id] for id in sorted(students)]


class Unsure(NamedTuple):
    """What matching the download to the roster left open. Students are given by their index."""

    strangers: list[int]
    """They handed in, but fit no one on the roster."""
    misnamed: dict[int, Hold]
    """Their number is on the roster, but under another name."""
    ownerless: list[int]
    """Their work may be someone else's, or someone else's too."""
    absent: list[int]
    """They are on the roster, and have no work."""
    hold: Hold | None
    """For the absent, if some work has no sure owner."""


def unsure_owners(
    students: Sequence[Student], roster: Roster, system: str, on_sheet: Collection[Person]
) -> Unsure:
    assert roster.table
    sheet_names = {person.id: person.name for person in on_sheet}
    upload_names = UploadNames(students, sheet_names, anyone_absent=True)
    strangers = []
    misnamed = {}
    absent = []
    ownerless = []
    for n, student in enumerate(students):
        listed = student.person and student.person not in roster.added
        if not student.handin.entries:
            if listed:
                absent.append(n)
        elif not listed:
            strangers.append(n)
            if not student.accepted and not _is_a_test_account(student.handin):
                ownerless.append(n)
        elif student.accepted:
            continue
        elif system == "canvas":
            if _is_of_an_unknown_group(student, upload_names, sheet_names):
                ownerless.append(n)
        elif _has_another_name(student):
            misnamed[n] = _of_two_names(student, roster.table)
            ownerless.append(n)
    hold = None
    if ownerless:
        hold = _of_no_owner([students[n].handin for n in ownerless], roster.table, system)
    return Unsure(strangers, misnamed, ownerless, absent, hold)


def with_holds(
    students: Sequence[Student], unsure: Unsure, in_policy: Collection[int], warnings: list[str]
) -> list[Student]:
    """`in_policy` are the indices of the students who have terms of their own."""
    result = list(students)
    for n, doubt in unsure.misnamed.items():
        result[n] = result[n].doubting([doubt])
    if unsure.hold and unsure.absent:
        held = list(unsure.absent)
        # If the owner has an extension or the like, the work's own score is unknown too.
        if any(n in in_policy for n in unsure.absent):
            for n in unsure.ownerless:
                if n in unsure.strangers or students[n].lateness.has_a_cost:
                    held.append(n)
        for n in held:
            result[n] = result[n].held(unsure.hold)
    elif unsure.strangers:
        ids = [students[n].handin.id for n in unsure.strangers]
        warnings.append(Remark("Graded, but not on the roster: ", ids))
    return result


def hold_for_ignored_files(students: Sequence[Student], ignored: Sequence[str]) -> list[Student]:
    """One who seems to have handed in nothing is held if an ignored file bears their id."""
    by_stem = {folded(name.partition(".")[0]): name for name in ignored}
    result = []
    for student in students:
        names = [by_stem[id] for id in map(folded, student.ids) if id in by_stem]
        if names and not student.handin.entries:
            hold = Hold(
                f"{names[0]} lies beside the submissions, and was not taken for one.",
                f"If it is their work, move it into a folder named {student.handin.id}.",
            )
            student = student.doubting([hold])
        result.append(student)
    return result


def _is_a_test_account(handin: Handin) -> bool:
    """Canvas and Blackboard make one for an instructor who tries the course as a student."""
    return handin.name in ("studenttest", "teststudent") or handin.id.endswith("_previewuser")


def _is_of_an_unknown_group(student: Student, names: UploadNames, on_sheet: Container[str]) -> bool:
    """Canvas's own sheet has the exact name, but a roster may have a nickname."""
    if student.group:
        return False
    if student.handin.id in on_sheet:
        return names.is_a_groups(student)
    upload = student.handin.name
    says_so = "team" in upload or "group" in upload
    if says_so and student.name and not is_made_of(upload, student.name):
        return True
    return share_no_word(student.name, upload)


def _has_another_name(student: Student) -> bool:
    """Whether the roster names someone else, and only one number says that it is this student."""
    person = student.person
    handin = student.handin
    if not person or not names_differ(person, handin):
        return False
    common = set(map(loose, person.ids)) & set(map(loose, (handin.id, *handin.aliases)))
    return len(common) == 1 and min(common).isdecimal()


def _of_two_names(student: Student, roster: Table) -> Hold:
    handin = student.handin
    return Hold(
        f"{handin.id} is '{handin.name}' in the download, but '{student.name}' in the roster.",
        f"If these are two students, take that id out of {roster.path.name}.",
    )


def _shown(handin: Handin) -> str:
    if handin.name:
        return f"{handin.id} ({handin.name})"
    return handin.id


def _of_no_owner(handins: Sequence[Handin], roster: Table, system: str) -> Hold:
    shown = [_shown(handin) for handin in handins]
    name = roster.path.name
    fixes = []
    if roster.guessed:
        fixes.append(f"{name} is not UTF-8, so its names may be misread: save it as CSV UTF-8.")
    fixes.append(f"In {name}, put each id in its owner's row, under `id` or `username`.")
    if system == "canvas":
        fixes.append("For a group's work, list the members under `groups` in the policy.")
    if system == "moodle":
        fixes.append("For a group's work, give the grading worksheet with --moodle.")
    line = accept_line([handin.id for handin in handins])
    fixes.append(f"If none is the work of a student who is held, add to the policy: {line}")
    return Hold(f"These submissions have no sure owner: {some(shown)}.", " ".join(fixes))
