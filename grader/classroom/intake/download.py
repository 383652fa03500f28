"""From a download to one hand-in for each student."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from grader.classroom.holds import Hold, some
from grader.classroom.intake.archives import (
    MAX_NESTING,
    TARS,
    Entry,
    Unpacker,
    Unusable,
    on_disk,
)
from grader.classroom.intake.attempts import lacking_files
from grader.classroom.intake.systems import SYSTEMS, Upload, matching, recognise
from grader.classroom.intake.wanted import Wanted
from grader.course.errors import CourseError
from grader.reports.remarks import Remark

MAX_DOWNLOAD_ENTRIES = 1_000_000
MAX_DOWNLOAD_MB = 100_000
PAPERWORK = (".csv", ".tsv", ".xlsx", ".txt", ".md", ".html", ".yaml", ".yml", ".json", ".log")
"""Files of these kinds beside the submissions are the instructor's or the system's."""
DATA = (".txt", ".csv", ".tsv", ".json", ".dat", ".in")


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
    """A class's hand-ins, and the learning system that named them."""

    system: str
    handins: list[Handin]
    warnings: list[str]
    ignored: Sequence[str] = ()
    """The names of the files beside the submissions that were taken for paperwork."""


@contextmanager
def open_download(path: Path, system: str | None, out: Path, wanted: Wanted) -> Iterator[Download]:
    """The hand-ins can be read until the block ends."""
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
    is_packed = not root.children
    if is_packed:
        root = unpacker.unpack(root)
    entries = [entry for entry in root.listing() if not out.is_relative_to(path / entry.name)]
    if not plain and (of_a_system := _systems_entries(entries, unpacker)):
        return of_a_system
    if is_packed:
        entries = _without_wrapper(entries, path.stem, wanted)
    if _one_submission(entries, wanted):
        message = "This is one submission. Use `grader grade`, or give the folder that holds it."
        raise CourseError.at(path, None, message)
    return entries


def _systems_entries(entries: list[Entry], unpacker: Unpacker) -> list[Entry]:
    """The entries that a learning system has named, here or inside a lone folder or archive."""
    for _ in range(MAX_NESTING):
        if recognise(entries) != "plain":
            return entries
        work = _work(entries)
        if len(work) != 1:
            break
        try:
            entries = unpacker.listing(work[0])
        except Unusable:
            break
    return []


def _without_wrapper(entries: list[Entry], zip_stem: str, wanted: Wanted) -> list[Entry]:
    """Zipping a folder of submissions puts that folder around them."""
    work = _work(entries)
    if len(work) != 1 or not work[0].children:
        return entries
    inner = work[0].listing()
    wraps = len(_work(inner)) > 1 or work[0].name == zip_stem
    if wraps and not _one_submission(inner, wanted):
        return inner
    return entries


def _work(entries: list[Entry]) -> list[Entry]:
    """The entries that are not paperwork."""
    return [e for e in entries if e.children or not e.name.lower().endswith(PAPERWORK)]


def _one_submission(entries: list[Entry], wanted: Wanted) -> bool:
    """Whether these are one student's files, and not a class's."""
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
        if uploads:
            taken = {entry.name for _, entry in matches}
            entries = [entry for entry in entries if entry.name not in taken]
    work = _work(entries)
    if system != "plain" and work:
        fault = f"Not named as {system.title()} does, so graded by their names: "
        warnings.append(Remark(fault, [entry.name for entry in work]))
    # Brightspace's own list of the submissions is index.html.
    ignored = sorted({e.name for e in entries} - {e.name for e in work} - {"index.html"})
    if ignored:
        warnings.append(f"Not taken for submissions: {', '.join(ignored)}.")
    uploads += map(_plain, work)
    students: dict[str, list[Upload]] = {}
    for upload in uploads:
        students.setdefault(upload.id, []).append(upload)
    handins = [_latest(students[id], wanted) for id in sorted(students)]
    return Download(system, handins, warnings, ignored)


def _plain(entry: Entry) -> Upload:
    name = entry.name
    if name.lower().endswith(".zip"):
        return Upload(name[: -len(".zip")], entry)
    stems = tuple(name[: -len(end)] for end in TARS if name.lower().endswith(end))
    return Upload(name, entry, aliases=stems)


def _latest(uploads: list[Upload], wanted: Wanted) -> Handin:
    """One student's last attempt, with the last upload of each file."""
    times = {upload.time for upload in uploads if upload.time}
    time = max(times, default=None)
    earlier = [upload.entry for upload in uploads if upload.time not in (time, None)]
    uploads = [_numbered(one, wanted) for one in uploads if one.time in (time, None)]
    files = {upload.entry.name.lower(): upload.entry for upload in uploads if upload.entry.open}
    entries = [*files.values(), *(upload.entry for upload in uploads if not upload.entry.open)]
    notes = []
    if len(times) > 1:
        notes.append(f"The latest of {len(times)} attempts.")
    if len(entries) < len(uploads):
        notes.append("The latest upload of each file.")
    entries += _data_as_shown(uploads)
    first = uploads[0]
    handin = Handin(
        first.id,
        entries,
        name=first.name,
        aliases=first.aliases,
        time=time,
        late=any(upload.late for upload in uploads),
        notes=tuple(notes),
        uploads=tuple(uploads),
    )
    if lacking := lacking_files(earlier, entries, wanted):
        cause = f"The latest attempt lacks {some(lacking)}, which an earlier one has."
        fix = "In the download, add that to the latest attempt, or delete the latest attempt."
        return handin.doubted(Hold(cause, fix))
    return handin


def _numbered(upload: Upload, wanted: Wanted) -> Upload:
    """The number of a wanted `part-1.py` is no suffix of Canvas's, so it is put back."""
    name = wanted.file_for(upload.shown_as)
    if not name or name == wanted.file_for(upload.entry.name):
        return upload
    name = PurePosixPath(name).stem + PurePosixPath(upload.shown_as).suffix
    return upload._replace(entry=upload.entry._replace(name=name))


def _data_as_shown(uploads: list[Upload]) -> list[Entry]:
    """The number of `words-1.txt` may be Canvas's or the student's, so the code gets both names."""
    return [
        upload.entry._replace(name=upload.shown_as)
        for upload in uploads
        if upload.shown_as not in ("", upload.entry.name) and upload.shown_as.lower().endswith(DATA)
    ]
