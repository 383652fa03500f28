"""The folder staff/: each student's full report and code, and a page for each mistake.

Nothing that is sent to students is read from this folder, or links to it.
"""

from collections.abc import Callable, Mapping
from functools import partial

from grader.classroom.digests import Files
from grader.classroom.feedback.page_digests import is_current, write_page
from grader.classroom.feedback.report import report_page
from grader.classroom.gradebook.rows import Row
from grader.classroom.intake.source_export import own_code
from grader.classroom.intake.wanted import Wanted
from grader.classroom.platforms.source_locations import SourceLocations
from grader.classroom.store import Store, file_name
from grader.record import CaseResult, Result
from grader.reports.html.staff import (
    FOLDER,
    ClassView,
    CommonMistake,
    Member,
    code_page,
    mistake_page,
    staff_wrapper,
)
from grader.reports.mistakes import Mistake, mistakes, simplicity
from grader.reports.progress import label
from grader.reports.summary import REPORTED


class StaffPages:
    """Takes students one at a time, and keeps only the smallest failure of each mistake."""

    def __init__(self, store: Store, wanted: Wanted, command: str) -> None:
        self._store = store
        self._wanted = wanted
        self._command = command
        self._members: dict[str, Member] = {}
        self._made: dict[Mistake, dict[str, str]] = {}
        """The case that shows it, by the id of each student who made it."""
        self._smallest: dict[Mistake, tuple[tuple[object, ...], CaseResult]] = {}
        self._questions: dict[str, str] = {}
        self._current: set[str] = set()

    def add(self, row: Row, result: Result, basis: str, code: Files, files: str) -> None:
        """`basis` is the digest of the student's feedback, and `files` that of their files."""
        id = row.student.handin.id
        found = {}
        lost = []
        if row.status in REPORTED:
            found = mistakes(result)
            lost = [q.id for q in result.questions if not (q.full_marks or q.unmarked)]
        member = Member(id, row.student.name, file_name(id), bool(code), not row.holds)
        self._members[id] = member._replace(status=row.status, score=row.score, lost=lost)
        if row.holds and files:  # The staff may need to see the work to settle the hold.
            row = row._replace(status="graded")
        self._questions = {label(question): question.id for question in result.questions}
        for mistake, case in found.items():
            self._made.setdefault(mistake, {})[id] = case.id
            rank = *simplicity(case), id
            if mistake not in self._smallest or rank < self._smallest[mistake][0]:
                self._smallest[mistake] = rank, case

        def report() -> bytes:
            wrapper = staff_wrapper(member, result, found, row.staff_note)
            return report_page(row, result, self._command, wrapper)

        self._write(member.report_file, [basis, member, row.staff_note], report)
        if code:
            marks = [
                (m, c.id, c.kind, c.message, c.functions, c.file, c.line) for m, c in found.items()
            ]
            draw = partial(self._code_page, member, code, found)
            self._write(member.code_file, [files, member, marks], draw)

    def finish(
        self, course: str, sections: Mapping[str, list[str]], tested: Mapping[str, int]
    ) -> ClassView:
        """`tested` counts, for each question, the students whose code its cases reached."""
        members = {
            id: member._replace(sections=sections.get(id, ()))
            for id, member in sorted(self._members.items())
        }
        graded = sum(member.status in REPORTED for member in members.values())
        common = []
        for mistake, made in sorted(self._made.items(), key=lambda pair: (-len(pair[1]), pair[0])):
            case = self._smallest[mistake][1]
            reached = bool(mistake.question) and case.status != "not_implemented"
            among = graded
            if reached:
                among = tested[mistake.question]
            one = CommonMistake(mistake, dict(sorted(made.items())), among, reached)
            common.append(one)
            who = [members[id]._replace(score=None, status="", lost=()) for id in one.cases]
            draw = partial(mistake_page, course, one, case, who)
            self._write(mistake.file, [course, one, case, who], draw)
        self._remove_old_pages()
        return ClassView(members, common, self._questions)

    def _code_page(self, member: Member, code: Files, found: Mapping[Mistake, CaseResult]) -> bytes:
        locations = SourceLocations(code)
        places = {mistake: locations.of(case) for mistake, case in found.items()}
        marked = {name: code[name] for name, _ in filter(None, places.values()) if name in code}
        return code_page(member, marked | own_code(dict(code), self._wanted), found, places)

    def _write(self, file: str, basis: object, draw: Callable[[], bytes]) -> None:
        self._current.add(file)
        if not is_current(self._store, f"{FOLDER}/{file}", basis):
            write_page(self._store, f"{FOLDER}/{file}", basis, draw())

    def _remove_old_pages(self) -> None:
        """Those of students and mistakes that are gone."""
        folder = self._store.folder / FOLDER
        spellings = {file.casefold(): folder / file for file in self._current}
        for kind in ("staff", "code", "mistake"):
            for path in folder.glob(f"*.{kind}.html"):
                # Some file systems keep a name's old letter case.
                twin = spellings.get(path.name.casefold())
                if path.name not in self._current and not (twin and twin.samefile(path)):
                    self._store.remove(f"{FOLDER}/{path.name}")
