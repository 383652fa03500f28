"""Depth-first, breadth-first, uniform-cost, greedy and A* search, tree search, and the electives."""

from functools import partial
from importlib import import_module

from grader.authoring import Check, Demo, Topic

ELECTIVES = {
    "ids": "rounds.DeepeningCheck",
    "ida_star": "rounds.IdaStarCheck",
    "weighted_astar": "weighted.WeightedCheck",
    "enforced_hill_climbing": "climbing.ClimbingCheck",
    "bidirectional": "bidirectional.BidirectionalCheck",
}


def _search() -> type[Check]:
    from grader.search.graph_search.checks import SearchCheck

    return SearchCheck


def _tree_search() -> type[Check]:
    from grader.search.graph_search.tree_checks import TreeSearchCheck

    return TreeSearchCheck


def elective(kind: str) -> type[Check]:
    module, name = ELECTIVES[kind].split(".")
    found: type[Check] = getattr(import_module(f"{__name__}.electives.{module}"), name)
    return found


def _demo() -> Demo:
    from grader.search.graph_search.demo import SearchDemo

    return SearchDemo()


TOPIC = Topic(
    kinds={
        "search": _search,
        "tree_search": _tree_search,
        **{kind: partial(elective, kind) for kind in ELECTIVES},
    },
    waivers={
        "reopening": "the heuristic is inconsistent, so that A* must reopen states",
    },
    demo=_demo,
)
