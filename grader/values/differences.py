"""The records with which a comparison says what it has found, and what is left to compare."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from typing import Any, NamedTuple

from grader.values.closeness import Tolerance


class Absent(Enum):
    """Stands for the item that one of two collections lacks."""

    ITEM = "nothing"


@dataclass(frozen=True)
class Step:
    """A step into a value that is no index and no key, as it is written: `.rest` or `[0, 1]`."""

    text: str


class Difference(NamedTuple):
    """Two parts that differ, and the indexes, keys and steps that lead to them."""

    got: object
    expected: object
    path: tuple[object, ...] = ()
    is_member: bool = False
    """Whether it is an item that has no index, as in a set. The path then leads to the set."""
    words: str = ""
    """Full sentences that say how they differ, where showing the two parts would not."""

    def inside(self, key: object) -> "Difference":
        return self._replace(path=(key, *self.path))


class Pair(NamedTuple):
    """Two parts that are still to be compared."""

    got: Any
    expected: Any
    tolerance: Tolerance
    key: object = Absent.ITEM
    """What leads to them."""


Steps = Iterator[Pair | Difference]
"""What the comparison of two values comes to. Nothing is read after the first difference."""
