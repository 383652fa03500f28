"""Trials in a maze, side by side in a terminal, at any moment of their replay."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby, pairwise
from typing import NamedTuple

from click import style

from grader.api import Position
from grader.authoring import aligned, one_line, window
from grader.worlds.maze import DIRECTIONS, Maze

ARROWS = dict(zip(DIRECTIONS.values(), "^v><", strict=True))
STYLES = {
    "%": partial(style, fg="blue", bg="blue"),
    **dict.fromkeys("-+", partial(style, dim=True)),
    "P": partial(style, fg="bright_yellow", bold=True),
    "g": partial(style, fg="cyan"),
    **dict.fromkeys("GX", partial(style, fg="red", bold=True)),
    **dict.fromkeys("^v><", partial(style, fg="green", bold=True)),
    **dict.fromkeys(".o", partial(style, bold=True)),
}
MEANINGS = {
    "^v><": "the way",
    "-": "expanded",
    "+": "expanded backwards",
    ".": "dot or goal",
    "o": "capsule",
    "G": "ghost",
    "g": "scared ghost",
    "X": "where it goes wrong",
}
GAP = 3

Marks = dict[Position, str]


class Panel(NamedTuple):
    name: str
    marks: Callable[[int | None, int | None], tuple[Marks, Position]]
    """The marks on the open cells, and the cell to keep in view, after so many expansions and
    so many moves. Both are None at the end."""


class MazeAnimation:
    """Time runs through the expansions of all the panels at once, and then through their moves."""

    def __init__(self, maze: Maze, panels: Sequence[Panel], expansions: int, moves: int) -> None:
        self._maze = maze
        self._panels = panels
        self._expansions = expansions
        self.phases: Sequence[tuple[str, int]] = [("Expansion", expansions), ("Move", moves)]

    def frame(self, columns: int, rows: int | None = None, time: int | None = None) -> list[str]:
        """Draw one moment, or with no `time` the end.

        A maze that does not fit is cut around its latest change.
        """
        moves = None
        if time is not None:
            moves = max(time - self._expansions, 0)
        views = [panel.marks(time, moves) for panel in self._panels]
        maze = self._maze
        count = len(self._panels)
        title = max(len(panel.name) for panel in self._panels)
        if min(count, 3) * (2 * maze.width + GAP) <= columns + GAP:
            wide = 2
        else:
            wide = 1
        width = min(max(wide * maze.width, title), columns)
        across = max(1, (columns + GAP) // (width + GAP))
        if rows is None:
            height = maze.height
        else:
            height = max(1, rows // math.ceil(count / across) - 2)
        panels = [
            _panel(panel.name, maze, *view, (width, height), wide)
            for panel, view in zip(self._panels, views, strict=True)
        ]
        lines = []
        for n in range(0, count, across):
            lines += [*aligned(zip(*panels[n : n + across], strict=True), gap=GAP), ""]
        used = {mark for marks, _ in views for mark in marks.values()}
        legend = [f"{marks} {text}" for marks, text in MEANINGS.items() if used & set(marks)]
        if maze.width > columns:
            legend.append(f"cut to {columns} columns")
        if legend and time is None:
            return [*lines[:-1], f"({'; '.join(legend)})"]
        return lines[:-1]


def arrows(path: Sequence[Position]) -> Marks:
    return {a: ARROWS[b[0] - a[0], b[1] - a[1]] for a, b in pairwise(path)}


def _panel(
    name: str, maze: Maze, marks: Marks, focus: Position, room: tuple[int, int], wide: int
) -> list[str]:
    xs = window(focus[0], maze.width, room[0] // wide)
    ys = window(focus[1], maze.height, room[1])
    lines = [style(one_line(name)[: room[0]].ljust(room[0]), bold=True)]
    for y in reversed(ys):
        row = [_mark_at((x, y), maze, marks) for x in xs]
        line = ""
        for mark, run in groupby(row):
            line += _styled(mark, len(list(run)), wide)
        lines.append(line)
    return lines


def _mark_at(cell: Position, maze: Maze, marks: Marks) -> str:
    if cell in maze.walls:
        return "%"
    return marks.get(cell, " ")


def _styled(mark: str, cells: int, wide: int) -> str:
    """Draw a run of cells with the same mark, each `wide` characters across."""
    text = mark.ljust(wide) * cells
    if mark == "%":
        text = mark * wide * cells
    if mark in STYLES:
        return STYLES[mark](text)
    return text
