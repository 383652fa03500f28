"""A submission's corners problem, against the true one."""

from functools import cached_property
from typing import Any

from grader.checks.base import Verdict
from grader.checks.on_layout import LayoutCheck
from grader.record import Counterexample
from grader.rules.plans import Breach
from grader.rules.problems import STATES_PER_CELL, Comparison, Walk, compare
from grader.rules.tours import Tour
from grader.runner.session import Session


def walk(session: Session, tour: Tour) -> Walk:
    return session.ask("walk_corners", Walk, **_arguments(tour))


def _arguments(tour: Tour) -> dict[str, Any]:
    return {"layout": str(tour.maze), "limit": STATES_PER_CELL * len(tour.maze.cells)}


class CornersCheck(LayoutCheck, frozen=True, kw_only=True):
    def needs_corners(self) -> bool:
        return True

    @cached_property
    def tour(self) -> Tour:
        return Tour(self.maze, self.maze.corners)

    def opening(self) -> tuple[str, dict[str, Any]]:
        return "walk_corners", _arguments(self.tour)

    def judge(self, session: Session) -> Verdict:
        comparison = compare(self.tour, walk(session, self.tour))
        return self._failure(comparison, comparison.breach) if comparison.breach else Verdict()

    def _failure(self, comparison: Comparison, breach: Breach) -> Verdict:
        plan, pairs = comparison.table.way_to(comparison.at)
        path = [self.tour.position(pair // comparison.stride) for pair in pairs]
        where = f"After {len(plan)} move{'s' * (len(plan) > 1)}" if plan else "At the start"
        message = f"{where}: {breach.message[0].lower()}{breach.message[1:]}"
        example = Counterexample(plan=plan, path=[*path])
        verdict = Verdict.failed(Breach(breach.rule, message), example)
        verdict.demand = "endless_states" if breach.rule == "endless_states" else None
        return verdict
