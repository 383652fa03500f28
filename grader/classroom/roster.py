"""The class list, and which hand-in is whose."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from grader.classroom.intake import Handin
from grader.classroom.tables import Table, read_table

IDS = (
    *("id", "student id", "sid", "student number", "student no", "id number", "identifier"),
    *("user id", "sis user id", "org defined id", "username", "login", "login id", "sis login id"),
    *("netid", "github username", "github", "email", "email address"),
)
NAMES = ("name", "full name", "student", "student name")
FIRST_NAMES = ("first name", "given name", "first")
LAST_NAMES = ("last name", "surname", "family name", "last")
HEADINGS = (*IDS, *NAMES, *FIRST_NAMES, *LAST_NAMES)
NOT_PEOPLE = re.compile(r"(?i)points\s+possible|^\s*(muted|manual\s+posting|totals?)\s*$")


class Person(NamedTuple):
    ids: tuple[str, ...]
    name: str

    @property
    def id(self) -> str:
        return self.ids[0] if self.ids else self.name


def read_roster(path: Path) -> list[Person]:
    table = read_table(path, HEADINGS)
    if not table.columns(*HEADINGS):
        raise table.error("No column names the students. Head one `id`, `email` or `name`.")
    people = list(dict.fromkeys(filter(None, people_of(table))))
    if repeated := [id for id, n in Counter(person.id for person in people).items() if n > 1]:
        raise table.error(f"Two different rows have the id '{repeated[0]}'. Correct one.")
    return people


def people_of(table: Table) -> list[Person | None]:
    """One for each row, or None where the row is no student's."""
    ids = table.columns(*IDS)
    parts = table.columns(*FIRST_NAMES)[:1] + table.columns(*LAST_NAMES)[:1]
    names = table.columns(*NAMES)[:1]
    names = parts if len(parts) == 2 or not names else names
    numbers = _participants(table)

    def person(row: list[str]) -> Person | None:
        # Moodle writes `Participant 5513`, Brightspace `#5513`, and a spreadsheet `'5513`.
        cells = (re.sub(r"^(?:Participant\s|[#'])", "", row[n].strip()) for n in ids)
        cells = (re.sub(r"^(\d+)\.0$", r"\1", cell) for cell in cells)
        own = dict.fromkeys(filter(None, (*cells, numbers.get(row[0]))))
        found = Person(tuple(own), " ".join(" ".join(row[n] for n in names).split()))
        return found if _letters(found.id) and not NOT_PEOPLE.search(found.id) else None

    return [person(row) for row in table.rows]


def _participants(table: Table) -> dict[str, str]:
    """The number in each first cell, if all follow one long word: Moodle's, in any language."""
    found = [re.fullmatch(r"(\D{8,})(\d+)\s*", row[0]) for row in table.rows]
    one_word = len(found) > 1 and len({match and match[1] for match in found}) == 1
    return {match[0]: match[2] for match in found if match and one_word}


def pair(people: Sequence[Person], handins: Sequence[Handin]) -> dict[int, Handin]:
    """Each person's hand-in, by the person's index. A match in any doubt is not made."""
    exact = _index(people, lambda person: map(folded, person.ids))
    loose = _index(people, lambda person: map(_loose, person.ids))
    named = _index(people, lambda person: _spellings(person.name))
    claims: dict[int, list[tuple[bool, Handin]]] = {}
    for handin in handins:
        ids = (handin.id, *handin.aliases)
        by_id = _look_up(exact, map(folded, ids)) or _look_up(loose, map(_loose, ids))
        by_name = named.get(_letters(handin.name or handin.id), set())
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
    words, theirs = [_letters(word) for word in person.name.split()], _letters(handin.name)
    anonymous = theirs in ("", "participant")
    return bool(words) and not anonymous and not any(word and word in theirs for word in words)


def folded(text: str) -> str:
    return unicodedata.normalize("NFC", text).casefold().strip()


def _index(
    people: Sequence[Person], keys: Callable[[Person], Iterable[str]]
) -> dict[str, set[int]]:
    index: dict[str, set[int]] = {}
    for n, person in enumerate(people):
        for key in filter(None, keys(person)):
            index.setdefault(key, set()).add(n)
    return index


def _look_up(index: dict[str, set[int]], keys: Iterable[str]) -> set[int]:
    return next((index[key] for key in keys if key in index), set())


def _loose(id: str) -> str:
    """Without an address's domain, and without the zeros that a spreadsheet drops or adds."""
    id = folded(id).partition("@")[0]
    return id.lstrip("0") if id.isdecimal() else id


def _spellings(name: str) -> list[str]:
    """With the family name first or last, wherever it starts."""
    words = name.replace(",", " ").split()[:10]
    return [_letters("".join(words[n:] + words[:n])) for n in range(len(words))]


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name.casefold())))
