"""Seeded small layouts, and smaller ones to try in place of one that shows a failure."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import product
from random import Random

from grader.api import Position
from grader.worlds.maze import Maze

Cells = set[Position]
SIDES = range(2, 6)
"""The lengths that a room's sides can have, within its outer wall."""


def draw(cells: Iterable[Position], start: Position, dots: Iterable[Position]) -> str:
    """Draw the layout that has these open cells, inside the smallest outer wall."""
    return _draw_items(cells, start, dict.fromkeys(dots, "."))


def items_of(maze: Maze) -> dict[Position, str]:
    kinds = {".": maze.food, "o": maze.capsules, "G": maze.ghosts}
    return {cell: symbol for symbol, cells in kinds.items() for cell in cells}


def _draw_items(cells: Iterable[Position], start: Position, items: Mapping[Position, str]) -> str:
    symbols = {**dict.fromkeys(cells, " "), **items, start: "P"}
    xs = [x for x, _ in symbols]
    ys = [y for _, y in symbols]
    return "".join(
        "".join(symbols.get((x, y), "%") for x in range(min(xs) - 1, max(xs) + 2)) + "\n"
        for y in range(max(ys) + 1, min(ys) - 2, -1)
    )


def is_connected(maze: Maze, targets: Iterable[Position]) -> bool:
    return all(maze.distance(maze.start, target) < math.inf for target in targets)


def has_corners(maze: Maze) -> bool:
    return len(set(maze.corners)) == 4 and is_connected(maze, maze.corners)


def corners_layout(random: Random) -> str:
    width, height = random.choice(((2, 3), (2, 4), (2, 5), (3, 3), (3, 4), (3, 5), (4, 4), (4, 5)))
    if random.random() < 0.5:
        width, height = height, width
    corners = {(x, y) for x in (1, width) for y in (1, height)}
    cells = _carved(random, width, height, corners)
    if random.random() < 0.15:
        starts = corners
    else:
        starts = cells - corners
    return draw(cells, random.choice(sorted(starts)), corners)


def food_layout(
    random: Random, dots: Sequence[int] = (1, 2, 3, 3, 4, 4), largest: int = 5, gaps: bool = False
) -> str:
    """Make a small maze with dots. With `gaps`, some dots may be walled off."""
    width = random.randint(2, largest)
    height = random.randint(2, largest - 1)
    if random.random() < 0.15:
        width = random.randint(4, 10)
        height = 1
    if random.random() < 0.3:
        width, height = height, width
    cells = _carved(random, width, height, set())
    if gaps and len(cells) > 4 and random.random() < 0.25:
        cells -= set(random.sample(sorted(cells), 2))
    count = min(len(cells) - 1, random.choice(dots))
    start, *food = random.sample(sorted(cells), count + 1)
    return draw(cells, start, food)


