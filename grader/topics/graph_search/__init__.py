"""Depth-first, breadth-first, uniform-cost, greedy and A* search, and tree search."""

from grader.authoring import Check, Demo, Topic


def _search() -> type[Check]:
    from grader.topics.graph_search.checks import SearchCheck

    return SearchCheck


def _tree_search() -> type[Check]:
    from grader.topics.graph_search.tree_checks import TreeSearchCheck

    return TreeSearchCheck


def _demo() -> Demo:
    from grader.topics.graph_search.demo import SearchDemo

    return SearchDemo()


TOPIC = Topic(
    kinds={"search": _search, "tree_search": _tree_search},
    waivers={
        "reopening": "the heuristic is inconsistent, so that A* must reopen states",
        "start_is_goal": "the start is already a goal",
        "odd_states": "states are not tuples or strings",
    },
    demo=_demo,
)
