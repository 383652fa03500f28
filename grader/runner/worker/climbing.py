"""Run local searches and the genetic operators many times, and count what they give."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import cycle, islice
from random import Random
from typing import Any

from grader.api import State
from grader.runner.worker.naming import named
from grader.runner.worker.searching import OverBudget, allow_recursion
from grader.runner.worker.submission import Submission, WrongResult
from grader.runner.worker.values import as_number, describe
from grader.worlds.landscapes import Chessboard, Line, build_landscape

Run = tuple[tuple[int, ...], ...]
"""For each yield, the numbers of its states."""
Runs = list[tuple[Run, int]]
MAX_GROUP = 1000
BOARD = Chessboard()


class Landscape:
    """It ends a search that goes on and on without yielding. Students see its name in errors."""

    def __init__(self, landscape: Any, calls: int) -> None:
        self._value, self._neighbours, self._calls = landscape.value, landscape.neighbours, calls

    def value(self, state: State) -> Any:
        return self._value(state)

    def neighbours(self, state: State) -> Any:
        self._calls -= 1
        if self._calls < 0:
            raise OverBudget
        return self._neighbours(state)

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(f"A Landscape has no {name!r}. Use `value` or `neighbours`.")

    def __repr__(self) -> str:
        return "<the landscape>"


def local_search(
    submission: Submission,
    function: str,
    spec: dict[str, Any],
    starts: list[int],
    setting: Any,
    seed: int,
    trials: int,
    budget: int,
) -> Runs:
    """`setting` is the function's own parameter: a cap, the temperatures or the rounds."""
    search, random = submission.find("local_search", function), Random(seed)
    landscape = build_landscape(**spec)
    states = [landscape.state(start) for start in starts]

    calls = 100 * budget + 10 * len(starts) * max(budget, len(spec["values"]))

    @named
    def schedule(t: int) -> float:
        if t < 1:
            raise WrongResult(f"The schedule was asked for t = {t}. The first step has t = 1.")
        return setting[t - 1] if t <= len(setting) else 0

    def restarts() -> tuple[object, ...]:
        upcoming = cycle(states)

        @named
        def draw() -> State:
            return next(upcoming)

        return draw, len(states)

    arguments: dict[str, Callable[[], tuple[object, ...]]] = {
        "hill_climbing": lambda: (states[0], setting),
        "stochastic_hill_climbing": lambda: (states[0],),
        "random_restart_hill_climbing": restarts,
        "simulated_annealing": lambda: (states[0], schedule),
        "local_beam_search": lambda: (list(states), setting),
        "stochastic_beam_search": lambda: (list(states), setting),
    }

    def read(item: object) -> tuple[int, ...]:
        if "beam" in function:
            return tuple(sorted(_group(landscape, item, "A beam")))
        return (_number(landscape, item, "It yields"),)

    def run() -> Run:
        result = search(Landscape(landscape, calls), *arguments[function](), random)
        return _yields(result, budget, read, None if "restart" in function else starts)

    allow_recursion(budget)
    try:
        return _counted(run, trials, budget)
    except OverBudget:
        raise WrongResult(
            f"The search does not end: it was cut off after asking for neighbours {calls:,} times."
        ) from None


def genetic(
    submission: Submission,
    function: str,
    boards: list[int],
    settings: list[Any],
    seed: int,
    trials: int,
    budget: int,
) -> Runs:
    """An operator's result is sent as a run of one yield."""
    call, random = submission.find("local_search", function), Random(seed)
    population = [BOARD.state(board) for board in boards]

    def run() -> Run:
        if function == "select":
            return ((_number(BOARD, call(list(population), list(settings), random)),),)
        if function == "mutate":
            return ((_number(BOARD, call(population[0], *settings, random)),),)
        if function == "crossover":
            return (_group(BOARD, call(*population, *settings), "The pair of children"),)
        result = call(list(population), *settings, random)
        return _yields(result, budget, lambda item: _group(BOARD, item, "A generation"), boards)

    return _counted(run, trials, budget)


def fitness(submission: Submission, boards: list[int]) -> list[float | str]:
    call = submission.find("local_search", "fitness")
    return [as_number(call(BOARD.state(board)), "The fitness") for board in boards]


def _counted(run: Callable[[], Run], trials: int, budget: int) -> Runs:
    counts: Counter[Run] = Counter()
    for _ in range(trials):
        counts[latest := run()] += 1
        if len(latest) > budget:  # It has failed, and each further trial would be as long.
            break
    return list(counts.items())


def _yields(
    result: object, budget: int, read: Callable[[object], tuple[int, ...]], first: list[int] | None
) -> Run:
    """A list of all the yields will do too. Any other is an answer returned in their place."""
    if isinstance(result, Iterator):
        return tuple([read(item) for item in islice(result, budget + 1)])
    if isinstance(result, Iterable):
        with suppress(WrongResult):
            run = _yields(iter(result), budget, read, first)
            if run and (first is None or sorted(run[0]) == sorted(first)):
                return run
    raise WrongResult(
        f"The function returns {describe(result)}. It must be a generator: use `yield`."
    )


def _group(landscape: Line | Chessboard, group: object, what: str) -> tuple[int, ...]:
    if not isinstance(group, Iterable):
        raise WrongResult(f"{what} is {describe(group)}. It must be a list of states.")
    holds = f"{what} holds"
    return tuple([_number(landscape, state, holds) for state in islice(group, MAX_GROUP)])


def _number(landscape: Line | Chessboard, state: object, what: str = "It returns") -> int:
    try:
        return landscape.number(state)
    except ValueError:
        shape = "Give a state just as the landscape gave it, with nothing added."
        if isinstance(landscape, Chessboard):
            shape = f"A board is {landscape.size} whole numbers, each from 1 to {landscape.size}."
        raise WrongResult(f"{what} {describe(state)}, which is not a state. {shape}") from None
