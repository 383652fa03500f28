"""The entries of a course file that take a question from another course."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import asdict, replace

from grader.course.errors import CourseError, Invalid
from grader.course.model import Limits, Question
from grader.course.packaged import find_course, packaged_courses


class Entry(NamedTuple):
    number: int
    course_file: Path
    keys: set[str]
    """Those that it gives itself."""

    def applied(self, own: Question, original: Question, seconds: float) -> Question:
        """`seconds` is the other course's limit for a case."""
        given = {key: getattr(own, key) for key in self.keys - {"id"}}
        return replace(replace(original, seconds=original.seconds or seconds, cases=()), **given)


def take_entries(data: object, folder: Path) -> Iterator[Entry]:
    """Each is changed in `data`, so that it reads as any other question."""
    listed = value_of(data, "questions")
    if not isinstance(listed, list):
        return
    for n, entry in enumerate(listed):
        name = _pop(entry, "from")
        if name is None:
            continue
        if not isinstance(name, str) or not name:
            raise Invalid("`from` must be the name or the path of one course.", "questions", n)
        try:
            file = _course_file(name, folder)
        except CourseError as error:
            raise Invalid(f"{error} A path starts at this course file.", "questions", n) from None
        given = {key.lower() for key, value in entry.items() if value != ""}
        if "points" not in given:
            _pop(entry, "points")
            entry["points"] = "0"
        yield Entry(n, file.resolve(), given)


def _course_file(name: str, folder: Path) -> Path:
    if name in packaged_courses():
        return find_course(name)
    return find_course(folder / name)


def _pop(data: object, key: str) -> object:
    """Remove the key, in whichever letter case it is written, and return its value or None."""
    if isinstance(data, dict):
        for name in data:
            if name.lower() == key:
                return data.pop(name)
    return None


def widened(own: Limits, data: object, others: Iterable[Limits]) -> Limits:
    """A limit that this course does not state is as wide as its taken questions had it."""
    stated = value_of(data, "limits")
    fixed = {"seconds"}
    if isinstance(stated, dict):
        fixed.update(key.lower() for key in stated)
    for other in others:
        wider = {k: v for k, v in asdict(other).items() if k not in fixed and v > getattr(own, k)}
        own = replace(own, **wider)
    return own


def value_of(data: object, key: str) -> object:
    """The value of a key in any letter case, or None if `data` is no mapping or lacks it."""
    if isinstance(data, dict):
        for name, value in data.items():
            if name.lower() == key:
                return value
    return None
