"""Help to call a submission, and to turn what it returns into plain data."""

import math
import reprlib
import sys
from collections.abc import Callable
from typing import Any, Literal, TypeVar

from grader.runner.worker.submission import WrongResult

Function = TypeVar("Function", bound=Callable[..., object])
PlainNumber = float | Literal["inf", "-inf", "nan"]
"""A number, or its text where JSON has no such number."""

_repr = reprlib.Repr()
_repr.maxother = _repr.maxstring = 60
# Enough to show a short sequence whole, so that a missing or an extra item can be seen.
_repr.maxlist = _repr.maxtuple = 12
_repr.maxlevel = 3


class OverBudget(BaseException):
    """Raised to stop a program. It is no Exception, so `except Exception` does not swallow it."""


def allow_recursion(depth: int) -> None:
    """Let the submission recurse through an input that is this many levels deep."""
    # A recursive program may spend a few frames on each level of its input.
    sys.setrecursionlimit(2000 + 4 * depth)


def named(function: Function) -> Function:
    """For a function that is handed to a submission, so that Python's errors give its plain name."""
    function.__qualname__ = function.__name__
    return function


def describe(value: object) -> str:
    """The value and its type, cut short, for a message to the student."""
    if value is None:
        return "None"
    return f"{_repr.repr(value)} (of type {type(value).__name__})"


def as_number(value: Any, what: str) -> PlainNumber:
    """Raises `WrongResult` if it is no number. `what` begins that message, as "The value" does."""
    if (type(value) is int or type(value) is float) and -1e9 < value < 1e9:
        return value
    # Anything with __float__ will do: Fraction, Decimal and NumPy's scalars are numbers too.
    if not hasattr(type(value), "__float__") or isinstance(value, complex):
        raise WrongResult(f"{what} is {describe(value)}. It must be a number.")
    try:
        number = float(value)
    except OverflowError:
        number = math.inf if value > 0 else -math.inf
    if math.isfinite(number):
        return number
    if math.isnan(number):
        return "nan"
    return "inf" if number > 0 else "-inf"
