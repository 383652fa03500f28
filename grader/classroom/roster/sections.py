"""Which sections of the class each student is in, by the student's id."""

from collections.abc import Mapping, Sequence

from grader.classroom.roster.people import Person, Roster
from grader.classroom.roster.rows import MAX_LABEL, SECTION
from grader.classroom.roster.students import Student
from grader.classroom.tables import Table

SECTIONS = (
    *("section", "sections", "section name", "section number", "section id", "course section"),
    *("lab section", "discussion section", "tutorial", "tutorial group", "recitation"),
)


def roster_sections(roster: Roster, students: Sequence[Student]) -> dict[str, list[str]]:
    if not roster.table:
        return {}
    ids = {student.person: student.handin.id for student in students if student.person}
    owners = [person and ids.get(person) for person in roster.by_row]
    return _sections(roster.table, owners)


def sheet_sections(
    table: Table,
    people: Sequence[Person | None],
    filled: Mapping[str, str],
    students: Sequence[Student],
) -> dict[str, list[str]]:
    """`filled` has the sheet's id of each student whose row was filled in.

    Any other row is still a student's if the roster has its id.
    """
    owners = {id: s.handin.id for s in students if s.person for id in s.person.ids}
    owners |= {own: id for id, own in filled.items()}
    ids = []
    for person in people:
        owner = None
        if person:
            owner = next((owners[id] for id in person.ids if id in owners), None)
        ids.append(owner)
    return _sections(table, ids)


def _sections(table: Table, ids: Sequence[str | None]) -> dict[str, list[str]]:
    """From a column, or else from title rows such as `Section A`. `ids` are those of the rows."""
    column = table.column(*SECTIONS)
    title = ""
    found: dict[str, list[str]] = {}
    for id, row in zip(ids, table.rows, strict=True):
        if id is None:
            first = next(filter(str.strip, row), "")[:MAX_LABEL]
            if SECTION.fullmatch(first):
                title = first
            continue
        name = title
        if column is not None:
            name = row[column]
        if name.strip():
            found[id] = sorted({*found.get(id, ()), " ".join(name.split())})
    return found
