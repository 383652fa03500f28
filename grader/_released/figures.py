"""The released counterexample, and the released ways to draw one."""

from collections.abc import Sequence
from pathlib import Path

import msgspec

from grader._released.names import KINDS
from grader.counterexample import Counterexample as Example
from grader.counterexample import Facts, Scene
from grader.demo import Trial
from grader.figures import Figure, Tally
from grader.reports.figures import draw_figure
from grader.topics.common.route_figures import RouteExample
from grader.topics.common.run_figures import Board, Valued


class Counterexample(RouteExample):
    """It has the fields of all the built-in topics, and is drawn by the one whose fields it uses."""

    estimates: list[object] = []
    yields: list[list[Valued]] = []
    bad_yield: int | None = None
    landscape: list[float] = []
    boards: list[Board] = []
    game: list[object] = []
    tallies: list[Tally] = []

    def _today(self) -> Example:
        uses = {
            "agent": self.game,
            "heuristic": self.estimates,
            "genetic": self.yields or self.landscape or self.boards or self.tallies,
            "corners_problem": self.input.get("kind") == "corners_problem",
            "search": self.plan is not None or self.input.keys() & {"graph", "layout"},
        }
        kind = next((KINDS[kind] for kind in uses if uses[kind]), None)
        return msgspec.convert(msgspec.to_builtins(self), getattr(kind, "EXAMPLE", Example))

    def picture(self) -> list[str]:
        return self._today().picture()

    def details(self) -> Facts:
        return self._today().details()

    def page_details(self) -> Facts:
        return self._today().page_details()

    def scenes(self) -> list[Scene]:
        return self._today().scenes()

    def assets(self) -> Sequence[Path]:
        return self._today().assets()

    def all_figures(self) -> list[Figure]:
        return self._today().all_figures()


def scenes(example: Example) -> list[Scene]:
    return example.scenes()


def blocks(example: Example) -> list[list[str]]:
    return [
        block for block in (example.picture(), *map(draw_figure, example.all_figures())) if block
    ]


class Film:
    def __init__(self, trials: Sequence[Trial]) -> None:
        animations = (demo.animation(trials) for demo in KINDS.demos())
        self.reels = [animation for animation in animations if animation]
        self.steps, self.moves = [n for one in self.reels for _, n in one.phases][:2] or (0, 0)

    def frame(self, columns: int, rows: int | None = None, time: int | None = None) -> list[str]:
        return self.reels[0].frame(columns, rows, time)


def bad_state(example: RouteExample) -> object:
    return RouteExample.bad_state(example)
