"""Enforced hill climbing. Its plan shows each state at which a breadth-first search began."""

import math
from collections.abc import Iterator
from functools import cached_property
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from grader.authoring import Diagnosis, Session, Violation, count, figures, number
from grader.search.common.plans import follow
from grader.search.common.route_figures import MAX_STEPS
from grader.search.common.spaces import Space, label, true_costs
from grader.search.graph_search import any_order, inputs
from grader.search.graph_search.elective_worker import Observed
from grader.search.graph_search.electives.base import ElectiveCheck
from grader.search.graph_search.electives.diagnoses import named
from grader.search.graph_search.electives.figures import MAX_ROWS, ElectiveExample
from grader.search.graph_search.electives.inputs import slope
from grader.search.graph_search.graph import Graph
from grader.search.graph_search.rules import Finds, Review, expansion_budget
from grader.search.graph_search.worker import Edge
from grader.worlds.spec import Key


class Climb(NamedTuple):
    """One breadth-first search for a lower h."""

    better: list[Key]
    """The nearest states of lower h. There are none at a dead end."""
    distance: int
    region: set[Key]
    """The states that are no further away than those."""


def climb(space: Space, start: Key) -> Climb:
    layer = [start]
    region = {start}
    distance = 0
    while layer and not any(space.h[state] < space.h[start] for state in layer):
        children = (to for state in layer for to, _, _ in space.moves[state])
        layer = [to for to in dict.fromkeys(children) if to not in region]
        region.update(layer)
        distance += 1
    return Climb([state for state in layer if space.h[state] < space.h[start]], distance, region)


def legs(space: Space, states: list[Key]) -> Iterator[tuple[Key, Key, int]]:
    """Cut a route at each new lowest h. A leg is its start, its end and its number of actions."""
    first = 0
    for n, state in enumerate(states):
        if space.h[state] < space.h[states[first]]:
            yield states[first], state, n - first
            first = n


