"""The inputs that `thorough` adds, as the keys of a case."""

from collections.abc import Iterator
from random import Random

from grader.search.common.queens import random_board
from grader.search.common.run_check import LONG, SCALES
from grader.search.genetic.rules import CUTS, ROWS

Keys = Iterator[dict[str, object]]
UNFIT = (11111111, 12345678, 87654321, 88888888)
"""Every pair of their queens attacks."""
SOLVED = (15863724, 84136275)
UNEQUAL_TWINS = (48513716, 26537422, 57413575)
"""Nearly every crossover of two of these has one child that is fitter than the other."""


def boards(random: Random, size: int) -> tuple[int, ...]:
    return tuple(random_board(random) for _ in range(size))


def _fitness(random: Random) -> Keys:
    yield {"boards": (*UNFIT, *SOLVED)}
    yield {"boards": tuple(int("".join(random.sample(ROWS, 8))) for _ in range(30))}


def _select(random: Random) -> Keys:
    for unit in SCALES:
        for size in (2, 5, 150):  # Only one board can be drawn, and it is often the last.
            fitnesses = [0.0] * size
            fitnesses[random.choice((-1, random.randrange(size)))] = unit
            yield {"boards": boards(random, size), "fitnesses": tuple(fitnesses)}
    for unit in (SCALES[0], 1, SCALES[-1]):
        weights = tuple(unit * weight for weight in random.sample((0, 0.5, 1, 3, 8), 5))
        yield {"boards": boards(random, 5), "fitnesses": weights, "trials": 400}
    yield {"boards": boards(random, 2) * 20, "fitnesses": (1, 0) * 10 + (0, 1) * 10, "trials": 200}
    yield {"boards": boards(random, 3), "fitnesses": (1, 99, 100), "trials": 10_000}


def _crossover(random: Random) -> Keys:
    for cut in CUTS:
        yield {"boards": (12345678, 87654321), "cut": cut}
    yield {"boards": boards(random, 1) * 2, "cut": random.choice(CUTS)}


def _mutate(random: Random) -> Keys:
    for board in (*UNFIT[:2], SOLVED[0]):
        yield {"boards": (board,), "rate": random.choice((0.5, 0.75)), "trials": 150}
    yield {"boards": boards(random, 1), "rate": 1, "trials": 1500}


def _loop(random: Random) -> Keys:
    yield {"boards": UNFIT, "generations": 3}
    for size in (8, 21, 121):
        yield {"boards": boards(random, size), "generations": 2}
    yield {"boards": UNFIT, "trials": 100}
    yield {"boards": boards(random, 4), "generations": 3, "trials": 100}
    yield {"boards": (SOLVED[0],) * 21, "rate": 1, "generations": 2, "trials": 25}
    yield {"boards": UNEQUAL_TWINS, "trials": 1500}
    yield {"boards": boards(random, 1), "generations": LONG}


HARDER = {
    "fitness": _fitness,
    "select": _select,
    "crossover": _crossover,
    "mutate": _mutate,
    "genetic_algorithm": _loop,
}
