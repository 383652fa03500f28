"""A search on a graph or in a maze, as a counterexample and as its drawings."""

from collections.abc import Sequence
from pathlib import Path

import msgspec
from msgspec.structs import astuple

from grader.api import Position
from grader.authoring import CaseKeys, Scene, aligned, number, one_line
from grader.search.common.route_figures import RouteExample, cell_of
from grader.search.graph_search.graph import Graph
from grader.search.graph_search.order import Replay
from grader.worlds.spec import Key

MEASURES = {"bfs": "depth", "ucs": "g", "greedy": "h", "astar": "g + h"}
MAX_NODES, MAX_EDGES = 40, 90
"""A larger graph is stepped through without a picture."""
MAX_LINES = 24
STATES = {
    "numbers": "numbers",
    "opaque": "objects that count as false and do not support <",
    "alike": "objects that all have the same hash and print alike",
}


class SearchExample(RouteExample):
    @property
    def graph(self) -> Graph | None:
        return msgspec.convert(self.input.get("graph"), Graph | None)

    def picture(self) -> list[str]:
        return _graph_picture(graph, self) if (graph := self.graph) else super().picture()

    def shading(self, expansions: int | None) -> dict[Position, str]:
        """The marks of the expanded cells in a terminal, after so many expansions."""
        return {cell_of(step.state): "-" for step in self.trace[:expansions]}

    def own_narration(self) -> list[str]:
        """A line for each expansion, for a search that has more than one frontier."""
        return []

    def assets(self) -> Sequence[Path]:
        here = Path(__file__).parent
        return *super().assets(), here / "graph.js", here / "graph.css"

    def world(self, numbers: dict[Key, int]) -> Scene:
        algorithm = self.input.get("algorithm") or self.input.get("strategy", "")
        return {
            **(_graph_scene(graph, numbers) if (graph := self.graph) else super().world(numbers)),
            "measure": MEASURES.get(algorithm, "priority"),
            "tree": self.input.get("kind") == "tree_search",
        }

    def case_keys(self) -> CaseKeys:
        """Without what a case file may leave out."""
        if "graph" not in self.input:
            return self.input
        given = self.input["graph"]
        graph = {key: value for key, value in given.items() if value not in ({}, "names")}
        edges = [edge[:3] if edge[3] == "{}->{}".format(*edge) else edge for edge in given["edges"]]
        return {**self.input, "graph": {**graph, "start": given["start"], "edges": edges}}


def _graph_picture(graph: Graph, example: SearchExample) -> list[str]:
    walked = set(zip(example.path[:-1], example.plan or [], strict=False))
    marked = example.bad_state() if (example.bad_step, example.bad_action) != (None, None) else None
    arrows: dict[str, list[str]] = {node: [] for node in (graph.start, *graph.nodes)}
    for source, target, cost, action in map(astuple, graph.edges):
        shaft = "=" if (source, action) in walked else "-"
        name = "" if action == f"{source}->{target}" else f"  '{action}'"
        arrows[source].append(f"{shaft * 2}{number(cost)}{shaft * 2}> {target}{name}")
    names = {node: _node(graph, node, node == marked) for node in arrows}
    # From the start outwards, so that it reads in the order of a search.
    order = dict.fromkeys([graph.start, *(step.state for step in example.trace), *arrows])
    rows = [
        (names[node] if n == 0 else "", arrow)
        for node in order
        if node in arrows
        for n, arrow in enumerate(arrows[node] or [""])
    ]
    lines = aligned(rows[:MAX_LINES])
    if len(rows) > MAX_LINES:
        lines.append(f"({len(rows) - MAX_LINES:,} more lines)")
    legend = ["==> your plan"] if walked else []
    if marked is not None:
        legend.append(">> << where it goes wrong")
    if graph.states != "names":
        legend.append(f"states are {STATES[graph.states]}")
    if legend:
        lines.append(f"({'; '.join(legend)})")
    return lines


def _node(graph: Graph, node: str, marked: bool) -> str:
    facts = ["start"] if node == graph.start else []
    if node in graph.goals:
        facts.append("goal")
    if graph.states == "numbers":
        facts.append(f"state {graph.nodes.index(node)}")
    if graph.heuristic:
        facts.append(f"h={number(graph.heuristic[node])}")
    return (f">>{node}<<" if marked else node) + (f" ({', '.join(facts)})" if facts else "")


def _graph_scene(graph: Graph, numbers: dict[Key, int]) -> Scene:
    """Numbers the nodes, from the start."""
    if len(graph.nodes) > MAX_NODES or len(graph.edges) > MAX_EDGES:
        return {"tooLarge": f"{len(graph.nodes):,} nodes and {len(graph.edges):,} edges"}
    for node in (graph.start, *graph.nodes):
        numbers.setdefault(node, len(numbers))
    edges = [
        [numbers[source], numbers[target], number(cost), one_line(action)]
        for source, target, cost, action in map(astuple, graph.edges)
    ]
    h = [number(graph.heuristic[str(node)]) for node in numbers] if graph.heuristic else None
    goals = [numbers[goal] for goal in graph.goals]
    return {"graph": {"size": len(numbers), "edges": edges, "goals": goals, "h": h}}


def mark_bad_step(example: SearchExample, replay: Replay) -> None:
    """Where the order was broken, if it was, and which states could have come next."""
    if replay.bad_state is not None:
        example.bad_step, example.allowed = len(replay.opened), replay.frontier.allowed()[:20]
