"""Test a guess about a failed search on more graphs. One small failure fits too many mistakes."""

import math
from collections.abc import Callable
from functools import cache
from random import Random
from typing import Protocol

from msgspec.structs import replace

from grader.authoring import Diagnosis, Fault, Session, Verdict
from grader.search.common.spaces import Space, true_costs
from grader.search.graph_search import diagnoses, inputs, variations
from grader.search.graph_search.graph import Graph
from grader.search.graph_search.worker import Edge, Run

PROBES = 50


class Probe(Protocol):
    """The search under test, on one graph."""

    @property
    def space(self) -> Space: ...

    def run(self, session: Session) -> Run: ...

    def judge(self, session: Session) -> Verdict: ...


def diagnose(
    algorithm: str,
    failed: Graph | None,
    space: Space,
    verdict: Verdict,
    session: Session,
    on: Callable[[Graph], Probe],
) -> Diagnosis | None:
    def broken_rule(graph: Graph) -> str | None:
        session.reload()
        try:
            return on(graph).judge(session).rule
        except Fault as fault:
            if fault.status == "timed_out":
                raise
            return "fault"

    probes = _probes(algorithm)
    if failed and failed.states != "names":
        odd = [replace(graph, states=failed.states) for graph in probes]
        plain = [replace(failed, states="names"), *probes]
        if not any(map(broken_rule, plain)) and any(map(broken_rule, odd)):
            return diagnoses.named("state_assumptions")
    over_budget = verdict.failure == (None, "budget")
    if over_budget:
        if broken_rule(_cycle(cost=1)) == "budget":
            return diagnoses.named("no_closed_set")
        if broken_rule(_cycle(cost=0)) == "budget":
            return diagnoses.named("requeued_at_equal_cost")
        if algorithm == "greedy" and failed and not broken_rule(variations.unit_costs(failed)):
            return diagnoses.named("greedy_reopens")
    if not isinstance(verdict.evidence, Run) or over_budget:
        return None
    evidence = [(probe.space, probe.run(session)) for probe in map(on, probes)]
    if algorithm in ("ucs", "astar") and any(run.plan for _, run in evidence):
        again = (on(variations.other_costs(graph)).run(session) for graph in probes)
        same = all(run == other for (_, run), other in zip(evidence, again, strict=True))
        if same and any(len(run.trace) > 3 for _, run in evidence):
            return diagnoses.named("costs_ignored")
    if found := diagnoses.diagnose(algorithm, [(space, verdict.evidence), *evidence]):
        return found
    if failed and algorithm and _has_parallel_edges(failed):
        pairs = [_side_by_side(*costs) for costs in ((1, 2), (2, 1))]
        if any(map(broken_rule, pairs)) and not broken_rule(_side_by_side(1)):
            return diagnoses.named("parallel_edges")
    for name, without in variations.WITHOUT.items() if failed and algorithm else ():
        assert failed
        if without(failed) != failed and not any(map(broken_rule, map(without, [failed, *probes]))):
            return diagnoses.named(name)
    return None


def _has_parallel_edges(graph: Graph) -> bool:
    return len({(edge.source, edge.target) for edge in graph.edges}) < len(graph.edges)


def _side_by_side(*costs: float) -> Graph:
    edges = tuple(Edge("S", "G", cost, f"way {n}") for n, cost in enumerate(costs))
    return Graph("S", ("G",), edges, ("S", "G")).completed()


def _cycle(cost: float) -> Graph:
    """With no goal in reach, any search goes round it unless something stops it."""
    edges = (Edge("S", "A", cost), Edge("A", "B", cost), Edge("B", "A", cost))
    return Graph("S", ("G",), edges, ("S", "A", "B", "G")).completed()


@cache
def _probes(algorithm: str) -> list[Graph]:
    """Ordinary graphs, so that a second, rarer bug does not blur the picture."""
    random, found = Random(0), list[Graph]()
    while len(found) < PROBES:
        graph = inputs.random_graph(
            random, 8, "arbitrary" if algorithm == "greedy" else "consistent"
        )
        distance = true_costs(inputs.graph_space(graph), unit=True)[graph.start]
        if 1 < distance < math.inf and all(edge.cost for edge in graph.edges):
            found.append(replace(graph, states="names"))
    return found
