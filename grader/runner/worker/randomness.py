"""Start each request from the same random state, so that a failure can be rerun by itself.

That holds for the module `random`, and for numpy's global generator if the submission imports it.
"""

import random
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType
from typing import Any

SEED = 0
NUMPY = "numpy.random"
# A submission may replace `random.seed`, and a request may do so to see who calls it.
_seed_python = random.seed


def seed() -> None:
    _seed_python(SEED)
    if numpy := _numpy():
        numpy.seed(SEED)


@contextmanager
def set_aside() -> Iterator[None]:
    """The block starts from the seed, and the code after it goes on as if it had not run."""
    state = random.getstate()
    numpy_state = None
    if numpy := _numpy():
        numpy_state = numpy.get_state()
    seed()
    try:
        yield
    finally:
        seed()  # For numpy, if the block is what imported it.
        random.setstate(state)
        if numpy_state:
            numpy.set_state(numpy_state)


def _numpy() -> Any:
    """numpy's module `random`, or None until it has been imported in full."""
    module = sys.modules.get(NUMPY)
    if hasattr(module, "seed"):
        return module
    return None


class NumpySeeder:
    """A finder for `sys.meta_path`, which seeds numpy at the moment when it is imported."""

    @staticmethod
    def find_spec(
        name: str, path: Sequence[str] | None, target: object = None
    ) -> ModuleSpec | None:
        if name != NUMPY:
            return None
        spec = PathFinder.find_spec(name, path)
        if spec and isinstance(spec.loader, SourceFileLoader):
            spec.loader = _SeedingLoader(name, spec.loader.path)
        return spec


class _SeedingLoader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        module.seed(SEED)
