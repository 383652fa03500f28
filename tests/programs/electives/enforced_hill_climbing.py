import operator
from collections import deque
from itertools import count

from programs.catalog import bug, correct


def climb(
    problem,
    heuristic,
    take=deque.popleft,
    lower=operator.lt,
    shared=False,
    reach=None,
    key=lambda state: state,
):
    state, plan, closed = problem.start_state(), [], set()
    while not problem.is_goal(state):
        start, queue = state, deque([(state, [])])
        closed = closed - {key(state)} if shared else set()
        while True:
            if not queue:
                return None
            state, path = take(queue)
            if state != start and lower(heuristic(state, problem), heuristic(start, problem)):
                break
            if key(state) not in closed and len(path) != reach:
                closed.add(key(state))
                queue += [(to, [*path, action]) for to, action, _ in problem.successors(state)]
        plan += path
    return plan


@correct("enforced_hill_climbing")
def closed_on_removal(problem, heuristic):
    return climb(problem, heuristic)


@correct("enforced_hill_climbing")
def one_queue_and_a_test_on_generation(problem, heuristic):
    start = problem.start_state()
    if problem.is_goal(start):
        return []
    queue, seen, least = [(start, [])], {start}, heuristic(start, problem)
    while queue:
        state, plan = queue.pop(0)
        for child, action, _ in reversed(problem.successors(state)):
            if problem.is_goal(child):
                return [*plan, action]
            if heuristic(child, problem) < least:
                queue, seen, least = [(child, [*plan, action])], {child}, heuristic(child, problem)
                break
            if child not in seen:
                seen.add(child)
                queue.append((child, [*plan, action]))
    return None


@correct("enforced_hill_climbing")
def best_of_the_layer(problem, heuristic):
    def onwards(start):
        if problem.is_goal(start):
            return ()
        layer, seen = {start: ()}, set()
        while layer:
            best = min(layer, key=lambda state: heuristic(state, problem))
            if heuristic(best, problem) < heuristic(start, problem):
                rest = onwards(best)
                return None if rest is None else layer[best] + rest
            seen.update(layer)
            moves = [(s, move) for s in layer for move in problem.successors(s)]
            layer = {m.state: (*layer[s], m.action) for s, m in moves if m.state not in seen}
        return None

    return onwards(problem.start_state())


@correct("enforced_hill_climbing")
def calls_breadth_first_search(problem, heuristic):
    from .search import breadth_first_search

    class Improve:
        successors = staticmethod(problem.successors)

        def start_state(self):
            return state

        def is_goal(self, other):
            self.last = other
            return heuristic(other, problem) < heuristic(state, problem)

    state, plan = problem.start_state(), []
    while not problem.is_goal(state):
        if (path := breadth_first_search(step := Improve())) is None:
            return None
        state, plan = step.last, plan + path
    return plan


@bug("enforced_hill_climbing", "stops_at_local_minimum")
def plain_hill_climbing(problem, heuristic):
    return climb(problem, heuristic, reach=1)


@bug("enforced_hill_climbing", "closed_set_shared")
def one_closed_set(problem, heuristic):
    return climb(problem, heuristic, shared=True)


@bug("enforced_hill_climbing")
def depth_first(problem, heuristic):
    return climb(problem, heuristic, take=deque.pop)


@bug("enforced_hill_climbing")
def accepts_a_tie(problem, heuristic):
    return climb(problem, heuristic, lower=operator.le)


@bug("enforced_hill_climbing")
def greedy(problem, heuristic):
    from .search import greedy_search

    return greedy_search(problem, heuristic)


@bug("enforced_hill_climbing")
def breadth_first(problem, heuristic):
    from .search import breadth_first_search

    return breadth_first_search(problem)


@bug("enforced_hill_climbing", needs_size=True)
def looks_fifty_actions_ahead(problem, heuristic):
    return climb(problem, heuristic, reach=50)


@bug("enforced_hill_climbing", needs_size=True)
def a_hundred_searches(problem, heuristic):
    falls = []

    def lower(h, least):
        falls.extend([h] if h < least else [])
        return h < least and len(falls) <= 100

    return climb(problem, heuristic, lower=lower)


@bug("enforced_hill_climbing")
def never_goes_uphill(problem, heuristic):
    class Downhill:
        start_state, is_goal = staticmethod(problem.start_state), staticmethod(problem.is_goal)

        def successors(self, state):
            h = heuristic(state, problem)
            return [m for m in problem.successors(state) if heuristic(m.state, problem) <= h]

    return climb(Downhill(), lambda state, _: heuristic(state, problem))


@bug("enforced_hill_climbing", needs_size=True)
def looks_a_thousand_actions_ahead(problem, heuristic):
    return climb(problem, heuristic, reach=1000)


@bug("enforced_hill_climbing", needs_size=True)
def a_thousand_searches(problem, heuristic):
    falls = count(1)
    return climb(problem, heuristic, lower=lambda h, least: h < least and next(falls) <= 1000)


@bug("enforced_hill_climbing", points=2.7, generated=False)
def closed_set_of_texts(problem, heuristic):
    return climb(problem, heuristic, key=str)
