"""Turn a value into JSON data in a worker, and back into a value in the grader.

None, booleans, lists and most numbers and texts are JSON as they are. Any other value travels as
`{tag: data}`, by its row in `TYPES`. Recordings hold this data, so a tag never changes its meaning.
"""

import math
import numbers
from collections.abc import Callable, Iterable, Mapping, Set
from dataclasses import dataclass
from typing import Any, NamedTuple

from grader.authoring import WrongResult, describe

MAX_DEPTH = 100
LARGEST_INT = 2**63 - 1
KINDS = "a number, a text, None, or a tuple, list, set or dict of such values"

Convert = Callable[[Any], Any]


@dataclass(frozen=True)
class Described:
    """Stands for an object of which nothing is compared but this text, such as its repr."""

    text: str

    def __repr__(self) -> str:
        return self.text


class Type(NamedTuple):
    """How the values of one type travel. Each function is given another for the value's parts."""

    tag: str
    base: type
    pack: Callable[[Any, Convert], object]
    unpack: Callable[[Any, Convert], object]


def _items(items: Iterable[object], convert: Convert) -> list[Any]:
    return [convert(item) for item in items]


def _members(members: Iterable[object], pack: Convert) -> list[object]:
    return sorted(map(pack, members), key=repr)


def _pairs(pairs: Iterable[Any], convert: Convert) -> list[list[Any]]:
    return [[convert(key), convert(item)] for key, item in pairs]


TYPES = (
    Type("described", Described, lambda value, _: value.text, lambda data, _: Described(str(data))),
    Type("tuple", tuple, _items, lambda data, part: tuple(map(part, data))),
    Type("frozenset", frozenset, _members, lambda data, part: frozenset(map(part, data))),
    Type("set", Set, _members, lambda data, part: set(map(part, data))),
    Type(
        "dict",
        Mapping,
        lambda value, part: _pairs(value.items(), part),
        lambda data, part: dict(_pairs(data, part)),
    ),
    Type("bytes", bytes, lambda value, _: value.hex(), lambda data, _: bytes.fromhex(data)),
    Type(
        "complex",
        complex,
        lambda value, part: [part(value.real), part(value.imag)],
        lambda data, part: complex(*map(part, data)),
    ),
    # The last three are only for the values that JSON cannot hold.
    Type("int", int, lambda value, _: hex(value), lambda data, _: int(data, 16)),
    Type("float", float, lambda value, _: str(value), lambda data, _: float(data)),
    Type(
        "text",
        str,
        lambda value, _: value.encode(errors="surrogatepass").hex(),
        lambda data, _: bytes.fromhex(data).decode(errors="surrogatepass"),
    ),
)
"""The first row whose `base` fits a value is the one that packs it."""
_BY_TAG = {row.tag: row for row in TYPES}


def packed(value: object, depth: int = 0) -> object:
    """The value as JSON data. Raises `WrongResult` for one that cannot travel.

    A subclass counts as what it is made from, so that no `__eq__` of a submission is ever asked.
    """
    if depth > MAX_DEPTH:
        raise WrongResult(f"it is nested more than {MAX_DEPTH} levels deep, or holds itself")
    if _is_json(value):
        return value
    if isinstance(value, list):
        if _are_small_ints(value):
            return list(value)
        return [packed(item, depth + 1) for item in value]
    value = _built_in(value)
    if _is_json(value):
        return value
    for row in TYPES:
        if isinstance(value, row.base):
            return {row.tag: row.pack(value, lambda part: packed(part, depth + 1))}
    raise WrongResult(f"{describe(value)} is not {KINDS}")


def unpacked(data: object, depth: int = 0) -> object:
    """The value that was packed. Raises ValueError or TypeError for any other data."""
    if depth > MAX_DEPTH:
        raise ValueError("The value is nested too deeply.")
    if isinstance(data, list):
        if {list, dict}.isdisjoint(map(type, data)):
            return list(data)
        return [unpacked(item, depth + 1) for item in data]
    if not isinstance(data, dict):
        return data
    [(tag, inner)] = data.items()
    if tag not in _BY_TAG:
        raise ValueError("The value has an unknown tag.")
    return _BY_TAG[tag].unpack(inner, lambda part: unpacked(part, depth + 1))


def copied(value: object) -> object:
    """A deep copy, as a worker would be given it."""
    return unpacked(packed(value))


def _is_json(value: object) -> bool:
    if type(value) is int:
        return abs(value) <= LARGEST_INT
    if type(value) is float:
        return math.isfinite(value)
    if type(value) is str:
        return value.isascii() or value.encode(errors="replace").decode() == value
    return value is None or type(value) is bool


def _are_small_ints(items: list[Any]) -> bool:
    """The usual long list needs no call for each item."""
    return set(map(type, items)) == {int} and max(map(abs, items)) <= LARGEST_INT


def _built_in(value: Any) -> object:
    """A text or a number as one of Python's own. Fractions and NumPy's scalars are numbers too."""
    if type(value).__module__ == "numpy" and getattr(value, "ndim", None) == 0:
        value = value.item()
    if isinstance(value, bool | complex):
        return value
    if isinstance(value, str):
        return str.__str__(value)
    if isinstance(value, numbers.Rational) and value.denominator == 1:
        return int(value.numerator)
    if isinstance(value, numbers.Number):
        return float(value)  # type: ignore[arg-type]
    return value
