"""Find what would stop a plug-in's code in a worker, before any submission is blamed for it."""

import ast
import importlib
import inspect
import sys
from collections.abc import Collection, Iterator
from importlib.util import resolve_name
from pathlib import Path

from grader.course.errors import Invalid
from grader.course.packaged import PACKAGE
from grader.course.plugins import Plugin
from grader.runner.worker.request import Request


def check_worker(plugin: Plugin, workers: Collection[str]) -> None:
    """`workers` are the names of all the modules that a worker loads."""
    with plugin.blamed():
        own = plugin.workers().items()
        imports = (f for name, file in own for f in _bad_imports(plugin, name, Path(file), workers))
        fault = next(imports, None) or next(_strays(plugin, workers), None)
    if fault:
        raise Invalid(f"The plug-in '{plugin.name}' is broken. {fault}", "plugins")


def _bad_imports(plugin: Plugin, name: str, file: Path, workers: Collection[str]) -> Iterator[str]:
    importlib.import_module(name)
    offered = {imported.rpartition(".")[2] for imported, _ in _imports(PACKAGE / "authoring.py")}
    for imported, line in _imports(file, name.rpartition(".")[0]):
        module, _, member = imported.rpartition(".")
        own = _within(imported, plugin) and imported not in workers and module not in workers
        if own or (module == "grader.authoring" and member not in {*offered, "*"}):
            yield (
                f"Its {file.name} imports {imported} (line {line}), which a worker cannot load, as "
                "it runs beside the submission. Move what both sides need into worker.py, and "
                "keep the judging out of it."
            )


def _imports(file: Path, package: str = "") -> Iterator[tuple[str, int]]:
    """The full name and the line of each import, but for those under `if TYPE_CHECKING`."""
    nodes: list[ast.AST] = [ast.parse(file.read_bytes(), str(file))]
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from ((alias.name, node.lineno) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from ((f"{module}.{alias.name}", node.lineno) for alias in node.names)
        elif not (isinstance(node, ast.If) and "TYPE_CHECKING" in ast.unparse(node.test)):
            nodes += ast.iter_child_nodes(node)


def _strays(plugin: Plugin, workers: Collection[str]) -> Iterator[str]:
    for name, module in list(sys.modules.items()):
        if not _within(name, plugin) or name in workers:
            continue
        for value in vars(module).values():
            is_request = inspect.isclass(value) and Request in value.__mro__
            if is_request and value.__module__ == name:
                yield (
                    f"It defines the request {value.__name__} in {name}, where no worker can "
                    "load it. Move the request to a file worker.py in the plug-in's package."
                )


def _within(name: str, plugin: Plugin) -> bool:
    return f"{name}.".startswith(f"{plugin.top}.")
