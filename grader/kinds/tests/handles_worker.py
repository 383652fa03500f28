"""Handles: objects that stand for those of the other side, and pass each use on to it.

The class of a handle mirrors the real class, with its name, its bases and its special methods. If
that is derived from a plain type, as a named tuple is, then the handle also holds the plain value.
"""

import sys
import types
from abc import ABCMeta
from collections import abc
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, Protocol

from grader.kinds.tests.plain_worker import base_of


def _special(names: str) -> set[str]:
    return {f"__{name}__" for name in names.split()}


_ARITHMETIC = "add sub mul matmul truediv floordiv mod divmod pow lshift rshift and or xor"
OPERATORS = {
    **{f"__{side}{name}__": name for name in _ARITHMETIC.split() for side in ("", "r", "i")},
    **dict.fromkeys(_special("lt le gt ge"), "order"),
    "__contains__": "contains",
}
"""The special methods that take an operand, each with the family that it belongs to."""
TEXTS = _special("repr str format")
SPECIAL = {
    *OPERATORS,
    *TEXTS,
    *_special("eq bool len iter next reversed getitem setitem delitem missing call enter exit"),
    *_special("neg pos abs invert int float complex index round trunc floor ceil bytes fspath"),
}
LOCAL = {
    *SPECIAL,
    *_special("class ne hash get copy deepcopy reduce reduce_ex init new getattribute setattr"),
    *_special("traceback cause context suppress_context notes test"),
    "with_traceback",
    "add_note",
}
"""The attributes that a handle never asks the other side for."""
LOCAL_PREFIXES = ("pytest", "_pytest", "__pytest", "__unittest", "__array", "_abc_", "__abstract")
ABSTRACT = ("Mapping", "MutableMapping", "Sequence", "MutableSequence", "Set", "MutableSet")
BUILT_IN = {
    kind.__name__: kind for kind in (types.FunctionType, types.GeneratorType, types.ModuleType)
}
"""`isinstance` takes a handle for one of these, as `inspect` needs."""


class Side(Protocol):
    """What a handle needs of the side on which it lives."""

    def ask(self, operation: str, *arguments: object) -> Any: ...
    def attribute(self, handle: object, name: str) -> Any: ...
    def special(self, handle: object, name: str, arguments: tuple[Any, ...]) -> Any: ...
    def knows(self, value: object) -> bool: ...


class Description(NamedTuple):
    """All that is needed to mirror a class, but for its bases."""

    name: str
    qualified_name: str
    module: str
    doc: str | None
    methods: list[str]
    """Its special methods, and what it overrides of its plain type."""
    abstract: list[str]
    """Which of `ABSTRACT` it is."""
    is_hashable: bool
    is_iterable: bool
    """Whether the class itself is, as an enumeration is."""


def describe(kind: type) -> Description:
    base = base_of(kind)
    own: dict[str, object] = {}
    for ancestor in reversed(kind.__mro__):
        if ancestor not in base.__mro__:
            own.update(vars(ancestor))
    relevant = SPECIAL | set(dir(base))
    doc = kind.__doc__
    if not isinstance(doc, str):
        doc = None
    return Description(
        kind.__name__,
        kind.__qualname__,
        str(kind.__module__),
        doc,
        [name for name in own if name in relevant and own[name] is not None],
        [name for name in ABSTRACT if issubclass(kind, getattr(abc, name))],
        is_hashable=kind.__hash__ is not None,
        is_iterable=hasattr(type(kind), "__iter__"),
    )


class Mirror(ABCMeta):
    """The type of the classes that mirror the other side's."""

    def __call__(cls, /, *arguments: object, **keywords: object) -> Any:
        if cls not in _SIDES:
            raise TypeError(f"A test cannot derive {cls.__name__} from a class of the student's.")
        return _SIDES[cls].ask("call", cls, arguments, tuple(keywords.items()))

    def __getattr__(cls, name: str) -> Any:
        if cls not in _SIDES or name in LOCAL or name.startswith(LOCAL_PREFIXES):
            raise AttributeError(name)
        return _SIDES[cls].ask("getattr", cls, name)

    def __setattr__(cls, name: str, value: object) -> None:
        if cls in _SIDES:
            _SIDES[cls].ask("setattr", cls, name, value)
        else:
            super().__setattr__(name, value)

    def __delattr__(cls, name: str) -> None:
        _SIDES[cls].ask("delattr", cls, name)

    def __dir__(cls) -> Any:
        return _SIDES[cls].ask("dir", cls)


