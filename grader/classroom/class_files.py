"""The staff's files that a batch reads. A bad one stops the run before anything is written."""

from collections.abc import Sequence
from pathlib import Path

from grader.classroom.folder.settings import SHEETS, FolderSettings
from grader.classroom.gradebook.canvas import CanvasSheet
from grader.classroom.gradebook.moodle import MoodleSheet
from grader.classroom.gradebook.sheets import Sheet
from grader.classroom.intake.download import Download, Handin
from grader.classroom.intake.repositories import FORGEABLE, Repositories
from grader.classroom.policy.handin_times import HandinTime, read_times, worksheet_times
from grader.classroom.policy.rules import Policy
from grader.classroom.policy.slip_days import spent_files
from grader.classroom.roster.enrolment import Records, enrol
from grader.classroom.roster.groups import named_for_groups
from grader.classroom.roster.people import Roster, load_roster, pair
from grader.classroom.roster.sections import roster_sections, sheet_sections
from grader.classroom.roster.students import Student
from grader.classroom.store import Store
from grader.course.errors import CourseError
from grader.course.load import Course
from grader.grading.check import Check
from grader.reports.remarks import Remark


class ClassFiles:
    def __init__(
        self, own: FolderSettings, course: Course[Check], store: Store, warnings: list[str]
    ) -> None:
        self._own, self._store, self._warnings = own, store, warnings
        self.policy = Policy(Path(own.policy) if own.policy else None)
        self.policy.name_questions(course)
        if own.before_deadline and not self.policy.deadline:
            raise CourseError("--before-deadline needs a --policy that has a `deadline`. Add one.")
        self._roster = Roster()
        self.sheets = _sheets(own, course.settings.title, self.policy, warnings)
        inputs = [*(Path(path) for _, path in own.paths()), *spent_files(self.policy)]
        self._inputs = {path.resolve(): path for path in inputs}
        for name in ("grades", "changes", *(sheet.system for sheet in self.sheets)):
            if path := self._inputs.get((store.folder / f"{name}.csv").resolve()):
                raise CourseError(f"{path} would be overwritten. Move it out of {store.folder}.")

    def students(self, found: Download, repositories: Repositories) -> list[Student]:
        own, policy, warnings = self._own, self.policy, self._warnings
        warnings += found.warnings + policy.warnings
        path = Path(own.roster) if own.roster else None
        roster = self._roster = load_roster(path, found.handins, policy, warnings)
        for sheet in self.sheets:
            if isinstance(sheet, MoodleSheet) and found.system == "moodle":
                roster = self._with_teams(roster, sheet, found)
        records = Records(roster.groups, self._times(found.system))
        if own.before_deadline:
            records = records._replace(rewind=repositories.before)
            warnings.append(FORGEABLE)
        students = enrol(found, roster.people, policy, warnings, records)
        if others := repositories.not_repositories:
            warnings.append(Remark("Not cloned repositories, so graded as they are: ", others))
        return students

    def sections(self, students: Sequence[Student]) -> dict[str, list[str]]:
        """By id, from the roster or else from a sheet. Call it once the sheets are filled in."""
        sections: dict[str, list[str]] = {}
        for sheet in self.sheets:
            sections |= sheet_sections(sheet, students)
        return sections | roster_sections(self._roster, students)

    def set_aside_old_sheets(self, changed: bool) -> None:
        """A sheet that this run cannot fill in must not be uploaded in place of the new grades."""
        for name in sorted(set(SHEETS) - {sheet.system for sheet in self.sheets}):
            path = self._store.folder / f"{name}.csv"
            if path.exists() and path.resolve() not in self._inputs:
                fate = ""
                if changed and not self._store.read_only:
                    self._store.rename(path.name, f"{name}.csv.outdated")
                    fate = f", and is now named {name}.csv.outdated"
                self._warnings.append(
                    f"{name}.csv is from an earlier run{fate}. Give --{name} again to refresh it."
                )

    def _with_teams(self, roster: Roster, sheet: MoodleSheet, found: Download) -> Roster:
        """A team's folder must not pass for the work of the student who has the same number."""
        teams, rules = sheet.teams(found.handins), self.policy.file
        folders = {team.id for team in teams.values()}
        if folders <= {team.id for team in named_for_groups(found, roster.groups).values()}:
            return roster
        listed = {n: person for n, person in enumerate(sheet.people) if person}
        if not roster.people and not rules.groups:  # Each team has one row, under its number.
            keys = {*rules.extensions, *rules.submitted, *rules.overrides, *rules.adjustments}
            if both := sorted(keys & folders & {person.id for person in listed.values()}):
                fix = ". To name single students, give the worksheet as --roster too."
                self._warnings.append(Remark("In the policy, these stand for groups: ", both, fix))
            return roster
        rows = [Handin(person.id, [], person.name, person.ids[1:]) for person in listed.values()]
        known = {row.id: roster.people[n] for n, row in pair(roster.people, rows).items()}
        return roster._replace(
            people=[*roster.people, *(p for p in listed.values() if p.id not in known)],
            groups={known.get(p.id, p): teams[n].name for n, p in listed.items() if n in teams},
        )

    def _times(self, system: str) -> list[list[HandinTime]]:
        times, zone = [], self.policy.zone
        names = [*self._own.columns.values()]
        for sheet in self.sheets:
            if isinstance(sheet, CanvasSheet):
                names = sheet.assignment
            elif system == "moodle":
                try:
                    times.append(worksheet_times(sheet.table, sheet.people, sheet.grade, zone))
                except CourseError as error:  # The sheet can be filled in all the same.
                    if self.policy.deadline:
                        self._warnings.append(f"No time was taken from the worksheet. {error}")
        return times + [read_times(Path(p), names, zone, self._warnings) for p in self._own.times]


def _sheets(own: FolderSettings, title: str, policy: Policy, warnings: list[str]) -> list[Sheet]:
    scale = not own.questions if own.scale is None else own.scale
    sheets: list[Sheet] = []
    if own.canvas:
        column = own.columns.get("canvas")
        individually = policy.file.canvas_grades_individually
        sheets.append(CanvasSheet(Path(own.canvas), column, title, scale, individually))
    if own.moodle:
        sheets.append(MoodleSheet(Path(own.moodle), own.columns.get("moodle"), scale))
    if sheets and own.questions:
        how = "are scaled as if it were the whole" if scale else "are not scaled without --scale"
        warnings.append(
            f"Only a part of the course is graded ({', '.join(own.questions)}). In the sheet, "
            f"its scores {how}. Run without -q to grade the rest."
        )
    return sheets
