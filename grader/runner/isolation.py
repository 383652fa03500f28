"""Keep a submission that runs in the grader's own process from mixing with the grader."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType

from grader.runner.libraries import sites
from grader.runner.worker import randomness
from grader.runner.worker.submission import PACKAGE


class Isolation:
    """A submission's own modules, import path, streams and working folder.

    They are in place only while a request is answered. So two submissions can take turns, and the
    grader's own imports never find a student's file. This guards against accidents only.
    """

    def __init__(self, folder: Path, working_folder: str, settings: dict[str, object]) -> None:
        """`settings` are attributes of `sys`, such as `stdout`."""
        self._folder = f"{folder}{os.sep}"
        self._working_folder = working_folder
        self._recursion_limit = 1000
        libraries = _library_path()
        self._settings = {
            "path": libraries,
            "path_hooks": [*sys.path_hooks],
            "path_importer_cache": {},
            "meta_path": [*sys.meta_path],
            **settings,
        }
        self._modules: dict[str, ModuleType] = {}
        self._names = _names_in_the_way(folder, tuple(libraries))

    @contextmanager
    def entered(self) -> Iterator[None]:
        with self._own_modules(), self._own_settings(), randomness.set_aside():
            yield

    @contextmanager
    def _own_modules(self) -> Iterator[None]:
        outer = _take_modules(self._names)
        sys.modules.update(self._modules)
        before = set(sys.modules)
        try:
            yield
        finally:
            self._names.update(filter(self._is_own, sys.modules.keys() - before))
            self._modules = _take_modules(self._names)
            sys.modules.update(outer)

    def _is_own(self, name: str) -> bool:
        spec = getattr(sys.modules[name], "__spec__", None)
        if not spec:
            return False
        places = [spec.origin or "", *(spec.submodule_search_locations or [])]
        # An adapter may offer a module of the grader under another name.
        is_alias = spec.name != name and spec.name.startswith("grader.")
        return is_alias or any(f"{place}{os.sep}".startswith(self._folder) for place in places)

    @contextmanager
    def _own_settings(self) -> Iterator[None]:
        outer = {name: getattr(sys, name) for name in self._settings}
        outer_folder = os.getcwd()
        outer_limit = sys.getrecursionlimit()
        os.chdir(self._working_folder)
        vars(sys).update(self._settings)
        sys.setrecursionlimit(self._recursion_limit)
        try:
            yield
        finally:
            self._settings = {name: getattr(sys, name, None) for name in outer}
            vars(sys).update(outer)
            self._recursion_limit = sys.getrecursionlimit()
            sys.setrecursionlimit(outer_limit)
            os.chdir(outer_folder)


def _take_modules(names: set[str]) -> dict[str, ModuleType]:
    return {name: sys.modules.pop(name) for name in names if name in sys.modules}


def _library_path() -> list[str]:
    """The standard library and the installed ones, as a worker has them."""
    standard = [path for path in sys.path if Path(path).is_relative_to(sys.base_prefix)]
    return list(dict.fromkeys(standard + sites()))


def _names_in_the_way(folder: Path, libraries: tuple[str, ...]) -> set[str]:
    """The calling program's modules that have the name of one of the submission's."""
    own = {PACKAGE, *(path.stem for path in folder.glob("*.py"))} - sys.stdlib_module_names
    names = set()
    for name, module in list(sys.modules.items()):
        if name.partition(".")[0] in own - {"grader"}:
            file = getattr(module, "__file__", None) or ""
            if name.partition(".")[0] == PACKAGE or not file.startswith(libraries):
                names.add(name)
    return names
