"""A submission's problem against the true one, and a shortest path to the closest dot."""

import math
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from random import Random
from typing import ClassVar

from msgspec import field

from grader.authoring import (
    Check,
    Diagnosis,
    Session,
    Verdict,
    Violation,
    check_name,
    count,
    number,
    replace,
)
from grader.search.common import mazes
from grader.search.common.layout_check import LayoutCheck
from grader.search.common.maze_figures import cell_of
from grader.search.common.plans import Route, follow, judge_route
from grader.search.common.problem_check import ProblemCheck
from grader.search.common.route_figures import RouteExample, quoting, solution_of
from grader.search.common.spaces import Space
from grader.search.common.walk_worker import CORNERS, UnreadWalk, Walk
from grader.search.common.walks import Comparison, Truth, compare, from_walk, walk_of
from grader.search.problems import diagnoses
from grader.search.problems.figures import CornersExample, MovesExample
from grader.search.problems.worker import ClosestDot


def _if_wrong(truth: Truth, walk: Walk) -> Comparison | None:
    """Compare the two. The table of a right walk is not worth keeping, so that gives None."""
    comparison = compare(truth, walk)
    if not comparison.violation:
        return None
    return comparison


class WalkCheck(ProblemCheck, frozen=True, kw_only=True):
    """The submission's problem must agree with the true one after every sequence of moves."""

    EXAMPLE: ClassVar[type[MovesExample]] = MovesExample

    def judge(self, session: Session) -> Verdict:
        truth = self.true_problem(session)
        if not (wrong := from_walk(self, _if_wrong, truth, session, self.own_class())):
            return Verdict()
        table, stride, mismatch, at = wrong
        assert mismatch
        plan, pairs = table.way_to(at)
        if plan:
            where = f"After {count(len(plan), 'move')}"
        else:
            where = "At the start"
        message = f"{where}: {mismatch.message[0].lower()}{mismatch.message[1:]}"
        path = [truth.position(pair // stride) for pair in pairs]
        bad_move = mismatch.action and mismatch.action[:60]
        example = self.EXAMPLE(plan=plan, path=[*path], fault=mismatch.message, bad_move=bad_move)
        verdict = Verdict.failed(Violation(mismatch.rule, message), example)
        if mismatch.rule == "endless_states":
            verdict.demand = "endless_states"
        return verdict


class CornersCheck(WalkCheck, frozen=True, kw_only=True):
    EXAMPLE = CornersExample

    def functions(self) -> Sequence[str]:
        return [CORNERS]

    def needs_corners(self) -> bool:
        return True

    def request(self) -> UnreadWalk:
        return UnreadWalk(walk_of(self.tour))

    def diagnose(self, verdict: Verdict, session: Session) -> Diagnosis | None:
        if not isinstance(walk := verdict.example, MovesExample):
            return None
        corners = set(self.maze.corners)
        path = [*map(cell_of, walk.path)]
        if verdict.rule == "goal_test" and corners <= set(path) and not corners <= set(path[1:]):
            elsewhere = replace(self, layout=diagnoses.START_IN_THE_MIDDLE)
            if elsewhere.judge(session).status == "passed":
                return diagnoses.START_CORNER
            return None
        if verdict.rule == "goal_test" and corners <= set(path) and not corners <= set(path[:-1]):
            if self._is_late(session, walk):
                return diagnoses.LATE_CORNER
            return None
        if verdict.rule == "missing_move":
            target = dict(self.maze.moves(path[-1]))[walk.bad_move or ""]
            if target in corners & set(path):
                return diagnoses.CORNER_CLOSED
            return None
        return None

    def _is_late(self, session: Session, walk: MovesExample) -> bool:
        """Whether every move on from the last corner reaches a goal."""
        rows = session.ask(walk_of(self.tour))
        state = 0
        with suppress(LookupError):
            for move in walk.plan or []:
                state = {action: to for action, _, to in rows[state] or ()}[move]
            return {rows[to] is None for _, _, to in rows[state] or ()} == {True}
        return False


class ClassCheck(WalkCheck, frozen=True, kw_only=True):
    name: str = field(name="class")

    def prepared(self, layouts: Path) -> Check:
        check_name(self.name, "class")
        return WalkCheck.prepared(self, layouts)

    def own_class(self) -> str:
        return self.name

    def functions(self) -> Sequence[str]:
        return [self.name]


class ClosestDotCheck(LayoutCheck, frozen=True, kw_only=True):
    @cached_property
    def space(self) -> Space:
        maze = self.maze
        return Space(
            maze.start,
            {cell: [(to, action, 1) for action, to in maze.moves(cell)] for cell in maze.cells},
            maze.food,
            {},
        )

    @cached_property
    def best(self) -> float:
        maze = self.maze
        return min((maze.distance(maze.start, dot) for dot in maze.food), default=math.inf)

    def functions(self) -> Sequence[str]:
        return ["problems.path_to_closest_dot"]

    def request(self) -> ClosestDot:
        return ClosestDot(self.layout)

    def compared(self, verdict: Verdict, reference: object) -> Verdict:
        return quoting(verdict, reference)

    def judge(self, session: Session) -> Verdict:
        plan = session.ask(self.request())
        route = follow(self.space, plan or [])
        if not (violation := self._violation(plan, route)):
            return Verdict(measured=solution_of(plan, route))
        example = RouteExample(path=[self.space.start])
        example.show_plan(plan, route)
        example.show_best(self.space, violation, by_actions=True)
        if self.best < math.inf:
            example.best_cost = self.best
        return Verdict.failed(violation, example)

    def diagnose(self, verdict: Verdict, session: Session) -> Diagnosis | None:
        too_long = verdict.failure == (None, "not_optimal")
        if not too_long or not isinstance(verdict.example, RouteExample):
            return None
        return diagnoses.too_long(self.maze, [*map(cell_of, verdict.example.path)])

    def _violation(self, plan: list[str] | None, route: Route) -> Violation | None:
        if self.best == math.inf:
            if plan is None:
                return None
            message = "No dot can be reached, so the result must be None, not a plan."
            return Violation("no_goal", message)
        if plan is None:
            return Violation("missed_goal", "The result is None, but a dot can be reached.")
        if violation := judge_route(self.space, plan, route, "dot"):
            return violation
        if len(plan) > self.best:
            message = (
                f"The plan has {len(plan)} moves, but the closest dot is {number(self.best)} away."
            )
            return Violation("not_optimal", message)
        return None

    def random_layout(self, random: Random) -> str:
        return mazes.food_layout(random, largest=8, gaps=True)

    def is_fair(self) -> bool:
        return True

    def demands(self) -> set[str]:
        if self.maze.food and LayoutCheck.is_fair(self):
            return set()
        return {"no_goal"}

    def passes_trivially(self) -> bool:
        return not self.generate and self.best == math.inf
