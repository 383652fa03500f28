"""A Pacman maze, read from the text of a `.lay` file."""

import math
from collections.abc import Iterator
from functools import cache, cached_property, lru_cache
from itertools import compress, product
from textwrap import dedent

from grader.api import Action, Position

DIRECTIONS: dict[Action, Position] = {
    "North": (0, 1),
    "South": (0, -1),
    "East": (1, 0),
    "West": (-1, 0),
}
MAX_SIDE = 500
SYMBOLS = frozenset("% .oPG1234")
_USUAL_CASE = str.maketrans("pgO", "PGo")


class LayoutError(ValueError):
    """A fault in a layout, on a line counted from 1."""

    def __init__(self, line: int, message: str) -> None:
        super().__init__(message)
        self.line = line


class Maze:
    """Walls, dots, capsules and where everyone starts. It never changes.

    >>> maze = Maze("%%%%%\\n%P .%\\n%%%%%")
    >>> maze.start, maze.moves((1, 1)), maze.distance((1, 1), (3, 1))
    ((1, 1), (('East', (2, 1)),), 2)
    """

    def __init__(self, layout: str) -> None:
        self.rows = _rows(layout)
        self.width = len(self.rows[0])
        self.height = len(self.rows)
        # Column by column from the bottom, so that the cells come in sorted order.
        places = [*product(range(self.width), range(self.height))]
        symbols = "".join(map("".join, zip(*reversed(self.rows), strict=True))).encode()

        def find(wanted: str) -> Iterator[Position]:
            return compress(places, symbols.translate(_flags(wanted)))

        self.walls = frozenset(find("%"))
        self.cells = tuple(find(" .oPG1234"))
        self.food = frozenset(find("."))
        self.capsules = frozenset(find("o"))
        self.ghosts = tuple(find("G1234"))
        [self.start] = find("P")
        right = self.width - 2
        top = self.height - 2
        self.corners = ((1, 1), (1, top), (right, 1), (right, top))
        self._distances: dict[Position, dict[Position, int]] = {}

    @cached_property
    def _moves(self) -> dict[Position, tuple[tuple[Action, Position], ...]]:
        table = {}
        walls = self.walls
        steps = [(action, dx, dy) for action, (dx, dy) in DIRECTIONS.items()]
        for x, y in self.cells:
            moves = []
            for action, dx, dy in steps:
                if (cell := (x + dx, y + dy)) not in walls:
                    moves.append((action, cell))
            table[x, y] = tuple(moves)
        return table

    def __str__(self) -> str:
        return "\n".join(self.rows) + "\n"

    def moves(self, position: Position) -> tuple[tuple[Action, Position], ...]:
        """List each legal (action, next position) from an open cell."""
        try:
            return self._moves[position]
        except KeyError:
            raise ValueError(f"{position!r} is not an open cell of the maze") from None

    def distance(self, a: Position, b: Position) -> float:
        """Count the fewest moves from `a` to `b`, or math.inf if they are not connected.

        It is cached.
        """
        if b in self._distances:
            return self._distances[b].get(a, math.inf)
        if a not in self._distances:
            self._distances[a] = self._flood(a)
        return self._distances[a].get(b, math.inf)

    def _flood(self, source: Position) -> dict[Position, int]:
        distances = {source: 0}
        cells = [source]
        for cell in cells:
            for _, neighbour in self._moves.get(cell, ()):
                if neighbour not in distances:
                    distances[neighbour] = distances[cell] + 1
                    cells.append(neighbour)
        return distances


@cache
def _flags(wanted: str) -> bytes:
    """Make a table for `bytes.translate`, with 1 for each of these symbols and 0 for any other."""
    return bytes(chr(code) in wanted for code in range(256))


@lru_cache(maxsize=1)  # A heuristic is asked twice about each layout.
def _rows(layout: str) -> tuple[str, ...]:
    lines = [line.rstrip() for line in layout.translate(_USUAL_CASE).splitlines()]
    if not layout.startswith("%"):
        lines = dedent("\n".join(lines)).split("\n")
    numbered = [(n, row) for n, row in enumerate(lines, 1) if row]
    if not numbered:
        raise LayoutError(1, "The layout is empty. Draw a maze with % for walls and P for Pacman.")
    width = len(numbered[0][1])
    pacmen = 0
    for index, (line, row) in enumerate(numbered):
        if len(row) > MAX_SIDE or index >= MAX_SIDE:
            raise LayoutError(line, f"The maze is too large. Keep it to {MAX_SIDE} cells a side.")
        _check_row(line, row, width, outer=index in (0, len(numbered) - 1))
        pacmen += row.count("P")
        if pacmen > 1:
            raise LayoutError(line, "There is a second Pacman. Keep one P.")
    if not pacmen:
        raise LayoutError(numbered[0][0], "There is no Pacman. Put a P where he starts.")
    return tuple(row for _, row in numbered)


def _check_row(line: int, row: str, width: int, outer: bool) -> None:
    if not SYMBOLS.issuperset(row):
        column, symbol = next((n, s) for n, s in enumerate(row, 1) if s not in SYMBOLS)
        raise LayoutError(
            line,
            f"Column {column} holds {symbol!r}. A layout holds only the maze: % (wall), . (dot), "
            "o (capsule), P (Pacman), G (ghost) and spaces. Remove anything else.",
        )
    if len(row) != width:
        raise LayoutError(
            line,
            f"The maze is ragged: this row has {len(row)} cells and the first has {width}. "
            "Make all rows equally long.",
        )
    wall = row[0] + row[-1]
    if outer:
        wall = row
    if wall.strip("%"):
        raise LayoutError(line, "The outer wall has a gap in this row. Close it with %.")
