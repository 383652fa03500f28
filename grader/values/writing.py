"""Write a value as a Python expression that makes it."""

from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Callable, Collection, Iterable
from datetime import date, time, timedelta
from fractions import Fraction
from typing import Any

from grader.values.structures import (
    Array,
    Constant,
    Expression,
    Frame,
    Instance,
    Labels,
    Named,
    Series,
    View,
)

MAX_NESTING = 40
"""Python's parser takes only 200 levels of brackets."""
USUAL_DTYPES = {"int64": int, "float64": float, "bool": bool, "str": str, "complex128": complex}
"""The dtypes that need no mention, as numpy and pandas choose them for items of these types."""


def whole_number(number: int) -> str:
    if number.bit_length() > 10_000:  # Python refuses to write such a number in decimal digits.
        return hex(number)
    return repr(number)


class Writer:
    """Writes values for a reader. Of objects that are nested deeply or met again, it gives a hint."""

    def __init__(self, write_int: Callable[[int], str] = whole_number) -> None:
        self._write_int = write_int
        self._depth = 0
        self._numbers: dict[Instance, int] = {}

    def write(self, value: Any) -> str:
        if type(value) is int:
            return self._write_int(value)
        if type(value) in (str, float, bool):
            return repr(value)
        self._depth += 1
        text = self._compound(value)
        self._depth -= 1
        return text

    def _compound(self, value: Any) -> str:
        match value:
            case list():
                return f"[{self._listed(value)}]"
            case Named():
                return f"{value.name}({self._keywords(zip(value.fields, value, strict=True))})"
            case tuple() if len(value) == 1:
                return f"({self.write(value[0])},)"
            case tuple():
                return f"({self._listed(value)})"
            case dict():
                return self._dict(value)
            case set() | frozenset():
                return self._set(value)
            case deque() if value.maxlen is None:
                return f"deque([{self._listed(value)}])"
            case deque():
                return f"deque([{self._listed(value)}], maxlen={value.maxlen})"
            case range() if value.step == 1:
                return f"range({self._listed([value.start, value.stop])})"
            case range():
                return f"range({self._listed([value.start, value.stop, value.step])})"
            case Fraction():
                return f"Fraction({self._listed([value.numerator, value.denominator])})"
            case date() | time() | timedelta():
                return repr(value).replace("datetime.", "")
            case View():
                return self._view(value)
            case Constant():
                return value.name
            case Expression():
                return value.source
            case Instance():
                return self._instance(value)
            case Array():
                return self._array(value)
            case Series():
                return self._series(value)
            case Frame():
                return self._frame(value)
        return repr(value)

    def _listed(self, items: Iterable[object]) -> str:
        return ", ".join([self.write(item) for item in items])

    def _keywords(self, pairs: Iterable[tuple[str, object]]) -> str:
        return ", ".join([f"{name}={self.write(item)}" for name, item in pairs])

    def _dict(self, value: dict[Any, Any]) -> str:
        pairs = [f"{self.write(key)}: {self.write(item)}" for key, item in value.items()]
        text = "{" + ", ".join(pairs) + "}"
        if isinstance(value, defaultdict):
            return f"defaultdict({getattr(value.default_factory, '__name__', None)}, {text})"
        if isinstance(value, Counter | OrderedDict):
            return f"{type(value).__name__}({text})"
        return text

    def _set(self, value: Collection[object]) -> str:
        if not value:
            return f"{type(value).__name__}()"
        items = sorted(map(self.write, value), key=lambda text: (len(text), text))
        members = "{" + ", ".join(items) + "}"
        if isinstance(value, frozenset):
            return f"frozenset({members})"
        return members

    def _view(self, view: View) -> str:
        return f"dict_{view.of}({self.write(view.items)})"

    def _instance(self, value: Instance) -> str:
        if self._depth > MAX_NESTING:
            return "..."
        if value in self._numbers:
            for name, item in value.attributes.items():
                if isinstance(item, int | float | str):
                    return f"<that {value.name} with {name}={self.write(item)}>"
            return f"<that {value.name}>"
        self._numbers[value] = len(self._numbers)
        if value.parameters is None:
            return f"{value.name}({self._keywords(value.attributes.items())})"
        return self._constructed(value)

    def _constructed(self, value: Instance) -> str:
        arguments = [value.attributes[name] for name in value.parameters or ()]
        return f"{value.name}({self._listed(arguments)})"

    def _array(self, array: Array) -> str:
        if not array.shape:
            return f"np.{array.dtype}({self.write(array.items[0])})"
        if not array.items and len(array.shape) > 1:
            return f"np.empty({tuple(array.shape)}, dtype={array.dtype!r})"
        items = self.write(array.nested())
        if array.categories is not None:
            categories = self.write(array.categories)
            return f"pd.Categorical({items}, {categories}, ordered={array.is_ordered})"
        if array.needs_pandas:
            return f"pd.array({items}, dtype={array.dtype!r})"
        if _has_usual_dtype(array):
            return f"np.array({items})"
        return f"np.array({items}, dtype={array.dtype!r})"

    def _column(self, array: Array) -> str:
        if _has_usual_dtype(array):
            return self.write(array.items)
        return self._array(array)

    def _labels(self, labels: Labels) -> str:
        if len(labels.names) > 1:
            tuples = self.write(labels.values.items)
            return f"pd.MultiIndex.from_tuples({tuples}, names={self.write(labels.names)})"
        if labels.names == [None]:
            return self._column(labels.values)
        return f"pd.Index({self._column(labels.values)}, name={self.write(labels.names[0])})"

    def _index(self, labels: Labels) -> str:
        if labels.are_positions:
            return ""
        return f", index={self._labels(labels)}"

    def _series(self, series: Series) -> str:
        text = self._column(series.values) + self._index(series.index)
        if series.name is not None:
            text += f", name={self.write(series.name)}"
        return f"pd.Series({text})"

    def _frame(self, frame: Frame) -> str:
        keys = [self.write(label) for label in frame.columns.values.items]
        renaming = ""
        if len(set(keys)) < len(keys) or frame.columns.names != [None]:
            keys = [str(n) for n in range(len(keys))]
            renaming = f".set_axis({self._labels(frame.columns)}, axis=1)"
        pairs = [f"{key}: {self._column(one)}" for key, one in zip(keys, frame.data, strict=True)]
        return "pd.DataFrame({" + ", ".join(pairs) + "}" + self._index(frame.index) + f"){renaming}"


