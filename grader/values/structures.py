"""What stands in the grader's process for an array, a table or an object of some class.

They are plain records, so comparing and showing them needs no library and runs no class of a
submission. They are made from a worker's data, so each checks its fields.
"""

import math
from typing import Any

from msgspec import Struct

MAX_AXES = 32


def _require(condition: bool) -> None:
    if not condition:
        raise ValueError("The value is malformed.")


def _are(kind: type, *values: object) -> bool:
    return all(isinstance(value, kind) for value in values)


class Described(Struct, frozen=True):
    """Stands for an object of which nothing is compared but this text, such as its repr."""

    text: str

    def __repr__(self) -> str:
        return self.text


class Expression(Struct, frozen=True):
    """An argument that is no literal, such as `Link(1)`. Only a worker evaluates it."""

    source: str

    def __post_init__(self) -> None:
        _require(_are(str, self.source))


class Array(Struct):
    """A numpy array, or one column of a table. With no axes, it is a numpy scalar."""

    dtype: str
    shape: list[int]
    items: list[Any]
    """All of them in one list, row after row."""
    needs_pandas: bool = False
    categories: list[Any] | None = None
    is_ordered: bool = False

    def __post_init__(self) -> None:
        _require(_are(str, self.dtype) and _are(list, self.shape, self.items))
        _require(len(self.shape) <= MAX_AXES and _are(int, *self.shape))
        _require(all(0 <= size < 2**63 for size in self.shape))
        _require(math.prod(self.shape) == len(self.items))
        _require(self.categories is None or _are(list, self.categories))

    def nested(self) -> list[Any]:
        """The items as lists within lists."""
        rows = self.items
        if not rows:
            return []
        for size in reversed(self.shape[1:]):
            rows = [rows[start : start + size] for start in range(0, len(rows), size)]
        return rows


class Labels(Struct):
    """The labels of a table's rows or columns. With several names, each label is a tuple."""

    values: Array
    names: list[Any]

    def __post_init__(self) -> None:
        _require(_are(Array, self.values) and _are(list, self.names) and bool(self.names))

    @property
    def are_positions(self) -> bool:
        """Whether they are 0, 1, 2 and so on, as pandas gives by default."""
        return self.names == [None] and self.values.items == list(range(len(self.values.items)))


class Series(Struct):
    """A series of pandas."""

    values: Array
    index: Labels
    name: Any = None

    def __post_init__(self) -> None:
        _require(_are(Array, self.values) and _are(Labels, self.index))
        _require(len(self.values.items) == len(self.index.values.items))


class Frame(Struct):
    """A data frame of pandas."""

    data: list[Array]
    """One for each column."""
    index: Labels
    columns: Labels

    def __post_init__(self) -> None:
        _require(_are(list, self.data) and _are(Array, *self.data))
        _require(_are(Labels, self.index, self.columns))
        _require(len(self.data) == len(self.columns.values.items))
        _require(all(len(one.items) == len(self.index.values.items) for one in self.data))

    def rows(self) -> list[tuple[Any, ...]]:
        if not self.data:
            return [()] * len(self.index.values.items)
        return list(zip(*(column.items for column in self.data), strict=True))


class View(Struct):
    """The keys, the values or the items of a dict."""

    of: str
    items: list[Any]

    def __post_init__(self) -> None:
        _require(self.of in ("keys", "values", "items") and _are(list, self.items))


class Constant(Struct, frozen=True):
    """A value that is known by its name: an enum's member, or a marker such as `Link.empty`."""

    name: str
    value: int | str | None = None
    """What it also equals, as a member of an IntEnum or a StrEnum does."""

    def __post_init__(self) -> None:
        _require(_are(str, self.name) and isinstance(self.value, int | str | None))


class Named(tuple[Any, ...]):
    """A named tuple. As in Python, it equals a plain tuple of the same items."""

    name: str
    module: str
    fields: list[str]

    @classmethod
    def of(cls, name: str, module: str, fields: list[str], items: list[Any]) -> "Named":
        _require(_are(list, fields, items) and _are(str, name, module, *fields))
        _require(len(fields) == len(items))
        named = cls(items)
        named.name = name
        named.module = module
        named.fields = fields
        return named


class Instance:
    """An object of some class. Its attributes may lead back to it, so `==` is identity."""

    def __init__(self, name: str, module: str, parameters: list[str] | None) -> None:
        _require(_are(str, name, module))
        _require(parameters is None or (_are(list, parameters) and _are(str, *parameters)))
        self.name = name
        self.module = module
        self.parameters = parameters
        """The attributes to call its class with, in order. None if no such call would make it."""
        self.attributes: dict[str, Any] = {}
