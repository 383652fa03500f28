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


class TwoWayProblem(Problem, Protocol):
    """A problem with one goal, which can also be searched from that goal backwards."""

    def goal_state(self) -> State: ...

    def predecessors(self, state: State) -> list[Successor]:
        """The moves into `state`: where each comes from, its action and its cost."""
        ...


Heuristic = Callable[[State, Any], float]
"""heuristic(state, problem) estimates the cost from `state` to the nearest goal."""


class FoodState(NamedTuple):
    """Pacman's position and the dots that are left."""

    position: Position
    food: frozenset[Position]


Priority = Callable[[State, float, int], float]
"""priority(state, g, depth) ranks a node of a search tree. The least leaves the frontier first."""


class WorldSize(NamedTuple):
    """What can vary in a Pacman world, each part independently of the others."""

    positions: int
    """How many cells Pacman can be on."""
    headings: int
    """How many ways he can face."""
    ghosts: tuple[int, ...]
    """For each ghost, how many cells it can be on."""
    dots: int
    capsules: int


Tiles = tuple[int, ...]
"""A sliding puzzle's tiles, row by row from the top left. 0 is the blank."""

Queens = tuple[int, ...]
"""For each column, the row of its queen, counted from 1."""

Schedule = Callable[[int], float]
"""schedule(t) is the temperature at step t, counted from 1."""


class Landscape(Protocol):
    """All that a local search may ask of a problem."""

    def value(self, state: State) -> float:
        """Higher is better."""
        ...

    def neighbours(self, state: State) -> list[State]:
        """A new list of the states one move away. It is never empty, and lacks `state` itself."""
        ...
