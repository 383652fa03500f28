"""What a copy of a course needs for the cases that are judged against the reference."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from grader.assignment import job_for
from grader.course.errors import CourseError
from grader.course.load import Course
from grader.course.modules import imported_by, with_imports
from grader.course.solutions import solutions_folder
from grader.files import folder_files
from grader.grading.check import Check
from grader.grading.recorded import recording_path
from grader.grading.recording import record
from grader.grading.selection import Item, Part
from grader.publish.handout import Files
from grader.publish.handout.course import case_folder, course_files, home_folder


def with_solutions(course: Course[Check], parts: Sequence[Part]) -> Files:
    """For the staff's own machines, which can then shrink inputs and change the seed."""
    files = course_files(course, parts)
    for part in parts:
        if not (items := _asking(part)):
            continue
        taken = home_folder(course, part)
        if reference := _reference(course, part):
            folder = f"{taken}/reference" if taken else "reference"
            files |= {f"{folder}/{name}": data for name, data in folder_files(reference).items()}
        names = [name for item in items for name in item.case.course_functions()]
        files |= _beside(_modules(course, part, names), taken)
    return files


def with_recordings(course: Course[Check], parts: Sequence[Part]) -> Files:
    """With no solutions. The recordings are made now, so that none can be out of date."""
    files = course_files(course, parts)
    for part in parts:
        for item in _asking(part):
            job = job_for(course.reference or course.path.parent, course).for_solutions(item)
            if job:
                with job.session() as session:
                    recorded = record(job, part.question, item, session)
                assert recorded
                name = f"{case_folder(course, part)}/{recording_path(item.path).name}"
                files[name] = recorded.data
        files |= _beside(_for_judging(course, part), home_folder(course, part))
    return files


def _for_judging(course: Course[Check], part: Part) -> list[Path]:
    used = [pair for item in _asking(part) for pair in item.case.course_functions().items()]
    modules = _modules(course, part, (name for name, judges in used if judges))
    for path in modules:
        if "reference" in imported_by(path):
            message = (
                "Students get this file, as a case compares results with one of its functions. "
                "So it cannot import the reference. Nothing was written."
            )
            raise CourseError.at(path, None, message)
    return modules


def _asking(part: Part) -> list[Item]:
    return [item for item in part.items if item.case.uses_reference()]


def _reference(course: Course[Check], part: Part) -> Path | None:
    taken = course.home(part.question.id) is not course
    return solutions_folder(course, part.question.id) if taken else course.reference


def _modules(course: Course[Check], part: Part, functions: Iterable[str]) -> list[Path]:
    return with_imports(course.case_home(part.question.id).path.parent, functions)


def _beside(paths: Iterable[Path], taken: str | None) -> Files:
    return {f"{taken or 'test_cases'}/{path.name}": path.read_bytes() for path in paths}
