"""Call any function on plain values. JSON has no tuples or sets, so those travel with a tag."""

import math
import numbers
from collections.abc import Callable, Iterator, Mapping, Set
from itertools import islice
from typing import Any

from msgspec import Struct

from grader.authoring import Request, Submission, WrongResult, allow_recursion, describe

MAX_DEPTH = 100
MAX_YIELDS = 100_000
RECURSION = 2_000
KINDS = "a number, a text, None, or a tuple, list, set or dict of such values"


def packed(value: object, depth: int = 0) -> object:
    """A subclass counts as what it is made from, so that no `__eq__` of a submission is asked."""
    if depth > MAX_DEPTH:
        raise WrongResult(f"it is nested more than {MAX_DEPTH} levels deep, or holds itself")
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, str):
        return str.__str__(value)
    if isinstance(value, bytes):
        return {"bytes": value.hex()}
    if isinstance(value, Mapping):
        pairs = [[packed(key, depth + 1), packed(item, depth + 1)] for key, item in value.items()]
        return {"dict": pairs}
    if isinstance(value, list | tuple | Set):
        items = [packed(item, depth + 1) for item in value]
        if isinstance(value, list):
            return items
        if isinstance(value, tuple):
            return {"tuple": items}
        return {"frozenset" if isinstance(value, frozenset) else "set": sorted(items, key=repr)}
    return _number(value)


def _number(value: object) -> object:
    """Fractions, decimals and NumPy's scalars are numbers too."""
    if type(value).__module__ == "numpy" and getattr(value, "ndim", None) == 0:
        return packed(value.item())  # type: ignore[attr-defined]
    if isinstance(value, complex):
        return {"complex": [_number(value.real), _number(value.imag)]}
    if isinstance(value, numbers.Rational) and value.denominator == 1:
        whole = int(value.numerator)
        return whole if abs(whole) < 2**63 else {"int": hex(whole)}
    if isinstance(value, numbers.Number):
        real = float(value)  # type: ignore[arg-type]
        return real if math.isfinite(real) else {"float": str(real)}
    raise WrongResult(f"{describe(value)} is not {KINDS}")


def unpacked(data: object, depth: int = 0) -> object:
    """Raises ValueError or TypeError for what `packed` cannot have made."""
    if depth > MAX_DEPTH:
        raise ValueError("The value is nested too deeply.")
    if isinstance(data, list):
        return [unpacked(item, depth + 1) for item in data]
    if not isinstance(data, dict):
        return data
    [(tag, inner)] = data.items()
    if tag == "dict":
        return {unpacked(key, depth + 1): unpacked(item, depth + 1) for key, item in inner}
    if tag in _COLLECTIONS:
        return _COLLECTIONS[tag](unpacked(item, depth + 1) for item in inner)
    if tag not in _FROM_TEXT:
        raise ValueError("The value has an unknown tag.")
    return _FROM_TEXT[tag](inner)


_COLLECTIONS: dict[str, Callable[[Iterator[Any]], object]] = {
    "tuple": tuple,
    "set": set,
    "frozenset": frozenset,
    "complex": lambda parts: complex(*parts),
}
_FROM_TEXT: dict[str, Callable[[str], object]] = {
    "bytes": bytes.fromhex,
    "float": float,
    "int": lambda text: int(text, 16),
}


class Returned(Struct, omit_defaults=True):
    value: object
    lazy: bool = False
    """Whether it was a generator or another iterator. `value` then lists what it gave."""
    changed: dict[str, object] = {}
    """Each argument that is no longer what it was, by its place from 0 or its keyword."""


class CallFunction(Request, frozen=True):
    function: str
    """As FILE.NAME."""
    arguments: list[object]
    keywords: dict[str, object]

    def answer(self, submission: Submission) -> Returned:
        function = submission.find(*self.function.rsplit(".", 1))
        before = {str(n): data for n, data in enumerate(self.arguments)} | self.keywords
        given = {name: unpacked(data) for name, data in before.items()}
        values = list(given.values())[: len(self.arguments)]
        allow_recursion(RECURSION)
        result = function(*values, **{name: given[name] for name in self.keywords})
        if lazy := isinstance(result, Iterator):
            result = list(islice(result, MAX_YIELDS + 1))
            if len(result) > MAX_YIELDS:
                raise WrongResult(f"The generator does not end after {MAX_YIELDS:,} values.")
        after = {
            name: _checked(value, "An argument, after the call,") for name, value in given.items()
        }
        changed = {name: data for name, data in after.items() if data != before[name]}
        return Returned(_checked(result, "The result"), lazy, changed)


def _checked(value: object, what: str) -> object:
    try:
        return packed(value)
    except WrongResult as error:
        raise WrongResult(f"{what} cannot be checked, as {error}.") from None
