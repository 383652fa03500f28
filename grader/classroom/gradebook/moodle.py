"""moodle.csv: a grading worksheet, with its grades and feedback comments filled in.

Moodle translates the headings, but the order of the columns is the same in every language:
identifier, name, status, group, grade, maximum, time handed in, online text, time graded, comments.
"""

import html
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from grader.classroom.gradebook.rows import Row
from grader.classroom.gradebook.sheets import Sheet, written_like
from grader.classroom.intake.download import Handin
from grader.classroom.policy.times import has_time_of_day, parse_time
from grader.classroom.roster.people import NAMES, Person, people_of
from grader.classroom.roster.rows import is_label
from grader.classroom.roster.spellings import folded, letters
from grader.classroom.roster.students import Student
from grader.classroom.tables import as_written, heading_key
from grader.course.errors import choose_from

IDENTIFIER = re.compile(r"(?P<word>\D+)(?P<number>\d+)\s*")
ENGLISH_TIME = re.compile(
    r"(?i)(mon|tues|wednes|thurs|fri|satur|sun)day, [\w ,]+ \d\d?:\d\d( [ap]m)?", re.ASCII
)


class MoodleSheet(Sheet):
    """The grading worksheet of one Moodle assignment."""

    system = "moodle"

    def __init__(self, path: Path, column: str | None, scale: bool) -> None:
        super().__init__(path, scale)
        self._identifier = self.table.column("identifier") or 0
        self._drop_typed_rows()
        grade = self.table.column(column or "grade")
        if grade is None:
            fix = choose_from(column or "Grade", self.table.header)
            raise self.table.error(f"Name the column of grades with --column. {fix}")
        self.grade = grade
        self._read_people()
        self._limit = self._column_of_maximum()
        self._graded_at = self._column_of_time_graded()
        self._comments = self._column_of_comments()
        self._check_comments()
        self._times_graded = [self._time_graded(n) for n in range(len(self.table.rows))]
        self._team_ids: set[str] = set()

    def is_a_team(self, id: str) -> bool:
        """Once it is filled in, whether this id in the grades stands for a whole group."""
        return id in self._team_ids

    def teams(self, handins: Sequence[Handin]) -> dict[int, Handin]:
        """The group's folder for each member's row. Its number may be some participant's too."""
        columns: Sequence[int] = self.table.columns("group")
        if not columns:  # In another language, it is the column that holds the folders' names.
            name = self.table.column(*NAMES) or self._identifier + 1
            columns = range(self.grade - 1, name, -1)
        best: dict[int, Handin] = {}
        for column in columns:
            found = _folders_of([cells[column] for cells in self.table.rows], handins)
            if _count_folders(found) > _count_folders(best):
                best = found
        return best

    def _drop_typed_rows(self) -> None:
        """Leave out the titles and totals that someone typed into the sheet."""
        ids = [cells[self._identifier] for cells in self.table.rows]
        kept = [n for n, id in enumerate(ids) if re.search(r"\d", id) and not is_label(id)]
        if kept:
            self.table = self.table.only(kept)
            self.people = people_of(self.table)

    def _read_people(self) -> None:
        """Give each person the participant's number as their first id, and a name."""
        names = self._names_after_identifier()
        for n, cells in enumerate(self.table.rows):
            cell = cells[self._identifier]
            identifier = IDENTIFIER.fullmatch(cell)
            if not identifier:
                raise self.table.error(
                    f"'{cell[:50]}' is not an identifier like `Participant 5513`. "
                    "Download the grading worksheet from the assignment."
                )
            number = identifier["number"]
            person = self.people[n] or Person((), "")
            others = [id for id in person.ids if id not in (number, cell.strip())]
            self.people[n] = Person((number, *others), person.name or names[n])

    def _names_after_identifier(self) -> list[str]:
        """With blind marking, the status stands there instead, which many students share."""
        column = self._identifier + 1
        no_names = [""] * len(self.table.rows)
        if column >= self.grade or column == self.table.column("status", "group"):
            return no_names
        names = [cells[column] for cells in self.table.rows]
        if 2 * len(set(names)) <= len(names):
            return no_names
        return names

    def _column_of_maximum(self) -> int | None:
        column = self.table.column("maximum grade", "scale")
        if column is None:
            column = self.grade + 1
        if column == len(self.table.header):
            return None
        for cells in self.table.rows:
            cell = cells[column].strip()
            # A scale lists its words in the maximum's place, each on a line.
            if column == self.table.column("scale") or re.search(r"[^\W\d]{2}|\n", cell):
                raise self.table.error(
                    f"The assignment is graded with '{' '.join(cell.split())[:50]}', which takes "
                    "no numbers. In Moodle, set its type of grade to Point, and download the "
                    "worksheet again."
                )
            self._maximum(cell)
        return column

    def _column_of_time_graded(self) -> int | None:
        column = self.table.column("last modified (grade)")
        if column is not None or self.table.column("last modified (submission)") is not None:
            return column
        for column in range(len(self.table.header) - 1, self.grade, -1):
            if all(_is_a_time(cells[column].strip()) for cells in self.table.rows):
                return column
        return None

    def _column_of_comments(self) -> int | None:
        column = self.table.column("feedback comments")
        is_english = self.table.column("last modified (grade)") is not None
        if column is not None or is_english or self._graded_at is None:
            return column
        if self._graded_at + 1 < len(self.table.header):
            return self._graded_at + 1
        return None

    def _check_comments(self) -> None:
        """Moodle saves each comment as we write it back, so no letter of one may be a guess."""
        if self._comments is None or not self.table.guessed:
            return
        for n, cells in enumerate(self.table.rows):
            if not cells[self._comments].isascii():
                raise self.table.error_in(n, "Its comment might reach Moodle with wrong letters.")

    def _time_graded(self, n: int) -> str | None:
        """The row's time of grading, if it must be written anew for Moodle to read it.

        Moodle reads only English dates and numbers there. It passes over a row with any other.
        """
        if self._graded_at is None:
            return None
        cell = self.table.rows[n][self._graded_at].strip()
        if cell in ("", "-") or ENGLISH_TIME.fullmatch(cell):
            return None
        try:
            return f"{parse_time(cell):%Y-%m-%d %H:%M}"
        except (ValueError, OverflowError):
            raise self.table.error_in(
                n,
                f"Moodle would pass over this row, as it cannot read the date '{cell[:50]}'. Set "
                "your language in Moodle to English, and download the worksheet again.",
            ) from None

    def _match(self, students: Sequence[Student], system: str) -> dict[int, Student]:
        if system != self.system:
            return super()._match(students, system)
        by_id = {student.handin.id: student for student in students}
        # Where members have rows of their own, one of them may bear the team's name.
        handins = [student.handin for student in students]
        teams = self.teams([handin for handin in handins if handin.entries and not handin.owner])
        self._team_ids = {handin.id for handin in teams.values()}
        found = super()._match([s for s in students if s.handin.id not in self._team_ids], system)
        return found | {n: by_id[handin.id] for n, handin in teams.items()}

    def _names_a_student(self, n: int, handin: Handin, system: str) -> bool:
        if system == self.system and handin.id in self._team_ids:
            return False
        return not self._is_anonymous(n, handin.name)

    def _is_anonymous(self, n: int, name: str) -> bool:
        """Blind marking names each folder by the identifier's word, in the site's language."""
        word = re.sub(r"\d", "", self.table.rows[n][self._identifier])
        return letters(name) == letters(word)

    def maxima(self) -> list[float | None]:
        if self._limit is None:
            return []
        rows = zip(self.table.rows, self.people, strict=True)
        return [self._maximum(cells[self._limit]) for cells, person in rows if person]

    def _lines(
        self, found: dict[int, Row], rows: Sequence[Row], system: str, remarks: list[str]
    ) -> list[list[str]]:
        lines = [self.table.header]
        by_students = self._columns_by_students()
        for n, original in enumerate(self.table.rows):
            cells = list(original)
            for column in by_students:
                cells[column] = _harmless(cells[column])
            row = found.get(n)
            if row and row.score is None:
                cells[self.grade] = ""  # Moodle passes over an empty grade.
            elif row:
                self._enter(n, cells, row, remarks)
            lines.append(cells)
        return lines

    def _columns_by_students(self) -> set[int]:
        """The columns that students can write in: their profile, their group and online text.

        Moodle imports none of these.
        """
        end = len(self.table.header)
        if self._graded_at is not None:
            end = self._graded_at
        columns = {*range(end), *self.table.columns("online text")}
        return columns - {self.grade, self._comments}

    def _enter(self, n: int, cells: list[str], row: Row, remarks: list[str]) -> None:
        limit = ""
        if self._limit is not None:
            limit = cells[self._limit]
        maximum = self._maximum(limit)
        score = self._scaled(row, maximum, remarks)
        if maximum and score > maximum:
            score = maximum
            remarks.append(
                f"Moodle takes no grade above its maximum, so {row.student.handin.id} has that "
                "in moodle.csv."
            )
        cells[self.grade] = written_like(score, limit)
        time = self._times_graded[n]
        if time and self._graded_at is not None:
            cells[self._graded_at] = time
        if self._comments is not None:
            cells[self._comments] = _comment(cells[self._comments], row)


