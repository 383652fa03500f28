"""The class list, and which hand-in is whose."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from grader.classroom.intake.download import Handin
from grader.classroom.policy.rules import Policy
from grader.classroom.roster.rows import remarks
from grader.classroom.roster.spellings import (
    FolderNames,
    folded,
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
GROUPS = ("group", "team", "group name", "team name", "group id", "project group")
HEADINGS = (*IDS, *NAMES, *FIRST_NAMES, *LAST_NAMES)
NO_GROUP = re.compile(
    r"(?i)\W*(0|n/?a|none|no (group|team)|solo|alone|individual|default group)?\W*"
)
NOT_PEOPLE = re.compile(r"(?i)points\s+possible|^\s*(muted|manual\s+posting|totals?)\s*$")


class Person(NamedTuple):
    ids: tuple[str, ...]
    name: str

    @property
    def id(self) -> str:
        return self.ids[0] if self.ids else self.name


class Roster(NamedTuple):
    """It is empty if the class has none."""

    people: Sequence[Person] = ()
    groups: Mapping[Person, str] = {}
    """The name of each person's group."""
    table: Table | None = None
    by_row: Sequence[Person | None] = ()


def load_roster(
    path: Path | None, handins: Sequence[Handin], policy: Policy, warnings: list[str]
) -> Roster:
    """A column that holds the ids of `handins` is a column of ids, whatever its heading."""
    heading = policy.file.groups
    if not path:
        if isinstance(heading, str):
            raise policy.error("`groups` names a roster's column. Give --roster.", "groups")
        return Roster()
    table = read_table(path, HEADINGS)
    warnings += table.warnings
    column = _column_of_ids(table, handins, warnings)
    if column is None and not table.columns(*HEADINGS):
        raise table.error("No column names the students. Head one `id`, `email` or `name`.")
    by_row = people_of(table, column)
    listed = list(filter(None, by_row))
    others = remarks(listed) - pair(listed, handins).keys()
    listed = [person for n, person in enumerate(listed) if n not in others]
    # A student may be listed twice, but only an id can show that.
    people = list({person if person.ids else n: person for n, person in enumerate(listed)}.values())
    if repeated := _repeated(person.id for person in people if person.ids):
        raise table.error(f"Two different rows have the id '{repeated[0]}'. Correct one.")
    if repeated := _repeated(person.name for person in people if not person.ids):
        warnings.append(
            f"{path.name}: Rows with the same name and no id count as different students: "
            f"{', '.join(repeated)}. Add a column headed `id` to tell them apart."
        )
    groups = {} if isinstance(heading, tuple) else _groups(table, by_row, heading)
    return Roster(people, groups, table, by_row)


def read_roster(
    path: Path, handins: Sequence[Handin] = (), warnings: list[str] | None = None
) -> list[Person]:
    return [*load_roster(path, handins, Policy(), [] if warnings is None else warnings).people]


def _groups(
    table: Table, by_row: Sequence[Person | None], heading: str | None
) -> dict[Person, str]:
    """From the column of that heading, or of a usual one."""
    column = table.column(heading) if heading else table.column(*GROUPS)
    if column is None:
        if heading:
            fault = f"It has no column '{heading}', which the policy's `groups` names."
            raise table.error(f"{fault} {choose_from(heading, table.header)}")
        return {}
    named = zip(by_row, (row[column].strip() for row in table.rows), strict=True)
    return {person: name for person, name in named if person and not NO_GROUP.fullmatch(name)}


def _repeated(texts: Iterable[str]) -> list[str]:
    return [text for text, n in Counter(texts).items() if n > 1]


