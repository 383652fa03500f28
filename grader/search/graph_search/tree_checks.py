"""Tree search on a graph, under one discipline of the frontier."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from random import Random
from typing import Literal

from msgspec.structs import replace

from grader.authoring import Check, Diagnosis, Generate, Invalid, Session, Verdict
from grader.search.common.plans import follow
from grader.search.common.route_figures import Solution, quoting, solution_of
from grader.search.common.spaces import Space, overestimated, true_costs
from grader.search.graph_search import inputs, shrinking
from grader.search.graph_search.diagnoses import CLOSED_SET, named
from grader.search.graph_search.edge_cases import EdgeCaseCheck
from grader.search.graph_search.figures import SearchExample
from grader.search.graph_search.graph import Graph
from grader.search.graph_search.rules import checked
from grader.search.graph_search.tree_rules import (
    MAX_TREE_NODES,
    TREE_DISCIPLINES,
    TreeReplay,
    most_expansions,
)
from grader.search.graph_search.tree_worker import TreeSearch
from grader.search.graph_search.worker import Edge, Run

Strategy = Literal["dfs", "bfs", "ucs", "greedy", "astar"]
STRATEGIES: dict[Strategy, inputs.Estimates] = {
    "dfs": "none",
    "bfs": "none",
    "ucs": "none",
    "greedy": "arbitrary",
    "astar": "admissible",
}


class TreeSearchCheck(EdgeCaseCheck, frozen=True, kw_only=True):
    strategy: Strategy | None = None
    graph: Graph | None = None
    generate: Generate | None = None

    EXAMPLE = SearchExample
    MEASURED = Solution

    def functions(self) -> Sequence[str]:
        return ["search.tree_search"]

    def prepared(self, layouts: Path) -> Check:
        if bool(self.graph) == bool(self.generate):
            raise Invalid("Give the case either a `graph` or `generate`, and not both.")
        if not self.graph:
            return self
        if not self.strategy:
            raise Invalid(f"The case has no `strategy`. Add one of: {', '.join(STRATEGIES)}.")
        graph = self.graph.completed()
        graph.check()
        case = replace(self, graph=graph)
        if case.unfair:
            raise Invalid(case.unfair, "graph")
        return case

    @cached_property
    def space(self) -> Space:
        assert self.graph
        return inputs.graph_space(self.graph)

    @cached_property
    def best(self) -> float:
        return true_costs(self.space)[self.space.start]

    @cached_property
    def bound(self) -> int | None:
        return most_expansions(self.space, TREE_DISCIPLINES[str(self.strategy)])

    @cached_property
    def unfair(self) -> str:
        """Why correct code could fail on this graph, if it could."""
        if self.strategy == "astar" and any(True for _ in overestimated(self.space)):
            return "The heuristic overestimates, so A* could miss the cheapest plan. Lower it."
        if self.bound is None:
            return (
                f"A correct tree search could circle for ever here, or make over {MAX_TREE_NODES:,} "
                "nodes. Remove a cycle, or make the graph smaller."
            )
        return ""

    def request(self) -> TreeSearch:
        assert self.graph
        weights = TREE_DISCIPLINES[str(self.strategy)][1:]
        return TreeSearch(self.graph, weights, (self.bound or 0) + 5)

    def judge(self, session: Session) -> Verdict:
        request = self.request()
        rule = TREE_DISCIPLINES[str(self.strategy)]
        budget = request.budget
        run = checked(session.ask(request), self.space)
        replay = TreeReplay(self.space, rule)
        route = follow(self.space, run.plan or [])
        if not (violation := replay.judge(run.trace, run.plan, route)):
            return Verdict(measured=solution_of(run.plan, route, run.trace))
        if len(run.trace) > budget:
            cut = f" It was cut off after {budget:,} expansions."
            violation = violation._replace(message=violation.message + cut)
        example = SearchExample(allowed=replay.allowed, bad_priority=replay.bad_priority)
        example.show_trace(run.trace[: len(replay.opened) + MAX_TREE_NODES], replay.opened)
        example.show_plan(run.plan, route, most=MAX_TREE_NODES)
        if replay.allowed or violation.rule == "past_goal":
            example.bad_step = len(replay.opened)
        return Verdict.failed(violation, example)

    def diagnose(self, verdict: Verdict, session: Session) -> Diagnosis | None:
        if verdict.cause or verdict.status != "failed":
            return None

        def run(graph: Graph) -> Run:
            return session.ask(TreeSearch(graph.completed(), TREE_DISCIPLINES["ucs"][1:], 20))

        # The goal is neither first nor last, by its place or its priority, so no order takes it next.
        if (early := run(_graph("SA1 SG3 SB5 AG1"))).plan == ["S->G"] and early.trace == ["S"]:
            return named("goal_on_generation")
        # Two paths lead to C, and both get their turn before the goal does.
        twice = run(_graph("SA1 SB2 AC2 BC2 CG9"))
        if twice.trace == [*"SABC"] and twice.plan:
            return CLOSED_SET
        return None

    def compared(self, verdict: Verdict, reference: object) -> Verdict:
        return quoting(verdict, reference)

    def generated(self, random: Random) -> Sequence[Check]:
        if not self.generate:
            return ()
        count = self.generate.count
        cases: list[Check] = []
        while len(cases) < count:
            strategy = self.strategy or [*STRATEGIES][len(cases) % len(STRATEGIES)]
            graph = inputs.random_graph(random, 3 + 6 * len(cases) // count, STRATEGIES[strategy])
            if strategy in ("dfs", "greedy") or not _may_circle(graph):
                graph = _without_cycles(graph)
            case = replace(self, strategy=strategy, graph=graph, generate=None)
            if not case.unfair and (case.bound or 0) < 200:
                cases.append(case)
        return cases

    def smaller(self) -> Iterator[Check]:
        if not self.graph:
            return
        for graph in shrinking.smaller(self.graph):
            case = replace(self, graph=graph)
            if graph.goals and case.complexity() < self.complexity() and not case.unfair:
                yield case

    def complexity(self) -> tuple[float, ...]:
        if self.graph:
            return shrinking.complexity(self.graph)
        return (0,)

    def passes_trivially(self) -> bool:
        return not self.generate and self.space.start in self.space.goals


def _graph(edges: str) -> Graph:
    """Make a graph from words that are each a source, a target and a cost."""
    return Graph("S", ("G",), tuple(Edge(word[0], word[1], int(word[2])) for word in edges.split()))


def _may_circle(graph: Graph) -> bool:
    """Whether going round soon costs more than the way to a goal."""
    if not all(1 <= edge.cost <= 20 for edge in graph.edges):
        return False
    return true_costs(inputs.graph_space(graph))[graph.start] < math.inf


def _without_cycles(graph: Graph) -> Graph:
    """Keep the edges that lead onwards in the order in which nodes are first met."""
    order = [graph.start]
    for node in order:
        for edge in graph.edges:
            if edge.source == node and edge.target not in order:
                order.append(edge.target)
    rank = {node: n for n, node in enumerate(order)}
    edges = (e for e in graph.edges if rank.get(e.source, len(rank)) < rank.get(e.target, 0))
    return replace(graph, edges=tuple(edges))
