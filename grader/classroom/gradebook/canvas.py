"""canvas.csv: the columns of a Canvas export that identify a student, and the assignment's."""

import re
from collections.abc import Sequence
from pathlib import Path

from grader.classroom.gradebook.rows import Row
from grader.classroom.gradebook.sheets import Sheet, written_like
from grader.classroom.holds import Hold
from grader.classroom.intake.download import Handin
from grader.classroom.policy.keys import Penalty, PolicyFile
from grader.classroom.roster.people import HEADINGS
from grader.classroom.roster.spellings import folded
from grader.classroom.roster.students import Directory, Student
from grader.classroom.roster.upload_names import UploadNames
from grader.classroom.tables import as_written, heading_key
from grader.course.errors import choose_from
from grader.reports.remarks import Remark

CHOSEN_BY_STUDENTS = ("student", "name", "last name", "first name", "sis login id")
IDENTITY = (*CHOSEN_BY_STUDENTS, "id", "sis user id", "integration id", "root account", "section")
TOTAL = re.compile(r"(?i)(current|final) (score|points|grade)")
TITLE_AND_NUMBER = re.compile(r"(.*?)\s*[(\uff08](\d+)[)\uff09]\s*")
SETTINGS = re.compile("pointspossible|muted|posting")
"""The rows below the header. Canvas would take any other row for a student's."""
ONE_GRADE_FOR_ALL = "Canvas's import gives one score to the whole group."
GRADE_INDIVIDUALLY = (
    'If it is a group assignment in Canvas, tick "Assign grades to each student individually" in '
    "its settings. Then add to the policy: canvas_grades_individually: true"
)
TURN_OFF_LATE_POLICY = (
    "Before you import canvas.csv, turn off Canvas's own late policy (Gradebook, Settings, Late "
    "Policies), and add to the policy: canvas_late_policy_off: true"
)


