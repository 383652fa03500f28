"""Notice what a case has left in its process, outside the submission's own modules."""

import os
import sys
from types import ModuleType

from grader.runner.worker.scratch import Scratch

_sizes: list[tuple[dict[str, object], int]] = []
"""The names of each module, and how many there were before any submission ran."""
_modules_measured = 0


def measure_modules() -> None:
    """Call it before a fork. In the child, it would copy a page of memory for each module."""
    global _modules_measured
    if len(sys.modules) != _modules_measured:
        modules = [vars(m) for m in sys.modules.values() if isinstance(m, ModuleType)]
        _sizes[:] = [(names, len(names)) for names in modules]
        _modules_measured = len(sys.modules)


class Leftovers:
    """Made before any line of the submission has run, and after `measure_modules`.

    It cannot see everything. That is why only a new worker can fail a case.
    """

    def __init__(self, scratch: Scratch) -> None:
        self._scratch = scratch
        self._environment = dict(os.environ)
        self._folder = os.getcwd()
        self._threads = len(sys._current_frames())

    def found(self) -> bool:
        return (
            len(sys._current_frames()) != self._threads
            or (os.getcwd(), dict(os.environ)) != (self._folder, self._environment)
            or not self._scratch.is_untouched()
            or any(len(names) != size and _has_grown(names, size) for names, size in _sizes)
        )


def _has_grown(names: dict[str, object], size: int) -> bool:
    """A part of a package does no harm, and nor does a name such as `__warningregistry__`."""
    added = list(names.items())[size:]
    return not all(isinstance(value, ModuleType) or name.startswith("__") for name, value in added)
