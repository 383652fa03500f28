"""Read what a generator yields, and count the runs that are alike."""

import random as global_random
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from random import Random
from types import GeneratorType
from typing import Annotated, Any

from msgspec import Meta

from grader.authoring import WrongResult, describe
from grader.worlds.landscapes import Chessboard, Line

MAX_GROUP = 1000
MAX_DIGITS = 16
"""Of the number of a state. A crossover that joins both parents whole gives that many."""
Trials = Annotated[int, Meta(ge=1, le=20_000)]
Group = Annotated[
    tuple[Annotated[int, Meta(ge=0, le=10**MAX_DIGITS)], ...], Meta(max_length=MAX_GROUP)
]
"""The numbers of the states in one yield."""
Runs = list[tuple[tuple[Group, ...], Trials]]
"""Each distinct run, as its yields, and how many trials gave it."""
WatchedRuns = tuple[Runs, bool, bool]
"""With them: whether the global generator was used, and whether any generator was seeded."""


def counted_runs(run: Callable[[], tuple[Group, ...]], trials: int, budget: int) -> Runs:
    counts: dict[tuple[Group, ...], int] = {}
    for _ in range(trials):
        latest = run()
        counts[latest] = counts.get(latest, 0) + 1
        if len(latest) > budget:  # It has failed, and each further trial would be as long.
            break
    return list(counts.items())


_seeds: list[object] = []


def _seed_globally(
    *seed: Any, seed_it: Callable[..., None] = global_random.seed, **named: Any
) -> None:
    _seeds.append(seed)
    seed_it(*seed, **named)


class _WatchedRandom(Random):
    def seed(self, *seed: Any, **named: Any) -> None:
        _seeds.append(seed)
        super().seed(*seed, **named)


_WatchedRandom.__name__ = "Random"  # As Python's own error messages should call it.


def watching_chance(runs: Callable[[Random], Runs], seed: int) -> WatchedRuns:
    """Make the runs, and notice where their chance comes from."""
    random = _WatchedRandom(seed)
    before = global_random.getstate()
    usual = global_random.seed
    _seeds.clear()
    global_random.seed = _seed_globally
    try:
        return runs(random), global_random.getstate() != before, bool(_seeds)
    finally:
        global_random.seed = usual


def read_yields(
    result: object, budget: int, read: Callable[[object], Group], first: Sequence[int] | None
) -> tuple[Group, ...]:
    """Read what a function yields.

    A list of all the yields will do too. Any other list is an answer that was returned in their
    place.
    """
    if isinstance(result, (GeneratorType, Iterator)):  # The first is far quicker to test for.
        return tuple(map(read, islice(result, budget + 1)))
    if isinstance(result, Iterable):
        with suppress(WrongResult):
            run = read_yields(iter(result), budget, read, first)
            if run and (first is None or sorted(run[0]) == sorted(first)):
                return run
    raise WrongResult(
        f"The function returns {describe(result)}. It must be a generator: use `yield`."
    )


def read_group(landscape: Line | Chessboard, group: object, what: str) -> Group:
    if type(group) is list:
        try:
            return tuple(map(landscape.number, group[:MAX_GROUP]))
        except ValueError:
            pass  # The slower way below names the item at fault.
    if not isinstance(group, Iterable):
        raise WrongResult(f"{what} is {describe(group)}. It must be a list of states.")
    holds = f"{what} holds"
    return tuple([read_state(landscape, state, holds) for state in islice(group, MAX_GROUP)])


def read_state(landscape: Line | Chessboard, state: object, what: str = "It returns") -> int:
    try:
        return landscape.number(state)
    except ValueError:
        shape = "Give a state just as the landscape gave it, with nothing added."
        if isinstance(landscape, Chessboard):
            shape = f"A board is {landscape.size} whole numbers, each from 1 to {landscape.size}."
            if isinstance(state, tuple | list) and len(state) != landscape.size:
                shape += f" This one has {len(state):,}."
        raise WrongResult(f"{what} {describe(state)}, which is not a state. {shape}") from None
