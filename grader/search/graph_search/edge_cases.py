"""The unusual inputs of a search, on which a course may charge less for a failure."""

from grader.search.common.spaces import Space
from grader.search.graph_search.graph import Graph


def edge_cases(space: Space, graph: Graph | None, has_route: bool) -> set[str]:
    """Those that this input is. Graph search and tree search must agree on them."""
    found = {
        "no_goal": not has_route,
        "start_is_goal": space.start in space.goals,
        "odd_states": graph is not None and graph.states != "names",
    }
    return {demand for demand, holds in found.items() if holds}
