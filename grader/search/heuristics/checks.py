"""A heuristic for a problem in a maze: whether it is valid, and how strong it is."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache, cached_property
from pathlib import Path
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from grader.authoring import (
    Check,
    Diagnosis,
    Fault,
    Finding,
    Invalid,
    Session,
    Verdict,
    Violation,
    check_name,
    choose_from,
    number,
    one_line,
)
from grader.search.common import mazes
from grader.search.common.problem_check import ProblemCheck
from grader.search.common.reference_problem import ReferenceProblem
from grader.search.common.seeded import ask_numbers
from grader.search.common.spaces import TooLarge
from grader.search.common.tours import Table, Tour, enumerate_states, sample_states
from grader.search.common.walk_worker import CORNERS, Revisit, ShowStates, Walk
from grader.search.common.walks import Mismatch, Truth, compare, from_walk
from grader.search.heuristics import rules
from grader.search.heuristics.diagnoses import DIAGNOSES, NOT_ZERO, PROBES, maze_mistake
from grader.search.heuristics.figures import Estimate, EstimateExample
from grader.search.heuristics.worker import Estimates, OpenFood

REPEATS = 12
LARGE = 40
"""A maze with more cells is first shrunk by cutting off whole parts."""
BUILT_IN = ("food", "corners")


class Subject(NamedTuple):
    """The states to ask about. Except for food, they pair a true state with the submission's."""

    truth: Truth
    table: Table
    true_costs: dict[int, float]
    stride: int | None = None

    def true_state(self, state: int) -> int:
        if self.stride:
            return state // self.stride
        return state

    def their_state(self, state: int) -> int:
        if self.stride:
            return state % self.stride
        return state


def _paired(truth: Truth, walk: Walk) -> Subject | Mismatch:
    table, stride, mismatch, _ = compare(truth, walk)
    if mismatch:
        return mismatch
    if isinstance(truth, ReferenceProblem):
        table = truth.priced(table, stride)
    return Subject(truth, table, table.true_costs(), stride)


@cache
def _repeated(size: int) -> list[int]:
    """Choose which of so many states are asked again. As in any search, the start comes first."""
    return [0, *Random(size).sample(range(1, size), min(size - 1, REPEATS))]


@cache
def _probe(problem: str, function: str) -> "HeuristicCheck":
    """Make the case that diagnoses use. All failures share it, so its table is made only once."""
    return HeuristicCheck(
        kind="heuristic", problem=problem, function=function, layout=PROBES[problem]
    )


