"""Runs of yields, landscapes and boards, as a counterexample and as its drawings."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations
from pathlib import Path
from typing import Literal

from msgspec import Struct

from grader.authoring import (
    Counterexample,
    Facts,
    Scene,
    aligned,
    around,
    figures,
    number,
    replace,
    side_by_side,
    window,
)
from grader.search.common.route_figures import short

HERE = Path(__file__).parent
LEVELS, PLACES, YIELDS, WIDTH = 6, 16, 6, 84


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
    cut: int = 0
    """How many columns lie before a crossover's cut."""
    second: tuple[int, ...] = ()
    """The columns, from 0, that come from the second parent."""
    wrong: tuple[int, ...] = ()
    """The columns that are at fault."""


def queens_board(rows: int, caption: str) -> Board:
    """`rows` has a digit for each column."""
    cells = [*map(int, str(rows))]
    return Board("queens", cells, len(cells), caption)


@lru_cache(maxsize=4096)
def attacking_pairs(rows: int) -> int:
    pairs = combinations(enumerate(map(int, str(rows))), 2)
    return sum(abs(a - b) in (0, y - x) for (x, a), (y, b) in pairs)


class BoardsExample(Counterexample):
    boards: list[Board] = []

    def picture(self) -> list[str]:
        if self.boards and self.boards[0].cut:
            return aligned([(f"{b.caption}:", _cut_rows(b)) for b in self.boards], gap=1)
        return side_by_side([_board(board) for board in self.boards])

    def assets(self) -> Sequence[Path]:
        return HERE / "runs.js", HERE / "runs.css"

    def scenes(self) -> list[Scene]:
        return [
            {"type": one.kind, "title": one.caption, "cells": one.cells, "width": one.width}
            | ({"cut": one.cut, "second": one.second, "wrong": one.wrong} if one.cut else {})
            for one in self.boards
        ]


class RunExample(BoardsExample):
    yields: list[list[Valued]] = []
    """What a local search yielded at each step: one state, a beam or a generation."""
    bad_yield: int | None = None
    """An index into `yields`. One past its end is a stop that came too soon."""
    landscape: list[float] = []
    """The value at each place, from 0, when the states of `yields` are places on a line."""
    tallies: list[figures.Tally] = []
    """If there are any, `yields` is one of the counted runs, and `bad_yield` the counted step."""
    temperatures: list[float] = []
    """Of annealing, from step 1."""
    reach: int = 0
    """Above 0, the neighbours from which each step chose are drawn."""
    results: Facts = []
    """Its row in the table of `grader run`."""
    progress: list[tuple[int, float]] = []
    """For `grader run`: at some of the steps, the average over many runs."""

    SUBJECT = "Algorithm"

    def measures(self) -> Facts:
        return self.results

    def picture(self) -> list[str]:
        blocks = [
            _landscape(self) if self.landscape else [],
            super().picture(),
            _yields(self) if self.yields or self.bad_yield is not None else [],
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
            "temperatures": [*map(short, self.temperatures)],
            "reach": self.reach,
            "counted": bool(self.tallies),
        }
        if self.yields:
            return [climb]
        return [climb, *super().scenes()] if self.landscape else super().scenes()


def crossing(parents: Sequence[int], cut: int, children: Sequence[int]) -> RunExample:
    """The parents, the children that they have, and those that the program gave if they differ."""
    a, b = map(str, parents)
    head, tail = tuple(range(cut)), tuple(range(cut, len(a)))
    due = {a[:cut] + b[cut:]: tail, b[:cut] + a[cut:]: head}
    drawn = [(a, "Mother", ()), (b, "Father", head + tail)]
    drawn += [(a[:cut] + b[cut:], "Child 1", tail), (b[:cut] + a[cut:], "Child 2", head)]
    boards = [Board("queens", [*map(int, r)], len(a), name, cut, more) for r, name, more in drawn]
    got, right = [*map(str, children[:2])], [rows for rows, _, _ in drawn[2:]]
    if sorted(map(str, children)) != sorted(right):
        # The children may come in either order, so each is held against the nearer one.
        pairs = min(
            ([*zip(got, order, strict=False)] for order in (right, right[::-1])),
            key=lambda pairs: sum(len(_differences(*pair)) for pair in pairs),
        )
        for n, (rows, other) in enumerate(pairs, 1):
            board = queens_board(int(rows), f"Your child {n}")
            boards.append(
                replace(board, cut=cut, second=due[other], wrong=_differences(rows, other))
            )
    return RunExample(boards=boards)


def _differences(a: str, b: str) -> tuple[int, ...]:
    return tuple(column for column in range(len(a)) if a[column] != b[column])


def _cut_rows(board: Board) -> str:
    rows = "".join(map(str, board.cells))
    columns = ", ".join(str(column + 1) for column in board.wrong)
    fault = f"  << wrong in column{'s' if len(board.wrong) > 1 else ''} {columns}"
    return f"{rows[: board.cut]}|{rows[board.cut :]}{fault if columns else ''}"


def _landscape(example: RunExample) -> list[str]:
    before = example.yields[: None if example.bad_yield is None else example.bad_yield or 1]
    focus = before[-1][0].state if before and before[-1] else 0
    places = window(focus, len(example.landscape), PLACES)
    longest = max(len(number(example.landscape[place])) for place in places)
    places = window(focus, len(example.landscape), min(PLACES, WIDTH // (longest + 1)))
    values = [example.landscape[place] for place in places]
    low, span = min(values), max(values) - min(values)
    step = 1 if span < LEVELS and all(v % 1 == 0 for v in values) else span / (LEVELS - 1) or 1
    heights = [round((value - low) / step) for value in values]
    rows = [
        ("", ["#" if h >= level else "" for h in heights]) for level in range(max(heights), -1, -1)
    ]
    rows += [("value", [*map(number, values)]), ("state", [*map(str, places)])]
    if example.bad_yield is None and before:
        here = {one.state for one in before[-1]}
        rows.append(("now", ["^" if place in here else "" for place in places]))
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


def _yields(example: RunExample) -> list[str]:
    yields, bad = example.yields, example.bad_yield
    lines, last = [], len(yields) - 1 if bad is None else bad
    for n in range(max(last + 1 - YIELDS, 0), last + 1):
        text = "it stops"
        if n < len(yields):
            text = around([f"{one.state} (value {number(one.value)})" for one in yields[n]], room=4)
        if 0 < n <= len(example.temperatures):
            text += f", at T = {example.temperatures[n - 1]:.4g}"
        lines.append(f"{'>>' if n == bad else '  '} yield {n}: {text}")
    if example.tallies:
        lines.append("(This is one of many runs. >> marks the step that was counted.)")
    return lines
