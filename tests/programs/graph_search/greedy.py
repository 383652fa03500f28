from programs.catalog import bug, correct

from .frontiers import Heap, cheapest_first, checked_on_insertion, in_turn, unwind


@correct("greedy")
def marks_on_insertion(problem, heuristic):
    frontier, parents = Heap(problem.start_state()), {problem.start_state(): None}
    while frontier:
        [state] = frontier.pop()
        if problem.is_goal(state):
            return unwind(parents, state)
        for child, action, _ in problem.successors(state):
            if child not in parents:
                parents[child] = state, action
                frontier.push(heuristic(child, problem), child)
    return None


@correct("greedy")
def breaks_ties_by_cost(problem, heuristic):
    return cheapest_first(problem, lambda g, state: (heuristic(state, problem), g))


@correct("greedy")
def sorts_a_list(problem, heuristic):
    frontier, closed = [(problem.start_state(), ())], set()
    while frontier:
        frontier.sort(key=lambda entry: -heuristic(entry[0], problem))
        state, plan = frontier.pop()
        if problem.is_goal(state):
            return plan
        closed.add(state)
        frontier += [(child, (*plan, action)) for child, action, _ in problem.successors(state)]
        frontier = [entry for entry in frontier if entry[0] not in closed]
    return None


@bug("greedy", "wrong_frontier")
def adds_g(problem, heuristic):
    return cheapest_first(problem, lambda g, state: g + heuristic(state, problem))


@bug("greedy", "heuristic_summed")
def sums_estimates(problem, heuristic):
    return cheapest_first(problem, lambda g, s: g, lambda g, cost, s: g + heuristic(s, problem))


@bug("greedy", "wrong_frontier")
def best_child_first(problem, heuristic):
    def worst_first(state):
        return sorted(problem.successors(state), key=lambda m: -heuristic(m.state, problem))

    return in_turn(problem, -1, worst_first)


@bug("greedy")
def never_backtracks(problem, heuristic):
    state, plan, seen = problem.start_state(), [], set()
    while not problem.is_goal(state):
        seen.add(state)
        moves = [move for move in problem.successors(state) if move.state not in seen]
        if not moves:
            return None
        state, action, _ = min(moves, key=lambda move: heuristic(move.state, problem))
        plan.append(action)
    return plan


@bug("greedy", "costs_rounded")
def rounds_estimates(problem, heuristic):
    return cheapest_first(problem, lambda g, state: round(heuristic(state, problem)))


@bug("greedy", "state_assumptions", points=1.8)
def compares_by_identity(problem, heuristic):
    frontier, closed = Heap(problem.start_state(), []), []
    while frontier:
        state, plan = frontier.pop()
        if problem.is_goal(state):
            return plan
        if not any(state is other for other in closed):
            closed.append(state)
            for child, action, _ in problem.successors(state):
                frontier.push(heuristic(child, problem), child, [*plan, action])
    return None


@bug("greedy", "no_closed_set", may_be_silent=True, needs_size=True)
def checks_only_its_path(problem, heuristic):
    frontier = Heap([problem.start_state()], [])
    while frontier:
        path, plan = frontier.pop()
        if problem.is_goal(path[-1]):
            return plan
        for child, action, _ in problem.successors(path[-1]):
            if child not in path:
                frontier.push(heuristic(child, problem), [*path, child], [*plan, action])
    return None


@bug("greedy", "no_closed_set", may_be_silent=True, needs_size=True)
def expands_every_queued_copy(problem, heuristic):
    return checked_on_insertion(problem, lambda g, state: heuristic(state, problem))


@bug("greedy", "greedy_reopens", says="budget")
def reopens_states():
    return (
        "greedy_search = lambda problem, heuristic: "
        "best_first_search(problem, lambda node: heuristic(node.state, problem), reopen=True)"
    )


@bug("greedy", "state_assumptions", points=1.8, generated=False)
def estimates_by_text():
    return """
def greedy_search(problem, heuristic, right=greedy_search):
    known = {}
    return right(problem, lambda s, _: known.setdefault(str(s), heuristic(s, problem)))
"""
