"""The reference's result on a written case, kept in a file beside the case."""

import zlib
from pathlib import Path

import msgspec

from grader.checks.base import Check
from grader.course.document import read_text
from grader.course.errors import CourseError
from grader.record import Solution


class Recording(msgspec.Struct):
    input: str
    """A checksum, so that a result is never quoted for an input that has since been edited."""
    result: Solution


def recording_path(case_path: Path) -> Path:
    return case_path.with_suffix(".reference.json")


def read_recording(case_path: Path, case: Check) -> Solution | None:
    path = recording_path(case_path)
    if not path.is_file():
        return None
    try:
        recording = msgspec.json.decode(read_text(path), type=Recording)
    except (ValueError, RecursionError) as error:
        message = f"It is damaged ({error}). Delete it and run `grader verify --record`."
        raise CourseError.at(path, None, message) from None
    return recording.result if recording.input == _checksum(case) else None


def write_recording(case_path: Path, case: Check, result: Solution) -> None:
    recording = Recording(_checksum(case), result)
    recording_path(case_path).write_bytes(msgspec.json.encode(recording) + b"\n")


def _checksum(case: Check) -> str:
    ignored = ("tiers", "exact_order", "max_expansions")
    data = {key: value for key, value in case.as_data().items() if key not in ignored}
    return f"{zlib.crc32(msgspec.json.encode(data, order='sorted')):08x}"
