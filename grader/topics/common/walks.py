"""Walk a submission's corners problem in step with the true one. Its states stay opaque."""

import math
from typing import NamedTuple

from grader.authoring import Violation, number
from grader.topics.common.tours import Moves, Table, Tour, enumerate_states
from grader.topics.common.worker import Walk, WalkCorners

STATES_PER_CELL = 200
"""An ordered history of the corners needs 65. A state that grows with the path has no bound."""


class Comparison(NamedTuple):
    """The states of `table` are pairs: (the true state) × `stride` + (the submission's state)."""

    table: Table
    stride: int
    violation: Violation | None = None
    at: int = 0


def compare(tour: Tour, walk: Walk) -> Comparison:
    stride = len(walk) + 1
    violations: dict[int, Violation] = {}

    def moves(pair: int) -> Moves:
        state, theirs = divmod(pair, stride)
        if violations:
            return []
        expected = {} if tour.is_goal(state) else dict(tour.moves(state))
        if violation := _judge_state(tour, state, walk, theirs, expected):
            violations[pair] = violation
            return []
        return [
            (action, expected[action] * stride + (to if 0 <= to < len(walk) else len(walk)))
            for action, _, to in walk[theirs] or ()
        ]

    table = enumerate_states(tour.start * stride, moves, lambda pair: False, math.inf)
    goals = [pair for pair in table.g if tour.is_goal(pair // stride)]
    for pair, violation in violations.items():
        # A search would still find a best plan, if the states run over only past a goal.
        if violation.rule == "too_many_states" and goals and table.g[goals[0]] < table.g[pair]:
            violation = violation._replace(rule="endless_states")
        return Comparison(table, stride, violation, pair)
    for pair in goals:
        table.goals.append(pair)
        del table.moves[pair]
    return Comparison(table, stride)


def _judge_state(
    tour: Tour, state: int, walk: Walk, theirs: int, expected: dict[str, int]
) -> Violation | None:
    if theirs >= len(walk):
        return Violation(
            "too_many_states",
            f"The problem has over {STATES_PER_CELL} states for each cell. States that mean the "
            "same must be equal, and a state must not grow with the path that led to it.",
        )
    row = walk[theirs]
    if (row is None) != tour.is_goal(state):
        if row is not None:
            return Violation(
                "goal_test", "All four corners are visited, but the goal test says no."
            )
        corner = tour.remaining(state)[0]
        return Violation("goal_test", f"The goal test says yes, but {corner} is not yet visited.")
    offered = set()
    for action, cost, _ in row or ():
        if action not in expected:
            message = f"The successors include {action[:40]!r}, which is not a legal move at "
            return Violation("illegal_move", f"{message}{tour.position(state)}.")
        if cost != 1:
            shown = cost[:10] if isinstance(cost, str) else number(cost)
            return Violation(
                "move_cost", f"The move {action} costs {shown}, but every move costs 1."
            )
        offered.add(action)
    if len(offered) < len(expected):
        action = next(action for action in expected if action not in offered)
        message = f"The successors lack {action}, which is a legal move at {tour.position(state)}."
        return Violation("missing_move", message)
    return None


def walk_of(tour: Tour) -> WalkCorners:
    return WalkCorners(str(tour.maze), STATES_PER_CELL * len(tour.maze.cells))
