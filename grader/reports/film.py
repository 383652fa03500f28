"""Trials in a maze, side by side in a terminal, at any moment of their replay."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from click import style

from grader.record import Counterexample, Key, label, number
from grader.reports.chapter_pictures import window
from grader.reports.text import around, one_line
from grader.reports.trial import Trial
from grader.worlds.maze import DIRECTIONS, Maze

Cell = tuple[int, ...]
ARROWS = dict(zip(DIRECTIONS.values(), "^v><", strict=True))
STYLES: dict[str, dict[str, Any]] = {
    "%": {"fg": "blue", "bg": "blue"},
    "-": {"dim": True},
    "P": {"fg": "bright_yellow", "bold": True},
    "G": {"fg": "red", "bold": True},
    "g": {"fg": "cyan"},
    "X": {"fg": "red", "bold": True},
    **{mark: {"fg": "green", "bold": True} for mark in "^v><"},
    **{mark: {"bold": True} for mark in ".o"},
}
MEANINGS = {
    "^v><": "the way",
    "-": "expanded",
    ".": "dot or goal",
    "o": "capsule",
    "G": "ghost",
    "g": "scared ghost",
    "X": "where it goes wrong",
}
GAP = 3


class Reel(NamedTuple):
    name: str
    example: Counterexample
    maze: Maze


class Film:
    """Time runs through the expansions of all the trials at once, and then through their moves."""

    def __init__(self, trials: Sequence[Trial]) -> None:
        examples = [(name, e) for name, outcome in trials if (e := outcome.counterexample)]
        self.reels = [
            Reel(name, e, Maze(e.input["layout"])) for name, e in examples if "layout" in e.input
        ]
        self.steps = max((len(e.trace) for _, e in examples), default=0)
        self.moves = max((len(e.path or e.game) - 1 for _, e in examples), default=0)

    def frame(self, columns: int, rows: int | None = None, time: int | None = None) -> list[str]:
        """With no `time`, the end. A maze that does not fit is cut around its latest change."""
        shots = [_shot(reel, time, self.steps) for reel in self.reels]
        maze, count = self.reels[0].maze, len(self.reels)
        title = max(len(reel.name) for reel in self.reels)
        wide = 2 if min(count, 3) * (2 * maze.width + GAP) <= columns + GAP else 1
        width = min(max(wide * maze.width, title), columns)
        across = max(1, (columns + GAP) // (width + GAP))
        height = maze.height if rows is None else max(1, rows // -(-count // across) - 2)
        panels = [
            _panel(reel.name, reel.maze, *shot, (width, height), wide)
            for reel, shot in zip(self.reels, shots, strict=True)
        ]
        lines = []
        for n in range(0, count, across):
            lines += [
                (" " * GAP).join(row).rstrip() for row in zip(*panels[n : n + across], strict=True)
            ]
            lines.append("")
        used = {mark for marks, _ in shots for mark in marks.values()}
        legend = [f"{marks} {text}" for marks, text in MEANINGS.items() if used & set(marks)]
        legend += [f"cut to {columns} columns"] * (maze.width > columns)
        return lines[:-1] + [f"({'; '.join(legend)})"] * bool(legend and time is None)


def _shot(reel: Reel, time: int | None, steps: int) -> tuple[dict[Cell, str], Cell]:
    """The marks on the open cells, and the cell to keep in view."""
    _, example, maze = reel
    shown = None if time is None else max(time - steps, 0) + 1
    if example.game:
        frames = example.game[:shown]
        now, marks = frames[-1], _arrows([frame.position for frame in frames])
        marks |= dict.fromkeys(now.food, ".") | dict.fromkeys(now.capsules, "o")
        marks |= {now.position: "P"} | dict.fromkeys(now.ghosts, "g" if now.scared else "G")
        caught = now.position in now.ghosts
        return marks | ({now.position: "X"} if caught else {}), now.position
    expanded = [_cell(step.state) for step in example.trace[:time]]
    path = [*map(_cell, example.path[:shown])] or [maze.start]
    goal, corners = example.input["goal"], example.input["problem"] == "corners"
    dots = [goal] if goal else maze.corners if corners else maze.food
    marks = dict.fromkeys(expanded, "-") | _arrows(path)
    marks |= {dot: "." for dot in dots if time is None or dot not in path}
    marks[maze.start if time is None else path[-1]] = "P"
    if time is None and example.bad_action is not None:
        marks[path[-1]] = "X"
    elif time is None and example.bad_step is not None:
        marks[(expanded + path[-1:])[example.bad_step]] = "X"
    # A search leaps about its frontier, so the view follows the middle of its recent steps.
    recent = expanded[-max(len(expanded) // 4, 1) :] if expanded and shown == 1 else path[-1:]
    return marks, tuple(sum(axis) // len(recent) for axis in zip(*recent, strict=True))


def _cell(state: Key) -> Cell:
    return int(state[0]), int(state[1])


def _arrows(path: Sequence[Cell]) -> dict[Cell, str]:
    return {a: ARROWS[b[0] - a[0], b[1] - a[1]] for a, b in pairwise(path)}


def _panel(
    name: str, maze: Maze, marks: dict[Cell, str], focus: Cell, room: tuple[int, int], wide: int
) -> list[str]:
    xs, ys = window(focus[0], maze.width, room[0] // wide), window(focus[1], maze.height, room[1])
    lines = [style(one_line(name)[: room[0]].ljust(room[0]), bold=True)]
    for y in reversed(ys):
        row = ["%" if (x, y) in maze.walls else marks.get((x, y), " ") for x in xs]
        line = ""
        for mark, run in groupby(row):
            text = (mark * wide if mark == "%" else mark.ljust(wide)) * len(list(run))
            line += style(text, **STYLES[mark]) if mark in STYLES else text
        lines.append(line + " " * (room[0] - wide * len(xs)))
    return lines


def narration(example: Counterexample) -> Iterator[str]:
    """A search on a graph, a line for each expansion."""
    frontier: dict[Key, float | None] = {}
    for n, step in enumerate(example.trace[: example.bad_step], 1):
        frontier.pop(step.state, None)
        frontier.update(step.opened)
        ranked = sorted(frontier.items(), key=lambda entry: entry[1] or 0)[:9]
        names = [label(s) + ("" if rank is None else f" ({number(rank)})") for s, rank in ranked]
        listed = around(names[:8]) + ", ..." * (len(names) > 8)
        yield one_line(f"{n:>4}. expand {label(step.state)}, frontier: {listed or 'empty'}")
