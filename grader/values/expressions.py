"""Evaluate, in a worker, an argument that is no literal, such as `np.array([1, 2])` or `Link(1)`."""

import ast
import builtins
import os
import re
import sys
from functools import lru_cache
from importlib import import_module
from types import CodeType, ModuleType
from typing import Any

from grader.authoring import Missing, Submission, WrongResult, source_lines
from grader.values import objects

MODULES = {"np": "numpy", "pd": "pandas"}
STANDARD = {
    "collections": ("Counter", "OrderedDict", "defaultdict", "deque", "namedtuple"),
    "datetime": ("date", "datetime", "time", "timedelta", "timezone"),
    "decimal": ("Decimal",),
    "fractions": ("Fraction",),
    "io": ("BytesIO", "StringIO"),
    "math": ("inf", "nan"),
    "types": ("SimpleNamespace",),
}
"""The names that a call can use with no import, by their module."""


class Scope:
    """The names for the arguments of a function in the file `module`.py.

    A class is the one that this file sees, so that `isinstance` and `Link.empty` work in it.
    """

    def __init__(self, submission: Submission, module: str) -> None:
        self._submission = submission
        self._module = module
        self._variables = vars(submission.load(module))
        self._names: dict[str, Any] = {"instance": self._instance}
        self._instances: dict[int, object] = {}

    def begin_call(self) -> None:
        """The arguments of one call may share objects, but two calls share none."""
        self._instances.clear()

    def evaluate(self, source: str) -> object:
        code, names = _compiled(source)
        for name in names:
            if name not in self._names:
                self._names[name] = self._find(name)
        try:
            return eval(code, self._names)
        except (NotImplementedError, MemoryError):
            raise
        except Exception as error:
            raise WrongResult(
                f"The argument `{source[:80]}` cannot be made. {type(error).__name__}: {error}"
            ) from None

    def _instance(self, kind: type, number: int, /, **attributes: object) -> object:
        """The call's object of this number, with these attributes set directly."""
        if number not in self._instances:
            self._instances[number] = objects.blank(kind)
        objects.fill(self._instances[number], attributes)
        return self._instances[number]

    def _find(self, name: str) -> object:
        own = self._variables.get(name)
        if isinstance(own, type) and own.__module__ not in sys.stdlib_module_names:
            return own
        if home := self._file_with(rf"class {name}\b"):
            return getattr(home, name)
        for module, names in STANDARD.items():
            if name in names:
                return getattr(import_module(module), name)
        if name in (*MODULES, *MODULES.values(), *STANDARD):
            return import_module(MODULES.get(name, name))
        if hasattr(builtins, name):
            return getattr(builtins, name)
        if home := self._file_with(rf"def {name}\b|{name} *[:=]"):
            return getattr(home, name)
        if name in self._variables:
            return self._variables[name]
        if self._submission.has(name):
            return self._imported(name)
        raise Missing(
            f"The call uses the name {name}, but neither {self._module}.py nor a given file "
            "defines it. If it is meant as a text, it needs quotes."
        )

    def _file_with(self, definition: str) -> ModuleType | None:
        """The file in which a line starts so. Those that are loaded already come first."""
        folder = self._submission.folder
        modules = sorted(file[:-3] for file in os.listdir(folder) if file.endswith(".py"))
        modules.sort(key=lambda module: (module != self._module, module not in sys.modules))
        for module in filter(self._submission.has, modules):
            lines = source_lines(self._submission.path(module))
            if any(re.match(definition, line) for line in lines):
                return self._imported(module)
        return None

    def _imported(self, module: str) -> ModuleType:
        """A file is loaded under one name by `import m`, and under another by `from . import m`."""
        if module == self._module or f"{self._variables['__package__']}.{module}" in sys.modules:
            return self._submission.load(module)
        return import_module(module)


@lru_cache(maxsize=16)
def _compiled(source: str) -> tuple[CodeType, list[str]]:
    """The code, and the names that it uses but does not bind."""
    tree = ast.parse(f"({source}\n)", mode="eval")
    used = set()
    bound = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.arg):
            bound.add(node.arg)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
            used.add(node.id)
        elif isinstance(node, ast.Name):
            bound.add(node.id)
    return compile(tree, "<call>", "eval"), sorted(used - bound)
