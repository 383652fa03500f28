"""An explicit graph, as a case file writes it."""

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from grader.authoring import Invalid, choose_from
from grader.search.graph_search.worker import Edge, GraphData


class Graph(GraphData, frozen=True):
    """A graph with the rules that a case file must keep."""

    undirected: bool | UnsetType = UNSET
    """It is unset in a completed graph, which lists the edges of both directions."""

    def completed(self) -> "Graph":
        """Give the same graph with every node listed and every action named."""
        taken: dict[tuple[str, str], int] = {}
        edges = []
        for edge in (*self.edges, *self._ways_back()):
            action = edge.action or f"{edge.source}->{edge.target}"
            count = taken[edge.source, action] = taken.get((edge.source, action), 0) + 1
            if edge.action:
                edges.append(edge)
                continue
            if count > 1:
                action += f"#{count}"
            edges.append(Edge(edge.source, edge.target, edge.cost, action))
        ends = (node for edge in edges for node in (edge.source, edge.target))
        nodes = tuple(dict.fromkeys(self.nodes or ends)) or (self.start,)
        return replace(self, nodes=nodes, edges=tuple(edges), undirected=UNSET)

    def _ways_back(self) -> list[Edge]:
        """Turn round each edge of an undirected graph.

        It keeps its action, unless that name is taken where it now starts.
        """
        if self.undirected is not True:
            return []
        listed = {(edge.source, edge.target, edge.cost) for edge in self.edges}
        taken = {(edge.source, edge.action) for edge in self.edges}
        back = []
        for edge in self.edges:
            if (edge.target, edge.source, edge.cost) not in listed:
                action = edge.action
                if "->" in action or (edge.target, action) in taken:
                    action = ""
                taken.add((edge.target, edge.action))
                back.append(Edge(edge.target, edge.source, edge.cost, action))
        return back

    def check(self) -> None:
        """Raise `Invalid` for a fault in a completed graph."""
        nodes = set(self.nodes)

        def defined(node: str, *place: str | int) -> None:
            if node not in nodes:
                fix = f"{choose_from(node, self.nodes)} Or list all the nodes under `nodes`."
                raise Invalid(f"Undefined node '{node}'. {fix}", "graph", *place)

        defined(self.start, "start")
        for n, goal in enumerate(self.goals):
            defined(goal, "goals", n)
        for node in self.heuristic:
            defined(node, "heuristic", node)
        actions = set()
        for n, edge in enumerate(self.edges):
            defined(edge.source, "edges", n)
            defined(edge.target, "edges", n)
            if (edge.source, edge.action) in actions:
                message = f"'{edge.source}' has two actions named '{edge.action}'. Rename one."
                raise Invalid(message, "graph", "edges", n)
            actions.add((edge.source, edge.action))
        for node in self.nodes:
            if self.heuristic and node not in self.heuristic:
                message = f"The heuristic has no value for '{node}'. Give one for every node."
                raise Invalid(message, "graph", "heuristic")
