"""Judge one run of a search: its work, its plan and its order."""

import math
from collections import Counter
from typing import NamedTuple

from grader.authoring import Cause, Fault, Violation, number
from grader.topics.common.plans import Route, follow, judge_route
from grader.topics.common.spaces import Space, exceeds, label, true_costs
from grader.topics.graph_search.order import BestFirst, Replay, best_replay
from grader.topics.graph_search.worker import Run

NAMES = {
    "dfs": "Depth-first search",
    "bfs": "Breadth-first search",
    "ucs": "Uniform-cost search",
    "greedy": "Greedy search",
    "astar": "A*",
}


class Review(NamedTuple):
    violation: Violation | None
    route: Route
    replay: Replay
    best: float
    """The fewest actions for breadth-first search, else the least cost. Infinite with no plan."""


def expansion_budget(space: Space) -> int:
    """A legal program expands at most once for each edge, and a debug print or two repeat that."""
    return 4 * (len(space.moves) + space.edge_count) + 50


def review(
    algorithm: str, space: Space, run: Run, budget: int, best: float | None = None
) -> Review:
    route = follow(space, run.plan or [])
    goal = route.states[-1] if run.plan is not None and route.reaches(space.goals) else None
    replay = best_replay(algorithm, space, run.trace, goal)
    if best is None:
        best = true_costs(space, unit=algorithm == "bfs")[space.start]
    order = _judge_order(algorithm, replay, len(run.trace))
    if len(run.trace) > budget:
        violation: Violation | None = _over_budget(space, run, budget)
    elif run.plan is None and best < math.inf:
        violation = Violation("missed_goal", "The result is None, but a goal can be reached.")
    elif run.plan is None:
        violation = order or _judge_giving_up(replay)
    elif best == math.inf:
        violation = Violation(
            "no_goal", "No goal can be reached, so the result must be None, not a plan."
        )
    elif illegal := judge_route(space, run.plan, route, "goal"):
        violation = illegal
    elif costly := _judge_cost(algorithm, route, best):
        violation = (
            costly._replace(message=f"{costly.message} {order.message}") if order else costly
        )
    else:
        violation = order
    return Review(violation, route, replay, best)


def _over_budget(space: Space, run: Run, budget: int) -> Violation:
    [(state, count)] = Counter(run.trace).most_common(1)
    return Violation(
        "budget",
        f"The search was stopped at its budget of {budget:,} expansions, on a problem with "
        f"{len(space.moves):,} states. It had expanded {label(state)} {count:,} times.",
    )


def _judge_giving_up(replay: Replay) -> Violation | None:
    frontier = replay.frontier
    if left := [state for state in frontier.open if state not in frontier.closed]:
        message = f"The search gave up with {label(left[0])} still on the frontier. "
        return Violation("gave_up", message + "Return None only when the frontier is empty.")
    return None


def _judge_cost(algorithm: str, route: Route, best: float) -> Violation | None:
    if algorithm == "bfs" and len(route.costs) > best:
        message = f"The plan has {len(route.costs)} actions, but the shortest has {number(best)}."
        return Violation("not_optimal", message)
    if algorithm in ("ucs", "astar") and exceeds(cost := sum(route.costs), best):
        message = f"The plan costs {number(cost)}, but the cheapest (optimal) costs {number(best)}."
        return Violation("not_optimal", message)
    return None


def _judge_order(algorithm: str, replay: Replay, expansions: int) -> Violation | None:
    state, frontier, step = replay.bad_state, replay.frontier, len(replay.opened)
    if state is None:
        return None
    name = label(state)
    did = f"Expansion {step + 1} is {name}" if step < expansions else f"The search stops at {name}"
    if replay.goal_expanded is not None:
        message = f"{did}, after the goal {label(replay.goal_expanded)} left the frontier. "
        return Violation("past_goal", message + "Stop at the first goal that is removed.")
    if state not in frontier.open:
        return Violation("not_generated", f"{did}, which no earlier expansion had generated.")
    allowed = frontier.allowed()
    others = " or ".join(dict.fromkeys(map(label, allowed[:3])))
    if not isinstance(frontier, BestFirst):
        rule = "must go on from the latest expanded state that has an unexpanded successor"
        return Violation("order", f"{did}, out of order. {NAMES[algorithm]} {rule}: {others}.")
    measure = frontier.discipline.measure
    own, least = (number(frontier.open[s] or 0) for s in (state, allowed[0]))
    return Violation(
        "order",
        f"{did}, out of order: it has {measure} = {own}, while {others} has {measure} = {least}. "
        f"{NAMES[algorithm]} must take a state of least {measure}.",
    )


def checked(run: Run, space: Space) -> Run:
    if not space.moves.keys() >= set(run.trace):
        message = "The search expanded a state that cannot be reached."
        raise Fault("failed", "junk", message, cause=Cause.JUNK)
    return run
