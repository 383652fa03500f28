"""feedback.zip, named as Canvas's and Moodle's bulk imports need."""

import re
from collections.abc import Iterator, Mapping, Sequence

from grader.classroom.batch import Batch
from grader.classroom.feedback.forms import FORMS
from grader.classroom.feedback.report import group_feedback
from grader.classroom.gradebook.rows import Row
from grader.classroom.intake.systems import Upload
from grader.classroom.roster.spellings import share_no_word
from grader.classroom.roster.students import Student
from grader.classroom.store import file_name
from grader.publish.zips import zip_of
from grader.reports.remarks import Remark

FILE = "feedback.zip"


def write_feedback_zip(
    batch: Batch, system: str, participants: Mapping[str, str], warnings: list[str]
) -> None:
    """`participants` are Moodle's numbers, by id. Only those who have a score get feedback."""
    if system not in ("canvas", "moodle") or batch.store.read_only:
        return
    rows = [row for _, row in sorted(batch.rows.items()) if row.score is not None]
    rows = [row for row in rows if row.status != "missing"]
    unreached: list[str] = []
    if system == "canvas":
        files = _for_canvas(batch, rows, unreached)
    else:
        files = _for_moodle(batch, rows, participants, unreached)
    batch.store.write(FILE, zip_of(files, level=1))
    if unreached:
        why = {
            "canvas": "Canvas needs an upload of their own, of a kind that can hold feedback",
            "moodle": "Moodle needs their number from the worksheet, given with --moodle",
        }
        fix = ". Send them their files from feedback/."
        warnings.append(Remark(f"Not in {FILE}, as {why[system]}: ", unreached, fix))


def _for_canvas(
    batch: Batch, rows: Sequence[Row], unreached: list[str]
) -> Iterator[tuple[str, bytes]]:
    sent = set[str]()
    for student in (row.student for row in rows):
        uploads = [upload for upload in reversed(student.handin.uploads) if upload.number]
        fitting = ((u, end) for end in FORMS for u in uploads if u.shown_as.lower().endswith(end))
        upload, suffix = next(fitting, (None, ""))
        common = bool(upload and _is_a_groups(batch, student, upload))
        if not upload or (upload.id != student.handin.id and not common):
            unreached.append(student.handin.id)
        elif upload.id not in sent:
            sent.add(upload.id)
            # Canvas takes the first two numbers between underscores, and ignores the name.
            name = "".join(filter(str.isalpha, upload.name.lower()))
            name = "student" if name in ("", "anon") else name
            start = "" if upload.id.startswith("anon_") else f"{name}_"
            content = FORMS[suffix](*_feedback(batch, student, common))
            yield f"{start}{upload.id}_{upload.number}_feedback{suffix}", content


def _is_a_groups(batch: Batch, student: Student, upload: Upload) -> bool:
    """In a group assignment, the upload has the group's name, and all members see the comment."""
    owner = batch.rows.get(upload.id)
    person = owner and owner.student.person
    return bool(student.group and person and share_no_word(person.name, upload.name))


def _for_moodle(
    batch: Batch, rows: Sequence[Row], participants: Mapping[str, str], unreached: list[str]
) -> Iterator[tuple[str, bytes]]:
    sent = set[str]()
    for student in (row.student for row in rows):
        id, upload = student.handin.id, next(iter(student.handin.uploads), None)
        team = bool(student.handin.owner) and student.handin.owner not in student.group
        if upload and (team or upload.id == id):
            number, name = upload.id, upload.name
        else:
            number, name = participants.get(id, ""), student.name
        if not number.isdecimal() or not name:
            unreached.append(id)
        elif number not in sent:
            sent.add(number)
            name = re.sub(r"[_/\\\x00-\x1f]", " ", name).lstrip(".~ ") or "Participant"
            text, page = _feedback(batch, student, team)
            folder = f"{name}_{number}_assignsubmission_file_"
            yield f"{folder}/feedback.html", page
            yield f"{folder}/feedback.txt", text


def _feedback(batch: Batch, student: Student, common: bool) -> tuple[bytes, bytes]:
    """The text and the page. If they are `common`, all the members of the group see them."""
    store, id = batch.store, student.handin.id
    if common and (stored := store.stored(id, batch.course.kinds)):
        return group_feedback(batch.rows[id], stored.result, batch.command)
    name = f"feedback/{file_name(id)}"
    return store.read(f"{name}.txt") or b"", store.read(f"{name}.html") or b""