class CanvasSheet(Sheet):
    """An export of Canvas's gradebook. The policy tells what the export does not."""

    system = "canvas"

    def __init__(
        self, path: Path, column: str | None, title: str, scale: bool, policy: PolicyFile
    ) -> None:
        super().__init__(path, scale)
        if len(self.table.columns("id", "section")) < 2:
            raise self.table.error("It lacks `ID` or `Section`. Export the gradebook from Canvas.")
        self._extended = list(policy.extensions)
        self._individually = policy.canvas_grades_individually
        has_a_late_rule = policy.late_penalty != Penalty() or policy.slip_days is not None
        self._may_penalise_twice = has_a_late_rule and not policy.canvas_late_policy_off
        self.has_deducted = False
        """Whether Canvas's list of submissions shows that its own late policy is on."""
        self.grade = self._column_named(column or title)
        self._points_possible = ""
        for cells in self.table.rows:
            if "pointspossible" in heading_key("".join(cells)):
                self._points_possible = cells[self.grade]
            if folded(cells[self.grade]) in ("complete", "incomplete"):
                raise self.table.error(
                    "The assignment is graded as complete or incomplete, so it takes no numbers. "
                    "In Canvas, set it to display its grade as points, and export again."
                )
        self._most = self._maximum(self._points_possible)

    @property
    def assignment(self) -> list[str]:
        """The ways to name the assignment: its heading, its title and its number."""
        return _names_of(self.table.header[self.grade])

    def maxima(self) -> list[float | None]:
        return [self._most]

    def _column_named(self, name: str) -> int:
        not_assignments = self.table.columns(*HEADINGS, *IDENTITY)
        choices = {}
        for n, heading in enumerate(self.table.header):
            if heading.strip() and n not in not_assignments and not TOTAL.search(heading):
                choices[n] = heading
        if not choices:
            raise self.table.error("It has no assignment. Create one, and export again.")
        fitting = [n for n, heading in choices.items() if folded(name) in _names_of(heading)]
        if len(fitting) != 1:  # Even a lone column may be another assignment's.
            fix = choose_from(name, choices.values())
            raise self.table.error(f"Name the assignment's column with --column. {fix}")
        return fitting[0]

    def _names_a_student(self, n: int, handin: Handin, system: str) -> bool:
        # Canvas gives a group's work the group's name, and the id of one member.
        return system != self.system

    def _holds(
        self, matched: dict[int, Student], students: Sequence[Student], system: str
    ) -> dict[str, Hold]:
        holds = super()._holds(matched, students, system)
        by_id = {student.handin.id: student for student in students}
        for owner in self._group_uploaders(matched, system):
            if not owner.group and _has_terms_of_their_own(owner):
                holds[owner.handin.id] = _unknown_members(owner)
            elif not owner.group and owner.lateness.percent and self._extends_an_absentee(students):
                holds[owner.handin.id] = _unknown_extension(owner)
            if len({_terms(by_id[id]) for id in owner.group}) > 1:
                cause = (
                    f"The policy gives members of one group different scores. {ONE_GRADE_FOR_ALL}"
                )
                holds |= dict.fromkeys(owner.group, Hold(cause, GRADE_INDIVIDUALLY))
        if self._may_penalise_twice and self.has_deducted:
            cause = "The work is late, and Canvas takes its own penalty off any imported score."
            for student in filter(_is_late, matched.values()):
                holds[student.handin.id] = Hold(cause, TURN_OFF_LATE_POLICY)
        return holds

    def _extends_an_absentee(self, students: Sequence[Student]) -> bool:
        """Whether the policy has an extension for someone who is not known to have any work."""
        with_work = Directory([student for student in students if student.handin.entries])
        return not all(with_work.typed(key) for key in self._extended)

    def _group_uploaders(self, matched: dict[int, Student], system: str) -> list[Student]:
        """Those under whose id the download has the work of a group that gets one grade.

        Such work bears the group's name. Members who are graded apart each have their own copy.
        A download from elsewhere does not show what Canvas knows, so there it may be any member.
        """
        if self._individually:
            return []
        if system != self.system:
            return [student for student in matched.values() if student.group]
        holders: dict[str, set[str]] = {}  # The ids that have each upload, by its number.
        for student in matched.values():
            for upload in student.handin.uploads:
                holders.setdefault(upload.number, set()).add(upload.id)
        names = self._upload_names(matched)
        found = []
        for student in matched.values():
            uploads = student.handin.uploads
            is_a_copy = any(one.number and len(holders[one.number]) > 1 for one in uploads)
            if names.is_a_groups(student) and not is_a_copy:
                found.append(student)
        return found

    def _upload_names(self, matched: dict[int, Student]) -> UploadNames:
        names = {}
        anyone_absent = False
        for n, person in enumerate(self.people):
            if person and n in matched and matched[n].handin.entries:
                names[matched[n].handin.id] = person.name
            elif person:
                anyone_absent = True
        return UploadNames(list(matched.values()), names, anyone_absent)

    def _lines(
        self, found: dict[int, Row], rows: Sequence[Row], system: str, remarks: list[str]
    ) -> list[list[str]]:
        # Any other column would bring back the grades that it had on the day of the export.
        columns = sorted({*self.table.columns(*IDENTITY), self.grade})
        lines = [[self.table.header[column] for column in columns]]
        withheld = self._split_groups(found, rows, system, remarks)
        entered = []
        for n, cells in enumerate(self.table.rows):
            row = found.get(n)
            # An empty cell counts as a change, so a student with no score is left out.
            if row and row.score is not None and row.student.handin.id not in withheld:
                cells = self._filled(cells, row, remarks)
                entered.append(row)
            elif self.people[n] or not SETTINGS.search(heading_key("".join(cells))):
                continue
            line = [cells[column] for column in columns]
            if any(line):
                lines.append(line)
        if self._may_penalise_twice:
            remarks += _late_policy_step(entered)
        return lines

    def _filled(self, cells: list[str], row: Row, remarks: list[str]) -> list[str]:
        cells = list(cells)
        for column in self.table.columns(*CHOSEN_BY_STUDENTS):
            cells[column] = as_written(cells[column])
        is_excused = cells[self.grade].strip().upper() == "EX"
        if not is_excused:
            score = self._scaled(row, self._most, remarks)
            cells[self.grade] = written_like(score, self._points_possible)
        return cells

    def _split_groups(
        self, found: dict[int, Row], rows: Sequence[Row], system: str, remarks: list[str]
    ) -> set[str]:
        """The ids whose score Canvas would also give to a member who is due another, or none."""
        scores = {row.student.handin.id: row.score for row in rows}
        matched = {n: row.student for n, row in found.items()}
        withheld: set[str] = set()
        for owner in self._group_uploaders(matched, system):
            if len({scores[id] for id in owner.group}) > 1:
                withheld.update(owner.group)
            elif not owner.group and owner.override:
                withheld.add(owner.handin.id)
        scored = sorted(id for id in withheld if scores[id] is not None)
        if scored:
            why = f". The score is not every member's. {ONE_GRADE_FOR_ALL} {GRADE_INDIVIDUALLY}"
            remarks.append(Remark("Left out of canvas.csv: ", scored, why))
        return withheld


def _terms(student: Student) -> object:
    """All that can give one member another score than the others, for the same work."""
    if student.override:
        return student.override.score
    adjustments = sorted((one.question, one.points) for one in student.adjustments)
    return student.lateness.percent, *adjustments


def _has_terms_of_their_own(student: Student) -> bool:
    return bool(student.adjustments or student.lateness.slip_days)


def _unknown_members(owner: Student) -> Hold:
    id = owner.handin.id
    return Hold(
        f"The upload bears the name '{owner.upload_name}', so it is a group's, but the "
        f"adjustment or the slip days are those of {id} alone. {ONE_GRADE_FOR_ALL}",
        f"Name all its members in the policy, as in `groups: [['{id}', OTHER_ID]]`. "
        + GRADE_INDIVIDUALLY,
    )


def _unknown_extension(owner: Student) -> Hold:
    return Hold(
        f"The late upload bears the name '{owner.upload_name}', so it is a group's, and one of its "
        "members may have an extension.",
        f"Name all its members in the policy, as in `groups: [['{owner.handin.id}', OTHER_ID]]`.",
    )


def _is_late(student: Student) -> bool:
    return bool(student.handin.late or student.lateness.days)


def _late_policy_step(entered: Sequence[Row]) -> list[str]:
    """No export tells whether Canvas has a late policy, which it takes off any imported score."""
    late = [row.student.handin.id for row in entered if _is_late(row.student)]
    if not late:
        return []
    return [
        Remark("These scores have your late rules already: ", late, f". {TURN_OFF_LATE_POLICY}")
    ]


def _names_of(heading: str) -> list[str]:
    names = [heading]
    match = TITLE_AND_NUMBER.fullmatch(heading)
    if match:
        names += match.groups()
    return [folded(name) for name in names]
