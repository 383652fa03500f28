"""What the workers of several topics share: watched problems, and plans."""

from collections.abc import Callable, Sequence
from typing import Any

from grader.api import State, Successor
from grader.authoring import (
    OverBudget,
    Submission,
    WrongResult,
    describe,
    named,
)
from grader.worlds.spec import Key, World


class Watched:
    """A problem that records each expansion, up to one more than the budget."""

    def __init__(self, world: World, trace: list[Key], budget: int) -> None:
        self._world = world
        self._trace = trace
        self._budget = budget
        self.unwatched = world.problem
        self.start_state = world.problem.start_state
        self.is_goal = world.problem.is_goal

    @named
    def successors(self, state: State) -> list[Successor]:
        successors = self.unwatched.successors(state)
        room = self._budget - len(self._trace)
        if room >= 0:
            self._trace.append(self._world.key(state))
        if room <= 0:
            raise OverBudget
        return successors

    def __repr__(self) -> str:
        return "<the problem>"

    def __dir__(self) -> list[str]:
        """A student sees these names after an AttributeError."""
        return [name for name in super().__dir__() if name != "unwatched"]


Watched.__name__ = "Problem"  # As Python's own error messages should call it.


def find_named(submission: Submission, name: str, usual_file: str = "") -> Callable[..., Any]:
    """`name` is FILE.NAME, or a name in the usual file."""
    file, _, inner = name.rpartition(".")
    found: Callable[..., Any] = submission.find(file or usual_file, inner)
    return found


def as_plan(value: object, is_state: Callable[[object], bool]) -> list[str] | None:
    if value is None:
        return None
    if isinstance(value, str | bytes) or not isinstance(value, Sequence):
        raise WrongResult(
            f"The result is {describe(value)}. Return a list of actions, or None for no plan."
        )
    for index, item in enumerate(value, 1):
        if not isinstance(item, str):
            if is_state(item):
                kind = "states instead of actions"
            else:
                kind = "something that is no action"
            raise WrongResult(
                f"The plan holds {kind}: item {index} is {describe(item)}. Return only the "
                "`action` of each successor on the way."
            )
    return [str.__str__(action) for action in value]
