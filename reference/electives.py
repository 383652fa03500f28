"""Five more searches, and the capsule problem. It needs no other file of the submission."""

import heapq
import math
from collections import deque
from collections.abc import Callable
from itertools import count, product
from typing import NamedTuple

from grader.api import Action, Heuristic, Plan, Position, Problem, State, Successor, TwoWayProblem
from grader.worlds.maze import Maze

Actions = tuple[Action, ...]
Paths = dict[State, Actions]


def search_in_rounds(
    problem: Problem, step_cost: Callable[[float], float], h: Callable[[State], float]
) -> Plan | None:
    """Depth-first under a bound on g + h, which then rises to the least value that was cut off."""
    start = problem.start_state()
    bound = h(start)
    while bound < math.inf:
        least_cut = math.inf
        stack: list[tuple[State, float, Actions]] = [(start, 0, ())]
        least_g: dict[State, float] = {}  # A closed set would hide a better path that comes later.
        while stack:
            state, g, plan = stack.pop()
            if g >= least_g.get(state, math.inf):
                continue
            least_g[state] = g
            if (f := g + h(state)) > bound:
                least_cut = min(least_cut, f)
            elif problem.is_goal(state):
                return plan
            else:
                for child, action, cost in problem.successors(state):
                    stack.append((child, g + step_cost(cost), (*plan, action)))
        bound = least_cut
    return None


def iterative_deepening_search(problem: Problem) -> Plan | None:
    """If every action costs 1 and h is 0, the bound is a limit on the depth."""
    return search_in_rounds(problem, lambda cost: 1, lambda state: 0)


def ida_star_search(problem: Problem, heuristic: Heuristic) -> Plan | None:
    """Rounds under a rising bound on g + h."""
    return search_in_rounds(problem, lambda cost: cost, lambda state: heuristic(state, problem))


def weighted_astar_search(problem: Problem, heuristic: Heuristic, weight: float) -> Plan | None:
    """With a consistent heuristic, the cost stays within the weight even without reopening."""
    arrival = count()  # Breaks ties, so that the heap never compares states.
    frontier: list[tuple[float, int, State, float, Actions]] = []

    def add(state: State, g: float, plan: Actions) -> None:
        priority = g + weight * heuristic(state, problem)
        heapq.heappush(frontier, (priority, next(arrival), state, g, plan))

    add(problem.start_state(), 0, ())
    closed = set()
    while frontier:
        _, _, state, g, plan = heapq.heappop(frontier)
        if problem.is_goal(state):
            return plan
        if state not in closed:
            closed.add(state)
            for child, action, cost in problem.successors(state):
                add(child, g + cost, (*plan, action))
    return None


def improve(problem: Problem, heuristic: Heuristic, start: State) -> tuple[State, Actions] | None:
    """A nearest state of lower h, and the actions that lead there."""
    paths: Paths = {start: ()}
    frontier = deque([start])
    while frontier:
        state = frontier.popleft()
        if heuristic(state, problem) < heuristic(start, problem):
            return state, paths[state]
        for child, action, _ in problem.successors(state):
            if child not in paths:
                paths[child] = (*paths[state], action)
                frontier.append(child)
    return None


def enforced_hill_climbing(problem: Problem, heuristic: Heuristic) -> Plan | None:
    """It never undoes a move, so it gives up at a dead end."""
    state, plan = problem.start_state(), list[Action]()
    while not problem.is_goal(state):
        if (found := improve(problem, heuristic, state)) is None:
            return None
        state, actions = found
        plan += actions
    return plan


def next_layer(
    layer: list[State], paths: Paths, moves: Callable[[State], list[Successor]]
) -> list[State]:
    """The new states that are one move further. `paths` gains the way to each."""
    found = []
    for state in layer:
        for child, action, _ in moves(state):
            if child not in paths:
                paths[child] = (*paths[state], action)
                found.append(child)
    return found


def bidirectional_search(problem: TwoWayProblem) -> Plan | None:
    """Whole layers take turns. So all the meetings of one turn give equally short plans."""
    ahead, behind = [problem.start_state()], [problem.goal_state()]
    from_start: Paths = dict.fromkeys(ahead, ())
    from_goal: Paths = dict.fromkeys(behind, ())
    while ahead and behind:
        for state in ahead:
            if state in from_goal:
                return from_start[state] + from_goal[state][::-1]
        if len(ahead) <= len(behind):
            ahead = next_layer(ahead, from_start, problem.successors)
        else:
            behind = next_layer(behind, from_goal, problem.predecessors)
    return None


class CapsuleState(NamedTuple):
    position: Position
    food: frozenset[Position]
    powered: bool


class CapsuleProblem:
    """It does not matter which capsule was eaten, so one flag is enough."""

    def __init__(self, maze: Maze) -> None:
        self.maze = maze

    def start_state(self) -> CapsuleState:
        return CapsuleState(self.maze.start, self.maze.food, False)

    def is_goal(self, state: CapsuleState) -> bool:
        return not state.food

    def successors(self, state: CapsuleState) -> list[Successor]:
        found = []
        for action, cell in self.maze.moves(state.position):
            if state.powered or cell not in state.food:
                powered = state.powered or cell in self.maze.capsules
                found.append(Successor(CapsuleState(cell, state.food - {cell}, powered), action, 1))
        return found


def capsule_heuristic(state: CapsuleState, problem: CapsuleProblem) -> float:
    """The exact cost if there were only two dots, and they blocked nothing. The worst pair counts."""
    distance = problem.maze.distance

    def eating(start: Position) -> float:
        pairs = product(state.food, state.food)
        costs = (min(distance(start, a), distance(start, b)) + distance(a, b) for a, b in pairs)
        return max(costs, default=0)

    if state.powered:
        return eating(state.position)
    return min(distance(state.position, cell) + eating(cell) for cell in problem.maze.capsules)
