"""Replay a trace of expansions against the frontier that it implies, under any tie-break."""

import heapq
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from grader.search.common.spaces import Space, exceeds
from grader.worlds.spec import Key

Opened = list[tuple[Key, float | None]]


class Discipline(NamedTuple):
    """How a best-first frontier ranks its states. The wrong ones model misconceptions."""

    measure: str
    extend: Callable[[float, float, float], float]
    """(g of the parent, the step's cost, h of the child) to g of the child."""
    rank: Callable[[float, float], float] = lambda g, h: g
    relaxes: bool = True
    relaxes_goals: bool = True
    reopens: bool = False
    goal_on_generation: bool = False


BREADTH_FIRST = Discipline("depth", lambda g, cost, h: g + 1, goal_on_generation=True)
UNIFORM_COST = Discipline("g", lambda g, cost, h: g + cost)
GREEDY = Discipline("h", lambda g, cost, h: 0, lambda g, h: h)
ASTAR = Discipline("g + h", lambda g, cost, h: g + cost, lambda g, h: g + h, reopens=True)
DISCIPLINES = {"bfs": BREADTH_FIRST, "ucs": UNIFORM_COST, "greedy": GREEDY, "astar": ASTAR}


class Frontier:
    """The states generated and not yet expanded, and which of them may come next."""

    def __init__(self, space: Space) -> None:
        self.space = space
        self.open: dict[Key, float | None] = {space.start: None}
        self.closed: set[Key] = set()

    def allows(self, state: Key) -> bool:
        raise NotImplementedError

    def expand(self, state: Key) -> Opened:
        raise NotImplementedError

    def allows_goal(self, goal: Key) -> bool:
        return self.allows(goal)

    def catch_up(self, state: Key) -> None:
        """Make the moves that may have come before `state` without leaving a trace."""

    def allowed(self) -> list[Key]:
        return [state for state in self.open if self.allows(state)]


class Stack(Frontier):
    """A depth-first frontier. With `first_owner`, a state belongs to the first that generated it."""

    def __init__(self, space: Space, first_owner: bool) -> None:
        super().__init__(space)
        self._first_owner = first_owner
        self._families: list[dict[Key, None]] = [{space.start: None}]

    def allows(self, state: Key) -> bool:
        families = self._families
        while families and not self._has_open_member(families[-1]):
            families.pop()
        return bool(families) and state in families[-1] and state not in self.closed

    def expand(self, state: Key) -> Opened:
        del self.open[state]
        self.closed.add(state)
        children = {
            child: None
            for child, _, _ in self.space.moves[state]
            if child not in self.closed and not (self._first_owner and child in self.open)
        }
        self._families.append(children)
        self.open.update(children)
        return [(child, None) for child in children]

    def _has_open_member(self, family: dict[Key, None]) -> bool:
        while family and next(reversed(family)) in self.closed:
            family.popitem()
        return bool(family)


class BestFirst(Frontier):
    def __init__(self, space: Space, discipline: Discipline) -> None:
        super().__init__(space)
        self.discipline = discipline
        self.g: dict[Key, float] = {space.start: 0}
        self.open[space.start] = rank = discipline.rank(0, space.h[space.start])
        self._heap = [(rank, space.start)]
        self._reopened: set[Key] = set()

    def allows(self, state: Key) -> bool:
        rank = self.open.get(state)
        heap = self._heap
        if rank is None:
            return False
        while self.open.get(heap[0][1]) != heap[0][0]:
            heapq.heappop(heap)
        return rank == heap[0][0] or not exceeds(rank, heap[0][0])

    def allows_goal(self, goal: Key) -> bool:
        if self.discipline.goal_on_generation:
            return goal in self.open
        return self.allows(goal)

    def catch_up(self, state: Key) -> None:
        # A program that remembers successors reopens a state without asking for them again.
        while self._reopened and not self.allows(state):
            due = [other for other in self._reopened if self.allows(other)]
            if not due:
                return
            self.expand(min(due))

    def expand(self, state: Key) -> Opened:
        del self.open[state]
        self.closed.add(state)
        self._reopened.discard(state)
        discipline = self.discipline
        h = self.space.h
        opened: Opened = []
        for child, _, cost in self.space.moves[state]:
            g = discipline.extend(self.g[state], cost, h[child])
            if child not in self.g or (g < self.g[child] and self._improves(child, g)):
                self.g[child] = g
                self.open[child] = rank = discipline.rank(g, h[child])
                heapq.heappush(self._heap, (rank, child))
                opened.append((child, rank))
                if child in self.closed:
                    self._reopened.add(child)
        return opened

    def _improves(self, child: Key, g: float) -> bool:
        if child not in self.open:
            return self.discipline.reopens and exceeds(self.g[child], g)
        if child in self.space.goals:
            return self.discipline.relaxes_goals
        return self.discipline.relaxes


class Replay(NamedTuple):
    """How far a trace was legal. `frontier` is left as it stood there."""

    frontier: Frontier
    opened: list[Opened]
    """For each legal step, what it put on the frontier."""
    bad_state: Key | None = None
    goal_expanded: Key | None = None


def replay(frontier: Frontier, trace: Sequence[Key], goal: Key | None) -> Replay:
    """Follow the trace while it is legal. The plan's `goal` counts as a last removal."""
    opened: list[Opened] = []
    reached = None
    for state in trace:
        if state in frontier.closed:
            if reached is None and frontier.allows(state):
                opened.append(frontier.expand(state))
            else:  # Stale entries and debug prints expand a state again, and do no harm.
                opened.append([])
            continue
        frontier.catch_up(state)
        if reached is not None:
            return Replay(frontier, opened, state, reached)
        if state in frontier.space.goals:
            if not frontier.allows_goal(state):
                return Replay(frontier, opened, state)
            reached = state
        elif not frontier.allows(state):
            return Replay(frontier, opened, state)
        opened.append(frontier.expand(state))
    if goal is not None and goal != reached:
        frontier.catch_up(goal)
        if reached is not None or not frontier.allows_goal(goal):
            return Replay(frontier, opened, goal, reached)
    return Replay(frontier, opened, None, reached)


def frontiers(algorithm: str, space: Space) -> Iterator[Frontier]:
    """Give the legal readings of an algorithm. One of them must explain the whole trace."""
    if algorithm == "dfs":
        yield Stack(space, first_owner=False)
        yield Stack(space, first_owner=True)
    else:
        yield BestFirst(space, DISCIPLINES[algorithm])


def best_replay(algorithm: str, space: Space, trace: Sequence[Key], goal: Key | None) -> Replay:
    return furthest(frontiers(algorithm, space), trace, goal)


def furthest(readings: Iterable[Frontier], trace: Sequence[Key], goal: Key | None) -> Replay:
    """Replay the trace on each frontier, and give the replay that gets furthest."""
    failed = []
    for frontier in readings:
        result = replay(frontier, trace, goal)
        if result.bad_state is None:
            return result
        failed.append(result)
    return max(failed, key=lambda result: len(result.opened))