class ClimbingCheck(ElectiveCheck, frozen=True, kw_only=True):
    function: str = "electives.enforced_hill_climbing"
    finds: Finds | None = "legal"
    informed: bool = True

    def unfit(self) -> str:
        for state, h in self.space.h.items():
            if (h == 0) != (state in self.space.goals):
                return (
                    "Enforced hill climbing needs a heuristic that is 0 at the goals and nowhere "
                    f"else, but it is {number(h)} at {label(state)}. Choose another heuristic."
                )
        return ""

    @cached_property
    def climbs(self) -> dict[Key, Climb]:
        """The climb from each state at which some tie-break begins a search."""
        found: dict[Key, Climb] = {}
        pending = [self.space.start]
        for state in pending:
            if state not in found and state not in self.space.goals:
                found[state] = climb(self.space, state)
                pending += found[state].better
        return found

    @cached_property
    def dead_ends(self) -> list[Climb]:
        return [one for one in self.climbs.values() if not one.better]

    @cached_property
    def budget(self) -> int:
        if self.max_expansions:
            return self.max_expansions
        searches = len({self.space.h[state] for state in self.climbs})
        return any_order.budget(self.space) + searches * expansion_budget(self.space)

    def demands(self) -> set[str]:
        if self.dead_ends:
            return super().demands() | {"no_goal"}
        return super().demands()

    def passes_trivially(self) -> bool:
        return super().passes_trivially() or bool(not self.generate and self.dead_ends)

    def graphs(self, random: Random, count: int) -> list[Graph]:
        *made, _ = any_order.graphs(random, count, "none", 1, unit=False)
        made[1::2] = map(_two_way, made[1::2])
        varied = [_with_plateaus(random, graph) for graph in made]
        # One long plateau shows a limit on the depth, and one long slope a limit on the searches.
        chain = slope()
        plateau = {node: min(h, 1) for node, h in chain.heuristic.items()}
        return [*varied, replace(chain, heuristic=plateau), chain]

    def reviewed(self, run: Observed) -> Review:
        result = super().reviewed(run)
        if run.plan is None and self.dead_ends and run.expansions <= self.budget:
            return result._replace(violation=self._judge_giving_up(run))
        if result.violation and result.violation.rule == "missed_goal":
            message = "The result is None, but this climb has no dead end, whatever the tie-break."
            return result._replace(violation=Violation("missed_goal", message))
        return result._replace(violation=result.violation or self._judge_climb(run, result))

    def _judge_giving_up(self, run: Observed) -> Violation | None:
        left = min((one.region - set(run.trace) for one in self.dead_ends), key=len)
        if not left:
            return None
        return Violation(
            "gave_up",
            f"The search gave up before it had expanded {min(map(label, left))}. Return None only "
            "when a breadth-first search has run out of states.",
        )

    def _judge_climb(self, run: Observed, result: Review) -> Violation | None:
        space = self.space
        states = result.route.states
        allowed = {states[-1]}
        for start, end, actions in legs(space, states):
            nearest = self.climbs[start]
            if actions > nearest.distance:
                better = nearest.better[0]
                return Violation(
                    "not_nearest",
                    f"From {label(start)} (h = {number(space.h[start])}), the plan takes "
                    f"{count(actions, 'action')} to get to a lower h, at {label(end)}. But "
                    f"{label(better)} (h = {number(space.h[better])}) is only "
                    f"{count(nearest.distance, 'action')} away. Move to a nearest state of lower h.",
                )
            allowed |= nearest.region
        for goal in space.goals.intersection(states[:-1]):
            return Violation("past_goal", f"The plan goes on after the goal {label(goal)}.")
        for step, state in enumerate(run.trace):
            if state not in allowed:
                return Violation(
                    "too_far",
                    f"Expansion {step + 1} is {label(state)}, which no breadth-first search of this "
                    "plan needs. Stop each search at a nearest state of lower h, and never undo "
                    "that move.",
                )
        return None

    def drawn(self, run: Observed, result: Review, most: int = MAX_STEPS) -> ElectiveExample:
        example = super().drawn(run, result, most)
        h = self.space.h
        rows: list[list[figures.Cell | str | float]] = []
        lengths: list[tuple[int, int]] = []
        caption = "How your plan lowers h"
        for start, end, actions in legs(self.space, result.route.states):
            least = climb(self.space, start).distance
            lengths.append((actions - least, actions))
            taken = figures.Cell(actions)
            if actions > least:
                taken = figures.Cell(actions, "wrong")
            rows.append([label(start), h[start], label(end), h[end], taken, least])
        if len(rows) > MAX_ROWS:  # The wrong ones tell the most, and then the longest.
            longest = sorted(range(len(rows)), key=lengths.__getitem__, reverse=True)[:MAX_ROWS]
            rows = [rows[n] for n in sorted(longest)]
            caption = f"{caption}, in part"
        if rows:
            columns = ["From", "h", "To", "h", "Actions", "Fewest to a lower h"]
            example.figures = [figures.Table(columns, rows, caption=caption)]
        return example

    def mistake(self, rule: str, run: Observed, session: Session) -> Diagnosis | None:
        if rule not in ("missed_goal", "gave_up", "not_nearest"):
            return None
        probes = [(self, run), *self.probes(session)]
        routes = [(c.space, follow(c.space, one.plan or []).states) for c, one in probes]
        climbs = [(space, [*legs(space, states)]) for space, states in routes]
        if run.plan is None and all(n == 1 for _, found in climbs for _, _, n in found):
            return named("stops_at_local_minimum")
        if self._gets_through("C", session) and not self._gets_through("S", session):
            return named("closed_set_shared")
        return None

    def _gets_through(self, state: str, session: Session) -> bool:
        """Whether it finds a plan if the way on from A leads uphill through this state."""
        edges = Edge("S", "A"), Edge("A", state), Edge(state, "B"), Edge("B", "G")
        heuristic = {"S": 2.0, "A": 1.0, state: 2.0, "B": 3.0, "G": 0.0}
        graph = Graph("S", ("G",), edges, (), heuristic).completed()
        return bool(self.probe_on(graph).run(session).plan)


def _two_way(graph: Graph) -> Graph:
    """Add the ways back.

    No dead end is left, and paths lead through the states of an earlier search.
    """
    return replace(graph, undirected=True).completed()


def _with_plateaus(random: Random, graph: Graph) -> Graph:
    """Give it an h that often ties: one that roughly falls towards the goal, or a random one."""
    distances = true_costs(inputs.graph_space(graph), unit=True)
    slope, noise = random.choice(((0, 3), (0, 9), (1, 2), (1, 4)))
    scale = random.choice((1, 1, 1 / 8))

    def estimate(distance: float) -> float:
        if distance == 0:
            return 0
        if distance == math.inf:
            distance = random.randint(0, 3)
        return scale * (slope * distance + random.randint(1, noise))

    return replace(graph, heuristic={node: estimate(distances[node]) for node in graph.nodes})
