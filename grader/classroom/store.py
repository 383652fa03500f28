"""The folder that a batch writes. A file in it is whole or absent, whenever the run ends."""

import errno
import hashlib
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import msgspec

from grader.course.errors import CourseError
from grader.files import replace_file
from grader.grading.results import from_json
from grader.record import Result, points

ILLEGAL = re.compile(r'[\x00-\x1f/\\<>:"|?*]' if os.name == "nt" else r"[\x00/]")


class Stamp(msgspec.Struct):
    """The keys that a batch adds to a result file."""

    status: str = ""
    fingerprint: str = ""
    """Of the staged files. Empty if nothing was graded."""
    fingerprints: dict[str, str] | None = None
    """Of the cases, settings and grader of each question that may be kept.

    The first release wrote none, and its one `fingerprint` also covered the whole course. A
    question that was kept from such a result has an empty one.
    """
    seeds: dict[str, int] = {}
    """Of the questions that were kept from a run with another seed than the result's."""


class Stored(NamedTuple):
    result: Result
    stamp: Stamp


class Store:
    def __init__(self, folder: Path, read_only: bool = False) -> None:
        """If it is `read_only`, whatever would change the folder does nothing."""
        self.folder, self.read_only = folder, read_only

    def result_path(self, id: str) -> Path:
        return self.folder / "results" / f"{file_name(id)}.json"

    def load(self, id: str, fingerprint: str) -> Result | None:
        """The stored result, unless it is missing, damaged or stamped with another fingerprint."""
        stored = self.stored(id)
        return stored.result if stored and stored.stamp.fingerprint == fingerprint else None

    def stored(self, id: str, kinds: Mapping[str, type] | None = None) -> Stored | None:
        """The stored result, unless it is missing or damaged."""
        try:
            data = self.result_path(id).read_bytes()
            return Stored(decoded(data, kinds), msgspec.json.decode(data, type=Stamp))
        except (OSError, ValueError, msgspec.MsgspecError):
            return None

    def save(self, id: str, result: bytes, stamp: Stamp) -> None:
        keys = msgspec.json.decode(result, type=dict[str, msgspec.Raw])
        data = msgspec.json.encode({**keys, **msgspec.structs.asdict(stamp)})
        self.write(f"results/{file_name(id)}.json", data + b"\n")

    def sweep(self, ids: Iterable[str]) -> list[str]:
        """The names of other ids' results. One that only said "missing" is deleted instead."""
        others = {*self.folder.glob("results/*.json")} - {*map(self.result_path, ids)}
        for path in () if self.read_only else others:
            with suppress(OSError, msgspec.MsgspecError):
                if msgspec.json.decode(path.read_bytes(), type=Stamp).status == "missing":
                    for suffix in (".txt", ".html"):
                        (self.folder / "feedback" / (path.stem + suffix)).unlink(missing_ok=True)
                    path.unlink()
        return sorted(path.stem for path in others if path.exists())

    def read(self, name: str) -> bytes | None:
        try:
            return (self.folder / name).read_bytes()
        except OSError:
            return None

    def ends_with(self, name: str, ending: bytes) -> bool:
        try:
            with (self.folder / name).open("rb") as file:
                file.seek(-len(ending), os.SEEK_END)
                return file.read() == ending
        except OSError:
            return False

    def rename(self, name: str, new_name: str) -> None:
        path = self.folder / name
        if self.read_only:
            return
        try:
            path.replace(self.folder / new_name)
        except OSError as error:
            fix = "It is out of date. Close it if it is open, and delete it."
            raise CourseError(f"{path} cannot be renamed: {error.strerror}. {fix}") from None

    def remove(self, name: str) -> None:
        if not self.read_only:
            with self._writing(name) as path:
                path.unlink(missing_ok=True)

    def write(self, name: str, data: bytes) -> None:
        """A file that holds this already is left alone."""
        if not self.read_only and self.read(name) != data:
            self.copy(name, [data])

    def copy(self, name: str, chunks: Iterable[bytes]) -> None:
        """As `write`, for what may be too large to hold in memory."""
        if not self.read_only:
            with self._writing(name) as path:
                replace_file(path, chunks, draft_folder=self.folder)

    @contextmanager
    def _writing(self, name: str) -> Iterator[Path]:
        path = self.folder / name
        try:
            yield path
        except OSError as error:
            full = error.errno == errno.ENOSPC
            fix = "Make room" if full else "Close it if it is open, or choose another --out"
            message = f"{path} cannot be written: {error.strerror}. {fix}, and run again."
            raise CourseError(message) from None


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
