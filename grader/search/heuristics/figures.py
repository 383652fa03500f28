"""A heuristic's values in a maze, as a counterexample and as its drawings."""

import re
from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct

from grader.authoring import Facts, Scene, around, number
from grader.search.common.maze_figures import cell_of, maze_picture, maze_scene
from grader.search.common.route_figures import RouteExample
from grader.search.common.spaces import label


class Estimate(Struct, frozen=True):
    """A heuristic's value at a state, as text since it may be infinite, beside the true cost."""

    position: tuple[int, int]
    remaining: list[tuple[int, int]]
    h: str
    true_cost: float | None = None


class EstimateExample(RouteExample):
    """`plan` and `path` lead to the state at fault."""

    estimates: list[Estimate] = []
    """The state at fault, or both ends of the edge at fault."""
    states: list[str] = []
    """For a class of the course's own: the same states, as the submission prints them."""

    def picture(self) -> list[str]:
        if not self.estimates:
            return super().picture()
        here, *there = self.estimates
        rows = [re.sub("[^%]", " ", row) for row in self.input["layout"].splitlines()]
        marks = dict.fromkeys(here.remaining, ".")
        meanings = {"P": "Pacman in the state at fault", "X": "one step on"}
        if self.states:  # What is left is unknown, so this is the maze as it was at the start.
            rows = self.input["layout"].replace("P", "S").splitlines()
            marks = {(x, y): "*" for x, y in map(cell_of, self.path) if rows[-1 - y][x] == " "}
            meanings["*"] = "the way there from S, with the maze as it was at the start"
        marks |= {here.position: "P", **{estimate.position: "X" for estimate in there}}
        return maze_picture(rows, marks, here.position, meanings)

    def details(self) -> Facts:
        facts = []
        if self.plan:
            facts.append(("Reached by", f"{around(self.plan)}, from {label(self.path[0])}"))
        for n, estimate in enumerate(self.estimates):
            text = f"h = {estimate.h}"
            if estimate.true_cost is not None:
                text += f", h* = {number(estimate.true_cost)}"
            if not self.states:
                left = around([label(cell) for cell in estimate.remaining], room=6)
                text += f", left: {left or 'nothing'}"
            elif self.states[n]:
                text += f", your state: {self.states[n]}"
            facts.append((f"At {label(estimate.position)}", text))
        return facts

    def page_details(self) -> Facts:
        if self.states:
            return self.details()
        return []

    def assets(self) -> Sequence[Path]:
        return *super().assets(), Path(__file__).with_name("estimates.js")

    def scenes(self) -> list[Scene]:
        if not self.estimates:
            return super().scenes()
        here = self.estimates[0]
        first = self._scene(here, "The state at fault", self.path)
        first["expected"] = self._expected()
        if len(self.estimates) == 1:
            return [first]
        there = self.estimates[1]
        return [first, self._scene(there, "One move later", [here.position, there.position])]

    def _scene(self, estimate: Estimate, title: str, way: Sequence[object]) -> Scene:
        maze = {**maze_scene(self.input), "start": estimate.position}
        if not self.states:
            maze["dots"] = estimate.remaining
        scene: Scene = {"type": "estimate", "title": title, "maze": maze, "way": way}
        scene["h"] = estimate.h
        if estimate.true_cost is not None:
            scene["trueCost"] = number(estimate.true_cost)
        return scene

    def _expected(self) -> str:
        """Say what h may be at the state at fault."""
        here = self.estimates[0]
        if len(self.estimates) > 1:
            return f"at most {self.estimates[1].h} + the move's cost"
        if here.true_cost is None:
            return "a finite number, 0 or more"
        if 0 <= float(here.h) <= here.true_cost:
            return "the same value each time"
        if here.true_cost == 0:
            return "0"
        return f"from 0 to {number(here.true_cost)}"
