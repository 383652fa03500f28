"""Run a local search many times, and count what it yields."""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random

from msgspec import Struct

from grader.api import Schedule, State
from grader.authoring import OverBudget, Request, Submission, WrongResult, allow_recursion, named
from grader.search.common.run_worker import (
    Group,
    Runs,
    WatchedRuns,
    counted_runs,
    read_group,
    read_state,
    read_yields,
    watching_chance,
)
from grader.worlds.landscapes import Chessboard, Line, build_landscape

DEEPEST = 2000
"""Recursion gets no room for more steps than this, as a chain of generators takes quadratic time."""
T_BELOW_ONE = "Your code calls schedule(t) with"


class Landscape:
    """It ends a search that goes on and on without yielding. Students see its name in errors."""

    def __init__(self, landscape: Line | Chessboard, calls: int) -> None:
        self.value: Callable[[State], float] = landscape.value
        self._neighbours: Callable[[State], list[State]] = landscape.neighbours
        self._calls = calls

    def neighbours(self, state: State) -> list[State]:
        self._calls -= 1
        if self._calls < 0:
            raise OverBudget
        return self._neighbours(state)

    def __getattr__(self, name: str) -> object:
        raise AttributeError(f"A Landscape has no {name!r}. Use `value` or `neighbours`.")

    def __repr__(self) -> str:
        return "<the landscape>"


# As Python's own error messages should call it.
Line.value.__qualname__ = Chessboard.value.__qualname__ = "Landscape.value"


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

    def answer(self, submission: Submission) -> WatchedRuns:
        return watching_chance(partial(self._runs, submission), self.seed)

    def _runs(self, submission: Submission, random: Random) -> Runs:
        search = submission.find("local_search", self.function)
        landscape = self.spec.build()
        budget = self.budget
        states = [landscape.state(start) for start in self.starts]
        calls = 100 * budget + 10 * len(states) * max(budget, len(self.spec.values))
        if "restart" in self.function:
            first = None
        else:
            first = self.starts

        def read_beam(item: object) -> Group:
            return tuple(sorted(read_group(landscape, item, "A beam")))

        def read_one(item: object) -> Group:
            return (read_state(landscape, item, "It yields"),)

        if "beam" in self.function:
            read = read_beam
        else:
            read = read_one

        watched = Landscape(landscape, calls)
        drawn: list[State] = []
        arguments = self._arguments(states, drawn)

        def run() -> tuple[Group, ...]:
            watched._calls = calls
            drawn.clear()
            result = search(watched, *arguments(), random)
            yields = read_yields(result, budget, read, first)
            if len(drawn) > len(states) == len(yields):
                raise WrongResult(
                    f"Your code calls draw() {len(drawn)} times, but `climbs` is {len(states)}. "
                    "Call it exactly once for each climb."
                )
            return yields

        too_deep = isinstance(self.setting, tuple) and len(self.setting) > DEEPEST
        if too_deep:
            allow_recursion(0)
        else:
            allow_recursion(budget)
        try:
            return counted_runs(run, self.trials, budget)
        except OverBudget:
            raise WrongResult(
                "The search does not end. The grader stopped it after it had asked for neighbours "
                f"{calls:,} times."
            ) from None

    def _arguments(
        self, states: Sequence[State], drawn: list[State]
    ) -> Callable[[], tuple[object, ...]]:
        """Gives those between the landscape and `random`. A list is new for each run."""
        if "beam" in self.function:
            return lambda: (list(states), self.setting)
        same: tuple[object, ...] = states[0], self.setting
        if isinstance(self.setting, tuple):
            same = states[0], _schedule(self.setting)
        elif self.function == "stochastic_hill_climbing":
            same = (states[0],)
        elif self.function == "random_restart_hill_climbing":
            same = _draw(states, drawn), len(states)
        return lambda: same


def _schedule(temperatures: Sequence[float]) -> Schedule:
    @named
    def schedule(t: int) -> float:
        if t < 1:
            raise WrongResult(f"{T_BELOW_ONE} t = {t}. The first step has t = 1.")
        if t <= len(temperatures):
            return temperatures[t - 1]
        return 0

    return schedule


def _draw(states: Sequence[State], drawn: list[State]) -> Callable[[], State]:
    @named
    def draw() -> State:
        drawn.append(states[len(drawn) % len(states)])
        return drawn[-1]

    return draw
