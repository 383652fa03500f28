"""Whether a value counts as the solution's, and the first place where it does not."""

from collections import Counter, OrderedDict, deque
from collections.abc import Collection, Iterator, Sequence
from itertools import islice
from typing import Any, cast

from grader.values import table_comparing
from grader.values.closeness import EXACT, NUMBERS, Tolerance, are_close
from grader.values.differences import Absent, Difference, Pair, Step, Steps
from grader.values.literals import literal
from grader.values.structures import Array, Constant, Frame, Instance, Named, Series, View

SETS = (set, frozenset)
COLLECTIONS = (list, tuple, deque, *SETS)
TABLES = (Array, Series, Frame)


def same(got: object, expected: object, tolerance: Tolerance = EXACT) -> bool:
    """As `==`, but numbers at any depth may differ by the tolerance, and nan equals nan."""
    return difference(got, expected, tolerance) is None


def difference(got: object, expected: object, tolerance: Tolerance = EXACT) -> Difference | None:
    """The first difference, or None if the values are the same."""
    return _Comparison().first(Pair(got, expected, tolerance))


def unordered_difference(got: object, expected: object, tolerance: Tolerance) -> Difference | None:
    """As `difference`, but a collection's items, or a table's rows, may come in any order."""
    if isinstance(got, Series | Frame) and isinstance(expected, Series | Frame):
        got, expected = table_comparing.as_rows(got, expected)
    theirs = _items_of(got)
    ours = _items_of(expected)
    if theirs is None or ours is None:
        return difference(got, expected, tolerance)
    return next(_Comparison().in_members(theirs, ours, tolerance), None)


def _items_of(value: object) -> Collection[object] | None:
    if isinstance(value, COLLECTIONS):
        return value
    if isinstance(value, View):
        return value.items
    if isinstance(value, Array) and value.shape:
        return value.nested()
    return None


