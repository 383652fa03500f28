"""Turn the values of numpy and pandas into plain records, and back.

Neither library is imported to look at a value: if it is not loaded, the value is none of its own.
"""

import math
import sys
from collections.abc import Callable
from importlib import import_module
from typing import Any

from grader.values.structures import Array, Frame, Labels, Series

Convert = Callable[[Any], Any]
NARROW_FLOATS = ("float16", "float32", "complex64")
LARGEST_ITEM = 32
"""In bytes. A dtype from a worker must not make the grader reserve a lot of memory."""


def as_record(value: Any, reserve: Callable[[int], None]) -> object:
    """A record or a built-in value in place of a library's. Any other value is returned as it is.

    `reserve` is told the size first, so that it can refuse a huge value before that is copied.
    """
    if pandas := sys.modules.get("pandas"):
        if value is pandas.NA or value is pandas.NaT:
            return math.nan
        if isinstance(value, pandas.Interval | pandas.Period):
            return str(value)
        if isinstance(value, pandas.DataFrame):
            reserve(value.size + sum(value.shape))
            data = [_column(column) for _, column in value.items()]
            return Frame(data, _labels(value.index), _labels(value.columns))
        if isinstance(value, pandas.Series):
            reserve(value.size)
            return Series(_column(value), _labels(value.index), value.name)
        if isinstance(value, pandas.Index | pandas.api.extensions.ExtensionArray):
            reserve(len(value))
            return _column(value)
    numpy = sys.modules.get("numpy")
    if numpy and isinstance(value, numpy.ndarray | numpy.generic):
        reserve(value.size)
        if isinstance(value, numpy.matrix):  # It cannot be made flat.
            value = numpy.asarray(value)
        array = _array(numpy.asanyarray(value))
        if array.shape or array.dtype in NARROW_FLOATS:  # Those are compared less strictly.
            return array
        return array.items[0]
    return value


def _array(array: Any) -> Array:
    dtype = array.dtype.name
    if array.dtype.kind in "UTS":
        dtype = {"U": "str", "T": "str", "S": "bytes"}[array.dtype.kind]
    elif array.dtype.kind in "Mm":  # Only in this unit does `tolist` give Python's own types.
        array = array.astype(f"{array.dtype.kind}8[us]")
    elif array.dtype.char in "gG":
        array = array.astype({"g": float, "G": complex}[array.dtype.char])
    return Array(dtype, list(array.shape), array.ravel().tolist())


def _column(column: Any) -> Array:
    """Each way to mark a missing value becomes nan."""
    pandas = sys.modules["pandas"]
    items = column.tolist()
    if isinstance(column, pandas.MultiIndex):
        return Array("object", [len(items)], items)
    for position in sys.modules["numpy"].flatnonzero(pandas.isna(column)):
        items[position] = math.nan
    dtype = column.dtype
    array = Array(str(dtype), [len(items)], items)
    array.needs_pandas = isinstance(dtype, pandas.api.extensions.ExtensionDtype)
    if isinstance(dtype, pandas.CategoricalDtype):
        array.categories = dtype.categories.tolist()
        array.is_ordered = bool(dtype.ordered)
    elif isinstance(dtype, pandas.IntervalDtype):
        array.dtype = "object"
    elif dtype.kind in "Mm":
        array.needs_pandas = True
    return array


def _labels(index: Any) -> Labels:
    return Labels(_column(index), list(index.names))


def from_record(record: Array | Series | Frame, convert: Convert) -> Any:
    """The library's own value. `convert` does the same for an item."""
    if isinstance(record, Array):
        return _real_array(record, convert)
    pandas = import_module("pandas")
    index = _real_labels(record.index, convert)
    if isinstance(record, Series):
        return pandas.Series(_real_array(record.values, convert), index, name=record.name)
    data = {n: _real_array(column, convert) for n, column in enumerate(record.data)}
    return pandas.DataFrame(data, index).set_axis(_real_labels(record.columns, convert), axis=1)


def _real_array(array: Array, convert: Convert) -> Any:
    items = [convert(item) for item in array.items]
    if array.categories is not None:
        return import_module("pandas").Categorical(items, array.categories, array.is_ordered)
    if array.needs_pandas:
        return import_module("pandas").array(items, dtype=array.dtype)
    numpy = import_module("numpy")
    if array.dtype == "object" or array.dtype.startswith("void"):
        return numpy.fromiter(items, object, len(items)).reshape(array.shape)
    if numpy.dtype(array.dtype).itemsize > LARGEST_ITEM:
        raise ValueError("The array has an unknown dtype.")
    return numpy.array(items, array.dtype).reshape(array.shape)[()]


def _real_labels(labels: Labels, convert: Convert) -> Any:
    pandas = import_module("pandas")
    if len(labels.names) > 1:
        return pandas.MultiIndex.from_tuples(labels.values.items, names=labels.names)
    if labels.are_positions:
        return pandas.RangeIndex(len(labels.values.items))
    return pandas.Index(_real_array(labels.values, convert), name=labels.names[0])
