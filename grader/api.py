"""The vocabulary of search: the types that submissions import."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Protocol

State = Any
"""Hashable and never None. It need not be orderable or truthy."""

Action = str
Plan = Sequence[Action]

Position = tuple[int, int]
"""(x, y), from the bottom left, with y upwards."""


class Successor(NamedTuple):
    """Where an action leads, and what it costs."""

    state: State
    action: Action
    cost: float


class Problem(Protocol):
    """All that a search may ask of a problem."""

    def start_state(self) -> State: ...

    def is_goal(self, state: State) -> bool: ...

    def successors(self, state: State) -> list[Successor]:
        """The moves out of `state`. One call is one expansion."""
        ...


Heuristic = Callable[[State, Any], float]
"""heuristic(state, problem) estimates the cost from `state` to the nearest goal."""


class FoodState(NamedTuple):
    """Pacman's position and the dots that are left."""

    position: Position
    food: frozenset[Position]
