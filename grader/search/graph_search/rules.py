"""Judge one run of a search: its work, its plan and its order."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

from grader.authoring import Cause, Fault, Violation, number
from grader.search.common.plans import Route, follow, judge_route
from grader.search.common.spaces import Space, exceeds, label, true_costs
from grader.search.graph_search.order import BestFirst, Frontier, Opened, Replay, best_replay
from grader.search.graph_search.worker import Run
from grader.worlds.spec import Key

NAMES = {
    "dfs": "Depth-first search",
    "bfs": "Breadth-first search",
    "ucs": "Uniform-cost search",
    "greedy": "Greedy search",
    "astar": "A*",
}


class Within(Struct, frozen=True):
    within: Annotated[float, Meta(ge=1, le=10**6)]
    """How many times the least cost a plan may cost."""


Finds = Literal["cheapest", "legal", "fewest_actions"] | Within
FINDS: dict[str, Finds] = {"dfs": "legal", "bfs": "fewest_actions", "greedy": "legal"}


def usually_finds(algorithm: str) -> Finds:
    return FINDS.get(algorithm, "cheapest")


def cost_factor(finds: Finds) -> float:
    if isinstance(finds, Within):
        return finds.within
    return 1


class Review(NamedTuple):
    violation: Violation | None
    route: Route
    replay: Replay


def expansion_budget(space: Space) -> int:
    """Allow a few expansions for each edge.

    A legal program needs at most one, but a debug print or two repeat that.
    """
    return 4 * (len(space.moves) + space.edge_count) + 50


def review(
    algorithm: str,
    space: Space,
    run: Run,
    budget: int,
    best: float | None = None,
    finds: Finds | None = None,
) -> Review:
    """Replay a run, and find the first rule that it breaks. With no `algorithm`, any order will do.

    `best` is the least cost, or the fewest actions where those are asked for.
    """
    finds = finds or usually_finds(algorithm)
    route = follow(space, run.plan or [])
    if algorithm:
        replay = best_replay(algorithm, space, run.trace, goal_reached(space, run, route))
        order = judge_order(NAMES[algorithm], replay, len(run.trace))
    else:
        replay = _replay_any_order(space, run.trace)
        order = _judge_guessing(run, route)
    if best is None:
        best = true_costs(space, unit=finds == "fewest_actions")[space.start]
    if run.expansions > budget:
        violation: Violation | None = _over_budget(space, run, budget)
    elif run.plan is None and best < math.inf:
        violation = Violation("missed_goal", "The result is None, but a goal can be reached.")
    elif run.plan is None:
        violation = order or _judge_giving_up(replay)
    elif best == math.inf:
        message = "No goal can be reached, so the result must be None, not a plan."
        violation = Violation("no_goal", message)
    elif illegal := judge_route(space, run.plan, route, "goal"):
        violation = illegal
    else:
        violation = _both(judge_cost(finds, route, best), order)
    return Review(violation, route, replay)


def goal_reached(space: Space, run: Run, route: Route) -> Key | None:
    """Give the goal at which the run's plan ends, if it ends at one."""
    if run.plan is not None and route.reaches(space.goals):
        return route.states[-1]
    return None


def _both(cost: Violation | None, order: Violation | None) -> Violation | None:
    """A plan that costs too much is the rule to report, and a wrong order explains it."""
    if cost and order:
        return cost._replace(message=f"{cost.message} {order.message}")
    return cost or order


def _replay_any_order(space: Space, trace: Sequence[Key]) -> Replay:
    frontier = Frontier(space)
    opened: list[Opened] = []
    for state in trace:
        fresh = dict.fromkeys(to for to, _, _ in space.moves[state] if to not in frontier.open)
        frontier.open.update(fresh)
        frontier.closed.add(state)
        opened.append([*fresh.items()])
    return Replay(frontier, opened)


def _judge_guessing(run: Run, route: Route) -> Violation | None:
    expanded = set(run.trace)
    for state in route.states[:-1]:
        if state not in expanded:
            return Violation(
                "not_expanded",
                f"The plan takes an action at {label(state)}, but the search never asked for the "
                "successors of that state. Build the plan from the successors that you get.",
            )
    return None


def _over_budget(space: Space, run: Run, budget: int) -> Violation:
    [(state, count)] = Counter(run.trace).most_common(1)
    if run.left_out:
        times = f"at least {count:,}"
    else:
        times = f"{count:,}"
    return Violation(
        "budget",
        f"The search was stopped at its budget of {budget:,} expansions, on a problem with "
        f"{len(space.moves):,} states. It had expanded {label(state)} {times} times.",
    )


