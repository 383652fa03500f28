"""Judge a table of heuristic values against the true costs."""

import math
from collections.abc import Callable, Iterable
from random import Random
from typing import NamedTuple

from grader.authoring import number
from grader.search.common.spaces import TOLERANCE
from grader.search.common.tours import Table

EXHAUSTIVE = 5000
"""Up to this many states, every one is asked."""
SAMPLE = 40
HORIZON = 50_000
"""With no goal within this many states, a case that needs no exact cost makes do with a sample."""

Values = dict[int, float]
Ask = Callable[[list[int]], list[float]]


class StateViolation(NamedTuple):
    """A broken rule, at a state or at both ends of an edge."""

    rule: str
    message: str
    states: tuple[int, ...]


def _above(h: float, bound: float, usual_cost: float) -> bool:
    # Rounding is also forgiven next to 0, where it is small beside the cost of a move.
    return h > bound + TOLERANCE * max(abs(bound), usual_cost)


def must_expand(table: Table, state: int, h: float) -> bool:
    """Whether g* + h < C*."""
    return _above(table.cheapest, table.g[state] + h, table.usual_cost)


def judge_values(table: Table, true_costs: dict[int, float], h: Values) -> StateViolation | None:
    """Check each state in `h`, and each edge with both ends in it."""
    unit = table.usual_cost
    costs = table.costs
    inf = math.inf
    for state, value in h.items():
        if 0.0 <= value < inf:
            continue
        dead_end = table.complete and state not in true_costs
        if math.isnan(value) or _above(0, value, unit) or (value == inf and not dead_end):
            message = f"h is {number(value)}, so it is not admissible. It must be finite and not "
            return StateViolation(
                "bad_value", message + "negative wherever a goal can be reached.", (state,)
            )
    higher = [state for state, value in h.items() if value > true_costs.get(state, inf)]
    if too_high := [state for state in higher if _above(h[state], true_costs[state], unit)]:
        state = min(too_high, key=true_costs.__getitem__)
        truth = f"the true cost h* is {number(true_costs[state])}"
        if state in table.goals:
            truth = "this is a goal"
        message = f"The heuristic is not admissible: h = {number(h[state])}, but {truth}."
        return StateViolation("inadmissible", message, (state,))
    for state, value in h.items():
        for action, target in table.moves.get(state, ()):
            if costs:
                cost = costs[state][action]
            else:
                cost = 1.0
            if value - cost > h.get(target, inf) and _above(value, cost + h[target], unit):
                message = (
                    f"The heuristic is not consistent: one step {action} costs {number(cost)}, "
                    f"but takes h from {number(value)} to {number(h[target])}."
                )
                if state in true_costs:
                    message += " It does not overestimate there."
                return StateViolation("inconsistent", message, (state, target))
    return None


def ask_along_search(table: Table, ask: Ask, h: Values) -> list[int]:
    """Fill `h` at the states that A* generates, and return those with g* + h < C*.

    A consistent heuristic keeps them connected to the start, so they are found layer by layer.
    """
    expanded: list[int] = []
    layer = [next(iter(table.g))]
    while layer:
        ask_missing(layer, ask, h)
        below = [s for s in layer if s in table.moves and must_expand(table, s, h[s])]
        expanded += below
        successors = (target for state in below for _, target in table.moves[state])
        layer = list(dict.fromkeys(state for state in successors if state not in h))
    return expanded


def spot_checks(table: Table, seed: int) -> list[int]:
    """Choose the states on a plan to the cheapest goal, and a sample with their successors."""
    plan = []
    if table.goals:
        plan = table.way_to(table.goals[0])[1]
    sample = Random(seed).sample(list(table.moves), min(SAMPLE, len(table.moves)))
    return plan + sample + [target for state in sample for _, target in table.moves[state]]


def ask_missing(states: Iterable[int], ask: Ask, h: Values) -> None:
    if missing := [state for state in dict.fromkeys(states) if state not in h]:
        h.update(zip(missing, ask(missing), strict=True))


def judge_repeat(h: Values, again: Values, unit: float) -> StateViolation | None:
    for state, value in again.items():
        if math.isnan(value) or _above(value, h[state], unit) or _above(h[state], value, unit):
            return StateViolation(
                "history",
                f"The heuristic gave {number(h[state])} at this state, and {number(value)} when the "
                "states were asked in another order. It must depend only on the state and the maze.",
                (state,),
            )
    return None
