"""The class list, and which hand-in is whose."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from grader.classroom.intake.download import Handin
from grader.classroom.policy.rules import Policy
from grader.classroom.roster.rows import remarks
from grader.classroom.roster.spellings import (
    FolderNames,
    folded,
    id_in,
    letters,
    loose,
    orders,
    share_no_word,
)
from grader.classroom.tables import Table, read_table
from grader.course.errors import choose_from

EMAILS = ("email", "email address")
IDS = (
    *("id", "student id", "sid", "student number", "student no", "id number", "identifier"),
    *("user id", "sis user id", "org defined id", "username", "login", "login id", "sis login id"),
    *("netid", "github username", "github", *EMAILS),
)
NAMES = ("name", "full name", "student", "student name")
FIRST_NAMES = ("first name", "given name", "first")
LAST_NAMES = ("last name", "surname", "family name", "last")
TEAMS = ("team", "team name", "project team", "project group")
GROUPS = ("group", "group name", "group id")
"""Unlike `TEAMS`, these may head tutorial groups, whose members each hand in their own work."""
HEADINGS = (*IDS, *NAMES, *FIRST_NAMES, *LAST_NAMES)
NO_GROUP = re.compile(
    r"(?i)\W*(0|n/?a|nan|null|no|none( yet)?|no (group|team|partner)( yet)?|default group"
    r"|solo|alone|individual|tb[acd]|pending|unknown|(un|not )assigned|dropped|withdrawn)?\W*"
)
NOT_PEOPLE = re.compile(r"(?i)points\s+possible|^\s*(muted|manual\s+posting|totals?)\s*$")


class Person(NamedTuple):
    """A row of a roster or a sheet. The id to show comes first."""

    ids: tuple[str, ...]
    name: str

    @property
    def id(self) -> str:
        if self.ids:
            return self.ids[0]
        return self.name


class Roster(NamedTuple):
    """It is empty if the class has none."""

    people: Sequence[Person] = ()
    groups: Mapping[Person, str] = {}
    """The name of each person's group."""
    table: Table | None = None
    by_row: Sequence[Person | None] = ()
    heading: str = ""
    """That of the column of groups."""
    are_teams: bool = False
    """Whether the instructor has said that each of those groups hands in one submission."""
    added: Collection[Person] = ()
    """Those of `people` who are not in the file, but in Moodle's worksheet."""


def load_roster(path: Path | None, handins: Sequence[Handin], policy: Policy) -> Roster:
    """A column that holds the ids of `handins` is a column of ids, whatever its heading."""
    if not path:
        if isinstance(policy.file.groups, str):
            raise policy.error("`groups` names a roster's column. Give --roster.", "groups")
        return Roster()
    table = read_table(path, HEADINGS)
    column = _column_of_ids(table, handins)
    if column is None and not table.columns(*HEADINGS):
        raise table.error("No column names the students. Head one `id`, `email` or `name`.")
    by_row = people_of(table, column)
    if not any(by_row):
        raise table.error("It lists no students. Save it again, or do without: --forget roster")
    roster = Roster(_distinct_people(table, by_row, handins), table=table, by_row=by_row)
    if isinstance(policy.file.groups, tuple):
        return roster
    return _with_groups(roster, table, policy.file.groups)


def _distinct_people(
    table: Table, by_row: Sequence[Person | None], handins: Sequence[Handin]
) -> list[Person]:
    listed = [person for person in by_row if person]
    no_students = remarks(listed) - pair(listed, handins).keys()
    people = []
    by_id: dict[str, Person] = {}
    for n, person in enumerate(listed):
        if n in no_students or by_id.get(person.id) == person:
            continue
        if person.ids:  # A student may be listed twice, but only an id can show that.
            if person.id in by_id:
                raise table.error(f"Two different rows have the id '{person.id}'. Correct one.")
            by_id[person.id] = person
        people.append(person)
    return people


def _with_groups(roster: Roster, table: Table, heading: str | None) -> Roster:
    """With the groups of the column that the policy names, or else of a usual one."""
    column = table.column(*TEAMS, *GROUPS)
    if heading:
        column = table.column(heading)
    if column is None and heading:
        fault = f"It has no column '{heading}', which the policy's `groups` names."
        raise table.error(f"{fault} {choose_from(heading, table.header)}")
    if column is None:
        return roster
    groups = {}
    for person, row in zip(roster.by_row, table.rows, strict=True):
        if person and not NO_GROUP.fullmatch(row[column].strip()):
            groups[person] = row[column].strip()
    are_teams = bool(heading) or column == table.column(*TEAMS)
    return roster._replace(groups=groups, heading=table.header[column].strip(), are_teams=are_teams)


