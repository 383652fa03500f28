"""What a course expects of a submission: its files, and the names that they define."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from grader.course.given import given_by
from grader.course.load import Course
from grader.course.packaged import ROOT, beside
from grader.course.solutions import OUR_STUBS, is_ours

Expected = dict[str, set[str]]
"""Functions and classes, by the name of their file. The first question's file comes first."""


def expected(course: Course[Any]) -> Expected:
    """What its cases test, and what else its stubs (or else its solutions) leave to be written."""
    functions = _functions_by_case(course)
    files = _by_file(functions)
    paths = sorted(own(course, "student").glob("[!_]*.py"))
    if not paths:
        paths = sorted(own(course, "reference").glob("[!_]*.py"))
    given = given_by(course)
    for path in paths:
        if given.replaces(path.name):
            continue
        code = path.read_bytes()
        # A helper that is handed out complete says little of where a student's work is.
        if not all(functions) or b"NotImplementedError" in code:
            files.setdefault(path.name, set()).update(definitions(code))
    return files


def own(course: Course[Any], name: str) -> Path:
    """The course's file or folder of that name. It may not exist.

    The installed one stands in only for a course that is built on the installed assignment.
    """
    path = beside(course.path, name)
    if path == ROOT / name and not _is_built_on_ours(course):
        return course.path.parent / name
    return path


def definitions(code: bytes) -> set[str]:
    """The public top-level functions and classes of a file, which need not be valid Python."""
    found = re.findall(rb"(?m)^(?:\xef\xbb\xbf)?(?:def|class) +([A-Za-z]\w*)", code)
    return {name.decode() for name in found}


def _is_built_on_ours(course: Course[Any]) -> bool:
    if course.path.parent == ROOT / "test_cases":
        return True
    files = _by_file(_functions_by_case(course))
    if not files and not course.topics.plugins:
        return True
    if not any(names & _our_definitions(file) for file, names in files.items()):
        return False
    return any(course.home(id) is course and is_ours(course, id) for id in course.files)


def _our_definitions(file: str) -> set[str]:
    path = OUR_STUBS / file
    if not path.is_file():
        return set()
    return definitions(path.read_bytes())


def _functions_by_case(course: Course[Any]) -> list[list[str]]:
    """What each case says that it tests. The list is empty for a case that does not say."""
    listed = []
    for files in course.files.values():
        for file in files:
            functions = []
            with suppress(Exception):  # A fault of the case is reported when it is graded.
                functions = list(course.case(file.path).functions())
            listed.append(functions)
    return listed


def _by_file(functions_by_case: list[list[str]]) -> Expected:
    files: Expected = {}
    for functions in functions_by_case:
        for function in functions:
            module, _, name = function.partition(".")
            names = files.setdefault(f"{module}.py", set())
            if name:
                names.add(name)
    return files
