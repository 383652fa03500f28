"""Iterative deepening and IDA*.

No input needs over 310 rounds. More would be unfair, as the time to check a path that is a list
grows with the cube of its length.
"""

import math
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from random import Random
from typing import Annotated, ClassVar

from msgspec import Meta
from msgspec.structs import replace

from grader.authoring import Check, Diagnosis, Invalid, Session
from grader.search.common.route_figures import MAX_STEPS
from grader.search.common.spaces import Space
from grader.search.graph_search import any_order, diagnoses
from grader.search.graph_search.elective_worker import Observe, Observed
from grader.search.graph_search.electives import inputs, round_rules
from grader.search.graph_search.electives.base import ElectiveCheck
from grader.search.graph_search.electives.diagnoses import named
from grader.search.graph_search.electives.figures import ElectiveExample
from grader.search.graph_search.graph import Graph
from grader.search.graph_search.rules import Finds, Review
from grader.search.graph_search.worker import KEPT_STEPS, Edge


class RoundsCheck(ElectiveCheck, frozen=True, kw_only=True):
    chain: Annotated[int, Meta(ge=1, le=700)] | None = None
    """In place of a graph: one path of so many actions. A longer one could exceed the budget."""

    MEASURE: ClassVar[str]

    def prepared(self, layouts: Path) -> Check:
        if not self.chain:
            return super().prepared(layouts)
        if self.graph or self.layout or self.generate:
            raise Invalid("`chain` takes the place of `graph`, `layout` and `generate`.", "chain")
        graph = inputs.chain(self.chain)
        # With this loop it is no tree, which spares the slow judging of hundreds of rounds.
        graph = replace(graph, edges=(*graph.edges, Edge("G", "G")))
        return replace(self, chain=None, graph=graph).prepared(layouts)

    @cached_property
    def bounded(self) -> Space:
        """The space in which g + h is what the bound applies to."""
        if self.counts_actions:
            return round_rules.by_depth(self.space)
        return self.space

    @cached_property
    def tree(self) -> round_rules.Tree | None:
        return round_rules.as_tree(self.bounded)

    def unchecked_work(self, cap: int) -> int:
        """Count the work of a search with no check for cycles.

        With no goal, such a search can only count the states.
        """
        if self.best == math.inf and not self.counts_actions:
            return 0
        if self.counts_actions:
            last = min(self.best, len(self.space.moves)) + 1
        else:
            last = self.best
        return round_rules.unchecked_work(self.bounded, last, cap)

    @cached_property
    def budget(self) -> int:
        if self.max_expansions:
            return self.max_expansions
        return max(any_order.budget(self.space), 3 * self.unchecked_work(any_order.MAX_WORK))

    def is_fair(self) -> bool:
        return bool(self.tree) or self.unchecked_work(any_order.FAIR_WORK) < any_order.FAIR_WORK

    def graphs(self, random: Random, count: int) -> list[Graph]:
        estimates = self.estimates(bool(self.generate and self.generate.reopening))
        share = count // 4
        made = [inputs.tree(random, 4 + 8 * n // share, estimates) for n in range(share)]
        made += [inputs.rival_routes(random, estimates) for _ in range(share)]
        made += any_order.graphs(random, count - 2 * share, estimates, 1, unit=False)
        # With h at 0, the long chain takes a round for each action, and shows a limit on rounds.
        made[-1] = replace(made[-1], heuristic=dict.fromkeys(made[-1].heuristic, 0.0))
        if estimates == "consistent":
            made.append(inputs.slope())  # One deep round shows a limit on the depth.
        return sorted(made, key=lambda graph: len(graph.nodes))

    def request(self) -> Observe:
        return replace(super().request(), whole=bool(self.tree), looks=bool(self.tree))

    def broken_rule(self, run: Observed) -> round_rules.StepViolation | None:
        return self.tree and round_rules.judge_rounds(self.tree, run, self.MEASURE)

    def reviewed(self, run: Observed) -> Review:
        result = super().reviewed(run)
        if not result.violation and (found := self.broken_rule(run)):
            return result._replace(violation=found.violation)
        return result

    def drawn(self, run: Observed, result: Review, most: int = MAX_STEPS) -> ElectiveExample:
        example = super().drawn(run, result, most)
        if run.left_out:
            most = min(most, KEPT_STEPS)
        trace = run.trace[:most]
        starts = round_rules.round_starts(trace)
        whole = len(trace) == run.expansions
        example.show_rounds(self.bounded, trace, starts, self.MEASURE, whole)
        if (found := self.broken_rule(run)) and found.violation == result.violation:
            example.bad_step = found.step
            example.allowed = [*found.due]
        return example

    def mistake(self, rule: str, run: Observed, session: Session) -> Diagnosis | None:
        if rule == "budget":
            if self._never_ends(session):
                return named("rounds_never_end")
            return None
        if rule == "not_optimal" and self.informed and self._accepts_any_goal(session):
            return named("goal_over_bound")
        # Tiny costs show rounding, and a bound that rises too fast. These find costly plans too.
        fine = self._on_edges(*(Edge(a, b, 2**-17) for a, b in pairwise("SABCDG")))
        # A goal next to the start shows a first bound that is too high.
        edges = Edge("S", "A"), Edge("A", "B"), Edge("S", "G")
        near = [self.probe_on(Graph("S", ("B", "G"), e).completed()) for e in (edges, edges[::-1])]
        probes = [*((case, case.run(session)) for case in (fine, *near)), *self.probes(session)]
        trees = [(case, one) for case, one in probes if isinstance(case, RoundsCheck) and case.tree]
        broken = {found.rule for case, one in trees if (found := case.reviewed(one).violation)}
        if rule == "not_optimal" and not broken and not self.tree:
            if self._drops_parallel_edges(session):
                return diagnoses.named("parallel_edges")
            return named("closed_set_hides_path")
        if rule == "no_rounds" and not any(round_rules.has_repeats(one) for _, one in trees):
            return named("single_round")
        if rule == "bound" and self.informed and all(map(_ignores_heuristic, trees)):
            return named("bound_without_heuristic")
        return None

    def _on_edges(self, *edges: Edge) -> ElectiveCheck:
        return self.probe_on(Graph("S", ("G",), edges).completed())

    def _never_ends(self, session: Session) -> bool:
        """A bound that rises in small steps is only slow, and does end where costs are low."""
        if self.best < math.inf or not self.graph:
            return self.best == math.inf
        edges = tuple(replace(edge, cost=min(edge.cost, 1)) for edge in self.graph.edges)
        heuristic = dict.fromkeys(self.graph.heuristic, 0.0)
        cheap = self.on(replace(self.graph, edges=edges, heuristic=heuristic))
        return cheap.run(session).expansions > cheap.budget

    def _drops_parallel_edges(self, session: Session) -> bool:
        """Whether it fails on parallel edges alone.

        A closed set also fails where the two ways to C lead through states of their own.
        """

        def fails(*edges: Edge) -> bool:
            cases = (self._on_edges(*one, Edge("C", "G", 4)) for one in (edges, edges[::-1]))
            return any(case.reviewed(case.run(session)).violation for case in cases)

        apart = Edge("S", "A"), Edge("S", "B"), Edge("A", "C"), Edge("B", "C", 2)
        return fails(Edge("S", "C"), Edge("S", "C", 2)) and not fails(*apart)

    def _accepts_any_goal(self, session: Session) -> bool:
        run = self._on_edges(Edge("S", "G", 5), Edge("S", "A"), Edge("A", "G")).run(session)
        return run.trace == ["S"] and run.plan == ["S->G"]


def _ignores_heuristic(probe: tuple[RoundsCheck, Observed]) -> bool:
    case, run = probe
    tree = round_rules.as_tree(case.space._replace(h=dict.fromkeys(case.space.h, 0)))
    return bool(tree and not round_rules.judge_rounds(tree, run, "g"))


class DeepeningCheck(RoundsCheck, frozen=True, kw_only=True):
    function: str = "electives.iterative_deepening_search"
    finds: Finds | None = "fewest_actions"

    MEASURE = "depth"


class IdaStarCheck(RoundsCheck, frozen=True, kw_only=True):
    function: str = "electives.ida_star_search"
    informed: bool = True

    MEASURE = "g + h"
