"""Turn any value into JSON data for the other side, and back.

A plain value crosses as a copy, and anything else as a number for which the other side makes a
handle. A list or a dict has a number too, so that both copies of it can be kept the same.
"""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import count
from operator import is_
from typing import Any

from grader.kinds.tests import handles_worker as handles
from grader.kinds.tests import plain_worker as plain
from grader.kinds.tests.plain_worker import IMMUTABLE, MUTABLE

WATCHED_ITEMS = 1500
"""How many items of earlier calls' containers are checked for changes at each message."""
CONTAINER_COST = 10
TESTS_FIRST = 0
STUDENTS_FIRST = 1
"""One side gives out the even numbers, and the other the odd ones."""


class Crossing:
    """One side's table of all that has crossed. Nothing that it reads is trusted."""

    def __init__(self, side: handles.Side, first_number: int) -> None:
        self._side = side
        self._probes = first_number == STUDENTS_FIRST
        self._new_numbers = count(first_number, 2)
        self._objects: dict[int, Any] = {}
        self._numbers: dict[int, int] = {}
        """By the `id` of each object."""
        self._watched: dict[int, list[Any]] = {}
        """What each container held when it last crossed, the latest last."""
        self._in_message: set[int] = set()
        self._new: list[int] = []
        self._equal_to_all: dict[type, bool] = {}
        self.is_busy = False
        """Whether a message is being written or read, so that no other may be sent."""
        self.passed_classes: set[type] = set()
        """Those that were sent as values, and not only as the types of values."""
        self.met_equal_to_all: type | None = None
        """The class of an object that has come, and claims to be equal to anything."""

    def knows(self, value: object) -> bool:
        return id(value) in self._numbers

    def alias(self, other: object, handle: object) -> None:
        """Let another object cross as this handle does."""
        self._numbers[id(other)] = self._numbers[id(handle)]

    def write(self, value: object) -> list[Any]:
        """The value, and after it each container that has changed since it last crossed."""
        with self._one_message():
            try:
                data = [self._encode(value)]
                for number, held in list(self._watched.items()):
                    if number not in self._in_message and self._has_changed(number, held):
                        data.append(self._encode(self._objects[number]))
            except BaseException:  # The other side will never hear of these.
                for number in self._new:
                    self._forget(number)
                raise
        return data

    def read(self, data: list[Any]) -> Any:
        with self._one_message():
            values = [self._decode(node) for node in data]
        return values[0]

    def forget_old_containers(self) -> None:
        """Call it between calls. A container that crosses again is then a new copy."""
        room = WATCHED_ITEMS
        for number in list(reversed(self._watched)):
            room -= CONTAINER_COST + len(self._watched[number])
            if room < 0:
                del self._watched[number]
                if type(self._objects[number]) in MUTABLE:
                    self._forget(number)

    @contextmanager
    def _one_message(self) -> Iterator[None]:
        self._in_message.clear()
        self._new.clear()
        self.is_busy = True
        try:
            yield
        finally:
            self.is_busy = False

    def _remember(self, number: int, value: object) -> None:
        self._objects[number] = value
        self._numbers[id(value)] = number

    def _forget(self, number: int) -> None:
        self._watched.pop(number, None)
        self._numbers.pop(id(self._objects.pop(number)), None)

    def _new_number(self, value: object) -> int:
        number = next(self._new_numbers)
        self._remember(number, value)
        self._new.append(number)
        return number

    def _watch(self, number: int, held: list[Any]) -> None:
        self._watched.pop(number, None)
        self._watched[number] = held

    def _has_changed(self, number: int, held: list[Any]) -> bool:
        container = self._objects[number]
        now = plain.contents(container, plain.base_of(type(container)))
        return len(now) != len(held) or not all(map(is_, now, held))

    def _encode(self, value: Any) -> Any:
        kind = type(value)
        if kind in (str, bool, float) or value is None or (kind is int and abs(value) < 2**63):
            return value
        if issubclass(kind, type):
            self.passed_classes.add(value)
            return self._encode_class(value)
        if id(value) in plain.NAMES:
            return ["named", plain.NAMES[id(value)]]
        if kind in IMMUTABLE:
            return ["value", kind.__name__, [*map(self._encode, IMMUTABLE[kind].parts(value))]]
        if parts := plain.array_parts(value):
            return ["array", *parts]
        return self._encode_object(value)

    def _encode_object(self, value: Any) -> list[Any]:
        base = plain.base_of(type(value))
        number = self._numbers.get(id(value))
        if number is None:
            number = self._new_number(value)
        elif number in self._in_message or base not in MUTABLE:
            return ["known", number]
        self._in_message.add(number)
        kind = self._encode_class(type(value))
        parts: Any = []
        if base in MUTABLE:
            parts = plain.contents(value, base)
            self._watch(number, parts)
        elif base in IMMUTABLE:
            parts = IMMUTABLE[base].parts(value)
        elif base is BaseException:
            parts = [_arguments_of(value), value.__cause__]
        return ["object", number, kind, [*map(self._encode, parts)], self._equals_all(value)]

    def _encode_class(self, kind: type) -> list[Any]:
        if id(kind) in plain.NAMES:
            return ["named", plain.NAMES[id(kind)]]
        if self.knows(kind):
            return ["known", self._numbers[id(kind)]]
        bases = [*map(self._encode_class, kind.__bases__)]
        return ["class", self._new_number(kind), handles.describe(kind), bases]

    def _equals_all(self, value: object) -> bool:
        """The student's first object of each class is asked whether it equals an unknown one."""
        kind = type(value)
        if kind not in self._equal_to_all:
            self._equal_to_all[kind] = False
            with suppress(Exception):
                if self._probes and not handles.is_handle(value):
                    self._equal_to_all[kind] = bool(value == object())
        return self._equal_to_all[kind]

    def _decode(self, node: Any) -> Any:
        if type(node) is not list:
            return node
        tag, *rest = node
        if tag == "named":
            return plain.NAMED[rest[0]]
        if tag == "value":
            kind = plain.NAMED[rest[0]]
            return kind(*IMMUTABLE[kind].arguments(*map(self._decode, rest[1])))
        if tag == "array":
            return plain.array_from(*rest)
        if tag == "class":
            return self._decode_class(*rest)
        if tag == "object":
            value = self._decode_object(*rest)
        else:
            value = self._objects[rest[0]]
        if handles.is_handle(value) and self._equal_to_all.get(type(value)):
            self.met_equal_to_all = type(value)
        return value

    def _decode_class(self, number: int, described: list[Any], base_nodes: list[Any]) -> type:
        description = handles.Description(*described)
        bases = tuple(map(self._decode, base_nodes))
        kind = handles.own_exception(description)
        if not kind:
            kind = handles.mirror(self._side, description, tuple(map(_checked, bases)))
        self._remember(number, kind)
        return kind

    def _decode_object(self, number: int, class_node: Any, nodes: Any, equals_all: bool) -> Any:
        kind = _checked(self._decode(class_node), self._objects.get(number))
        base = plain.base_of(kind)
        if equals_all:
            self._equal_to_all[kind] = True
        if base in MUTABLE:
            if number not in self._objects:
                self._remember(number, base.__new__(kind))
            value = self._objects[number]
            items = [*map(self._decode, nodes)]
            if not _are_same(items, plain.contents(value, base)):
                plain.fill(value, base, items)
            self._watch(number, plain.contents(value, base))
            return value
        parts = [*map(self._decode, nodes)]
        if base in IMMUTABLE:
            value = base.__new__(kind, *IMMUTABLE[base].arguments(*parts))
        elif base is BaseException:
            value = _exception(kind, *parts)
        else:
            value = object.__new__(kind)
        self._remember(number, value)
        return value


