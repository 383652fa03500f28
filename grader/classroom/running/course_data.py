"""The files beside a course file that its own Python may read, such as a list of words.

An instructor keeps downloads, sheets and grades in the same folder, and those must not count. So
a file or a folder counts if the code imports it, or has a string that may name it.
"""

import ast
import posixpath
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from grader.course.load import Course
from grader.files import folder_files
from grader.grading.check import Check
from grader.grading.selection import Part, select
from grader.publish.handout.answers import with_solutions
from grader.publish.handout.course import home_folder


def pack(course: Course[Check]) -> dict[str, bytes]:
    """The course as one folder's files, wherever its cases, data and plug-ins lie."""
    parts = select(course)
    data = {}
    for part in parts:
        folder = home_folder(course, part) or "test_cases"
        for name, content in course_data(course, part).items():
            data[posixpath.normpath(f"{folder}/{name}")] = content
    return data | with_solutions(course, parts)


def course_data(course: Course[Check], part: Part) -> dict[str, bytes]:
    """What a question's generators, judges and plug-ins may read, by paths from its course file."""
    home = course.case_home(part.question.id)
    folder = home.path.parent
    cases = [item.case for item in part.items]
    cases += [other.case for item in part.items for other in item.related]
    names = {name.partition(".")[0] for case in cases for name in case.course_functions()}
    names |= {plugin.top for plugin in course.topics.plugins if plugin.local}
    if not names:
        return {}
    unread = {path.name: path for path in folder.iterdir() if _may_be_data(path, home)}
    if home.reference and home.reference.parent == folder.parent:  # It is a project's test_cases.
        beside = (path for path in folder.parent.iterdir() if path != folder)
        unread |= {f"../{path.name}": path for path in beside if _may_be_data(path, home)}
    plugins = {plugin.path for plugin in course.topics.plugins}
    files: dict[str, bytes] = {}
    while named := [name for name, path in unread.items() if _is_named(path, names)]:
        for name in named:
            path = unread.pop(name)
            new = _read(name, path)
            names |= _names_in(code for file, code in new.items() if file.endswith(".py"))
            if path not in plugins:  # A plug-in's own files are copied by rules of their own.
                files |= new
    return files


def _may_be_data(path: Path, course: Course[Check]) -> bool:
    """It is not if it is the course file, a virtual environment or the folder of a batch."""
    if path == course.path or path.name.startswith((".", "__")):
        return False
    if path.is_file():
        return True
    if (path / "pyvenv.cfg").exists() or (path / "settings.json").exists():
        return False
    return path.is_dir()


def _is_named(path: Path, names: set[str]) -> bool:
    if path.name in names or path.stem in names:
        return True
    if not path.suffix:
        return False
    # A string such as "*.txt", or the end of f"words{n}.txt", stands for any file of that kind.
    patterns = (name for name in names if name.endswith(path.suffix))
    return any(not (path.parent / pattern).exists() for pattern in patterns)


def _read(name: str, path: Path) -> dict[str, bytes]:
    if path.is_file():
        return {name: path.read_bytes()}
    return {f"{name}/{inner}": data for inner, data in folder_files(path).items()}


def _names_in(sources: Iterable[bytes]) -> set[str]:
    """The modules that the code imports, and each part of a path that its strings hold."""
    names: set[str] = set()
    for source in sources:
        with suppress(SyntaxError, ValueError, RecursionError):  # Grading reports that.
            for node in ast.walk(ast.parse(source)):
                if isinstance(node, ast.Import):
                    names |= {alias.name.partition(".")[0] for alias in node.names}
                elif isinstance(node, ast.ImportFrom):
                    names.add((node.module or "").partition(".")[0])
                elif isinstance(node, ast.Constant) and isinstance(node.value, str):
                    names |= set(re.findall(r"[^/\\\0]{1,200}", node.value))
    return names
