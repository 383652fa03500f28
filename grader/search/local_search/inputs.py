"""Seeded landscapes."""

from collections.abc import Iterator
from itertools import cycle, islice
from random import Random
from typing import Any

from grader.search.common.queens import random_board
from grader.search.common.run_check import SCALES

FAR = 2.0**39
"""Values this far from 0 differ by less than a relative tolerance would notice."""


def random_landscape(random: Random, progress: float, starts: int) -> dict[str, Any]:
    """Draw a case's keys: now and then eight queens, else hills with plateaus and shoulders."""
    if progress > 0.95:
        boards = {random_board(random) for _ in range(starts)}
        return {"queens": 8, "starts": tuple(sorted(boards))}
    heights = [random.randint(-6, 3)]
    steps = random.choice(((0, 0, 0, 1, 1, 2), (0, 0, 0, -1, -1, -2), (-3, -2, -1, 0, 1, 2, 3)))
    for _ in range(starts + 1 + int(12 * progress)):
        heights.append(heights[-1] + random.choice(steps))
    if random.random() < 0.3:
        random.shuffle(heights)
    unit = random.choice((1, 1, 1 / 8))
    return {
        "values": tuple(height * unit for height in heights),
        "reach": random.choice((1, 1, 2, 3)),
        "starts": tuple(random.sample(range(len(heights)), starts)),
    }


def extreme_landscapes(random: Random, starts: int) -> Iterator[tuple[dict[str, Any], float]]:
    """Tiny, huge and nearly equal values, then wide lines and boards. Each comes with its unit."""
    shifts = [(unit, offset) for unit in SCALES for offset in (-64 * unit, 0, 64 * unit)]
    for unit, offset in [*shifts, *[(1, FAR), (1, -FAR)] * 3]:
        keys = random_landscape(random, 0.4, random.randint(1, starts))
        values = [unit * random.randint(-4, 4) + offset for _ in keys["values"]]
        yield keys | {"values": tuple(values)}, unit
    for _ in range(4):
        places = tuple(random.sample(range(15, 45), starts))
        yield {"values": tuple(random.sample(range(60), 60)), "reach": 20, "starts": places}, 1
    for size in (4, 5, 6):
        boards = {random_board(random, size) for _ in range(starts)}
        yield {"queens": size, "starts": tuple(sorted(boards))}, 1


def small_line(random: Random, unit: float, places: int) -> tuple[float, ...]:
    """Values above 0, for inputs whose outcomes are counted.

    Only their order is left to chance, so that under every seed some are equal and some far apart.
    """
    values = [*islice(cycle((0.25, 3, 1, 3, 0.25, 2, 0.5, 1.5)), places)]
    return tuple(unit * value for value in random.sample(values, places))