def _are_same(first: Sequence[Any], second: Sequence[Any]) -> bool:
    """Whether a container can be left alone, as it must be if something is iterating over it."""
    return len(first) == len(second) and all(map(_is_same, first, second))


def _is_same(first: Any, second: Any) -> bool:
    if first is second:
        return True
    if type(first) is not type(second):
        return False
    if type(first) is tuple:
        return _are_same(first, second)
    return type(first) in (int, float, str, bytes) and first == second


def _checked(kind: Any, existing: object = None) -> Any:
    """The other side may not make objects of this side's own classes, nor derive from them."""
    if isinstance(kind, handles.Mirror) or id(kind) in plain.NAMES:
        return kind
    if issubclass(kind, BaseException) or (existing is not None and kind is type(existing)):
        return kind
    raise TypeError(f"The class {kind.__name__} cannot be used across the stand-in in this way.")


def _arguments_of(error: BaseException) -> tuple[object, ...]:
    """What its class must be called with, which for OSError and others is more than `args`."""
    with suppress(Exception):
        if type(error).__module__.partition(".")[0] in sys.stdlib_module_names:
            return tuple(error.__reduce__()[1])
    return error.args


def _exception(kind: Any, arguments: tuple[object, ...], cause: BaseException | None) -> object:
    error: Any = None
    if not isinstance(kind, handles.Mirror):
        with suppress(Exception):
            error = kind(*arguments)
    if type(error) is not kind:
        error = kind.__new__(kind, *arguments)
    if cause is not None:
        error.__cause__ = cause
    return error