class HeuristicCheck(ProblemCheck, frozen=True, kw_only=True):
    problem: str
    function: str = ""

    EXAMPLE = EstimateExample
    MINOR_NOTES = True

    def prepared(self, layouts: Path) -> Check:
        if self.function:
            check_name(self.function, "function")
        if self.problem.lower() in BUILT_IN:
            return ProblemCheck.prepared(replace(self, problem=self.problem.lower()), layouts)
        if "." not in self.problem:
            fix = f"{choose_from(self.problem, BUILT_IN)} Or name a class, as in tours.TwoDots."
            raise Invalid(f"`problem` cannot be '{self.problem}'. {fix}", "problem")
        check_name(self.problem, "problem")
        if not self.function:
            raise Invalid("The case has no `function`. Name the heuristic, as FILE.NAME.")
        return ProblemCheck.prepared(self, layouts)

    def own_class(self) -> str:
        if self.problem in BUILT_IN:
            return ""
        return self.problem

    @property
    def heuristic_name(self) -> str:
        return self.function or f"heuristics.{self.problem}_heuristic"

    def functions(self) -> Sequence[str]:
        return [self.heuristic_name, *filter(None, [self.own_class()])]

    def needs_corners(self) -> bool:
        return self.problem == "corners"

    def passes_trivially(self) -> bool:
        return True

    @cached_property
    def truth(self) -> Subject:
        table = self.tabulate(self.tour)
        return Subject(self.tour, table, table.true_costs())

    def tabulate(self, tour: Tour) -> Table:
        try:
            return enumerate_states(
                tour.start, tour.moves, tour.is_goal, rules.EXHAUSTIVE, rules.HORIZON
            )
        except TooLarge:
            return sample_states(tour, near_start=200)

    def judge(self, session: Session) -> Verdict:
        subject = self._subject(session)
        if isinstance(subject, Verdict):
            return subject

        def ask(states: list[int]) -> list[float]:
            return ask_numbers(session, self._request(subject, states, first=not h), len(states))

        table = subject.table
        h = rules.Values()
        expanded: list[int] = []
        if self.is_exhaustive(table):
            rules.ask_missing(table.g, ask, h)
        else:
            expanded = rules.ask_along_search(table, ask, h)
            rules.ask_missing(rules.spot_checks(table, seed=len(table.g)), ask, h)
        violation = rules.judge_values(table, subject.true_costs, h)
        if not violation:
            asked = [*h]
            sample = [asked[n] for n in _repeated(len(asked))]
            values = ask_numbers(session, self._request_again(subject, sample), len(sample))
            again = dict(zip(sample, values, strict=True))
            violation = rules.judge_repeat(h, again, table.usual_cost)
        if violation:
            return self._failure(session, subject, violation, h)
        verdict = self.accept(subject, len({subject.true_state(state) for state in expanded}))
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

    def accept(self, subject: Subject, strength: int) -> Verdict:
        return Verdict()

    def _subject(self, session: Session) -> Subject | Verdict:
        if self.problem == "food":
            return self.truth
        truth = self.true_problem(session)
        try:
            found = from_walk(self, _paired, truth, session, self.own_class())
        except Fault as fault:
            if fault.status in ("not_implemented", "timed_out"):
                raise
            reason = str(fault)
            frames = fault.frames
        else:
            if isinstance(found, Subject):
                return found
            reason = found.message
            frames = []
        if self.own_class():
            name = self.own_class()
            rule = "needs_problem"
        else:
            name = "the corners problem"
            rule = "needs_corners"
        message = f"The heuristic cannot be judged, as {name} is wrong here: {reason}"
        return Verdict("skipped", message, rule, frames=frames, finding=Finding.NOT_JUDGED)

    def _request(self, subject: Subject, states: list[int], first: bool = True) -> Estimates:
        """The `first` request opens a food problem. Any other problem was opened by its walk."""
        if first and self.problem == "food":
            return Estimates(states, self.heuristic_name, OpenFood(self.layout))
        return Estimates([*map(subject.their_state, states)], self.heuristic_name)

    def _request_again(self, subject: Subject, states: list[int]) -> Estimates:
        """Ask about the states on a new problem, whose caches are empty."""
        request = self._request(subject, states)
        if request.food:
            return request
        ways = (subject.table.way_to(state)[0] for state in states)
        wanted = [*zip(request.states, ways, strict=True)]
        return replace(request, revisit=Revisit(self.layout, wanted, self.own_class() or CORNERS))

    def _failure(
        self, session: Session, subject: Subject, violation: rules.StateViolation, h: rules.Values
    ) -> Verdict:
        tour = subject.truth
        true_state = subject.true_state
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
        if self.own_class():
            example.states = self._shown(session, subject, violation.states)
        verdict = Verdict.failed(Violation(violation.rule, violation.message), example)
        if h[violation.states[0]] < math.inf:
            at_goal = (
                violation.rule == "inadmissible" and violation.states[0] in subject.table.goals
            )
            if at_goal:
                verdict.evidence = NOT_ZERO
            else:
                verdict.evidence = DIAGNOSES.get(violation.rule)
        return verdict

    def diagnose(self, verdict: Verdict, session: Session) -> Diagnosis | None:
        if not isinstance(general := verdict.evidence, Diagnosis):
            return None
        if self.own_class():
            return general
        with suppress(Fault):
            probe = _probe(self.problem, self.function)
            if isinstance(subject := probe._subject(session), Subject):
                states = [*subject.table.g][:400]
                tour = probe.tour
                values = ask_numbers(session, probe._request(subject, states), len(states))
                seen = [
                    (tour.position(s), tour.remaining(s)) for s in map(subject.true_state, states)
                ]
                return maze_mistake(probe.maze, seen, values) or general
        return general

    def on_layout(self, layout: str) -> "HeuristicCheck":
        return HeuristicCheck(
            kind="heuristic", problem=self.problem, function=self.function, layout=layout
        )

    def smaller(self) -> Iterator[Check]:
        if len(self.maze.cells) > LARGE and not self.own_class():
            cuts = map(self.on_layout, mazes.cropped(self.maze, self.needs_corners()))
            yield from (case for case in cuts if case.is_fair())
        yield from ProblemCheck.smaller(self)

    def _shown(self, session: Session, subject: Subject, states: Sequence[int]) -> list[str]:
        with suppress(Fault):  # The submission's `__repr__` is not graded.
            texts = session.ask(ShowStates([*map(subject.their_state, states)]))
            if len(texts) == len(states):
                return [one_line(text[:300]) for text in texts]
        return [""] * len(states)
