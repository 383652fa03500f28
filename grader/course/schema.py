"""Convert a document's text to a msgspec schema, with errors that name the fix.

There are three steps. `_read` turns the text into the values that the schema asks for, however
they were typed. msgspec checks those. If it refuses one, `_explained` puts that in plain words.
"""

import math
import re
from bisect import bisect_left
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, TypeVar

import msgspec
from msgspec import inspect as types

from grader.course.errors import Invalid, Place, choose_from

T = TypeVar("T")
Part = tuple[Any, types.Type, Place]
"""A value of the document, the type that it should have, and its place."""

_TRUTH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_NOTHING = ("~", "null")
_type_info: Any = cache(types.type_info)


def convert(data: object, schema: type[T]) -> T:
    def attempt() -> T:
        return msgspec.convert(_read(data, _type_info(schema), ()), schema, strict=False)

    try:
        return attempt()
    except msgspec.ValidationError as error:
        problem, _, path = str(error).partition(" - at ")
        part = _find((data, _type_info(schema), ()), path, attempt)
        raise Invalid(_explained(problem, *part), *part[2]) from None


def _read(value: object, info: types.Type, place: Place) -> object:
    """A value of the wrong shape is left as it is, for msgspec to refuse."""
    info = _member(info, value)
    shape = _shape(info)
    if shape is str and isinstance(value, str):
        return _scalar(value, info, place)
    parts = _parts(value, info, place)
    if parts is None:
        return value
    read = {key: _read(*part) for key, part in parts.items()}
    if shape is list:
        return list(read.values())
    return read


def _member(info: types.Type, value: object) -> types.Type:
    """Of a union, choose the type that has the value's shape, or else the first."""
    if not isinstance(info, types.UnionType):
        return info
    for member in info.types:
        if isinstance(value, _shape(member)):
            return member
    return info.types[0]


def _shape(info: types.Type) -> type:
    """Say what a value of this type looks like in a document."""
    if isinstance(info, types.StructType) and info.array_like:
        return list
    if isinstance(info, (types.StructType, types.DictType)):
        return dict
    if isinstance(info, (types.TupleType, types.CollectionType)):
        return list
    if isinstance(info, types.NoneType):
        return type(None)
    return str


def _parts(value: object, info: types.Type, place: Place) -> dict[Any, Part] | None:
    """Split a list or a mapping, by the indices or keys that msgspec knows its items by."""
    if isinstance(info, types.CollectionType) and isinstance(value, str):
        value = [value]
    if isinstance(info, types.CollectionType) and isinstance(value, list):
        return {n: (item, info.item_type, (*place, n)) for n, item in enumerate(value)}
    if isinstance(info, types.StructType) and info.array_like:
        return _row(value, info, place)
    if isinstance(info, types.StructType) and isinstance(value, dict):
        return _fields(value, info, place)
    if isinstance(info, types.DictType) and isinstance(value, dict):
        return {key: (item, info.value_type, (*place, key)) for key, item in value.items()}
    if isinstance(info, types.TupleType) and isinstance(value, list):
        if len(value) != len(info.item_types):
            return None
        return {n: (item, info.item_types[n], (*place, n)) for n, item in enumerate(value)}
    return None


def _fields(value: dict[str, object], info: types.StructType, place: Place) -> dict[str, Part]:
    """A key may have any letter case, and one with no value counts as left out."""
    fields = {field.encode_name: field for field in info.fields}
    parts: dict[str, Part] = {}
    for key, item in value.items():
        name = key.lower()
        if name not in fields:
            fix = choose_from(name, fields)
            if item == "":  # Between braces, a comma ends a value, and the rest reads as a key.
                fix = f"Put quotes round text with a comma. {fix}"
            raise Invalid(f"Unknown key '{key}'. {fix}", *place, key)
        if name in parts:
            raise Invalid(f"Duplicate key '{name}'. Keep one.", *place, key)
        left_out = item == "" or (item in _NOTHING and not fields[name].required)
        if not left_out:
            parts[name] = item, fields[name].type, (*place, key)
    return parts


def _row(value: object, info: types.StructType, place: Place) -> dict[int, Part]:
    """msgspec would drop the end of a row that is too long, so the length is checked here."""
    fields = info.fields
    least = sum(field.required for field in fields)
    if not isinstance(value, list) or not least <= len(value) <= len(fields):
        names = ", ".join(field.name for field in fields)
        message = f"Write {_name(place)} as lists like [{names}], with at least {least} values."
        raise Invalid(message, *place)
    return {n: (item, fields[n].type, (*place, fields[n].name)) for n, item in enumerate(value)}


