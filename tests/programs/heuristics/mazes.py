import math
from fractions import Fraction
from functools import cache
from itertools import combinations

from programs.catalog import bug, correct

INVALID = ("overestimates", "falls_too_fast")
"""What overestimates somewhere must also fall too fast on the way to a goal."""


def blocks(a, b):
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def best_tour(distance):
    @cache
    def tour(cell, left):
        return min((distance(cell, to) + tour(to, left - {to}) for to in left), default=0)

    return tour


def nearest_chain(cell, left, distance):
    if not left:
        return 0
    nearest = min(sorted(left), key=lambda other: distance(cell, other))
    return distance(cell, nearest) + nearest_chain(nearest, left - {nearest}, distance)


def kruskal(cells, distance):
    group, weight = {cell: cell for cell in cells}, 0
    for length, a, b in sorted((distance(a, b), a, b) for a, b in combinations(cells, 2)):
        if group[a] != group[b]:
            weight += length
            group = {c: group[a] if g == group[b] else g for c, g in group.items()}
    return weight


def nearest_plus_tree(state, problem):
    (cell, left), distance = state, problem.maze.distance
    trees = vars(problem).setdefault("trees", {})
    if left not in trees:
        trees[left] = kruskal(left, distance)
    return min((distance(cell, to) for to in left), default=0) + trees[left]


@correct("corners_heuristic")
def exact_and_cached(state, problem):
    if not hasattr(problem, "tour"):
        problem.tour = best_tour(problem.maze.distance)
    return problem.tour(*state)


@correct("corners_heuristic")
def tree_in_fractions(state, problem):
    return Fraction(nearest_plus_tree(state, problem)) * Fraction(999, 1000)


@correct("corners_heuristic", points=2)
def farthest_corner(state, problem):
    return max((blocks(state[0], corner) for corner in state[1]), default=0)


@correct("food_heuristic")
def tree_with_rounding_errors(state, problem):
    return nearest_plus_tree(state, problem) * 0.1 * 3 / 0.3


@correct("food_heuristic")
def exact_cost(state, problem):
    tour = problem.cache.setdefault("tour", best_tour(problem.maze.distance))
    return float(tour(*state))


@correct("food_heuristic", points=3)
def farthest_dot(state, problem):
    return max((problem.maze.distance(state.position, dot) for dot in state.food), default=0)


@correct("food_heuristic", points=2)
def dots_left(state, problem):
    return len(state.food)


@bug("corners_heuristic", "nearest_chain", *INVALID)
def chain_of_nearest_corners(state, problem):
    return nearest_chain(*state, blocks)


@bug("corners_heuristic", "distances_summed", *INVALID)
def sum_of_distances(state, problem):
    return sum(blocks(state[0], corner) for corner in state[1])


@bug("corners_heuristic", "not_zero_at_goal", *INVALID)
def counts_visited_corners_too(state, problem):
    return max(blocks(state[0], corner) for corner in problem.maze.corners)


@bug("corners_heuristic", "falls_too_fast")
def informed_only_on_even_columns(state, problem):
    return 0 if state[0][0] % 2 else nearest_plus_tree(state, problem)


@bug("corners_heuristic", generated=False)
def always_zero(state, problem):
    return 0


@bug("corners_heuristic")
def crashes_at_goals(state, problem):
    return max(problem.maze.distance(state[0], corner) for corner in state[1])


@bug("food_heuristic", "falls_too_fast")
def way_to_dot_that_looks_nearest(state, problem):
    cell, food = state
    dot = min(sorted(food), key=lambda dot: blocks(cell, dot), default=cell)
    return problem.maze.distance(cell, dot)


@bug("food_heuristic", "falls_too_fast")
def nearest_plus_farthest_from_it(state, problem):
    (cell, food), distance = state, problem.maze.distance
    dot = min(sorted(food), key=lambda dot: distance(cell, dot), default=cell)
    return distance(cell, dot) + max((distance(dot, other) for other in food), default=0)


@bug("food_heuristic", *INVALID)
def cache_keyed_by_position(state, problem):
    if not state.food:
        return 0
    return problem.cache.setdefault(state.position, nearest_plus_tree(state, problem))


@bug("food_heuristic", "state_kept")
def cache_outlives_the_maze(state, problem, known={}):  # noqa: B006
    return known.setdefault(state, nearest_plus_tree(state, problem))


@bug("food_heuristic", "nearest_chain", *INVALID)
def chain_of_nearest_dots(state, problem):
    return nearest_chain(*state, problem.maze.distance)


@bug("food_heuristic", *INVALID)
def nudged_to_break_ties(state, problem):
    return nearest_plus_tree(state, problem) * 1.0001


@bug("food_heuristic", *INVALID)
def nearest_plus_count(state, problem):
    return min((blocks(state.position, dot) for dot in state.food), default=0) + len(state.food)


@bug("food_heuristic", *INVALID)
def penalty_for_many_dots(state, problem):
    return nearest_plus_tree(state, problem) + 2 * (len(state.food) > 4)


@bug("food_heuristic")
def infinite_at_goals(state, problem):
    return min((blocks(state.position, dot) for dot in state.food), default=math.inf)


@bug("food_heuristic")
def negated(state, problem):
    return -len(state.food)


@bug("food_heuristic", generated=False)
def no_estimate(state, problem):
    return 0


@bug("food_heuristic", *INVALID)
def exact_for_few_and_greedy_for_many(state, problem):
    if len(state.food) > 4:
        return nearest_chain(*state, problem.maze.distance)
    return problem.cache.setdefault("tour", best_tour(problem.maze.distance))(*state)


@bug("food_heuristic", "falls_too_fast")
def tours_the_four_nearest(state, problem):
    cell, distance = state.position, problem.maze.distance
    nearest = sorted(state.food, key=lambda dot: (distance(cell, dot), dot))[:4]
    return problem.cache.setdefault("tour", best_tour(distance))(cell, frozenset(nearest))


@bug("food_heuristic", "falls_too_fast", needs_size=True)
def spans_the_eight_nearest(state, problem):
    cell, distance = state.position, problem.maze.distance
    nearest = sorted(state.food, key=lambda dot: (distance(cell, dot), dot))[:8]
    return nearest_plus_tree(state._replace(food=frozenset(nearest)), problem)


@bug("food_heuristic", "state_kept")
def trees_outlive_the_maze(state, problem, trees={}):  # noqa: B006
    problem.trees = trees
    return nearest_plus_tree(state, problem)


@bug("corners_heuristic", "falls_too_fast")
def way_to_corner_that_looks_farthest(state, problem):
    cell, left = state
    corner = max(sorted(left), key=lambda corner: blocks(cell, corner), default=cell)
    return problem.maze.distance(cell, corner)


@bug("food_heuristic", "falls_too_fast", generated=False)
def farthest_pair_by_the_order_of_a_set(state, problem):
    distance = problem.maze.distance
    pairs = list(combinations(state.food, 2)) or [(dot, dot) for dot in state.food]
    a, b = max(pairs, key=lambda pair: distance(*pair), default=[state.position] * 2)
    return distance(a, b) + min(distance(state.position, a), distance(state.position, b))


@correct("corners_heuristic", points=2)
def columns_only():
    return "manhattan = lambda a, b: abs(a[0] - b[0])"


@correct("corners_heuristic", points=2)
def rows_only():
    return "manhattan = lambda a, b: abs(a[1] - b[1])"
