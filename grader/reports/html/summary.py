"""The class summary, with its plots."""

from collections.abc import Sequence

from grader.reports.html.page import page
from grader.reports.summary import Summary


def summary_page(summary: Summary, remarks: Sequence[str]) -> bytes:
    graded = sum(summary.statuses.get(status, 0) for status in ("graded", "unmarked"))
    return page("summary.html", scripted=False, summary=summary, remarks=remarks, graded=graded)
