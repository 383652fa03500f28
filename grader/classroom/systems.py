"""How each learning system names the entries of its download."""

import os
import re
from collections.abc import Callable, Iterator
from datetime import datetime
from typing import NamedTuple

from grader.classroom import gradescope_export
from grader.classroom.archives import Entry
from grader.classroom.times import MONTHS
from grader.course.errors import CourseError
from grader.decoding import decode


class Upload(NamedTuple):
    """One entry of a download, under the name that the student gave it."""

    id: str
    entry: Entry
    name: str = ""
    time: datetime | None = None
    late: bool = False
    aliases: tuple[str, ...] = ()


Matches = list[tuple[re.Match[str], Entry]]


class System(NamedTuple):
    pattern: str
    uploads: Callable[[Matches, list[Entry]], Iterator[Upload]]
    """From the entries that match, and all the entries."""
    reread: Callable[[Matches], Matches] = list
    """For names that the pattern alone can misread."""


def _canvas(matches: Matches, entries: list[Entry]) -> Iterator[Upload]:
    # Later uploads have higher numbers, and come last so that they replace earlier ones.
    for match, entry in sorted(matches, key=lambda pair: int(pair[0]["upload"] or 0)):
        file = re.sub(r"(?:-\d+|[ _]?\(\d+\))+(?=\.)", "", match["file"] or "text.html")
        late = bool(match["late"])
        yield Upload(match["id"], entry._replace(name=file), match["name"] or "", late=late)


def _with_numbered_groups(matches: Matches) -> Matches:
    """`team_1_4821_903311_x.py` reads in two ways. Uploads have numbers of about one length."""
    pattern = r"(?P<name>[^\W\d]\w*?_\d{1,3})_(?P<late>)(?P<id>\d+)_(?P<upload>\d+)_(?P<file>.+)"
    readings = [(match, re.fullmatch(pattern, entry.name), entry) for match, entry in matches]
    lengths = {
        len(match["upload"]) for match, other, _ in readings if match["upload"] and not other
    }

    def likelier(match: re.Match[str], other: re.Match[str] | None) -> re.Match[str]:
        if not other or match["late"] or other["name"] != f"{match['name']}_{match['id']}":
            return match
        length = len(other["upload"])
        return other if length in lengths or (not lengths and length >= len(other["id"])) else match

    return [(likelier(match, other), entry) for match, other, entry in readings]


def _moodle(matches: Matches, entries: list[Entry]) -> Iterator[Upload]:
    for match, entry in matches:
        file = entry._replace(name=match["file"] or match["kind"])
        yield Upload(match["id"] or match["name"], file, match["name"])


def _blackboard(matches: Matches, entries: list[Entry]) -> Iterator[Upload]:
    """The title and the user name may both hold underscores. A receipt tells them apart."""
    stems = [match["stem"] for match, _ in matches]
    title = os.path.commonprefix(stems).rpartition("_")[0]  # noqa: RUF071
    names = {}
    for match, entry in matches:
        if not match["file"] and entry.open and entry.size < 10**6:
            line = decode(entry.read()).text.partition("\n")[0]
            found = re.search(r": *(.*) \((.+)\)", line)
            if found and match["stem"].endswith(f"_{found[2]}"):
                title, names[found[2]] = match["stem"].removesuffix(f"_{found[2]}"), found[1]
    for match, entry in matches:
        user = match["stem"].removeprefix(f"{title}_")
        time = _time(entry, *map(int, match["time"].split("-")))
        file = entry._replace(name=match["file"] or "receipt.txt")
        yield Upload(user, file, names.get(user, ""), time)


def _brightspace(matches: Matches, entries: list[Entry]) -> Iterator[Upload]:
    for match, entry in matches:
        hour, minute = divmod(int(match["clock"]), 100)
        if match["half"]:
            hour = hour % 12 + 12 * (match["half"].upper() == "PM")
        month = MONTHS.index(match["month"].lower()) + 1
        day = int(match["day"] or match["day_first"])
        time = _time(entry, int(match["year"]), month, day, hour, minute)
        *login, name = match["name"].split(" - ")
        file = entry._replace(name=match["file"] or "upload")
        yield Upload(match["id"], file, name, time, aliases=tuple(login))


