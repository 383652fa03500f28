"""Give what is handed to a submission the name that its stub uses."""

from collections.abc import Callable
from typing import TypeVar

Function = TypeVar("Function", bound=Callable[..., object])


def named(function: Function) -> Function:
    """Python's own error messages then say `schedule()`, and not where it was defined."""
    function.__qualname__ = function.__name__
    return function