def _column_of_ids(table: Table, handins: Sequence[Handin]) -> int | None:
    """The column that tells more of the hand-ins apart than any whose heading is known."""
    rows = list(dict.fromkeys(map(tuple, table.rows)))
    columns = [[row[n] for row in rows] for n in range(len(table.header))]
    folders = FolderNames([handin.id for handin in handins])
    owners = [_rows_of(handins, cells, folders) for cells in columns]
    most = max(map(len, owners))
    best = [n for n, found in enumerate(owners) if len(found) == most]
    known = table.columns(*HEADINGS)
    if not most or 2 * most < min(len(handins), len(rows)) or set(best) & set(known):
        return None
    first, *others = [n for n in best if not _numbers_the_rows(columns[n])] or best[:1]
    if not known and _is_an_id(table.header[first], handins):
        return None  # There is no header, and this is the first student.
    for other in others:
        if owners[other] != owners[first]:
            both = f"'{table.header[first]}' and '{table.header[other]}'"
            raise table.error(f"The columns {both} both fit the ids. Head the right one `id`.")
    return first


def _rows_of(handins: Sequence[Handin], cells: list[str], folders: FolderNames) -> dict[str, int]:
    """The row of each hand-in that exactly one of the cells fits, by the hand-in's id."""
    index = index_of([loose(id_in(cell))] for cell in cells)
    inside = folders.ids(index)
    found = {}
    for handin in handins:
        rows = _look_up(index, map(loose, (handin.id, *handin.aliases, inside.get(handin.id, ""))))
        if len(rows) == 1:
            found[handin.id] = min(rows)
    return found


def _numbers_the_rows(cells: list[str]) -> bool:
    return all(cell.strip() == str(n) for n, cell in enumerate(cells, 1))


def _is_an_id(cell: str, handins: Sequence[Handin]) -> bool:
    key = loose(id_in(cell))
    ids = {loose(id) for handin in handins for id in (handin.id, *handin.aliases)}
    return key in ids or bool(re.search(r"\d\d", key))


def people_of(table: Table, id_column: int | None = None) -> list[Person | None]:
    """One for each row, or None where the row is no student's."""
    id_columns = table.columns(*IDS)
    if id_column is not None:  # An address is the least likely to be the id that is shown.
        id_columns.insert(len(id_columns) - len(table.columns(*EMAILS)), id_column)
    name_columns = _name_columns(table)
    participants = _participants(table)
    people: list[Person | None] = []
    for row in table.rows:
        ids = [id_in(row[n]) for n in id_columns] + [participants.get(row[0], "")]
        words = " ".join(row[n] for n in name_columns).split()
        person = Person(tuple(dict.fromkeys(filter(None, ids))), " ".join(words))
        if letters(person.id) and not NOT_PEOPLE.search(person.id):
            people.append(person)
        else:
            people.append(None)
    return people


def _name_columns(table: Table) -> list[int]:
    parts = table.columns(*FIRST_NAMES)[:1] + table.columns(*LAST_NAMES)[:1]
    if len(parts) == 2:
        return parts
    return table.columns(*NAMES)[:1] or parts


def _participants(table: Table) -> dict[str, str]:
    """The number in each first cell, if all follow one long word: Moodle's, in any language."""
    words = set()
    numbers = {}
    for row in table.rows:
        match = re.fullmatch(r"(\D{8,})(\d+)\s*", row[0])
        if not match:
            return {}
        words.add(match[1])
        numbers[row[0]] = match[2]
    if len(table.rows) > 1 and len(words) == 1:
        return numbers
    return {}


def pair(people: Sequence[Person], handins: Sequence[Handin]) -> dict[int, Handin]:
    """Each person's hand-in, by the person's index. A match in any doubt is not made."""
    exact = index_of(map(folded, person.ids) for person in people)
    similar = index_of(map(loose, person.ids) for person in people)
    named = index_of(orders(person.name) for person in people)
    inside = FolderNames([handin.id for handin in handins]).ids(similar)
    sure: dict[int, list[Handin]] = {}
    by_name_alone: dict[int, list[Handin]] = {}
    for handin in handins:
        ids = (handin.id, *handin.aliases)
        by_id = _look_up(exact, map(folded, ids)) or _look_up(similar, map(loose, ids))
        if not by_id and handin.id in inside:
            by_id = exact.get(inside[handin.id]) or similar.get(loose(inside[handin.id]), set())
        by_name = named.get(letters(handin.name or handin.id), set())
        # A system's own number for one student may be the roster's number for another.
        if by_id and by_name and handin.name:
            found = by_id & by_name
        else:
            found = by_id or by_name
        if len(found) == 1 and by_id:
            sure.setdefault(min(found), []).append(handin)
        elif len(found) == 1:
            by_name_alone.setdefault(min(found), []).append(handin)
    return {n: claims[0] for n, claims in (by_name_alone | sure).items() if len(claims) == 1}


def names_differ(person: Person, handin: Handin) -> bool:
    """Whether both have a name, and no word of the roster's is in the download's."""
    return letters(handin.name) != "participant" and share_no_word(person.name, handin.name)


def index_of(keys: Iterable[Iterable[str]]) -> dict[str, set[int]]:
    """From the keys of each item, the positions of the items that have each key."""
    index: dict[str, set[int]] = {}
    for n, own in enumerate(keys):
        for key in filter(None, own):
            index.setdefault(key, set()).add(n)
    return index


def _look_up(index: dict[str, set[int]], keys: Iterable[str]) -> set[int]:
    return next((index[key] for key in keys if key in index), set())
