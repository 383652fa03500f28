"""Judge a tree search, by replaying its expansions against a frontier that holds every path."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from grader.authoring import Violation, number
from grader.search.common.plans import Route, judge_route
from grader.search.common.spaces import Space, exceeds, label, true_costs
from grader.worlds.spec import Key

MAX_TREE_NODES = 2000


class TreeDiscipline(NamedTuple):
    """A node's priority is its g, depth and h, each times its weight."""

    name: str
    g: int
    depth: int
    h: int

    def measure(self, costs: Sequence[float]) -> float:
        """The part of the priority that comes from a path with these step costs."""
        return self.g * sum(costs) + self.depth * len(costs)


TREE_DISCIPLINES = {
    "dfs": TreeDiscipline("-depth", 0, -1, 0),
    "bfs": TreeDiscipline("depth", 0, 1, 0),
    "ucs": TreeDiscipline("g", 1, 0, 0),
    "greedy": TreeDiscipline("h", 0, 0, 1),
    "astar": TreeDiscipline("g + h", 1, 0, 1),
}


def most_expansions(space: Space, rule: TreeDiscipline) -> int | None:
    """Bound the expansions under every tie-break.

    The result is None if the tree may pass MAX_TREE_NODES.
    """
    ceiling = math.inf
    if rule.measure([1]) > 0:  # Priorities grow with the path, so a goal cuts the tree off.
        ceiling = true_costs(space, unit=not rule.g)[space.start]
    nodes = [(space.start, 0.0)]
    for state, measure in nodes:
        if len(nodes) > MAX_TREE_NODES:
            return None
        if state not in space.goals and not exceeds(measure + rule.h * space.h[state], ceiling):
            nodes += [(to, measure + rule.measure([cost])) for to, _, cost in space.moves[state]]
    return len(nodes)


class TreeReplay:
    """The frontier of a tree search, as its trace implies it.

    Two nodes with the same state and priority have the same future, so either will do.
    """

    def __init__(self, space: Space, rule: TreeDiscipline) -> None:
        self.space = space
        self.rule = rule
        self.frontier = Counter([(space.start, 0.0)])
        self.opened: list[list[tuple[Key, float | None]]] = []
        self.expanded: set[Key] = set()
        self.allowed: list[Key] = []
        """What could have come next, once the order is broken."""
        self.bad_priority: float | None = None
        """That of the node which was taken out of turn."""

    def judge_order(self, trace: Sequence[Key]) -> Violation | None:
        if trace and trace[-1] in self.space.goals:  # One last expansion of the goal is harmless.
            trace = trace[:-1]
        for state in trace:
            if violation := self._expand(state):
                return violation
        return None

    def judge(self, trace: Sequence[Key], plan: list[str] | None, route: Route) -> Violation | None:
        if violation := self.judge_order(trace):
            return violation
        if plan is None:
            if not self.frontier:
                return None
            state, _ = min(self.frontier, key=self._priority)
            message = f"The result is None, with {label(state)} still on the frontier."
            return Violation("gave_up", message + self._again(state))
        if violation := judge_route(self.space, plan, route, "goal"):
            return violation
        node = (route.states[-1], self.rule.measure(route.costs))
        found = any(self._same(node, other) for other in self.frontier)
        if not found or not self.expanded.issuperset(route.states[:-1]):
            return Violation("not_generated", "The plan is not the path of a node on the frontier.")
        return self._out_of_turn(node, f"The search stops at {label(node[0])}")

    def _expand(self, state: Key) -> Violation | None:
        did = f"Expansion {len(self.opened) + 1} is {label(state)}"
        if not (waiting := [node for node in self.frontier if node[0] == state]):
            self.allowed = self._least()
            return Violation("not_generated", f"{did}, but no node on the frontier has that state.")
        node = min(waiting)
        if violation := self._out_of_turn(node, did):
            return violation
        if state in self.space.goals:
            return Violation("past_goal", f"{did}, a goal. Stop at the first goal that is removed.")
        self.frontier -= Counter([node])
        moves = self.space.moves[state]
        children = [(to, node[1] + self.rule.measure([cost])) for to, _, cost in moves]
        self.frontier.update(children)
        self.opened.append([(child[0], self._priority(child)) for child in children])
        self.expanded.add(state)
        return None

    def _out_of_turn(self, node: tuple[Key, float], did: str) -> Violation | None:
        best = min(self.frontier, key=self._priority)
        if not exceeds(self._priority(node), self._priority(best)):
            return None
        self.allowed = self._least()
        self.bad_priority = self._priority(node)
        return Violation(
            "order",
            f"{did}, out of order: its priority, {self.rule.name}, is "
            f"{number(self._priority(node))}, while a node for {label(best[0])} waits with "
            f"{number(self._priority(best))}.{self._again(best[0])}",
        )

    def _again(self, state: Key) -> str:
        if state in self.expanded:
            return " That state was expanded before, but tree search has no closed set."
        return ""

    def _least(self) -> list[Key]:
        least = min(map(self._priority, self.frontier), default=0)
        nodes = [node for node in self.frontier if not exceeds(self._priority(node), least)]
        return list(dict.fromkeys(state for state, _ in nodes))

    def _priority(self, node: tuple[Key, float]) -> float:
        return node[1] + self.rule.h * self.space.h[node[0]]

    @staticmethod
    def _same(a: tuple[Key, float], b: tuple[Key, float]) -> bool:
        return a[0] == b[0] and math.isclose(a[1], b[1])
