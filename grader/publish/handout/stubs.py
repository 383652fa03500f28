"""Find the stubs, and make sure that they are not solutions."""

import re
from pathlib import Path

from grader.assignment import grade
from grader.course.errors import CourseError
from grader.course.load import Course
from grader.course.packaged import beside, own_folder
from grader.files import folder_files
from grader.grading.check import Check
from grader.grading.selection import select
from grader.publish.handout import Files
from grader.publish.handout.program import ARCHIVES
from grader.publish.stubs import as_folder, stub_sources

FIX = "Put the stubs back, or name their folder with --stubs. Nothing was written."
MOVE = "Move it out of the stubs' folder. Nothing was written."


def stub_files(course: Course[Check], stubs: Path | None = None) -> Files:
    files = stub_sources(course, stubs)
    place = stubs or own_folder(course.path, "student") or course.path.with_name("student")
    if not any(name.endswith(".py") for name in files) or (stubs and not any(stubs.glob("*.py"))):
        message = (
            "There are no stubs, and no solutions to make them from. Put the solutions in the "
            "folder `reference` beside the course file, or name the stubs' folder with --stubs."
        )
        raise CourseError.at(place, None, message)
    for reference in {beside(home.path, "reference") for home in course.homes()}:
        if place.is_dir():
            _refuse_copies(folder_files(place), reference, place)
    with as_folder(files) as folder:
        _refuse_solved(course, folder, place)
    return {f"student/{name}": data for name, data in files.items()}


def _refuse_copies(files: Files, reference: Path, stubs: Path) -> None:
    """Grading never loads a solution that was saved under another name, or in an archive."""
    solutions = folder_files(reference)
    copies = {tuple(data.split()): name for name, data in solutions.items()}
    asked = {f for name in solutions for f in _defined(solutions[name]) & _defined(files.get(name))}
    for name, data in files.items():
        original = copies.get(tuple(data.split()), name)
        if original != name and b"def " in data:
            raise CourseError.at(stubs / name, None, f"It is the solution {original}. {FIX}")
        if name.lower().endswith(ARCHIVES):
            raise CourseError.at(stubs / name, None, f"An archive may hold solutions. {MOVE}")
        if name not in solutions and (twice := _defined(data) & asked):
            message = f"It defines {min(twice).decode()} too, so it may be a solution. {MOVE}"
            raise CourseError.at(stubs / name, None, message)


def _defined(code: bytes | None) -> set[bytes]:
    """Top-level functions and classes. A notebook has each line in quotes."""
    return set(re.findall(rb'(?m)(?:^|")(?:def|class) +(\w+)', code or b""))


def _refuse_solved(course: Course[Check], folder: Path, stubs: Path) -> None:
    # A solution with one bug earns no points, so the cases tell more than the scores do.
    items = [item for part in select(course) if part.question.points for item in part.items]
    telling = {item.id for item in items if not item.case.passes_trivially()}
    result = grade(folder, course)
    for case in result.cases:
        if case.status == "grader_error":
            raise RuntimeError(f"The stubs could not be checked. {case.message}")
        if case.score or (case.status == "passed" and case.id in telling):
            message = f"It holds solutions and not stubs: it passes {case.id}. {FIX}"
            raise CourseError.at(stubs, None, message)
