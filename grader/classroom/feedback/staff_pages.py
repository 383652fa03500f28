"""The folder staff/: each student's full report and code, and a page for each mistake.

Nothing that is sent to students is read from this folder, or links to it.
"""

from collections.abc import Callable, Mapping
from functools import partial

from grader.classroom.digests import Files
from grader.classroom.feedback.groups import Example, Group
from grader.classroom.feedback.hint_lines import hint_lines
from grader.classroom.feedback.page_digests import is_current, write_page
from grader.classroom.feedback.report import report_page
from grader.classroom.feedback.standings import standing_of
from grader.classroom.gradebook.rows import Row
from grader.classroom.intake.source_export import own_code
from grader.classroom.intake.wanted import Wanted
from grader.classroom.platforms.source_locations import SourceLocations
from grader.classroom.store import Store, file_name
from grader.course.load import Course
from grader.grading.check import Check
from grader.record import CaseResult, Result
from grader.reports.html.facts import expected_in
from grader.reports.html.staff import (
    FOLDER,
    ClassView,
    CommonMistake,
    Member,
    Standing,
    code_page,
    mistake_page,
    staff_wrapper,
)
from grader.reports.mistakes import Mistake, mistakes
from grader.reports.progress import label
from grader.reports.summary import REPORTED

Found = Mapping[Mistake, CaseResult]


class StaffPages:
    """Takes students one at a time, and keeps only one example of each mistake."""

    def __init__(self, store: Store, wanted: Wanted, command: str) -> None:
        self._store = store
        self._wanted = wanted
        self._command = command
        self._members: dict[str, Member] = {}
        self._standings: dict[str, Standing] = {}
        self._groups: dict[Mistake, Group] = {}
        self._questions: dict[str, str] = {}
        self._current: set[str] = set()

    def add(self, row: Row, result: Result, basis: str, code: Files, files: str) -> None:
        """`basis` is the digest of the student's feedback, and `files` that of their files."""
        id = row.student.handin.id
        member = Member(id, row.student.name, file_name(id), bool(code), not row.holds)
        self._members[id] = member
        self._standings[id] = standing_of(row, result)
        self._questions = {label(question): question.id for question in result.questions}
        found: Found = {}
        if row.status in REPORTED:
            found = mistakes(result)
        for mistake, case in found.items():
            self._groups.setdefault(mistake, Group(mistake)).add(Example(member, case, code))

        if row.holds and files:  # The staff may need to see the work to settle the hold.
            row = row._replace(status="graded")
        draw = partial(self._report_page, member, row, result, found)
        self._write(member.report_file, [basis, member, row.staff_note], draw)
        if code:
            marks = [
                (mistake, case.id, case.kind, case.message, case.functions, case.file, case.line)
                for mistake, case in found.items()
            ]
            draw = partial(self._code_page, member, code, found)
            self._write(member.code_file, [files, member, marks], draw)

    def finish(
        self, course: Course[Check], sections: Mapping[str, list[str]], tested: Mapping[str, int]
    ) -> ClassView:
        """`tested` counts, for each question, the students whose code its cases reached."""
        members = {
            id: member._replace(sections=sections.get(id, ()))
            for id, member in sorted(self._members.items())
        }
        common = [self._common(mistake, course, tested) for mistake in self._groups]
        common.sort(key=lambda one: (-len(one.cases), len(one.mistake.input), one.mistake))
        title = course.settings.title
        for one in common:
            case = self._groups[one.mistake].example.case
            who = [members[id] for id in one.cases]
            draw = partial(mistake_page, title, one, case, who)
            self._write(one.mistake.file, [title, one, case, who], draw)
        self._remove_old_pages()
        standings = dict(sorted(self._standings.items()))
        return ClassView(members, standings, common, self._questions)

    def _common(
        self, mistake: Mistake, course: Course[Check], tested: Mapping[str, int]
    ) -> CommonMistake:
        group = self._groups[mistake]
        case = group.example.case
        reached = bool(mistake.question) and case.status != "not_implemented"
        if reached:
            among = tested[mistake.question]
        else:
            among = sum(one.status in REPORTED for one in self._standings.values())
        cases = dict(sorted(group.cases.items()))
        hints = hint_lines(course, group.failures())
        sample = group.example.sample()
        return CommonMistake(
            mistake, cases, among, reached, sample, hints, group.symptoms(), expected_in(case)
        )

    def _report_page(self, member: Member, row: Row, result: Result, found: Found) -> bytes:
        wrapper = staff_wrapper(member, result, found, row.staff_note)
        return report_page(row, result, self._command, wrapper)

    def _code_page(self, member: Member, code: Files, found: Found) -> bytes:
        locations = SourceLocations(code)
        places = {}
        for mistake, case in found.items():
            if place := locations.of(case):
                places[mistake] = place
        marked = {name: code[name] for name, _ in places.values() if name in code}
        return code_page(member, marked | own_code(dict(code), self._wanted), found, places)

    def _write(self, file: str, basis: object, draw: Callable[[], bytes]) -> None:
        self._current.add(file)
        if not is_current(self._store, f"{FOLDER}/{file}", basis):
            write_page(self._store, f"{FOLDER}/{file}", basis, draw())

    def _remove_old_pages(self) -> None:
        """Remove the pages of students and mistakes that are gone."""
        folder = self._store.folder / FOLDER
        spellings = {file.casefold(): folder / file for file in self._current}
        for kind in ("staff", "code", "mistake"):
            for path in folder.glob(f"*.{kind}.html"):
                # Some file systems keep a name's old letter case.
                twin = spellings.get(path.name.casefold())
                if path.name not in self._current and not (twin and twin.samefile(path)):
                    self._store.remove(f"{FOLDER}/{path.name}")
