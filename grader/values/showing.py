"""Put values, and the first difference between two of them, into words."""

import unicodedata
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Sequence
from datetime import date, datetime
from decimal import Decimal
from fractions import Fraction
from itertools import groupby

from grader.authoring import figures
from grader.values.closeness import Tolerance
from grader.values.comparing import same
from grader.values.differences import Absent, Difference, Step
from grader.values.literals import literal
from grader.values.structures import Array, Described, Frame, Named, Series, View

TYPE_NAMES: dict[type, str] = {
    list: "a list",
    tuple: "a tuple",
    dict: "a dict",
    set: "a set",
    frozenset: "a set",
    str: "a text",
    bytes: "bytes",
    bool: "a number",
    int: "a number",
    float: "a number",
    type(None): "None",
    Named: "a tuple",
    **dict.fromkeys((Counter, OrderedDict, defaultdict), "a dict"),
    deque: "a deque",
    range: "a range",
    View: "a view of a dict",
    Fraction: "a Fraction",
    Decimal: "a Decimal",
    date: "a date",
    datetime: "a datetime",
    Array: "a numpy array",
    Series: "a Series",
    Frame: "a DataFrame",
}
NO_RETURN = "A function returns None when it reaches its end without a `return`."
CONTEXT = 15
"""How many characters or digits are shown on each side of a difference."""
SHORT = 20
"""The length up to which a difference can be seen at a glance."""
MAX_BITS = 300_000
"""Beyond this, working out the decimal digits of an int takes too long."""
MAX_ROWS = 60
MAX_REPEATS = 4
MAX_COLUMNS = 6


def shortened(text: str, room: int) -> str:
    if len(text) <= room:
        return text
    return f"{text[: room - 4]} ..."


def shown(value: object, room: int = 300) -> str:
    """The value as it is written in Python, in at most `room` characters."""
    return shortened(literal(value, _abridged), room)


def explained(found: Difference) -> str:
    """Full sentences that say where the values differ. None are needed for two short values."""
    got, expected, path, is_member, words = found
    place = _place(path)
    if words and place:
        return f"The first difference is at {place}. {words}"
    if words:
        return words
    if is_member:
        start = "An item"
        if place:
            start = f"At {place}, an item"
        if got is Absent.ITEM:
            return f"{start} {shown(expected, 60)} is missing."
        return f"{start} {shown(got, 60)} is one too many."
    if not path:
        return _within(got, expected)
    return (
        f"The first difference is at {place}: yours has {_item(got)}, but it must have "
        f"{_item(expected)}. {_within(got, expected)}"
    ).rstrip()


def _place(path: Sequence[object]) -> str:
    steps = []
    for key in path:
        if isinstance(key, Step):
            steps.append(key.text)
        else:
            steps.append(f"[{shown(key, 40)}]")
    place = ""
    for step, repeats in groupby(steps):
        times = len(list(repeats))
        if times > MAX_REPEATS:
            place += f"{step} ({times:,} times) "
        else:
            place += step * times
    if len(place) > 200:
        place = f"{place[:95]} ... {place[-95:]}"
    return place.rstrip()


def wrong_type(got: object, expected: object) -> str:
    """A sentence that names the right type, if that is what is wrong."""
    theirs = TYPE_NAMES.get(type(got))
    ours = TYPE_NAMES.get(type(expected))
    is_allowed = isinstance(got, Fraction | Decimal) and ours == "a number"
    if isinstance(expected, Fraction | Decimal) and isinstance(got, int):
        is_allowed = True
    is_scalar = any(isinstance(one, Array) and not one.shape for one in (got, expected))
    if not (theirs and ours) or theirs == ours or is_allowed or is_scalar:
        return ""
    return f"The result must be {ours}, and not {theirs}."


def _item(value: object) -> str:
    if value is Absent.ITEM:
        return "nothing"
    return shown(value, 60)


def _within(got: object, expected: object) -> str:
    if isinstance(got, str) and isinstance(expected, str):
        return in_texts(got, expected)
    if isinstance(got, bytes) and isinstance(expected, bytes):
        index = _first_unequal(got, expected)
        return (
            f"The bytes first differ at index {index:,}: yours go on with "
            f"{got[index : index + 8]!r}, but they must go on with {expected[index : index + 8]!r}."
        )
    if isinstance(got, int) and isinstance(expected, int):
        return _in_digits(got, expected)
    return ""


def in_texts(got: str, expected: str) -> str:
    """Where two unequal texts first differ, with code points if the characters may look alike."""
    index = _first_unequal(got, expected)
    while index and any(_is_accent(text[index : index + 1]) for text in (got, expected)):
        index -= 1
    sentence = (
        f"The texts first differ at index {index:,}: yours has {_around(got, index)}, but it "
        f"must have {_around(expected, index)}."
    )
    theirs = _character(got, index)
    ours = _character(expected, index)
    if (theirs + ours).isascii():
        return sentence
    return f"{sentence} There, yours has {_code_points(theirs)}, and not {_code_points(ours)}."


