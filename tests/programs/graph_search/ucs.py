import heapq
import math
from dataclasses import dataclass, field
from queue import PriorityQueue

from programs.catalog import bug, correct

from .frontiers import Heap, cheapest_first, checked_on_insertion, in_turn, unwind


def relaxing(problem, improves):
    """Dijkstra's algorithm with no closed set. A stale entry is expanded again, to no effect."""
    start = problem.start_state()
    frontier, best = Heap(start, 0, []), {start: 0}
    while frontier:
        state, g, plan = frontier.pop()
        if problem.is_goal(state):
            return plan
        for child, action, cost in problem.successors(state):
            if child not in best or improves(g + cost, best[child]):
                best[child] = g + cost
                frontier.push(g + cost, child, g + cost, [*plan, action])
    return None


def closing_early(problem, spares_goals):
    frontier, seen = Heap(problem.start_state(), 0, []), {problem.start_state()}
    while frontier:
        state, g, plan = frontier.pop()
        if problem.is_goal(state):
            return plan
        for child, action, cost in problem.successors(state):
            if child not in seen or (spares_goals and problem.is_goal(child)):
                seen.add(child)
                frontier.push(g + cost, child, g + cost, [*plan, action])
    return None


@correct("ucs")
def stale_entries_unchecked(problem):
    return relaxing(problem, lambda new, old: new < old)


@correct("ucs")
def linear_scan(problem):
    waiting, parents = {problem.start_state(): 0}, {problem.start_state(): None}
    while waiting:
        state = min(reversed(waiting), key=waiting.get)
        g = waiting.pop(state)
        if problem.is_goal(state):
            return unwind(parents, state)
        for child, action, cost in problem.successors(state):
            if child not in parents or g + cost < waiting.get(child, -math.inf):
                waiting[child], parents[child] = g + cost, (state, action)
    return None


@correct("ucs")
def decrease_key(problem):
    first = [0, 0, problem.start_state(), ()]
    heap, entries = [first], {first[2]: first}
    while heap:
        g, _, state, plan = heapq.heappop(heap)
        if problem.is_goal(state):
            return plan
        for child, action, cost in problem.successors(state):
            if child not in entries:
                entries[child] = [g + cost, len(entries), child, (*plan, action)]
                heapq.heappush(heap, entries[child])
            elif g + cost < entries[child][0]:
                entries[child][0], entries[child][3] = g + cost, (*plan, action)
                heapq.heapify(heap)
    return None


@correct("ucs")
def library_queue(problem):
    @dataclass(order=True)
    class Entry:
        g: float
        state: object = field(compare=False)
        plan: list = field(compare=False)

    frontier, closed = PriorityQueue(), set()
    frontier.put(Entry(0, problem.start_state(), []))
    while not frontier.empty():
        entry = frontier.get()
        if entry.state not in closed:
            closed.add(entry.state)
            moves = problem.successors(entry.state)
            if problem.is_goal(entry.state):
                return entry.plan
            for move in moves:
                frontier.put(Entry(entry.g + move.cost, move.state, [*entry.plan, move.action]))
    return None


@correct("ucs")
def lists_for_everything(problem):
    frontier, closed = [(0, problem.start_state(), [])], []
    while frontier:
        frontier.sort(key=lambda entry: entry[0])
        g, state, plan = frontier.pop(0)
        if problem.is_goal(state):
            return plan
        if state not in closed:
            closed.append(state)
            for child, action, cost in problem.successors(state):
                if child not in closed:
                    frontier.append((g + cost, child, [*plan, action]))
    return None


@bug("ucs", "closed_on_insertion")
def closes_on_insertion(problem):
    return closing_early(problem, spares_goals=False)


@bug("ucs", "closed_on_insertion")
def closes_on_insertion_except_goals(problem):
    return closing_early(problem, spares_goals=True)


