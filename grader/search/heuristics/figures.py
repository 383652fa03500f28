"""A heuristic's values in a maze, as a counterexample and as its drawings."""

import re
from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct

from grader.authoring import Facts, Scene, around, number
from grader.search.common.route_figures import RouteExample, cell_of, maze_picture, maze_scene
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
            truth = "" if estimate.true_cost is None else f", h* = {number(estimate.true_cost)}"
            left = around([label(cell) for cell in estimate.remaining], room=6) or "nothing"
            state = f", left: {left}"
            if self.states:
                state = f", your state: {self.states[n]}" if self.states[n] else ""
            facts.append((f"At {label(estimate.position)}", f"h = {estimate.h}{truth}{state}"))
        return facts

    def page_details(self) -> Facts:
        return self.details() if self.states else []

    def assets(self) -> Sequence[Path]:
        return *super().assets(), Path(__file__).with_name("estimates.js")

    def scenes(self) -> list[Scene]:
        return [*map(self._scene, self.estimates)] or super().scenes()

    def _scene(self, estimate: Estimate) -> Scene:
        first = estimate is self.estimates[0]
        truth = [] if estimate.true_cost is None else [("h*", number(estimate.true_cost))]
        edge = "From this state" if first else "One move later"
        return {
            "type": "estimate",
            "title": edge if len(self.estimates) > 1 else "The state at fault",
            "maze": {
                **maze_scene(self.input),
                "start": estimate.position,
                **({} if self.states else {"dots": estimate.remaining}),
            },
            "way": self.path if first else [self.estimates[0].position, estimate.position],
            "numbers": [("your h", estimate.h), *truth],
        }
