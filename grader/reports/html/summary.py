"""The class page: the figures, the mistakes of each question, and the table of students."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from grader.reports.html.page import page
from grader.reports.html.staff import ASSETS, FOLDER, ClassView, CommonMistake, url
from grader.reports.mistakes import Mistake
from grader.reports.remarks import Remark
from grader.reports.summary import Summary, who_counts

LEADING = 6
"""How many of a function's mistakes are in view, at most. The rarer ones are folded away."""


class FunctionMistakes(NamedTuple):
    """The mistakes in one function, the commonest first."""

    function: str
    leading: Sequence[CommonMistake]
    rare: Sequence[CommonMistake]

    @property
    def students(self) -> int:
        return len({id for common in (*self.leading, *self.rare) for id in common.cases})

    @property
    def shared_input(self) -> tuple[str, int] | None:
        """The input that most students fail on, and how many do, if their answers differ."""
        every = [common for common in (*self.leading, *self.rare) if common.mistake.input]
        students = Counter[str]()
        for common in every:
            if common.mistake.input != self.function:
                students[common.mistake.short_input] += len(common.cases)
            for symptom in common.symptoms:
                if symptom.input != self.function:
                    students[symptom.input] += symptom.students
        for input, count in students.most_common(1):
            if count > max(len(common.cases) for common in every):
                return input, count
        return None


def summary_page(summary: Summary, remarks: Sequence[str], view: ClassView) -> bytes:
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
        remarks=[_as_remark(remark) for remark in remarks],
        view=view,
        by_question=by_question,
        by_function=_by_function,
        made=made,
        mistake_of=Mistake,
        sections={section: n for n, section in enumerate(sorted(sections))},
        policies=Counter(name for one in view.standings.values() for name in one.policy),
        folder=FOLDER,
        url=url,
    )


def _as_remark(text: str) -> Remark:
    if isinstance(text, Remark):
        return text
    return Remark(text, after="")


def _by_function(mistakes: Sequence[CommonMistake]) -> list[FunctionMistakes]:
    """Diagnoses, which name no function, come first."""
    functions: dict[str, list[CommonMistake]] = {}
    for common in mistakes:
        functions.setdefault(common.mistake.function, []).append(common)
    found = []
    for function, own in sorted(functions.items()):
        leading = len(own)
        if leading > LEADING:
            shared = sum(len(common.cases) > 1 for common in own)
            leading = min(shared or LEADING, LEADING)
        found.append(FunctionMistakes(function, own[:leading], own[leading:]))
    return found
