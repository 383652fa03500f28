"""The true problem of visiting a set of cells, as a table. Food and corners are both such tours."""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from grader.api import Position
from grader.search.common.spaces import MAX_STATES, TooLarge, least_costs
from grader.worlds.maze import DIRECTIONS, Maze

Moves = list[tuple[str, int]]
UNIT_COSTS: dict[str, float] = dict.fromkeys(DIRECTIONS, 1)


class Tour:
    """A state is a number: (the mask of the targets left) × (cells) + (the index of the cell)."""

    def __init__(self, maze: Maze, targets: Iterable[Position]) -> None:
        self.maze = maze
        self.targets = sorted(set(targets))
        self._size = len(maze.cells)
        index = {cell: n for n, cell in enumerate(maze.cells)}
        bits = {cell: 1 << n for n, cell in enumerate(self.targets)}
        self._steps = [
            [(action, index[cell], ~bits.get(cell, 0)) for action, cell in maze.moves(source)]
            for source in maze.cells
        ]
        left = (1 << len(self.targets)) - 1 & ~bits.get(maze.start, 0)
        self.start = left * self._size + index[maze.start]

    def is_goal(self, state: int) -> bool:
        return state < self._size

    def moves(self, state: int) -> Moves:
        size = self._size
        left, cell = divmod(state, size)
        return [(action, (left & keep) * size + to) for action, to, keep in self._steps[cell]]

    def costs(self, state: int) -> dict[str, float]:
        return UNIT_COSTS

    def check_size(self, whole: bool) -> None:
        """Raise `TooLarge` before a table is built, which takes ten times the memory of a count.

        Unless the `whole` space is wanted, only the states up to the nearest goal count.
        """
        size = self._size
        steps = self._steps
        seen = {self.start}
        layer = {self.start}
        while layer and size << len(self.targets) > MAX_STATES:
            if not whole and min(layer) < size:
                return
            if len(seen) > MAX_STATES:
                raise TooLarge
            pairs = (divmod(state, size) for state in layer)
            layer = {(left & keep) * size + to for left, at in pairs for _, to, keep in steps[at]}
            layer -= seen
            seen |= layer

    def position(self, state: int) -> Position:
        return self.maze.cells[state % self._size]

    def remaining(self, state: int) -> list[Position]:
        return [cell for n, cell in enumerate(self.targets) if state // self._size >> n & 1]


class Table(NamedTuple):
    """The states of a problem, in the order of g. Goals are not expanded."""

    g: dict[int, float]
    moves: dict[int, Moves]
    """Missing for goals, and for states past the horizon of a table that is not complete."""
    parents: dict[int, int]
    goals: list[int]
    complete: bool
    exact: bool = True
    """False for a sample, in which g is only the length of some way there."""
    costs: dict[int, dict[str, float]] | None = None
    """The cost of each action at each state. Without them, every move costs 1."""
    usual_cost: float = 1

    def with_costs(self, costs: dict[int, dict[str, float]], usual_cost: float) -> "Table":
        """Give a complete table these costs in place of unit costs."""
        edges = {s: [(to, costs[s][action]) for action, to in row] for s, row in self.moves.items()}
        g = least_costs([next(iter(self.g))], edges)
        goals = sorted(self.goals, key=g.__getitem__)
        return self._replace(g=g, goals=goals, costs=costs, usual_cost=usual_cost)

    @property
    def cheapest(self) -> float:
        if self.goals:
            return self.g[self.goals[0]]
        return math.inf

    def true_costs(self) -> dict[int, float]:
        """Find h*.

        A complete table has it everywhere but at dead ends, and any other only on the cheapest
        plans.
        """
        if not self.exact:
            return dict.fromkeys(self.goals, 0)
        if self.costs:
            back: dict[int, list[tuple[int, float]]] = {}
            for state, moves in self.moves.items():
                for action, target in moves:
                    back.setdefault(target, []).append((state, self.costs[state][action]))
            return least_costs(self.goals, back)
        into: dict[int, list[int]] = {}
        for state, moves in self.moves.items():
            for _, target in moves:
                into.setdefault(target, []).append(state)
        costs: dict[int, float] = dict.fromkeys(self.goals, 0)
        states = list(self.goals)
        for state in states:
            for source in into.get(state, ()):
                if source not in costs:
                    costs[source] = costs[state] + 1
                    states.append(source)
        if self.complete:
            return costs
        return {s: cost for s, cost in costs.items() if self.g[s] + cost == self.cheapest}

    def way_to(self, state: int) -> tuple[list[str], list[int]]:
        """Give the actions and the states of a way of fewest actions from the start."""
        actions = []
        states = [state]
        while states[-1] in self.parents:
            source = self.parents[states[-1]]
            actions.append(next(action for action, to in self.moves[source] if to == states[-1]))
            states.append(source)
        return actions[::-1], states[::-1]


def enumerate_states(
    start: int,
    moves: Callable[[int], Moves],
    is_goal: Callable[[int], bool],
    enough: float,
    limit: int = MAX_STATES,
) -> Table:
    """List all the states. Once there are `enough`, stop at the depth of the nearest goal."""
    table = Table({start: 0}, {}, {}, [], True)
    g = table.g
    parents = table.parents
    layer: Sequence[int] = [start]
    while layer:
        goals = dict.fromkeys(filter(is_goal, layer))
        table.goals.extend(goals)
        if table.goals and len(g) > enough:
            return table._replace(complete=False)
        if len(g) > limit:
            raise TooLarge
        depth = g[layer[0]] + 1
        following = []
        for state in layer:
            if state not in goals:
                row = table.moves[state] = moves(state)
                for _, target in row:
                    if target not in g:
                        g[target] = depth
                        parents[target] = state
                        following.append(target)
        layer = following
    return table


def sample_states(tour: Tour, near_start: int) -> Table:
    """Sample a space that is too large to list: the first states, and those on one way to a goal."""
    table = Table({tour.start: 0}, {}, {}, [], complete=False, exact=False)

    def expand(state: int) -> Moves:
        row = table.moves[state] = tour.moves(state)
        for _, target in row:
            if target not in table.g:
                table.g[target] = table.g[state] + 1
                table.parents[target] = state
        return row

    def progress(state: int) -> tuple[int, float]:
        left = tour.remaining(state)
        return len(left), min(
            (tour.maze.distance(tour.position(state), t) for t in left), default=0
        )

    while len(table.g) < near_start:
        for state in [state for state in table.g if state not in table.moves]:
            expand(state)
    state = tour.start
    while not tour.is_goal(state):
        state = min((target for _, target in expand(state)), key=progress)
    table.goals.append(state)
    return table
