"""Write the class summary as a page, as text and as data."""

from collections.abc import Mapping, Sequence

import msgspec
from msgspec.structs import replace

from grader.classroom.feedback.page_digests import is_current, write_page
from grader.classroom.feedback.staff_pages import StaffPages
from grader.classroom.gradebook.rows import Row
from grader.classroom.holds import Hold
from grader.classroom.store import Store
from grader.course.load import Course
from grader.grading.check import Check
from grader.reports import summary
from grader.reports.html.summary import summary_page
from grader.reports.remarks import Remark
from grader.reports.summary import REPORTED, Held, Tally
from grader.reports.text import count, one_line

PAGE = "summary.html"


def write_summary(
    store: Store,
    course: Course[Check],
    rows: Sequence[Row],
    tally: Tally,
    staff_pages: StaffPages,
    sections: Mapping[str, list[str]],
    warnings: Sequence[str],
) -> str:
    """Write the three files, and return the text."""
    record = replace(tally.summary(), held=_held(rows))
    remarks = _to_look_at(rows, warnings)
    text = summary.render(record)
    if remarks:
        text += "\n\nTo look at\n" + "\n".join(f"  {one_line(line)}" for line in remarks)
    if store.read_only:
        return text
    view = staff_pages.finish(course, sections, tally.questions_tested)
    store.write("summary.json", msgspec.json.encode(record) + b"\n")
    store.write("summary.txt", text.encode() + b"\n")
    basis = [record, remarks, view]
    if not is_current(store, PAGE, basis):
        write_page(store, PAGE, basis, summary_page(record, remarks, view))
    return text


def _to_look_at(rows: Sequence[Row], warnings: Sequence[str]) -> list[str]:
    """The gravest come first: work that could not be graded, and students who have none."""
    ungraded = []
    missing = []
    graded = []
    for row in rows:
        if row.holds:
            continue
        if row.status == "missing" and not row.student.override:
            missing.append(row.student.handin.id)
        if row.needs_a_look and row.status in REPORTED:
            graded.append(row)
        elif row.needs_a_look:
            ungraded.append(row)
    remarks = _by_note(ungraded)
    if missing:
        remarks.append(Remark(f"No submission from {count(len(missing), 'student')}: ", missing))
    graded.sort(key=lambda row: row.score or 0)
    return [*remarks, *warnings, *_by_note(graded)]


def _by_note(rows: Sequence[Row]) -> list[str]:
    """Students with the same status and note share a line."""
    ids: dict[str, list[str]] = {}
    for row in rows:
        ids.setdefault(f" ({row.status}): {row.full_note}", []).append(row.student.handin.id)
    return [Remark("", ids[note], note) for note in ids]


def _held(rows: Sequence[Row]) -> list[Held]:
    """Students with the same cause and fix are listed together."""
    ids: dict[Hold, list[str]] = {}
    for row in rows:
        for hold in row.holds:
            ids.setdefault(hold, []).append(one_line(row.student.handin.id))
    return [Held(ids[hold], one_line(hold.cause), one_line(hold.fix)) for hold in ids]