class _Comparison:
    """Walks two values in step. It keeps a stack of its own, as a linked list may be very long."""

    def __init__(self) -> None:
        self._met: dict[tuple[Instance, Instance], None] = {}
        """The pairs of objects that count as the same until a difference is found in them."""

    def first(self, pair: Pair) -> Difference | None:
        stack: list[tuple[object, Steps]] = [(None, self._compare(pair))]
        while stack:
            step = next(stack[-1][1], None)
            if step is None:
                stack.pop()
            elif isinstance(step, Pair):
                stack.append((step.key, self._compare(step)))
            else:
                path = [key for key, _ in stack[1:] if key is not Absent.ITEM]
                return step._replace(path=(*path, *step.path))
        return None

    def _compare(self, pair: Pair) -> Steps:
        got, expected, tolerance, _ = pair
        if got == expected:
            return
        if isinstance(expected, Array) and not expected.shape:
            tolerance = table_comparing.widened(tolerance, expected)
        got, expected = _comparable(got, expected)
        if isinstance(got, NUMBERS) and isinstance(expected, NUMBERS):
            if got != expected and not are_close(got, expected, tolerance):
                yield Difference(got, expected)
        elif any(
            isinstance(got, one) and isinstance(expected, one) for one in (list, tuple, deque)
        ):
            yield from _in_sequences(got, expected, tolerance)
        elif isinstance(got, dict) and isinstance(expected, dict):
            yield from self._in_dicts(got, expected, tolerance)
        elif isinstance(got, SETS) and isinstance(expected, SETS):
            yield from self.in_members(got, expected, tolerance)
        elif isinstance(expected, View) or (isinstance(got, View) and isinstance(expected, SETS)):
            yield from self._in_views(got, expected, tolerance)
        elif isinstance(got, Instance) and isinstance(expected, Instance):
            yield from self._in_instances(got, expected, tolerance)
        elif isinstance(expected, TABLES) and type(got) is type(expected):
            yield from table_comparing.compare(got, expected, tolerance)
        elif got != expected:
            yield Difference(got, expected)

    def _in_dicts(
        self, got: dict[Any, Any], expected: dict[Any, Any], tolerance: Tolerance
    ) -> Steps:
        if isinstance(got, OrderedDict) and isinstance(expected, OrderedDict):
            yield Pair(list(got), list(expected), tolerance, Step(".keys()"))
        if isinstance(got, Counter) and isinstance(expected, Counter):
            got = _without(got, 0)
            expected = _without(expected, 0)
        elif not tolerance.defaults and getattr(expected, "default_factory", None):
            default = cast(Any, expected).default_factory()
            got = {key: item for key, item in got.items() if key in expected or item != default}
        # A float may be rounded in a key too, and an object as a key equals only itself.
        spare = _in_order([key for key in got if key not in expected])
        matches = {key: key for key in expected if key in got}
        for key in reversed(_in_order([key for key in expected if key not in got])):
            matches[key] = self._take(spare, key, tolerance)
            if matches[key] is Absent.ITEM:
                yield Difference(Absent.ITEM, expected[key]).inside(key)
        for key, ours in expected.items():
            yield Pair(got[matches[key]], ours, tolerance, key)
        if spare:
            yield Difference(got[spare[0]], Absent.ITEM).inside(spare[0])

    def in_members(
        self, got: Collection[object], expected: Collection[object], tolerance: Tolerance
    ) -> Iterator[Difference]:
        # When both are in order, nearly every item is found at the first place that is tried.
        spare = _in_order(got)
        for item in reversed(_in_order(expected)):
            if self._take(spare, item, tolerance) is Absent.ITEM:
                yield Difference(Absent.ITEM, item, is_member=True)
        if spare:
            yield Difference(spare[0], Absent.ITEM, is_member=True)

    def _take(self, items: list[object], wanted: object, tolerance: Tolerance) -> object:
        """Remove and return the last item that is the same as `wanted`."""
        known = len(self._met)
        for index in reversed(range(len(items))):
            if not self.first(Pair(items[index], wanted, tolerance)):
                return items.pop(index)
            while len(self._met) > known:
                self._met.popitem()
        return Absent.ITEM

    def _in_views(self, got: object, expected: object, tolerance: Tolerance) -> Steps:
        """Any collection will do for a view, and a view of keys or of items will do for a set."""
        theirs = _items_of(got)
        is_values = isinstance(got, View) and got.of == "values"
        if theirs is None or (is_values and isinstance(expected, SETS)):
            yield Difference(got, expected)
        else:
            yield from self.in_members(theirs, _items_of(expected) or (), tolerance)

    def _in_instances(self, got: Instance, expected: Instance, tolerance: Tolerance) -> Steps:
        """A submission's class may have more attributes, and other private ones."""
        if (got, expected) in self._met:
            return
        self._met[got, expected] = None
        if got.name != expected.name:
            yield Difference(got, expected)
        shared = got.attributes.keys() & expected.attributes.keys()
        has_public = any(not name.startswith("_") for name in expected.attributes)
        for name, ours in expected.attributes.items():
            if not name.startswith("_"):
                behind_property = got.attributes.get(f"_{name}", Absent.ITEM)
                theirs = got.attributes.get(name, behind_property)
            elif name[1:] in got.attributes and name[1:] not in expected.attributes:
                theirs = got.attributes[name[1:]]
            elif tolerance.private and (name in shared or not (shared or has_public)):
                theirs = got.attributes.get(name, Absent.ITEM)
            else:
                continue
            yield Pair(theirs, ours, tolerance, Step(f".{name}"))


def _comparable(got: Any, expected: Any) -> tuple[Any, Any]:
    """The plain values behind two that Python's `==` would look through."""
    if isinstance(got, Array) and not got.shape:
        got = got.items[0]
    if isinstance(expected, Array) and not expected.shape:
        expected = expected.items[0]
    if isinstance(got, Constant) and isinstance(expected, Constant):
        return Constant(got.name), Constant(expected.name)
    if isinstance(got, Constant) and got.value is not None:
        got = got.value
    if isinstance(expected, Constant) and expected.value is not None and expected.value == got:
        expected = expected.value
    if isinstance(expected, range) and isinstance(got, list):  # As for a generator, a list will do.
        expected = list(islice(expected, len(got) + 1))
    return got, expected


def _in_sequences(got: Sequence[object], expected: Sequence[object], tolerance: Tolerance) -> Steps:
    for index, (theirs, ours) in enumerate(zip(got, expected, strict=False)):
        if theirs != ours:
            key: object = index
            if isinstance(expected, Named):
                key = Step(f".{expected.fields[index]}")
            yield Pair(theirs, ours, tolerance, key)
    if len(got) < len(expected):
        yield Difference(Absent.ITEM, expected[len(got)]).inside(len(got))
    if len(got) > len(expected):
        yield Difference(got[len(expected)], Absent.ITEM).inside(len(expected))


def _without(entries: dict[Any, Any], unwanted: object) -> dict[Any, Any]:
    return {key: item for key, item in entries.items() if item != unwanted}


def _in_order(items: Collection[Any]) -> list[object]:
    try:
        return sorted(items)
    except (TypeError, ArithmeticError):
        return sorted(items, key=literal)
