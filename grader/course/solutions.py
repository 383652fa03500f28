"""Whose solutions and stubs serve each question: the course's, another course's, or ours.

"Ours" are those of the assignment that is installed with the grader.
"""

from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from grader.course import source
from grader.course.errors import CourseError
from grader.course.load import Course
from grader.course.notebooks import course_code, file_of, notebooks_in
from grader.course.packaged import DATA, ROOT, own_folder
from grader.course.source import Block, Name
from grader.runner.session import DEFAULT_ADAPTER

OUR_STUBS = ROOT / "student"
OUR_SOLUTIONS = ROOT / "reference"


class Solutions(NamedTuple):
    """A folder of solutions, and the adapter that loads them."""

    folder: Path
    adapter: str = DEFAULT_ADAPTER


def tested(course: Course[Any], question: str) -> list[Name] | None:
    """The functions and classes that a question's cases test. None if one of them does not say."""
    names: list[Name] = []
    for file in course.files[question]:
        with suppress(Exception):  # A fault of the case or its topic is reported when it is graded.
            functions = course.case(file.path).functions()
            if not functions:
                return None
            names += map(name_of, functions)
    return list(dict.fromkeys(names))


def all_tested(course: Course[Any]) -> list[Name]:
    """The functions and classes that any of the course's questions is known to test."""
    names = [name for question in course.files for name in tested(course, question) or ()]
    return list(dict.fromkeys(names))


def name_of(function: str) -> Name:
    """The module and the top-level name in FILE.NAME. For a bare FILE, the name is empty."""
    module, _, rest = function.partition(".")
    return module, rest.partition(".")[0]


def solutions_folder(course: Course[Any], question: str) -> Path | None:
    """The folder that holds a question's solutions, if there is one."""
    if is_ours(course, question) and not _has_own_solution(course, question):
        return OUR_SOLUTIONS
    return course.home(question).reference


def solutions_to_ask(
    course: Course[Any], question: str, case_file: Path, is_recorded: bool
) -> Solutions | None:
    """The solutions that a case is judged against. None if only a recording can answer for them."""
    is_packaged = case_file.is_relative_to(DATA / "test_cases")
    if is_recorded and not (is_packaged or course.home(question).reference):
        return None  # A hand-out's recording may be of other solutions than those installed here.
    folder = solutions_folder(course, question)
    if not folder or not folder.is_dir():
        return None
    if folder == OUR_SOLUTIONS:
        modules = {module for module, _ in tested(course, question) or ()}
        if all((folder / f"{module}.py").is_file() for module in modules):
            return Solutions(folder)
        return None  # Beside an installed hand-out, they are those of another course.
    for interface in course.topics.interfaces.values():
        if found := interface.locate(folder, accepted=True):
            return Solutions(*found)
    return Solutions(folder)


def stub_folders(course: Course[Any], question: str, stubs: Path | None = None) -> list[Path]:
    """The folders in which to look for a question's written stubs, in order.

    `stubs` stands in for the course's own `student` folder.
    """
    own = stubs or own_folder(course.path, "student")
    inherited = own_folder(course.home(question).path, "student")
    names = tested(course, question) or []
    is_complete = inherited is not None and all(defines(inherited, name) for name in names)
    if not is_complete and is_ours(course, question) and OUR_STUBS.is_dir():
        inherited = OUR_STUBS
    return [folder for folder in (own, inherited) if folder]


def is_ours(course: Course[Any], question: str) -> bool:
    """Whether a question asks for what our stubs do, and has no other solutions than ours."""
    home = course.home(question)
    if home.path.parent == DATA / "test_cases":
        return True
    names = tested(course, question)
    if names is None:
        return not (home.reference or home.topics.plugins)
    if not asks_for_ours(course, question):
        return False
    if not home.reference or not _has_own_solution(course, question):
        return True
    modules = {module for module, _ in names}
    return all(_words(home.reference, name) == _words(OUR_SOLUTIONS, name) for name in modules)


def asks_for_ours(course: Course[Any], question: str) -> bool:
    """Whether our stubs define all that a question tests, whoever has solved it."""
    names = tested(course, question)
    return names is not None and all(defines(OUR_STUBS, name) for name in names)


def defines(folder: Path, name: Name) -> bool:
    """Whether the folder has that module, with that name in it."""
    module, inner = name
    path = file_of(folder / f"{module}.py")
    if not path.is_file():
        return False
    try:
        defined = source.names_in(read_module(path))
    except CourseError:  # Grading it reports that, with the line.
        return True
    return not inner or inner in defined or "*" in defined


def read_module(path: Path) -> list[Block]:
    """The statements of a Python file. A syntax error is a fault of the course."""
    try:
        return source.parse(course_code(path))
    except (SyntaxError, ValueError, RecursionError) as error:
        message = f"This is not valid Python: {getattr(error, 'msg', error)}. Correct it."
        raise CourseError.at(path, getattr(error, "lineno", None), message) from None


def read_modules(folder: Path) -> dict[str, list[Block]]:
    """A folder's modules, without any that is not valid Python, as that may be an unused draft."""
    modules = {}
    for name in sorted({*(path.stem for path in folder.glob("*.py")), *notebooks_in(folder)}):
        with suppress(CourseError):
            modules[name] = read_module(folder / f"{name}.py")
    return modules


def _has_own_solution(course: Course[Any], question: str) -> bool:
    home = course.home(question)
    if not home.reference:
        return False
    if home.settings.interface != "default":  # Its solutions may go by other names.
        return True
    names = tested(course, question)
    return not names or any(defines(home.reference, name) for name in names)


def _words(folder: Path, module: str) -> list[bytes]:
    path = file_of(folder / f"{module}.py")
    if not path.is_file():
        return []
    return path.read_bytes().split()
