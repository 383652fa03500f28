"""Write the class summary as a page, as text and as data."""

from collections.abc import Mapping, Sequence

import msgspec
from msgspec.structs import replace

from grader.classroom.feedback.page_digests import is_current, write_page
from grader.classroom.feedback.staff_pages import StaffPages
from grader.classroom.gradebook.rows import Row
from grader.classroom.holds import Hold
from grader.classroom.store import Store
from grader.reports import summary
from grader.reports.html.summary import summary_page
from grader.reports.remarks import Remark
from grader.reports.summary import Held, Tally
from grader.reports.text import one_line

PAGE = "summary.html"


def write_summary(
    store: Store,
    rows: Sequence[Row],
    tally: Tally,
    staff_pages: StaffPages,
    sections: Mapping[str, list[str]],
    warnings: Sequence[str],
) -> str:
    """Write the three files, and return the text."""
    record = replace(tally.summary(), held=_held(rows))
    remarks: list[str] = [
        Remark("", [row.student.handin.id], f" ({row.status}): {row.full_note}")
        for row in rows
        if row.needs_a_look and not row.holds
    ]
    remarks += warnings
    text = summary.render(record)
    if remarks:
        text += "\n\nTo look at\n" + "\n".join(f"  {one_line(line)}" for line in remarks)
    if store.read_only:
        return text
    view = staff_pages.finish(record.course, sections, tally.questions_tested)
    store.write("summary.json", msgspec.json.encode(record) + b"\n")
    store.write("summary.txt", text.encode() + b"\n")
    basis = [record, remarks, view]
    if not is_current(store, PAGE, basis):
        write_page(store, PAGE, basis, summary_page(record, remarks, view))
    return text


def _held(rows: Sequence[Row]) -> list[Held]:
    """Students with the same cause and fix are listed together."""
    ids: dict[Hold, list[str]] = {}
    for row in rows:
        for hold in row.holds:
            ids.setdefault(hold, []).append(one_line(row.student.handin.id))
    return [Held(ids[hold], one_line(hold.cause), one_line(hold.fix)) for hold in ids]
