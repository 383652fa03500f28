"""What the terminal and the page both need to know about a figure."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from typing import NamedTuple

from grader.figures import (
    MARKS,
    Cell,
    Curve,
    Diagram,
    Figure,
    Grid,
    Label,
    Mark,
    Node,
    Number,
    Table,
    Tree,
)
from grader.record import number

MAX_SERIES = 6
LETTERS = "ABCDEF"
MEANINGS: dict[Mark, str] = {
    "wrong": "where it goes wrong",
    "right": "right",
    "chosen": "chosen",
    "muted": "left out",
}


class Branch(NamedTuple):
    """`parent` is an index into the list of branches. `last` is true of a last child."""

    node: Node
    parent: int | None
    depth: int
    last: bool


def branches(tree: Tree) -> list[Branch]:
    """Each node, followed by all that lie below it."""
    found: list[Branch] = []
    stack = [Branch(tree.root, None, 0, True)]
    while stack:
        branch = stack.pop()
        found.append(branch)
        for n, child in enumerate(reversed(branch.node.children)):
            stack.append(Branch(child, len(found) - 1, branch.depth + 1, n == 0))
    return found


def cells(rows: Sequence[Sequence[Cell | Label]]) -> list[list[Cell]]:
    """The rows, filled up to one length."""
    width = max(map(len, rows), default=0)
    padded = ([*row, *[""] * (width - len(row))] for row in rows)
    return [[_as_cell(one) for one in row] for row in padded]


def _as_cell(one: Cell | Label) -> Cell:
    if isinstance(one, Cell):
        return one
    return Cell(one)


def numeric_columns(rows: Sequence[Sequence[Cell]]) -> set[int]:
    columns = enumerate(zip(*rows, strict=True))
    return {n for n, column in columns if all(_is_number(cell.label or 0) for cell in column)}


def _is_number(label: Label) -> bool:
    try:
        float(label)
    except ValueError:
        return False
    return True


def legend(figure: Figure, usual: Mapping[Mark, str] = MEANINGS) -> dict[Mark, str]:
    """Give the meaning of each mark that the figure uses. Its own words replace the `usual` ones."""
    used = set(_marks(figure))
    meanings = {**MEANINGS, **usual, **figure.legend}
    return {mark: meanings[mark] for mark in MARKS if mark in used and meanings[mark]}


def _marks(figure: Figure) -> Iterator[Mark | None]:
    match figure:
        case Table() | Grid():
            yield from (one.mark for row in figure.rows for one in row if isinstance(one, Cell))
        case Tree():
            yield from (branch.node.mark for branch in branches(figure))
        case Diagram():
            yield from (node.mark for node in figure.nodes)
            yield from (edge.mark for edge in figure.edges)
        case Curve():
            # A point with a label explains itself.
            yield from (p.mark for p in figure.points if not p.label or p.mark in figure.legend)


class Axis:
    """Places values between 0 and 1. It counts in decimals, which no float can overflow."""

    MARGIN = 0.14
    """The share of the axis that is kept free beside an infinite value."""

    def __init__(self, values: Iterable[Number]) -> None:
        known = {float(value) for value in values}
        finite = [value for value in known if math.isfinite(value)]
        low = Decimal(repr(min(finite, default=0.0)))
        high = Decimal(repr(max(finite, default=0.0)))
        self.infinite = [end for end in (-math.inf, math.inf) if end in known]
        self.step = Decimal(1)
        if high > low:
            self.step = _round_step((high - low) / 5)
        if all(value.is_integer() for value in finite):
            self.step = max(self.step, Decimal(1))
        self.low = low
        self.high = high
        if high > low:
            self.low = math.floor(low / self.step) * self.step
            self.high = math.ceil(high / self.step) * self.step

    def place(self, value: Number | Decimal) -> float:
        exact = Decimal(str(value))
        if exact.is_infinite():
            return float(exact > 0)
        share = 0.5
        if self.high > self.low:
            share = float((exact - self.low) / (self.high - self.low))
        start = 0.0
        if -math.inf in self.infinite:
            start = self.MARGIN
        end = 1.0
        if math.inf in self.infinite:
            end = 1 - self.MARGIN
        return start + share * (end - start)

    def ticks(self) -> list[tuple[float, str]]:
        """(place, label), in rising order."""
        count = round((self.high - self.low) / self.step) + 1
        values = [self.low + n * self.step for n in range(count)]
        found = [(self.place(value), _tick_label(value)) for value in values]
        return sorted(found + [(self.place(end), number(end)) for end in self.infinite])


def _round_step(rough: Decimal) -> Decimal:
    steps = (Decimal(factor).scaleb(rough.adjusted()) for factor in (1, 2, 5, 10))
    return next(step for step in steps if step >= rough)


def _tick_label(value: Decimal) -> str:
    if not value:
        return "0"
    value = value.normalize()
    plain = f"{value:f}"
    if len(plain) <= 7:
        return plain
    return min(plain, f"{value:e}", key=len)


class Plot:
    """The series and the lettered points of a curve that can be told apart, and their axes."""

    def __init__(self, curve: Curve) -> None:
        self.series = curve.series[:MAX_SERIES]
        by_importance = sorted(curve.points, key=lambda point: MARKS.index(point.mark))
        self.points = dict(zip(LETTERS, by_importance, strict=False))
        self.notes = [
            *cut_note(range(len(self.series)), len(curve.series), "series"),
            *cut_note(range(len(self.points)), len(curve.points), "marked points"),
        ]
        pairs = [pair for series in self.series for pair in series.points]
        pairs += [(point.x, point.y) for point in self.points.values()]
        self.across = Axis(x for x, _ in pairs)
        self.up = Axis(y for _, y in pairs)

    def place(self, x: Number, y: Number) -> tuple[float, float] | None:
        if "nan" in (x, y):
            return None
        return self.across.place(x), self.up.place(y)


def cut_note(shown: range, size: int, noun: str) -> list[str]:
    if len(shown) == size:
        return []
    return [f"(Only {noun} {shown.start + 1:,} to {shown.stop:,} of {size:,} are shown.)"]


def point_text(x: Number, y: Number, label: Label) -> str:
    place = f"({number(float(x))}, {number(float(y))})"
    if label:
        return f"{label} at {place}"
    return place
