"""Bidirectional search. Any order is legal, so its plan and its work are judged."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from random import Random

from msgspec.structs import replace

from grader.authoring import Check, Count, Diagnosis, Session, Violation
from grader.search.common.plans import follow
from grader.search.common.route_figures import MAX_STEPS
from grader.search.common.spaces import Move, Space, label, least_costs, tabulate
from grader.search.graph_search.elective_worker import Observe, Observed
from grader.search.graph_search.electives import inputs
from grader.search.graph_search.electives.base import ElectiveCheck
from grader.search.graph_search.electives.diagnoses import named
from grader.search.graph_search.electives.figures import ElectiveExample
from grader.search.graph_search.graph import Graph
from grader.search.graph_search.inputs import graph_space, large_graphs, random_graph
from grader.search.graph_search.rules import Finds, Review, expansion_budget, judge_cost
from grader.worlds.position import PositionProblem
from grader.worlds.spec import Key

MIDDLE_STATES = 300
"""On `two_trees`, meeting in the middle expands about 60 states. Two more layers on each side
make that 254, and breadth-first search expands over 511."""


class BidirectionalCheck(ElectiveCheck, frozen=True, kw_only=True):
    function: str = "electives.bidirectional_search"
    finds: Finds | None = "fewest_actions"
    max_states: Count | None = None
    """How many different states it may expand."""

    def unfit(self) -> str:
        if self.problem == "position" and self.costs == "unit" and len(self.space.goals) == 1:
            return ""
        return (
            "Bidirectional search needs exactly one goal. Give a graph with one goal, or a layout "
            "with `problem: position` and `costs: unit`."
        )

    @cached_property
    def space(self) -> Space:
        if self.graph:
            return graph_space(self.graph)
        world = self.spec.build()
        space = tabulate(world)
        if isinstance(problem := world.problem, PositionProblem) and not space.goals:
            # The backward search walks where the start does not lead.
            turned = PositionProblem(problem.maze, problem.goal, start=problem.goal)
            other = tabulate(world._replace(problem=turned))
            return Space(space.start, space.moves | other.moves, other.goals, space.h | other.h)
        return space

    @cached_property
    def reversed(self) -> Space:
        moves: dict[Key, list[Move]] = {state: [] for state in self.space.moves}
        for state, row in self.space.moves.items():
            for target, action, cost in row:
                moves[target].append((state, action, cost))
        [goal] = self.space.goals
        return Space(goal, moves, frozenset([self.space.start]), self.space.h)

    @cached_property
    def budget(self) -> int:
        return self.max_expansions or 2 * expansion_budget(self.space)

    def graphs(self, random: Random, count: int) -> list[Graph]:
        share = count // 4
        made = [random_graph(random, 3 + 11 * n // share, "none") for n in range(share)]
        made += [inputs.rival_routes(random, "none") for _ in range(share)]
        made += [inputs.bushy_routes(random) for _ in range(count - 2 * share)]
        made = [replace(graph, goals=graph.goals[:1]) for graph in made]
        return sorted(made, key=lambda graph: len(graph.nodes)) + large_graphs(random, "none")

    def generated(self, random: Random) -> Sequence[Check]:
        if not self.generate:
            return ()
        wide = replace(self, max_states=MIDDLE_STATES).on(inputs.two_trees(random))
        return [*super().generated(random), wide]

    def smaller(self) -> Iterator[Check]:
        """`max_states` is set for one graph, and would be unfair on another."""
        if self.max_states:
            return iter(())
        return super().smaller()

    def request(self) -> Observe:
        return replace(super().request(), whole=True, two_way=True)

    def reviewed(self, run: Observed) -> Review:
        result = super().reviewed(run)
        rule = None
        if result.violation:
            rule = result.violation.rule
        if rule == "not_optimal":  # The general message would add a complaint about the way back.
            return result._replace(violation=judge_cost(self.promise, result.route, self.best))
        if rule not in (None, "not_expanded", "gave_up"):
            return result
        forward, backward = map(set, run.sides())
        if run.plan is None:
            return result._replace(violation=self._judge_giving_up(forward, backward))
        for state, target in pairwise(result.route.states):
            if state not in forward and target not in backward:
                message = (
                    f"The plan goes from {label(state)} to {label(target)}, but the search asked "
                    "for neither the successors of the first nor the predecessors of the second."
                )
                return result._replace(violation=Violation("not_expanded", message))
        return result._replace(violation=self._judge_work(len(forward), len(backward)))

    def _judge_giving_up(self, forward: set[Key], backward: set[Key]) -> Violation | None:
        left = [_reachable(self.space) - forward, _reachable(self.reversed) - backward]
        if not all(left):
            return None
        ahead, behind = (min(map(label, states)) for states in left)
        return Violation(
            "gave_up",
            f"The search gave up before it had expanded {ahead} forwards or {behind} backwards. "
            "Return None only when one of the frontiers is empty.",
        )

    def _judge_work(self, forward: int, backward: int) -> Violation | None:
        if forward + backward <= (self.max_states or math.inf):
            return None
        return Violation(
            "too_much_work",
            f"The search expanded {forward:,} states forwards and {backward:,} backwards. Two "
            f"searches that meet in the middle need at most {self.max_states:,} in all here.",
        )

    def drawn(self, run: Observed, result: Review, most: int = MAX_STEPS) -> ElectiveExample:
        example = super().drawn(run, result, most)
        example.show_sides(self.space, self.reversed, run.trace[:most], run.backward)
        return example

    def mistake(self, rule: str, run: Observed, session: Session) -> Diagnosis | None:
        forward, backward = run.sides()
        if rule == "too_much_work" and not (forward and backward):
            return named("one_direction")
        if rule == "not_optimal" and forward and backward:
            return self._wrong_meeting(run, session)
        if rule in ("illegal_action", "misses_goal"):
            probes = [(self, run), *self.probes(session)]
            if all(_solves_if_turned(case.space, one.plan or []) for case, one in probes):
                return named("second_half_reversed")
        return None

    def _wrong_meeting(self, run: Observed, session: Session) -> Diagnosis | None:
        probes = [(self, run), *self.probes(session)]
        runs = [(case, one) for case, one in probes if isinstance(case, BidirectionalCheck)]
        goes_on = any(case._meetings(replace(one, trace=one.trace[:-1])) for case, one in runs)
        if goes_on and min(self._meetings(run).values(), default=math.inf) < len(run.plan or []):
            sound = all(case._joins_at_a_meeting(one) for case, one in runs)
            if not sound:
                return None
            return named("best_meeting_lost")
        nearly = all(len(one.plan or []) <= case.best + 1 for case, one in runs[1:])
        if nearly and self._met_last(run):
            return named("first_meeting")
        return None

    def _meetings(self, run: Observed) -> dict[Key, float]:
        """Find each state that both sides have reached, and the length of the plan through it."""
        ahead, behind = map(_depths, (self.space, self.reversed), run.sides())
        return {state: ahead[state] + behind[state] for state in ahead if state in behind}

    def _joins_at_a_meeting(self, run: Observed) -> bool:
        """Whether both halves of the plan are right, so that only the choice of meeting is not."""
        meetings = self._meetings(run)
        plan = run.plan or []
        return any(meetings.get(state) == len(plan) for state in follow(self.space, plan).states)

    def _met_last(self, run: Observed) -> bool:
        """Whether the two sides had expanded no state in common before the last expansion."""
        forward, backward = replace(run, trace=run.trace[:-1]).sides()
        return set(forward).isdisjoint(backward)


def _reachable(space: Space) -> set[Key]:
    edges = {state: [(to, 1.0) for to, _, _ in row] for state, row in space.moves.items()}
    return set(least_costs([space.start], edges))


def _depths(space: Space, expanded: list[Key]) -> dict[Key, float]:
    """Give the depth at which each state was first reached."""
    depths = {space.start: 0.0}
    for state in expanded:
        for target, _, _ in space.moves[state]:
            depths.setdefault(target, depths.get(state, math.inf) + 1)
    return depths


def _solves_if_turned(space: Space, plan: list[str]) -> bool:
    repairs = (plan[:n] + plan[n:][::-1] for n in range(len(plan) + 1))
    return any(follow(space, repair).reaches(space.goals) for repair in repairs)
