"""Check a course against its reference and its stubs. Each function yields the faults found."""

import ast
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from grader.course.document import Document
from grader.course.errors import CourseError
from grader.course.load import Course
from grader.course.taken import value_of
from grader.grading.check import Check
from grader.record import Result


def full_marks(result: Result) -> Iterator[str]:
    for case in result.cases:
        if case.status != "passed":
            yield f"{case.id}: the reference fails under seed {result.seed}. {case.message}"


def no_marks(result: Result) -> Iterator[str]:
    for question in result.questions:
        if question.score:
            yield f"{question.id}: the stubs earn {question.score} points. Take the solution out."
    for case in result.cases:
        if case.status in ("crashed", "grader_error"):
            yield f"{case.id}: the stubs crash. {case.message}"


def unlisted(course: Course[Check]) -> Iterator[str]:
    """Warnings, for folders of cases that no course file beside them has as a question."""
    home, courses = course.path.parent, [course]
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


def signatures(stubs: Path, reference: Path, *others: Path) -> Iterator[str]:
    """The reference defines each public name of the stubs, with the same parameters.

    `others` hold the solutions of questions that come from other courses.
    """
    for stub in sorted(stubs.glob("*.py")):
        try:
            if not (wanted := _signatures(stub)):
                continue
            paths = [folder / stub.name for folder in (*others, reference)]
            found = [path for path in paths if path.is_file()] or paths[-1:]
            solved = {name: text for path in found for name, text in _signatures(path).items()}
        except (OSError, SyntaxError, ValueError) as error:
            yield f"{stub.name}: the stub or the reference cannot be read: {error}"
            continue
        for name, signature in wanted.items():
            if solved.get(name) != signature:
                other = f"{name}({solved[name]})" if name in solved else "nothing of that name"
                yield f"{stub.name}: the stub has {name}({signature}), the reference has {other}."


def _signatures(path: Path) -> dict[str, str]:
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
