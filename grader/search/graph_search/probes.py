"""Name the mistake behind a failed search, by running the search on more graphs.

One small failure fits too many mistakes. So each guess is tested on probes: graphs on which that
mistake would show, and others on which it would not.
"""

import math
from collections.abc import Callable, Iterable
from functools import cache
from random import Random
from typing import NamedTuple, Protocol

from msgspec.structs import replace

from grader.authoring import Diagnosis, Fault, Session, Verdict
from grader.search.common.spaces import Space, true_costs
from grader.search.graph_search import diagnoses, inputs, variations
from grader.search.graph_search.graph import Graph
from grader.search.graph_search.worker import Edge, Run

PROBES = 50
SHORT_TRACE = 3
"""A search of so few expansions may well be the same under any costs."""


class Probe(Protocol):
    """The case that failed, with another graph as its input."""

    @property
    def space(self) -> Space: ...

    def run(self, session: Session) -> Run: ...

    def judge(self, session: Session) -> Verdict: ...


class Suspect(NamedTuple):
    """The search that failed, which can be tried on any graph."""

    algorithm: str
    """It is empty if the case demands no order."""
    session: Session
    case_on: Callable[[Graph], Probe]

    def run(self, graph: Graph) -> Run:
        return self.case_on(graph).run(self.session)

    def broken_rule(self, graph: Graph) -> str | None:
        """Judge the search afresh on this graph. Running out of time ends the diagnosis."""
        self.session.reload()
        try:
            return self.case_on(graph).judge(self.session).rule
        except Fault as fault:
            if fault.status == "timed_out":
                raise
            return "fault"

    def fails_any(self, graphs: Iterable[Graph]) -> bool:
        return any(self.broken_rule(graph) for graph in graphs)


def diagnose(
    search: Suspect, failed: Graph | None, space: Space, verdict: Verdict
) -> Diagnosis | None:
    """Give the first guess that its probes bear out. `failed` is None for a failure on a maze."""
    if failed and _assumes_plain_states(search, failed):
        return diagnoses.named("state_assumptions")
    if verdict.failure == (None, "budget"):
        return _cause_of_endless_work(search, failed)
    if not isinstance(verdict.evidence, Run):
        return None
    cases = [search.case_on(graph) for graph in _ordinary_graphs(search.algorithm)]
    evidence = [(case.space, case.run(search.session)) for case in cases]
    if _ignores_costs(search, [run for _, run in evidence]):
        return diagnoses.named("costs_ignored")
    modelled = diagnoses.diagnose(search.algorithm, [(space, verdict.evidence), *evidence])
    if modelled:
        return modelled
    if failed and search.algorithm:
        return _feature_at_fault(search, failed)
    return None


def _assumes_plain_states(search: Suspect, failed: Graph) -> bool:
    """Whether it passes with strings for states, but not with the failed graph's kind of state."""
    if failed.states == "names":
        return False
    ordinary = _ordinary_graphs(search.algorithm)
    if search.fails_any([replace(failed, states="names"), *ordinary]):
        return False
    return search.fails_any(replace(graph, states=failed.states) for graph in ordinary)


def _cause_of_endless_work(search: Suspect, failed: Graph | None) -> Diagnosis | None:
    if search.broken_rule(_cycle(cost=1)) == "budget":
        return diagnoses.named("no_closed_set")
    if search.broken_rule(_cycle(cost=0)) == "budget":
        return diagnoses.named("requeued_at_equal_cost")
    if search.algorithm != "greedy" or not failed:
        return None
    if search.broken_rule(variations.unit_costs(failed)):
        return None
    return diagnoses.named("greedy_reopens")


def _ignores_costs(search: Suspect, runs: list[Run]) -> bool:
    """Whether it repeats its `runs` on the ordinary graphs exactly when their costs are changed."""
    if search.algorithm not in ("ucs", "astar") or not any(run.plan for run in runs):
        return False
    for graph, run in zip(_ordinary_graphs(search.algorithm), runs, strict=True):
        if search.run(variations.other_costs(graph)) != run:
            return False
    return any(len(run.trace) > SHORT_TRACE for run in runs)


def _feature_at_fault(search: Suspect, failed: Graph) -> Diagnosis | None:
    """Look for one feature of the failed graph without which the search passes."""
    if _has_parallel_edges(failed) and _fails_on_parallel_edges(search):
        return diagnoses.named("parallel_edges")
    for mistake, without_feature in variations.WITHOUT.items():
        if without_feature(failed) == failed:
            continue
        graphs = [failed, *_ordinary_graphs(search.algorithm)]
        if not search.fails_any(without_feature(graph) for graph in graphs):
            return diagnoses.named(mistake)
    return None


def _has_parallel_edges(graph: Graph) -> bool:
    return len({(edge.source, edge.target) for edge in graph.edges}) < len(graph.edges)


def _fails_on_parallel_edges(search: Suspect) -> bool:
    if not search.fails_any([_direct_edges(1, 2), _direct_edges(2, 1)]):
        return False
    return not search.broken_rule(_direct_edges(1))


def _direct_edges(*costs: float) -> Graph:
    """Make a graph with one edge from the start to the goal for each cost."""
    edges = tuple(Edge("S", "G", cost, f"way {n}") for n, cost in enumerate(costs))
    return Graph("S", ("G",), edges, ("S", "G")).completed()


def _cycle(cost: float) -> Graph:
    """Make a cycle with no goal in reach. Any search goes round it unless something stops it."""
    edges = (Edge("S", "A", cost), Edge("A", "B", cost), Edge("B", "A", cost))
    return Graph("S", ("G",), edges, ("S", "A", "B", "G")).completed()


@cache
def _ordinary_graphs(algorithm: str) -> list[Graph]:
    """Make graphs with no edge case, so that a second, rarer bug does not blur the picture."""
    estimates: inputs.Estimates = "consistent"
    if algorithm == "greedy":
        estimates = "arbitrary"
    random = Random(0)
    found: list[Graph] = []
    while len(found) < PROBES:
        graph = inputs.random_graph(random, 8, estimates)
        distance = true_costs(inputs.graph_space(graph), unit=True)[graph.start]
        has_free_edge = any(edge.cost == 0 for edge in graph.edges)
        if 1 < distance < math.inf and not has_free_edge:
            found.append(replace(graph, states="names"))
    return found
