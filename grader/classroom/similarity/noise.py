"""Blank out what can be added to a program without changing what it does."""

import ast
import warnings
from collections.abc import Iterator

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)


def without_noise(text: str) -> str:
    """Every line keeps its number. Code that does not parse is left as it is."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            tree = ast.parse(text)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return text
    lines = [bytearray(line) for line in text.encode().split(b"\n")]  # Columns count bytes.
    for node in _noise(tree):
        last = node.end_lineno or node.lineno
        for number in range(node.lineno, last + 1):
            line = lines[number - 1]
            start = 0
            if number == node.lineno:
                start = node.col_offset
            end = len(line)
            if number == last:
                end = node.end_col_offset or 0
            line[start:end] = b" " * (end - start)
    return b"\n".join(lines).decode(errors="replace")


def _noise(tree: ast.Module) -> Iterator[ast.stmt | ast.expr]:
    """Annotations, and statements with no effect on the result."""
    stack: list[tuple[ast.AST, set[str] | None]] = [(tree, None)]
    while stack:
        node, read = stack.pop()
        if isinstance(node, ast.stmt) and _is_idle(node, read):
            yield node
            continue
        if isinstance(node, FUNCTIONS) and read is None:
            read = _names_read(node)
        for field in ("annotation", "returns"):
            if annotation := getattr(node, field, None):
                yield annotation
        children = ast.iter_child_nodes(node)
        stack += [(child, read) for child in children if not isinstance(child, ast.expr)]


def _names_read(function: ast.AST) -> set[str]:
    names: set[str] = set()
    for node in ast.walk(function):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
            names.add(node.id)
        elif isinstance(node, ast.Global):
            names.update(node.names)
    return names


def _is_idle(node: ast.stmt, read: set[str] | None) -> bool:
    """`read` holds the names that the function around it reads."""
    match node:
        case ast.Pass() | ast.Assert() | ast.Import() | ast.ImportFrom():
            return True
        case ast.Expr(ast.Constant() | ast.Name() | ast.Call(ast.Name("print"))):
            return True
        case ast.If(test, body, []) | ast.While(test, body, []):
            return _is_false(test) or (_is_plain(test) and _all_idle(body, read))
        case ast.For(body=body, orelse=[]):
            return _all_idle(body, read)
        case ast.Assign([ast.Name(name)]) | ast.AugAssign(ast.Name(name)):
            return read is not None and name not in read
    return False


def _all_idle(body: list[ast.stmt], read: set[str] | None) -> bool:
    return all(_is_idle(statement, read) for statement in body)


def _is_false(test: ast.expr) -> bool:
    return isinstance(test, ast.Constant) and not test.value


def _is_plain(test: ast.expr) -> bool:
    return not any(isinstance(node, ast.Call) for node in ast.walk(test))