_SIDES: dict[type, Side] = {}
"""The side on which each finished mirror lives."""


def _forwarded(name: str) -> Callable[..., Any]:
    def method(self: object, /, *arguments: object) -> Any:
        return _SIDES[type(self)].special(self, name, arguments)

    return method


def _forwarded_for_class(name: str) -> Callable[..., Any]:
    return lambda cls, *arguments: _SIDES[cls].ask("special", cls, name, arguments)


_IterableMirror = type(
    "Mirror",
    (Mirror,),
    {name: _forwarded_for_class(name) for name in _special("iter len getitem contains reversed")},
)


def is_handle(value: object) -> bool:
    return type(value) in _SIDES


def mirror(side: Side, description: Description, bases: tuple[type, ...]) -> type:
    """The class that stands for the one described."""
    namespace = _attributes(side, description, bases)
    namespace |= _methods(side, description)
    namespace["__module__"] = description.module
    namespace["__qualname__"] = description.qualified_name
    namespace["__doc__"] = description.doc
    if description.module == "builtins" and description.name in BUILT_IN:
        namespace["__class__"] = property(lambda self: BUILT_IN[description.name])
    metaclass: Any = Mirror
    if description.is_iterable:
        metaclass = _IterableMirror
    kind: type = metaclass(description.name, bases, namespace)
    if "__eq__" in description.methods and base_of(kind) is not object:
        type.__setattr__(kind, "__hash__", base_of(kind).__hash__)
    if not description.is_hashable:
        type.__setattr__(kind, "__hash__", None)
    for name in set(description.abstract) & set(ABSTRACT):
        getattr(abc, name).register(kind)
    _SIDES[kind] = side
    return kind


def _attributes(side: Side, description: Description, bases: Iterable[type]) -> dict[str, Any]:
    """The methods that get and set attributes. What only the plain type defines stays here."""
    plain = {name for base in bases for name in dir(base_of(base))}
    local = LOCAL | (plain - {*description.methods, "__doc__", "__dict__", "__module__", "args"})

    def is_local(handle: object, name: str) -> bool:
        return name in local or name.startswith(LOCAL_PREFIXES) or not side.knows(handle)

    def get(self: object, name: str) -> Any:
        if is_local(self, name):
            return object.__getattribute__(self, name)
        return side.attribute(self, name)

    def put(self: Any, name: str, value: object) -> None:
        if is_local(self, name):
            base_of(type(self)).__setattr__(self, name, value)
        else:
            side.ask("setattr", self, name, value)

    return {
        "__getattribute__": get,
        "__setattr__": put,
        "__delattr__": lambda self, name: side.ask("delattr", self, name),
        "__dir__": lambda self: side.ask("dir", self),
    }


def _methods(side: Side, description: Description) -> dict[str, Any]:
    def call(self: object, /, *arguments: object, **keywords: object) -> Any:
        return side.ask("call", self, arguments, tuple(keywords.items()))

    methods = {name: _forwarded(name) for name in {*description.methods, *TEXTS} & SPECIAL}
    methods["__copy__"] = lambda self: side.ask("copy", self)
    methods["__deepcopy__"] = lambda self, memo: side.ask("deepcopy", self)
    if "__call__" in methods:
        methods["__call__"] = call
    if "__eq__" in methods:
        methods["__ne__"] = _differs
        methods["__hash__"] = lambda self: 0  # Equal objects must agree, and only `==` can tell.
    if (description.module, description.name) == ("builtins", "function"):
        methods["__get__"] = _bound
    return methods


def _differs(self: Any, other: object) -> object:
    is_equal = self.__eq__(other)
    if is_equal is NotImplemented:
        return NotImplemented
    return not is_equal


def _bound(function: Any, instance: object, owner: object = None) -> object:
    if instance is None:
        return function
    return types.MethodType(function, instance)


def own_exception(description: Description) -> type | None:
    """This side's own class of that name, if it has loaded one and it is an exception."""
    module = sys.modules.get(description.module)
    # An exception of a test framework could end a test early, or skip it.
    is_framework = description.module.startswith(("unittest", "_pytest", "pytest", "pluggy", "bdb"))
    if type(module) is not types.ModuleType or is_framework:
        return None
    found = vars(module).get(description.name)
    if isinstance(found, type) and issubclass(found, BaseException):
        return found
    return None
