"""A search problem on an explicit, directed graph."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import count
from typing import Any

from grader.api import State, Successor

comparisons = [0]
"""How often opaque states were compared. It is no attribute, as changing a class slows its use."""


class Opaque:
    """A state that can be hashed and compared for equality, but not ordered. It is falsy."""

    __slots__ = ("_name",)

    def __init__(self, name: str) -> None:
        self._name = name

    def __eq__(self, other: object) -> bool:
        comparisons[0] += 1
        return isinstance(other, Opaque) and self._name == other._name

    def __hash__(self) -> int:
        return hash(self._name)

    def __bool__(self) -> bool:
        return False

    def __repr__(self) -> str:
        return f"<state {self._name}>"


class Alike(str):
    """A state that only `==` and `<` tell from another: all have the same hash and text.

    They have an order, so that a heap may still break ties by their text and then by themselves.
    """

    def __hash__(self) -> int:
        return 0

    def __repr__(self) -> str:
        return "<state>"

    __str__ = __repr__


_MAKERS: dict[str, Callable[[str], State]] = {"names": str, "opaque": Opaque, "alike": Alike}


class GraphProblem:
    """`states` says what stands for a node: `names`, `numbers` from 0, `opaque` or `alike`."""

    def __init__(
        self,
        nodes: Sequence[str],
        start: str,
        goals: Iterable[str],
        edges: Iterable[Sequence[Any]],
        heuristic: Mapping[str, float],
        states: str = "names",
    ) -> None:
        # Opaque states are made anew each time: equal, but never the same object.
        self._state: Callable[[str], State]
        if states == "numbers":
            self._state = dict(zip(nodes, count())).get
        else:
            self._state = _MAKERS[states]
        self._names = dict(zip(map(self._state, nodes), nodes, strict=True))
        self._start = start
        self._goals = set(goals)
        self._heuristic = heuristic
        self._edges: dict[str, list[tuple[str, str, float]]] = {node: [] for node in nodes}
        for source, target, cost, action in edges:
            self._edges[source].append((target, action, cost))

    def start_state(self) -> State:
        return self._state(self._start)

    def is_goal(self, state: State) -> bool:
        return self._names.get(state) in self._goals

    def successors(self, state: State) -> list[Successor]:
        edges = self._edges[self.name(state)]
        return [Successor(self._state(node), action, cost) for node, action, cost in edges]

    def states(self) -> list[State]:
        return [*self._names]

    def name(self, state: State) -> str:
        try:
            return self._names[state]
        except (KeyError, TypeError):
            raise ValueError(f"{state!r} is not a state of this problem") from None

    def estimate(self, state: State, problem: object) -> float:
        return self._heuristic.get(self.name(state), 0)
