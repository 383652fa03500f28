"""Follow a plan through a state space."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from grader.authoring import Violation
from grader.search.common.spaces import Space, exceeds, label, true_costs
from grader.worlds.spec import Key


class Route(NamedTuple):
    """The states that a plan visits, and the cost of each action, as far as it is legal."""

    states: list[Key]
    costs: list[float]
    bad_action: int | None

    @property
    def cost(self) -> float | None:
        """None if the plan is illegal."""
        if self.bad_action is None:
            return sum(self.costs)
        return None

    def reaches(self, goals: frozenset[Key]) -> bool:
        return self.bad_action is None and self.states[-1] in goals


def follow(space: Space, plan: Sequence[str]) -> Route:
    states = [space.start]
    costs: list[float] = []
    for index, action in enumerate(plan):
        for target, name, cost in space.moves[states[-1]]:
            if name == action:
                states.append(target)
                costs.append(cost)
                break
        else:
            return Route(states, costs, index)
    return Route(states, costs, None)


def best_plan_like(space: Space, plan: Sequence[str], unit: bool) -> list[str] | None:
    """Find a best plan that begins like `plan` for as long as that makes no mistake.

    With `unit`, the best plan has the fewest actions. The result is None if there is no plan.
    """
    remaining = true_costs(space, unit)
    if remaining[space.start] == math.inf:
        return None

    def best_moves(state: Key) -> dict[str, Key]:
        found = {}
        for target, action, cost in space.moves[state]:
            if unit:
                cost = 1
            if remaining[target] < math.inf and not exceeds(
                cost + remaining[target], remaining[state]
            ):
                found[action] = target
        return found

    here = space.start
    kept = []
    for action in plan:
        if here in space.goals or action not in best_moves(here):
            break
        kept.append(action)
        here = best_moves(here)[action]

    # Moves that cost nothing can form a circle, so each state is visited only once.
    reached_by: dict[Key, tuple[Key, str] | None] = {here: None}
    states = [here]
    for state in states:
        if state in space.goals:
            return kept + _actions_to(state, reached_by)
        for action, target in best_moves(state).items():
            if target not in reached_by:
                reached_by[target] = (state, action)
                states.append(target)
    return None


def _actions_to(state: Key, reached_by: dict[Key, tuple[Key, str] | None]) -> list[str]:
    actions = []
    while step := reached_by[state]:
        state, action = step
        actions.append(action)
    return actions[::-1]


def judge_route(space: Space, plan: Sequence[str], route: Route, goal: str) -> Violation | None:
    """Whether a plan is legal and ends at a goal. `goal` is the word for one."""
    here = route.states[-1]
    if route.bad_action is not None:
        if all(item in space.moves for item in plan):
            message = "The plan holds states instead of actions. Return the `action` of each step."
            return Violation("wrong_result", message)
        legal = ", ".join(action for _, action, _ in space.moves[here][:8]) or "none"
        return Violation(
            "illegal_action",
            f"The plan is illegal: action {route.bad_action + 1}, {plan[route.bad_action][:60]!r}, "
            f"cannot be taken at {label(here)}. The actions there are: {legal}.",
        )
    if here not in space.goals:
        if plan:
            what = "The plan ends"
        else:
            what = "The plan is empty, so it ends"
        return Violation("misses_goal", f"{what} at {label(here)}, which is not a {goal}.")
    return None
