"""From a download to one hand-in for each student."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from grader.assignment import open_course
from grader.classroom.holds import Hold
from grader.classroom.intake.archives import (
    MAX_DEPTH,
    MAX_NESTING,
    TARS,
    Entry,
    Unpacker,
    Unusable,
    on_disk,
)
from grader.classroom.intake.staging import ENVIRONMENT, NOT_THEIRS, some
from grader.classroom.intake.systems import SYSTEMS, Upload, matching, recognise
from grader.classroom.intake.wanted import COPY, Wanted
from grader.course.errors import CourseError
from grader.reports.remarks import Remark

MAX_DOWNLOAD_ENTRIES = 1_000_000
MAX_DOWNLOAD_MB = 100_000
PAPERWORK = (".csv", ".tsv", ".xlsx", ".txt", ".md", ".html", ".yaml", ".yml", ".json", ".log")
"""Files of these kinds beside the submissions are the instructor's or the system's."""


class Handin(NamedTuple):
    """A student's latest attempt. `time` has no zone where the download gives none."""

    id: str
    entries: list[Entry]
    name: str = ""
    aliases: tuple[str, ...] = ()
    time: datetime | None = None
    late: bool = False
    notes: tuple[str, ...] = ()
    doubtful: bool = False
    uploads: tuple[Upload, ...] = ()
    """As the download has them."""
    owner: str = ""
    """For a group's work, the id that it has in the download."""
    holds: tuple[Hold, ...] = ()
    """They hold everyone who shares this work."""


class Download(NamedTuple):
    system: str
    handins: list[Handin]
    warnings: list[str]


@contextmanager
def open_download(
    path: Path, system: str | None, out: Path, wanted: Wanted | None = None
) -> Iterator[Download]:
    """The hand-ins can be read until the block ends. By default, it is for the default course."""
    wanted = wanted or Wanted.of(open_course())
    with Unpacker(MAX_DOWNLOAD_ENTRIES, MAX_DOWNLOAD_MB) as unpacker:
        try:
            download = _read(_top(path, out, unpacker, system == "plain", wanted), system, wanted)
        except Unusable as fault:
            message = f"{fault} Download it again, or unzip it and give the folder."
            raise CourseError.at(path, None, message) from None
        if not download.handins:
            message = "It holds no submissions. Give a folder of folders and zips, or a download."
            raise CourseError.at(path, None, message)
        yield download


def _top(path: Path, out: Path, unpacker: Unpacker, plain: bool, wanted: Wanted) -> list[Entry]:
    """The entries that stand for students, below any folder that wraps them all."""
    path, out = path.resolve(), out.resolve()
    if path == out:
        raise CourseError.at(path, None, "This is also --out. Choose another folder for that.")
    root = on_disk(path)
    entries = (root if root.children else unpacker.unpack(root)).listing()
    entries = [entry for entry in entries if not out.is_relative_to(path / entry.name)]
    inner = entries
    for _ in range(0 if plain else MAX_NESTING):
        if recognise(inner) != "plain":
            return inner
        if len(inner := _work(inner)) != 1:
            break
        try:
            inner = (unpacker.unpack(inner[0]) if inner[0].is_archive else inner[0]).listing()
        except Unusable:
            break
    # Zipping a folder of submissions puts that folder around them.
    if root.open and len(work := _work(entries)) == 1 and work[0].children:
        inner = work[0].listing()
        wraps = len(_work(inner)) > 1 or work[0].name == path.stem
        if wraps and not _one_submission(inner, wanted):
            entries = inner
    if _one_submission(entries, wanted):
        message = "This is one submission. Use `grader grade`, or give the folder that holds it."
        raise CourseError.at(path, None, message)
    return entries


def _work(entries: list[Entry]) -> list[Entry]:
    return [e for e in entries if e.children or not e.name.lower().endswith(PAPERWORK)]


def _one_submission(entries: list[Entry], wanted: Wanted) -> bool:
    names = {entry.name for entry in entries}
    alone = not any(entry.children or entry.is_archive for entry in entries)
    several = len(names & {*wanted.names.values(), *wanted.markers}) > 1
    return {"student", "grader"} <= names or (wanted.main in names and (alone or several))


