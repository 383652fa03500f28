"""Five graph searches and tree search. They differ only in which node leaves the frontier next."""

import heapq
from collections import deque
from collections.abc import Callable, Iterator
from itertools import count
from typing import NamedTuple

from grader.api import Action, Heuristic, Plan, Priority, Problem, State


class Node(NamedTuple):
    """A state, and the path by which the search came to it."""

    state: State
    g: float = 0
    parent: "Node | None" = None
    action: Action = ""
    depth: int = 0


def expand(problem: Problem, node: Node) -> Iterator[Node]:
    for state, action, cost in problem.successors(node.state):
        yield Node(state, node.g + cost, node, action, node.depth + 1)


def plan_to(node: Node) -> Plan:
    actions = []
    while node.parent is not None:
        actions.append(node.action)
        node = node.parent
    return actions[::-1]


def graph_search(problem: Problem, remove: Callable[[deque[Node]], Node]) -> Plan | None:
    frontier = deque([Node(problem.start_state())])
    closed = set()
    while frontier:
        node = remove(frontier)
        if problem.is_goal(node.state):
            return plan_to(node)
        if node.state not in closed:
            closed.add(node.state)
            frontier.extend(expand(problem, node))
    return None


def best_first_search(
    problem: Problem, priority: Callable[[Node], float], reopen: bool = False
) -> Plan | None:
    start = Node(problem.start_state())
    arrival = count()  # Breaks ties, so that the heap never compares states.
    frontier = [(priority(start), next(arrival), start)]
    closed: dict[State, float] = {}  # The g at which each state was expanded.
    while frontier:
        _, _, node = heapq.heappop(frontier)
        # Only now is the node's cost final: a goal that is still waiting may yet get cheaper.
        if problem.is_goal(node.state):
            return plan_to(node)
        if node.state not in closed or (reopen and node.g < closed[node.state]):
            closed[node.state] = node.g
            for child in expand(problem, node):
                heapq.heappush(frontier, (priority(child), next(arrival), child))
    return None


def depth_first_search(problem: Problem) -> Plan | None:
    """Last in, first out."""
    return graph_search(problem, deque.pop)


def breadth_first_search(problem: Problem) -> Plan | None:
    """First in, first out."""
    return graph_search(problem, deque.popleft)


def uniform_cost_search(problem: Problem) -> Plan | None:
    """Least g first."""
    return best_first_search(problem, lambda node: node.g)


def greedy_search(problem: Problem, heuristic: Heuristic) -> Plan | None:
    """Least h first."""
    return best_first_search(problem, lambda node: heuristic(node.state, problem))


def astar_search(problem: Problem, heuristic: Heuristic) -> Plan | None:
    """Least g + h first. Reopening keeps it optimal when h is admissible but not consistent."""
    return best_first_search(
        problem, lambda node: node.g + heuristic(node.state, problem), reopen=True
    )


def tree_search(problem: Problem, priority: Priority) -> Plan | None:
    """With no closed set, no cheaper path is ever thrown away, so A* needs only admissibility."""
    frontier: list[tuple[float, int, Node]] = []
    arrival = count()

    def add(node: Node) -> None:
        heapq.heappush(frontier, (priority(node.state, node.g, node.depth), next(arrival), node))

    add(Node(problem.start_state()))
    while frontier:
        _, _, node = heapq.heappop(frontier)
        if problem.is_goal(node.state):
            return plan_to(node)
        for child in expand(problem, node):
            add(child)
    return None
