"""A heuristic for the food or the corners problem: admissible, consistent, and without memory."""

import math
from functools import cached_property
from random import Random
from typing import Any, Literal, NamedTuple

from grader.checks.base import Finding, Verdict
from grader.checks.corners import walk
from grader.checks.on_layout import LayoutCheck
from grader.checks.seeded import junk
from grader.record import Counterexample, Estimate, number
from grader.rules import heuristics as rules
from grader.rules.misconceptions import named
from grader.rules.plans import Breach
from grader.rules.problems import compare
from grader.rules.space import TooLarge
from grader.rules.tours import Table, Tour, enumerate_states, sample_states
from grader.runner.faults import Fault
from grader.runner.session import Session

_VALUES: Any = list[float | Literal["inf", "-inf", "nan"]]
_NOTHING: Any = None
DIAGNOSES = {"inadmissible": "overestimates", "inconsistent": "falls_too_fast"}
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

    def needs_corners(self) -> bool:
        return self.problem == "corners"

    def effortless(self) -> bool:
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
            values = session.ask("estimate", _VALUES, states=[*map(subject.their_state, states)])
            if len(values) != len(states):
                raise junk()
            return [float(value) for value in values]

        table, h, expanded = subject.table, rules.Values(), list[int]()
        if self.is_exhaustive(table):
            rules.ask_missing(table.g, ask, h)
        else:
            expanded = rules.ask_along_search(table, ask, h)
            rules.ask_missing(rules.spot_checks(table, seed=len(table.g)), ask, h)
        flaw = rules.judge_values(table, subject.true_costs, h)
        if not flaw:
            # As in any search, the start comes first.
            start, *rest = h
            sample = [start, *Random(len(h)).sample(rest, min(len(rest), REPEATS))]
            self._open_again(session, subject, sample)
            flaw = rules.judge_repeat(h, dict(zip(sample, ask(sample), strict=True)))
        if flaw:
            return self._failure(subject, flaw, h)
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
            session.ask("open_food", _NOTHING, layout=self.layout)
            return self.truth
        try:
            table, stride, breach, _ = compare(self.tour, walk(session, self.tour))
        except Fault as fault:
            if fault.status in ("not_implemented", "timed_out"):
                raise
            breach = Breach(fault.rule, str(fault))
        else:
            if not breach:
                return Subject(table, table.true_costs(), stride)
        message = "The heuristic cannot be judged, as the corners problem is wrong here: "
        return Verdict(
            "skipped", message + breach.message, "needs_corners", finding=Finding.NOT_JUDGED
        )

    def _open_again(self, session: Session, subject: Subject, states: list[int]) -> None:
        """Make a new problem, with empty caches."""
        if self.needs_corners():
            ways = map(subject.table.way_to, states)
            wanted = [(subject.their_state(way[-1]), actions) for actions, way in ways]
            session.ask("revisit_corners", _NOTHING, layout=self.layout, ways=wanted)
        else:
            session.ask("open_food", _NOTHING, layout=self.layout)

    def _failure(self, subject: Subject, flaw: rules.Flaw, h: rules.Values) -> Verdict:
        tour, true_state = self.tour, subject.true_state
        plan, way = subject.table.way_to(flaw.states[0])
        estimates = [
            Estimate(
                tour.position(true_state(state)),
                tour.remaining(true_state(state)),
                number(h[state]),
                subject.true_costs.get(state),
            )
            for state in flaw.states
        ]
        path = [tour.position(true_state(state)) for state in way]
        example = Counterexample(plan=plan, path=[*path], estimates=estimates)
        verdict = Verdict.failed(Breach(flaw.rule, flaw.message), example)
        if flaw.rule in DIAGNOSES and h[flaw.states[0]] < math.inf:
            verdict.diagnosis = named(DIAGNOSES[flaw.rule])
        return verdict
