"""The types whose values cross between the tests and the student's code as copies."""

import dataclasses
import datetime
import sys
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Callable, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import chain
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import Any, NamedTuple


class Immutable(NamedTuple):
    """How to take a value apart, and to turn those parts into the arguments of its class."""

    parts: Callable[[Any], Sequence[object]]
    arguments: Callable[..., Sequence[object]] = lambda *parts: parts


def _fields(*names: str) -> Immutable:
    return Immutable(lambda value: [getattr(value, name) for name in names])


_DAY = ("year", "month", "day")
_TIME = ("hour", "minute", "second", "microsecond", "tzinfo")
# Each uses the methods of the plain type, as a subclass may have replaced them.
IMMUTABLE: dict[type, Immutable] = {
    int: Immutable(lambda value: [int.__format__(value, "x")], lambda text: [int(text, 16)]),
    float: Immutable(lambda value: [float.__float__(value)]),
    complex: _fields("real", "imag"),
    str: Immutable(lambda value: [str.__str__(value)]),
    bytes: Immutable(lambda value: [bytes.hex(value)], lambda text: [bytes.fromhex(text)]),
    tuple: Immutable(lambda value: [*tuple.__iter__(value)], lambda *items: [items]),
    frozenset: Immutable(lambda value: [*frozenset.__iter__(value)], lambda *items: [items]),
    range: _fields("start", "stop", "step"),
    slice: _fields("start", "stop", "step"),
    Decimal: Immutable(lambda value: [Decimal.__str__(value)]),
    Fraction: _fields("numerator", "denominator"),
    datetime.date: _fields(*_DAY),
    datetime.time: _fields(*_TIME),
    datetime.datetime: _fields(*_DAY, *_TIME),
    datetime.timedelta: _fields("days", "seconds", "microseconds"),
    datetime.timezone: Immutable(lambda value: [value.utcoffset(None)]),
    **dict.fromkeys(
        (type(Path()), PurePosixPath, PureWindowsPath), Immutable(lambda value: [str(value)])
    ),
}
MAPPINGS = (dict, OrderedDict, Counter, defaultdict)
MUTABLE = (list, set, deque, bytearray, *MAPPINGS)

NAMED: dict[str, Any] = {
    **{kind.__name__: kind for kind in (*IMMUTABLE, *MUTABLE, object, bool, type(None))},
    "NotImplemented": NotImplemented,
    "Ellipsis": Ellipsis,
    # With these, the functions of `dataclasses` work on a class of the other side.
    "MISSING": dataclasses.MISSING,
    "FIELD": vars(dataclasses)["_FIELD"],
}
"""What both sides have a copy of, so that only its name crosses."""
NAMES = {id(value): name for name, value in NAMED.items()}


def base_of(kind: type) -> Any:
    """The nearest plain type that a class is derived from, or else BaseException or object."""
    for base in kind.__mro__:
        if base in IMMUTABLE or base in MUTABLE or base is BaseException:
            return base
    return object


def contents(container: Any, base: Any) -> list[Any]:
    """All that a mutable container holds, as one flat list."""
    if base is defaultdict:
        return [container.default_factory, *contents(container, dict)]
    if base is deque:
        return [container.maxlen, *deque.__iter__(container)]
    if base in MAPPINGS:
        return list(chain.from_iterable(base.items(container)))
    return list(base.__iter__(container))


def fill(container: Any, base: Any, items: list[Any]) -> None:
    """Make the container hold these `contents` in place of its own."""
    if base is deque:
        deque.__init__(container, items[1:], items[0])
    elif base is defaultdict:
        vars(defaultdict)["default_factory"].__set__(container, items[0])
        fill(container, dict, items[1:])
    elif base in MAPPINGS:
        base.clear(container)
        for key, value in zip(items[::2], items[1::2], strict=True):
            base.__setitem__(container, key, value)
    else:
        base.__init__(container, items)


def array_parts(value: Any) -> list[object] | None:
    """The parts of an array or a number of NumPy's, or None for anything else."""
    numpy = sys.modules.get("numpy")
    if not numpy or not (type(value) is numpy.ndarray or issubclass(type(value), numpy.generic)):
        return None
    if value.dtype.hasobject or value.dtype.names:
        return None
    return [value.dtype.str, value.shape, value.tobytes().hex(), type(value) is numpy.ndarray]


def array_from(dtype: str, shape: list[int], data: str, is_array: bool) -> object:
    numpy = __import__("numpy")
    array = numpy.frombuffer(bytearray.fromhex(data), dtype).reshape(shape)
    if is_array:
        return array
    return array[()]
