from itertools import combinations, pairwise, permutations

from programs.catalog import bug, correct


def by_capsule(state, problem, eating, choose=min):
    """`eating(start)` bounds the cost of the dots, once a capsule is eaten."""
    if not state.food or state.powered:
        return eating(state.position) if state.food else 0
    distance = problem.maze.distance
    return choose(distance(state.position, c) + eating(c) for c in problem.maze.capsules)


def spanning_tree(cells, distance):
    cells, total = sorted(cells), 0
    joined = [cells.pop()]
    while cells:
        length, cell = min((distance(a, b), b) for a in joined for b in cells)
        total += length
        joined.append(cell)
        cells.remove(cell)
    return total


def best_tour(start, dots, distance):
    return min(sum(distance(*p) for p in pairwise([start, *order])) for order in permutations(dots))


@correct("capsules_heuristic")
def nearest_dot_and_a_tree(state, problem):
    d, food = problem.maze.distance, state.food
    return by_capsule(state, problem, lambda p: min(d(p, f) for f in food) + spanning_tree(food, d))


@correct("capsules_heuristic")
def worst_three_dots(state, problem):
    groups = [*combinations(state.food, min(3, len(state.food)))]
    distance = problem.maze.distance
    return by_capsule(state, problem, lambda p: max(best_tour(p, g, distance) for g in groups))


@correct("capsules_heuristic")
def exact_by_search(state, problem):
    known = vars(problem).setdefault("known", {})
    if not known:
        states, into = [problem.start_state()], {problem.start_state(): []}
        for one in states:
            for child, _, _ in problem.successors(one):
                if child not in into:
                    states.append(child)
                into.setdefault(child, []).append(one)
        known |= dict.fromkeys(states, float("inf"))
        known |= dict.fromkeys(queue := [*filter(problem.is_goal, states)], 0)
        for one in queue:
            for parent in into[one]:
                if known[parent] > known[one] + 1:
                    known[parent] = known[one] + 1
                    queue.append(parent)
    return known[state]


@correct("capsules_heuristic")
def worst_two_dots(state, problem):
    groups = [*combinations(state.food, 2)] or [state.food]
    distance = problem.maze.distance
    return by_capsule(state, problem, lambda p: max(best_tour(p, g, distance) for g in groups))


@correct("capsules_heuristic", points=2)
def farthest_dot(state, problem):
    return by_capsule(
        state, problem, lambda p: max(problem.maze.distance(p, f) for f in state.food)
    )


@bug("capsules_heuristic", "overestimates", "falls_too_fast")
def sum_of_distances(state, problem):
    return by_capsule(
        state, problem, lambda p: sum(problem.maze.distance(p, f) for f in state.food)
    )


@bug("capsules_heuristic", "overestimates", "falls_too_fast")
def worst_capsule(state, problem):
    distance = problem.maze.distance
    return by_capsule(state, problem, lambda p: max(distance(p, f) for f in state.food), max)