def _read(entries: list[Entry], system: str | None, wanted: Wanted) -> Download:
    system = system or recognise(entries)
    uploads, warnings = [], list[str]()
    if system != "plain":
        matches = matching(system, entries)
        uploads = list(SYSTEMS[system].uploads(matches, entries))
        taken = {entry.name for _, entry in matches} if uploads else set()
        entries = [entry for entry in entries if entry.name not in taken]
    work = _work(entries)
    if system != "plain" and work:
        fault = f"Not named as {system.title()} does, so graded by their names: "
        warnings.append(Remark(fault, [entry.name for entry in work]))
    if ignored := sorted({e.name for e in entries} - {e.name for e in work} - {"index.html"}):
        warnings.append(f"Not taken for submissions: {', '.join(ignored)}.")
    uploads += map(_plain, work)
    students: dict[str, list[Upload]] = {}
    for upload in uploads:
        students.setdefault(upload.id, []).append(upload)
    return Download(system, [_latest(students[id], wanted) for id in sorted(students)], warnings)


def _plain(entry: Entry) -> Upload:
    name = entry.name
    bare = tuple(name[: -len(end)] for end in TARS if name.lower().endswith(end))
    return Upload(name[:-4] if name.lower().endswith(".zip") else name, entry, aliases=bare)


def _latest(uploads: list[Upload], wanted: Wanted) -> Handin:
    times = {upload.time for upload in uploads if upload.time}
    time = max(times, default=None)
    earlier = [upload for upload in uploads if upload.time not in (time, None)]
    uploads = [upload for upload in uploads if upload.time in (time, None)]
    files = {upload.entry.name.lower(): upload.entry for upload in uploads if upload.entry.open}
    entries = [*files.values(), *(upload.entry for upload in uploads if not upload.entry.open)]
    notes = [f"The latest of {len(times)} attempts."] if len(times) > 1 else []
    if len(entries) < len(uploads):
        notes.append("The latest upload of each file.")
    if lacking := _lacking([upload.entry for upload in earlier], entries, wanted):
        notes.append(f"It lacks {some(lacking)} from an earlier one.")
    first, late = uploads[0], any(upload.late for upload in uploads)
    handin = Handin(first.id, entries, first.name, first.aliases, time, late, tuple(notes))
    return handin._replace(doubtful=bool(lacking), uploads=tuple(uploads))


def _lacking(earlier: list[Entry], latest: list[Entry], wanted: Wanted) -> list[str]:
    """Some students upload one file at a time, and each upload counts as an attempt."""

    def modules(entries: list[Entry]) -> dict[str, str]:
        return {_module(name, wanted): name for entry in entries for name in _python_files(entry)}

    had = modules(earlier)
    return sorted(had[module] for module in had.keys() - modules(latest)) if had else []


def _module(name: str, wanted: Wanted) -> str:
    """`Name (1).py` stands for a wanted `name.py`, but `part_1.py` is not `part_2.py`."""
    for marker in wanted.markers:
        if COPY.sub(".py", name.lower()) == marker.lower():
            return marker
    return wanted.file_for(name) or name.lower()


def _python_files(upload: Entry) -> list[str]:
    """Their names, however they are wrapped. A fault is reported when the files are graded."""

    def walk(entry: Entry, depth: int, nesting: int) -> Iterator[str]:
        if entry.open and entry.name.lower().endswith(".py"):
            yield entry.name
        nesting += entry.is_archive
        if depth < MAX_DEPTH and nesting <= MAX_NESTING and entry.name not in NOT_THEIRS:
            with suppress(Unusable):
                inside = (unpacker.unpack(entry) if entry.is_archive else entry).listing()
                unpacker.spend(entries=0 if nesting else len(inside))
                if any(child.name in ENVIRONMENT for child in inside):
                    inside = [child for child in inside if child.open or child.name == "student"]
                for child in inside:
                    yield from walk(child, depth + 1, nesting)

    with Unpacker() as unpacker:
        return list(walk(upload, 0, 0))
