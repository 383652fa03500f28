"""Load each topic's worker.py, and nothing else of its folder."""

import sys
from collections.abc import Mapping, Sequence
from importlib.machinery import ModuleSpec, SourceFileLoader

from grader.runner import worker


class _Finder:
    """The packages around a worker.py come up empty, so that none of their judges is imported."""

    def __init__(self, workers: Mapping[str, str]) -> None:
        self._workers = workers

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: object = None
    ) -> ModuleSpec | None:
        if file := self._workers.get(name):
            return ModuleSpec(name, SourceFileLoader(name, file), origin=file)
        if any(module.startswith(f"{name}.") for module in self._workers):
            return ModuleSpec(name, None, is_package=True)
        return None


def load_workers(workers: Mapping[str, str]) -> None:
    """`workers` has the file of each module. No file is needed later, so none has to be readable."""
    worker.is_worker = True
    sys.meta_path.insert(0, finder := _Finder(workers))
    try:
        for name in workers:
            __import__(name)
    finally:
        sys.meta_path.remove(finder)
