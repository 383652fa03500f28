"""A heuristic for the food or the corners problem: whether it is valid, and how strong it is."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from random import Random
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct
from msgspec.structs import replace

from grader.authoring import (
    Check,
    Fault,
    Finding,
    Invalid,
    Points,
    Session,
    Verdict,
    Violation,
    number,
)
from grader.topics.common.layout_check import LayoutCheck
from grader.topics.common.route_figures import Solution
from grader.topics.common.seeded import ask_numbers
from grader.topics.common.spaces import TooLarge
from grader.topics.common.tours import Table, Tour, enumerate_states, sample_states
from grader.topics.common.walks import compare, walk_of
from grader.topics.common.worker import RevisitCorners
from grader.topics.heuristics import rules
from grader.topics.heuristics.diagnoses import DIAGNOSES
from grader.topics.heuristics.figures import Estimate, EstimateExample
from grader.topics.heuristics.worker import Estimates, OpenFood

REPEATS = 12


class Subject(NamedTuple):
    """The states to ask about. For corners, they pair a true state with the submission's."""

    table: Table
    true_costs: dict[int, int]
    stride: int | None = None

    def true_state(self, state: int) -> int:
        return state // self.stride if self.stride else state

    def their_state(self, state: int) -> int:
        return state % self.stride if self.stride else state


class HeuristicCheck(LayoutCheck, frozen=True, kw_only=True):
    problem: Literal["food", "corners"]

    EXAMPLE = EstimateExample
    MINOR_NOTES = True

    def functions(self) -> Sequence[str]:
        return [f"heuristics.{self.problem}_heuristic"]

    def needs_corners(self) -> bool:
        return self.problem == "corners"

    def passes_trivially(self) -> bool:
        return True

    @cached_property
    def tour(self) -> Tour:
        return Tour(self.maze, self.maze.corners if self.needs_corners() else self.maze.food)

    @cached_property
    def truth(self) -> Subject:
        table = self.tabulate(self.tour)
        return Subject(table, table.true_costs())

    def tabulate(self, tour: Tour) -> Table:
        try:
            return enumerate_states(
                tour.start, tour.moves, tour.is_goal, rules.EXHAUSTIVE, rules.HORIZON
            )
        except TooLarge:
            return sample_states(tour, near_start=200)

    def judge(self, session: Session) -> Verdict:
        subject = self._open(session)
        if isinstance(subject, Verdict):
            return subject

        def ask(states: list[int]) -> list[float]:
            request = Estimates([*map(subject.their_state, states)], f"{self.problem}_heuristic")
            return ask_numbers(session, request, len(states))

        table, h, expanded = subject.table, rules.Values(), list[int]()
        if self.is_exhaustive(table):
            rules.ask_missing(table.g, ask, h)
        else:
            expanded = rules.ask_along_search(table, ask, h)
            rules.ask_missing(rules.spot_checks(table, seed=len(table.g)), ask, h)
        violation = rules.judge_values(table, subject.true_costs, h)
        if not violation:
            # As in any search, the start comes first.
            start, *rest = h
            sample = [start, *Random(len(h)).sample(rest, min(len(rest), REPEATS))]
            self._open_again(session, subject, sample)
            violation = rules.judge_repeat(h, dict(zip(sample, ask(sample), strict=True)))
        if violation:
            return self._failure(subject, violation, h)
        verdict = self.accept(len({subject.true_state(state) for state in expanded}))
        if not table.exact:
            verdict.notes.append(
                f"The layout is too large for exact costs. Checked for consistency at {len(h):,} "
                "states, near the start and along one way to a goal."
            )
        elif not self.is_exhaustive(table):
            verdict.notes.append(
                f"Checked at the {len(h):,} states that A* generates or a sample picked, for "
                "consistency between them and admissibility along a cheapest plan."
            )
        return verdict

    def is_exhaustive(self, table: Table) -> bool:
        return not table.exact or (table.complete and len(table.g) <= rules.EXHAUSTIVE)

    def accept(self, strength: int) -> Verdict:
        return Verdict()

    def _open(self, session: Session) -> Subject | Verdict:
        if not self.needs_corners():
            session.ask(OpenFood(self.layout))
            return self.truth
        try:
            table, stride, violation, _ = compare(self.tour, session.ask(walk_of(self.tour)))
        except Fault as fault:
            if fault.status in ("not_implemented", "timed_out"):
                raise
            violation = Violation(fault.rule, str(fault))
        else:
            if not violation:
                return Subject(table, table.true_costs(), stride)
        message = "The heuristic cannot be judged, as the corners problem is wrong here: "
        return Verdict(
            "skipped", message + violation.message, "needs_corners", finding=Finding.NOT_JUDGED
        )

    def _open_again(self, session: Session, subject: Subject, states: list[int]) -> None:
        """Make a new problem, with empty caches."""
        if self.needs_corners():
            ways = map(subject.table.way_to, states)
            wanted = [(subject.their_state(way[-1]), actions) for actions, way in ways]
            session.ask(RevisitCorners(self.layout, wanted))
        else:
            session.ask(OpenFood(self.layout))

    def _failure(
        self, subject: Subject, violation: rules.StateViolation, h: rules.Values
    ) -> Verdict:
        tour, true_state = self.tour, subject.true_state
        plan, way = subject.table.way_to(violation.states[0])
        estimates = [
            Estimate(
                tour.position(true_state(state)),
                tour.remaining(true_state(state)),
                number(h[state]),
                subject.true_costs.get(state),
            )
            for state in violation.states
        ]
        path = [tour.position(true_state(state)) for state in way]
        example = EstimateExample(plan=plan, path=[*path], estimates=estimates)
        verdict = Verdict.failed(Violation(violation.rule, violation.message), example)
        if violation.rule in DIAGNOSES and h[violation.states[0]] < math.inf:
            verdict.diagnosis = DIAGNOSES[violation.rule]
        return verdict