def _judge_giving_up(replay: Replay) -> Violation | None:
    frontier = replay.frontier
    if left := [state for state in frontier.open if state not in frontier.closed]:
        message = f"The search gave up with {label(left[0])} still on the frontier. "
        return Violation("gave_up", message + "Return None only when the frontier is empty.")
    return None


def judge_cost(finds: Finds, route: Route, best: float) -> Violation | None:
    if finds == "fewest_actions" and len(route.costs) > best:
        message = f"The plan has {len(route.costs)} actions, but the shortest has {number(best)}."
        return Violation("not_optimal", message)
    cost = sum(route.costs)
    if isinstance(finds, Within) and exceeds(cost, finds.within * best):
        return Violation(
            "too_costly",
            f"The plan costs {number(cost)}, but it may cost at most {number(finds.within * best)}, "
            f"which is {number(finds.within)} times the least cost of {number(best)}.",
        )
    if finds == "cheapest" and exceeds(cost, best):
        message = f"The plan costs {number(cost)}, but the cheapest (optimal) costs {number(best)}."
        return Violation("not_optimal", message)
    return None


def judge_order(search: str, replay: Replay, expansions: int) -> Violation | None:
    state = replay.bad_state
    frontier = replay.frontier
    step = len(replay.opened)
    if state is None:
        return None
    name = label(state)
    if step < expansions:
        did = f"Expansion {step + 1} is {name}"
    else:
        did = f"The search stops at {name}"
    if replay.goal_expanded is not None:
        message = f"{did}, after the goal {label(replay.goal_expanded)} left the frontier. "
        return Violation("past_goal", message + "Stop at the first goal that is removed.")
    if state not in frontier.open:
        return Violation("not_generated", f"{did}, which no earlier expansion had generated.")
    allowed = frontier.allowed()
    others = " or ".join(dict.fromkeys(map(label, allowed[:3])))
    if not isinstance(frontier, BestFirst):
        rule = "must go on from the latest expanded state that has an unexpanded successor"
        return Violation("order", f"{did}, out of order. {search} {rule}: {others}.")
    measure = frontier.discipline.measure
    own, least = (number(frontier.open[s] or 0) for s in (state, allowed[0]))
    return Violation(
        "order",
        f"{did}, out of order: it has {measure} = {own}, while {others} has {measure} = {least}. "
        f"{search} must take a state of least {measure}.",
    )


def judge_exact_order(
    space: Space, trace: list[Key], order: list[Key]
) -> tuple[Violation, int, list[Key]] | None:
    """Find where the trace leaves the reference's order: the step, and the state that was due."""
    ours = [state for state in dict.fromkeys(trace) if state not in space.goals]
    theirs = [state for state in dict.fromkeys(order) if state not in space.goals]
    if ours == theirs:
        return None
    n = 0
    while ours[n : n + 1] == theirs[n : n + 1]:
        n += 1
    message = (
        f"This case prescribes the reference's exact order. At step {n + 1} the search "
        f"{_step_of(ours, n)}; the reference {_step_of(theirs, n)}."
    )
    step = len(trace)
    if n < len(ours):
        step = trace.index(ours[n])
    return Violation("exact_order", message), step, theirs[n : n + 1]


def _step_of(order: list[Key], n: int) -> str:
    if n < len(order):
        return f"expands {label(order[n])}"
    return "stops"


def slow_lookups(space: Space, run: Run) -> list[str]:
    """Make a note for a search that looks its states up in a list."""
    if not run.comparisons or len(run.trace) < 50:
        return []
    # With a set, a search compares each state that it meets only a few times.
    if run.comparisons < 12 * sum(1 + len(space.moves[state]) for state in run.trace):
        return []
    return [
        "Your search compares states one by one, as `in` does on a list. That costs no points, "
        "but its time is quadratic: twice as many states take four times as long. Keep the "
        "closed states in a set or a dict, which finds a state at once."
    ]


def checked(run: Run, space: Space) -> Run:
    """Refuse a run that no honest worker could have reported."""
    if not space.moves.keys() >= set(run.trace):
        message = "The search expanded a state that cannot be reached."
        raise Fault("failed", "junk", message, cause=Cause.JUNK)
    return run
