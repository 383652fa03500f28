import math
from fractions import Fraction
from functools import cache

from programs.catalog import bug, correct

from .frontiers import Heap, cheapest_first, unwind


def with_parents(problem, heuristic, successors):
    start = problem.start_state()
    frontier, best, parents = Heap(start), {start: 0}, {start: None}
    while frontier:
        [state] = frontier.pop()
        if problem.is_goal(state):
            return unwind(parents, state)
        for child, action, cost in successors(state):
            if (g := best[state] + cost) < best.get(child, math.inf):
                best[child], parents[child] = g, (state, action)
                frontier.push(g + heuristic(child, problem), child)
    return None


def admitting(problem, heuristic, admits):
    """`admits(child, g, f, old)` says whether a state that has been seen is queued again."""
    start = problem.start_state()
    frontier, seen = Heap(start, 0, []), {start: (0, heuristic(start, problem))}
    while frontier:
        state, g, plan = frontier.pop()
        if problem.is_goal(state):
            return plan
        for child, action, cost in problem.successors(state):
            f = g + cost + heuristic(child, problem)
            if child not in seen or admits(child, g + cost, f, seen[child]):
                seen[child] = g + cost, f
                frontier.push(f, child, g + cost, [*plan, action])
    return None


@correct("astar")
def parent_pointers(problem, heuristic):
    return with_parents(problem, heuristic, problem.successors)


@correct("astar")
def memoised_successors(problem, heuristic):
    return with_parents(problem, heuristic, cache(problem.successors))


@correct("astar")
def stale_entries_unchecked(problem, heuristic):
    return admitting(problem, heuristic, lambda child, g, f, old: f < old[1])


@correct("astar")
def deepest_tie_first_in_fractions(problem, heuristic):
    return cheapest_first(
        problem,
        lambda g, state: (g + Fraction(heuristic(state, problem)), -g),
        lambda g, cost, child: g + Fraction(cost),
        reopen=True,
    )


@correct("astar")
def open_and_closed_lists(problem, heuristic):
    waiting, closed = {problem.start_state(): (0, ())}, {}
    while waiting:
        state = min(waiting, key=lambda s: waiting[s][0] + heuristic(s, problem))
        g, plan = closed[state] = waiting.pop(state)
        if problem.is_goal(state):
            return plan
        for child, action, cost in problem.successors(state):
            known = waiting.get(child) or closed.get(child)
            if not known or g + cost < known[0]:
                closed.pop(child, None)
                waiting[child] = g + cost, (*plan, action)
    return None


@bug("astar", "no_reopening")
def never_reopens(problem, heuristic):
    return cheapest_first(problem, lambda g, state: g + heuristic(state, problem))


@bug("astar", "heuristic_left_out")
def leaves_h_out(problem, heuristic):
    return cheapest_first(problem, lambda g, state: g)


@bug("astar", "costs_ignored")
def leaves_g_out(problem, heuristic):
    return cheapest_first(problem, lambda g, state: heuristic(state, problem))


@bug("astar", "heuristic_summed")
def sums_estimates(problem, heuristic):
    def extend(f, cost, child):
        return f + cost + heuristic(child, problem)

    return cheapest_first(problem, lambda f, state: f, extend, reopen=True)


@bug("astar", "closed_on_insertion")
def closes_on_insertion_except_goals(problem, heuristic):
    return admitting(problem, heuristic, lambda child, g, f, old: problem.is_goal(child))


# Where h is positive it throws cheaper paths away, just as those two mistakes do.
@bug("astar", "closed_on_insertion", "no_reopening", may_be_silent=True)
def compares_g_with_f(problem, heuristic):
    return admitting(problem, heuristic, lambda child, g, f, old: f < old[0])


@bug("astar", "requeued_at_equal_cost")
def reopens_at_equal_cost(problem, heuristic):
    return admitting(problem, heuristic, lambda child, g, f, old: g <= old[0])


@bug("astar")
def weights_h_slightly(problem, heuristic):
    return cheapest_first(problem, lambda g, s: g + 1.001 * heuristic(s, problem), reopen=True)


@bug("astar", "parallel_edges")
def keeps_one_edge_for_each_child(problem, heuristic):
    def successors(state):
        return {move.state: move for move in problem.successors(state)}.values()

    return with_parents(problem, heuristic, successors)


@bug("astar", "state_kept")
def remembers_estimates(problem, heuristic, known={}):  # noqa: B006
    def rank(g, state):
        return g + known.setdefault(state, heuristic(state, problem))

    return cheapest_first(problem, rank, reopen=True)


@bug("astar", "goal_on_generation")
def goals_jump_the_queue(problem, heuristic):
    def rank(g, state):
        return -1 if problem.is_goal(state) else g + heuristic(state, problem)

    return cheapest_first(problem, rank, reopen=True)


@bug("astar", "no_reopening", may_be_silent=True)
def repoints_parents_without_reopening(problem, heuristic):
    start = problem.start_state()
    frontier, best, parents, closed = Heap(start), {start: 0}, {start: None}, set()
    while frontier:
        [state] = frontier.pop()
        if problem.is_goal(state):
            return unwind(parents, state)
        if state not in closed:
            closed.add(state)
            for child, action, cost in problem.successors(state):
                if (g := best[state] + cost) < best.get(child, math.inf):
                    best[child], parents[child] = g, (state, action)
                    frontier.push(g + heuristic(child, problem), child)
    return None


@bug("astar", "no_reopening", may_be_silent=True)
def reopens_only_once(problem, heuristic):
    frontier, closed = Heap(problem.start_state(), 0, []), {}
    while frontier:
        state, g, plan = frontier.pop()
        if problem.is_goal(state):
            return plan
        earlier = closed.setdefault(state, [])
        if len(earlier) < 2 and g < min(earlier, default=math.inf):
            earlier.append(g)
            for child, action, cost in problem.successors(state):
                f = g + cost + heuristic(child, problem)
                frontier.push(f, child, g + cost, [*plan, action])
    return None


@bug("astar", "costs_rounded", generated=False)
def ignores_small_savings(problem, heuristic):
    return admitting(problem, heuristic, lambda child, g, f, old: g + 0.001 < old[0])


@bug("astar", "state_assumptions", points=3.7, generated=False)
def estimates_by_text():
    return """
def astar_search(problem, heuristic, right=astar_search):
    known = {}
    return right(problem, lambda s, _: known.setdefault(str(s), heuristic(s, problem)))
"""
