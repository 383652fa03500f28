from collections import deque

from programs.catalog import bug, correct

from .frontiers import cheapest_first, in_turn, unwind


@correct("bfs")
def early_goal_test(problem):
    start = problem.start_state()
    if problem.is_goal(start):
        return []
    queue, parents = deque([start]), {start: None}
    while queue:
        state = queue.popleft()
        for child, action, _ in problem.successors(state):
            if child not in parents:
                parents[child] = state, action
                if problem.is_goal(child):
                    return unwind(parents, child)
                queue.append(child)
    return None


@correct("bfs")
def layer_by_layer(problem):
    layer, seen = {problem.start_state(): ()}, set()
    while layer:
        for state in filter(problem.is_goal, layer):
            return layer[state]
        seen.update(layer)
        layer = {
            child: (*layer[state], action)
            for state in set(layer)
            for child, action, _ in problem.successors(state)
            if child not in seen
        }
    return None


@correct("bfs")
def list_as_closed_set(problem):
    queue, closed = [(problem.start_state(), [])], []
    for state, plan in queue:
        if problem.is_goal(state):
            return plan
        if state not in closed:
            closed.append(state)
            queue.extend((child, [*plan, action]) for child, action, _ in problem.successors(state))
    return None


@correct("bfs")
def sorted_successors(problem):
    return in_turn(problem, 0, lambda s: sorted(problem.successors(s), key=lambda m: m.action))


@correct("bfs")
def prints_each_removal(problem):
    queue, closed = deque([(problem.start_state(), [])]), set()
    while queue:
        state, plan = queue.popleft()
        print(state, len(problem.successors(state)))
        if problem.is_goal(state):
            return plan
        if state not in closed:
            closed.add(state)
            queue.extend((child, [*plan, action]) for child, action, _ in problem.successors(state))
    return None


@bug("bfs", "wrong_frontier")
def uses_a_stack(problem):
    return in_turn(problem, -1)


@bug("bfs", "wrong_frontier")
def ranks_by_cost(problem):
    return cheapest_first(problem, lambda g, state: g)


@bug("bfs", "plan_off_by_one")
def drops_first_action(problem):
    plan = in_turn(problem, 0)
    return plan and plan[1:]


@bug("bfs", points=2.7)
def start_is_never_a_goal(problem):
    queue, seen = deque([(problem.start_state(), [])]), {problem.start_state()}
    while queue:
        state, plan = queue.popleft()
        for child, action, _ in problem.successors(state):
            if problem.is_goal(child):
                return [*plan, action]
            if child not in seen:
                seen.add(child)
                queue.append((child, [*plan, action]))
    return None


@bug("bfs")
def overwrites_parents(problem):
    queue, parents, closed = deque([problem.start_state()]), {problem.start_state(): None}, set()
    while queue:
        state = queue.popleft()
        if problem.is_goal(state):
            return unwind(parents, state)
        if state not in closed:
            closed.add(state)
            for child, action, _ in problem.successors(state):
                if child not in closed:
                    parents[child] = state, action
                    queue.append(child)
    return None


@bug("bfs", "state_assumptions", points=2.7)
def skips_falsy_states(problem):
    return in_turn(problem, 0, lambda s: [move for move in problem.successors(s) if move.state])


@bug("bfs", "state_assumptions", generated=False, points=2.7)
def remembers_hashes(problem):
    return in_turn(problem, 0, key=hash)


@bug("bfs", "no_closed_set", may_be_silent=True, needs_size=True)
def closes_on_removal_but_checks_on_insertion(problem):
    queue, closed = deque([(problem.start_state(), [])]), set()
    while queue:
        state, plan = queue.popleft()
        if problem.is_goal(state):
            return plan
        closed.add(state)
        for child, action, _ in problem.successors(state):
            if child not in closed:
                queue.append((child, [*plan, action]))
    return None


@bug("bfs")
def explores_everything_first(problem):
    states, parents = [problem.start_state()], {problem.start_state(): None}
    for state in states:
        for child, action, _ in problem.successors(state):
            if child not in parents:
                parents[child] = state, action
                states.append(child)
    return next((unwind(parents, state) for state in states if problem.is_goal(state)), None)


@bug("bfs")
def always_none(problem):
    return None


@bug("bfs", "shared_plan")
def appends_to_one_plan(problem):
    queue, seen = [(problem.start_state(), [])], {problem.start_state()}
    for state, plan in queue:
        if problem.is_goal(state):
            return plan
        for child, action, _ in problem.successors(state):
            if child not in seen:
                seen.add(child)
                plan.append(action)
                queue.append((child, plan))
    return None