@bug("ucs", "goal_on_generation")
def tests_goal_on_generation(problem):
    if problem.is_goal(problem.start_state()):
        return []
    frontier, closed = Heap(problem.start_state(), 0, []), set()
    while frontier:
        state, g, plan = frontier.pop()
        if state not in closed:
            closed.add(state)
            for child, action, cost in problem.successors(state):
                if problem.is_goal(child):
                    return [*plan, action]
                frontier.push(g + cost, child, g + cost, [*plan, action])
    return None


@bug("ucs", "requeued_at_equal_cost")
def requeues_at_equal_cost(problem):
    return relaxing(problem, lambda new, old: new <= old)


@bug("ucs", "no_closed_set")
def no_closed_set(problem):
    return relaxing(problem, lambda new, old: True)


@bug("ucs", "costs_rounded")
def ignores_small_savings(problem):
    return relaxing(problem, lambda new, old: new < old - 0.2)


@bug("ucs")
def crashes_on_parallel_edges(problem):
    waiting, closed = {problem.start_state(): (0, [])}, set()
    while waiting:
        state = min(waiting, key=lambda other: waiting[other][0])
        g, plan = waiting.pop(state)
        if problem.is_goal(state):
            return plan
        closed.add(state)
        moves = problem.successors(state)
        for child in {move.state for move in moves} - closed:
            [(_, action, cost)] = [move for move in moves if move.state == child]
            if child not in waiting or g + cost < waiting[child][0]:
                waiting[child] = g + cost, [*plan, action]
    return None


@bug("ucs", "state_assumptions", points=2.7)
def heap_compares_states(problem):
    heap, closed = [(0, problem.start_state(), [])], set()
    while heap:
        g, state, plan = heapq.heappop(heap)
        if problem.is_goal(state):
            return plan
        if state not in closed:
            closed.add(state)
            for child, action, cost in problem.successors(state):
                heapq.heappush(heap, (g + cost, child, [*plan, action]))
    return None


@bug("ucs", "step_cost_only")
def ranks_by_last_step(problem):
    return cheapest_first(problem, lambda g, state: g, lambda g, cost, child: cost)


@bug("ucs", "costs_rounded")
def truncates_priorities(problem):
    return cheapest_first(problem, lambda g, state: int(g))


@bug("ucs")
def free_moves_cost_one(problem):
    return cheapest_first(problem, lambda g, state: g, lambda g, cost, child: g + (cost or 1))


@bug("ucs", "costs_ignored")
def ignores_costs(problem):
    return in_turn(problem, 0)


@bug("ucs", "plan_off_by_one")
def drops_last_action(problem):
    plan = cheapest_first(problem, lambda g, state: g)
    return plan and plan[:-1]


@bug("ucs", "no_closed_set", may_be_silent=True, needs_size=True)
def expands_every_queued_copy(problem):
    return checked_on_insertion(problem, lambda g, state: g)


@bug("ucs", "made_up_infinity")
def a_million_for_infinity(problem):
    return relaxing(problem, lambda new, old: new < min(old, 999_999))


@bug("ucs", needs_size=True, generated=False)
def removes_from_the_heap_without_mending_it(problem):
    first = 0, 0, problem.start_state(), []
    heap, entries, arrivals = [first], {problem.start_state(): first}, 0
    while heap:
        g, _, state, plan = heapq.heappop(heap)
        if problem.is_goal(state):
            return plan
        for child, action, cost in problem.successors(state):
            if child not in entries or g + cost < entries[child][0]:
                if entries.get(child) in heap:
                    heap.remove(entries[child])
                arrivals += 1
                entries[child] = g + cost, arrivals, child, [*plan, action]
                heapq.heappush(heap, entries[child])
    return None


@bug("ucs", "costs_ignored")
def g_never_accumulates(problem):
    frontier, closed = [(0, 0, problem.start_state(), [])], set()
    while frontier:
        frontier.sort(key=lambda node: node[:2])
        g, _, state, plan = frontier.pop(0)
        if problem.is_goal(state):
            return plan
        if state not in closed:
            closed.add(state)
            for to, action, _ in problem.successors(state):
                frontier.append((g, len(closed), to, [*plan, action]))
    return None
