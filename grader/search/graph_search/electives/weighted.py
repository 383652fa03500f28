"""Weighted A*. It is A* under the heuristic times the weight, and it need not reopen states."""

from functools import cached_property
from random import Random
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from grader.authoring import Diagnosis, Session, number
from grader.search.common.plans import follow
from grader.search.common.route_figures import MAX_STEPS
from grader.search.common.spaces import Space, is_consistent
from grader.search.graph_search import diagnoses, inputs
from grader.search.graph_search.elective_worker import Observe, Observed
from grader.search.graph_search.electives.base import PROBES, ElectiveCheck
from grader.search.graph_search.electives.diagnoses import named
from grader.search.graph_search.electives.figures import ElectiveExample
from grader.search.graph_search.figures import mark_bad_step
from grader.search.graph_search.graph import Graph
from grader.search.graph_search.order import ASTAR, BestFirst, Replay, furthest
from grader.search.graph_search.rules import (
    Review,
    Within,
    expansion_budget,
    goal_reached,
    judge_order,
    review,
)

Weight = Annotated[float, Meta(ge=1, le=1000)]
REOPENINGS = 10
"""The weight makes the heuristic inconsistent, so a state may rightly be expanded many times."""


class WeightedCheck(ElectiveCheck, frozen=True, kw_only=True):
    function: str = "electives.weighted_astar_search"
    informed: bool = True
    weight: Weight = 2
    built_in_weight: Weight | None = None
    """That of a CS188 function with no parameter for it, if it differs from `weight`."""

    def unfit(self) -> str:
        if is_consistent(self.space):
            return ""
        return (
            "The heuristic is not consistent, so a correct weighted A* that reopens no states "
            "could find too costly a plan. Let h fall by no more than the cost of each edge."
        )

    @cached_property
    def budget(self) -> int:
        return self.max_expansions or REOPENINGS * expansion_budget(self.space)

    def graphs(self, random: Random, count: int) -> list[Graph]:
        made = [
            inputs.random_graph(random, 3 + 11 * n // count, "consistent") for n in range(count)
        ]
        if count > PROBES:
            made += inputs.large_graphs(random, "consistent")
        return made

    def request(self) -> Observe:
        return replace(super().request(), arguments=(self.weight,), whole=True)

    def weight_in(self, run: Observed) -> float:
        if run.took_arguments:
            return self.weight
        return self.built_in_weight or self.weight

    def reviewed(self, run: Observed) -> Review:
        weight = self.weight_in(run)
        result = review("", self.space, run, self.budget, self.best, Within(weight))
        replayed = _replay(self.space, run, weight)
        order = judge_order("Weighted A*", replayed, len(run.trace))
        return result._replace(violation=result.violation or order, replay=replayed)

    def drawn(self, run: Observed, result: Review, most: int = MAX_STEPS) -> ElectiveExample:
        example = super().drawn(run, result, most)
        example.measure = _measure(self.weight_in(run))
        example.facts = [("Weight", number(self.weight_in(run)))]
        mark_bad_step(example, result.replay)
        return example

    def mistake(self, rule: str, run: Observed, session: Session) -> Diagnosis | None:
        if rule not in ("order", "too_costly"):
            return None
        weight = self.weight_in(run)
        probes = [(self, run), *self.probes(session)]
        for name, other in (
            ("weight_ignored", 1),
            ("weight_fixed", 2),
            ("weight_on_cost", 1 / weight),
        ):
            replays = (_replay(case.space, one, other) for case, one in probes)
            if other != weight and all(one.bad_state is None for one in replays):
                return named(name)
        found = diagnoses.diagnose(
            "astar", [(_weighted(c.space, weight), one) for c, one in probes]
        )
        if found and found.id == "no_reopening":
            return None
        return found


def _measure(weight: float) -> str:
    return f"g + {number(weight)} * h"


def _weighted(space: Space, weight: float) -> Space:
    return space._replace(h={state: weight * h for state, h in space.h.items()})


def _replay(space: Space, run: Observed, weight: float) -> Replay:
    """Replay the trace with reopening or without, whichever explains more of it."""
    goal = goal_reached(space, run, follow(space, run.plan or []))
    weighted = _weighted(space, weight)
    discipline = ASTAR._replace(measure=_measure(weight))
    readings = (BestFirst(weighted, discipline._replace(reopens=again)) for again in (False, True))
    return furthest(readings, run.trace, goal)