class Tier(Struct, frozen=True):
    at_most: Annotated[int, Meta(ge=0)]
    points: Points


class StrengthCheck(HeuristicCheck, frozen=True, kw_only=True):
    """Strength is the number of states with g* + h < C*, which every A* must expand."""

    tiers: tuple[Tier, ...]

    UNRECORDED = ("tiers",)

    def prepared(self, layouts: Path) -> Check:
        if self.generate or not self.tiers:
            raise Invalid("A strength case needs a `layout` and at least one tier.", "tiers")
        tiers = tuple(sorted(self.tiers, key=lambda tier: -tier.at_most))
        if [tier.points for tier in tiers] != sorted(tier.points for tier in tiers):
            message = "A tier's `points` are its total. Give a stricter tier at least as many."
            raise Invalid(message, "tiers")
        if self.points not in (None, tiers[-1].points):
            raise Invalid("The case is worth its best tier. Remove `points`.", "points")
        return HeuristicCheck.prepared(replace(self, tiers=tiers, points=tiers[-1].points), layouts)

    def passes_trivially(self) -> bool:
        return False

    def runs_last(self) -> bool:
        return True

    def tabulate(self, tour: Tour) -> Table:
        tour.check_size(whole=False)
        return enumerate_states(tour.start, tour.moves, tour.is_goal, enough=0)

    def is_exhaustive(self, table: Table) -> bool:
        return False

    @cached_property
    def without_heuristic(self) -> int:
        table = self.truth.table
        return sum(g < table.cheapest for g in table.g.values())

    def accept(self, strength: int) -> Verdict:
        measured = Solution(cost=self.truth.table.cheapest, strength=strength)
        message = f"A* must expand {strength:,} states with this heuristic"
        if strength >= self.without_heuristic:
            message += ", as many as with none. A trivial heuristic earns nothing."
            return Verdict("failed", message, "trivial", measured=measured)
        met = [tier for tier in self.tiers if strength <= tier.at_most]
        earned = met[-1].points if met else None
        if len(met) == len(self.tiers):
            return Verdict(message=message + ".", earned=earned, measured=measured)
        message += f". The next tier is at most {self.tiers[len(met)].at_most:,}."
        return Verdict(
            "failed", message, "weak", earned=earned, measured=measured, finding=Finding.WEAK
        )

    def compared(self, verdict: Verdict, reference: object) -> Verdict:
        if isinstance(reference, Solution) and verdict.measured:
            verdict.message += f" The reference needs {reference.strength or 0:,}."
        return verdict

    def thresholds(self) -> Sequence[str]:
        return [f"{tier.at_most:,}" for tier in self.tiers]

    def course_faults(self, measured: object) -> Iterator[str]:
        needed = measured.strength if isinstance(measured, Solution) else None
        for tier in self.tiers:
            if needed and tier.at_most < needed:
                yield (
                    f"the tier of {tier.at_most:,} cannot be reached, as the reference needs "
                    f"{needed:,}. Raise it."
                )
