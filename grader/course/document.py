"""A YAML file as lists, mappings and text, with the line of every value.

Scalars stay text until a schema converts them, so `no`, `010` and `1e3` can be names.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from grader.cache import Entry
from grader.course.errors import CourseError, Invalid, Place
from grader.course.schema import convert
from grader.decoding import decode, decode_source

T = TypeVar("T")

MAX_BYTES = 5_000_000


def read_bytes(path: Path, limit: int = MAX_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        message = f"It cannot be read: {error.strerror}. Check the name and the folder."
        raise CourseError.at(path, None, message) from None
    if len(data) > limit:
        message = f"The file is too large. Keep it under the limit of {limit // 10**6} MB."
        raise CourseError.at(path, None, message)
    return data


def read_text(path: Path) -> str:
    """A course's files are written in an editor, so they are read as its source code is."""
    return decode_source(read_bytes(path))


class Parsed(NamedTuple):
    data: Any
    lines: dict[Place, int]


def _parse(path: Path, data: bytes) -> Parsed:
    from grader.course.yaml_parser import parse  # A run from the cache is spared PyYAML.

    return Parsed(*parse(path, decode_source(data)))


class Document:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._bytes = read_bytes(path)
        entry = Entry(Parsed, path, self._bytes)
        self.data, self._lines = entry.load_or(lambda: _parse(path, self._bytes))

    def convert(self, schema: type[T]) -> T:
        with self.blamed():
            return convert(self.data, schema)

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Turn an `Invalid` into an error that names this file and the line."""
        try:
            yield
        except Invalid as error:
            message = f"{error} {decode(self._bytes).warning}".rstrip()
            raise CourseError.at(self.path, self.line(error.place), message) from None

    def line(self, place: Place) -> int:
        while place and place not in self._lines:
            place = place[:-1]
        return self._lines.get(place, 1)
