"""Turn a value into JSON data in a worker, and back into a value in the grader.

None, booleans, lists and most numbers and texts are JSON as they are. Any other value travels as
`{tag: data}`, by its row in `TYPES`. Recordings hold this data, so a tag never changes its meaning.

Objects of a class go into one flat table, and are referred to by their place in it. So a long linked
list needs no recursion, and an object may lead back to itself.
"""

import math
import numbers
from collections.abc import Callable, ItemsView, KeysView, Sized, ValuesView
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from typing import Any, NamedTuple

from grader.authoring import WrongResult, describe
from grader.values import objects, tables
from grader.values.formats import TYPES
from grader.values.structures import Instance, Named, View

MAX_DEPTH = 100
MAX_SIZE = 5_000_000
"""A number counts 1, as do four characters of a text."""
CONTAINER_SIZE = 10
OBJECT_SIZE = 50
LARGEST_INT = 2**63 - 1
KINDS = "a number, a text, a date, a collection, an array, a table or an object with attributes"
VIEWS: dict[str, Any] = {"keys": KeysView, "values": ValuesView, "items": ItemsView}
_BY_TAG = {row.tag: row for row in TYPES}


class StandIns(NamedTuple):
    """Functions that return what is packed in the place of a part of a value."""

    for_any: Callable[[object], object]
    """It is asked first, about each part that is not JSON, and may return that part itself."""
    for_unreadable: Callable[[object], object]
    """It is asked about a part that cannot travel."""


def packed(value: object, stand_ins: StandIns | None = None) -> object:
    """The value as JSON data. Raises `WrongResult` for one that cannot travel.

    A subclass counts as what it is made from, so that no `__eq__` of a submission is ever asked.
    """
    if _is_json(value):
        return value
    packer = _Packer(stand_ins)
    data = packer.pack(value, depth=0)
    if not packer.found:
        return data
    table = [packer.row_for(one) for one in packer.found]  # The list grows meanwhile.
    return {"objects": [data, table]}


