"""The pages that the class page leads to. They are for the staff alone."""

import os
from collections.abc import Mapping, Sequence
from typing import NamedTuple
from urllib.parse import quote

from markupsafe import Markup, escape

from grader.notebook import notebook_name, place_in_notebook
from grader.record import CaseResult, Result
from grader.reports.html.page import HERE, page
from grader.reports.html.report import Wrapper, drawing_of
from grader.reports.mistakes import Mistake
from grader.reports.text import harmless

FOLDER = "staff"
ASSETS = (HERE / "assets" / "staff.css", HERE / "assets" / "staff.js")
MAX_LINES, MAX_COLUMNS, CONTEXT = 5_000, 500, 20
"""Once a page has that many lines of code, it shows only those around a marked one."""


class Member(NamedTuple):
    """A student, as the staff's pages list them."""

    id: str
    name: str
    stem: str
    """What the names of their files begin with."""
    has_code: bool
    has_feedback: bool = True
    status: str = ""
    score: float | None = None
    lost: Sequence[str] = ()
    """The questions without full marks."""
    sections: Sequence[str] = ()

    @property
    def report_file(self) -> str:
        return f"{self.stem}.staff.html"

    @property
    def code_file(self) -> str:
        return f"{self.stem}.code.html"

    @property
    def feedback_file(self) -> str:
        return f"{self.stem}.html"


class CommonMistake(NamedTuple):
    mistake: Mistake
    cases: Mapping[str, str]
    """The case that shows it, by the id of each student who made it."""
    among: int
    tested: bool
    """Whether `among` counts those whose code the question reached, or all who were graded."""


class ClassView(NamedTuple):
    members: Mapping[str, Member] = {}
    mistakes: Sequence[CommonMistake] = ()
    """The commonest first."""
    questions: Mapping[str, str] = {}
    """Their ids, by the labels that the summary has."""


class Excerpt(NamedTuple):
    """Lines of a file, and the mistakes that are marked on the last of them."""

    lines: Markup
    mistakes: Sequence[Mistake]


def url(text: str) -> str:
    """A file name or a case's id, as one part of a link."""
    return quote(os.fsencode(text), safe="")


def staff_wrapper(
    member: Member, result: Result, found: Mapping[Mistake, CaseResult], note: str
) -> Wrapper:
    hidden = [case.id for case in result.cases if case.hidden]
    places = {question.id: n for n, question in enumerate(result.questions, 1)}
    numbers = {case.id: places.get(mistake.question, 0) for mistake, case in found.items()}
    values = {"member": member, "found": found, "staff_note": note, "hidden": hidden}
    return Wrapper("staff_report.html", ASSETS, {**values, "numbers": numbers, "url": url})


def mistake_page(
    course: str, common: CommonMistake, case: CaseResult, members: Sequence[Member]
) -> bytes:
    """`case` is the smallest failure. Its slide has no student's name, code or output."""
    example = case.counterexample
    return page(
        "staff_mistake.html",
        scripted=True,
        examples=[example] if example else [],
        assets=ASSETS,
        course=course,
        common=common,
        case=case,
        members=members,
        drawing=drawing_of(example),
        url=url,
    )


def code_page(
    member: Member,
    files: Mapping[str, bytes],
    found: Mapping[Mistake, CaseResult],
    places: Mapping[Mistake, tuple[str, int] | None],
) -> bytes:
    shown, room = [], MAX_LINES
    for name, data in files.items():
        lines, marks = data.splitlines(), dict[int, list[Mistake]]()
        for mistake, place in places.items():
            if place and place[0] == name and 0 < place[1] <= len(lines):
                marks.setdefault(place[1], []).append(mistake)
        whole = len(lines) <= room
        room -= len(lines) if whole else 0
        near = {n for mark in marks for n in range(mark - CONTEXT, mark + CONTEXT + 1)}
        numbered = [(n, line) for n, line in enumerate(lines, 1) if whole or n in near]
        shown.append((notebook_name(_lines(data)) or name, whole, _excerpts(numbered, marks)))
    marked = {m for _, _, excerpts in shown for excerpt in excerpts for m in excerpt.mistakes}
    return page(
        "staff_code.html",
        scripted=False,
        assets=ASSETS,
        member=member,
        files=shown,
        found=found,
        places={m: _named(files, *place) for m in marked if (place := places[m])},
        url=url,
    )


def _lines(code: bytes) -> list[str]:
    return code.decode(errors="replace").split("\n")


def _named(files: Mapping[str, bytes], name: str, line: int) -> str:
    return place_in_notebook(_lines(files[name]), line) or f"{name}, line {line}"


def _excerpts(
    lines: Sequence[tuple[int, bytes]], marks: Mapping[int, Sequence[Mistake]]
) -> list[Excerpt]:
    """The lines are joined here, since a template takes too long over thousands of them."""
    excerpts, part = [], list[str]()
    for n, line in lines:
        text = line.decode(errors="replace").expandtabs(4)
        text = text if len(text) <= MAX_COLUMNS else f"{text[:MAX_COLUMNS]} ..."
        tag = "mark" if n in marks else "span"
        part.append(f'<{tag} data-line="{n}">{escape(harmless(text))}</{tag}>')
        if n in marks or n == lines[-1][0]:
            excerpts.append(Excerpt(Markup("".join(part)), marks.get(n, ())))
            part = []
    return excerpts