def _column_of_ids(table: Table, handins: Sequence[Handin], warnings: list[str]) -> int | None:
    """The column that tells more of the hand-ins apart than any whose heading is known."""
    rows = list(dict.fromkeys(map(tuple, table.rows)))
    folders = FolderNames([handin.id for handin in handins])
    keys = {handin.id: [loose(id) for id in (handin.id, *handin.aliases)] for handin in handins}

    def owners(column: int) -> dict[str, int]:
        index = index_of([loose(_id(row[column]))] for row in rows)
        inside = folders.ids(index)
        found = {id: _look_up(index, [*keys[id], loose(inside.get(id, ""))]) for id in keys}
        return {id: min(own) for id, own in found.items() if len(own) == 1}

    def counts_rows(column: int) -> bool:
        return all(row[column].strip() == str(n) for n, row in enumerate(rows, 1))

    found, known = [owners(n) for n in range(len(table.header))], table.columns(*HEADINGS)
    most = max(map(len, found))
    best = sorted((n for n, own in enumerate(found) if len(own) == most), key=counts_rows)
    if not most or 2 * most < min(len(handins), len(rows)) or set(best) & set(known):
        return None
    heading = loose(_id(table.header[best[0]]))
    if not known and (re.search(r"\d\d", heading) or any(heading in own for own in keys.values())):
        return None  # There is no header, and this is the first student.
    if rivals := [n for n in best if found[n] != found[best[0]] and not counts_rows(n)]:
        warnings.append(
            f"{table.path.name}: The ids were taken from the column '{table.header[best[0]]}', but "
            f"'{table.header[rivals[0]]}' fits as well. Head the right one `id`."
        )
    return best[0]


def people_of(table: Table, id_column: int | None = None) -> list[Person | None]:
    """One for each row, or None where the row is no student's."""
    ids = table.columns(*IDS)
    if id_column is not None:
        ids.insert(len(ids) - len(table.columns(*EMAILS)), id_column)
    parts = table.columns(*FIRST_NAMES)[:1] + table.columns(*LAST_NAMES)[:1]
    names = table.columns(*NAMES)[:1]
    names = parts if len(parts) == 2 or not names else names
    numbers = _participants(table)

    def person(row: list[str]) -> Person | None:
        cells = (_id(row[n]) for n in ids)
        own = dict.fromkeys(filter(None, (*cells, numbers.get(row[0]))))
        found = Person(tuple(own), " ".join(" ".join(row[n] for n in names).split()))
        return found if letters(found.id) and not NOT_PEOPLE.search(found.id) else None

    return [person(row) for row in table.rows]


def _id(cell: str) -> str:
    """Moodle writes `Participant 5513`, Brightspace `#5513`, and a spreadsheet `'5513`."""
    id = re.sub(r"^(?:Participant\s|[#'])", "", " ".join(cell.split()))
    return re.sub(r"^(\d+)\.0$", r"\1", id)


def _participants(table: Table) -> dict[str, str]:
    """The number in each first cell, if all follow one long word: Moodle's, in any language."""
    found = [re.fullmatch(r"(\D{8,})(\d+)\s*", row[0]) for row in table.rows]
    one_word = len(found) > 1 and len({match and match[1] for match in found}) == 1
    return {match[0]: match[2] for match in found if match and one_word}


def pair(people: Sequence[Person], handins: Sequence[Handin]) -> dict[int, Handin]:
    """Each person's hand-in, by the person's index. A match in any doubt is not made."""
    exact = index_of(map(folded, person.ids) for person in people)
    similar = index_of(map(loose, person.ids) for person in people)
    named = index_of(orders(person.name) for person in people)
    inside = FolderNames([handin.id for handin in handins]).ids(similar)
    claims: dict[int, list[tuple[bool, Handin]]] = {}
    for handin in handins:
        ids = (handin.id, *handin.aliases)
        by_id = _look_up(exact, map(folded, ids)) or _look_up(similar, map(loose, ids))
        by_name = named.get(letters(handin.name or handin.id), set())
        if not by_id and (id := inside.get(handin.id)):
            by_id = exact.get(id) or similar.get(loose(id), set())
        # A system's own number for one student may be the roster's number for another.
        found = by_id & by_name if by_id and by_name and handin.name else by_id or by_name
        if len(found) == 1:
            claims.setdefault(min(found), []).append((bool(by_id), handin))
    paired = {}
    for n, claimed in claims.items():
        best = [handin for sure, handin in claimed if sure] or [handin for _, handin in claimed]
        if len(best) == 1:
            paired[n] = best[0]
    return paired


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
