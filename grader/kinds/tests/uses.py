"""Read from the tests' code which modules of the solution they use, and which names in those."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path

from grader.authoring import CourseCode, Invalid, read_module, source
from grader.kinds.tests.files import is_inside, parsed
from grader.kinds.tests.suite import TestFile

MAX_COMMAND = 200


def implied_keys(case: TestFile, code: CourseCode) -> dict[str, object]:
    """The keys `uses`, for what students write, and `uses_given`, for the modules that they get."""
    if case.uses or not code.solutions:
        return {}
    scripts = [name for name in case.contents if name.endswith(".py")]
    nodes = [node for name in scripts for node in ast.walk(parsed(name, case.contents[name]))]
    given = {name.partition("/")[0].removesuffix(".py") for name in code.given}
    mentioned = set(_modules_in(nodes))
    uses: list[str] = []
    for path in sorted(code.solutions.iterdir()):
        module = path.name.removesuffix(".py")
        if module not in mentioned or module in given or path.name == case.file:
            continue
        if path.suffix == ".py":
            names = dict.fromkeys(names_used(nodes, module))
            defined = _defined_in(path)
            uses += [f"{module}.{name}" for name in defined if name in names] or [module]
        elif any(path.glob("*.py")) and module not in case.file.split("/"):
            uses.append(f"{module}.__init__")
    if not uses:
        message = f"{case.file} imports no module of the solutions, so it would test nothing."
        raise Invalid(f"{message} Put the file that it tests in `reference`.", "file")
    shared = [name for name in sorted(mentioned & given) if not _is_own_copy(case, name)]
    uses_given = [use for name in shared for use in _given_uses(nodes, code.solutions, name)]
    keys: dict[str, object] = {"uses": uses, "uses_given": uses_given}
    if beside := [name for name in code.given if any(is_inside(n, [name]) for n in case.contents)]:
        keys["given_beside"] = beside
    return keys


def _is_own_copy(case: TestFile, module: str) -> bool:
    """Whether the tests use the copy of a given module beside them. A class must be the student's."""
    file = f"{module}.py"
    if file not in case.contents:
        return False
    statements = parsed(file, case.contents[file]).body
    return not any(isinstance(node, ast.ClassDef) for node in statements)


def _given_uses(nodes: list[ast.AST], solutions: Path, module: str) -> Iterator[str]:
    yield module
    path = solutions / f"{module}.py"
    if path.is_file():
        names = set(names_used(nodes, module))
        yield from (f"{module}.{name}" for name in _defined_in(path) if name in names)


def _defined_in(path: Path) -> list[str]:
    """The module's top-level names in order. One that it merely imports as a module is none."""
    statements = [node for node, _ in read_module(path) if not isinstance(node, ast.Import)]
    names = [name for node in statements for name in sorted(source.bound(node))]
    return [name for name in dict.fromkeys(names) if name != "*"]


def _modules_in(nodes: list[ast.AST]) -> Iterator[str]:
    """What the code imports, or may reach through a string, as `patch("clock.now")` does."""
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield node.module.partition(".")[0]
        elif isinstance(node, ast.Call) and node.args and isinstance(node.args[0], ast.Constant):
            called = ast.unparse(node.func)
            if called.endswith(
                ("import_module", "__import__", "importorskip", "patch", "run_module")
            ):
                yield str(node.args[0].value).partition(".")[0]
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield from re.findall(r"(\w+)\.py\b", node.value[:MAX_COMMAND])


def names_used(nodes: list[ast.AST], module: str) -> Iterator[str]:
    """The names that the code may take from this module. Some of them it may not have."""
    aliases = {module}
    is_imported = False
    for node in nodes:
        if isinstance(node, ast.Import):
            own = {alias.asname or module for alias in node.names if alias.name == module}
            aliases |= own
            is_imported |= bool(own)
        elif isinstance(node, ast.ImportFrom) and node.module == module:
            is_imported = True
            yield from (alias.name for alias in node.names)
            if node.names[0].name == "*":
                yield from _unbound(nodes)
    for node in nodes:
        if isinstance(node, ast.Attribute):
            owner = ast.unparse(node.value).rpartition(".")[2]
            if owner in aliases or not is_imported:
                yield node.attr
        elif isinstance(node, ast.Constant) and str(node.value).startswith(f"{module}."):
            yield str(node.value).split(".")[1]


def _unbound(nodes: list[ast.AST]) -> set[str]:
    """The names that the code reads, and does not import from elsewhere."""
    read = {node.id for node in nodes if isinstance(node, ast.Name)}
    return read - {node.asname or node.name for node in nodes if isinstance(node, ast.alias)}
