"""Write the class summary as a page, as text and as data."""

from collections.abc import Mapping, Sequence

import msgspec

from grader.classroom.batch import Batch
from grader.classroom.feedback.page_digests import is_current, write_page
from grader.classroom.gradebook.rows import Row
from grader.reports import summary
from grader.reports.html.summary import summary_page
from grader.reports.remarks import Remark
from grader.reports.text import one_line

PAGE = "summary.html"


def write_summary(
    batch: Batch, rows: Sequence[Row], sections: Mapping[str, list[str]], warnings: Sequence[str]
) -> str:
    """Returns the text."""
    record, store = batch.tally.summary(), batch.store
    remarks: list[str] = [
        Remark("", [row.student.handin.id], f" ({row.status}): {row.full_note}")
        for row in rows
        if row.needs_a_look
    ]
    remarks += warnings
    text = summary.render(record)
    if remarks:
        text += "\n\nTo look at\n" + "\n".join(f"  {one_line(line)}" for line in remarks)
    if not store.read_only:
        view = batch.staff_pages.finish(record.course, sections, batch.tally.questions_tested)
        store.write("summary.json", msgspec.json.encode(record) + b"\n")
        store.write("summary.txt", text.encode() + b"\n")
        if not is_current(store, PAGE, basis := [record, remarks, view]):
            write_page(store, PAGE, basis, summary_page(record, remarks, view))
    return text
