"""Decide which of a folder's notebooks stand in for Python files."""

import ast
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from grader import notebook
from grader.course.document import read_bytes
from grader.course.errors import CourseError
from grader.course.modules import imports_of
from grader.course.source import Definition, is_text
from grader.decoding import decode_source


def notebooks_in(folder: Path) -> dict[str, Path]:
    """A folder's notebooks, by the name of the module that each could stand for."""
    paths = sorted(folder.glob(f"*{notebook.SUFFIX}"))
    return {path.stem: path for path in paths if path.is_file()}


def scripts_in(folder: Path, wanted: Collection[str]) -> dict[str, bytes]:
    """The script of each notebook that is a wanted module or an imported one, as NAME.py."""
    unread = notebooks_in(folder)
    if not unread:
        return {}
    needed = set(wanted)
    for path in folder.glob("*.py"):
        needed |= imports_of(_tree(_text(path)))
    scripts = {}
    while names := sorted(needed & unread.keys()):
        for name in names:
            script = read_script(unread.pop(name))
            python = folder / f"{name}.py"
            if not python.is_file() or _is_further_on(script, _text(python)):
                scripts[python.name] = script.encode()
                needed |= imports_of(_tree(script))
    return scripts


def read_script(path: Path) -> str:
    """The script of the notebook at this path."""
    data = b""
    with suppress(OSError), path.open("rb") as file:
        data = file.read(notebook.MAX_MB * 10**6 + 1)
    return notebook.script_or_error(path.name, data)


def file_of(path: Path) -> Path:
    """The Python file, or the notebook that a course has in its place."""
    twin = path.with_suffix(notebook.SUFFIX)
    if twin.is_file() and not path.is_file():
        return twin
    return path


def course_code(path: Path) -> bytes:
    """The code of a course's Python file, or of the notebook in its place."""
    path = file_of(path)
    data = read_bytes(path)
    if not notebook.is_notebook(path.name):
        return data
    try:
        return notebook.script_of(path.name, data).encode()
    except notebook.BadNotebook as error:
        raise CourseError.at(path, None, str(error)) from None


def adds_to(script: str, python: str) -> bool:
    """Whether a notebook has work that the Python file lacks. An exported file lacks none."""
    theirs = _tree(script).body
    ours = _tree(python).body
    names = {node.name for node in ours if isinstance(node, Definition)}
    if names:
        theirs = list({n.name: n for n in theirs if isinstance(n, Definition)}.values())
    known = set(map(ast.dump, ours))
    return any(ast.dump(node) not in known for node in theirs if not _is_blank(node))


def _is_further_on(script: str, python: str) -> bool:
    """Whether the work is in the notebook, and the Python file beside it is only its stub."""
    try:
        statements = notebook.parse(python).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):  # No stub is like that.
        return False
    if all(map(_is_blank, statements)) or any(map(_is_placeholder, statements)):
        return True
    in_python = _definitions(statements)
    in_notebook = _definitions(_tree(script).body)
    shared = in_python.keys() & in_notebook.keys()
    if not shared:  # The notebook or its cells may be broken, which the student should hear.
        return bool(in_python) and not any(in_python.values())
    return sum(in_notebook[name] for name in shared) > sum(in_python[name] for name in shared)


def _definitions(statements: list[ast.stmt]) -> dict[str, bool]:
    """Each function and method, and whether it is written."""
    found: dict[str, bool] = {}
    for node in statements:
        if isinstance(node, ast.ClassDef):
            methods = _definitions(node.body)
            found |= {f"{node.name}.{name}": methods[name] for name in methods}
        elif isinstance(node, Definition):
            is_empty = all(map(_is_blank, node.body))
            found[node.name] = not is_empty and not any(map(_is_placeholder, ast.walk(node)))
    return found


def _is_blank(node: ast.stmt) -> bool:
    if isinstance(node, ast.Expr | ast.Return) and isinstance(node.value, ast.Constant):
        return is_text(node) or node.value.value in (None, ...)
    return isinstance(node, ast.Pass | ast.Import | ast.ImportFrom)


def _is_placeholder(node: ast.AST) -> bool:
    return isinstance(node, ast.Raise) and "NotImplementedError" in ast.dump(node)


def _text(path: Path) -> str:
    with suppress(OSError):
        return decode_source(path.read_bytes())
    return ""


def _tree(code: str) -> ast.Module:
    """Code that is not valid Python counts as empty. Grading reports it."""
    with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
        return notebook.parse(code)
    return ast.Module([], [])
