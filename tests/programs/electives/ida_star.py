import math
from contextlib import suppress
from functools import cache
from itertools import count

from programs.catalog import bug, correct


def rounds(problem, h, successors, table=None, early_goal=False, raised=min, deepest=math.inf):
    """`table(earlier g, g)` says whether a visit is useless. With none, the path is checked."""
    start = problem.start_state()

    def visit(state, g, path):
        if early_goal and problem.is_goal(state):
            return []
        if g + h(state) > bound:
            cut.append(g + h(state))
            return None
        if problem.is_goal(state):
            return []
        if table and state in seen and table(seen[state], g):
            return None
        seen[state] = g
        for child, action, cost in successors(state) if len(path) <= deepest else ():
            if child not in path and (plan := visit(child, g + cost, {*path, child})) is not None:
                return [action, *plan]
        return None

    bound = h(start)
    while True:
        cut, seen = [], {}
        if (plan := visit(start, 0, {start})) is not None or not cut:
            return plan
        bound = raised(cut)


@correct("ida_star")
def path_checking(problem, heuristic):
    return rounds(problem, lambda state: heuristic(state, problem), problem.successors)


@correct("ida_star")
def sorted_children(problem, heuristic):
    def best_first(state):
        return sorted(problem.successors(state), key=lambda s: s.cost + heuristic(s.state, problem))

    return rounds(problem, lambda state: heuristic(state, problem), best_first)


@correct("ida_star")
def everything_cached(problem, heuristic):
    return rounds(problem, cache(lambda s: heuristic(s, problem)), cache(problem.successors))


@correct("ida_star")
def transposition_table(problem, heuristic):
    return rounds(problem, lambda s: heuristic(s, problem), problem.successors, lambda a, b: a <= b)


@correct("ida_star")
def cuts_off_on_generation(problem, heuristic):
    bound, cheapest = 0, {}  # The table outlives the rounds.
    while bound < math.inf:
        stack, least = [(problem.start_state(), 0, (), ())], math.inf
        while stack:
            state, g, path, plan = stack.pop()
            if problem.is_goal(state):
                return plan
            for child, action, cost in problem.successors(state):
                if child in (*path, state) or g + cost > cheapest.get(child, math.inf):
                    continue
                cheapest[child] = g + cost
                if (f := g + cost + heuristic(child, problem)) > bound:
                    least = min(least, f)
                else:
                    stack.append((child, g + cost, (*path, state), (*plan, action)))
        bound = least
    return None


@bug("ida_star", "single_round")
def astar(problem, heuristic):
    from .search import astar_search

    return astar_search(problem, heuristic)


@bug("ida_star", "closed_set_hides_path")
def closed_set(problem, heuristic):
    return rounds(problem, lambda s: heuristic(s, problem), problem.successors, lambda a, b: True)


@bug("ida_star", "goal_over_bound")
def goal_test_first(problem, heuristic):
    return rounds(problem, lambda s: heuristic(s, problem), problem.successors, early_goal=True)


@bug("ida_star", "bound_without_heuristic")
def no_heuristic(problem, heuristic):
    return rounds(problem, lambda state: 0, problem.successors)


@bug("ida_star")
def greatest_cut(problem, heuristic):
    return rounds(problem, lambda s: heuristic(s, problem), problem.successors, raised=max)


@bug("ida_star")
def whole_bounds(problem, heuristic):
    def raised(cut):
        return math.ceil(min(cut))

    return rounds(problem, lambda s: heuristic(s, problem), problem.successors, raised=raised)


@bug("ida_star")
def bound_rises_by_one(problem, heuristic):
    bounds = count(heuristic(problem.start_state(), problem) + 1)
    return rounds(
        problem, lambda s: heuristic(s, problem), problem.successors, raised=lambda _: next(bounds)
    )


@bug("ida_star", needs_size=True)
def a_hundred_rounds(problem, heuristic):
    numbers = count(1)

    def raised(cut):
        if next(numbers) == 100:
            raise TimeoutError
        return min(cut)

    with suppress(TimeoutError):
        return rounds(problem, lambda s: heuristic(s, problem), problem.successors, raised=raised)


@bug("ida_star", generated=False)
def rounds_to_hundredths(problem, heuristic):
    def successors(state):
        return [(to, action, round(cost, 2)) for to, action, cost in problem.successors(state)]

    return rounds(problem, lambda s: round(heuristic(s, problem), 2), successors)


@bug("ida_star", generated=False)
def a_billion_as_infinity(problem, heuristic):
    def raised(cut):
        if min(cut) >= 1e9:
            raise OverflowError
        return min(cut)

    with suppress(OverflowError):
        return rounds(problem, lambda s: heuristic(s, problem), problem.successors, raised=raised)


@bug("ida_star", generated=False)
def two_hundred_rounds(problem, heuristic):
    numbers = count(1)

    def raised(cut):
        if next(numbers) == 200:
            raise TimeoutError
        return min(cut)

    with suppress(TimeoutError):
        return rounds(problem, lambda s: heuristic(s, problem), problem.successors, raised=raised)


@bug("ida_star", needs_size=True)
def a_thousand_actions_deep(problem, heuristic):
    return rounds(problem, lambda s: heuristic(s, problem), problem.successors, deepest=1000)


@bug("ida_star", points=2.7, generated=False)
def estimates_by_text(problem, heuristic):
    known = {}
    return rounds(
        problem, lambda s: known.setdefault(str(s), heuristic(s, problem)), problem.successors
    )


@bug("ida_star", "parallel_edges")
def last_of_parallel_edges(problem, heuristic):
    def successors(state):
        return {move.state: move for move in problem.successors(state)}.values()

    return rounds(problem, lambda s: heuristic(s, problem), successors)


@bug("ida_star", "closed_set_hides_path")
def closed_on_push(problem, heuristic):
    def successors(state):
        if state == problem.start_state():
            seen.clear()
            seen.add(state)
        for move in problem.successors(state):
            if move.state not in seen:
                seen.add(move.state)
                yield move

    seen = set()
    return rounds(problem, lambda s: heuristic(s, problem), successors)


@bug("ida_star", "parallel_edges")
def first_of_parallel_edges(problem, heuristic):
    def successors(state):
        return {move.state: move for move in problem.successors(state)[::-1]}.values()

    return rounds(problem, lambda s: heuristic(s, problem), successors)
