"""Fill in the sheet that the instructor downloaded from Canvas or Moodle."""

import html
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from grader.classroom.gradebook.rows import Row
from grader.classroom.intake.download import Handin
from grader.classroom.roster.people import HEADINGS, NAMES, Person, names_differ, pair, people_of
from grader.classroom.roster.rows import is_label
from grader.classroom.roster.spellings import folded, letters, share_no_word
from grader.classroom.tables import heading_key, parse_number, read_table, to_csv
from grader.course.errors import choose_from
from grader.record import points
from grader.reports.remarks import Remark

ASSIGNMENT = re.compile(r"(.*?)\s*[(\uff08](\d+)[)\uff09]\s*")
CANVAS_SETTINGS = re.compile("pointspossible|muted|posting")
"""The rows below Canvas's header. It would take any other row for a student's."""


class Sheet:
    """Reading it checks it, so that a wrong sheet is found before any grading."""

    system = ""
    grade: int

    def __init__(self, path: Path, scale: bool) -> None:
        self.table = read_table(path, (*HEADINGS, "section", "grade", "maximum grade"))
        self.scale = scale
        self.people = people_of(self.table)
        self.ids: dict[str, str] = {}
        """Once it is filled in, each student's id here by their id in the grades."""

    def fill(self, rows: Sequence[Row], system: str, warnings: list[str]) -> bytes:
        """`system` is where the submissions came from."""
        scored = [r for r in rows if r.score is not None and (r.status != "missing" or _given(r))]
        warnings += self.table.warnings
        own = system == self.system
        found = self._own(scored) if own else self._foreign(rows, scored)
        if own:  # Whoever handed in nothing has the roster's id, which may be another.
            taken = {row.student.handin.id for row in found.values()}
            listed = [r for r in scored if r.student.group or r.status == "missing"]
            listed = [r for r in listed if r.student.handin.id not in taken]
            found = self._foreign(listed, listed) | found
        shared = self._groups(scored) if own else {}
        taken = {row.student.handin.id for row in shared.values()}
        found = {n: row for n, row in found.items() if row.student.handin.id not in taken}
        placed = taken | {row.student.handin.id for row in found.values()}
        found = shared | {n: r for n, r in found.items() if self._agrees(n, r, own, warnings)}
        if lost := [row.student.handin.id for row in scored if row.student.handin.id not in placed]:
            fault = f"Not found in {self.table.path.name}, so not filled in: "
            warnings.append(Remark(fault, lost))
        self.ids = {r.student.handin.id: p.id for n, r in found.items() if (p := self.people[n])}
        lines, remarks = [self.table.header], set[str]()
        for n, cells in enumerate(map(list, self.table.rows)):
            if n in found:
                self._enter(cells, found[n], remarks)
            # In Canvas an empty cell counts as a change, so those students are left out.
            settings = not self.people[n] and CANVAS_SETTINGS.search(heading_key("".join(cells)))
            if n in found or settings or self.system == "moodle":
                lines.append(cells)
        warnings += sorted(remarks)
        # Canvas takes no other separator, and Moodle would have to be told.
        return to_csv(lines, ";" if self.table.separator == ";" else ",")

    def _own(self, rows: Sequence[Row]) -> dict[int, Row]:
        by_id = {row.student.handin.id: row for row in rows}
        return {n: by_id[p.id] for n, p in enumerate(self.people) if p and p.id in by_id}

    def _groups(self, rows: Sequence[Row]) -> dict[int, Row]:
        """The group's row for each member, where the sheet names the groups."""
        return {}

    def _foreign(self, rows: Sequence[Row], scored: Sequence[Row]) -> dict[int, Row]:
        handins = [
            handin._replace(aliases=(*handin.aliases, *person.ids), name=handin.name or person.name)
            if person
            else handin
            for handin, person in ((row.student.handin, row.student.person) for row in rows)
        ]
        by_id = {row.student.handin.id: row for row in scored}
        paired = pair([person or Person((), "") for person in self.people], handins)
        return {n: by_id[handin.id] for n, handin in paired.items() if handin.id in by_id}

    def _agrees(self, n: int, row: Row, own: bool, warnings: list[str]) -> bool:
        """This file is uploaded as it is, so a number that two students may share is not enough."""
        person, handin, listed = self.people[n], row.student.handin, row.student.person
        assert person is not None
        if listed and share_no_word(person.name, listed.name):
            other, entered = f"'{listed.name}' in the roster", False
        elif row.student.group and own:
            return True
        elif names_differ(person, handin) and not self._is_anonymous(n, handin.name):
            # Canvas gives a group's work the group's name and the id of one member.
            other, entered = f"'{handin.name}' in the download", own and self.system == "canvas"
        else:
            return True
        outcome = (
            "The score is filled in for that student only. If this is a group, add the others."
            if entered
            else "The score is not filled in. Correct the name or the id, or enter it yourself."
        )
        place = self.table.path.name
        doubt = f" is {other}, but '{person.name}' in {place}. {outcome}"
        warnings.append(Remark("", [handin.id], doubt))
        return entered

    def _is_anonymous(self, n: int, name: str) -> bool:
        return False

    def _enter(self, cells: list[str], row: Row, remarks: set[str]) -> None:
        assert row.score is not None
        name, id = self.table.path.name, row.student.handin.id
        if cells[self.grade].strip().upper() == "EX":
            remarks.add(f"{id} is excused in {name}, and stays so.")
            return
        written, score = self._maximum(cells), row.score
        maximum = self._number(written)
        if self.scale and maximum and row.max_score and maximum != row.max_score:
            score *= maximum / row.max_score
            remarks.add(f"Scores in {name} are scaled from {row.max_score} to {points(maximum)}.")
        if self.system == "moodle" and maximum and points(score) > maximum:
            remarks.add(f"Moodle takes no grade above its maximum, so {id} has that in {name}.")
            score = maximum
        comma = re.search(r",\d\d?$", written.strip())
        cells[self.grade] = str(points(score)).replace(".", "," if comma else ".")

    def _maximum(self, cells: list[str]) -> str:
        raise NotImplementedError

    def _number(self, text: str) -> float | None:
        """Three digits after the last mark might be decimals or thousands."""
        match = re.fullmatch(
            r"(\d+|\d+(?:[.,\s']\d{3})+(?=[.,]))(?:[.,](\d\d?|\d{4,}))?", text.strip()
        )
        if not match and text.strip() and self.scale:
            fix = "Write it like 25 or 12.50, or give --no-scale."
            raise self.table.error(f"The maximum of points, '{text[:50]}', is not clear. {fix}")
        return float(re.sub(r"\D", "", match[1]) + "." + (match[2] or "0")) if match else None


