"""What a copy of a course needs for the cases that are judged against the reference."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from grader.assignment import job_for
from grader.classroom.handout import Files
from grader.classroom.handout.course import case_folder, course_files
from grader.classroom.handout.program import folder_files
from grader.course.errors import CourseError
from grader.course.load import Course
from grader.course.modules import imported_by, with_imports
from grader.grading.check import Check
from grader.grading.recorded import recording_path
from grader.grading.recording import record
from grader.grading.selection import Item, Part


def with_solutions(course: Course[Check], parts: Sequence[Part]) -> Files:
    """For the staff's own machines, which can then shrink inputs and change the seed."""
    files, items = course_files(course, parts), _asking(parts)
    if items and course.reference:
        solutions = folder_files(course.reference)
        files |= {f"reference/{name}": data for name, data in solutions.items()}
    return files | _beside(_modules(course, (n for i in items for n in i.case.course_functions())))


def with_recordings(course: Course[Check], parts: Sequence[Part]) -> Files:
    """With no solutions. The recordings are made now, so that none can be out of date."""
    files, items = course_files(course, parts), _asking(parts)
    for part in parts:
        for item in _asking([part]):
            job = job_for(course.reference or course.path.parent, course).for_solutions(item)
            if job:
                with job.session() as session:
                    recorded = record(job, part.question, item, session)
                assert recorded
                name = f"{case_folder(course, part)}/{recording_path(item.path).name}"
                files[name] = recorded.data
    used = [(name, judges) for i in items for name, judges in i.case.course_functions().items()]
    modules = _modules(course, (name for name, judges in used if judges))
    for path in modules:
        if "reference" in imported_by(path):
            message = (
                "Students get this file, as a case compares results with one of its functions. "
                "So it cannot import the reference. Nothing was written."
            )
            raise CourseError.at(path, None, message)
    return files | _beside(modules)


def _asking(parts: Sequence[Part]) -> list[Item]:
    return [item for part in parts for item in part.items if item.case.uses_reference()]


def _modules(course: Course[Check], functions: Iterable[str]) -> list[Path]:
    return with_imports(course.path.parent, functions)


def _beside(paths: Iterable[Path]) -> Files:
    return {f"test_cases/{path.name}": path.read_bytes() for path in paths}
