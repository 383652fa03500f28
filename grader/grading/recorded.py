"""The reference's result on a written case, kept in a file beside the case."""

import zlib
from pathlib import Path

import msgspec

from grader.course.document import read_text
from grader.course.errors import CourseError
from grader.files import replace_file
from grader.grading.check import Check


class Recording(msgspec.Struct):
    input: str
    """A checksum, so that a result is never quoted for an input that has since been edited."""
    result: object


def recording_path(case_path: Path) -> Path:
    return case_path.with_suffix(".reference.json")


def read_recording(case_path: Path, case: Check) -> object:
    """None if there is none for this input."""
    path = recording_path(case_path)
    if not path.is_file():
        return None
    try:
        recording = msgspec.json.decode(read_text(path), type=Recording)
        current = recording.input == _checksum(case)
        return msgspec.convert(recording.result, case.MEASURED) if current else None
    except (ValueError, RecursionError) as error:
        message = f"It is damaged ({error}). Delete it and run `grader verify --record`."
        raise CourseError.at(path, None, message) from None


def write_recording(case_path: Path, case: Check, result: object) -> None:
    recording = Recording(_checksum(case), result)
    replace_file(recording_path(case_path), msgspec.json.encode(recording) + b"\n")


def _checksum(case: Check) -> str:
    data = {key: value for key, value in case.as_data().items() if key not in case.UNRECORDED}
    return f"{zlib.crc32(msgspec.json.encode(data, order='sorted')):08x}"
