"""Load a submission by path, and find the functions in it."""

import importlib
import importlib.machinery as machinery
import importlib.util
import io
import os
import sys
from collections.abc import Callable, Hashable, Mapping
from contextlib import nullcontext
from functools import cache
from itertools import takewhile
from types import CodeType, ModuleType
from typing import Any

from grader.decoding import decode_source
from grader.notebook import notebook_name
from grader.runner.worker import cells, randomness

PACKAGE = "student"


class Missing(Exception):
    """A file or a function that the submission lacks."""


class WrongResult(Exception):
    """A value of the wrong kind. The text says what was wanted."""


@cache
def source_lines(path: str) -> list[str]:
    # Python's versions disagree on a stray byte in a comment. A score must not.
    with open(path, "rb") as file:
        return io.StringIO(decode_source(file.read()), newline=None).readlines()


@cache
def compiled(path: str) -> CodeType:
    source = "".join(source_lines(path))
    if "\0" in source:
        raise SyntaxError(
            "The file is not plain text. Save it with the encoding UTF-8.", (path, 1, 1, "")
        )
    return compile(source, path, "exec", dont_inherit=True)


def _execute(path: str, variables: dict[str, Any], as_program: bool = False) -> None:
    if notebook_name(source_lines(path)):
        cells.run_cells(path, source_lines(path), variables, as_program)
    else:
        exec(compiled(path), variables)


def forget_sources() -> None:
    source_lines.cache_clear()
    compiled.cache_clear()


class _SourceOnly(machinery.SourceFileLoader):
    """Bytecode on disk may be stale or forged, so the source is what gets graded."""

    def get_code(self, fullname: str) -> CodeType:
        return compiled(self.path)

    def exec_module(self, module: ModuleType) -> None:
        _run_file(self.path, module)


_importing: list[str] = []
"""The files of the submission whose import is under way."""


def _run_file(path: str, module: ModuleType) -> None:
    """Only the first request imports, so an import must leave the random state as it found it."""
    is_outermost = not _importing
    _importing.append(path)
    try:
        with randomness.set_aside() if is_outermost else nullcontext():
            _execute(path, vars(module))
    finally:
        _importing.pop()


class Submission:
    """The default adapter. Another interface subclasses it, under the same name."""

    names: Mapping[str, str] = {}
    """The course's `names`. Only another interface has a use for them."""

    def __init__(self, folder: str) -> None:
        self.folder = folder
        self._last_library = next(reversed(sys.modules))
        sys.meta_path.insert(0, randomness.NumpySeeder)
        sys.path_hooks.insert(0, self._finder)
        sys.path_importer_cache.pop(folder, None)
        sys.path.append(folder)

    def owns(self, path: object) -> bool:
        return isinstance(path, str) and (path + os.sep).startswith(self.folder + os.sep)

    def reload(self) -> None:
        """Forget the submission's modules, so that no case sees what another left behind."""
        newer = list(takewhile(lambda name: name != self._last_library, reversed(sys.modules)))
        for name in newer:
            path = getattr(getattr(sys.modules[name], "__spec__", None), "origin", None)
            if name.partition(".")[0] == PACKAGE or (self.owns(path) and name[:7] != "grader."):
                del sys.modules[name]
        self._last_library = next(reversed(sys.modules))

    def find(self, module: str, name: str) -> Any:
        """The function or class `name` of the file `module`.py."""
        loaded = self.load(module)
        if not callable(getattr(loaded, name, None)):
            raise self._why_missing(module, name, cells.failed_cells(vars(loaded)))
        return getattr(loaded, name)

    def _why_missing(self, module: str, name: str, failures: list[cells.Failure]) -> BaseException:
        for failure in reversed(failures):
            if failure.would_define(name):
                return failure.error
        file = notebook_name(source_lines(self.path(module))) or f"{module}.py"
        message = f"{file} does not define {name}. Add it, as in the file that you were given."
        return Missing(" ".join([message, *map(str, failures[:3])]))

    def load(self, module: str) -> ModuleType:
        if loaded := sys.modules.get(f"{PACKAGE}.{module}"):
            return loaded
        self.require(module)
        self._load_package()
        return importlib.import_module(f"{PACKAGE}.{module}")

    def path(self, module: str) -> str:
        """The full path of the file `module`.py. Raises `Missing` if there is none."""
        self.require(module)
        return os.path.join(self.folder, f"{module}.py")

    def run_script(self, module: str, variables: dict[str, Any] | None = None) -> dict[str, Any]:
        """Run `module`.py as Python runs a script, and return its variables. It is run each time.

        An exit with status 0 is a normal end, and any other raises SystemExit. A caller who needs
        the variables after an exception too gives the dict to run it in.
        """
        path = self.path(module)
        if variables is None:
            variables = {}
        variables["__name__"] = "__main__"
        variables.setdefault("__file__", path)
        try:
            _execute(path, variables, as_program=True)
        except SystemExit as ending:
            is_zero = isinstance(ending.code, int) and ending.code == 0
            if not (is_zero or ending.code is None):
                raise
        return variables

    def has(self, module: str) -> bool:
        """Letter case counts, as it does for an import, even where the file system ignores it."""
        name = f"{module}.py"
        return os.path.isfile(os.path.join(self.folder, name)) and name in os.listdir(self.folder)

    def require(self, module: str) -> None:
        if self.has(module):
            return
        name = f"{module}.py"
        fix = "Add that file."
        for other in sorted(os.listdir(self.folder)):
            if other != name and other.lower() == name.lower():
                fix = f"Rename {other} to {name}: capital and small letters count as different."
        raise Missing(f"{name} is missing from the submission. {fix}")

    def takes(self, function: Callable[..., object], count: int) -> bool:
        """Whether to give it all `count` arguments. Another interface may build the last ones in."""
        return True

    def identity(self, state: object) -> Hashable:
        """What tells a state of the submission's own problem from the others."""
        try:
            hash(state)
        except TypeError as error:
            raise WrongResult(
                f"A state must be hashable, but {state!r} is not ({error}). "
                "Build it from tuples and frozensets."
            ) from None
        key: Hashable = state
        return key

    def _load_package(self) -> None:
        if PACKAGE in sys.modules:
            return
        spec = machinery.ModuleSpec(PACKAGE, None, is_package=True)
        spec.submodule_search_locations = [self.folder]
        package = sys.modules[PACKAGE] = importlib.util.module_from_spec(spec)
        if self.has("__init__"):
            package.__file__ = path = os.path.join(self.folder, "__init__.py")
            _run_file(path, package)

    def _finder(self, path: str) -> machinery.FileFinder:
        if not self.owns(path):
            raise ImportError
        return machinery.FileFinder(path, (_SourceOnly, [".py"]))
