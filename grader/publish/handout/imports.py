"""Follow the import statements among the files of a package."""

import ast
from collections.abc import Collection, Iterable
from contextlib import suppress
from functools import cache
from importlib.util import resolve_name

from grader.publish.handout import Files


def imported_files(files: Files, modules: Iterable[str], users: Collection[str] = ()) -> set[str]:
    """The files of these modules, and those that they or the `users` import, in turn.

    A file's path is the one that Python finds it by, such as topic/rules.py.
    """
    by_module = {_module_of(path): path for path in files if path.endswith(".py")}
    waiting = set(modules)
    for path in users:
        waiting |= _imported_by(path, files[path])
    found: set[str] = set()
    while waiting:
        module = waiting.pop()
        if package := module.rpartition(".")[0]:
            waiting.add(package)
        if module in by_module and by_module[module] not in found:
            path = by_module[module]
            found.add(path)
            waiting |= _imported_by(path, files[path])
    return found


def _module_of(path: str) -> str:
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


@cache
def _imported_by(path: str, code: bytes) -> frozenset[str]:
    """The full dotted names in its import statements."""
    package = path.rpartition("/")[0].replace("/", ".")
    names: set[str] = set()
    with suppress(SyntaxError, ValueError, ImportError):
        for node in ast.walk(ast.parse(code)):
            if isinstance(node, ast.Import):
                names |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                source = resolve_name("." * node.level + (node.module or ""), package)
                names |= {f"{source}.{alias.name}" for alias in node.names}
    return frozenset(names)
