"""From a download to one hand-in for each student."""

from collections.abc import Iterator, Sequence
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
from grader.classroom.intake.staging import (
    ENVIRONMENT,
    NOT_THEIRS,
    check_size,
    imported_words,
    some,
    source,
)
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
    uploads: tuple[Upload, ...] = ()
    """As the download has them."""
    owner: str = ""
    """For a group's work, the id that it has in the download."""
    doubts: tuple[Hold, ...] = ()
    """They hold everyone who shares this work, unless the policy accepts it."""
    extension: datetime | None = None
    """The one that was granted in the learning system."""
    time_fault: str = ""
    """Why the time that a file gives for it cannot be used."""
    extension_fault: str = ""
    """Why its extension cannot be read."""

    def doubted(self, doubt: Hold) -> "Handin":
        return self._replace(doubts=(*self.doubts, doubt))


class Download(NamedTuple):
    system: str
    handins: list[Handin]
    warnings: list[str]
    ignored: Sequence[str] = ()
    """The names of the files beside the submissions that were taken for paperwork."""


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
    path = path.resolve()
    out = out.resolve()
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
    uploads: list[Upload] = []
    warnings: list[str] = []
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
    handins = [_latest(students[id], wanted) for id in sorted(students)]
    return Download(system, handins, warnings, ignored)


def _plain(entry: Entry) -> Upload:
    name = entry.name
    bare = tuple(name[: -len(end)] for end in TARS if name.lower().endswith(end))
    return Upload(name[:-4] if name.lower().endswith(".zip") else name, entry, aliases=bare)


def _latest(uploads: list[Upload], wanted: Wanted) -> Handin:
    """One student's last attempt, with the last upload of each file."""
    times = {upload.time for upload in uploads if upload.time}
    time = max(times, default=None)
    earlier = [upload.entry for upload in uploads if upload.time not in (time, None)]
    uploads = [upload for upload in uploads if upload.time in (time, None)]
    files = {upload.entry.name.lower(): upload.entry for upload in uploads if upload.entry.open}
    entries = [*files.values(), *(upload.entry for upload in uploads if not upload.entry.open)]
    notes = []
    if len(times) > 1:
        notes.append(f"The latest of {len(times)} attempts.")
    if len(entries) < len(uploads):
        notes.append("The latest upload of each file.")
    first = uploads[0]
    late = any(upload.late for upload in uploads)
    handin = Handin(
        first.id, entries, first.name, first.aliases, time, late, tuple(notes), tuple(uploads)
    )
    if lacking := _lacking(earlier, entries, wanted):
        cause = f"The latest attempt lacks {some(lacking)}, which an earlier one has."
        fix = "In the download, add that to the latest attempt, or delete the latest attempt."
        return handin.doubted(Hold(cause, fix))
    return handin


def _lacking(earlier: list[Entry], latest: list[Entry], wanted: Wanted) -> list[str]:
    """The needed files that only earlier attempts have. Some students upload one at a time."""
    had = _imports_by_module(earlier, wanted)
    if not had:
        return []
    has = _imports_by_module(latest, wanted)
    imported = {word.lower() for words in has.values() for word in words}
    return [
        name
        for name in sorted(had.keys() - has.keys())
        if wanted.file_for(name) or name.removesuffix(".py").lower() in imported
    ]


def _imports_by_module(uploads: list[Entry], wanted: Wanted) -> dict[str, set[str]]:
    """Their Python files, however wrapped. A fault is reported when the files are graded."""
    found: dict[str, set[str]] = {}
    for upload in uploads:
        with Unpacker() as unpacker:
            for entry in _python_files(upload, unpacker, 0, 0):
                imports = found.setdefault(_module(entry.name, wanted), set())
                with suppress(Unusable):
                    check_size([entry])
                    unpacker.spend(size=entry.size)
                    imports |= imported_words(source(entry))
    return found


def _module(name: str, wanted: Wanted) -> str:
    """`Name (1).py` stands for a wanted `name.py`, but `part_1.py` is not `part_2.py`."""
    for marker in wanted.markers:
        if COPY.sub(".py", name.lower()) == marker.lower():
            return marker
    return wanted.file_for(name) or name.lower().replace(".ipynb", ".py")


def _python_files(entry: Entry, unpacker: Unpacker, depth: int, nesting: int) -> Iterator[Entry]:
    if entry.open and entry.name.lower().endswith((".py", ".ipynb")):
        yield entry
    nesting += entry.is_archive
    if depth >= MAX_DEPTH or nesting > MAX_NESTING or entry.name in NOT_THEIRS:
        return
    with suppress(Unusable):
        folder = unpacker.unpack(entry) if entry.is_archive else entry
        inside = folder.listing()
        if not nesting:  # An archive's entries were counted as it was opened.
            unpacker.spend(entries=len(inside))
        if any(child.name in ENVIRONMENT for child in inside):
            inside = [child for child in inside if child.open or child.name == "student"]
        for child in inside:
            yield from _python_files(child, unpacker, depth + 1, nesting)
