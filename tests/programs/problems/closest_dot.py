import math

from programs.catalog import bug, correct
from reference.search import uniform_cost_search


def walk_to(maze, dot):
    if dot is None or maze.distance(maze.start, dot) == math.inf:
        return None
    cell, plan = maze.start, []
    while cell != dot:
        action, cell = min(maze.moves(cell), key=lambda move: maze.distance(move[1], dot))
        plan.append(action)
    return plan


def flood(maze, end):
    """Each dot's plan, in the order found. `end` is 0 for a queue and -1 for a stack."""
    frontier, seen = [(maze.start, ())], {maze.start}
    while frontier:
        cell, plan = frontier.pop(end)
        if cell in maze.food:
            yield plan
        for action, to in maze.moves(cell):
            if to not in seen:
                seen.add(to)
                frontier.append((to, (*plan, action)))


@correct("closest_dot")
def descends_maze_distance(problem):
    maze = problem.maze
    return walk_to(maze, min(maze.food, key=lambda d: maze.distance(maze.start, d), default=None))


@correct("closest_dot")
def floods_the_maze(problem):
    return next(flood(problem.maze, 0), None)


@correct("closest_dot")
def searches_the_food_problem(problem):
    problem.is_goal = lambda state: len(state.food) < len(problem.maze.food)
    return uniform_cost_search(problem)


@bug("closest_dot", "farther_dot", "past_a_dot")
def closest_by_manhattan(problem):
    maze, (x, y) = problem.maze, problem.maze.start
    dots = sorted(dot for dot in maze.food if maze.distance(maze.start, dot) < math.inf)
    return walk_to(maze, min(dots, key=lambda d: abs(d[0] - x) + abs(d[1] - y), default=None))


@bug("closest_dot", "detour", "farther_dot")
def depth_first(problem):
    return next(flood(problem.maze, -1), None)


@bug("closest_dot", points=1.8)
def empty_when_walled_off(problem):
    return next(flood(problem.maze, 0), [])


@bug("closest_dot", "plan_off_by_one", may_be_silent=True)
def stops_beside_the_dot(problem):
    plan = next(flood(problem.maze, 0), None)
    return plan and plan[:-1]


@bug("closest_dot", "plan_reversed", may_be_silent=True)
def plan_backwards(problem):
    plan = next(flood(problem.maze, 0), None)
    return plan and plan[::-1]


@bug("closest_dot", points=1.8)
def gives_up_if_any_dot_is_walled_off(problem):
    plans = list(flood(problem.maze, 0))
    return plans[0] if plans and len(plans) == len(problem.maze.food) else None


@bug("closest_dot", generated=False, points=1.8)
def needs_a_dot(problem):
    maze = problem.maze
    return walk_to(maze, min(maze.food, key=lambda dot: maze.distance(maze.start, dot)))
