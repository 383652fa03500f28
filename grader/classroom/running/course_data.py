"""The files beside a course file that its own Python may read, such as a list of words.

An instructor keeps downloads, sheets and grades in the same folder, and those must not count. So
a file or a folder counts if the code imports it, or has a string that may name it. If the code
lists folders or builds names, any file may be read, and all count but the known paperwork.
"""

import os
import posixpath
from collections.abc import Collection
from pathlib import Path

from grader.classroom.running.file_uses import FileUses
from grader.course.load import Course
from grader.files import LEFTOVERS, belongs_to_tools, folder_files
from grader.grading.check import Check
from grader.grading.parts import Part
from grader.grading.selection import select
from grader.publish.handout.answers import with_solutions
from grader.publish.handout.course import home_folder

NO_DATA = (*LEFTOVERS, ".zip", ".reference.json", "question.md", "README.md")
"""Files with these endings count only if the code names them."""


def pack(course: Course[Check], paperwork: Collection[Path] = ()) -> dict[str, bytes]:
    """The course as one folder's files, wherever its cases, data and plug-ins lie."""
    parts = select(course)
    data = {}
    for part in parts:
        folder = home_folder(course, part) or "test_cases"
        for name, content in course_data(course, part, paperwork).items():
            if not os.path.isabs(name):  # Each machine must have its own copy of that.
                data[posixpath.normpath(f"{folder}/{name}")] = content
    return data | with_solutions(course, parts)


def course_data(
    course: Course[Check], part: Part, paperwork: Collection[Path] = ()
) -> dict[str, bytes]:
    """What a question's generators, judges and plug-ins may read, by paths from its course file."""
    home = course.case_home(part.question.id)
    folder = home.path.parent
    cases = [item.case for item in part.items]
    cases += [other.case for item in part.items for other in item.related]
    names = {name.partition(".")[0] for case in cases for name in case.course_functions()}
    names |= {plugin.top for plugin in course.topics.plugins if plugin.local}
    if not names:
        return {}
    uses = FileUses(names)
    is_in_a_project = home.reference is not None and home.reference.parent == folder.parent
    plugins = {plugin.path for plugin in course.topics.plugins}
    files: dict[str, bytes] = {}
    read: set[str] = set()
    while True:
        places = _places(home, above=is_in_a_project or uses.climbs)
        unread = [name for name in places if name not in read]
        named = [name for name in unread if _is_named(places[name], uses.names)]
        if not named:
            break
        for name in named:
            read.add(name)
            new = _read(name, places[name])
            uses.add(code for file, code in new.items() if file.endswith(".py"))
            if places[name] not in plugins:  # A plug-in's own files are copied by other rules.
                files |= new
    if uses.finds_files:
        files |= _all_data(home, {*paperwork, *plugins})
    return files | {path: Path(path).read_bytes() for path in uses.absolute_files()}


def _places(course: Course[Check], above: bool) -> dict[str, Path]:
    """What lies beside the course file, and perhaps beside its folder, by the path from there."""
    folder = course.path.parent
    places = {path.name: path for path in folder.iterdir()}
    if above:
        places |= {f"../{path.name}": path for path in folder.parent.iterdir() if path != folder}
    return {name: path for name, path in places.items() if _may_be_data(path, course)}


def _all_data(course: Course[Check], skipped: Collection[Path]) -> dict[str, bytes]:
    """The files below the course's folder, but for `skipped` and those that count otherwise."""
    folder = course.path.parent
    others = {*skipped, folder / "reference", folder / "student"}
    others |= {file.path for files in course.files.values() for file in files}
    files = {}
    waiting = [folder]
    while waiting:
        for path in waiting.pop().iterdir():
            if path in others or path.resolve() in others or not _may_be_data(path, course):
                continue
            if path.is_dir() and not folder.is_relative_to(path.resolve()):  # A link may lead back.
                waiting.append(path)
            elif path.is_file() and not path.name.endswith(NO_DATA):
                files[path.relative_to(folder).as_posix()] = path.read_bytes()
    return files


def _may_be_data(path: Path, course: Course[Check]) -> bool:
    """It is not if it is the course file, a virtual environment or the folder of a batch."""
    if path == course.path or path.name.startswith((".", "__")):
        return False
    if os.path.isfile(path):
        return True
    if not os.access(path, os.R_OK | os.X_OK) or belongs_to_tools(path):
        return False
    return path.is_dir() and not _holds_grades(path)


def _holds_grades(folder: Path) -> bool:
    written = ("results", "history", "grades.csv")
    return (folder / "settings.json").exists() and any((folder / name).exists() for name in written)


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