def _has_usual_dtype(array: Array) -> bool:
    return any(type(item) is USUAL_DTYPES.get(array.dtype) for item in array.items)


class ExactWriter(Writer):
    """Writes the arguments of one call so that a worker can make them again, with nothing left out.

    If a call of its class cannot make each object, they are numbered. See `expressions.Scope`.
    """

    def __init__(self, is_numbered: bool) -> None:
        super().__init__()
        self._is_numbered = is_numbered
        self._postponed: list[Instance] = []
        self.needs_numbers = False

    def argument(self, value: object) -> str:
        texts = [self.write(value)]
        while self._postponed:
            texts.append(self._with_attributes(self._postponed.pop()))
        if len(texts) == 1:
            return texts[0]
        return f"[{', '.join(texts)}][0]"

    def _view(self, view: View) -> str:
        if view.of == "items":
            return f"dict({self.write(view.items)}).items()"
        if view.of == "keys":
            return f"dict.fromkeys({self.write(view.items)}).keys()"
        return f"dict(enumerate({self.write(view.items)})).values()"

    def _instance(self, value: Instance) -> str:
        is_new = value not in self._numbers
        number = self._numbers.setdefault(value, len(self._numbers))
        if is_new and self._depth <= MAX_NESTING:
            if self._is_numbered:
                return self._with_attributes(value)
            if value.parameters is not None:
                return self._constructed(value)
        elif is_new and self._is_numbered:
            self._postponed.append(value)
        self.needs_numbers = True
        return f"instance({value.name}, {number})"

    def _with_attributes(self, value: Instance) -> str:
        attributes = self._keywords(value.attributes.items())
        return f"instance({value.name}, {self._numbers[value]}, {attributes})"
