"""Depth-first, breadth-first, uniform-cost, greedy and A* search, tree search, and the electives."""

from typing import Any

from grader.authoring import CourseCode, Topic

ELECTIVES = {
    "ids": f"{__name__}.electives.rounds:DeepeningCheck",
    "ida_star": f"{__name__}.electives.rounds:IdaStarCheck",
    "weighted_astar": f"{__name__}.electives.weighted:WeightedCheck",
    "enforced_hill_climbing": f"{__name__}.electives.climbing:ClimbingCheck",
    "bidirectional": f"{__name__}.electives.bidirectional:BidirectionalCheck",
}


def _implied_keys(case: Any, code: CourseCode) -> dict[str, object]:
    if case.kind == "tree_search" or not case.gives_heuristic or case.any_heuristic_call:
        return {}
    from grader.search.graph_search.stated_call import states_another_form

    [function] = case.functions()
    if states_another_form(function, code.solutions, code.stubs):
        return {"any_heuristic_call": True}
    return {}


TOPIC = Topic(
    kinds={
        "search": f"{__name__}.checks:SearchCheck",
        "tree_search": f"{__name__}.tree_checks:TreeSearchCheck",
        **ELECTIVES,
    },
    waivers={"reopening": "the heuristic is inconsistent, so that A* must reopen states"},
    demo=f"{__name__}.demo:SearchDemo",
    implied_keys=_implied_keys,
)
