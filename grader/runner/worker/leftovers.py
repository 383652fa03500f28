"""Notice what a case has left in its process, outside the submission's own modules."""

import os
import sys
from types import ModuleType

from grader.runner.worker.scratch import Scratch


class Leftovers:
    """Made before any line of the submission has run.

    It cannot see everything. That is why only a new worker can fail a case.
    """

    def __init__(self, scratch: Scratch) -> None:
        self._scratch = scratch
        self._environment = dict(os.environ)
        self._folder = os.getcwd()
        self._threads = len(sys._current_frames())
        modules = [vars(m) for m in sys.modules.values() if isinstance(m, ModuleType)]
        self._sizes = [(names, len(names)) for names in modules]

    def found(self) -> bool:
        return (
            len(sys._current_frames()) != self._threads
            or (os.getcwd(), dict(os.environ)) != (self._folder, self._environment)
            or not self._scratch.is_untouched()
            or any(len(names) != size and _has_grown(names, size) for names, size in self._sizes)
        )


def _has_grown(names: dict[str, object], size: int) -> bool:
    """Importing a part of a package adds a name to the package, and does no harm."""
    return not all(isinstance(value, ModuleType) for value in [*names.values()][size:])
