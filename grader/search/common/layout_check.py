"""What the kinds of case that take one layout, written or generated, have in common."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from random import Random

from msgspec.structs import replace

from grader.authoring import Check, Generate, Invalid
from grader.search.common import mazes
from grader.search.common.layouts import read_layout
from grader.search.common.route_figures import RouteExample, Solution
from grader.worlds.maze import Maze


class LayoutCheck(Check, frozen=True, kw_only=True):
    layout: str = ""
    generate: Generate | None = None

    EXAMPLE = RouteExample
    MEASURED = Solution

    @cached_property
    def maze(self) -> Maze:
        return Maze(self.layout)

    def needs_corners(self) -> bool:
        return False

    def random_layout(self, random: Random) -> str:
        if self.needs_corners():
            return mazes.corners_layout(random)
        # Some heuristics go wrong only with many dots. In a tight space those stay cheap to check.
        if (roll := random.random()) < 0.07:
            return mazes.corridor(random)
        if roll < 0.25:
            return mazes.food_layout(random, dots=(5, 5, 6), largest=4)
        return mazes.food_layout(random)

    def is_fair(self) -> bool:
        """Whether the layout keeps the promises that the stub makes."""
        if self.needs_corners():
            return mazes.has_corners(self.maze)
        return mazes.is_connected(self.maze, self.maze.food)

    def prepared(self, layouts: Path) -> Check:
        if bool(self.layout) == bool(self.generate):
            raise Invalid("Give the case either a `layout` or `generate`, and not both.")
        if self.generate:
            return self
        case = replace(self, layout=str(read_layout(self.layout, layouts)))
        if not case.is_fair():
            if self.needs_corners():
                what = "four distinct, open corners"
            else:
                what = "every dot"
            raise Invalid(f"Pacman must be able to reach {what}. Open a way there.", "layout")
        return case

    def generated(self, random: Random) -> Sequence[Check]:
        if not self.generate:
            return ()
        found: dict[str, None] = {}
        count = self.generate.count
        for _ in range(3 * count):  # Tiny layouts repeat.
            if len(found) < count:
                found[self.random_layout(random)] = None
        return [replace(self, layout=layout, generate=None) for layout in sorted(found, key=len)]

    def smaller(self) -> Iterator[Check]:
        for layout in mazes.smaller(self.maze):
            case = replace(self, layout=layout)
            if self.needs_corners() and case.is_fair():  # Each corner is drawn with a dot.
                maze = case.maze
                yield replace(self, layout=mazes.draw(maze.cells, maze.start, maze.corners))
            elif case.is_fair():
                yield case

    def complexity(self) -> tuple[float, ...]:
        return mazes.complexity(self.maze)

    def demands(self) -> set[str]:
        on_corner = self.needs_corners() and self.maze.start in self.maze.corners
        if on_corner:
            return {"start_on_corner"}
        return set()