def _first_unequal(got: Sequence[object], expected: Sequence[object]) -> int:
    for index, (theirs, ours) in enumerate(zip(got, expected, strict=False)):
        if theirs != ours:
            return index
    return min(len(got), len(expected))


def _around(text: str, index: int) -> str:
    start = max(index - CONTEXT, 0)
    end = index + CONTEXT
    piece = repr(text[start:end])
    if start:
        piece = f"...{piece}"
    if end < len(text):
        piece = f"{piece}..."
    return piece


def _is_accent(character: str) -> bool:
    return bool(character) and unicodedata.category(character).startswith("M")


def _character(text: str, index: int) -> str:
    """The character at this index, with the accents that are drawn on it."""
    end = index + 1
    while end < index + 4 and _is_accent(text[end : end + 1]):
        end += 1
    return text[index:end]


def _code_points(characters: str) -> str:
    names = [f"U+{ord(one):04X} {unicodedata.name(one, '')}".rstrip() for one in characters]
    return " followed by ".join(names) or "nothing"


def _in_digits(got: int, expected: int) -> str:
    if max(abs(got), abs(expected)) < 10**SHORT:
        return ""
    gap = f"Yours minus the right number is {_abridged(got - expected)}."
    if max(got.bit_length(), expected.bit_length()) > MAX_BITS:
        return gap
    theirs = str(Decimal(got))
    ours = str(Decimal(expected))
    if len(theirs) != len(ours) or (got < 0) != (expected < 0):
        return gap
    digit = _first_unequal(theirs.lstrip("-"), ours.lstrip("-")) + 1
    return f"The numbers first differ at digit {digit:,}. {gap}"


def _abridged(number: int) -> str:
    if number.bit_length() > MAX_BITS:
        return f"a number of {number.bit_length():,} bits"
    digits = str(Decimal(number))  # `str` refuses a very long int.
    if len(digits) <= 50:
        return digits
    return f"{digits[:CONTEXT]}...{digits[-CONTEXT:]} ({len(digits.lstrip('-')):,} digits)"


def item_table(got: object, expected: object, tolerance: Tolerance) -> list[figures.Figure]:
    """A table of the items, for two collections that are too long to compare at a glance."""
    if isinstance(got, Frame) and isinstance(expected, Frame):
        return [_frame_table("Yours", got), _frame_table("Expected", expected)]
    theirs = _by_key(got)
    ours = _by_key(expected)
    if type(got) is not type(expected) or not ours or len(literal(expected)) < 30:
        return []

    def differs(key: object) -> bool:
        return not same(theirs.get(key, Absent.ITEM), ours.get(key, Absent.ITEM), tolerance)

    keys = list(ours | theirs)
    first = next((n for n, key in enumerate(keys) if differs(key)), 0)
    rows: list[list[figures.Cell | str]] = []
    for key in keys[max(first - 5, 0) :][:MAX_ROWS]:
        cell = figures.Cell(_cell(theirs, key))
        if differs(key):
            cell = figures.Cell(_cell(theirs, key), "wrong")
        rows.append([shown(key, 20), cell, _cell(ours, key)])
    heading = "Index"
    if isinstance(expected, dict):
        heading = "Key"
    elif isinstance(expected, Series):
        heading = "Label"
    return [figures.Table([heading, "Yours", "Expected"], rows, legend={"wrong": "differs"})]


def _frame_table(title: str, frame: Frame) -> figures.Figure:
    """The frame's first rows and columns, under a title in the corner."""
    columns = [shown(label, 16) for label in frame.columns.values.items[:MAX_COLUMNS]]
    rows = []
    for n, label in enumerate(frame.index.values.items[:CONTEXT]):
        cells = [shown(column.items[n], 16) for column in frame.data[:MAX_COLUMNS]]
        rows.append([shown(label, 20), *cells])
    if len(frame.index.values.items) > CONTEXT:
        rows.append(["..."] * (len(columns) + 1))
    return figures.Table([title, *columns], rows)


def _by_key(value: object) -> dict[object, object]:
    if isinstance(value, Array) and value.shape:
        return dict(enumerate(value.nested()))
    if isinstance(value, Series):
        labels = [Described(shown(label, 20)) for label in value.index.values.items]
        return dict(zip(labels, value.values.items, strict=True))
    if isinstance(value, list | tuple):
        return dict(enumerate(value))
    if isinstance(value, dict):
        return value
    return {}


def _cell(items: dict[object, object], key: object) -> str:
    if key not in items:
        return "(nothing)"
    return shown(items[key], 28)
