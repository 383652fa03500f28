"""Parts that several searches share."""

import heapq


class Heap:
    """A priority queue that never compares its items. Ties leave in order of arrival."""

    def __init__(self, *first):
        self.entries, self.arrivals = [], 0
        self.push(0, *first)

    def __bool__(self):
        return bool(self.entries)

    def push(self, priority, *item):
        self.arrivals += 1
        heapq.heappush(self.entries, (priority, self.arrivals, item))

    def pop(self):
        return heapq.heappop(self.entries)[2]


def unwind(parents, state):
    """`parents` maps a state to (its parent, the action), and the start to None."""
    plan = []
    while parents[state] is not None:
        state, action = parents[state]
        plan.append(action)
    return plan[::-1]


def cheapest_first(problem, rank, extend=lambda g, cost, child: g + cost, reopen=False):
    """Right with the default `extend`: the bugs that use it are in what they pass."""
    frontier, closed = Heap(problem.start_state(), 0, []), {}
    while frontier:
        state, g, plan = frontier.pop()
        if problem.is_goal(state):
            return plan
        if state not in closed or (reopen and g < closed[state]):
            closed[state] = g
            for child, action, cost in problem.successors(state):
                total = extend(g, cost, child)
                frontier.push(rank(total, child), child, total, [*plan, action])
    return None


def in_turn(problem, end, successors=None, key=lambda state: state):
    """Depth-first when `end` is -1, breadth-first when it is 0."""
    frontier, closed = [(problem.start_state(), [])], set()
    while frontier:
        state, plan = frontier.pop(end)
        if problem.is_goal(state):
            return plan
        if key(state) not in closed:
            closed.add(key(state))
            moves = (successors or problem.successors)(state)
            frontier += [(child, [*plan, action]) for child, action, _ in moves]
    return None


def checked_on_insertion(problem, rank):
    """Wrong: each copy of a state that was queued before its first expansion is expanded too."""
    frontier, closed = Heap(problem.start_state(), 0, []), set()
    while frontier:
        state, g, plan = frontier.pop()
        if problem.is_goal(state):
            return plan
        closed.add(state)
        for child, action, cost in problem.successors(state):
            if child not in closed:
                frontier.push(rank(g + cost, child), child, g + cost, [*plan, action])
    return None
