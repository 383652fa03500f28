"""Walk a submission's problem in step with the true one. Its states stay opaque."""

import math
from collections.abc import Callable
from typing import NamedTuple, TypeVar, cast

import msgspec

from grader.authoring import Check, Session, junk, number
from grader.search.common.reference_problem import ReferenceProblem
from grader.search.common.spaces import exceeds
from grader.search.common.tours import Moves, Table, Tour, enumerate_states
from grader.search.common.walk_worker import UnreadWalk, Walk, WalkOn, WalkProblem

STATES_PER_CELL = 200
"""An ordered history of the corners needs 65. A state that grows with the path has no bound."""
STATES_PER_STATE = 64
"""How many states may stand for one of the reference's. An ordered history of six dots needs 31."""
MAX_STATES = 400_000
PAGE = 20_000
KEPT_WALKS = 3
KEPT_BYTES = 1_000_000
_WALKS = msgspec.json.Decoder(Walk)

T = TypeVar("T")
Truth = Tour | ReferenceProblem


class Mismatch(NamedTuple):
    """A broken rule, and the action at fault if there is one."""

    rule: str
    message: str
    action: str | None = None


class Comparison(NamedTuple):
    """The states of `table` are pairs: (the true state) × `stride` + (the submission's state)."""

    table: Table
    stride: int
    violation: Mismatch | None = None
    at: int = 0


def compare(tour: Truth, walk: Walk) -> Comparison:
    size = len(walk)
    stride = len(walk) + 1
    violations: dict[int, Mismatch] = {}

    def moves(pair: int) -> Moves:
        state, theirs = divmod(pair, stride)
        if violations:
            return []
        if tour.is_goal(state):
            expected = {}
        else:
            expected = dict(tour.moves(state))
        if violation := _judge_state(tour, state, walk, theirs, expected):
            violations[pair] = violation
            return []
        row = []
        for action, _, to in walk[theirs] or ():
            if not 0 <= to < size:  # All the states beyond the walk count as one.
                to = size
            row.append((action, expected[action] * stride + to))
        return row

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
    tour: Truth, state: int, walk: Walk, theirs: int, expected: dict[str, int]
) -> Mismatch | None:
    if theirs >= len(walk):
        many = f"{STATES_PER_CELL} states for each cell"
        if isinstance(tour, ReferenceProblem):
            many = f"{_limit(tour):,} states on this maze, where {len(tour):,} are enough"
        return Mismatch(
            "too_many_states",
            f"The problem has over {many}. States that mean the same must be equal, and a state "
            "must not grow with the path that led to it.",
        )
    row = walk[theirs]
    if (row is None) != tour.is_goal(state):
        return Mismatch("goal_test", _wrong_goal(tour, state))
    offered = set()
    costs = tour.costs(state)
    for action, cost, _ in row or ():
        if action not in expected:
            message = f"The successors include {action[:40]!r}, which is not a legal move at "
            return Mismatch("illegal_move", f"{message}{tour.position(state)}.", action)
        due = costs[action]
        if cost != due and (isinstance(cost, str) or exceeds(cost, due) or exceeds(due, cost)):
            if isinstance(cost, str):
                shown = cost[:10]
            else:
                shown = number(cost)
            if isinstance(tour, Tour):
                rule = "every move costs"
            else:
                rule = "here it must cost"
            message = f"The move {action} costs {shown}, but {rule} {number(due)}."
            return Mismatch("move_cost", message, action)
        offered.add(action)
    if len(offered) < len(expected):
        action = next(action for action in expected if action not in offered)
        message = f"The successors lack {action}, which is a legal move at {tour.position(state)}."
        return Mismatch("missing_move", message, action)
    return None


def _wrong_goal(tour: Truth, state: int) -> str:
    if isinstance(tour, ReferenceProblem):
        if tour.is_goal(state):
            return "This state is a goal, but the goal test says no."
        return "The goal test says yes, but this state is not a goal."
    if tour.is_goal(state):
        return "All four corners are visited, but the goal test says no."
    return f"The goal test says yes, but {tour.remaining(state)[0]} is not yet visited."


def _limit(tour: Truth) -> int:
    by_cells = STATES_PER_CELL * len(tour.maze.cells)
    if isinstance(tour, Tour):
        return by_cells
    return min(max(by_cells, STATES_PER_STATE * len(tour)), MAX_STATES)


def walk_of(tour: Tour) -> WalkProblem:
    return WalkProblem(str(tour.maze), _limit(tour))


def from_walk(
    case: Check, work: Callable[[Truth, Walk], T], tour: Truth, session: Session, problem: str
) -> T:
    """Walk the submission's problem, and give `work(tour, walk)`.

    Most of a class give one of a few walks, so the case keeps the latest results.
    `problem` names the submission's class, unless it is the corners problem.
    """
    if not isinstance(tour, Tour):
        return work(tour, _ask_in_pages(tour, session, problem))
    text = bytes(session.ask(UnreadWalk(walk_of(tour))))
    known = cast(dict[bytes, T], case.kept.setdefault(work.__name__, {}))
    if text in known:
        result = known.pop(text)
    else:
        result = work(tour, _read(text))
    if len(text) <= KEPT_BYTES:
        known[text] = result
    for oldest in [*known][:-KEPT_WALKS]:
        del known[oldest]
    return result


def _read(text: bytes) -> Walk:
    try:
        return _WALKS.decode(text)
    except (msgspec.DecodeError, RecursionError, UnicodeDecodeError):
        raise junk() from None


def _ask_in_pages(tour: ReferenceProblem, session: Session, problem: str) -> Walk:
    limit = _limit(tour)
    asked = min(PAGE, limit)
    walk = session.ask(WalkProblem(str(tour.maze), asked, problem))
    while len(walk) == asked < limit:
        more = min(PAGE, limit - asked)
        walk += session.ask(WalkOn(more))
        asked += more
    return walk
