"""Read a submission's source, to find the cause of an error that Python's own message hides."""

import ast
import os
import sys
from collections.abc import Iterable
from functools import cache

from grader.runner.worker.submission import Submission, source_lines

Function = ast.FunctionDef | ast.AsyncFunctionDef
PLACEHOLDER = "raise NotImplementedError  # Replace this line with your code."
"""What starter code has in place of the solution. The code around it is the course's."""
GUARD = "raise NotImplementedError  # Delete this line when you have written your code below."
"""It stands before a `try` that would catch the placeholder's exception."""


def is_written(path: str, line: int) -> bool:
    """Whether the function or script that raises NotImplementedError here has code beside that."""
    body: list[ast.stmt] = []
    for node in _nodes(path):  # The outer ones come first.
        if isinstance(node, ast.Module) or (isinstance(node, Function) and _holds(node, line)):
            body = node.body
    if body and "".join(source_lines(path)[line - 1 : line]).strip() in (PLACEHOLDER, GUARD):
        return False
    return not all(_may_be_given(statement, line) for statement in body)


def _may_be_given(statement: ast.stmt, line: int) -> bool:
    """Whether a stub could hold this statement. Starter code often prepares a few variables."""
    if _holds(statement, line):
        return isinstance(statement, ast.Raise | ast.Expr)
    if isinstance(statement, ast.Expr):
        return isinstance(statement.value, ast.Constant)
    if isinstance(statement, ast.Assign):
        is_variable = isinstance(statement.targets[0], ast.Name | ast.Tuple)
        return is_variable and statement.lineno < line
    if isinstance(statement, ast.AnnAssign):
        return isinstance(statement.target, ast.Name) and statement.lineno < line
    return isinstance(statement, ast.Pass | ast.Import | ast.ImportFrom | Function)


def _holds(node: ast.stmt, line: int) -> bool:
    return node.lineno <= line <= (node.end_lineno or node.lineno)


def hidden_file(submission: Submission, paths: Iterable[str]) -> str:
    """The submission's file that one of these files tries to import, but that a library hides."""
    for path in dict.fromkeys(paths):
        for name in _imported(path):
            module = sys.modules.get(name)
            own = os.path.join(submission.folder, f"{name}.py")
            if module is None or own == path or not submission.has(name):
                continue
            origin = getattr(module, "__file__", None)
            # An adapter may put a module of the grader in the place of a given file.
            if not submission.owns(origin) and module.__name__ == name:
                return f"{name}.py"
    return ""


def _imported(path: str) -> list[str]:
    names = []
    for node in _nodes(path):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            names.append(node.module)
    return names


def _nodes(path: str) -> list[ast.AST]:
    try:
        return _parsed("".join(source_lines(path)))
    except (OSError, ValueError, SyntaxError, RecursionError):  # Code can claim any file.
        return []


@cache
def _parsed(source: str) -> list[ast.AST]:
    kinds = (ast.Module, ast.FunctionDef, ast.AsyncFunctionDef, ast.Import, ast.ImportFrom)
    return [node for node in ast.walk(ast.parse(source)) if isinstance(node, kinds)]