class _Packer:
    """Packs the parts of one value."""

    def __init__(self, stand_ins: StandIns | None) -> None:
        self._stand_ins = stand_ins
        self.found: list[object] = []
        self._places: dict[int, int] = {}
        self._classes: dict[type, None] = {}
        self._room = MAX_SIZE

    def pack(self, value: object, depth: int) -> object:
        if depth > MAX_DEPTH:
            raise WrongResult(f"it is nested more than {MAX_DEPTH} levels deep, or holds itself")
        if isinstance(value, str | bytes | bytearray):
            self._use(len(value) // 4)
        if _is_json(value):
            return value
        if self._stand_ins:
            value = self._stand_ins.for_any(value)
        if isinstance(value, list):
            self._use(CONTAINER_SIZE + len(value))
            if _are_plain_numbers(value):
                return list(value)
            return [self.pack(item, depth + 1) for item in value]
        value = _simplified(tables.as_record(value, self._check_room))
        if _is_json(value) or isinstance(value, list):
            return self.pack(value, depth + 1)
        for row in TYPES:
            if isinstance(value, row.base):
                if isinstance(value, Sized) and not isinstance(value, range | bytes | bytearray):
                    self._use(CONTAINER_SIZE + len(value))
                return {row.tag: row.pack(value, lambda part: self.pack(part, depth + 1))}
        return self._object(value, depth)

    def _object(self, value: object, depth: int) -> object:
        if id(value) not in self._places:
            is_readable = isinstance(value, Instance) or objects.is_made_of_attributes(value)
            if type(value) is object or (is_readable and not objects.attributes_of(value)):
                constant = objects.marker(value, self._classes)
                if constant:
                    return self.pack(constant, depth)
            if not is_readable and self._stand_ins:
                return self.pack(self._stand_ins.for_unreadable(value), depth)
            if not is_readable:
                raise WrongResult(f"{describe(value)} is not {KINDS}")
            self._use(OBJECT_SIZE)
            self._places[id(value)] = len(self.found)
            self.found.append(value)
            self._classes[type(value)] = None
        return {"object": self._places[id(value)]}

    def row_for(self, value: object) -> list[object]:
        if not isinstance(value, Instance):
            kind = type(value)
            attributes = objects.attributes_of(value)
            parameters = objects.parameters_for(kind, attributes)
            value = Instance(kind.__name__, _module_of(value), parameters)
            value.attributes = attributes
        data = [[name, self.pack(item, 1)] for name, item in value.attributes.items()]
        return [value.name, value.module, value.parameters, data]

    def _check_room(self, size: int) -> None:
        if size > self._room:
            raise WrongResult(
                f"it is too large: the limit is about {MAX_SIZE:,} numbers, or "
                f"{MAX_SIZE // OBJECT_SIZE:,} objects"
            )

    def _use(self, size: int) -> None:
        self._check_room(size)
        self._room -= size


def unpacked(data: object) -> object:
    """The value that was packed, with records for its arrays, tables and objects.

    Raises ValueError or TypeError for any other data.
    """
    try:
        if not (isinstance(data, dict) and "objects" in data):
            return _unpack(data, [], depth=0)
        root, table = data["objects"]
        instances = [Instance(*row[:3]) for row in table]
        for instance, row in zip(instances, table, strict=True):
            instance.attributes = {str(name): _unpack(item, instances, 1) for name, item in row[3]}
            if not set(instance.parameters or ()) <= instance.attributes.keys():
                raise ValueError("The object lacks an attribute.")
        return _unpack(root, instances, depth=0)
    except (LookupError, ArithmeticError, AttributeError) as error:
        raise ValueError("The value is malformed.") from error


def _unpack(data: object, instances: list[Instance], depth: int) -> object:
    if depth > MAX_DEPTH:
        raise ValueError("The value is nested too deeply.")
    if isinstance(data, list):
        if {list, dict}.isdisjoint(map(type, data)):
            return list(data)
        return [_unpack(item, instances, depth + 1) for item in data]
    if not isinstance(data, dict):
        return data
    [(tag, inner)] = data.items()
    if tag == "object":
        return instances[inner]
    return _BY_TAG[tag].unpack(inner, lambda part: _unpack(part, instances, depth + 1))


def copied(value: object) -> object:
    """A deep copy, as the grader would get it from a worker."""
    return unpacked(packed(value))


def _module_of(value: object) -> str:
    return type(value).__module__.rpartition(".")[2]


def _is_json(value: object) -> bool:
    if type(value) is int:
        return abs(value) <= LARGEST_INT
    if type(value) is float:
        return math.isfinite(value)
    if type(value) is str:
        return value.isascii() or value.encode(errors="replace").decode() == value
    return value is None or type(value) is bool


def _are_plain_numbers(items: list[Any]) -> bool:
    """The usual long list needs no call for each item."""
    types = set(map(type, items))
    if types == {float}:
        return all(map(math.isfinite, items))
    return types == {int} and max(map(abs, items)) <= LARGEST_INT


def _simplified(value: Any) -> object:
    """The value as one of the types in `TYPES`, if it is a variant of one."""
    if isinstance(value, Enum):
        return objects.member_of_enum(value)
    if isinstance(value, bool | complex | Fraction | Decimal):
        return value
    if isinstance(value, str):
        return str.__str__(value)
    if isinstance(value, numbers.Rational) and value.denominator == 1:
        return int(value.numerator)
    if isinstance(value, numbers.Number):
        return float(value)  # type: ignore[arg-type]
    if isinstance(value, tuple):
        if fields := getattr(type(value), "_fields", None):
            return Named.of(type(value).__name__, _module_of(value), list(fields), list(value))
        return value
    for name, kind in VIEWS.items():
        if isinstance(value, kind):
            return View(name, list(value))
    return value
