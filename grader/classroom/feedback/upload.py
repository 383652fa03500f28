"""feedback.zip, named as Canvas's and Moodle's bulk imports need.

Both give a group's file to all its members. So a student's own feedback goes only where no one
else can see it, and a group gets the report of its work alone.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from grader.classroom.feedback.forms import FORMS
from grader.classroom.feedback.report import group_feedback, is_personal
from grader.classroom.gradebook.moodle import MoodleSheet
from grader.classroom.gradebook.rows import Row
from grader.classroom.gradebook.sheets import Sheet
from grader.classroom.intake.systems import Upload
from grader.classroom.roster.students import Student
from grader.classroom.roster.upload_names import Form, UploadNames, form_of
from grader.classroom.store import Store, file_name
from grader.publish.zips import zip_of
from grader.reports.remarks import Remark

FILE = "feedback.zip"
NO_UPLOAD = "Canvas needs an upload of their own, of a kind that can hold feedback"
NO_NUMBER = "Moodle needs their number from the worksheet, given with --moodle"
NO_GROUP = "Moodle takes no file for a student who is in none of the assignment's groups"
PARTNER_WAITS = "another member of their group has no score yet, and would get it too"


class Parcel(NamedTuple):
    """One student's feedback, or one group's, and where in the zip it goes."""

    path: str
    """A file for Canvas, and a folder for Moodle."""
    readers: Sequence[Row]
    """Those who are known to get it. The first has the work that it is about."""
    shared: bool
    """Whether anyone but the first reader may see it."""
    suffix: str = ""
    """Of the one form that it must take, for Canvas."""


Unreached = dict[str, list[str]]
"""The ids of those who get nothing, by the reason."""


def write_feedback_zip(
    store: Store,
    rows: Sequence[Row],
    system: str,
    sheets: Sequence[Sheet],
    kinds: Mapping[str, type],
    command: str,
    warnings: list[str],
) -> None:
    """Call it once the sheets are filled in. `command` reruns the grading for a student."""
    if system not in ("canvas", "moodle") or store.read_only:
        return
    sheet = next((sheet for sheet in sheets if sheet.system == system), None)
    everyone = rows
    rows = sorted((row for row in everyone if row.student.handin.entries), key=_id)
    unreached: Unreached = {}
    if system == "canvas":
        parcels = _for_canvas(rows, _upload_names(everyone, sheet), unreached)
    else:
        parcels = _for_moodle(rows, sheet, unreached)
    ready = []
    for parcel in parcels:
        if all(row.score is not None for row in parcel.readers):
            ready.append(parcel)
        else:
            _leave_out(parcel.readers, PARTNER_WAITS, unreached)
    files = (file for parcel in ready for file in _files(parcel, store, kinds, command))
    store.write(FILE, zip_of(files, level=1))
    fix = ". Send them their files from feedback/."
    for why, ids in unreached.items():
        warnings.append(Remark(f"Not in {FILE}, as {why}: ", ids, fix))
    shared = [row for parcel in ready if parcel.shared for row in parcel.readers]
    personal = [_id(row) for row in shared if is_personal(row.student)]
    if personal:
        what = f"As others may see their file, {FILE} lacks the adjustments and slip days of: "
        warnings.append(Remark(what, personal, fix))


def _upload_names(rows: Sequence[Row], sheet: Sheet | None) -> UploadNames:
    """The sheet has the names as Canvas has them, so it overrules the roster."""
    students = [row.student for row in rows]
    names = {one.handin.id: one.person.name for one in students if one.person}
    anyone_absent = not all(one.handin.entries for one in students)
    if sheet:
        names |= {id: person.name for id, person in sheet.listed.items()}
        anyone_absent |= len(sheet.listed) < sum(map(bool, sheet.people))
    return UploadNames(students, names, anyone_absent)


def _for_canvas(rows: Sequence[Row], names: UploadNames, unreached: Unreached) -> list[Parcel]:
    groups = _canvas_groups(rows)
    # If any members have a copy each, all are graded individually, and no name is a group's.
    no_group_names = any(_count_copies(members) > 1 for members in groups)
    parcels = []
    for members in groups:
        usable = [(row, found) for row in members if (found := _best_upload(row.student))]
        if not usable:
            _leave_out(members, NO_UPLOAD, unreached)
            continue
        owner, (upload, suffix) = usable[0]
        others = [row for row in members if row is not owner]
        is_own = no_group_names or names.is_surely_own(owner.student)
        if is_own:  # Perhaps Canvas does not know of the group, and reaches only who uploaded.
            absent = [row for row in others if row.student.upload_name is None]
            _leave_out(absent, NO_UPLOAD, unreached)
        shared = bool(others) or (is_personal(owner.student) and not is_own)
        parcels.append(Parcel(_canvas_name(upload, suffix), [owner, *others], shared, suffix))
    return parcels


def _canvas_groups(rows: Sequence[Row]) -> list[list[Row]]:
    """The students who may get the same comment, as they have an upload in common.

    Canvas copies a comment to the whole group, even where its members are graded individually.
    """
    groups: dict[object, list[Row]] = {}
    for row in rows:
        groups.setdefault(_upload_key(row), []).append(row)
    return list(groups.values())


def _upload_key(row: Row) -> object:
    """Canvas gives each member the group's uploads, under the same numbers."""
    uploads = row.student.handin.uploads
    return frozenset((u.number, u.shown_as) for u in uploads if u.number) or _id(row)


