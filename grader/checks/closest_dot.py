"""A shortest path to the closest dot."""

import math
from functools import cached_property
from random import Random
from typing import Any

from grader.checks.base import Verdict
from grader.checks.inputs import layouts
from grader.checks.on_layout import LayoutCheck
from grader.checks.search import MAX_STEPS
from grader.course.model import Demand
from grader.record import Counterexample, Solution, number
from grader.rules.plans import Breach, Route, follow, judge_route
from grader.rules.space import Space
from grader.runner.session import Session

_PLAN: Any = list[str] | None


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

    def opening(self) -> tuple[str, dict[str, Any]]:
        return "closest_dot", {"layout": self.layout}

    def judge(self, session: Session) -> Verdict:
        plan: list[str] | None = session.ask("closest_dot", _PLAN, layout=self.layout)
        route = follow(self.space, plan or [])
        cost = None if plan is None or route.bad_action is not None else len(plan)
        if not (breach := self._breach(plan, route)):
            return Verdict(measured=Solution(plan, cost))
        example = Counterexample(
            plan=plan and [action[:60] for action in plan[:MAX_STEPS]],
            path=route.states[:MAX_STEPS],
            bad_action=route.bad_action,
            cost=cost,
            best_cost=self.best if self.best < math.inf else None,
        )
        return Verdict.failed(breach, example)

    def _breach(self, plan: list[str] | None, route: Route) -> Breach | None:
        if self.best == math.inf:
            message = "No dot can be reached, so the result must be None, not a plan."
            return None if plan is None else Breach("no_goal", message)
        if plan is None:
            return Breach("missed_goal", "The result is None, but a dot can be reached.")
        if breach := judge_route(self.space, plan, route, "dot"):
            return breach
        if len(plan) > self.best:
            message = (
                f"The plan has {len(plan)} moves, but the closest dot is {number(self.best)} away."
            )
            return Breach("not_optimal", message)
        return None

    def random_layout(self, random: Random) -> str:
        return layouts.food_layout(random, largest=8, gaps=True)

    def is_fair(self) -> bool:
        return True

    def demands(self) -> set[Demand]:
        return set() if self.maze.food and LayoutCheck.is_fair(self) else {"no_goal"}

    def effortless(self) -> bool:
        return not self.generate and self.best == math.inf
