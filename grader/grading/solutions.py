"""Whose solutions and stubs serve each question: the course's, another course's, or ours."""

from contextlib import suppress
from pathlib import Path

from grader.course import source
from grader.course.document import read_bytes
from grader.course.errors import CourseError
from grader.course.given import Given, given_by
from grader.course.load import Course
from grader.course.packaged import DATA, ROOT
from grader.course.source import Block, Name
from grader.grading.check import Check


def tested(course: Course[Check], question: str) -> list[Name] | None:
    """What its cases test. None if one of them does not say."""
    names: list[Name] = []
    for file in course.files[question]:
        with suppress(Exception):  # A fault of the case or its topic is reported when it is graded.
            if not (functions := course.case(file.path).functions()):
                return None
            names += map(name_of, functions)
    return list(dict.fromkeys(names))


def name_of(function: str) -> Name:
    module, name, *_ = *function.split("."), ""
    return module, name


def checked_given(course: Course[Check]) -> Given:
    """What the course gives. A file that is tested is refused, as it would replace the work."""
    given = given_by(course)
    if not given.files:
        return given
    for question in course.files:
        for module, _ in tested(course, question) or ():
            if given.replaces(f"{module}.py"):
                message = (
                    f"`given` lists {module}.py, which the question '{question}' tests. It would "
                    "replace each student's work. Move what you give to a file of its own."
                )
                raise CourseError.at(course.path, None, message)
    return given


def solutions_folder(course: Course[Check], question: str) -> Path | None:
    own = course.home(question).reference
    return (
        ROOT / "reference" if is_ours(course, question) and not _solves(course, question) else own
    )


def is_ours(course: Course[Check], question: str) -> bool:
    """Whether it asks for what the installed stubs do, and has no other solutions than ours."""
    home, names = course.home(question), tested(course, question)
    if home.path.parent == DATA / "test_cases":
        return True
    if names is None:
        return not (home.reference or home.topics.plugins)
    if not all(defines(ROOT / "student", name) for name in names):
        return False
    if not home.reference or not _solves(course, question):
        return True
    return all(_words(home.reference, m) == _words(ROOT / "reference", m) for m, _ in names)


def defines(folder: Path, name: Name) -> bool:
    path = folder / f"{name[0]}.py"
    if not path.is_file():
        return False
    try:
        return bool({name[1], "*"} & source.names_in(read_module(path))) or not name[1]
    except CourseError:  # Grading it reports that, with the line.
        return True


def read_module(path: Path) -> list[Block]:
    try:
        return source.parse(read_bytes(path))
    except (SyntaxError, ValueError, RecursionError) as error:
        message = f"This is not valid Python: {getattr(error, 'msg', error)}. Correct it."
        raise CourseError.at(path, getattr(error, "lineno", None), message) from None


def read_modules(folder: Path) -> dict[str, list[Block]]:
    """Without a file that is not valid Python, as it may be a draft that nothing uses."""
    modules = {}
    for path in sorted(folder.glob("*.py")):
        with suppress(CourseError):
            modules[path.stem] = read_module(path)
    return modules


def _solves(course: Course[Check], question: str) -> bool:
    home = course.home(question)
    if not home.reference or home.settings.interface != "default":  # Its names may be others.
        return bool(home.reference)
    names = tested(course, question)
    return not names or any(defines(home.reference, name) for name in names)


def _words(folder: Path, module: str) -> list[bytes]:
    path = folder / f"{module}.py"
    return path.read_bytes().split() if path.is_file() else []
