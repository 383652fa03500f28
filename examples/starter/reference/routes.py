"""A search that works on any problem.

A problem has three methods:

    problem.start_state()
    problem.is_goal(state)
    problem.successors(state)    a list of (state, action, cost); no cost is negative

States are hashable, but may not support `<`.
"""

import heapq
from itertools import count

from grader.api import Plan, Problem


def cheapest_path(problem: Problem) -> Plan | None:
    """The actions of a cheapest path from the start to a goal.

    Return [] if the start is a goal, and None if no goal can be reached. There may be cycles.
    """
    arrival = count()
    frontier = [(0, next(arrival), problem.start_state(), [])]
    closed = set()
    while frontier:
        spent, _, state, plan = heapq.heappop(frontier)
        if problem.is_goal(state):
            return plan
        if state not in closed:
            closed.add(state)
            for successor, action, cost in problem.successors(state):
                heapq.heappush(frontier, (spent + cost, next(arrival), successor, [*plan, action]))
    return None
