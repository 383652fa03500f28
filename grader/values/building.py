"""Make real arrays, tables and objects out of their records, for a judge of the course's own.

A worker's word never chooses a class: `classes` holds those that the course itself has named.
"""

from collections import defaultdict, deque, namedtuple
from collections.abc import Mapping
from copy import copy
from enum import Enum
from typing import Any, cast

from grader.values import objects, tables
from grader.values.literals import parts
from grader.values.structures import Array, Constant, Frame, Instance, Named, Series, View


class Builder:
    """Builds the values for one call of a judge. `names` holds the course's classes and markers."""

    def __init__(self, names: Mapping[str, Any]) -> None:
        self._names = dict(names)
        self._objects: dict[Instance, object] = {}

    def build(self, value: object) -> object:
        instances = [part for part in parts(value) if isinstance(part, Instance)]
        self._objects = {one: objects.blank(self._class_of(one)) for one in instances}
        for one in reversed(instances):  # The inner ones first, as a set may need their hashes.
            attributes = {name: self._part(item) for name, item in one.attributes.items()}
            if any(name.endswith("__") for name in attributes):
                raise ValueError("The object has a special attribute.")
            objects.fill(self._objects[one], attributes)
        return self._part(value)

    def _class_of(self, instance: Instance) -> type:
        """An object of any other class gets a class that has nothing but the name."""
        if not isinstance(self._names.get(instance.name), type):
            self._names[instance.name] = type(instance.name, (), {})
        kind: type = self._names[instance.name]
        return kind

    def _part(self, value: Any) -> Any:
        match value:
            case Instance():
                return self._objects[value]
            case Array() | Series() | Frame():
                return tables.from_record(value, self._part)
            case Constant():
                return self._constant(value)
            case Named():
                return self._named(value)
            case View():
                return self._part(value.items)
            case deque():
                return deque(map(self._part, value), value.maxlen)
            case list() | tuple() | set() | frozenset():
                return type(value)(map(self._part, value))
            case dict():
                entries = {self._part(key): self._part(item) for key, item in value.items()}
                if isinstance(value, defaultdict):
                    return defaultdict(value.default_factory, entries)
                return type(value)(entries)
        return copy(value)

    def _named(self, value: Named) -> object:
        kind: Any = self._names.get(value.name)
        if list(getattr(kind, "_fields", ())) != value.fields:
            kind = cast(Any, namedtuple)("Named", value.fields, rename=True)
        return tuple.__new__(kind, map(self._part, value))

    def _constant(self, constant: Constant) -> object:
        owner, _, member = constant.name.partition(".")
        found = self._names.get(owner)
        if isinstance(found, type) and issubclass(found, Enum):
            found = found.__members__.get(member)
        elif isinstance(found, type) and member:
            found = vars(found).get(member)
        if found is not None and not callable(found):
            return found
        if constant.value is not None:
            return constant.value
        return constant
