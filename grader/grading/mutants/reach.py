"""Find the code of the solutions that a case can reach, so that only its mutants are tried on it.

Names are compared as bare words, so a doubt counts as reached.
"""

import ast
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from grader.course.source import Import
from grader.grading.mutants.solutions import names_of, parsed_files

Place = tuple[str, str]
"""A file, and a top-level name in it. The empty name stands for its statements that have none."""


class Statement(NamedTuple):
    """A statement at the top of a file, with the names that it defines."""

    file: str
    names: tuple[str, ...]
    node: ast.stmt


def statements_in(folder: Path) -> list[Statement]:
    """Imports from libraries are left out, as they lead to no other code of the solutions."""
    trees = {file: tree for file, _, tree in parsed_files(folder)}
    statements = []
    for file, tree in trees.items():
        for node in tree.body:
            module = getattr(node, "module", None)
            if not module or f"{module.rpartition('.')[2]}.py" in trees:
                statements.append(Statement(file, names_of(node), node))
    return statements


def reach(code: Sequence[Statement], functions: Sequence[str]) -> set[Place]:
    """All that these functions may use. Each is FILE.NAME, or a bare FILE for a script."""
    waiting = _tested(code, functions)
    reached = set(waiting)
    while waiting:
        for statement in _used_by(waiting.pop(), code):
            if statement not in reached:
                reached.add(statement)
                waiting.append(statement)
    return {(one.file, name) for one in reached for name in one.names or [""]}


def _tested(code: Sequence[Statement], functions: Sequence[str]) -> list[Statement]:
    """Their statements. If there is a function that none defines, or no function, that is all."""
    tested = []
    for function in functions:
        module, _, name = function.partition(".")
        in_file = [one for one in code if one.file == f"{module}.py"]
        defining = [one for one in in_file if not name or name in one.names]
        if not defining:
            return list(code)
        tested += defining
    return tested or list(code)


def _used_by(user: Statement, code: Sequence[Statement]) -> list[Statement]:
    in_own_file = set()
    in_any_file = set()
    for node in ast.walk(user.node):
        if isinstance(node, ast.Name):
            in_own_file.add(node.id)
        elif isinstance(node, ast.Attribute):
            in_any_file.add(node.attr)
        elif isinstance(node, Import) and not _is_from_a_library(node):
            in_any_file.update(alias.name for alias in node.names)

    def is_used(other: Statement) -> bool:
        if "*" in in_any_file or in_any_file.intersection(other.names):
            return True
        if other.file != user.file:
            return False
        # A statement that defines no name runs when the file is loaded, and may change anything.
        return not other.names or not in_own_file.isdisjoint(other.names)

    return list(filter(is_used, code))


def _is_from_a_library(node: Import) -> bool:
    """Two files that import the same name from a library do not use each other."""
    if isinstance(node, ast.Import) or node.level:
        return False
    return (node.module or "").partition(".")[0] in {"grader", *sys.stdlib_module_names}
