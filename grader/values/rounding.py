"""How far from the solution's result a float near 0 may be.

Near 0, no relative tolerance helps: the mean of 0.1, 0.2 and -0.3 is 1.9e-17 or 9.3e-18, by the
order of the sum. No fixed absolute one does either, as 1e-17 may be the very answer. What tells the
two apart is how the solution's result moves when the last digits of its input move. What is left
of a cancellation changes wholly, and a true small value hardly changes.
"""

import math
from collections.abc import Callable
from random import Random

from grader.values.comparing import CLOSE, Tolerance
from grader.values.literals import parts

NUDGE = 1e-13
"""The relative change of the input, which is some hundreds of times one rounding."""
NOISE = 1e-14
"""What rounding leaves of a sum that should be 0, relative to the largest term."""
SMALLEST_NOISE = 1e-18
NEAR_ZERO = 1e-3
"""Relative to the largest number. Above this, the relative tolerance covers all rounding."""


def tolerance_for(given: object, expected: object, solve_nudged: Callable[[], object]) -> Tolerance:
    """The default tolerance for one result.

    `solve_nudged` returns the solution's result for `nudged(given)`, or None if it has none.
    """
    results = _numbers(expected)
    scale = max(map(abs, _numbers(given) + results), default=0) or 1
    small = [n for n, number in enumerate(results) if abs(number) < NEAR_ZERO * scale]
    if not small:
        return CLOSE
    moved = _numbers(solve_nudged())
    allowed = 0.0
    if len(moved) == len(results):
        shift = max(abs(moved[n] - results[n]) for n in small)
        allowed = min(shift, CLOSE.relative * scale)
    if 0 in results:
        allowed = max(allowed, NOISE * _zero_scale(scale, results))
    if not allowed and any(SMALLEST_NOISE < abs(number) < NOISE for number in results):
        allowed = NOISE  # The nudge showed nothing, and this is the size of a rounding error.
    return CLOSE._replace(absolute=allowed)


def _zero_scale(scale: float, results: list[float]) -> float:
    """The room around a 0 must not swallow a true small value that stands beside it."""
    smallest = min((abs(number) for number in results if number), default=math.inf)
    return min(scale, smallest / NOISE / 1000)


def nudged(given: object) -> object:
    """The same input with other last digits: in its floats, or if it has none, in its ints."""
    random = Random(0)
    kind: type = int
    if any(type(part) is float for part in parts(given)):
        kind = float

    def nudge(value: object) -> object:
        if isinstance(value, list | tuple):
            return type(value)(map(nudge, value))
        if isinstance(value, dict):
            return {key: nudge(item) for key, item in value.items()}
        if isinstance(value, int | float) and type(value) is kind and 0 < abs(value) < 1e300:
            return value * (1 + NUDGE * random.uniform(0.1, 1))
        return value

    return nudge(given)


def has_floats(value: object) -> bool:
    return any(isinstance(part, float | complex) for part in parts(value))


def _numbers(value: object) -> list[float]:
    found: list[float] = []
    for part in parts(value):
        if isinstance(part, complex):
            found += [part.real, part.imag]
        elif isinstance(part, int | float) and not isinstance(part, bool):
            found.append(part)
    return [number for number in found if abs(number) < 1e300]
