"""Turn the value of a step into plain data, without looking inside a student's own objects."""

import re
import sys
from collections.abc import Iterator, Mapping, Sequence, Set
from enum import Enum
from functools import partial
from numbers import Number
from os.path import relpath, sep
from types import FunctionType, ModuleType

import msgspec

from grader.authoring import Submission, WrongResult
from grader.values.effects import MAX_BYTES
from grader.values.packing import MAX_DEPTH, packed
from grader.values.structures import Described

Views = Mapping[str, Sequence[str]]
"""What the objects of each tested class show: `BY_REPR`, some public fields, or nothing."""
BY_REPR = "__repr__"
FUNCTION = Described("<function>")
ITERATOR = Described("<iterator>")
OBJECT = Described("<object>")
DEFAULT_REPR = "<object at 0x...>"
ADDRESSED = (
    r"<(?:function |generator object )?(?:[\w.]|<\w+>){1,200}(?: object)? at 0x[0-9A-Fa-f]{6,}>"
)
ATOMS = {int, float, str, bool, type(None)}
COLLECTIONS = {list, tuple, dict, set, frozenset}
CONTAINERS = (list, tuple, Set, Mapping)
PLAIN = (Number, str, bytes, type(None), *CONTAINERS)
MAX_PARTS = 1_000_000
MAX_INSPECTED = 1_000


def without_addresses(text: str) -> str:
    """The text with each default repr made the same, as those differ from run to run."""
    if " at 0x" not in text:
        return text
    return re.sub(ADDRESSED, DEFAULT_REPR, text)


class Objects:
    """Knows which classes the student writes, and what may be seen of their objects."""

    def __init__(
        self, submission: Submission, module: ModuleType, views: Views, given: Sequence[str]
    ) -> None:
        self._submission = submission
        self._views = views
        self._given = given
        self._parts = 0
        self._names: dict[type, str] = {}
        for name in views:
            found = vars(module).get(name)
            if isinstance(found, type) and self._is_own(found):
                self._names[found] = name
        self.unlisted: set[str] = set()
        """The public classes that are not tested, but whose objects have something to show."""

    def packed(self, value: object) -> object:
        """Raises `WrongResult` for a value that cannot be compared."""
        data = packed(self._visible(value))
        text = msgspec.json.encode(data).decode()
        if " at 0x" in text:
            return msgspec.json.decode(without_addresses(text))
        return data

    def _visible(self, value: object, depth: int = 0) -> object:
        """The value, with what may be seen of each object in the place of that object."""
        self._parts += 1
        if self._parts > MAX_PARTS:
            raise WrongResult(f"the values of these steps have more than {MAX_PARTS:,} parts")
        if depth > MAX_DEPTH:
            raise WrongResult(f"it is nested more than {MAX_DEPTH} levels deep, or holds itself")
        if type(value) in ATOMS:
            return value
        if type(value) not in COLLECTIONS:
            value = self._stand_in(value)
        visible = partial(self._visible, depth=depth + 1)
        if type(value) is dict:
            return {_hashable(visible(key)): visible(item) for key, item in value.items()}
        if type(value) is set or type(value) is frozenset:
            return type(value)(_hashable(visible(item)) for item in value)
        if type(value) is list or type(value) is tuple:
            return type(value)(map(visible, value))
        return value

    def _stand_in(self, value: object) -> object:
        """What is compared in the place of an object that is not one of Python's plain values."""
        if isinstance(value, Described):
            return value
        if isinstance(value, type):
            return Described(f"<class '{self._names.get(value, value.__name__)}'>")
        kind = type(value)
        for base in kind.__mro__:
            if base in self._names:
                return self._view_of(value, self._names[base])
        if isinstance(value, Iterator):
            return ITERATOR
        if callable(value):
            return FUNCTION
        if isinstance(value, CONTAINERS) and (self._is_own(kind) or not hasattr(value, "_fields")):
            return _as_built_in(value)
        if self._is_own(kind):
            return self._of_helper_class(value)
        try:
            packed(value)
        except WrongResult:  # It is of a library, as a range is.
            return _described(value)
        return value

    def _view_of(self, value: object, name: str) -> object:
        view = self._views[name]
        if isinstance(value, Enum):
            return Described(f"{name}.{value.name}")
        if BY_REPR in view:
            return _described(value)
        if view:
            return {Described(f"{name}.{field}"): getattr(value, field) for field in view}
        if isinstance(value, tuple):  # A named tuple is nothing but its public fields.
            return tuple(value)
        return Described(f"<{name} object>")

    def _of_helper_class(self, value: object) -> object:
        """Another right program need not have this class at all."""
        if isinstance(value, PLAIN):
            return value
        kind = type(value)
        has_repr = kind.__repr__ is not object.__repr__ and not isinstance(value, BaseException)
        if has_repr and kind.__qualname__.isidentifier() and not kind.__name__.startswith("_"):
            self.unlisted.add(kind.__name__)
        return OBJECT

    def _is_own(self, kind: type) -> bool:
        """Whether the student writes this class. The course's given files are not theirs."""
        path = getattr(sys.modules.get(kind.__module__), "__file__", None)
        if not (path and self._submission.owns(path)):
            return False
        inner = relpath(path, self._submission.folder).replace(sep, "/")
        return not any(f"{inner}/".startswith(f"{name}/") for name in self._given)

    def is_plain(self, value: object) -> bool:
        """Whether it is made of numbers, texts and Python's own collections alone."""
        parts = _some_parts(value)
        return all(isinstance(part, PLAIN) and not self._is_own(type(part)) for part in parts)

    def has_own_equality(self, value: object) -> bool:
        """Whether `==` on it would run an `__eq__` that the student wrote."""
        kinds = set(map(type, _some_parts(value)))
        return any(isinstance(kind.__eq__, FunctionType) and self._is_own(kind) for kind in kinds)


def _hashable(value: object) -> object:
    """An object that is shown as a dict of its fields may itself be a key or a member of a set."""
    if isinstance(value, dict):
        value = tuple(value.items())
    if isinstance(value, list | tuple):
        return tuple(map(_hashable, value))
    return value


def _as_built_in(value: object) -> object:
    """An object of a subclass of a collection, as the collection that it is made from."""
    if isinstance(value, list):
        return list(value)
    if isinstance(value, tuple):
        return tuple(value)
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Set):
        return set(value)
    return value


def _described(value: object) -> Described:
    text = repr(value)
    if len(text) > MAX_BYTES:
        raise WrongResult(f"its repr has more than {MAX_BYTES:,} characters")
    return Described(text.encode(errors="backslashreplace").decode())


def _some_parts(value: object) -> list[object]:
    """The value and its first parts, without running any code of the student's."""
    parts = [value]
    for part in parts:
        if len(parts) > MAX_INSPECTED:
            break
        if type(part) is dict:
            parts += [*part, *part.values()]
        elif type(part) in (list, tuple, set, frozenset):
            parts += part  # type: ignore[arg-type]
    return parts[:MAX_INSPECTED]
