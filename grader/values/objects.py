"""Look into an object of a course's or a submission's class, without calling any of its methods."""

import sys
from collections.abc import Iterable
from contextlib import suppress
from enum import Enum, Flag
from functools import cached_property
from types import MemberDescriptorType, SimpleNamespace
from typing import Any

from grader.values.structures import Constant

EMPTY_BASES = ("abc", "typing", "collections.abc")
"""The modules whose classes add nothing to an object's state."""


def is_made_of_attributes(value: object) -> bool:
    """Whether its attributes say all about it. That is not so for a function or an open file."""
    kind = type(value)
    if kind is SimpleNamespace:
        return True
    for base in kind.__mro__[:-1]:
        is_standard = base.__module__.partition(".")[0] in sys.stdlib_module_names
        if is_standard and base.__module__ not in EMPTY_BASES:
            return False
    return bool(kind.__dictoffset__) or hasattr(kind, "__slots__")


def attributes_of(value: object) -> dict[str, Any]:
    """Those in its slots and in its dict, but for cached results."""
    kind = type(value)
    found = {}
    for base in reversed(kind.__mro__):
        for name, slot in vars(base).items():
            if isinstance(slot, MemberDescriptorType) and not name.endswith("__"):
                with suppress(AttributeError):  # The slot is empty.
                    found[name] = slot.__get__(value)
    if kind.__dictoffset__:
        for name, item in object.__getattribute__(value, "__dict__").items():
            is_cached = isinstance(getattr(kind, name, None), cached_property)
            if not is_cached and not name.endswith("__"):
                found[name] = item
    return found


def parameters_for(kind: type, attributes: dict[str, Any]) -> list[str] | None:
    """The attributes to call the class with, if it has one parameter for each and no other."""
    initializer = getattr(kind, "__init__")  # noqa: B009
    code = getattr(initializer, "__code__", None)
    if not code or code.co_kwonlyargcount:
        return None
    by_parameter = {name.lstrip("_"): name for name in attributes}
    parameters = code.co_varnames[1 : code.co_argcount]
    if len(parameters) != len(attributes) or set(parameters) != set(by_parameter):
        return None
    names = [by_parameter[parameter] for parameter in parameters]
    for default in reversed(initializer.__defaults__ or ()):
        if not names or not _is_default(attributes[names[-1]], default):
            break
        names.pop()
    return names


def _is_default(value: object, default: object) -> bool:
    if type(value) is type(default) and type(value) in (int, float, str):
        return value == default
    return value is default


def member_of_enum(member: Enum) -> Constant:
    kind = type(member)
    name = f"{kind.__name__}.{member.name}"
    if isinstance(member, Flag) and member.name not in kind.__members__:
        name = f"{kind.__name__}({member.value})"
    if isinstance(member, int | str):
        return Constant(name, member.value)
    return Constant(name)


def marker(value: object, classes: Iterable[type]) -> Constant | None:
    """The name of an object with no attributes, if one of the classes or their files holds it."""
    for kind in (*classes, type(value)):
        for name, item in vars(kind).items():
            if item is value:
                return Constant(f"{kind.__name__}.{name}")
        for method in vars(kind).values():
            for name, item in getattr(method, "__globals__", {}).items():
                if item is value:
                    return Constant(name)
    return None


def blank(kind: type) -> Any:
    """An object of this class, whose `__init__` has not run."""
    if kind is SimpleNamespace:
        return SimpleNamespace()
    return object.__new__(kind)


def fill(target: object, attributes: dict[str, Any]) -> None:
    """It also works on a frozen dataclass."""
    for name, item in attributes.items():
        object.__setattr__(target, name, item)
