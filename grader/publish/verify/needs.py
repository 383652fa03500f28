"""Check that students have all that the solutions use: files, modules, constants and libraries.

A file or a constant whose name starts with `_` is the solution's own way of working, which
students need not have.
"""

import re
import sys
from collections.abc import Iterator, Sequence
from importlib import metadata
from importlib.machinery import PathFinder
from pathlib import Path

from grader.course import source
from grader.course.given import given_by
from grader.course.load import Course
from grader.course.modules import imports_in, with_imports
from grader.course.outline import constants
from grader.course.requirements import modules_of
from grader.course.solutions import (
    is_ours,
    read_modules,
    tested,
)
from grader.grading.check import Check
from grader.grading.parts import Part
from grader.publish.handout import Files
from grader.publish.handout.answers import judges_of
from grader.publish.handout.project import libraries
from grader.publish.handout.text import assignment_text
from grader.publish.handout.trial import failures_without, own_parts, withheld
from grader.runner.libraries import sites


def lacking(
    course: Course[Check], folder: Path, parts: Sequence[Part], stubs: Files
) -> Iterator[str]:
    """What the solutions in `folder` need for these parts, and students do not get.

    A hand-out has been made before, so it lacks no class, and no data of a visible case.
    """
    parts = [part for part in parts if part.items and not is_ours(course, part.question.id)]
    if not parts:
        return
    yield from _libraries(course, folder, parts, stubs)
    for own in own_parts(course, parts).values():
        yield from _constants(course, folder, own, stubs)
        names = withheld(course, folder, stubs)
        has_hidden = any(item.case.hidden for part in own for item in part.items)
        if names or (has_hidden and judges_of(course, own)):
            yield from failures_without(names, course, folder, own, stubs)


def _constants(
    course: Course[Check], folder: Path, parts: Sequence[Part], stubs: Files
) -> Iterator[str]:
    modules = read_modules(folder)
    asked = [name for part in parts for name in tested(course, part.question.id) or ()]
    given = given_by(course)
    for module, name in sorted(source.needed(modules, asked)):
        file = f"{module}.py"
        values = constants(modules[module]).get(name)
        if not values or file not in stubs or given.replaces(file):
            continue
        stub = stubs[file].decode(errors="replace")
        is_defined = re.search(rf"(?m)^[\w, ]*\b{name}\b[\w, ]*[:=]", stub)
        if not is_defined and not _is_stated(values, stub + assignment_text(course)):
            yield (
                f"{file}: the solution uses the constant {name}, which the stub does not have. To "
                f"give it to students, write `{name}` in the docstring, or define it in a written "
                f"stub. If they must work it out for themselves, rename it to _{name}."
            )


def _is_stated(values: list[object], text: str) -> bool:
    """Whether the text gives each of these numbers and strings as a word of its own."""
    return all(re.search(rf"(?<![\w.]){re.escape(str(value))}(?!\.?\w)", text) for value in values)


def _libraries(
    course: Course[Check], folder: Path, parts: Sequence[Part], stubs: Files
) -> Iterator[str]:
    code = {name: data for name, data in stubs.items() if name.endswith(".py")}
    code |= judges_of(course, parts)
    code |= {path.name: path.read_bytes() for path in _solution_files(course, folder, parts)}
    local = {Path(name).stem for name in code} | {path.stem for path in folder.iterdir()}
    local |= {name.partition("/")[0] for name in code}
    free = {*sys.stdlib_module_names, *local, "grader", "student"}
    imported = {module: file for file in code for module in imports_in(code[file]) - free}
    if not imported:
        return
    declared = modules_of(*libraries(course))
    for module, file in sorted(imported.items()):
        # If it is not installed here either, grading the solutions shows whether that matters.
        if module not in declared and PathFinder.find_spec(module, sites()):
            library = metadata.packages_distributions().get(module, [module])[0]
            yield (
                f"{Path(file).name} imports {module}, which students and the platforms will not "
                f"have. List {library} under `requirements` in {course.path.name}."
            )


def _solution_files(course: Course[Check], folder: Path, parts: Sequence[Part]) -> list[Path]:
    modules = []
    for part in parts:
        names = tested(course, part.question.id)
        if names is None:
            return sorted(folder.glob("*.py"))
        modules += [f"{module}.{name}" for module, name in names]
    return with_imports(folder, modules)
