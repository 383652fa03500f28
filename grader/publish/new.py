"""The files of a new course: an example of each general kind, or copies of our questions."""

from collections.abc import Sequence

import msgspec
from msgspec.structs import replace

from grader.course import source
from grader.course.errors import CourseError
from grader.course.load import Course
from grader.course.modules import with_imports
from grader.course.packaged import DATA, packaged_courses
from grader.course.solutions import read_modules, solutions_folder
from grader.files import folder_files
from grader.grading.check import Check
from grader.grading.parts import Part
from grader.grading.selection import select
from grader.publish.handout import Files
from grader.publish.handout.course import course_files
from grader.publish.handout.program import template
from grader.publish.handout.project import TEMPLATES
from grader.publish.handout.text import QUESTION, SHARED, Page, question_file, shared_folders
from grader.publish.stubs import stub_sources
from grader.reports.case_file import to_yaml

EXAMPLE = DATA / "examples" / "starter"
"""It holds solutions, so it lies with the packaged courses, which no hand-out carries."""
STUBS = "| `student/` | The stubs. One that is missing here is made from its solution. |"
GENERATORS = "| `inputs.py` | Functions that generate inputs for the cases. |"
NO_SOLUTIONS = "This copy of the grader has no solutions to start from. Install the full grader."


def example_files() -> Files:
    if not EXAMPLE.is_dir():
        raise CourseError(NO_SOLUTIONS)
    return folder_files(EXAMPLE) | readme(GENERATORS)


def copied_files(course: Course[Check], questions: Sequence[str]) -> Files:
    """`course` is narrowed to these questions."""
    parts = select(course, questions)
    course.files = {question.id: course.files[question.id] for question, _ in parts}
    files = {
        name.removeprefix("test_cases/"): data
        for name, data in course_files(course, parts).items()
        if name.count("/") > 1 or not name.endswith(".yaml")
    }
    stubs = stub_sources(course)
    files |= {f"student/{name}": data for name, data in stubs.items()}
    names = [name for part in parts for item in part.items for name in item.case.course_functions()]
    files |= {path.name: path.read_bytes() for path in with_imports(course.path.parent, names)}
    files["course.yaml"] = _course_file(course, parts)
    return files | _solutions(course, stubs) | _text(course) | readme(STUBS)


def course_with(questions: Sequence[str]) -> Course[Check]:
    """The first packaged course that has all of them, starting with the default one."""
    files = packaged_courses()
    courses = [Course[Check](files[name]) for name in sorted(files, key=lambda n: n != "default")]
    for course in courses:
        known = {name.lower() for q in course.questions for name in (q.id, *q.aliases)}
        if known.issuperset(map(str.lower, questions)):
            return course
    return courses[0]  # Choosing from it names the question that it lacks.


def _course_file(course: Course[Check], parts: Sequence[Part]) -> bytes:
    questions = tuple(replace(question, cases=()) for question, _ in parts)
    settings = replace(course.settings, questions=questions, layouts="layouts")
    data = msgspec.json.decode(msgspec.json.encode(settings))
    listed = [{k: v for k, v in q.items() if v or k == "points"} for q in data.pop("questions")]
    given = {key: value for key, value in data.items() if value not in ([], "default")}
    return to_yaml({**given, "questions": listed}).encode()


def _solutions(course: Course[Check], stubs: Files) -> Files:
    """Of what the stubs leave to be written, with the helpers that those use."""
    folder = solutions_folder(course, next(iter(course.files)))
    if not folder or not folder.is_dir():
        raise CourseError(NO_SOLUTIONS)
    asked = [
        (name.removesuffix(".py"), node.name)
        for name, data in stubs.items()
        if name.endswith(".py")
        for node, _ in source.parse(data)
        if isinstance(node, source.Definition)
    ]
    modules = source.extract(read_modules(folder), asked)
    return {f"reference/{name}.py": source.render(blocks) for name, blocks in modules.items()}


def _text(course: Course[Check]) -> Files:
    page = Page(course.files)
    folders = shared_folders(course)
    files = {}
    for id in course.files:
        if path := question_file(course, id):
            page.text_of(path, folders)
            files[f"{id}/{QUESTION}"] = path.read_bytes()
    page.text_of(folders[0] / "closing.md", folders)
    shared = (path for path in page.included if path.parent in folders)
    return files | {f"{SHARED}/{path.name}": path.read_bytes() for path in shared}


def readme(last_row: str) -> Files:
    return {"README.md": template(TEMPLATES / "course-readme.md", more=last_row)}
