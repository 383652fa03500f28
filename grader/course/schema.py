"""Convert a document's text to a msgspec schema, with errors that name the fix."""

import math
from collections.abc import Mapping
from functools import cache
from typing import Any, TypeVar

import msgspec
from msgspec import inspect as types

from grader.course.errors import Invalid, Place, choose_from

T = TypeVar("T")

_TRUTH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_NOTHING = ("", "~", "null")
_type_info: Any = cache(types.type_info)


def convert(data: object, schema: type[T]) -> T:
    try:
        return msgspec.convert(_typed(data, _type_info(schema), ()), schema, strict=False)
    except msgspec.ValidationError as error:
        raise Invalid(f"{error}. Correct that value.") from None


def _typed(value: object, info: types.Type, place: Place) -> object:
    if isinstance(info, types.UnionType):
        fitting = (kind for kind in info.types if isinstance(value, _shape(kind)))
        return _typed(value, next(fitting, info.types[0]), place)
    if isinstance(info, types.StructType):
        return (_row if info.array_like else _struct)(value, info, place)
    if isinstance(info, types.DictType):
        items = _shaped(value, dict, "lines of `key: value`", place).items()
        return {key: _typed(item, info.value_type, (*place, key)) for key, item in items}
    if isinstance(info, types.TupleType):
        size = len(info.item_types)
        listed = _shaped(value, list, f"a list of {size} values", place)
        if len(listed) != size:
            raise Invalid(f"{_name(place)} must be a list of {size} values.", *place)
        return [_typed(listed[n], kind, (*place, n)) for n, kind in enumerate(info.item_types)]
    if isinstance(info, types.CollectionType):
        listed = _shaped([value] if isinstance(value, str) else value, list, "a list", place)
        return [_typed(item, info.item_type, (*place, n)) for n, item in enumerate(listed)]
    if isinstance(info, types.AnyType):
        return value
    wanted = "a single value. If it starts with a bracket or holds a colon, put it in quotes"
    return _scalar(_shaped(value, str, wanted, place), info, place)


def _shape(info: types.Type) -> type:
    """What a value of this type looks like in a document."""
    if isinstance(info, types.StructType):
        return list if info.array_like else dict
    if isinstance(info, types.DictType):
        return dict
    if isinstance(info, types.NoneType):
        return type(None)
    return list if isinstance(info, types.TupleType | types.CollectionType) else str


def _struct(value: object, info: types.StructType, place: Place) -> dict[str, object]:
    fields = {field.encode_name: field for field in info.fields}
    typed = {}
    for key, item in _shaped(value, dict, "lines of `key: value`", place).items():
        name = key.lower()
        if name not in fields:
            # Between braces, a comma ends a value, and what follows it reads as a key.
            fix = "Put quotes round text with a comma. " if item == "" else ""
            raise Invalid(f"Unknown key '{key}'. {fix}{choose_from(name, fields)}", *place, key)
        if name in typed:
            raise Invalid(f"Duplicate key '{name}'. Keep one.", *place, key)
        required = fields[name].required
        if item != "" and (required or item not in _NOTHING):
            typed[name] = _typed(item, fields[name].type, (*place, key))
    for name, field in fields.items():
        if field.required and name not in typed:
            raise Invalid(f"{_name(place)} has no `{name}`. Add it.", *place)
    return typed


def _row(value: object, info: types.StructType, place: Place) -> list[object]:
    least = sum(field.required for field in info.fields)
    if not isinstance(value, list) or not least <= len(value) <= len(info.fields):
        names = ", ".join(field.name for field in info.fields)
        message = f"Write {_name(place)} as lists like [{names}], with at least {least} values."
        raise Invalid(message, *place)
    return [
        _typed(item, field.type, (*place, field.name))
        for item, field in zip(value, info.fields, strict=False)
    ]


def _scalar(text: str, info: types.Type, place: Place) -> object:
    if isinstance(info, types.IntType | types.FloatType):
        return _number(text, info, place)
    if isinstance(info, types.BoolType):
        choices: Mapping[str, object] = _TRUTH
    elif isinstance(info, types.LiteralType):
        choices = {str(choice).lower(): choice for choice in info.values}
    else:
        return text
    if text.lower() not in choices:
        raise Invalid(f"{_name(place)} cannot be '{text}'. {choose_from(text, choices)}", *place)
    return choices[text.lower()]


def _number(text: str, info: types.IntType | types.FloatType, place: Place) -> float:
    whole = isinstance(info, types.IntType)
    try:
        value = float(text)
    except ValueError:
        value = math.nan
    if not math.isfinite(value) or (whole and not value.is_integer()):
        wanted = "a whole number such as 1500" if whole else "a number such as 2 or 0.5"
    elif info.ge is not None and value < info.ge:
        wanted = "a number that is not negative" if info.ge == 0 else f"{info.ge} or more"
    elif info.gt is not None and value <= info.gt:
        wanted = f"a number above {info.gt}"
    elif info.le is not None and value > info.le:
        wanted = f"a number up to the limit of {info.le:,}"
    elif whole:
        return int(text) if text.isdecimal() else int(value)
    else:
        return value
    raise Invalid(f"{_name(place)} is '{text[:50]}'. Write {wanted}.", *place)


def _shaped(value: object, shape: type[T], wanted: str, place: Place) -> T:
    if not isinstance(value, shape):
        raise Invalid(f"{_name(place)} must be {wanted}.", *place)
    return value


def _name(place: Place) -> str:
    return next((f"`{key}`" for key in reversed(place) if isinstance(key, str)), "The file")
