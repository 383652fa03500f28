"""Test a guess about a failed search on more graphs. One small failure fits too many mistakes."""

import math
from collections.abc import Callable
from functools import cache
from random import Random
from typing import Protocol

from msgspec.structs import replace

from grader.authoring import Diagnosis, Fault, Session, Verdict
from grader.topics.common.spaces import Space, true_costs
from grader.topics.graph_search import diagnoses, inputs
from grader.topics.graph_search.graph import Graph
from grader.topics.graph_search.worker import Edge, Run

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
    if not isinstance(verdict.evidence, Run) or over_budget:
        return None
    evidence = [(space, verdict.evidence)]
    evidence += [(probe.space, probe.run(session)) for probe in map(on, probes)]
    return diagnoses.diagnose(algorithm, evidence)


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
