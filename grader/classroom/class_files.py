"""The staff's files that a batch reads. A bad one stops the run before anything is written."""

from collections.abc import Sequence
from pathlib import Path

from grader.classroom.folder.settings import FolderSettings
from grader.classroom.gradebook.canvas import CanvasSheet
from grader.classroom.gradebook.moodle import MoodleSheet
from grader.classroom.gradebook.sheets import Sheet
from grader.classroom.intake.download import Download, Handin
from grader.classroom.intake.repositories import FORGEABLE, Repositories
from grader.classroom.policy.rules import Policy
from grader.classroom.roster.enrolment import Records, enrol
from grader.classroom.roster.from_sheets import with_ids_of, with_teams
from grader.classroom.roster.handin_times import HandinTime, read_times
from grader.classroom.roster.people import Person, Roster, load_roster
from grader.classroom.roster.sections import roster_sections, sheet_sections
from grader.classroom.roster.slip_days import spent_files
from grader.classroom.roster.students import Student
from grader.classroom.roster.worksheet import Worksheet
from grader.classroom.store import Store
from grader.course.errors import CourseError
from grader.course.load import Course
from grader.grading.check import Check
from grader.record import points


class ClassFiles:
    """The policy, the roster, the sheets and the times of one run."""

    def __init__(
        self, own: FolderSettings, course: Course[Check], store: Store, warnings: list[str]
    ) -> None:
        self._own = own
        self._warnings = warnings
        self.policy = Policy(_path(own.policy))
        self.policy.name_questions(course)
        if own.before_deadline and not self.policy.deadline:
            raise CourseError("--before-deadline needs a --policy that has a `deadline`. Add one.")
        self._roster = Roster()
        self.sheets = _sheets(own, course, self.policy)
        self._check_none_is_an_output(store.folder)

    @property
    def deadline(self) -> str:
        """The policy's, as the ledger keeps it. It is empty if there is none."""
        if not self.policy.deadline:
            return ""
        return f"{self.policy.deadline:%Y-%m-%d %H:%M}"

    def students(self, found: Download, repositories: Repositories) -> list[Student]:
        """Everyone of the class, with their work and what the staff's files say of them."""
        own = self._own
        self._warnings += found.warnings
        people: list[Person | None] = []
        teams: dict[int, Handin] = {}
        extensions = {}
        sheet = next((one for one in self.sheets if one.system == found.system), None)
        if sheet:
            people = sheet.people
        if isinstance(sheet, MoodleSheet):
            teams = sheet.teams(found.handins)
            worksheet = Worksheet(sheet.table, sheet.people, sheet.grade, self.policy)
            extensions = worksheet.extensions_of_absentees(found.handins)
            found = found._replace(handins=worksheet.applied_to(found.handins, teams))
        self._roster = load_roster(_path(own.roster), found.handins, self.policy)
        found = found._replace(handins=with_ids_of(people, found.handins, teams))
        roster = with_teams(self._roster, people, teams, found, self.policy)
        if roster.table:
            self._warnings += roster.table.warnings
        on_sheet = [person for person in people if person]
        records = Records(self._times(), on_sheet=on_sheet, extensions=extensions)
        if own.before_deadline:
            records = records._replace(rewind=repositories.before)
            self._warnings.append(FORGEABLE)
        return enrol(found, roster, self.policy, self._warnings, records)

    def sections(self, students: Sequence[Student]) -> dict[str, list[str]]:
        """By id, from the roster or else from a sheet. Call it once the sheets are filled in."""
        sections: dict[str, list[str]] = {}
        for sheet in self.sheets:
            sections |= sheet_sections(sheet.table, sheet.people, sheet.ids, students)
        return sections | roster_sections(self._roster, students)

    def _check_none_is_an_output(self, folder: Path) -> None:
        if (folder / "grades.csv").resolve() in map(Path.resolve, spent_files(self.policy)):
            message = (
                f"`spent` names the grades of {folder} itself. Give each assignment a policy of "
                "its own, in which `spent` names the assignment before it."
            )
            raise self.policy.error(message, "slip_days", "spent")
        inputs = {Path(path).resolve(): path for _, path in self._own.paths()}
        for name in ("grades", "changes", *(sheet.system for sheet in self.sheets)):
            if path := inputs.get((folder / f"{name}.csv").resolve()):
                raise CourseError(f"{path} would be overwritten. Move it out of {folder}.")

    def _times(self) -> list[list[HandinTime]]:
        canvas = next((sheet for sheet in self.sheets if isinstance(sheet, CanvasSheet)), None)
        assignment = list(self._own.columns.values())
        if canvas:
            assignment = canvas.assignment
        times = [read_times(Path(path), assignment, self.policy.zone) for path in self._own.times]
        if canvas:
            canvas.has_deducted = any(time.deducted for listed in times for time in listed)
        return times


def _path(name: str | None) -> Path | None:
    if not name:
        return None
    return Path(name)


def _sheets(own: FolderSettings, course: Course[Check], policy: Policy) -> list[Sheet]:
    scale = own.scale is not False
    sheets: list[Sheet] = []
    if own.canvas:
        column = own.columns.get("canvas")
        title = course.settings.title
        sheets.append(CanvasSheet(Path(own.canvas), column, title, scale, policy.file))
    if own.moodle:
        sheets.append(MoodleSheet(Path(own.moodle), own.columns.get("moodle"), scale))
    if own.questions and own.scale is None:
        for sheet in sheets:
            _check_part_fills(sheet, course, own.questions)
    return sheets


def _check_part_fills(sheet: Sheet, course: Course[Check], ids: Sequence[str]) -> None:
    """Stop if it is not known what the scores of a part of the course are worth in the sheet."""
    questions = [question for question in course.questions if question.id in ids]
    worth = points(sum(question.worth for question in questions if not question.extra_credit))
    for maximum in sheet.maxima():
        if maximum and points(maximum) != worth:
            raise sheet.table.error(
                f"Its maximum is {points(maximum)}, but only {', '.join(ids)} would be graded, "
                f"out of {worth}. If that is the whole assignment, add --scale. To enter the "
                "points as they are, add --no-scale. To grade the whole course, leave out -q and "
                "add --forget questions."
            )
