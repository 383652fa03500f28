"""Right answers that make other choices than the plain ones, wherever the rules allow."""

import heapq
import random as shared


def tree_search(problem, priority):
    heap = [(0, shared.random(), problem.start_state(), 0, ())]
    while heap:
        *_, state, g, path = heapq.heappop(heap)
        children = problem.successors(state)
        if problem.is_goal(state):
            return path
        for s in reversed(children):
            rank = priority(s.state, g + s.cost, len(path) + 1)
            heapq.heappush(heap, (rank, shared.random(), s.state, g + s.cost, (*path, s.action)))
    return None
