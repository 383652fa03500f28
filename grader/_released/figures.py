"""The released counterexample, and the released ways to draw one."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from grader._released.names import KINDS
from grader.counterexample import Counterexample as Example
from grader.counterexample import Facts, Scene
from grader.demo import Trial
from grader.figures import Figure, Tally
from grader.reports.figures import draw_figure
from grader.topics.common.route_figures import RouteExample, Solution
from grader.topics.common.run_figures import Board, Valued
from grader.worlds.maze import Maze


class _ByKeyword(RouteExample, kw_only=True):
    """Inherited fields cannot change places, so these leave the order to the released ones."""

    facts: Facts = []
    figures: list[Figure] = []
    reference: Solution | None = None
    yields: list[list[Valued]] = []
    bad_yield: int | None = None
    landscape: list[float] = []
    boards: list[Board] = []
    game: list[object] = []
    tallies: list[Tally] = []


class Counterexample(_ByKeyword):
    """It has the fields of all the built-in topics, and is drawn by the one whose fields it uses."""

    estimates: list[object] = []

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


class Reel(NamedTuple):
    name: str
    example: Any
    maze: Maze


class Film:
    def __init__(self, trials: Sequence[Trial]) -> None:
        examples: list[tuple[str, Any]] = [(n, e) for n, o in trials if (e := o.counterexample)]
        self.reels = [
            Reel(n, e, Maze(e.input["layout"])) for n, e in examples if "layout" in e.input
        ]
        self.steps = max((len(e.trace) for _, e in examples), default=0)
        self.moves = max((len(e.path or e.game) - 1 for _, e in examples), default=0)

    def frame(self, columns: int, rows: int | None = None, time: int | None = None) -> list[str]:
        trials = [
            Trial.ended(name, e._today() if isinstance(e, Counterexample) else e, "")
            for name, e, _ in self.reels
        ]
        animations = [one for demo in KINDS.demos() if (one := demo.animation(trials))]
        return animations[0].frame(columns, rows, time)


def bad_state(example: RouteExample) -> object:
    return RouteExample.bad_state(example)
