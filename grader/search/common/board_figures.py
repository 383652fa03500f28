"""Boards of queens and of puzzles, as a counterexample and as its drawings."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from msgspec import Struct

from grader.authoring import Counterexample, Scene, aligned, count, replace, side_by_side
from grader.search.common.scenes import HERE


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


class BoardsExample(Counterexample):
    boards: list[Board] = []

    def picture(self) -> list[str]:
        if self.boards and self.boards[0].cut:
            return aligned([(f"{b.caption}:", _cut_rows(b)) for b in self.boards], gap=1)
        return side_by_side([_board(board) for board in self.boards])

    def assets(self) -> Sequence[Path]:
        return HERE / "boards.js", HERE / "runs.css"

    def scenes(self) -> list[Scene]:
        return [board_scene(board) for board in self.boards]


def board_scene(board: Board) -> Scene:
    scene: Scene = {"type": board.kind, "title": board.caption}
    scene |= {"cells": board.cells, "width": board.width}
    if board.cut:
        scene |= {"cut": board.cut, "second": board.second, "wrong": board.wrong}
    return scene


def crossing(parents: Sequence[int], cut: int, children: Sequence[int]) -> list[Board]:
    """Draw the parents, their children, and those that the program gave if they differ."""
    mother, father = map(str, parents)
    head = tuple(range(cut))
    tail = tuple(range(cut, len(mother)))
    first = mother[:cut] + father[cut:]
    second = father[:cut] + mother[cut:]

    def board(rows: str, caption: str, from_father: tuple[int, ...]) -> Board:
        columns = tuple(column for column in from_father if column < len(rows))
        return Board("queens", [*map(int, rows)], len(mother), caption, cut, columns)

    boards = [board(mother, "Mother", ()), board(father, "Father", head + tail)]
    boards += [board(first, "Child 1", tail), board(second, "Child 2", head)]
    got = [str(child) for child in children]
    if sorted(got) == sorted([first, second]):
        return boards
    # The children may come in either order, so each is held against the nearer one.
    pairs = min(
        (list(zip(got, order, strict=False)) for order in ([first, second], [second, first])),
        key=lambda pairs: sum(len(_differences(*pair)) for pair in pairs),
    )
    from_father = {first: tail, second: head}
    for n, (rows, right) in enumerate(pairs, 1):
        child = board(rows, f"Your child {n}", from_father[right])
        boards.append(replace(child, wrong=_differences(rows, right)))
    return boards


def _differences(a: str, b: str) -> tuple[int, ...]:
    """The columns of `a` that `b` has otherwise, or does not have."""
    return tuple(column for column, row in enumerate(a) if row != b[column : column + 1])


def _cut_rows(board: Board) -> str:
    rows = "".join(map(str, board.cells))
    text = f"{rows[: board.cut]}|{rows[board.cut :]}"
    if len(rows) != board.width:
        return f"{text}  << {count(len(rows), 'number')}, and not {board.width}"
    columns = ", ".join(str(column + 1) for column in board.wrong)
    if len(board.wrong) > 1:
        return f"{text}  << wrong in columns {columns}"
    if board.wrong:
        return f"{text}  << wrong in column {columns}"
    return text


def _board(board: Board) -> list[str]:
    width = board.width
    if board.kind == "queens":
        rows = [["."] * len(board.cells) for _ in range(width)]
        for column, row in enumerate(board.cells):
            rows[width - row][column] = "Q"
    else:
        tiles = [str(tile or "_") for tile in board.cells]
        rows = [tiles[n : n + width] for n in range(0, len(tiles), width)]
    return [*(" ".join(row) for row in rows), board.caption]