def room_layout(random: Random, sides: Sequence[int], items: str) -> str:
    """Make a room with these symbols in it. Its corners are open, and every cell can be reached."""
    shapes = [(w, h) for w in sides for h in sides if w * h > len(items)]
    width, height = random.choice(shapes or [(sides[-1], len(items) // sides[-1] + 1)])
    room = sorted((x, y) for x in range(1, width + 1) for y in range(1, height + 1))
    start, *places = random.sample(room, len(items) + 1)
    corners = {(x, y) for x in (1, width) for y in (1, height)}
    cells = _carved(random, width, height, {start, *places, *corners})
    return _draw_items(cells, start, dict(zip(places, items, strict=True)))


def corridor(random: Random) -> str:
    """Put up to a dozen dots in one row, most of them together, with a gap to the others."""
    row = "." * random.randint(1, 2) + " " * random.randint(4, 9) + "." * random.randint(8, 10)
    cells = [(x, 1) for x in range(len(row))][:: random.choice((1, -1))]
    start = cells[row.rindex(" ")]
    return draw(cells, start, (cell for cell, c in zip(cells, row, strict=True) if c == "."))


def _carved(random: Random, width: int, height: int, kept: Cells) -> Cells:
    """Make an open room, a room with pillars, or corridors. The cells stay connected."""
    cells = {(x, y) for x in range(1, width + 1) for y in range(1, height + 1)}
    if min(width, height) > 1:
        walls = int(len(cells) * random.choice((0, 0.15, 0.25, 0.35)))
    else:
        walls = 0
    candidates = random.sample(sorted(cells - kept), len(cells - kept))
    # Inner walls come first, as they make the detours on which estimates go wrong.
    candidates.sort(key=lambda cell: (cell[0] in (1, width)) + (cell[1] in (1, height)))
    for cell in candidates:
        if walls and random.random() < 0.8 and _is_one_piece(cells - {cell}):
            cells.remove(cell)
            walls -= 1
    return cells


def _is_one_piece(cells: Cells) -> bool:
    unseen = set(cells)
    reached = [unseen.pop()]
    for x, y in reached:
        for cell in (x, y + 1), (x, y - 1), (x + 1, y), (x - 1, y):
            if cell in unseen:
                unseen.remove(cell)
                reached.append(cell)
    return not unseen


def complexity(maze: Maze) -> tuple[float, ...]:
    to_dot = min((maze.distance(maze.start, dot) for dot in maze.food), default=0)
    return len(maze.cells), maze.width * maze.height, len(items_of(maze)), to_dot


def smaller(maze: Maze) -> Iterator[str]:
    cells = set(maze.cells)
    items = items_of(maze)
    start = maze.start

    def without(cell: Position) -> dict[Position, str]:
        return {at: symbol for at, symbol in items.items() if at != cell}

    for axis, size in enumerate((maze.width, maze.height)):
        for line in range(1, size - 1):
            if line != start[axis]:
                moved = {c: _closed_up(c, axis, line) for c in cells if c[axis] != line}
                left = {moved[at]: symbol for at, symbol in items.items() if at in moved}
                yield _draw_items(moved.values(), moved[start], left)
    for cell in sorted(cells - {start}):
        yield _draw_items(cells - {cell}, start, without(cell))
    for item in sorted(items):
        yield _draw_items(cells, start, without(item))
    # Moving Pacman or an item inwards frees the cell that it held.
    for _, cell in maze.moves(start):
        yield _draw_items(cells - {start}, cell, items)
        yield _draw_items(cells, cell, items)
    for item in sorted(items):
        for _, cell in maze.moves(item):
            yield _draw_items(cells - {item}, start, {**without(item), cell: items[item]})


def cropped(maze: Maze, corners: bool) -> Iterator[str]:
    """Cut whole parts off a large maze. With `corners`, the dots are at the new corners."""
    width = maze.width - 2
    height = maze.height - 2
    for share in (0.3, 0.5, 0.75):
        w = max(2, int(width * share))
        h = max(2, int(height * share))
        for size in dict.fromkeys([(w, h), (w, height), (width, h)]):
            for left, low in dict.fromkeys(product((0, width - size[0]), (0, height - size[1]))):
                xs = range(left + 1, left + size[0] + 1)
                ys = range(low + 1, low + size[1] + 1)
                yield _window(maze, xs, ys, corners)


def _window(maze: Maze, xs: range, ys: range, corners: bool) -> str:
    """Keep a part of the maze.

    Its outermost cells are opened, which joins the corridors that were cut.
    """
    ends = (xs[0], xs[-1]), (ys[0], ys[-1])
    cells = {
        c for c in product(xs, ys) if c not in maze.walls or c[0] in ends[0] or c[1] in ends[1]
    }
    if corners:
        dots = set(product(*ends))
    else:
        dots = cells & maze.food
    start = min(sorted(cells - dots or cells), key=lambda cell: math.dist(cell, maze.start))
    return draw(cells, start, dots)


def _closed_up(cell: Position, axis: int, line: int) -> Position:
    shift = cell[axis] > line
    if axis == 0:
        return (cell[0] - shift, cell[1])
    return (cell[0], cell[1] - shift)
