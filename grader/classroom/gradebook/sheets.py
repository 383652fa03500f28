"""What Canvas's and Moodle's sheets share: whose row is whose, the maximum, and the CSV."""

import csv
import io
import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from pathlib import Path

from grader.classroom.gradebook.rows import Row
from grader.classroom.holds import Hold
from grader.classroom.intake.download import Handin
from grader.classroom.roster.people import HEADINGS, Person, names_differ, pair, people_of
from grader.classroom.roster.spellings import share_no_word
from grader.classroom.roster.students import Student, accept_line, holding
from grader.classroom.tables import parse_number, read_table
from grader.record import points
from grader.reports.remarks import Remark

MAXIMUM = re.compile(r"(?P<whole>\d+|\d+(?:[.,\s']\d{3})+(?=[.,]))(?:[.,](?P<part>\d\d?|\d{4,}))?")
"""It does not fit `1.000`, as three digits after the last mark may be decimals or thousands."""
TERMINAL_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")


class Sheet(ABC):
    """A sheet that the instructor downloaded. It is checked when it is read, before any grading."""

    system: str
    grade: int
    """The column that the scores go into."""

    def __init__(self, path: Path, scale: bool) -> None:
        self.table = read_table(path, (*HEADINGS, "section", "grade", "maximum grade"))
        self.scale = scale
        self.people = people_of(self.table)
        """The person in each row, or None where the row is no student's."""
        self.listed: dict[str, Person] = {}
        """Once it is filled in, each student as the sheet has them, by their id in the grades."""

    @property
    def ids(self) -> dict[str, str]:
        """Once it is filled in, each student's id here, by their id in the grades."""
        return {id: person.id for id, person in self.listed.items()}

    def with_holds(self, students: Sequence[Student], system: str) -> list[Student]:
        """The students, with a hold on each whose score the sheet might give to someone else.

        `system` is where the submissions came from.
        """
        return holding(students, self._holds(self._match(students, system), students, system))

    def fill(self, rows: Sequence[Row], system: str, warnings: list[str]) -> bytes:
        """The file to upload. `system` is where the submissions came from."""
        warnings += self.table.warnings
        by_id = {row.student.handin.id: row for row in rows if has_a_score_due(row.student, row)}
        found: dict[int, Row] = {}
        for n, student in self._match([row.student for row in rows], system).items():
            row = by_id.get(student.handin.id)
            person = self.people[n]
            if row is None or person is None:
                continue
            if row.score is None or self._name_doubt(n, student, system) is None:
                found[n] = row
                self.listed[student.handin.id] = person
        lost = [id for id, row in by_id.items() if row.score is not None and id not in self.listed]
        if lost:
            warnings.append(
                Remark(f"Not found in {self.table.path.name}, so not filled in: ", lost)
            )
        remarks: list[str] = []
        lines = self._lines(found, rows, system, remarks)
        warnings += dict.fromkeys(remarks)
        return self._as_csv(lines)

    @abstractmethod
    def maxima(self) -> list[float | None]:
        """Each maximum that the sheet gives for the assignment."""

    @abstractmethod
    def _lines(
        self, found: dict[int, Row], rows: Sequence[Row], system: str, remarks: list[str]
    ) -> list[list[str]]:
        """The cells to write, header first. `found` has the grade for each row of the sheet."""

    @abstractmethod
    def _names_a_student(self, n: int, handin: Handin, system: str) -> bool:
        """Whether the name in the download must be that of the person in row `n`."""

    def _match(self, students: Sequence[Student], system: str) -> dict[int, Student]:
        """The student in each row of the sheet."""
        if system != self.system:
            return self._match_by_roster(students)
        # The system's download and its sheet have the same ids. Whoever is not in the download
        # has the roster's id, which may be of another kind.
        uploaders = {s.handin.id: s for s in students if s.upload_name is not None}
        found = self._match_by_roster([s for s in students if s.handin.id not in uploaders])
        for n, person in enumerate(self.people):
            if person and person.id in uploaders:
                found[n] = uploaders[person.id]
        return found

    def _match_by_roster(self, students: Sequence[Student]) -> dict[int, Student]:
        by_id = {student.handin.id: student for student in students}
        handins = [s.handin._replace(aliases=s.ids[1:], name=s.name) for s in students]
        people = [person or Person((), "") for person in self.people]
        return {n: by_id[handin.id] for n, handin in pair(people, handins).items()}

    def _holds(
        self, matched: dict[int, Student], students: Sequence[Student], system: str
    ) -> dict[str, Hold]:
        holds = {}
        for n, student in matched.items():
            doubt = self._name_doubt(n, student, system)
            if doubt and has_a_score_due(student):
                holds[student.handin.id] = doubt
        listed = {student.handin.id for student in matched.values()}
        for student in students:
            is_only_in_policy = student.group and not student.person and not student.has_uploaded
            is_left_out = student.handin.id not in listed and not listed.isdisjoint(student.group)
            if is_only_in_policy and is_left_out and not student.accepted:
                holds[student.handin.id] = self._unlisted_partner(student)
        return holds

    def _unlisted_partner(self, student: Student) -> Hold:
        id = student.handin.id
        return Hold(
            f"'{id}' under `groups` is neither in the download nor in {self.table.path.name}.",
            f"Correct that id. If it is right, add to the policy: {accept_line([id])}",
        )

    def _name_doubt(self, n: int, student: Student, system: str) -> Hold | None:
        """Two students may have one number in two files, so their names must agree too."""
        person = self.people[n]
        assert person is not None
        handin = student.handin
        if student.person and share_no_word(person.name, student.person.name):
            name = student.person.name
            source = "roster"
        elif student.accepted:
            return None
        elif self._names_a_student(n, handin, system) and names_differ(person, handin):
            name = handin.name
            source = "download"
        else:
            return None
        return Hold(
            f"{handin.id} is '{name}' in the {source}, but '{person.name}' in "
            f"{self.table.path.name}.",
            f"If they are one student, write '{name}' as the name in {self.table.place(n)}. "
            "If not, correct the id, or download this assignment's sheet again.",
        )

    def _maximum(self, cell: str) -> float | None:
        """The number in a cell that gives the maximum, or None if there is none."""
        match = MAXIMUM.fullmatch(cell.strip())
        if match:
            whole = re.sub(r"\D", "", match["whole"])
            return float(f"{whole}.{match['part'] or 0}")
        if "e" in cell.lower() and parse_number(cell) is not None:  # Such as 1.0E+01.
            return parse_number(cell)
        if cell.strip() and self.scale:
            fix = "Write it like 25 or 12.50, or give --no-scale."
            raise self.table.error(f"The maximum of points, '{cell[:50]}', is not clear. {fix}")
        return None

    def _scaled(self, row: Row, maximum: float | None, remarks: list[str]) -> float:
        assert row.score is not None
        if not self.scale or not maximum or not row.max_score or maximum == row.max_score:
            return row.score
        name = f"{self.system}.csv"
        remarks.append(f"Scores in {name} are scaled from {row.max_score} to {points(maximum)}.")
        return points(row.score * maximum / row.max_score)

    def _as_csv(self, lines: Iterable[Sequence[str]]) -> bytes:
        """Cells stay as they are, so whatever students wrote must be made harmless first."""
        separator = ","
        if self.table.separator == ";":  # Canvas takes no other, and Moodle would have to be told.
            separator = ";"
        text = io.StringIO()
        csv.writer(text, delimiter=separator).writerows(lines)
        spelled = TERMINAL_CONTROL.sub(lambda match: ascii(match[0])[1:-1], text.getvalue())
        return spelled.encode(errors="backslashreplace")


def has_a_score_due(student: Student, row: Row | None = None) -> bool:
    """Whoever handed in nothing is left to the learning system, unless the staff gave a score."""
    if student.handin.entries or student.override or student.adjustments:
        return True
    return row is not None and (row.status != "missing" or bool(row.raw_score))


def written_like(score: float, maximum: str) -> str:
    """The score, with the decimal mark that the sheet uses in its maximum."""
    text = str(points(score))
    if re.search(r",\d\d?$", maximum.strip()):
        return text.replace(".", ",")
    return text
