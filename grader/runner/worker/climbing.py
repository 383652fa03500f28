"""Run local searches and the genetic operators many times, and count what they give."""

from collections import Counter
from collections.abc import Callable, Iterable
from itertools import cycle, islice
from random import Random
from typing import Any

from grader.api import State
from grader.runner.worker.searching import OverBudget
from grader.runner.worker.submission import Submission, WrongResult
from grader.runner.worker.values import as_number, describe
from grader.worlds.landscapes import Chessboard, Line, build_landscape

Run = tuple[tuple[int, ...], ...]
"""For each yield, the numbers of its states."""
Runs = list[tuple[Run, int]]
MAX_GROUP = 1000
BOARD = Chessboard()


class Metered:
    """A landscape that ends a search which goes on and on without yielding."""

    def __init__(self, landscape: Any, calls: int) -> None:
        self.value, self._neighbours, self._calls = landscape.value, landscape.neighbours, calls

    def neighbours(self, state: State) -> Any:
        self._calls -= 1
        if self._calls < 0:
            raise OverBudget
        return self._neighbours(state)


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

    def schedule(t: int) -> float:
        if t < 1:
            raise WrongResult(f"The schedule was asked for t = {t}. The first step has t = 1.")
        return setting[t - 1] if t <= len(setting) else 0

    arguments: dict[str, Callable[[], tuple[object, ...]]] = {
        "hill_climbing": lambda: (states[0], setting),
        "stochastic_hill_climbing": lambda: (states[0],),
        "random_restart_hill_climbing": lambda: (cycle(states).__next__, len(states)),
        "simulated_annealing": lambda: (states[0], schedule),
        "local_beam_search": lambda: (list(states), setting),
        "stochastic_beam_search": lambda: (list(states), setting),
    }

    def run() -> Run:
        yields = _yields(search(Metered(landscape, calls), *arguments[function](), random), budget)
        if "beam" in function:
            return tuple(tuple(sorted(_group(landscape, beam, "A beam"))) for beam in yields)
        return tuple((_number(landscape, state, "It yields"),) for state in yields)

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
        yields = _yields(call(list(population), *settings, random), budget)
        return tuple(_group(BOARD, generation, "A generation") for generation in yields)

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


def _yields(result: object, budget: int) -> Iterable[object]:
    if not isinstance(result, Iterable):
        raise WrongResult(
            f"The function returns {describe(result)}. It must be a generator: use `yield`."
        )
    return islice(result, budget + 1)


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
