"""Runs of yields, landscapes and boards, as a counterexample and as its drawings."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from msgspec import Struct

from grader.authoring import Counterexample, Scene, around, figures, number, side_by_side, window
from grader.topics.common.route_figures import short

HERE = Path(__file__).parent
LEVELS, PLACES, YIELDS = 6, 16, 6


class Valued(Struct, frozen=True):
    """A state of a local search: a place on a landscape, or the queens' rows as digits."""

    state: int
    value: float


class Board(Struct, frozen=True):
    """Queens: each column's row, from 1 at the bottom. A puzzle: its tiles by rows, 0 the blank."""

    kind: Literal["queens", "puzzle"]
    cells: list[int]
    width: int
    caption: str = ""


def queens_board(rows: int, caption: str) -> Board:
    """`rows` has a digit for each column."""
    cells = [*map(int, str(rows))]
    return Board("queens", cells, len(cells), caption)


class BoardsExample(Counterexample):
    boards: list[Board] = []

    def picture(self) -> list[str]:
        return side_by_side([_board(board) for board in self.boards])

    def assets(self) -> Sequence[Path]:
        return HERE / "runs.js", HERE / "runs.css"

    def scenes(self) -> list[Scene]:
        return [
            {"type": board.kind, "title": board.caption, "cells": board.cells, "width": board.width}
            for board in self.boards
        ]


class RunExample(BoardsExample):
    yields: list[list[Valued]] = []
    """What a local search yielded at each step: one state, a beam or a generation."""
    bad_yield: int | None = None
    """An index into `yields`. One past its end is a stop that came too soon."""
    landscape: list[float] = []
    """The value at each place, from 0, when the states of `yields` are places on a line."""
    tallies: list[figures.Tally] = []

    def picture(self) -> list[str]:
        blocks = [
            _landscape(self) if self.landscape else [],
            super().picture(),
            [] if self.bad_yield is None else _yields(self.yields, self.bad_yield),
        ]
        return [line for block in blocks if block for line in ("", *block)][1:]

    def all_figures(self) -> list[figures.Figure]:
        return [figures.Frequencies(self.tallies), *self.figures] if self.tallies else self.figures

    def scenes(self) -> list[Scene]:
        climb: Scene = {
            "type": "climb",
            "yields": [[(one.state, short(one.value)) for one in step] for step in self.yields],
            "bad": self.bad_yield,
            "landscape": [*map(short, self.landscape)],
        }
        if self.yields:
            return [climb]
        return [climb, *super().scenes()] if self.landscape else super().scenes()


def _landscape(example: RunExample) -> list[str]:
    before = example.yields[: example.bad_yield or 1]
    focus = before[-1][0].state if before and before[-1] else 0
    places = window(focus, len(example.landscape), PLACES)
    values = [example.landscape[place] for place in places]
    low, span = min(values), max(values) - min(values)
    step = 1 if span < LEVELS and all(v % 1 == 0 for v in values) else span / (LEVELS - 1) or 1
    heights = [round((value - low) / step) for value in values]
    rows = [
        ("", ["#" if h >= level else "" for h in heights]) for level in range(max(heights), -1, -1)
    ]
    rows += [("value", [*map(number, values)]), ("state", [*map(str, places)])]
    width = max(len(cell) for _, cells in rows for cell in cells) + 1
    lines = [f"{name:<5}{''.join(c.rjust(width) for c in cells)}".rstrip() for name, cells in rows]
    if (reach := example.input.get("reach", 1)) > 1:
        lines.append(f"(neighbours are up to {reach} places away)")
    return lines


def _board(board: Board) -> list[str]:
    cells, width = board.cells, board.width
    if board.kind == "queens":
        rows = [["Q" if queen == row else "." for queen in cells] for row in range(width, 0, -1)]
    else:
        rows = [[str(t or "_") for t in cells[n : n + width]] for n in range(0, len(cells), width)]
    return [*(" ".join(row) for row in rows), board.caption]


def _yields(yields: Sequence[Sequence[Valued]], bad: int) -> list[str]:
    texts = [
        around([f"{one.state} (value {number(one.value)})" for one in group], room=4)
        for group in yields[: bad + 1]
    ]
    if bad == len(yields):
        texts.append("it stops")
    lines = [f"{'>>' if n == bad else '  '} yield {n}: {text}" for n, text in enumerate(texts)]
    return lines[-YIELDS:]