def _gradescope(matches: Matches, entries: list[Entry]) -> Iterator[Upload]:
    folders = {entry.name: entry for match, entry in matches if match["id"]}
    metadata = next((entry for match, entry in matches if not match["id"]), None)
    if metadata is None:
        return
    records = gradescope_export.read(metadata)
    emails: dict[str | None, set[str]] = {}
    for person in (person for record in records.values() for person in record.submitters):
        emails.setdefault(person.get("sid"), set()).add(person.get("email", "").lower())
    for folder in folders | records:
        entry = folders.get(folder, Entry(folder, children=list))
        record = records.get(folder, gradescope_export.Record([], None))
        for person in record.submitters or [{}]:
            # Students type their own id, so several may have `N/A` or the same number.
            sid = person.get("sid") if len(emails.get(person.get("sid"), ())) == 1 else None
            ids = tuple(filter(None, (sid, person.get("email"), folder)))
            yield Upload(ids[0], entry, person.get("name", ""), record.time, aliases=ids[1:])


def _time(entry: Entry, *fields: int) -> datetime:
    try:
        return datetime(*fields)  # type: ignore[arg-type]
    except ValueError:
        raise CourseError(
            f"The date in '{entry.name}' does not exist. Correct that name."
        ) from None


SYSTEMS = {
    "gradescope": System(r"submission_(?:(?P<id>\d+)|metadata\.yml)", _gradescope),
    "moodle": System(
        r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_(?P<kind>[a-z]+)(?:_(?P<file>.*))?",
        _moodle,
    ),
    "blackboard": System(
        r"(?P<stem>.+?_.+?)_[^\W\d_]+_(?P<time>\d{4}(?:-\d\d){5})(?:\.txt|_(?P<file>.+))",
        _blackboard,
    ),
    "brightspace": System(
        r"(?i)(?P<id>\d+)-\d+ - (?P<name>.+?) ?- (?:(?P<day_first>\d\d?) )?"
        rf"(?P<month>{'|'.join(MONTHS)})[a-z]*\.?(?: (?P<day>\d\d?))?(?(day_first)|(?(day)|(?!))),? "
        r"(?P<year>\d{4}) (?P<clock>\d{3,4})(?:\s?(?P<half>[AP]M))?(?: - (?P<file>.+))?",
        _brightspace,
    ),
    "canvas": System(
        r"(?:(?P<name>\w*?)_)??(?P<late>(?:LATE|late)_)?(?P<id>\d+|anon_[^\W_]+)_"
        r"(?:(?P<upload>\d+)_(?P<file>.+)|(?:text|link)\.html)",
        _canvas,
        _with_numbered_groups,
    ),
}


def matching(system: str, entries: list[Entry]) -> Matches:
    tried = ((re.fullmatch(SYSTEMS[system].pattern, entry.name), entry) for entry in entries)
    return SYSTEMS[system].reread([(match, entry) for match, entry in tried if match])


def recognise(entries: list[Entry]) -> str:
    """The system that named these entries, or `plain`."""
    for system in SYSTEMS:
        matches = matching(system, entries)
        if system == "gradescope":
            fits = any(not match["id"] for match, _ in matches)
        elif system == "canvas":
            fits = 2 * len(matches) >= max(len(entries), 1) and _like_canvas(matches)
        else:
            fits = bool(matches)
        if fits:
            return system
    return "plain"


def _like_canvas(matches: Matches) -> bool:
    """`alice_2026_10_hw.zip` fits the pattern too, but there many people share a number."""
    names: dict[str, str] = {}
    one_each = all(names.setdefault(m["id"], m["name"]) == m["name"] for m, _ in matches)
    dated = all(re.fullmatch(r"20\d\d_\d\d?", f"{m['id']}_{m['upload']}") for m, _ in matches)
    return one_each and not dated and any(entry.open for _, entry in matches)
