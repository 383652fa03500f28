"""What a copy of a course needs for the cases that are judged against the reference."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from grader.assignment import job_for
from grader.course.errors import CourseError
from grader.course.given import given_by
from grader.course.load import Course
from grader.course.markers import refuse_marked
from grader.course.modules import imports_in, with_imports
from grader.course.solutions import solutions_folder
from grader.files import folder_files
from grader.grading.check import Check
from grader.grading.parts import Item, Part
from grader.grading.recorded import recording_path
from grader.grading.recording import record
from grader.publish.handout import Files
from grader.publish.handout.course import case_folder, course_files, home_folder
from grader.publish.handout.judges import judge_files
from grader.publish.handout.plugins import plugin_files


def with_solutions(course: Course[Check], parts: Sequence[Part]) -> Files:
    """A copy for the staff's own machines, which can then shrink inputs and change the seed."""
    return course_files(course, parts) | solution_files(course, parts)


def solution_files(course: Course[Check], parts: Sequence[Part]) -> Files:
    """The solutions that the cases ask, and the course's functions that they name."""
    files: Files = {}
    for part in parts:
        items = _asking(part)
        if not items:
            continue
        if taken := home_folder(course, part):
            reference = solutions_folder(course, part.question.id)
            target = f"{taken}/reference"
        else:
            reference = course.reference
            target = "reference"
        if reference:
            files |= {f"{target}/{name}": data for name, data in folder_files(reference).items()}
        source, copy = _code_folders(course, part)
        names = [name for item in items for name in item.case.course_functions()]
        files |= {f"{copy}/{path.name}": path.read_bytes() for path in with_imports(source, names)}
    return files


def with_recordings(
    course: Course[Check], parts: Sequence[Part], is_private: bool = False
) -> Files:
    """A copy with no solutions. The recordings are made now, so that none can be out of date."""
    # A judge may lie in a plug-in, which is copied whole.
    files = judges_of(course, parts) | course_files(course, parts)
    refuse_marked_files(course)
    job = job_for(course.reference or course.path.parent, course)
    for part in parts:
        for item in _asking(part):
            solutions = job.for_solutions(item)
            if not solutions:  # The copy has the recording that lay beside the case.
                continue
            with solutions.session() as session:
                recorded = record(solutions, part.question, item, session, is_private)
            assert recorded
            files[f"{case_folder(course, part)}/{recording_path(item.path).name}"] = recorded.data
    return files


def refuse_marked_files(course: Course[Check]) -> None:
    """Stop if a file that students get whole, or that their code can read, marks a solution."""
    for name, data in given_by(course).files.items():
        why = "`given` hands it out whole. Take it off that list, or take the solution out."
        refuse_marked(Path(name), data, why)
    for name, data in plugin_files(course).items():
        why = "students get the whole plug-in. Move the solution to `reference`."
        refuse_marked(course.path.parent / name, data, why)


def judges_of(course: Course[Check], parts: Sequence[Part]) -> Files:
    """The course's own functions that these parts judge with, as files of a copy."""
    judges: dict[tuple[Path, str], list[str]] = defaultdict(list)
    for part in parts:
        for item in _asking(part):
            for name, is_judge in item.case.course_functions().items():
                if is_judge:
                    judges[_code_folders(course, part)].append(name)
    files: Files = {}
    for (source, copy), names in judges.items():
        for name, data in judge_files(source, names).items():
            _refuse_solutions_in(source / name, data, course)
            files[f"{copy}/{name}"] = data
    return files


def _refuse_solutions_in(path: Path, judge: bytes, course: Course[Check]) -> None:
    """A generator may import a class from a solution's file, but students get the judge."""
    for module in sorted(imports_in(judge)):
        file = f"{module}.py"
        if not course.reference or path.with_name(file).is_file():
            continue
        if (course.reference / file).is_file() and not given_by(course).replaces(file):
            message = (
                f"A judge in this file imports {module}, but students get the judge and not "
                f"reference/{file}. Put what the judge needs in a file that `given` lists."
            )
            raise CourseError.at(path, None, message)


def _asking(part: Part) -> list[Item]:
    return [item for item in part.items if item.case.uses_reference()]


def _code_folders(course: Course[Check], part: Part) -> tuple[Path, str]:
    """Where the Python files lie that a part's cases name: in the course, and in a copy of it."""
    source = course.case_home(part.question.id).path.parent
    return source, home_folder(course, part) or "test_cases"
