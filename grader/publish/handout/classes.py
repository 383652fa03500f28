"""Find a class whose objects a tested function takes or returns, but which students do not get."""

import ast
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from grader.course import source
from grader.course.load import Course
from grader.course.modules import with_imports
from grader.course.solutions import name_of, read_modules
from grader.grading.check import Check
from grader.grading.parts import Part
from grader.publish.handout import Files

LIKE_PLAIN_VALUES = (
    "NamedTuple",
    "TypedDict",
    "IntEnum",
    "StrEnum",
    "tuple",
    "list",
    "dict",
    "str",
)
"""A result of a class with such a base is compared as a plain value, so students need not have it."""


def missing_classes(
    course: Course[Check], folder: Path, parts: Sequence[Part], stubs: Files
) -> Iterator[str]:
    """`folder` holds the solutions."""
    modules = read_modules(folder)
    faults = set()
    for question, items in parts:
        home = course.case_home(question.id).path.parent
        for case in (item.case for item in items if item.case.kind == "function"):
            module, function = name_of(case.functions()[0])
            nodes = [node for node, _ in modules.get(module, [])]
            used = _in_arguments(case, home, module) | _in_results(nodes, function)
            stub = stubs.get(f"{module}.py", b"").decode(errors="replace")
            for name in used & {node.name for node in nodes if isinstance(node, ast.ClassDef)}:
                if not re.search(rf"(?m)^class {name}\b", stub):
                    faults.add((module, name))
    for module, name in sorted(faults):
        yield (
            f"{module}.py: a tested function takes or returns objects of the class {name}, which "
            "the stub does not have. Move the class to a file that `given` lists, or put it in a "
            "written stub."
        )


def _in_arguments(case: Check, home: Path, module: str) -> set[str]:
    """The names that the case's calls use, and those that its generator takes from this module."""
    names = set()
    for call in getattr(case, "calls", ()):
        names |= set(source.used(ast.parse(f"f({call}\n)")))
    for path in with_imports(home, case.course_functions()):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.ImportFrom) and node.module == module:
                names.update(alias.name for alias in node.names)
            elif isinstance(node, ast.Attribute) and ast.unparse(node.value) == module:
                names.add(node.attr)
    return names


def _in_results(nodes: list[ast.stmt], function: str) -> set[str]:
    """The classes whose objects the function makes in a `return`, as in `return Card(1)`."""
    names = set()
    for node in nodes:
        if isinstance(node, ast.FunctionDef) and node.name == function:
            returned = [one.value for one in ast.walk(node) if isinstance(one, ast.Return)]
            names |= {ast.unparse(one.func) for one in returned if isinstance(one, ast.Call)}
    for node in nodes:
        if isinstance(node, ast.ClassDef):
            bases = [ast.unparse(base).rpartition(".")[2] for base in node.bases]
            if not set(bases).isdisjoint(LIKE_PLAIN_VALUES):
                names.discard(node.name)
    return names
