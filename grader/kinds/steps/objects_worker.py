"""Turn the value of a step into plain data, without looking inside a student's own objects."""

import re
import sys
from collections.abc import Iterator, Mapping, Sequence, Set
from enum import Enum
from numbers import Number
from os.path import sep
from types import FunctionType, ModuleType

import msgspec

from grader.authoring import Submission, WrongResult
from grader.values.effects import MAX_BYTES
from grader.values.packing import StandIns, packed
from grader.values.structures import Described, Instance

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
PLAIN = (Number, str, bytes, type(None), list, tuple, Set, Mapping)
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
        self._met: dict[int, tuple[object, Instance]] = {}
        self._names: dict[type, str] = {}
        for name in views:
            found = vars(module).get(name)
            if isinstance(found, type) and self._is_own(found):
                self._names[found] = name
        self.unlisted: set[str] = set()
        """The public classes that are not tested, but whose objects have something to show."""

    def packed(self, value: object) -> object:
        """Raises `WrongResult` for a value that cannot be compared."""
        self._met.clear()
        data = packed(value, stand_ins=StandIns(self._stand_in, _described))
        text = msgspec.json.encode(data).decode()
        if " at 0x" in text:
            return msgspec.json.decode(without_addresses(text))
        return data

    def _stand_in(self, value: object) -> object:
        """What may be seen of this part of a value."""
        kind = type(value)
        if kind in (list, tuple, dict, set):
            return value
        if isinstance(value, type):
            return Described(f"<class '{self._names.get(value, value.__name__)}'>")
        for base in kind.__mro__:
            if base in self._names:
                return self._view_of(value, self._names[base])
        if self._is_given(kind):
            return value
        if isinstance(value, Iterator):
            return ITERATOR
        if callable(value):
            return FUNCTION
        if self._is_own(kind):
            return self._of_helper_class(value)
        return value

    def _view_of(self, value: object, name: str) -> object:
        view = self._views[name]
        if isinstance(value, Enum):
            return Described(f"{name}.{value.name}")
        if BY_REPR in view:
            return _described(value)
        if not view:
            return Described(f"<{name} object>")
        if id(value) not in self._met:  # Its fields may lead back to it.
            instance = Instance(name, "", None)
            instance.attributes = {field: getattr(value, field) for field in view}
            self._met[id(value)] = (value, instance)
        return self._met[id(value)][1]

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
        """Whether the student writes this class."""
        return bool(self._file_of(kind)) and not self._is_given(kind)

    def _is_given(self, kind: type) -> bool:
        path = f"{self._file_of(kind)}/"
        return any(path.startswith(f"{name}/") for name in self._given)

    def _file_of(self, kind: type) -> str:
        """The path within the submission of the file that defines a class. It is "" for any other."""
        path = getattr(sys.modules.get(kind.__module__), "__file__", None)
        if not (path and self._submission.owns(path)):
            return ""
        return str(path[len(self._submission.folder) + 1 :]).replace(sep, "/")

    def is_plain(self, value: object) -> bool:
        """Whether it is made of numbers, texts and Python's own collections alone."""
        parts = _some_parts(value)
        return all(isinstance(part, PLAIN) and not self._is_own(type(part)) for part in parts)

    def has_own_equality(self, value: object) -> bool:
        """Whether `==` on it would run an `__eq__` that the student wrote."""
        kinds = set(map(type, _some_parts(value)))
        return any(isinstance(kind.__eq__, FunctionType) and self._is_own(kind) for kind in kinds)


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
