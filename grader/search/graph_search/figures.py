"""A search on a graph or in a maze, as a counterexample and as its drawings."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import msgspec
from msgspec.structs import astuple

from grader.api import Position
from grader.authoring import CaseKeys, Scene, aligned, number, one_line
from grader.search.common.maze_figures import cell_of
from grader.search.common.route_figures import RouteExample
from grader.search.common.spaces import label
from grader.search.graph_search.graph import Graph
from grader.search.graph_search.order import Replay
from grader.worlds.spec import Key

MEASURES = {"bfs": "depth", "ucs": "g", "greedy": "h", "astar": "g + h"}
MAX_NODES = 40
MAX_EDGES = 90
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

    @property
    def is_tree_search(self) -> bool:
        return self.input.get("kind") == "tree_search"

    def picture(self) -> list[str]:
        if graph := self.graph:
            return _graph_picture(graph, self)
        return super().picture()

    def shading(self, expansions: int | None) -> dict[Position, str]:
        """The marks of the expanded cells in a terminal, after so many expansions."""
        return {cell_of(step.state): "-" for step in self.trace[:expansions]}

    def narration(self) -> Iterator[str]:
        """Tell of a search on a graph, with a line for each expansion."""
        frontier: list[tuple[Key, float | None]] = []
        for n, step in enumerate(self.trace[: self.bad_step], 1):
            if taken := [entry for entry in frontier if entry[0] == step.state]:
                frontier.remove(taken[0])
            frontier += step.opened
            if not self.is_tree_search:  # There, a state is on it once for each path to it.
                frontier = [*dict(frontier).items()]
            frontier.sort(key=lambda entry: entry[1] or 0)
            names = [_ranked(state, rank) for state, rank in frontier[:8]]
            if len(frontier) > 8:
                names.append("...")
            shown = ", ".join(names) or "empty"
            yield one_line(f"{n:>4}. expand {label(step.state)}, frontier: {shown}")

    def assets(self) -> Sequence[Path]:
        here = Path(__file__).parent
        return *super().assets(), here / "graph.js", here / "graph.css"

    def world(self, numbers: dict[Key, int]) -> Scene:
        algorithm = self.input.get("algorithm") or self.input.get("strategy", "")
        measure = MEASURES.get(algorithm, "priority")
        return {**self.place(numbers), "measure": measure, "tree": self.is_tree_search}

    def place(self, numbers: dict[Key, int]) -> Scene:
        """The graph or the maze."""
        if graph := self.graph:
            return _graph_scene(graph, numbers)
        return super().world(numbers)

    def case_keys(self) -> CaseKeys:
        """Without what a case file may leave out."""
        if "graph" not in self.input:
            return self.input
        given = self.input["graph"]
        graph = {key: value for key, value in given.items() if value not in ({}, "names")}
        edges = []
        for source, target, cost, action in given["edges"]:
            edges.append([source, target, cost])
            if action != f"{source}->{target}":
                edges[-1].append(action)
        return {**self.input, "graph": {**graph, "start": given["start"], "edges": edges}}


def _ranked(state: Key, rank: float | None) -> str:
    if rank is None:
        return label(state)
    return f"{label(state)} ({number(rank)})"


def _graph_picture(graph: Graph, example: SearchExample) -> list[str]:
    walked = set(zip(example.path[:-1], example.plan or [], strict=False))
    marked = None
    if example.bad_step is not None or example.bad_action is not None:
        marked = example.bad_state()
    arrows: dict[str, list[str]] = {node: [] for node in (graph.start, *graph.nodes)}
    for source, target, cost, action in map(astuple, graph.edges):
        shaft = "--"
        if (source, action) in walked:
            shaft = "=="
        arrow = f"{shaft}{number(cost)}{shaft}> {target}"
        if action != f"{source}->{target}":
            arrow += f"  '{action}'"
        arrows[source].append(arrow)
    names = {node: _node(graph, node, node == marked) for node in arrows}
    # From the start outwards, so that it reads in the order of a search.
    order = dict.fromkeys([graph.start, *(step.state for step in example.trace), *arrows])
    rows = []
    for node in order:
        if node in arrows:
            first, *others = arrows[node] or [""]
            rows.append((names[node], first))
            rows += [("", arrow) for arrow in others]
    lines = aligned(rows[:MAX_LINES])
    if len(rows) > MAX_LINES:
        lines.append(f"({len(rows) - MAX_LINES:,} more lines)")
    legend = []
    if walked:
        legend.append("==> your plan")
    if marked is not None:
        legend.append(">> << where it goes wrong")
    if graph.states != "names":
        legend.append(f"states are {STATES[graph.states]}")
    if legend:
        lines.append(f"({'; '.join(legend)})")
    return lines


def _node(graph: Graph, node: str, marked: bool) -> str:
    facts = []
    if node == graph.start:
        facts.append("start")
    if node in graph.goals:
        facts.append("goal")
    if graph.states == "numbers":
        facts.append(f"state {graph.nodes.index(node)}")
    if graph.heuristic:
        facts.append(f"h={number(graph.heuristic[node])}")
    text = node
    if marked:
        text = f">>{node}<<"
    if facts:
        text += f" ({', '.join(facts)})"
    return text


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
    h = None
    if graph.heuristic:
        h = [number(graph.heuristic[str(node)]) for node in numbers]
    goals = [numbers[goal] for goal in graph.goals]
    return {"graph": {"size": len(numbers), "edges": edges, "goals": goals, "h": h}}


def mark_bad_step(example: SearchExample, replay: Replay) -> None:
    """Where the order was broken, if it was, and which states could have come next."""
    if replay.bad_state is None:
        return
    example.bad_step = len(replay.opened)
    if replay.goal_expanded is None:  # After the goal, no state is allowed.
        example.allowed = replay.frontier.allowed()[:20]
