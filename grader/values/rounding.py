"""How far from the solution's result a float near 0 may be.

Near 0, no relative tolerance helps: the mean of 0.1, 0.2 and -0.3 is 1.9e-17 or 9.3e-18, by the
order of the sum. No fixed absolute one does either, as 1e-17 may be the very answer. What tells the
two apart is how the solution's result moves when the last digits of its input move. What is left
of a cancellation changes wholly, and a true small value hardly changes.
"""

import ast
import math
from collections.abc import Callable
from random import Random
from typing import Any

from grader.values.comparing import CLOSE, Tolerance
from grader.values.literals import parts
from grader.values.structures import Expression

NUDGE = 1e-13
"""The relative change of the input, which is some hundreds of times one rounding."""
NOISE = 1e-14
"""What rounding leaves of a sum that should be 0, relative to the largest term."""
SMALLEST_NOISE = 1e-18
LARGEST_SHIFT = 1e-3
MAX_NUDGES = 3
"""By chance, one nudge may leave even a rounding error as it was."""
NEAR_ZERO = 1e-3
"""Relative to the largest number. Above this, the relative tolerance covers all rounding."""


def tolerance_for(given: object, expected: object, solve: Callable[[Any], object]) -> Tolerance:
    """The default tolerance for one result.

    `solve` returns the solution's result for another input, or None if it has none.
    """
    results = _numbers(expected)
    scale = max(map(abs, _numbers(given) + results), default=0) or 1
    small = {n: number for n, number in enumerate(results) if abs(number) < NEAR_ZERO * scale}
    shifts = dict.fromkeys(small, 0.0)
    for seed in range(MAX_NUDGES):
        if all(shifts.values()):
            break
        moved = _numbers(solve(_nudged(given, Random(seed))))
        if len(moved) != len(results):
            break
        for n, number in small.items():
            shifts[n] = max(shifts[n], abs(moved[n] - number))
    allowed = 0.0
    for n, number in small.items():
        if not number:
            allowed = max(allowed, NOISE * _zero_scale(scale, results))
        allowed = max(allowed, _rounding_error(number, shifts[n], scale))
    return CLOSE._replace(absolute=allowed)


def _rounding_error(number: float, shift: float, scale: float) -> float:
    """How wrong the solution's own number may be, given how far a nudge has shifted it."""
    is_jump = shift > min(CLOSE.relative * scale, LARGEST_SHIFT)  # It took another branch.
    if shift and not is_jump:
        if number and shift > abs(number) / 100:  # It is nothing but rounding.
            return max(shift, NOISE * scale)
        return shift
    if SMALLEST_NOISE < abs(number) < NOISE:  # The nudge showed nothing, so go by the size.
        return NOISE
    return 0


def _zero_scale(scale: float, results: list[float]) -> float:
    """The room around a 0 must not swallow a true small value that stands beside it."""
    smallest = min((abs(number) for number in results if number), default=math.inf)
    return min(scale, smallest / NOISE / 1000)


def _nudged(given: object, random: Random) -> object:
    """The same input with other last digits: in its floats, or if it has none, in its ints."""
    kind: type = int
    if any(type(part) is float for part in parts(given)):
        kind = float

    def nudge(value: object) -> object:
        if isinstance(value, Expression):
            return _with_numbers_changed(value, nudge)
        if isinstance(value, list | tuple):
            return type(value)(map(nudge, value))
        if isinstance(value, dict):
            return {key: nudge(item) for key, item in value.items()}
        if isinstance(value, int | float) and type(value) is kind and 0 < abs(value) < 1e300:
            return value * (1 + NUDGE * random.uniform(0.1, 1))
        return value

    return nudge(given)


def _with_numbers_changed(expression: Expression, change: Callable[[Any], Any]) -> Expression:
    """An int outside a list is left alone, as it is likely a size."""
    tree = ast.parse(f"({expression.source}\n)", mode="eval")
    for node in ast.walk(tree):
        numbers: list[Any] = []
        if isinstance(node, ast.List):
            numbers = [getattr(item, "operand", item) for item in node.elts]  # -1 is an operation.
            numbers = [one for one in numbers if type(getattr(one, "value", None)) is int]
        elif isinstance(node, ast.Constant) and isinstance(node.value, float):
            numbers = [node]
        for number in numbers:
            number.value = change(number.value)
    return Expression(ast.unparse(tree))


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
