"""Turn what a submission returns into plain data, or say what is wrong with it."""

import math
import reprlib
from collections.abc import Callable, Sequence
from typing import Any

from grader.runner.worker.submission import WrongResult

_repr = reprlib.Repr()
_repr.maxother = _repr.maxstring = 60


def describe(value: object) -> str:
    return "None" if value is None else f"{_repr.repr(value)} (of type {type(value).__name__})"


def as_plan(value: object, is_state: Callable[[Any], bool]) -> list[str] | None:
    if value is None:
        return None
    if isinstance(value, str | bytes) or not isinstance(value, Sequence):
        raise WrongResult(
            f"The result is {describe(value)}. Return a list of actions, or None for no plan."
        )
    for index, item in enumerate(value, 1):
        if not isinstance(item, str):
            kind = "states instead of actions" if is_state(item) else "something that is no action"
            raise WrongResult(
                f"The plan holds {kind}: item {index} is {describe(item)}. Return only the "
                "`action` of each successor on the way."
            )
    return [str.__str__(action) for action in value]


def as_number(value: Any, what: str) -> float | str:
    """A float, or its text where JSON has no such number."""
    if type(value) is int and -1e9 < value < 1e9:
        return value
    # Anything with __float__ will do: Fraction, Decimal and NumPy's scalars are numbers too.
    if not hasattr(type(value), "__float__") or isinstance(value, complex):
        raise WrongResult(f"{what} is {describe(value)}. It must be a number.")
    try:
        number = float(value)
    except OverflowError:
        number = math.inf if value > 0 else -math.inf
    return number if math.isfinite(number) else str(number)
