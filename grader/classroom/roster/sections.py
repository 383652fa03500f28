"""Which sections of the class each student is in, by the student's id."""

from collections.abc import Sequence

from grader.classroom.gradebook.sheets import Sheet
from grader.classroom.roster.people import Person, Roster
from grader.classroom.roster.rows import MAX_LABEL, SECTION
from grader.classroom.roster.students import Student
from grader.classroom.tables import Table

SECTIONS = (
    *("section", "sections", "section name", "section number", "section id", "course section"),
    *("lab section", "discussion section", "tutorial", "tutorial group", "recitation"),
)


def roster_sections(roster: Roster, students: Sequence[Student]) -> dict[str, list[str]]:
    ids = {student.person: student.handin.id for student in students if student.person}
    owners = [person and ids.get(person) for person in roster.by_row]
    return _sections(roster.table, owners) if roster.table else {}


def sheet_sections(sheet: Sheet, students: Sequence[Student]) -> dict[str, list[str]]:
    """A row that was not filled in is still a student's if the roster has its id."""
    known = {id: s.handin.id for s in students if s.person for id in s.person.ids}
    filled = {own: id for id, own in sheet.ids.items()}

    def owner(person: Person) -> str | None:
        return filled.get(person.id) or next(filter(None, map(known.get, person.ids)), None)

    return _sections(sheet.table, [person and owner(person) for person in sheet.people])


def _sections(table: Table, ids: Sequence[str | None]) -> dict[str, list[str]]:
    """From a column, or else from title rows such as `Section A`. `ids` are those of the rows."""
    column, title = table.column(*SECTIONS), ""
    found: dict[str, list[str]] = {}
    for id, row in zip(ids, table.rows, strict=True):
        if id is None:
            first = next(filter(str.strip, row), "")[:MAX_LABEL]
            title = first if SECTION.fullmatch(first) else title
        elif name := " ".join((title if column is None else row[column]).split()):
            found[id] = sorted({*found.get(id, ()), name})
    return found