def _count_copies(members: Sequence[Row]) -> int:
    return sum(row.student.upload_name is not None for row in members)


def _best_upload(student: Student) -> tuple[Upload, str] | None:
    """The student's latest upload of the kind that suits feedback best, and its suffix."""
    own = [u for u in student.handin.uploads if u.number and u.id == student.handin.id]
    for suffix in FORMS:
        for upload in reversed(own):
            if upload.shown_as.lower().endswith(suffix):
                return upload, suffix
    return None


def _canvas_name(upload: Upload, suffix: str) -> str:
    """Canvas takes the first two numbers between underscores, and ignores the name."""
    end = f"{upload.id}_{upload.number}_feedback{suffix}"
    if upload.id.startswith("anon_"):
        return end
    name = "".join(filter(str.isalpha, upload.name.lower()))
    if name in ("", "anon"):
        name = "student"
    return f"{name}_{end}"


def _for_moodle(rows: Sequence[Row], sheet: Sheet | None, unreached: Unreached) -> list[Parcel]:
    teams: dict[str, list[Row]] = {}
    single = []
    for row in rows:
        if _is_in_a_moodle_team(row.student, sheet):
            teams.setdefault(row.student.handin.uploads[0].id, []).append(row)
        else:
            single.append(row)
    parcels = []
    for number, members in teams.items():
        if number.isdecimal():
            name = members[0].student.handin.uploads[0].name
            parcels.append(Parcel(_moodle_folder(name, number), members, shared=True))
        else:  # It is the default group.
            _leave_out(members, NO_GROUP, unreached)
    for row in single:
        own_name = row.student.upload_name
        if own_name is not None:
            parcels.append(Parcel(_moodle_folder(own_name, _id(row)), [row], shared=False))
        elif teams:  # In a group assignment, Moodle would take their number for a group's.
            _leave_out([row], NO_GROUP, unreached)
        elif sheet and _id(row) in sheet.listed:
            folder = _moodle_folder(row.student.name, sheet.listed[_id(row)].id)
            parcels.append(Parcel(folder, [row], shared=False))
        else:
            _leave_out([row], NO_NUMBER, unreached)
    return parcels


def _is_in_a_moodle_team(student: Student, sheet: Sheet | None) -> bool:
    """Whether the student's work came in a folder that has, or may have, a group's number."""
    handin = student.handin
    if not handin.uploads:
        return False
    if not handin.uploads[0].id.isdecimal():
        return True
    if handin.owner and not {handin.owner, handin.uploads[0].id} <= set(student.group):
        return True
    if isinstance(sheet, MoodleSheet):
        return sheet.is_a_team(handin.id)
    # With no worksheet to tell, a group's number may have been taken for a member's.
    name = student.upload_name
    if name is None or name == "Participant":
        return False
    if student.person and form_of(name, student.person.name) not in (Form.PART, Form.OTHER):
        return False
    has_another_name = bool(student.person and student.person.name)
    return bool(student.group) or (has_another_name and is_personal(student))


def _moodle_folder(name: str, number: str) -> str:
    name = re.sub(r"[_/\\\x00-\x1f]", " ", name).lstrip(".~ ") or "Participant"
    return f"{name}_{number}_assignsubmission_file_"


def _files(
    parcel: Parcel, store: Store, kinds: Mapping[str, type], command: str
) -> Iterator[tuple[str, bytes]]:
    id = _id(parcel.readers[0])
    if parcel.shared:
        stored = store.stored(id, kinds)
        assert stored is not None
        text, page = group_feedback(parcel.readers, stored.result, command)
    else:
        text = store.read(f"feedback/{file_name(id)}.txt") or b""
        page = store.read(f"feedback/{file_name(id)}.html") or b""
    if parcel.suffix:
        yield parcel.path, FORMS[parcel.suffix](text, page)
    else:
        yield f"{parcel.path}/feedback.html", page
        yield f"{parcel.path}/feedback.txt", text


def _leave_out(rows: Sequence[Row], why: str, unreached: Unreached) -> None:
    for row in rows:
        if row.score is not None:
            unreached.setdefault(why, []).append(_id(row))


def _id(row: Row) -> str:
    return row.student.handin.id
