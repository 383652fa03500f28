"""What the reference gave on a case, kept in a file beside the case.

`result` is what a judge measured on a written case. `answers` is all that a case which is judged
against the reference asks of it, so that a hand-out needs no solutions.
"""

import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import cast

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from grader.course.document import read_bytes
from grader.course.errors import CourseError
from grader.grading.check import Check
from grader.record import Frame, Status
from grader.runner.faults import Cause, Fault

MAX_BYTES = 100_000_000
"""Of a recording's answers, once unpacked."""


class Failure(Struct):
    """A fault of the reference, as it is stored."""

    status: Status
    rule: str
    message: str
    frames: list[Frame]
    cause_name: str
    classes: list[str]

    @classmethod
    def of(cls, fault: Fault) -> "Failure":
        """Without the lines of source, which are part of a solution."""
        frames = [Frame(frame.file, frame.line, frame.function) for frame in fault.frames]
        classes = [*fault.classes]
        return cls(fault.status, fault.rule, fault.message, frames, fault.cause.name, classes)

    @property
    def cause(self) -> Cause:
        return Cause[self.cause_name]

    def as_fault(self) -> Fault:
        details = self.status, self.rule, self.message, self.frames
        return Fault(*details, cause=self.cause, classes=self.classes)


class Answer(Struct, omit_defaults=True):
    """The reference's reply to one request."""

    evidence: Raw = Raw(b"null")
    failure: Failure | None = None


class Answers(Struct):
    """The inputs of a case under one seed, and the reference's replies by a hash of the request."""

    seed: int | None = None
    inputs: list[Check] = []
    replies: dict[str, Answer] = {}
    contract: object = None
    """What the case's function is judged on, as JSON data, if its kind decides such a thing."""


class _Packed(Struct, omit_defaults=True):
    seed: int
    inputs: list[Raw]
    replies: dict[str, Answer]
    contract: object = None


class Recording(Struct, omit_defaults=True):
    """The file beside a case."""

    input: str
    """A checksum, so that a result is never quoted for an input that has since been edited."""
    result: object
    sources: str = ""
    """A checksum of the course's own functions that made the inputs."""
    answers: bytes = b""
    """Compressed, as they are long and not meant to be read."""


def recording_path(case_path: Path) -> Path:
    return case_path.with_suffix(".reference.json")


def load_recording(case_path: Path, case: Check | None = None) -> Recording | None:
    """None if there is none, or if it was made for another input than that of `case`."""
    path = recording_path(case_path)
    if not path.is_file():
        return None
    return _decoded(path, read_bytes(path, MAX_BYTES), case)


def _decoded(path: Path, data: bytes, case: Check | None) -> Recording | None:
    with _blamed(path):
        recording = msgspec.convert(json.loads(data), Recording)
    if case and recording.input != _checksum(case):
        return None
    return recording


def read_recording(case_path: Path, case: Check) -> object:
    """What was measured, or None. The case keeps it for a class, while the file stays the same."""
    path = recording_path(case_path)
    if not path.is_file():
        return None
    known = cast(dict[bytes, object], case.kept.setdefault("recordings", {}))
    data = read_bytes(path, MAX_BYTES)
    if data not in known:
        known[data] = _measured(path, data, case)
    return known[data]


def _measured(path: Path, data: bytes, case: Check) -> object:
    recording = _decoded(path, data, case)
    if not recording or recording.result is None:
        return None
    with _blamed(path):
        return msgspec.convert(recording.result, case.MEASURED)


def read_answers(case_path: Path, case: Check) -> Answers | None:
    if not (packed := _unpacked(case_path, case)):
        return None
    with _blamed(recording_path(case_path)):
        inputs = [msgspec.json.decode(keys, type=type(case)) for keys in packed.inputs]
    # These keys may have been edited since, and the case file has the last word.
    keys = {key: getattr(case, key) for key in case.UNRECORDED if key in case.__struct_fields__}
    inputs = [replace(one, **keys) for one in inputs]
    return Answers(packed.seed, inputs, packed.replies, packed.contract)


def read_replies(case_path: Path) -> dict[str, Answer]:
    if packed := _unpacked(case_path, None):
        return packed.replies
    return {}


def _unpacked(case_path: Path, case: Check | None) -> _Packed | None:
    recording = load_recording(case_path, case)
    if not recording or not recording.answers:
        return None
    with _blamed(recording_path(case_path)):
        data = zlib.decompressobj().decompress(recording.answers, MAX_BYTES)
        return msgspec.json.decode(data, type=_Packed)


def to_recording(
    case: Check, result: object, answers: Answers | None = None, sources: str = ""
) -> bytes:
    recording = Recording(_checksum(case), result, sources)
    if answers:
        inputs = [Raw(msgspec.json.encode(one.as_data())) for one in answers.inputs]
        packed = _Packed(answers.seed or 0, inputs, answers.replies, answers.contract)
        recording.answers = zlib.compress(msgspec.json.encode(packed), 9)
    return msgspec.json.encode(recording) + b"\n"


def as_json(value: object) -> object:
    """The value as it comes back from a recording: only lists, dicts, texts and numbers."""
    return msgspec.json.decode(msgspec.json.encode(value))


@contextmanager
def _blamed(path: Path) -> Iterator[None]:
    try:
        yield
    except (ValueError, RecursionError, zlib.error) as error:
        message = f"It is damaged ({error}). Delete it and run `grader verify --record`."
        raise CourseError.at(path, None, message) from None


def _checksum(case: Check) -> str:
    left_out = (*case.UNRECORDED, *case.IMPLIED)
    data = {key: value for key, value in case.as_data().items() if key not in left_out}
    return f"{zlib.crc32(msgspec.json.encode(data, order='sorted')):08x}"
