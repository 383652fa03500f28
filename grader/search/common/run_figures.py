"""Runs of yields on a landscape or on boards, as a counterexample and as its drawings."""

from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct

from grader.authoring import (
    Facts,
    Scene,
    around,
    figures,
    number,
    replace,
    window,
)
from grader.search.common.board_figures import BoardsExample, board_scene, crossing, queens_board
from grader.search.common.scenes import HERE, short

LEVELS = 6
PLACES = 16
YIELDS = 6
WIDTH = 84
MAX_BOARDS = 4


class Valued(Struct, frozen=True):
    """A state of a local search: a place on a landscape, or the queens' rows as digits."""

    state: int
    value: float


class Correction(Struct, frozen=True):
    """How the yield at fault differs from a right one."""

    wrong: list[int]
    """The states that it holds, and must not."""
    missing: list[Valued]
    """The states that a right yield would hold in their place."""
    expected: str
    """A right yield, in words."""


class RunExample(BoardsExample):
    yields: list[list[Valued]] = []
    """What a local search yielded at each step: one state, a beam or a generation."""
    bad_yield: int | None = None
    """An index into `yields`. One past its end is a stop that came too soon."""
    correction: Correction | None = None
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
        blocks = []
        if self.landscape:
            blocks.append(_landscape(self))
        blocks.append(super().picture())
        if self.yields or self.bad_yield is not None:
            blocks.append(_yields(self))
        return [line for block in blocks if block for line in ("", *block)][1:]

    def all_figures(self) -> list[figures.Figure]:
        if self.tallies:
            return [figures.Frequencies(self.tallies), *self.figures]
        return self.figures

    def assets(self) -> Sequence[Path]:
        return *super().assets(), HERE / "runs.js"

    def scenes(self) -> list[Scene]:
        if self.input.get("function") == "crossover":
            return self._crossover_scenes()
        if self.yields or self.landscape:
            return [self._climb()]
        if self.boards or self.tallies:
            return super().scenes()
        return self._input_scenes()

    def _climb(self) -> Scene:
        scene: Scene = {
            "type": "climb",
            "yields": [_pairs(step) for step in self.yields],
            "bad": self.bad_yield,
            "landscape": [*map(short, self.landscape)],
            "temperatures": [*map(short, self.temperatures)],
            "reach": self.reach,
            "counted": bool(self.tallies),
            "measure": "value",
        }
        if self.input.get("kind") == "genetic":
            scene["measure"] = "fitness"
        if self.input.get("kind") == "beam":
            scene["k"] = len(self.input["starts"])
        if self.input.get("function") == "random_restart_hill_climbing":
            scene["restarts"] = True
        if self.correction:
            scene["wrong"] = self.correction.wrong
            scene["missing"] = _pairs(self.correction.missing)
            scene["expected"] = self.correction.expected
        return scene

    def _crossover_scenes(self) -> list[Scene]:
        """Draw the parents and their children, whatever the program gave."""
        boards = self.boards or crossing(self.input["boards"], self.input["cut"], [])
        scenes = [board_scene(board) for board in boards]
        for scene in scenes[2:4]:
            scene["expected"] = True
        got = len(boards) - 4
        if got == 1 or not self.boards:
            scenes.append({"type": "absent", "title": "Your children"})
        return scenes

    def _input_scenes(self) -> list[Scene]:
        """Draw what the program was given, as it gave nothing to draw."""
        starts = self.input.get("starts", [])
        if values := self.input.get("values"):
            given = [Valued(start, values[start]) for start in starts]
            return [{**replace(self, yields=[given], landscape=values)._climb(), "given": True}]
        boards = starts or self.input.get("boards", [])
        return [board_scene(queens_board(rows, f"Given: {rows}")) for rows in boards[:MAX_BOARDS]]


def _pairs(states: Sequence[Valued]) -> list[tuple[int, float | str | None]]:
    return [(one.state, short(one.value)) for one in states]


def _landscape(example: RunExample) -> list[str]:
    before = example.yields
    if example.bad_yield is not None:
        before = before[: example.bad_yield or 1]
    focus = 0
    if before and before[-1]:
        focus = before[-1][0].state
    places = window(focus, len(example.landscape), PLACES)
    longest = max(len(number(example.landscape[place])) for place in places)
    places = window(focus, len(example.landscape), min(PLACES, WIDTH // (longest + 1)))
    values = [example.landscape[place] for place in places]
    rows = [("", bars) for bars in _bars(values)]
    rows += [("value", [*map(number, values)]), ("state", [*map(str, places)])]
    if example.bad_yield is None and before:
        pointers = {one.state: "^" for one in before[-1]}
        rows.append(("now", [pointers.get(place, "") for place in places]))
    width = max(len(cell) for _, cells in rows for cell in cells) + 1
    lines = [f"{name:<5}{''.join(c.rjust(width) for c in cells)}".rstrip() for name, cells in rows]
    if (reach := example.input.get("reach", 1)) > 1:
        lines.append(f"(neighbours are up to {reach} places away)")
    return lines


def _bars(values: Sequence[float]) -> list[list[str]]:
    """Draw a bar chart, as rows of cells from the top down."""
    low = min(values)
    span = max(values) - low
    step = span / (LEVELS - 1) or 1
    if span < LEVELS and all(value % 1 == 0 for value in values):
        step = 1
    heights = [round((value - low) / step) for value in values]
    rows = [[""] * len(values) for _ in range(max(heights) + 1)]
    for column, height in enumerate(heights):
        for row in rows[: height + 1]:
            row[column] = "#"
    return rows[::-1]


def _yields(example: RunExample) -> list[str]:
    yields = example.yields
    last = len(yields) - 1
    if example.bad_yield is not None:
        last = example.bad_yield
    lines = []
    for n in range(max(last + 1 - YIELDS, 0), last + 1):
        text = "it stops"
        if n < len(yields):
            text = around([f"{one.state} (value {number(one.value)})" for one in yields[n]], room=4)
        if 0 < n <= len(example.temperatures):
            text += f", at T = {example.temperatures[n - 1]:.4g}"
        pointer = "  "
        if n == example.bad_yield:
            pointer = ">>"
        lines.append(f"{pointer} yield {n}: {text}")
    if example.tallies:
        lines.append("(This is one of many runs. >> marks the step that was counted.)")
    return lines
