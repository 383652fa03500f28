"""Whether a value counts as the solution's, and the first place where it does not."""

import cmath
from collections.abc import Callable, Collection, Sequence
from enum import Enum
from typing import Any, NamedTuple

from grader.values.literals import literal

NUMBERS = (int, float, complex)
SETS = (set, frozenset)
COLLECTIONS = (list, tuple, *SETS)


class Tolerance(NamedTuple):
    """How far two numbers may be apart. They are close if any one of these allows it."""

    relative: float = 0
    absolute: float = 0
    of_whole_numbers: float = 0
    """The only one that applies to two ints, as they have no rounding to forgive."""


EXACT = Tolerance()
CLOSE = Tolerance(relative=1e-9)


class Absent(Enum):
    """Stands for the item that one of two collections lacks."""

    ITEM = "nothing"


class Difference(NamedTuple):
    """Two parts that differ, and the indexes and keys that lead to them."""

    got: object
    expected: object
    path: tuple[object, ...] = ()
    is_member: bool = False
    """Whether it is an item that has no index, as in a set. The path then leads to the set."""

    def inside(self, key: object) -> "Difference":
        return self._replace(path=(key, *self.path))


def same(got: object, expected: object, tolerance: Tolerance = EXACT) -> bool:
    """As `==`, but numbers at any depth may differ by the tolerance, and nan equals nan."""
    return difference(got, expected, tolerance) is None


def difference(got: object, expected: object, tolerance: Tolerance = EXACT) -> Difference | None:
    """The first difference, or None if the values are the same."""
    if got == expected:
        return None
    if isinstance(got, NUMBERS) and isinstance(expected, NUMBERS):
        if _are_close(got, expected, tolerance):
            return None
        return Difference(got, expected)
    for types, compare in _BY_TYPE:
        if isinstance(got, types) and isinstance(expected, types):
            return compare(got, expected, tolerance)
    return Difference(got, expected)


def unordered_difference(got: object, expected: object, tolerance: Tolerance) -> Difference | None:
    """As `difference`, but the items may come in any order, in a list, a tuple or a set."""
    if isinstance(got, COLLECTIONS) and isinstance(expected, COLLECTIONS):
        return _in_members(got, expected, tolerance)
    return difference(got, expected, tolerance)


def _are_close(got: complex, expected: complex, tolerance: Tolerance) -> bool:
    if isinstance(got, int) and isinstance(expected, int):
        return abs(got - expected) <= tolerance.of_whole_numbers
    is_whole = isinstance(got, float) and got.is_integer()
    if is_whole and isinstance(expected, int) and not tolerance.of_whole_numbers:
        return False  # It is another whole number, however near.
    try:
        if cmath.isnan(got) and cmath.isnan(expected):
            return True
        if tolerance == EXACT:  # `isclose` would round a long int to a float.
            return False
        return cmath.isclose(got, expected, rel_tol=tolerance.relative, abs_tol=tolerance.absolute)
    except OverflowError:
        return False


def _in_sequences(
    got: Sequence[object], expected: Sequence[object], tolerance: Tolerance
) -> Difference | None:
    for index, (theirs, ours) in enumerate(zip(got, expected, strict=False)):
        if found := difference(theirs, ours, tolerance):
            return found.inside(index)
    if len(got) < len(expected):
        return Difference(Absent.ITEM, expected[len(got)]).inside(len(got))
    if len(got) > len(expected):
        return Difference(got[len(expected)], Absent.ITEM).inside(len(expected))
    return None


def _in_dicts(
    got: dict[object, object], expected: dict[object, object], tolerance: Tolerance
) -> Difference | None:
    spare = _in_order([key for key in got if key not in expected])
    for key, ours in expected.items():
        their_key = key
        if key not in got:  # A float may be rounded in a key too.
            their_key = _take(spare, key, tolerance)
        if their_key is Absent.ITEM:
            return Difference(Absent.ITEM, ours).inside(key)
        if found := difference(got[their_key], ours, tolerance):
            return found.inside(key)
    if spare:
        return Difference(got[spare[0]], Absent.ITEM).inside(spare[0])
    return None


def _in_members(
    got: Collection[object], expected: Collection[object], tolerance: Tolerance
) -> Difference | None:
    # When both are in order, nearly every item is found at the first place that is tried.
    spare = _in_order(got)
    for item in reversed(_in_order(expected)):
        if _take(spare, item, tolerance) is Absent.ITEM:
            return Difference(Absent.ITEM, item, is_member=True)
    if spare:
        return Difference(spare[0], Absent.ITEM, is_member=True)
    return None


def _take(items: list[object], wanted: object, tolerance: Tolerance) -> object:
    """Remove and return the last item that is the same as `wanted`."""
    for index in reversed(range(len(items))):
        if same(items[index], wanted, tolerance):
            return items.pop(index)
    return Absent.ITEM


def _in_order(items: Collection[Any]) -> list[object]:
    try:
        return sorted(items)
    except TypeError:
        return sorted(items, key=literal)


_BY_TYPE: tuple[tuple[Any, Callable[[Any, Any, Tolerance], Difference | None]], ...] = (
    (list, _in_sequences),
    (tuple, _in_sequences),
    (dict, _in_dicts),
    (SETS, _in_members),
)
"""The types that have parts, each with the function that finds the first difference in them."""
