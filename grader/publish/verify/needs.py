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

from grader.assignment import grade, open_course
from grader.course import source
from grader.course.errors import CourseError
from grader.course.given import given_by
from grader.course.load import Course
from grader.course.markers import has_markers
from grader.course.modules import imports_in, with_imports
from grader.course.notebooks import course_code
from grader.course.outline import constants
from grader.course.requirements import modules_of
from grader.course.solutions import (
    all_tested,
    asks_for_ours,
    is_ours,
    read_modules,
    stub_folders,
    tested,
)
from grader.files import folder_files
from grader.grading.check import Check
from grader.grading.mutants.marks import FILE as MUTANTS
from grader.grading.selection import Part
from grader.publish.handout import Files
from grader.publish.handout.answers import judges_of, with_recordings
from grader.publish.handout.project import libraries
from grader.publish.handout.text import assignment_text
from grader.publish.stubs import as_folder
from grader.publish.verify.classes import missing_classes
from grader.runner.libraries import sites


def lacking(
    course: Course[Check], folder: Path, parts: Sequence[Part], stubs: Files
) -> Iterator[str]:
    """What the solutions in `folder` need for these parts, and students do not get."""
    parts = [part for part in parts if part.items and not is_ours(course, part.question.id)]
    if not parts:
        return
    yield from _libraries(course, folder, parts, stubs)
    # Our stubs and text ask for nothing more, however an instructor chooses to solve them.
    parts = [part for part in parts if not asks_for_ours(course, part.question.id)]
    yield from _constants(course, folder, parts, stubs)
    yield from missing_classes(course, folder, parts, stubs)
    yield from _files(course, folder, parts, stubs)


def _files(
    course: Course[Check], folder: Path, parts: Sequence[Part], stubs: Files
) -> Iterator[str]:
    """Grade the solutions as a student would: in their folder, with their copy of the course."""
    solutions = folder_files(folder)
    for module, _ in all_tested(course):
        if solutions.pop(f"{module}.ipynb", None):
            solutions[f"{module}.py"] = course_code(folder / f"{module}.py")
    work = _students_work(course, stubs)
    withheld = [
        name
        for name, data in solutions.items()
        if name not in work and data != stubs.get(name) and not _is_private(name)
    ]
    if not parts or not (withheld or judges_of(course, parts)):
        return
    handed_in = stubs | {name: data for name, data in solutions.items() if name not in withheld}
    try:
        with (
            as_folder(with_recordings(course, parts), "copy") as copy,
            as_folder(handed_in) as submission,
        ):
            failed = [c for c in grade(submission, open_course(copy)).cases if c.status != "passed"]
    except CourseError as error:
        yield (
            "A student's copy of the course cannot judge the solution. Of the files beside the "
            f"course file, it has only the judge and the code that the judge names. So put any "
            f"data that the judge needs into that code. {error}"
        )
        return
    for case in failed:
        named = [name for name in withheld if Path(name).stem in case.message]
        yield (
            f"{case.id}: the solution fails without {', '.join(named or withheld) or 'its folder'}, "
            "which students do not get. List what they need under `given`. If a file is only a "
            f"part of the solution, start its name with _. {case.message}"
        )


def _students_work(course: Course[Check], stubs: Files) -> set[str]:
    """The files that students complete. A module of which they get only an outline is none."""
    if any(tested(course, question) is None for question in course.files):
        return set(stubs)
    work = {f"{module}.py" for module, _ in all_tested(course)}
    for home in course.homes():
        paths = (home.reference / name for name in stubs if home.reference)
        work.update(path.name for path in paths if path.is_file() and has_markers(path))
    for question in course.files:
        for folder in stub_folders(course, question):
            work.update(path.name for path in folder.glob("*.py") if path.name in stubs)
    return work


def _is_private(name: str) -> bool:
    return name == MUTANTS or name.startswith("_") or Path(name).name.startswith("_")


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
