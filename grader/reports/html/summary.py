"""The class page: the figures, the mistakes of each question, and the table of students."""

from collections.abc import Sequence

from grader.reports.html.page import page
from grader.reports.html.staff import ASSETS, FOLDER, ClassView, CommonMistake, url
from grader.reports.mistakes import Mistake
from grader.reports.remarks import Remark
from grader.reports.summary import Summary, who_counts

NO_STUDENTS = ClassView()


def summary_page(summary: Summary, remarks: Sequence[str], view: ClassView = NO_STUDENTS) -> bytes:
    by_question: dict[str, list[CommonMistake]] = {}
    made: dict[str, list[str]] = {}
    for common in view.mistakes:
        by_question.setdefault(common.mistake.question, []).append(common)
        key = common.mistake.key
        for id in common.cases:
            made.setdefault(id, []).append(key)
    sections = {section for member in view.members.values() for section in member.sections}
    return page(
        "summary.html",
        scripted=True,
        assets=ASSETS,
        summary=summary,
        who_counts=who_counts(summary),
        remarks=[one if isinstance(one, Remark) else Remark(one, after="") for one in remarks],
        view=view,
        by_question=by_question,
        made=made,
        mistake_of=Mistake,
        sections={section: n for n, section in enumerate(sorted(sections))},
        folder=FOLDER,
        url=url,
    )