def _is_a_time(cell: str) -> bool:
    """Whether a cell has a year and a time of day, or the dash that stands for none."""
    if cell == "-":
        return True
    is_our_comment = "[" in cell
    return bool(re.search(r"\d{4}", cell)) and has_time_of_day(cell) and not is_our_comment


def _harmless(cell: str) -> str:
    """A student's text, which no spreadsheet takes for a formula. It keeps its line breaks."""
    if cell.lstrip().startswith(("=", "+", "-", "@")) and cell != "-":
        return f"'{cell}"
    return cell


def _comment(cell: str, row: Row) -> str:
    """Our comment in an empty cell, or in place of our earlier one. A teacher's words stay."""
    marks = [f"{id} {score}" for id, score in row.counted.items() if score is not None]
    if not marks:
        return cell
    comment = ", ".join(marks) + "."
    if row.note:
        comment += " [" + row.note.replace("[", "(").replace("]", ")") + "]"
    comment = as_written(html.escape(comment, quote=False))
    if not cell.strip():
        return comment
    question = "|".join(re.escape(id) for id in row.counted)
    mark = rf"(?:{question}) -?\d+(?:\.\d+)?"
    earlier = re.match(rf"{mark}(?:, {mark})*\.(?: \[[^][]*\])?(?!\S)", cell)
    if earlier:
        return comment + cell[earlier.end() :]
    return cell


def _folders_of(groups: list[str], handins: Sequence[Handin]) -> dict[int, Handin]:
    """For each cell that names a group, that group's folder, if only one fits."""
    folders: dict[str, Handin] = {}
    # A folder's name lacks some punctuation, but `Team 1.1` is not `Team 11`. So the closer
    # spelling comes last, and overrules the looser.
    for spelling in (heading_key, _with_plain_spaces):
        in_sheet = Counter(spelling(group) for group in {group.strip() for group in groups})
        in_download = Counter(spelling(handin.name) for handin in handins)
        named = {spelling(handin.name): handin for handin in handins}
        for group in set(groups):
            key = spelling(group)
            if key and in_sheet[key] == 1 and in_download[key] == 1:
                folders[group] = named[key]
    return {n: folders[group] for n, group in enumerate(groups) if group in folders}


def _with_plain_spaces(name: str) -> str:
    return " ".join(folded(name).replace("_", " ").split())


def _count_folders(found: dict[int, Handin]) -> int:
    return len({handin.id for handin in found.values()})