class CanvasSheet(Sheet):
    system = "canvas"

    def __init__(self, path: Path, column: str | None, title: str, scale: bool) -> None:
        super().__init__(path, scale)
        if len(self.table.columns("id", "section")) < 2:
            raise self.table.error("It lacks `ID` or `Section`. Export the gradebook from Canvas.")
        choices = {
            n: heading
            for n, heading in enumerate(self.table.header)
            if n not in self.table.columns(*HEADINGS, "section", "integration id", "root account")
            and heading.strip()
            and not re.search(r"(?i)(current|final) (score|points|grade)", heading)
        }
        wanted = folded(column or title)
        fitting = [n for n, heading in choices.items() if wanted in _names_of(heading)]
        if len(fitting) != 1:  # Even a lone column may be another assignment's.
            if not choices:
                raise self.table.error("It has no assignment. Create one, and export again.")
            fix = choose_from(column or title, choices.values())
            raise self.table.error(f"Name the assignment's column with --column. {fix}")
        self.grade = fitting[0]
        limits = (r for r in self.table.rows if "pointspossible" in heading_key("".join(r)))
        self._possible = next((row[self.grade] for row in limits), "")
        self._number(self._possible)

    @property
    def assignment(self) -> list[str]:
        """Its title and its number."""
        return _names_of(self.table.header[self.grade])

    def _maximum(self, cells: list[str]) -> str:
        return self._possible


