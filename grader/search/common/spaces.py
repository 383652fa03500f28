"""A whole state space as a table, and the exact costs in it."""

import heapq
import math
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from grader.authoring import CourseError, count
from grader.worlds.spec import Key, World

Node = TypeVar("Node", Key, int)
MAX_STATES = 1_000_000
TOLERANCE = 1e-9

Move = tuple[Key, str, float]
"""The next state, the action and its cost."""


class TooLarge(CourseError):
    def __init__(self) -> None:
        super().__init__(
            f"The state space is past the limit of {MAX_STATES:,} states. "
            "Use a smaller maze or fewer dots."
        )


class Space(NamedTuple):
    start: Key
    moves: dict[Key, list[Move]]
    goals: frozenset[Key]
    h: dict[Key, float]

    @property
    def edge_count(self) -> int:
        return sum(map(len, self.moves.values()))


def label(state: Key) -> str:
    if isinstance(state, str):
        return state
    dots = ""
    if len(state) > 2:
        dots = f" with {dots_left(state[2])}"
    return f"({state[0]}, {state[1]}){dots}"


def dots_left(mask: int) -> str:
    """The set's number tells apart two states that have as many dots left."""
    if mask:
        return f"{count(mask.bit_count(), 'dot')} left (set {mask})"
    return "no dots left"


def exceeds(a: float, b: float) -> bool:
    """Whether a > b by more than rounding. It is relative, since costs span many powers of two."""
    return a > b + abs(b) * TOLERANCE


def tabulate(world: World) -> Space:
    """List every state that can be reached."""
    problem = world.problem
    key = world.key
    states = [problem.start_state()]
    moves: dict[Key, list[Move]] = {key(states[0]): []}
    for state in states:
        row = moves[key(state)]
        for successor, action, cost in problem.successors(state):
            row.append((target := key(successor), action, cost))
            if target not in moves:
                moves[target] = []
                states.append(successor)
        if len(states) > MAX_STATES:
            raise TooLarge
    goals = frozenset(key(state) for state in states if problem.is_goal(state))
    h = {key(state): world.heuristic(state, problem) for state in states}
    return Space(key(states[0]), moves, goals, h)


def true_costs(space: Space, unit: bool = False) -> dict[Key, float]:
    """Find h* for every state. It is infinite at dead ends. With `unit`, each action counts as 1."""
    into: dict[Key, list[tuple[Key, float]]] = {state: [] for state in space.moves}
    for state, row in space.moves.items():
        for target, _, cost in row:
            if unit:
                cost = 1
            into[target].append((state, cost))
    return dict.fromkeys(space.moves, math.inf) | least_costs(space.goals, into)


def fewest_actions(space: Space) -> float:
    """Count the actions to the nearest goal. That is quicker than all of `true_costs`."""
    depths = {space.start: 0.0}
    states = [space.start]
    for state in states:
        if state in space.goals:
            return depths[state]
        for target, _, _ in space.moves[state]:
            if target not in depths:
                depths[target] = depths[state] + 1
                states.append(target)
    return math.inf


def least_costs(
    sources: Iterable[Node], edges: Mapping[Node, Sequence[tuple[Node, float]]]
) -> dict[Node, float]:
    """Find the cost from the nearest source to each node that can be reached, cheapest first."""
    costs: dict[Node, float] = {}
    heap = sorted((0.0, source) for source in sources)
    while heap:
        cost, node = heapq.heappop(heap)
        if node not in costs:
            costs[node] = cost
            for target, step in edges.get(node, ()):
                if target not in costs:
                    heapq.heappush(heap, (cost + step, target))
    return costs


def overestimated(space: Space, unit: bool = False) -> Iterable[Key]:
    costs = true_costs(space, unit)
    return (state for state, h in space.h.items() if exceeds(h, costs[state]))


def is_consistent(space: Space) -> bool:
    return not any(
        exceeds(space.h[state], cost + space.h[target])
        for state, row in space.moves.items()
        for target, _, cost in row
    )
