"""Try a copy of a course as a student would, to find what it lacks."""

from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from grader.assignment import grade, open_course
from grader.course.errors import CourseError
from grader.course.load import Course
from grader.course.markers import has_markers
from grader.course.notebooks import course_code
from grader.course.plugins import keeping_plugins
from grader.course.solutions import (
    all_tested,
    asks_for_ours,
    is_ours,
    solutions_folder,
    stub_folders,
    tested,
)
from grader.files import folder_files
from grader.grading.check import Check
from grader.grading.mutants.marks import FILE as MUTANTS
from grader.grading.parts import Part
from grader.publish.handout import Files
from grader.publish.handout.answers import judges_of, with_recordings
from grader.publish.handout.classes import missing_classes
from grader.publish.stubs import as_folder


def refuse_unusable(course: Course[Check], parts: Sequence[Part], stubs: Files) -> None:
    """Stop if right code could not pass these parts with what students get.

    A student may do without a module that the solution imports, but not without its data.
    """
    faults: list[str] = []
    for folder, own in own_parts(course, parts).items():
        faults += missing_classes(course, folder, own, stubs)
        data = [name for name in withheld(course, folder, stubs) if not name.endswith(".py")]
        if not faults and (data or judges_of(course, own)):
            faults += failures_without(data, course, folder, own, stubs)
    if faults:
        raise CourseError(faults[0])


def own_parts(course: Course[Check], parts: Sequence[Part]) -> dict[Path, list[Part]]:
    """The parts that set tasks of the instructor's own, by the folder of their solutions.

    Our stubs and text ask for nothing more, however an instructor chooses to solve them.
    """
    groups: dict[Path, list[Part]] = {}
    for part in parts:
        id = part.question.id
        if not part.items or is_ours(course, id) or asks_for_ours(course, id):
            continue
        if folder := solutions_folder(course, id):
            groups.setdefault(folder, []).append(part)
    return groups


def withheld(course: Course[Check], folder: Path, stubs: Files) -> list[str]:
    """The files among the solutions that students neither get nor write, and that are not private."""
    work = _students_work(course, stubs)
    return [
        name
        for name, data in _solutions_in(folder, course).items()
        if name not in work and data != stubs.get(name) and not _is_private(name)
    ]


def failures_without(
    names: Collection[str], course: Course[Check], folder: Path, parts: Sequence[Part], stubs: Files
) -> Iterator[str]:
    """Grade the solutions without these files, in a student's folder and copy of the course."""
    solutions = _solutions_in(folder, course)
    handed_in = stubs | {name: data for name, data in solutions.items() if name not in names}
    files = with_recordings(course, parts)
    try:
        with keeping_plugins(), as_folder(files, "copy") as copy, as_folder(handed_in) as work:
            result = grade(work, open_course(copy))
    except CourseError as error:
        yield (
            "A student's copy of the course cannot judge the solution. Of the files beside the "
            "course file, it has only the judge and the code that the judge names. So put any "
            f"data that the judge needs into that code. {error}"
        )
        return
    for case in result.cases:
        if case.status == "passed":
            continue
        named = [name for name in names if Path(name).stem in case.message]
        yield (
            f"{case.id}: the solution fails without {', '.join(named or names) or 'its folder'}, "
            "which students do not get. List what they need under `given`. If a file is only a "
            f"part of the solution, start its name with _. {case.message}"
        )


def _solutions_in(folder: Path, course: Course[Check]) -> Files:
    """The folder's files, with its script in the place of each tested notebook."""
    files = folder_files(folder)
    for module, _ in all_tested(course):
        if files.pop(f"{module}.ipynb", None):
            files[f"{module}.py"] = course_code(folder / f"{module}.py")
    return files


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