class MoodleSheet(Sheet):
    system = "moodle"

    def __init__(self, path: Path, column: str | None, scale: bool) -> None:
        super().__init__(path, scale)
        identifier = self._identifier = self.table.column("identifier") or 0
        # Titles and totals that were typed into the sheet.
        ids = [cells[identifier] for cells in self.table.rows]
        if kept := [n for n, id in enumerate(ids) if re.search(r"\d", id) and not is_label(id)]:
            self.table = self.table.only(kept)
            self.people = people_of(self.table)
        table = self.table
        grade = table.column(column or "grade")
        if grade is None:
            fix = choose_from(column or "Grade", table.header)
            raise table.error(f"Name the column of grades with --column. {fix}")
        self.grade = grade
        # Headings are translated, but the order of the columns is not.
        self._limit = table.column("maximum grade") or min(grade + 1, len(table.header) - 1)
        names = self._translated_names()
        for n, cells in enumerate(table.rows):
            number = re.fullmatch(r"\D+(\d+)\s*", cells[identifier])
            if not number:
                raise table.error(
                    f"'{cells[identifier][:50]}' is not an identifier like `Participant 5513`. "
                    "Download the grading worksheet from the assignment."
                )
            self._number(self._maximum(cells))
            person = self.people[n] or Person((), "")
            others = (id for id in person.ids if id not in (number[1], cells[identifier].strip()))
            self.people[n] = Person((number[1], *others), person.name or names[n])

    def _translated_names(self) -> list[str]:
        """They follow the identifier. With blind marking the status does, which many share."""
        table, column = self.table, self._identifier + 1
        names = [cells[column] if column < self.grade else "" for cells in table.rows]
        varied = 2 * len(set(names)) > len(names) and column != table.column("status", "group")
        return names if varied else [""] * len(names)

    def _groups(self, rows: Sequence[Row]) -> dict[int, Row]:
        by_id = {row.student.handin.id: row for row in rows}
        teams = self.teams([row.student.handin for row in rows])
        return {n: by_id[handin.id] for n, handin in teams.items()}

    def teams(self, handins: Sequence[Handin]) -> dict[int, Handin]:
        """The group's folder for each member. Its number may be some participant's too."""
        table = self.table
        # The heading is translated, so the column is the one that holds the folders' names.
        # It is after the student's name, and no other such column is nearer to the grade.
        name = table.column(*NAMES) or self._identifier + 1
        columns = table.columns("group") or range(self.grade - 1, name, -1)
        options = (_members([cells[n] for cells in table.rows], handins) for n in columns)
        return max(options, key=lambda found: len(set(map(id, found.values()))), default={})

    def _is_anonymous(self, n: int, name: str) -> bool:
        """Blind marking names each folder by the identifier's word, in the site's language."""
        word = re.sub(r"\d+\s*$", "", self.table.rows[n][self._identifier])
        return letters(name) == letters(word)

    def _enter(self, cells: list[str], row: Row, remarks: set[str]) -> None:
        earlier = parse_number(cells[self.grade])
        super()._enter(cells, row, remarks)
        if (comments := self.table.column("feedback comments")) is None:
            return
        if not cells[comments].strip():
            marks = ", ".join(f"{id} {n}" for id, n in row.counted.items() if n is not None)
            cells[comments] = html.escape(f"{marks}. {row.note}".strip(". ") + ".", quote=False)
        elif earlier not in (None, parse_number(cells[self.grade])):
            remarks.add(
                f"Some grades in {self.table.path.name} have changed, but their feedback comments "
                "were kept and may give the old points. Empty those cells to get new comments."
            )

    def _maximum(self, cells: list[str]) -> str:
        return cells[self._limit] if self._limit != self.grade else ""


def _given(row: Row) -> bool:
    """Whether the staff gave a score to a student who handed in nothing."""
    return bool(row.student.override or row.student.adjustments or row.raw_score)


def _members(groups: list[str], handins: Sequence[Handin]) -> dict[int, Handin]:
    """For each cell that names a group, that group's folder, if only one fits."""
    folders: dict[str, Handin] = {}
    # A folder's name lacks some punctuation, but `Team 1.1` is not `Team 11`.
    for key in (heading_key, lambda name: " ".join(folded(name).replace("_", " ").split())):
        cells = Counter(map(key, {group.strip() for group in groups}))
        names = Counter(key(handin.name) for handin in handins)
        named = {key(handin.name): handin for handin in handins}
        for group in set(groups):
            if key(group) and cells[key(group)] == names[key(group)] == 1:
                folders[group] = named[key(group)]
    return {n: folders[group] for n, group in enumerate(groups) if group in folders}


def _names_of(heading: str) -> list[str]:
    match = ASSIGNMENT.fullmatch(heading)
    return [folded(name) for name in (heading, *(match.groups() if match else ()))]
