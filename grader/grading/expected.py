"""What a course expects of a submission: its files, and the names that they define."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from grader.course.load import Course
from grader.course.packaged import ROOT, beside
from grader.grading.check import Check
from grader.grading.solutions import is_ours

Expected = dict[str, set[str]]
"""Functions and classes, by the name of their file. The first question's file comes first."""


def expected(course: Course[Check]) -> Expected:
    """What its cases test, and what else its stubs (or else its solutions) leave to be written."""
    declared, complete = _declared(course)
    stubs, reference = (_own(course, name, declared) for name in ("student", "reference"))
    for path in sorted(stubs.glob("[!_]*.py")) or sorted(reference.glob("[!_]*.py")):
        code = path.read_bytes()
        # A helper that is handed out complete says little of where a student's work is.
        if not complete or b"NotImplementedError" in code:
            declared.setdefault(path.name, set()).update(definitions(code))
    return declared


def own(course: Course[Check], name: str) -> Path:
    """The course's file or folder of that name. It may not exist.

    The installed one stands in only for a course that is built on the installed assignment.
    """
    return _own(course, name, _declared(course)[0])


def definitions(code: bytes) -> set[str]:
    """Its public top-level functions and classes."""
    found = re.findall(rb"(?m)^(?:\xef\xbb\xbf)?(?:def|class) +([A-Za-z]\w*)", code)
    return {name.decode() for name in found}


def _own(course: Course[Check], name: str, declared: Expected) -> Path:
    path = beside(course.path, name)
    foreign = path == ROOT / name and not _uses_installed(course, declared)
    return course.path.parent / name if foreign else path


def _uses_installed(course: Course[Check], declared: Expected) -> bool:
    if course.path.parent == ROOT / "test_cases" or not (declared or course.topics.plugins):
        return True
    stubs = {name: path for name in declared if (path := ROOT / "student" / name).is_file()}
    if not any(declared[name] & definitions(path.read_bytes()) for name, path in stubs.items()):
        return False
    return any(course.home(id) is course and is_ours(course, id) for id in course.files)


def _declared(course: Course[Check]) -> tuple[Expected, bool]:
    """What the cases say that they test, and whether all of them say it."""
    declared: Expected = {}
    listed = list(_functions(course))
    for function in (function for functions in listed for function in functions):
        module, _, name = function.partition(".")
        declared.setdefault(f"{module}.py", set()).update([name] if name else [])
    return declared, all(listed)


def _functions(course: Course[Check]) -> Iterator[list[str]]:
    for file in (file for files in course.files.values() for file in files):
        functions = []
        with suppress(Exception):  # A fault of the case or its topic is reported when it is graded.
            functions = list(course.case(file.path).functions())
        yield functions
