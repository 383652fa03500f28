"""Compare arrays, series and data frames: first their shapes and labels, then their items."""

import re
from collections.abc import Iterator
from typing import Any

from grader.values.closeness import Tolerance
from grader.values.differences import Difference, Pair, Step, Steps
from grader.values.literals import literal
from grader.values.structures import Array, Frame, Labels, Series

PRECISIONS = {"float16": 1e-2, "float32": 1e-5, "complex64": 1e-5}
"""How far apart right results may be in the dtypes that keep few digits."""
MAX_LISTED = 8


def compare(got: Any, expected: Array | Series | Frame, tolerance: Tolerance) -> Steps:
    """`got` is of the same type."""
    if isinstance(expected, Array):
        return _in_arrays(got, expected, tolerance)
    if isinstance(expected, Series):
        return _in_series(got, expected, tolerance)
    return _in_frames(got, expected, tolerance)


def widened(tolerance: Tolerance, expected: Array) -> Tolerance:
    """The tolerance for the items of this array."""
    precision = PRECISIONS.get(expected.dtype)
    if not precision or not tolerance.relative:
        return tolerance
    sizes = [abs(item) for item in expected.items if isinstance(item, float) and abs(item) < 1e300]
    return tolerance._replace(
        relative=max(tolerance.relative, precision),
        absolute=max(tolerance.absolute, precision * max(sizes, default=0) / 10),
    )


def _in_arrays(got: Array, expected: Array, tolerance: Tolerance) -> Steps:
    if got.shape != expected.shape:
        words = f"Yours has the shape {tuple(got.shape)}, but it must have {tuple(expected.shape)}."
        yield Difference(got, expected, words=words)
    wider = widened(tolerance, expected)
    for position in _unequal(got, expected):
        indexes: list[int] = []
        rest = position
        for size in reversed(expected.shape):
            rest, index = divmod(rest, size)
            indexes.insert(0, index)
        yield Pair(got.items[position], expected.items[position], wider, Step(str(indexes)))
    yield from _in_dtypes(got, expected, tolerance, "Yours")


def _in_series(got: Series, expected: Series, tolerance: Tolerance) -> Steps:
    """The name of a series or of an index is left out, as it only tells how it was worked out."""
    yield from _in_labels(got.index, expected.index, tolerance, "row", ".index")
    wider = widened(tolerance, expected.values)
    for n in _unequal(got.values, expected.values):
        step = Step(f".loc[{literal(expected.index.values.items[n])}]")
        yield Pair(got.values.items[n], expected.values.items[n], wider, step)
    yield from _in_dtypes(got.values, expected.values, tolerance, "Yours")


def _in_frames(got: Frame, expected: Frame, tolerance: Tolerance) -> Steps:
    yield from _in_labels(got.columns, expected.columns, tolerance, "column", ".columns")
    yield from _in_labels(got.index, expected.index, tolerance, "row", ".index")
    columns = map(literal, expected.columns.values.items)
    for column, theirs, ours in zip(columns, got.data, expected.data, strict=True):
        wider = widened(tolerance, ours)
        for n in _unequal(theirs, ours):
            step = Step(f".loc[{literal(expected.index.values.items[n])}, {column}]")
            yield Pair(theirs.items[n], ours.items[n], wider, step)
        yield from _in_dtypes(theirs, ours, tolerance, f"Your column {column}")


def _unequal(got: Array, expected: Array) -> Iterator[int]:
    pairs = enumerate(zip(got.items, expected.items, strict=True))
    return (position for position, (theirs, ours) in pairs if theirs != ours)


def _in_labels(got: Labels, expected: Labels, tolerance: Tolerance, noun: str, step: str) -> Steps:
    theirs = got.values.items
    ours = expected.values.items
    if theirs == ours:
        return
    their_texts = [literal(label) for label in theirs]
    our_texts = [literal(label) for label in ours]
    if their_texts == our_texts:
        return
    may_be_close = len(theirs) == len(ours) and any(isinstance(one, float | tuple) for one in ours)
    if may_be_close and sorted(their_texts) != sorted(our_texts):
        yield Pair(theirs, ours, tolerance, Step(step))
    else:
        yield Difference(got, expected, words=_about_labels(their_texts, our_texts, noun))


def _about_labels(theirs: list[str], ours: list[str], noun: str) -> str:
    both = f"Your {noun}s are labelled {_listed(theirs)}, but they must be {_listed(ours)}."
    if sorted(theirs) == sorted(ours):
        return f"The {noun}s are in another order. {both}"
    sentences = [both]
    if len(theirs) != len(ours):
        sentences = [f"The number of {noun}s is {len(theirs):,}, but it must be {len(ours):,}."]
    known = set(theirs)
    if missing := [label for label in ours if label not in known]:
        sentences.append(f"The {noun} {missing[0][:60]} is missing.")
    known = set(ours)
    if spare := [label for label in theirs if label not in known]:
        sentences.append(f"The {noun} {spare[0][:60]} must not be there.")
    return " ".join(sentences)


def _listed(labels: list[str]) -> str:
    shown = [label[:40] for label in labels[:MAX_LISTED]]
    if len(labels) > MAX_LISTED:
        shown.append("...")
    return f"[{', '.join(shown)}]"


def _in_dtypes(got: Array, expected: Array, tolerance: Tolerance, subject: str) -> Steps:
    if tolerance.dtypes and expected.items and _kind(got.dtype) != _kind(expected.dtype):
        words = f"{subject} has the dtype {got.dtype[:40]}, but it must have {expected.dtype}."
        yield Difference(got, expected, words=words)


def _kind(dtype: str) -> str:
    """Widths and units depend on the machine and on the library's version, as do those of text."""
    kind = re.split(r"[^a-z]", dtype.lower())[0]
    return {"uint": "int", "boolean": "bool", "str": "object", "string": "object"}.get(kind, kind)


def as_rows(got: Series | Frame, expected: Series | Frame) -> tuple[object, object]:
    """Two lists of rows, to compare in any order. Tables that cannot match come back as they are.

    A row has its label, unless the solution's rows are merely numbered.
    """
    theirs: list[Any]
    ours: list[Any]
    if isinstance(got, Series) and isinstance(expected, Series):
        theirs = got.values.items
        ours = expected.values.items
    elif isinstance(got, Frame) and isinstance(expected, Frame):
        their_columns = [literal(label) for label in got.columns.values.items]
        our_columns = [literal(label) for label in expected.columns.values.items]
        if sorted(their_columns) != sorted(our_columns):
            return got, expected
        order = list(range(len(our_columns)))
        if their_columns != our_columns:
            order = [their_columns.index(label) for label in our_columns]
        theirs = [tuple(row[n] for n in order) for row in got.rows()]
        ours = expected.rows()
    else:
        return got, expected
    if expected.index.are_positions:
        return theirs, ours
    their_rows = list(zip(got.index.values.items, theirs, strict=True))
    return their_rows, list(zip(expected.index.values.items, ours, strict=True))
