"""Test a guess about a failed search on more graphs. One small failure fits too many mistakes."""

import math
from collections.abc import Callable
from functools import cache
from random import Random
from typing import TYPE_CHECKING

from msgspec.structs import replace

from grader.checks.base import Verdict
from grader.checks.inputs import graphs
from grader.course.graph import Edge, Graph
from grader.record import Diagnosis
from grader.rules import misconceptions
from grader.rules.space import true_costs
from grader.runner.faults import Fault
from grader.runner.session import Session

if TYPE_CHECKING:
    from grader.checks.search import SearchCheck

PROBES = 50


def diagnose(
    case: "SearchCheck", verdict: Verdict, session: Session, on: "Callable[[Graph], SearchCheck]"
) -> Diagnosis | None:
    def broken_rule(graph: Graph) -> str | None:
        session.reload()
        try:
            return on(graph).judge(session).rule
        except Fault as fault:
            if fault.status == "timed_out":
                raise
            return "fault"

    probes = _probes(case.algorithm)
    if case.graph and case.graph.states != "names":
        odd = [replace(graph, states=case.graph.states) for graph in probes]
        plain = [replace(case.graph, states="names"), *probes]
        if not any(map(broken_rule, plain)) and any(map(broken_rule, odd)):
            return misconceptions.named("state_assumptions")
    over_budget = verdict.failure == (None, "budget")
    if over_budget:
        if broken_rule(_cycle(cost=1)) == "budget":
            return misconceptions.named("no_closed_set")
        if broken_rule(_cycle(cost=0)) == "budget":
            return misconceptions.named("requeued_at_equal_cost")
    if not verdict.evidence or over_budget:
        return None
    evidence = [(case.space, verdict.evidence[0])]
    evidence += [(probe.space, probe.run(session)) for probe in map(on, probes)]
    return misconceptions.diagnose(case.algorithm, evidence)


def _cycle(cost: float) -> Graph:
    """With no goal in reach, any search goes round it unless something stops it."""
    edges = (Edge("S", "A", cost), Edge("A", "B", cost), Edge("B", "A", cost))
    return Graph("S", ("G",), edges, ("S", "A", "B", "G")).completed()


@cache
def _probes(algorithm: str) -> list[Graph]:
    """Ordinary graphs, so that a second, rarer bug does not blur the picture."""
    random, found = Random(0), list[Graph]()
    while len(found) < PROBES:
        graph = graphs.random_graph(
            random, 8, "arbitrary" if algorithm == "greedy" else "consistent"
        )
        distance = true_costs(graphs.graph_space(graph), unit=True)[graph.start]
        if 1 < distance < math.inf and all(edge.cost for edge in graph.edges):
            found.append(replace(graph, states="names"))
    return found
