"""The pages that the class page leads to. They are for the staff alone."""

import os
from collections.abc import Mapping, Sequence
from typing import NamedTuple
from urllib.parse import quote

from markupsafe import Markup

from grader.record import CaseResult, Result
from grader.reports.html.listings import Places, listings, place_name
from grader.reports.html.page import HERE, page
from grader.reports.html.report import Wrapper, drawing_of
from grader.reports.mistakes import Mistake

FOLDER = "staff"
NAME_SEARCH = HERE / "assets" / "name_search.js"
ASSETS = (HERE / "assets" / "staff.css", NAME_SEARCH, HERE / "assets" / "staff.js")


class Member(NamedTuple):
    """A student, as the staff's pages name them and link to them."""

    id: str
    name: str
    stem: str
    """What the names of their files begin with."""
    has_code: bool
    has_feedback: bool = True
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


class Standing(NamedTuple):
    """What the table of students says of one student's score."""

    status: str
    score: float | None
    lost: Sequence[str]
    """Where the work lost points, unless that does not decide the score."""
    policy: Mapping[str, str]
    """What else bears on the score, under "late", "adjusted" and "overridden"."""
    failed_cases: Sequence[str]


class Sample(NamedTuple):
    """One student's code with a mistake."""

    member: Member
    lines: Markup


class HintLines(NamedTuple):
    """What to add to which case file, to give a mistake a hint."""

    file: str
    lines: str
    """Empty if the file has them all."""
    written: str
    """The text of its hint, if it has one already."""
    hidden: bool


class Symptom(NamedTuple):
    """How a mistake showed for some of a group whose smallest inputs or messages differ."""

    students: int
    message: str
    input: str


class CommonMistake(NamedTuple):
    """A group of students who made the same mistake."""

    mistake: Mistake
    cases: Mapping[str, str]
    """The case that shows it, by the id of each student who made it."""
    among: int
    tested: bool
    """Whether `among` counts those whose code the question reached, or all who were graded."""
    sample: Sample | None
    hints: Sequence[HintLines]
    symptoms: Sequence[Symptom]
    """The commonest first. Only a group that is not about one input has any."""
    expected: str

    @property
    def written_hint(self) -> str:
        return " ".join(dict.fromkeys(one.written for one in self.hints if one.written))


class ClassView(NamedTuple):
    members: Mapping[str, Member] = {}
    standings: Mapping[str, Standing] = {}
    mistakes: Sequence[CommonMistake] = ()
    """The commonest first."""
    questions: Mapping[str, str] = {}
    """Their ids, by the labels that the summary has."""


def url(text: str) -> str:
    """A file name or a case's id, as one part of a link."""
    return quote(os.fsencode(text), safe="")


def staff_wrapper(
    member: Member, result: Result, found: Mapping[Mistake, CaseResult], note: str
) -> Wrapper:
    """What turns a student's report into the staff's view of it."""
    numbers = {
        case.id: number
        for number, question in enumerate(result.questions, 1)
        for case in question.failures
    }
    for mistake, case in found.items():
        if not mistake.question:  # A file that did not load is shown above the questions.
            numbers[case.id] = 0
    values = {
        "member": member,
        "found": found,
        "staff_note": note,
        "hidden": [case.id for case in result.cases if case.hidden],
        "numbers": numbers,
        "url": url,
    }
    return Wrapper("staff_report.html", ASSETS, values)


def mistake_page(
    course: str, common: CommonMistake, case: CaseResult, members: Sequence[Member]
) -> bytes:
    """`case` is the smallest failure. Its slide has no student's name, code or output."""
    return page(
        "staff_mistake.html",
        scripted=True,
        examples=filter(None, [case.counterexample]),
        assets=ASSETS,
        course=course,
        common=common,
        case=case,
        members=members,
        drawing=drawing_of(case.counterexample, case.rule or "failed"),
        url=url,
    )


def code_page(
    member: Member, files: Mapping[str, bytes], found: Mapping[Mistake, CaseResult], places: Places
) -> bytes:
    """A student's files, with a note below the line of each mistake."""
    shown = listings(files, places)
    marked = [one for listing in shown for excerpt in listing.excerpts for one in excerpt.mistakes]
    names = {}
    for mistake in marked:
        file, line = places[mistake]
        names[mistake] = place_name(file, files[file], line)
    return page(
        "staff_code.html",
        scripted=False,
        assets=ASSETS,
        member=member,
        files=shown,
        found=found,
        places=names,
        url=url,
    )
