"""Check that a course's files fit together: its folders of cases, its stubs and its solutions."""

import ast
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from grader.course.document import Document
from grader.course.errors import CourseError
from grader.course.given import Given
from grader.course.load import Course
from grader.course.taken import value_of
from grader.grading.check import Check
from grader.publish.handout.project import handout_files


def unlisted(course: Course[Check]) -> Iterator[str]:
    """The folders of cases that no course file beside them uses. They change no grade."""
    home = course.path.parent
    courses = [course]
    for path in set(home.glob("*.y*ml")) - {course.path}:
        with suppress(CourseError):  # It may be a policy.
            courses.append(Course(path))
    used = {file.path.parent for one in courses for files in one.files.values() for file in files}
    for folder in sorted(home.glob("[!._]*")):
        if folder.resolve() not in used and any(map(_is_case, folder.glob("*.y*ml"))):
            yield (
                f"The folder '{folder.name}' holds cases, but no question uses them. Add it to "
                f"`questions` in {course.path.name}, or start its name with _ to leave it out."
            )


def _is_case(path: Path) -> bool:
    with suppress(CourseError):
        return value_of(Document(path).data, "kind") is not None
    return False


def refusals(course: Course[Check], stubs: Path | None) -> Iterator[str]:
    """Why `grader handout` would refuse the course."""
    try:
        handout_files(course, stubs)
    except CourseError as error:
        yield str(error)


def signatures(stubs: Path, solutions: Sequence[Path], given: Given) -> Iterator[str]:
    """The solutions must define each public name of the stubs, with the same parameters.

    Where several folders of solutions define a name, the first counts.
    """
    for stub in sorted(stubs.glob("*.py")):
        if given.replaces(stub.name):
            continue
        try:
            wanted = _signatures(stub)
            solved: dict[str, str] = {}
            for folder in reversed(solutions):
                if wanted and (folder / stub.name).is_file():
                    solved |= _signatures(folder / stub.name)
        except (OSError, SyntaxError, ValueError) as error:
            yield f"{stub.name}: the stub or the reference cannot be read: {error}"
            continue
        for name, parameters in wanted.items():
            start = f"{stub.name}: the stub has {name}({parameters}), the reference has"
            if name not in solved:
                yield f"{start} nothing of that name."
            elif solved[name] != parameters:
                yield f"{start} {name}({solved[name]})."


def _signatures(path: Path) -> dict[str, str]:
    """The parameters of each public function and method in a file."""
    tree = ast.parse(path.read_bytes(), path.name)
    scopes = [("", tree.body)]
    scopes += [(f"{node.name}.", node.body) for node in tree.body if isinstance(node, ast.ClassDef)]
    for node in ast.walk(tree):
        if isinstance(node, ast.arg):  # The reference may know its types more exactly.
            node.annotation = None
    return {
        prefix + node.name: ast.unparse(node.args)
        for prefix, body in scopes
        for node in body
        if isinstance(node, ast.FunctionDef) and (node.name[0] != "_" or node.name == "__init__")
    }
