import heapq
import math
from itertools import count

from programs.catalog import bug, correct


def best_first(problem, priority, reopen=False, relax=True, early_goal=False):
    start, arrival, closed = problem.start_state(), count(0, -1), set()
    heap, known = [(0, 1, start)], {start: (0, [])}
    while heap:
        state = heapq.heappop(heap)[-1]
        g, plan = known[state]
        if problem.is_goal(state):
            return plan
        if state in closed and not reopen:
            continue
        closed.add(state)
        for child, action, cost in problem.successors(state):
            if early_goal and problem.is_goal(child):
                return [*plan, action]
            if child not in known or (relax and g + cost < known[child][0]):
                known[child] = g + cost, [*plan, action]
                heapq.heappush(heap, (priority(g + cost, child), next(arrival), child))
    return None


@correct("weighted_astar")
def never_reopens(problem, heuristic, weight):
    return best_first(problem, lambda g, state: g + weight * heuristic(state, problem))


@correct("weighted_astar")
def reopens_and_expands_stale_entries(problem, heuristic, weight):
    return best_first(problem, lambda g, s: g + weight * heuristic(s, problem), reopen=True)


@correct("weighted_astar")
def astar_with_a_scaled_heuristic(problem, heuristic, weight):
    from .search import astar_search

    return astar_search(problem, lambda state, _: weight * heuristic(state, problem))


@correct("weighted_astar")
def dict_as_frontier(problem, heuristic, weight):
    frontier, closed = {problem.start_state(): (0, ())}, set()
    while frontier:
        state = min(frontier, key=lambda s: frontier[s][0] / weight + heuristic(s, problem))
        g, plan = frontier.pop(state)
        if problem.is_goal(state):
            return plan
        closed.add(state)
        for child, action, cost in reversed(problem.successors(state)):
            if child not in closed and g + cost < frontier.get(child, [math.inf])[0]:
                frontier[child] = g + cost, (*plan, action)
    return None


@bug("weighted_astar", "weight_ignored")
def plain_astar(problem, heuristic, weight):
    return best_first(problem, lambda g, state: g + heuristic(state, problem))


@bug("weighted_astar", "weight_fixed")
def always_two(problem, heuristic, weight):
    return best_first(problem, lambda g, state: g + 2 * heuristic(state, problem))


@bug("weighted_astar", "weight_on_cost")
def weights_g(problem, heuristic, weight):
    return best_first(problem, lambda g, state: weight * g + heuristic(state, problem))


@bug("weighted_astar", "closed_on_insertion")
def first_path_stays(problem, heuristic, weight):
    return best_first(problem, lambda g, s: g + weight * heuristic(s, problem), relax=False)


@bug("weighted_astar", "goal_on_generation")
def early_goal_test(problem, heuristic, weight):
    return best_first(problem, lambda g, s: g + weight * heuristic(s, problem), early_goal=True)


@bug("weighted_astar", generated=False)
def rounds_to_hundredths(problem, heuristic, weight):
    return best_first(problem, lambda g, s: round(g + weight * heuristic(s, problem), 2))


@bug("weighted_astar", generated=False)
def a_billion_as_infinity(problem, heuristic, weight):
    return best_first(problem, lambda g, s: min(1e9, g + weight * heuristic(s, problem)))


@bug("weighted_astar", points=1.8, generated=False)
def estimates_by_text(problem, heuristic, weight):
    known = {}
    return best_first(
        problem, lambda g, s: g + weight * known.setdefault(str(s), heuristic(s, problem))
    )
