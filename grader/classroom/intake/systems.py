"""How each learning system names the entries of its download."""

import math
import os
import re
from bisect import bisect
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from grader.classroom.intake import gradescope_export
from grader.classroom.intake.archives import Entry, Unusable
from grader.classroom.policy.times import parse_time
from grader.course.errors import CourseError
from grader.decoding import decode

LETTER = r"(?:[^\W\d_]|[^\w\s\x00-\x7f])"
"""Python's own word characters leave out combining marks, which many scripts need."""
CANVAS_END = (
    r"(?P<late>(?:LATE|late)_)?(?P<id>\d+|anon_[^\W_]+)_"
    r"(?:(?P<upload>\d+)_(?P<file>.+)|(?:text|link)\.html)"
)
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


Matches = list[tuple[re.Match[str], Entry]]


class System(NamedTuple):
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
        file = REPEATED.sub("", match["file"] or "text.html")
        late = bool(match["late"])
        upload = Upload(match["id"], entry._replace(name=file), match["name"] or "", late=late)
        yield upload._replace(number=match["upload"] or "", shown_as=match["file"] or "")


def _with_numbered_groups(matches: Matches) -> Matches:
    """`team_1_4821_903311_x.py` reads in two ways. An assignment's uploads have close numbers."""
    readings = [(_readings(match), entry) for match, entry in matches]
    certain = [found[0] for found, _ in readings if len(found) == 1 and found[0]["upload"]]
    sizes = sorted(math.log1p(int(match["upload"])) for match in certain)
    nameless = any(match["name"] is None and match["id"].isdecimal() for match in certain)

    def distance(match: re.Match[str]) -> float:
        if not match["upload"]:  # A text entry is likelier than a number that is far from the rest.
            return math.log(2)
        size = math.log1p(int(match["upload"]))
        n = bisect(sizes, size)
        return min(abs(size - other) for other in sizes[max(n - 1, 0) : n + 1])

    def likeliest(found: list[re.Match[str]]) -> re.Match[str]:
        if found[-1]["late"]:
            return found[-1]
        if found[0]["name"] is None and not nameless and (sizes or len(found[0]["id"]) <= 3):
            found = found[1:] or found  # Canvas starts with a name, though that may be a number.
        if sizes:
            return min(found, key=distance)
        # With nothing to compare, a group's number is short, and an upload's is the longest.
        best = found[0]
        for other in found[1:]:
            short = len(best["id"]) <= 3 or best["name"] is None
            if short and (not other["upload"] or len(other["upload"]) >= len(other["id"])):
                best = other
        return best

    return [(likeliest(found), entry) for found, entry in readings]


def _readings(match: re.Match[str]) -> list[re.Match[str]]:
    """This one, and those in which the numbers before the id belong to the name."""
    if match["late"] or not match["id"].isdecimal() or _dated(match):
        return [match]
    other = re.fullmatch(f"(?P<name>.{{{match.end('id')}}})_{CANVAS_END}", match.string)
    return [match, *_readings(other)] if other else [match]


def _like_canvas(matches: Matches, entries: list[Entry]) -> bool:
    """`alice_2026_10_hw.zip` fits the pattern too, but there many people share a number."""
    names: dict[str, str] = {}
    one_each = all(names.setdefault(m["id"], m["name"]) == m["name"] for m, _ in matches)
    dated = all(_dated(match) for match, _ in matches)
    files = any(entry.open for _, entry in matches)
    return 2 * len(matches) >= len(entries) and one_each and files and not dated


def _dated(match: re.Match[str]) -> bool:
    return bool(re.fullmatch(r"20\d\d_\d\d?", f"{match['id']}_{match['upload']}"))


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
                title, names[found[2]] = match["stem"].removesuffix(f"_{found[2]}"), found[1]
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
        _with_numbered_groups,
        _like_canvas,
    ),
}


def matching(system: str, entries: list[Entry]) -> Matches:
    tried = ((re.fullmatch(SYSTEMS[system].pattern, entry.name), entry) for entry in entries)
    return SYSTEMS[system].reread([(match, entry) for match, entry in tried if match])


def recognise(entries: list[Entry]) -> str:
    """The system that named these entries, or `plain`."""
    fitting = (name for name in SYSTEMS if SYSTEMS[name].fits(matching(name, entries), entries))
    return next(fitting, "plain")
