"""How each type that JSON lacks is written as JSON data, and read back."""

from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Callable, Iterable, Mapping, Set
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from fractions import Fraction
from typing import Any, NamedTuple

from msgspec.structs import astuple

from grader.authoring import WrongResult
from grader.values.structures import (
    Array,
    Constant,
    Described,
    Expression,
    Frame,
    Labels,
    Named,
    Series,
    View,
)

MAX_DIGITS = 100_000
"""Of a fraction or a decimal. Arithmetic on longer ones would hold up the grader."""
FACTORIES = {kind.__name__: kind for kind in (bool, int, float, str, tuple, list, set, dict, deque)}
"""What a defaultdict may keep of its `default_factory`."""

Convert = Callable[[Any], Any]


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


def _mapping(tag: str, base: type, make: Callable[[Any], object]) -> Type:
    return Type(
        tag,
        base,
        lambda value, part: _pairs(value.items(), part),
        lambda data, part: make(dict(_pairs(data, part))),
    )


def _by_fields(tag: str, base: type, fields: Convert, make: Callable[..., object]) -> Type:
    """For a type whose values `make` builds from what `fields` lists."""
    return Type(
        tag,
        base,
        lambda value, part: _items(fields(value), part),
        lambda data, part: make(*map(part, data)),
    )


def _record(kind: type) -> Type:
    return _by_fields(kind.__name__.lower(), kind, astuple, kind)


def _factory_and_entries(value: "defaultdict[Any, Any]") -> tuple[str, dict[Any, Any]]:
    for name, factory in FACTORIES.items():
        if value.default_factory is factory:
            return name, dict(value)
    return "", dict(value)


def _ratio(value: Fraction) -> tuple[int, int]:
    if _is_too_long(value.numerator, value.denominator):
        raise WrongResult(f"a fraction has more than {MAX_DIGITS:,} digits")
    return value.numerator, value.denominator


def _fraction(numerator: int, denominator: int) -> Fraction:
    if _is_too_long(numerator, denominator):
        raise ValueError("The fraction is too long.")
    return Fraction(numerator, denominator)


def _is_too_long(*numbers: int) -> bool:
    return any(number.bit_length() * 0.3 > MAX_DIGITS for number in numbers)


def _decimal(text: str) -> Decimal:
    number = Decimal(text)
    if number.is_nan():  # A signalling one would raise when it is compared.
        return Decimal("NaN")
    if len(text) > MAX_DIGITS or abs(number.adjusted()) > MAX_DIGITS:
        raise ValueError("The decimal is too long.")
    return number


def _as_text(kind: type[date | time]) -> Type:
    """A time keeps its distance from UTC, but not the name of its zone."""
    return _by_fields(kind.__name__, kind, lambda one: [kind.isoformat(one)], kind.fromisoformat)


TYPES = (
    Type("described", Described, lambda value, _: value.text, lambda data, _: Described(str(data))),
    _by_fields("named", Named, lambda one: (one.name, one.module, one.fields, list(one)), Named.of),
    Type("tuple", tuple, _items, lambda data, part: tuple(map(part, data))),
    Type("frozenset", frozenset, _members, lambda data, part: frozenset(map(part, data))),
    Type("set", Set, _members, lambda data, part: set(map(part, data))),
    _mapping("counter", Counter, Counter),
    _mapping("ordered", OrderedDict, OrderedDict),
    _by_fields(
        "defaultdict",
        defaultdict,
        _factory_and_entries,
        lambda factory, entries: defaultdict(FACTORIES.get(factory), entries),
    ),
    _mapping("dict", Mapping, dict),
    *map(_record, (Array, Labels, Series, Frame, View, Constant, Expression)),
    _by_fields("deque", deque, lambda one: (list(one), one.maxlen), deque),
    _by_fields("range", range, lambda one: (one.start, one.stop, one.step), range),
    Type("bytes", bytes, lambda value, _: value.hex(), lambda data, _: bytes.fromhex(data)),
    _by_fields("bytearray", bytearray, lambda one: [one.hex()], bytearray.fromhex),
    _by_fields("complex", complex, lambda one: (one.real, one.imag), complex),
    _by_fields("fraction", Fraction, _ratio, _fraction),
    _by_fields("decimal", Decimal, lambda one: [Decimal.__str__(one)], _decimal),
    *map(_as_text, (datetime, date, time)),
    _by_fields(
        "timedelta", timedelta, lambda one: (one.days, one.seconds, one.microseconds), timedelta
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
