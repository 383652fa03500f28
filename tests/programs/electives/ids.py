import math
from collections import deque
from functools import cache
from itertools import count

from programs.catalog import bug, correct


def on_path(problem, successors, limits=None, at_limit_only=False):
    """Recursive rounds that skip the states of the current path."""

    def visit(state, path, left):
        if (left == 0 or not at_limit_only) and problem.is_goal(state):
            return [], False
        if left == 0:
            return None, True
        cut = False
        for child, action, _ in successors(state):
            if child not in path:
                plan, deeper = visit(child, [*path, child], left - 1)
                if plan is not None:
                    return [action, *plan], False
                cut |= deeper
        return None, cut

    for limit in limits or count():
        plan, cut = visit(problem.start_state(), [problem.start_state()], limit)
        if not cut:
            return plan
    return None


def with_table(problem, skips, take=deque.pop, on_push=False):
    """Rounds with a stack. `skips(earlier depth, depth)` says whether a visit is useless."""
    for limit in count(1):
        pending, depths, cut = deque([(problem.start_state(), [])]), {}, False
        while pending:
            state, plan = take(pending)
            if not on_push and state in depths and skips(depths[state], len(plan)):
                continue
            depths[state] = min(len(plan), depths.get(state, math.inf)) if on_push else len(plan)
            if problem.is_goal(state):
                return plan
            cut |= len(plan) == limit
            for child, action, _ in problem.successors(state)[::-1] if len(plan) < limit else ():
                if on_push and child in depths and skips(depths[child], len(plan) + 1):
                    continue
                if on_push:
                    depths[child] = len(plan) + 1
                pending.append((child, [*plan, action]))
        if not cut:
            return None
    return None


@correct("ids")
def path_checking(problem):
    return on_path(problem, problem.successors)


@correct("ids")
def goal_test_at_the_limit(problem):
    return on_path(problem, problem.successors, at_limit_only=True)


@correct("ids")
def cached_successors(problem):
    return on_path(problem, cache(problem.successors))


@correct("ids")
def least_depth(problem):
    return with_table(problem, lambda earlier, depth: earlier <= depth)


@correct("ids")
def least_depth_on_push(problem):
    return with_table(problem, lambda earlier, depth: earlier <= depth, on_push=True)


@correct("ids")
def no_check_and_early_goal_test(problem):
    start, known = problem.start_state(), 0
    if problem.is_goal(start):
        return []
    for limit in count(1):
        stack, seen = [(start, ())], {start}
        while stack:
            state, plan = stack.pop()
            for child, action, _ in problem.successors(state):
                if problem.is_goal(child):
                    return (*plan, action)
                seen.add(child)
                if len(plan) + 1 < limit:
                    stack.append((child, (*plan, action)))
        if len(seen) == known:
            return None
        known = len(seen)
    return None


@correct("ids")
def expands_at_the_limit_and_counts_states(problem):
    seen = {problem.start_state()}

    def visit(state, left):
        if problem.is_goal(state):
            return []
        for child, action, _ in problem.successors(state):
            seen.add(child)
            if left and (plan := visit(child, left - 1)) is not None:
                return [action, *plan]
        return None

    limit = 1
    while (plan := visit(problem.start_state(), limit)) is None and limit < len(seen):
        limit += 1
    return plan


@bug("ids", "single_round")
def breadth_first(problem):
    from .search import breadth_first_search

    return breadth_first_search(problem)


@bug("ids")
def breadth_first_rounds(problem):
    return with_table(problem, lambda earlier, depth: True, take=deque.popleft)


@bug("ids", "closed_set_hides_path")
def closed_set(problem):
    return with_table(problem, lambda earlier, depth: True)


@bug("ids", "closed_set_hides_path", needs_size=True)
def closed_on_push(problem):
    return with_table(problem, lambda earlier, depth: True, on_push=True)


@bug("ids", needs_size=True)
def doubles_the_limit(problem):
    return on_path(problem, problem.successors, (2**n for n in count()))


@bug("ids", needs_size=True)
def limit_of_fifty(problem):
    return on_path(problem, problem.successors, range(50))


@bug("ids", "rounds_never_end", says="budget")
def never_gives_up(problem):
    while (plan := on_path(problem, problem.successors)) is None:
        pass
    return plan


@bug("ids")
def first_limit_of_two(problem):
    return on_path(problem, problem.successors, count(2))


@bug("ids", generated=False)
def limit_of_two_hundred(problem):
    return on_path(problem, problem.successors, range(201))


@bug("ids", generated=False)
def limit_of_three_hundred(problem):
    return on_path(problem, problem.successors, range(301))
