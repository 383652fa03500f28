"""The heuristic that a search is given. It refuses the calls that a real one would crash on."""

from collections.abc import Callable
from functools import wraps

from grader.api import Heuristic, State
from grader.authoring import WrongResult, describe, named

SIGNS_OF_A_PROBLEM = ("successors", "is_goal", "goal", "getSuccessors", "isGoalState")
"""A search may pass on a copy of its problem, or a wrapper. Any of these attributes will do."""
FIX = (
    "Call it as heuristic(state, problem). A heuristic reads the goal from the problem, so a real "
    "one would crash on this call."
)
_NOT_GIVEN = object()


class WrongCall(WrongResult, TypeError, AttributeError):
    """A search may catch this as it would a real heuristic's error, and try another form."""


def given_heuristic(estimate: Callable[[State], float], any_call: bool) -> Heuristic:
    """Make `heuristic(state, problem)`. With `any_call`, the second argument does not matter."""
    accepted = object()

    @named
    def heuristic(state: State, problem: object) -> float:
        return estimate(state)

    # A search that inspects the signature sees that of a real heuristic.
    @wraps(heuristic)
    def checked(state: State, problem: object = _NOT_GIVEN) -> float:
        nonlocal accepted
        if problem is not accepted and not any_call:
            _check(problem)
            accepted = problem
        return estimate(state)

    return checked


def _check(problem: object) -> None:
    if problem is _NOT_GIVEN:
        raise WrongCall(f"The heuristic was called without the problem. {FIX}")
    has_signs = any(hasattr(problem, name) for name in SIGNS_OF_A_PROBLEM)
    if isinstance(problem, type) or not has_signs:
        raise WrongCall(
            f"The heuristic was given {describe(problem)} in place of the problem. {FIX}"
        )
