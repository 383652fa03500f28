"""Figures for a counterexample. They are plain data, and the terminal and the page draw them.

>>> tree = Tree(Node("MAX", [Node(3, mark="chosen"), Node(-1, mark="muted")]), caption="The game")
>>> [leaf.label for leaf in tree.root.children]
['3', '-1']
"""

import math
import sys
from collections.abc import Sequence
from typing import Literal, get_args

from msgspec import Struct
from msgspec.structs import force_setattr

Mark = Literal["wrong", "right", "chosen", "muted"]
"""At fault; what was due; taken or best, as a path is; pruned or left out."""
MARKS: tuple[Mark, ...] = get_args(Mark)
Label = str | float
"""A number is stored as its text, a float to 12 digits."""
Number = float | Literal["inf", "-inf", "nan"]
"""What JSON has no number for is stored as text. `float` reads it back."""
MAX_DEPTH = 100
"""JSON is written and read by recursion, so a tree may be no deeper."""


class _Part(Struct, frozen=True, omit_defaults=True):
    """Whatever is built here can be written as JSON, and reads back equal."""

    def __post_init__(self) -> None:
        _check(getattr(self, "mark", None))
        for name in ("label", "note", "edge", "name", "source", "target"):
            if hasattr(self, name):
                force_setattr(self, name, _text(getattr(self, name)))


class Cell(_Part, frozen=True):
    """A cell of a table or a grid. One with no mark can be given as its label alone."""

    label: Label
    mark: Mark | None = None


class Node(_Part, frozen=True):
    """A node of a tree. `edge` labels the edge from its parent, which shares the node's mark."""

    label: Label
    children: "list[Node]" = []  # Quoted whole, as Python 3.10 would not look up list["Node"].
    note: Label = ""
    edge: Label = ""
    mark: Mark | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        _list_of(self, "children", Node)


class Vertex(_Part, frozen=True):
    """A node of a diagram. Edges refer to it by its name."""

    name: Label
    note: Label = ""
    mark: Mark | None = None


class Edge(_Part, frozen=True):
    source: Label
    target: Label
    label: Label = ""
    mark: Mark | None = None


class Series(_Part, frozen=True):
    """A line through (x, y) pairs, in the order given."""

    name: Label
    points: Sequence[tuple[Number, Number]]

    def __post_init__(self) -> None:
        super().__post_init__()
        force_setattr(self, "points", [(_number(x), _number(y)) for x, y in self.points])


class Point(_Part, frozen=True):
    """A place on a curve that the reader should look at."""

    x: Number
    y: Number
    label: Label = ""
    mark: Mark = "chosen"

    def __post_init__(self) -> None:
        super().__post_init__()
        force_setattr(self, "x", _number(self.x))
        force_setattr(self, "y", _number(self.y))


class Tally(Struct, frozen=True):
    """How often an outcome was due and how often it came, out of `total`. `bad` is too far off."""

    outcome: str
    total: int
    expected: float
    observed: int
    bad: bool = False


class _Figure(Struct, frozen=True, kw_only=True, omit_defaults=True, tag=str.lower):
    caption: str = ""
    legend: dict[Mark, str] = {}
    """What the marks mean here, as in {"muted": "pruned"}. An empty text hides that entry."""

    def __post_init__(self) -> None:
        force_setattr(self, "caption", _text(self.caption))
        for mark in self.legend:
            _check(mark)


class Table(_Figure, frozen=True):
    """Rows under column titles, which may be []. To mark a row, mark each of its cells."""

    columns: Sequence[Label]
    rows: Sequence[Sequence[Cell | Label]]

    def __post_init__(self) -> None:
        super().__post_init__()
        force_setattr(self, "columns", [*map(_text, self.columns)])
        force_setattr(self, "rows", _rows(self.rows))


class Grid(_Figure, frozen=True):
    """Square cells, with the top row first. A row may be a string, with a letter for each cell."""

    rows: Sequence[Sequence[Cell | Label]]
    wall: str | None = None
    """Cells with this label are filled in."""
    origin: Literal["top", "bottom"] | None = None
    """Numbers the columns and the rows from 0, with row 0 at this side."""

    def __post_init__(self) -> None:
        super().__post_init__()
        force_setattr(self, "rows", _rows(self.rows))


class Tree(_Figure, frozen=True):
    root: Node

    def __post_init__(self) -> None:
        super().__post_init__()
        level = [self.root]
        for _ in range(MAX_DEPTH):
            level = [child for node in level for child in node.children]
        if level:
            raise ValueError(f"A tree can have at most {MAX_DEPTH} levels. Draw a part of it.")


class Diagram(_Figure, frozen=True):
    """A graph. `nodes` need list only those that have a note, a mark or no edge."""

    edges: list[Edge]
    nodes: list[Vertex] = []
    directed: bool = True

    def __post_init__(self) -> None:
        super().__post_init__()
        _list_of(self, "edges", Edge)
        _list_of(self, "nodes", Vertex)

    @property
    def vertices(self) -> list[Vertex]:
        """Every node once, in the order in which the edges meet them."""
        named = {end: Vertex(end) for edge in self.edges for end in (edge.source, edge.target)}
        return [*(named | {node.name: node for node in self.nodes}).values()]


class Curve(_Figure, frozen=True):
    """Infinite values are drawn at the edge of the plot, and NaN is left out."""

    series: list[Series]
    x_title: str = ""
    y_title: str = ""
    points: list[Point] = []

    def __post_init__(self) -> None:
        super().__post_init__()
        _list_of(self, "series", Series)
        _list_of(self, "points", Point)


class Frequencies(_Figure, frozen=True):
    """Expected counts beside observed ones."""

    tallies: list[Tally]

    def __post_init__(self) -> None:
        super().__post_init__()
        _list_of(self, "tallies", Tally)


Figure = Table | Grid | Tree | Diagram | Curve | Frequencies


def _check(mark: object) -> None:
    if mark is not None and mark not in MARKS:
        raise ValueError(f"{mark!r} is not a mark. Use one of: {', '.join(MARKS)}.")


def _list_of(owner: Struct, name: str, kind: type) -> None:
    """A slip must fail here, in the topic that made it, and not later in a report."""
    items = list(getattr(owner, name))
    for item in items:
        if not isinstance(item, kind):
            raise TypeError(
                f"`{name}` must hold only {kind.__name__} objects, but it has {item!r}."
            )
    force_setattr(owner, name, items)


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value + 0:.12g}"
    return str(value)


def _cell(cell: Cell | Label) -> Cell | str:
    if isinstance(cell, Cell):
        return cell
    return _text(cell)


def _rows(rows: Sequence[Sequence[Cell | Label]]) -> list[list[Cell | str]]:
    return [[_cell(cell) for cell in row] for row in rows]


def _number(value: Number) -> Number:
    if isinstance(value, str):
        value = float(value)
    # It is compared before it is converted, as an int may be too large for a float.
    if value > sys.float_info.max:
        return "inf"
    if value < -sys.float_info.max:
        return "-inf"
    if math.isnan(value):
        return "nan"
    return float(value)
