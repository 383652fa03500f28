"""What the run on the solution has settled about a test file. A copy of the course states it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct


class Test(Struct, frozen=True, omit_defaults=True):
    """One test that counts. Those that the solution skips, or is expected to fail, have none."""

    key: str
    """How a worker knows it."""
    name: str
    """As pytest shows it, such as `ClockTest::test_add[noon]`."""
    weight: float = 1
    number: str = ""
    tags: tuple[str, ...] = ()
    hidden: bool = False
    visibility: str = ""
    """When Gradescope shows its points, if the test or its case says so."""
    error_text: str = ""
    """What students read in place of its failure, as `hide_errors` asks."""
    skips: int = 0
    """How many of its subtests the solution skips."""
    operands: tuple[int, ...] = ()
    """The places at which an operand may cross for hidden tests alone. No hand-out has them."""
    fails_plainly: str = ""
    """How the solution fails it, if it does."""
    fails_against_stand_in: str = ""

    @property
    def function(self) -> str:
        """Its name without class or parameters."""
        return self.name.partition("[")[0].rpartition("::")[2]

    def is_named(self, entry: str) -> bool:
        """Whether an entry of `trust` names it, its function or its class."""
        path = self.name.partition("[")[0]
        parameters = self.name.removeprefix(path)
        names = {path, *path.split("::"), self.name, self.function + parameters}
        return entry in names or entry.replace(".", "::") in names


class Cut(Struct, frozen=True, omit_defaults=True):
    """What is taken out of a test file and its helpers before students, or their code, see them."""

    files: list[str] = []
    parts: dict[str, list[tuple[int, int]]] = {}
    """For each file, the line and column of each statement or imported name."""


class Sources(NamedTuple):
    """All that a worker needs to load the tests."""

    file: str
    files: Mapping[str, bytes]
    """The test file, its helpers and its data, by their paths from the case file."""
    uses: Sequence[str]
    """The student's modules, and the names in them, that the tests use."""
    operands: Sequence[int] | None
    """The places at which the stand-in lets an operand cross. None, for the solution, is all."""
