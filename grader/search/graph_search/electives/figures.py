"""Draw the rounds of a search, or its two frontiers."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

from msgspec.structs import replace

from grader.api import Position
from grader.authoring import Facts, Scene, around, figures, one_line
from grader.search.common.maze_figures import cell_of
from grader.search.common.route_figures import Step
from grader.search.common.spaces import Space, label
from grader.search.graph_search.figures import SearchExample
from grader.worlds.spec import Key

MAX_ROWS = 12


class ElectiveExample(SearchExample):
    measure: str = ""
    rounds: list[int] = []
    """The index in `trace` at which each round begins."""
    backward: list[int] | None = None
    """The indices in `trace` of the expansions from the goal's side, if there are two sides."""

    def show_rounds(
        self, space: Space, trace: list[Key], starts: list[int], measure: str, whole: bool
    ) -> None:
        self.trace = []
        self.rounds = starts
        self.measure = measure
        room = 10
        if isinstance(space.start, tuple):
            room = 3
        rows: list[list[str | float]] = []
        for n, (first, end) in enumerate(pairwise([*starts, len(trace)]), 1):
            states = trace[first:end]
            steps, g = _steps(space, states, ranked=False)
            self.trace += steps
            highest = max(g.get(state, 0) + space.h[state] for state in states)
            rows.append([n, highest, f"{len(states):,}", around([*map(label, states)], room=room)])
        if len(rows) > MAX_ROWS:
            rows[MAX_ROWS - 4 : -3] = [["...", "", "", ""]]
        columns = ["Round", f"Highest {measure} expanded", "Expansions", "In this order"]
        caption = "Your rounds"
        if not whole:
            caption += ", up to where this record ends"
        if rows:
            self.figures = [figures.Table(columns, rows, caption=caption)]

    def show_sides(
        self, ahead: Space, behind: Space, trace: list[Key], backward: list[int]
    ) -> None:
        self.backward = [n for n in backward if n < len(trace)]
        self.measure = "depth"
        sides = self._sides(len(trace))
        steps = [
            iter(_steps(space, [s for s, one in zip(trace, sides, strict=True) if one == side])[0])
            for side, space in enumerate((ahead, behind))
        ]
        self.trace = [next(steps[side]) for side in sides]
        frontiers = [{ahead.start: None}, {behind.start: None}]
        rows: list[list[str]] = []
        for n, (step, side) in enumerate(zip(self.trace[:MAX_ROWS], sides, strict=False), 1):
            frontiers[side].pop(step.state, None)
            frontiers[side].update((state, None) for state, _ in step.opened)
            shown = (around([*map(label, one)], room=3) or "empty" for one in frontiers)
            rows.append([str(n), f"{label(step.state)} {('forwards', 'backwards')[side]}", *shown])
        columns = ["Step", "Expands", "Frontier from the start", "Frontier from the goal"]
        caption = "Your two frontiers"
        if len(trace) > MAX_ROWS:
            caption += ", at first"
        if rows:
            self.figures = [figures.Table(columns, rows, caption=caption)]

    def _sides(self, count: int) -> list[int]:
        backward = set(self.backward or ())
        return [int(n in backward) for n in range(count)]

    def shading(self, expansions: int | None) -> dict[Position, str]:
        steps = self.trace[:expansions]
        first = max((n for n in self.rounds if n < len(steps)), default=0)
        sided = [*zip(steps, self._sides(len(steps)), strict=True)][first:]
        return {cell_of(step.state): "-+"[side] for step, side in sided}

    def narration(self) -> Iterator[str]:
        if not (self.rounds or self.backward):
            yield from super().narration()
            return
        rounds = {step: n for n, step in enumerate(self.rounds, 1)}
        for n, side in enumerate(self._sides(len(self.trace))[: self.bad_step]):
            if n in rounds:
                yield f"Round {rounds[n]}"
            step = self.trace[n]
            verb = "expand"
            if side:
                verb = "expand backwards"
            found = around([label(state) for state, _ in step.opened], room=8) or "nothing new"
            yield one_line(f"{n + 1:>4}. {verb} {label(step.state)}, which generates {found}")

    def details(self) -> Facts:
        in_table = (self.rounds or self.backward) and self.bad_step is None
        return [fact for fact in super().details() if not (in_table and fact[0] == "Your order")]

    def world(self, numbers: dict[Key, int]) -> Scene:
        return {**super().world(numbers), "measure": self.measure, "rounds": self.rounds}

    def scenes(self) -> list[Scene]:
        if self.backward is None:
            return super().scenes()
        sided = list(zip(self.trace, self._sides(len(self.trace)), strict=True))
        scenes = []
        for side, title in enumerate(("from the start", "from the goal")):
            half = replace(self, trace=[step for step, one in sided if one == side], backward=None)
            if half.trace or not side:
                scenes += [{**scene, "title": title} for scene in half.scenes()]
        return scenes


def _steps(
    space: Space, states: Sequence[Key], ranked: bool = True
) -> tuple[list[Step], dict[Key, float]]:
    """One pass from the start of `space`, and the least g that it found for each state.

    If it is `ranked`, g counts actions and is shown on the frontier.
    """
    g: dict[Key, float] = {space.start: 0}
    steps = []
    for state in states:
        opened: list[tuple[Key, float | None]] = []
        for child, _, cost in space.moves[state]:
            if ranked:
                cost = 1
            total = g.get(state, 0) + cost
            if total >= g.get(child, math.inf):
                continue
            g[child] = total
            if ranked:
                opened.append((child, total))
            else:
                opened.append((child, None))
        steps.append(Step(state, opened))
    return steps, g
