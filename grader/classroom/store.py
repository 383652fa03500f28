"""The folder that a batch writes. A file in it is whole or absent, whenever the run ends."""

import errno
import hashlib
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import NamedTuple

import msgspec

from grader.classroom.written import Written, digest_of_data, digest_of_file
from grader.course.errors import CourseError
from grader.files import replace_file
from grader.grading.results import from_json
from grader.record import Result, points

ILLEGAL = re.compile(r'[\x00-\x1f/\\<>:"|?*]' if os.name == "nt" else r"[\x00/]")
REPLACED = "history/replaced"
UNKNOWN = "unknown"
"""In place of a fingerprint that was not recorded."""


class Stamp(msgspec.Struct):
    """The keys that a batch adds to a result file."""

    status: str = ""
    fingerprint: str = ""
    """The digest of the student's files. It is empty if nothing was graded."""
    fingerprints: dict[str, str] = {}
    """For each question that may be kept, the digest of what it was graded with."""


class Stored(NamedTuple):
    result: Result
    stamp: Stamp


class Store:
    """Reads and writes a folder's files, by names with forward slashes.

    It destroys only what it wrote itself. Any other file that is in the way, or one that someone
    has changed, is moved to history/replaced/ first.
    """

    def __init__(self, folder: Path, read_only: bool = False) -> None:
        """If it is `read_only`, whatever would change the folder does nothing."""
        self.folder = folder
        self.read_only = read_only
        self.upgraded: dict[str, bytes] = {}
        """What is read in place of a file, until that file is written."""
        self.rescued: list[str] = []
        """The files that we had written, that someone changed, and that this run moved away."""
        self._written = Written(folder)

    def read(self, name: str) -> bytes | None:
        return self.upgraded.get(name) or self._on_disk(name)

    def ends_with(self, name: str, ending: bytes) -> bool:
        try:
            with (self.folder / name).open("rb") as file:
                file.seek(-len(ending), os.SEEK_END)
                return file.read() == ending
        except OSError:
            return False

    def stored(self, id: str, kinds: Mapping[str, type] | None = None) -> Stored | None:
        """The stored result, unless it is missing, damaged or edited."""
        name = result_name(id)
        data = self.read(name)
        if not data:
            return None
        if self._written.knows(name) and not self._written.holds(name, digest_of_data(data)):
            return None
        try:
            return Stored(decoded(data, kinds), msgspec.json.decode(data, type=Stamp))
        except (ValueError, RecursionError, msgspec.MsgspecError):
            return None

    def results(self) -> Iterator[Stored]:
        """All the stored results, in the order of their ids."""
        for path in sorted(self.folder.glob("results/*.json")):
            if stored := self.stored(path.stem):
                yield stored

    def sample(self) -> Result | None:
        """One result that shows what the folder holds: if possible, one whose code was run."""
        result = None
        for result, stamp in self.results():
            if stamp.fingerprint:
                return result
        return result

    def save(self, id: str, result: bytes, stamp: Stamp) -> None:
        self.write(result_name(id), stamped(result, stamp))

    def write(self, name: str, data: bytes) -> None:
        """A file that holds this already is left alone."""
        if self.read_only:
            return
        self.upgraded.pop(name, None)
        if self._on_disk(name) != data:
            self.copy(name, [data])
            return
        with self._writing(name):
            self._written.add(name, digest_of_data(data))

    def copy(self, name: str, chunks: Iterable[bytes]) -> None:
        """As `write`, for what may be too large to hold in memory."""
        if self.read_only:
            return
        with self._writing(name) as path:
            self._rescue(name)
            replace_file(path, self._written.adding(name, chunks), draft_folder=self.folder)

    def remove(self, name: str) -> None:
        if self.read_only:
            return
        with self._writing(name) as path:
            self._rescue(name)
            path.unlink(missing_ok=True)

    def move_to_history(self, name: str) -> None:
        """The first file of a name goes to history/replaced/1/, the second to 2/, and so on."""
        if self.read_only:
            return
        with self._writing(name) as path:
            places = (self.folder / REPLACED / str(number) / name for number in count(1))
            target = next(place for place in places if not os.path.lexists(place))
            target.parent.mkdir(parents=True, exist_ok=True)
            path.rename(target)

    def finish(self) -> None:
        """Call it when a run has written everything."""
        if self.read_only:
            return
        with self._writing(""):
            self._written.tidy()

    def _on_disk(self, name: str) -> bytes | None:
        try:
            return (self.folder / name).read_bytes()
        except OSError:
            return None

    def _rescue(self, name: str) -> None:
        """Move the file away, unless it is as we wrote it."""
        path = self.folder / name
        if not os.path.lexists(path) or path.is_dir():
            return
        if not path.is_symlink() and self._written.holds(name, digest_of_file(path)):
            return
        if self._written.knows(name):
            self.rescued.append(name)
        self.move_to_history(name)

    @contextmanager
    def _writing(self, name: str) -> Iterator[Path]:
        path = self.folder / name
        try:
            yield path
        except OSError as error:
            raise cannot_write(path, error) from None


def cannot_write(path: Path, error: OSError) -> CourseError:
    fix = "Close it if it is open, or choose another --out"
    if error.errno == errno.ENOSPC:
        fix = "Make room"
    return CourseError(f"{path} cannot be written: {error.strerror}. {fix}, and run again.")


def result_name(id: str) -> str:
    return f"results/{file_name(id)}.json"


def stamped(result: bytes, stamp: Stamp) -> bytes:
    """A result file with the batch's own keys."""
    keys = msgspec.json.decode(result, type=dict[str, msgspec.Raw])
    return msgspec.json.encode({**keys, **msgspec.structs.asdict(stamp)}) + b"\n"


def decoded(data: bytes, kinds: Mapping[str, type] | None = None) -> Result:
    """With whole points whole again, as they were before they were stored."""
    result = from_json(data, kinds)
    for part in (result, *result.questions, *result.cases):
        part.score, part.max_score = points(part.score), points(part.max_score)  # type: ignore[attr-defined]
    return result


def file_name(id: str) -> str:
    """The id itself, unless no file can have that name."""
    raw = os.fsencode(id)
    if len(raw) <= 240 and not ILLEGAL.search(id):
        return id
    return f"{ILLEGAL.sub('_', id)[:50]}-{hashlib.sha256(raw).hexdigest()[:8]}"
