import random

from programs.catalog import bug, correct

from .frontiers import in_turn, unwind


@correct("dfs")
def recursive(problem):
    seen = set()

    def visit(state):
        if problem.is_goal(state):
            return []
        seen.add(state)
        for child, action, _ in problem.successors(state):
            if child not in seen and (rest := visit(child)) is not None:
                return [action, *rest]
        return None

    return visit(problem.start_state())


@correct("dfs")
def recursive_generators(problem):
    seen = set()

    def plans(state, plan):
        seen.add(state)
        if problem.is_goal(state):
            yield plan
        yield from (
            found
            for move in problem.successors(state)
            if move.state not in seen
            for found in plans(move.state, (*plan, move.action))
        )

    return next(plans(problem.start_state(), ()), None)


@correct("dfs")
def marks_on_insertion(problem):
    stack = [problem.start_state()]
    parents = {stack[0]: None}
    while stack:
        state = stack.pop()
        if problem.is_goal(state):
            return unwind(parents, state)
        for child, action, _ in problem.successors(state):
            if child not in parents:
                parents[child] = state, action
                stack.append(child)
    return None


@correct("dfs")
def stack_of_iterators(problem):
    stack, seen = [(None, iter([(problem.start_state(), None, 0)]))], set()
    while stack:
        for child, action, _ in stack[-1][1]:
            if problem.is_goal(child):
                return [*(taken for taken, _ in stack), action][2:]
            if child not in seen:
                seen.add(child)
                stack.append((action, iter(problem.successors(child))))
                break
        else:
            stack.pop()
    return None


@correct("dfs")
def asks_again_on_backtracking(problem):
    path = [(problem.start_state(), None)]
    seen = {path[0][0]}
    while path and not problem.is_goal(path[-1][0]):
        if fresh := [move for move in problem.successors(path[-1][0]) if move.state not in seen]:
            seen.add(fresh[0].state)
            path.append(fresh[0][:2])
        else:
            path.pop()
    return [action for _, action in path[1:]] if path else None


@correct("dfs")
def shuffled(problem):
    def successors(state):
        moves = problem.successors(state)
        random.shuffle(moves)
        return moves

    return in_turn(problem, -1, successors)


@correct("dfs")
def prints_successors(problem):
    print("Start:", problem.start_state(), problem.successors(problem.start_state()))
    return in_turn(problem, -1, lambda state: reversed(problem.successors(state)))


@bug("dfs")
def remembers_last_child(problem):
    stack, plans, closed = [problem.start_state()], [[]], set()
    while stack:
        state, plan = stack.pop(), plans[-1]
        if problem.is_goal(state):
            return plan
        if state not in closed:
            closed.add(state)
            moves = problem.successors(state)
            stack += [move.state for move in moves]
            plans += [[*plan, move.action] for move in moves[-1:]]
    return None


@bug("dfs")
def backtracks_one_step(problem):
    stack, plan, closed = [(problem.start_state(), None)], [], set()
    while stack:
        state, action = stack.pop()
        if state in closed:
            continue
        closed.add(state)
        plan.append(action)
        if problem.is_goal(state):
            return plan[1:]
        fresh = [move[:2] for move in problem.successors(state) if move.state not in closed]
        stack += fresh
        if not fresh:
            plan.pop()
    return None


@bug("dfs", hangs=True, generated=False)
def parents_keyed_by_triple(problem):
    root = (problem.start_state(), None, 0)
    stack, parents, closed = [root], {}, set()
    while stack:
        move = stack.pop()
        if problem.is_goal(move[0]):
            plan = []
            while move != root:
                plan.insert(0, move[1])
                move = parents[move]
            return plan
        if move[0] not in closed:
            closed.add(move[0])
            for child in problem.successors(move[0]):
                parents[child] = move
                stack.append(child)
    return None


@bug("dfs", "no_closed_set")
def no_closed_set(problem):
    stack = [(problem.start_state(), [])]
    while stack:
        state, plan = stack.pop()
        if problem.is_goal(state):
            return plan
        stack += [(child, [*plan, action]) for child, action, _ in problem.successors(state)]
    return None


@bug("dfs", "no_closed_set", may_be_silent=True, needs_size=True)
def checks_only_its_path(problem):
    stack = [([problem.start_state()], [])]
    while stack:
        path, plan = stack.pop()
        if problem.is_goal(path[-1]):
            return plan
        for child, action, _ in problem.successors(path[-1]):
            if child not in path:
                stack.append(([*path, child], [*plan, action]))
    return None


@bug("dfs", "wrong_frontier")
def uses_a_queue(problem):
    return in_turn(problem, 0)


@bug("dfs", "plan_reversed")
def plan_backwards(problem):
    plan = in_turn(problem, -1)
    return plan and plan[::-1]


@bug("dfs", needs_size=True)
def depth_cap(problem):
    plan = in_turn(problem, -1)
    return plan if plan is None or len(plan) <= 1000 else None


@bug("dfs", "state_kept")
def mutable_default(problem, closed=set()):  # noqa: B006
    stack = [(problem.start_state(), [])]
    while stack:
        state, plan = stack.pop()
        if problem.is_goal(state):
            return plan
        if state not in closed:
            closed.add(state)
            stack += [(child, [*plan, action]) for child, action, _ in problem.successors(state)]
    return None


@bug("dfs")
def always_empty(problem):
    return []


@bug("dfs", points=2.7)
def empty_when_unreachable(problem):
    return in_turn(problem, -1) or []


@bug("dfs", "plan_reversed")
def shuffled_and_backwards(problem):
    def successors(state):
        moves = problem.successors(state)
        return random.sample(moves, len(moves))

    plan = in_turn(problem, -1, successors)
    return plan and plan[::-1]


@bug("dfs")
def forgets_a_random_successor(problem):
    def successors(state):
        moves = problem.successors(state)
        return random.sample(moves, min(len(moves), 2))

    return in_turn(problem, -1, successors)


@bug("dfs", "state_assumptions", generated=False, points=2.7)
def remembers_text(problem):
    return in_turn(problem, -1, key=str)
