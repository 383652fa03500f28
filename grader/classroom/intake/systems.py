"""How each learning system names the entries of its download."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from grader.classroom.holds import Hold
from grader.classroom.intake import gradescope_export
from grader.classroom.intake.archives import Entry, Unusable, unusable
from grader.classroom.intake.canvas_names import (
    CANVAS_END,
    LETTER,
    Matches,
    like_canvas,
    with_numbered_groups,
)
from grader.classroom.policy.times import parse_time
from grader.course.errors import CourseError
from grader.decoding import decode

REPEATED = re.compile(r"(?i)(?:-[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|-\d+|[ _]?\(\d+\))+(?=\.)")
"""What Canvas or a browser adds to a name that was used before: a UUID from the ninth time on."""


class Upload(NamedTuple):
    """One entry of a download, under the name that the student gave it."""

    id: str
    entry: Entry
    name: str = ""
    time: datetime | None = None
    late: bool = False
    aliases: tuple[str, ...] = ()
    number: str = ""
    """Canvas's id of the upload."""
    shown_as: str = ""
    """Its name in Canvas, with any suffix."""


class System(NamedTuple):
    """How to recognise one learning system's download, and to read its names."""

    pattern: str
    uploads: Callable[[Matches, list[Entry]], Iterator[Upload]]
    """From the entries that match, and all the entries."""
    reread: Callable[[Matches], Matches] = list
    """For names that the pattern alone can misread."""
    fits: Callable[[Matches, list[Entry]], bool] = lambda matches, entries: bool(matches)
    """Whether a download with these matches among its entries is this system's."""


def _canvas(matches: Matches, entries: list[Entry]) -> Iterator[Upload]:
    # Later uploads have higher numbers, and come last so that they replace earlier ones.
    for match, entry in sorted(matches, key=lambda pair: int(pair[0]["upload"] or 0)):
        # A text entry or a link has no name of its own, but ends in text.html or link.html.
        file = REPEATED.sub("", match["file"] or entry.name.rpartition("_")[2])
        yield Upload(
            match["id"],
            entry._replace(name=file),
            match["name"] or "",
            late=bool(match["late"]),
            number=match["upload"] or "",
            shown_as=match["file"] or "",
        )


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
        if not match["file"]:
            found = re.search(r": *(.*) \((.+)\)", _first_line(entry))
            if found and match["stem"].endswith(f"_{found[2]}"):
                name, user = found.groups()
                title = match["stem"].removesuffix(f"_{user}")
                names[user] = name
    for match, entry in matches:
        user = match["stem"].removeprefix(f"{title}_")
        time = _time(entry, f"{match['day']} {match['clock'].replace('-', ':')}")
        file = entry._replace(name=match["file"] or "receipt.txt")
        yield Upload(user, file, names.get(user, ""), time)


def _first_line(receipt: Entry) -> str:
    """A receipt that cannot be read must not stop the other students' grading."""
    with suppress(Unusable):
        if receipt.open and receipt.size < 10**6:
            return decode(receipt.read()).text.partition("\n")[0]
    return ""


def _brightspace(matches: Matches, entries: list[Entry]) -> Iterator[Upload]:
    for match, entry in matches:
        time = _time(entry, "{date} {hour}:{minute}{half}".format_map(match.groupdict("")))
        *login, name = match["name"].split(" - ")
        file = entry._replace(name=match["file"] or "upload")
        yield Upload(match["id"], file, name, time, aliases=tuple(login))


def _gradescope(matches: Matches, entries: list[Entry]) -> Iterator[Upload]:
    folders = {entry.name: entry for match, entry in matches if match["id"]}
    metadata = next((entry for match, entry in matches if not match["id"]), None)
    if metadata is None:
        return
    records = gradescope_export.read(metadata)
    shared_ids = _shared_ids(records.values())
    for folder in folders | records:
        entry = folders.get(folder) or _left_out(folder)
        record = records.get(folder, gradescope_export.Record([], None))
        for person in record.submitters or [{}]:
            known = (person.get("sid"), person.get("email"), folder)
            ids = tuple(filter(None, known))
            if person.get("sid") and ids[0] in shared_ids:
                ids = ids[1:]
            yield Upload(ids[0], entry, person.get("name", ""), record.time, aliases=ids[1:])


def _shared_ids(records: Iterable[gradescope_export.Record]) -> set[str]:
    """Students type their own id, so several may have `N/A` or the same number."""
    emails: dict[str, set[str]] = {}
    for record in records:
        for person in record.submitters:
            emails.setdefault(person.get("sid", ""), set()).add(person.get("email", "").lower())
    return {id for id, own in emails.items() if len(own) > 1}


def _left_out(folder: str) -> Entry:
    """Stands for a submission that the metadata lists, and that has no folder."""
    doubt = Hold(f"The export lists {folder}, but has no such folder.", "Export it again.")
    return unusable("empty", "No files were handed in.", [doubt])._replace(name=folder)


def _time(entry: Entry, text: str) -> datetime:
    try:
        return parse_time(text)
    except ValueError:
        message = f"The date in '{entry.name}' cannot be read. Correct it, or give --from plain."
        raise CourseError(message) from None


SYSTEMS = {
    "gradescope": System(
        r"submission_(?:(?P<id>\d+)|metadata\.yml)",
        _gradescope,
        fits=lambda matches, entries: any(not match["id"] for match, _ in matches),
    ),
    "moodle": System(
        r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_(?P<kind>[a-z]+)(?:_(?P<file>.*))?",
        _moodle,
    ),
    "blackboard": System(
        rf"(?P<stem>.+?_.+?)_{LETTER}+_(?P<day>\d{{4}}-\d\d-\d\d)-(?P<clock>\d\d-\d\d-\d\d)"
        r"(?:\.txt|_(?P<file>.+))",
        _blackboard,
    ),
    "brightspace": System(
        r"(?i)(?P<id>\d+)-\d+ - (?P<name>.+?) ?- "
        rf"(?P<date>(?:\d\d?\.? {LETTER}+\.?|{LETTER}+\.? \d\d?),? \d{{4}}) "
        r"(?P<hour>\d\d?)(?P<minute>\d\d)(?:\s?(?P<half>[AP]M))?(?: - (?P<file>.+))?",
        _brightspace,
    ),
    "canvas": System(
        rf"(?:(?P<name>(?:{LETTER}|[\d_])*?)_)??{CANVAS_END}",
        _canvas,
        with_numbered_groups,
        like_canvas,
    ),
}


def matching(system: str, entries: list[Entry]) -> Matches:
    """The entries whose names fit the system's pattern, each after its match."""
    tried = ((re.fullmatch(SYSTEMS[system].pattern, entry.name), entry) for entry in entries)
    return SYSTEMS[system].reread([(match, entry) for match, entry in tried if match])


def recognise(entries: list[Entry]) -> str:
    """The system that named these entries, or `plain`."""
    for name, system in SYSTEMS.items():
        if system.fits(matching(name, entries), entries):
            return name
    return "plain"
