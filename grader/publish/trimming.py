"""Take the stubs of questions that a course leaves out from a folder of written stubs."""

import ast
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from grader.course import source
from grader.course.errors import CourseError
from grader.course.load import Course
from grader.course.outline import is_unwritten
from grader.course.packaged import DATA
from grader.course.solutions import name_of, read_modules
from grader.course.source import Definition, Modules, Name
from grader.files import folder_files
from grader.grading.check import Check


def trimmed(
    folder: Path, asked: list[Name], course: Course[Check], keep_all: bool
) -> dict[str, bytes]:
    """The folder's files, without the empty stubs of other questions and what only those use."""
    files = folder_files(folder)
    if keep_all:
        return files
    modules = read_modules(folder)
    unasked = _empty_stubs(modules) - set(asked)
    if not unasked:
        return files
    # An empty stub that no question tests is a helper, which students are meant to write.
    unwanted = unasked & tested_nearby(course)
    removable = unwanted | _imports_among(source.needed(modules, unwanted), modules)
    emptied = _emptied_modules(modules, unwanted)
    in_use = _still_in_use(modules, removable, emptied)
    for module, blocks in modules.items():
        if f"{module}.py" not in files:  # A notebook is handed out whole.
            continue
        if module in emptied and not _names_of(module, in_use):
            del files[f"{module}.py"]
        elif removed := _names_of(module, removable - in_use) & source.names_in(blocks):
            staying = source.names_in(blocks) - removed
            files[f"{module}.py"] = source.render(source.kept(blocks, staying.__contains__))
    return files


def tested_nearby(course: Course[Check]) -> set[Name]:
    """What our cases test, and the cases that lie beside this course's, be they in use or not."""
    names = set(_tested_by_our_cases())
    for home in {course, *map(course.home, course.files)}:
        if home.path.parent != DATA / "test_cases" or home.topics.plugins:
            names |= _tested_beside(home)
    return names


@cache
def _tested_by_our_cases() -> set[Name]:
    with suppress(CourseError):  # This copy of the grader may have no search course.
        return _tested_beside(Course(DATA / "test_cases" / "course.yaml"))
    return set()


def _tested_beside(course: Course[Any]) -> set[Name]:
    names: set[Name] = set()
    for path in course.path.parent.glob("*/*.y*ml"):
        with suppress(Exception):  # A neighbour need not be a sound case.
            names.update(map(name_of, course.read_case(path, course.layouts).functions()))
    return names


def _empty_stubs(modules: Modules) -> set[Name]:
    return {
        (module, node.name)
        for module, blocks in modules.items()
        for node, _ in blocks
        if isinstance(node, Definition) and is_unwritten(node)
    }


def _emptied_modules(modules: Modules, unwanted: set[Name]) -> set[str]:
    """The modules that have only imports left, once the unwanted stubs are gone."""
    left = _all_names(modules) - unwanted
    with_code = {module for module, _ in left - _imports_among(left, modules)}
    return {module for module, _ in unwanted} - with_code


def _still_in_use(modules: Modules, removable: set[Name], emptied: set[str]) -> set[Name]:
    """The names that stay, and all that they need."""
    staying = {name for name in _all_names(modules) - removable if name[0] not in emptied}
    for module, blocks in modules.items():
        for node, _ in blocks:
            if not source.bound(node):  # Such a statement, a call for example, always stays.
                staying.update(source.needs(module, node, set()))
    return source.needed(modules, staying)


def _imports_among(names: set[Name], modules: Modules) -> set[Name]:
    return {name for name in names if _is_only_imported(name, modules)}


def _is_only_imported(name: Name, modules: Modules) -> bool:
    module, inner = name
    statements: list[ast.stmt] = []
    for node, _ in modules[module]:
        if inner not in source.bound(node):
            continue
        if isinstance(node, ast.If):  # As in `if TYPE_CHECKING`.
            statements += node.body
        else:
            statements.append(node)
    return all(isinstance(statement, source.Import) for statement in statements)


def _all_names(modules: Modules) -> set[Name]:
    return {(module, name) for module in modules for name in source.names_in(modules[module])}


def _names_of(module: str, names: set[Name]) -> set[str]:
    return {name for owner, name in names if owner == module}
