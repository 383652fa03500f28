"""Run a local search many times, and count what it yields."""

from collections.abc import Callable, Sequence
from itertools import cycle
from random import Random

from msgspec import Struct

from grader.api import Schedule, State
from grader.authoring import OverBudget, Request, Submission, WrongResult, allow_recursion, named
from grader.topics.common.worker import (
    Group,
    Runs,
    counted_runs,
    read_group,
    read_state,
    read_yields,
)
from grader.worlds.landscapes import Chessboard, Line, build_landscape


class Landscape:
    """It ends a search that goes on and on without yielding. Students see its name in errors."""

    def __init__(self, landscape: Line | Chessboard, calls: int) -> None:
        self._value: Callable[[State], float] = landscape.value
        self._neighbours: Callable[[State], list[State]] = landscape.neighbours
        self._calls = calls

    def value(self, state: State) -> float:
        return self._value(state)

    def neighbours(self, state: State) -> list[State]:
        self._calls -= 1
        if self._calls < 0:
            raise OverBudget
        return self._neighbours(state)

    def __getattr__(self, name: str) -> object:
        raise AttributeError(f"A Landscape has no {name!r}. Use `value` or `neighbours`.")

    def __repr__(self) -> str:
        return "<the landscape>"


class LandscapeSpec(Struct, frozen=True):
    values: tuple[float, ...]
    reach: int
    queens: int | None

    def build(self) -> Line | Chessboard:
        return build_landscape(self.values, self.reach, self.queens)


class LocalSearch(Request, frozen=True):
    function: str
    spec: LandscapeSpec
    starts: tuple[int, ...]
    setting: int | tuple[float, ...]
    """The function's own parameter: a cap, the temperatures or the rounds."""
    seed: int
    trials: int
    budget: int

    def answer(self, submission: Submission) -> Runs:
        search, random = submission.find("local_search", self.function), Random(self.seed)
        landscape, budget = self.spec.build(), self.budget
        states = [landscape.state(start) for start in self.starts]
        calls = 100 * budget + 10 * len(states) * max(budget, len(self.spec.values))
        first = None if "restart" in self.function else self.starts

        def read(item: object) -> Group:
            if "beam" in self.function:
                return tuple(sorted(read_group(landscape, item, "A beam")))
            return (read_state(landscape, item, "It yields"),)

        def run() -> tuple[Group, ...]:
            result = search(Landscape(landscape, calls), *self._arguments(states), random)
            return read_yields(result, budget, read, first)

        allow_recursion(budget)
        try:
            return counted_runs(run, self.trials, budget)
        except OverBudget:
            raise WrongResult(
                "The search does not end: it was cut off after asking for neighbours "
                f"{calls:,} times."
            ) from None

    def _arguments(self, states: Sequence[State]) -> tuple[object, ...]:
        """Those between the landscape and `random`."""
        if isinstance(self.setting, tuple):
            return states[0], _schedule(self.setting)
        if self.function == "stochastic_hill_climbing":
            return (states[0],)
        if self.function == "random_restart_hill_climbing":
            return _draw(states), len(states)
        return list(states) if "beam" in self.function else states[0], self.setting


def _schedule(temperatures: Sequence[float]) -> Schedule:
    @named
    def schedule(t: int) -> float:
        if t < 1:
            raise WrongResult(f"The schedule was asked for t = {t}. The first step has t = 1.")
        return temperatures[t - 1] if t <= len(temperatures) else 0

    return schedule


def _draw(states: Sequence[State]) -> Callable[[], State]:
    upcoming = cycle(states)

    @named
    def draw() -> State:
        return next(upcoming)

    return draw
