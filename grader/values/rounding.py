"""How far from the solution's result a float near 0 may be.

Near 0, no relative tolerance helps: the mean of 0.1, 0.2 and -0.3 is 1.9e-17 or 9.3e-18, by the
order of the sum. No fixed absolute one does either, as 1e-17 may be the very answer. What tells the
two apart is how the solution's result moves when the last digits of its input are nudged:

- A true small value hardly moves, and is allowed only that much.
- What is left of a cancellation moves in step with the nudge, however much it was amplified.
- A result that should be 0 for any input, such as a sum of deviations, moves no more under a large
  nudge than under a small one. All that it shows is the size of the solution's own rounding.
"""

import ast
import math
from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Any

from grader.values.closeness import CLOSE, Tolerance
from grader.values.literals import parts
from grader.values.structures import Expression

NUDGE = 1e-13
"""The relative change of the input, which is some hundreds of times one rounding."""
LARGE_NUDGE = 1e-8
MAX_NUDGES = 6
"""By chance, a nudge may leave even a rounding error as it was."""
NEAR_ZERO = 1e-3
"""Relative to the largest number. Above this, the relative tolerance covers all rounding."""
NOISE = 1e-14
"""What rounding leaves of a sum that should be 0, relative to the largest term."""
SMALLEST_NOISE = 1e-18
LARGEST_NOISE = 1e-8
LARGEST_SHIFT = 1e-3
LARGEST_SCALE = 100
"""Room that rests on a guess grows with the input's numbers only up to this size."""
UNSEEN_GAIN = 1_000
"""By how much right code may amplify its rounding, where the solution's result shows none."""
OTHER_ROUNDING = 32
"""How many times the solution's own rounding that of other right code may be."""


@dataclass
class _Small:
    """A number near 0 in the solution's result, and how far the nudges have moved it."""

    value: float
    shift: float = 0
    large_shift: float = 0

    @property
    def moves_wholly(self) -> bool:
        return self.shift > abs(self.value) / 100

    @property
    def moves_in_step(self) -> bool:
        return self.large_shift > self.shift * LARGE_NUDGE / NUDGE / 100

    def is_always_zero(self, scale: float) -> bool:
        """Whether it would be 0 on any input nearby, if nothing were rounded."""
        if not self.shift:
            return not self.value
        is_noise = self.shift < LARGEST_NOISE * min(scale, LARGEST_SCALE)
        return is_noise and self.moves_wholly and not self.moves_in_step

    def rounding_error(self, scale: float) -> float:
        """How wrong the solution's own number may be."""
        if self.is_always_zero(scale):
            return OTHER_ROUNDING * max(self.shift, abs(self.value))
        is_smooth = self.moves_in_step or self.shift <= CLOSE.relative * scale
        if is_smooth and 0 < self.shift <= LARGEST_SHIFT:
            if self.value and self.moves_wholly:
                return max(self.shift, NOISE * scale)
            return self.shift
        # The nudge showed nothing, or made the solution take another branch. So go by the size.
        if SMALLEST_NOISE < abs(self.value) < NOISE:
            return NOISE
        return 0


def tolerance_for(given: object, expected: object, solve: Callable[[Any], object]) -> Tolerance:
    """The default tolerance for one result.

    `solve` returns the solution's result for another input, or None if it has none.
    """
    results = _numbers(expected)
    scale = max(map(abs, _numbers(given) + results), default=0) or 1
    small = {n: _Small(one) for n, one in enumerate(results) if abs(one) < NEAR_ZERO * scale}

    def shifts_under(nudge: float, seed: int) -> dict[int, float]:
        moved = _numbers(solve(_nudged(given, nudge, Random(seed))))
        if len(moved) != len(results):
            return {}
        return {n: abs(moved[n] - results[n]) for n in small}

    for seed in range(MAX_NUDGES):
        if all(one.shift for one in small.values()):
            break
        shifts = shifts_under(NUDGE, seed)
        if not shifts:
            break
        for n, shift in shifts.items():
            small[n].shift = max(small[n].shift, shift)
    if any(one.moves_wholly or one.shift > CLOSE.relative * scale for one in small.values()):
        for n, shift in shifts_under(LARGE_NUDGE, 0).items():
            small[n].large_shift = shift
    errors = [one.rounding_error(scale) for one in small.values()]
    return CLOSE._replace(absolute=max([*errors, _room_around_zero(results, small, scale)]))


def _room_around_zero(results: list[float], small: dict[int, _Small], scale: float) -> float:
    """It must not swallow a true small value that stands beside the 0."""
    always_zero = {n for n, one in small.items() if one.is_always_zero(scale)}
    room = 0.0
    if always_zero or 0 in results:
        room = NOISE * scale
    if always_zero:
        room = max(room, UNSEEN_GAIN * NOISE * min(scale, LARGEST_SCALE))
    others = [abs(number) for n, number in enumerate(results) if number and n not in always_zero]
    return min(room, min(others, default=math.inf) / 1000)


def _nudged(given: object, size: float, random: Random) -> object:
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
            return value * (1 + size * random.uniform(0.1, 1))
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