def _scalar(text: str, info: types.Type, place: Place) -> object:
    if isinstance(info, (types.IntType, types.FloatType)):
        return _number(text, info, place)
    return _choices(info).get(text.lower(), text)


def _choices(info: types.Type) -> Mapping[str, object]:
    """Give the values of a type that has only a few, by their text in lower case."""
    if isinstance(info, types.BoolType):
        return _TRUTH
    if isinstance(info, types.LiteralType):
        return {str(choice).lower(): choice for choice in info.values}
    return {}


def _number(text: str, info: types.Type, place: Place) -> float:
    """Python reads more spellings than msgspec does, such as +3. and 010."""
    try:
        value = float(text)
    except ValueError:
        value = math.nan
    if not math.isfinite(value):
        raise Invalid(_explained("", text, info, place), *place)
    if not isinstance(info, types.IntType) or not value.is_integer():
        return value
    if text.isdecimal():  # A float would round a long one.
        return int(text)
    return int(value)


def _find(part: Part, path: str, attempt: Callable[[], object]) -> Part:
    """Follow the path of an error, such as `$.graph.edges[2]`, to the value that it blames."""
    for index, name in re.findall(r"\[([^\]]+)\]|\.([^.\[`]+)", path):
        value, info, place = part
        parts = _parts(value, _member(info, value), place) or {}
        key = name
        if index.isdigit():
            key = int(index)
        elif index and parts:
            key = _first_refused(value, attempt)
        if key not in parts:
            break
        part = parts[key]
    return part


def _first_refused(mapping: dict[str, object], attempt: Callable[[], object]) -> str:
    """msgspec's path leaves out a mapping's key. So find how much of the mapping makes the error."""
    items = list(mapping.items())

    def error_up_to(last: int) -> str:
        mapping.clear()
        mapping.update(items[: last + 1])
        try:
            attempt()
        except msgspec.ValidationError as error:
            return str(error)
        finally:
            mapping.update(items)
        return ""

    whole = error_up_to(len(items))
    first = bisect_left(range(len(items)), True, key=lambda last: error_up_to(last) == whole)
    return items[first][0]


def _explained(problem: str, value: object, info: types.Type, place: Place) -> str:
    info = _member(info, value)
    name = _name(place)
    if missing := re.search(r"missing required field (`.*`)", problem):
        return f"{name} has no {missing[1]}. Add it."
    if isinstance(info, types.TupleType):
        return f"{name} must be a list of {len(info.item_types)} values."
    if isinstance(info, types.CollectionType) and isinstance(value, dict):
        return f"{name} must be a list."
    if _shape(info) is dict and not isinstance(value, dict):
        return f"{name} must be lines of `key: value`."
    if _shape(info) is str and not isinstance(value, str):
        fix = "If it starts with a bracket or holds a colon, put it in quotes."
        return f"{name} must be a single value. {fix}"
    if choices := _choices(info):
        return f"{name} cannot be '{value}'. {choose_from(str(value), choices)}"
    if isinstance(info, (types.IntType, types.FloatType)):
        return f"{name} is '{str(value)[:50]}'. Write {_wanted_number(problem, info)}."
    return f"{name} cannot be used: {problem.rstrip('.')}. Correct that value."


def _wanted_number(problem: str, info: types.IntType | types.FloatType) -> str:
    # For a whole number, msgspec words a strict bound as the next one that is not strict.
    if " >" in problem and info.gt is not None:
        return f"a number above {info.gt}"
    if " >" in problem and info.ge == 0:
        return "a number that is not negative"
    if " >" in problem:
        return f"{info.ge} or more"
    if " <" in problem and info.lt is not None:
        return f"a number below {info.lt:,}"
    if " <" in problem:
        return f"a number up to the limit of {info.le:,}"
    if "multiple of" in problem:
        return f"a multiple of {info.multiple_of}"
    if isinstance(info, types.IntType):
        return "a whole number such as 1500"
    return "a number such as 2 or 0.5"


def _name(place: Place) -> str:
    for key in reversed(place):
        if isinstance(key, str):
            return f"`{key}`"
    return "The file"
