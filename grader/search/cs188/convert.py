"""Turn one CS188 test into the keys of one of our cases."""

import re
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from grader.search.cs188.syntax import Entries

T = TypeVar("T")
Data = dict[str, Any]

ALGORITHMS = {
    **dict.fromkeys(("depthFirstSearch", "dfs"), "dfs"),
    **dict.fromkeys(("breadthFirstSearch", "bfs"), "bfs"),
    **dict.fromkeys(("uniformCostSearch", "ucs"), "ucs"),
    **dict.fromkeys(("aStarSearch", "astar"), "astar"),
}
PROBLEMS = {"PositionSearchProblem": "position", "FoodSearchProblem": "food"}
HEURISTICS = {
    "nullHeuristic": "zero",
    "manhattanHeuristic": "manhattan",
    "euclideanHeuristic": "euclidean",
}
TOURS = {"foodHeuristic": "food", "cornersHeuristic": "corners"}
TOUR_PROBLEMS = {"FoodSearchProblem": "food", "CornersProblem": "corners"}
COSTS = {
    "unit": r"lambda(\w+):1(\.0*)?",
    "stay_east": r"lambda(\w+):0?\.50*\*\*\1\[0\]",
    "stay_west": r"lambda(\w+):2(\.0*)?\*\*\1\[0\]",
}


def convert(test: Entries) -> Data:
    """Give the keys of a case.

    A strength case comes without its tiers, which depend on its question's points.
    """
    return _choice(test, "class", CLASSES)(test)


def question_of(case: Data) -> str:
    if case["kind"] == "search":
        return str(case["algorithm"])
    if "problem" in case:
        return f"{case['problem']}_heuristic"
    if case["kind"] == "corners_problem":
        return "corners"
    return "closest_dot"


def _choice(test: Entries, key: str, known: Mapping[str, T], default: str | None = None) -> T:
    name = test.take(key, default).strip()
    if name not in known:
        message = f"The {key} '{name[:80]}' cannot be imported. Use one of: {', '.join(known)}. "
        raise test.error(key, message + 'Or skip the test with `disabled: "true"`.')
    return known[name]


def _layout(test: Entries) -> str:
    return "".join(f"{row.strip()}\n" for row in test.take("layout").splitlines() if row.strip())


def _graph_search(test: Entries) -> Data:
    graph: Data = {"start": "", "goals": [], "edges": []}
    for line in test.take("graph").splitlines():
        words = line.split()
        if line.strip().startswith(("start_state:", "goal_states:")):
            words = line.replace(":", ": ", 1).split()  # The colon may have no space after it.
        if words[:1] == ["start_state:"] and len(words) == 2:
            graph["start"] = words[1]
        elif words[:1] == ["goal_states:"]:
            graph["goals"] = words[1:]
        elif len(words) in (3, 4):
            graph["edges"].append(
                [words[0], words[2], _number(test, "graph", *words[3:]), words[1]]
            )
        elif words:
            raise test.error("graph", f"Write '{line[:80]}' as `from action to [cost]`.")
    ends = [node for edge in graph["edges"] for node in edge[:2]]
    graph["nodes"] = list(dict.fromkeys([graph["start"], *ends, *graph["goals"]]))
    for line in test.take("heuristic", "").splitlines():
        if len(words := line.split()) == 2:
            graph.setdefault("heuristic", {})[words[0]] = _number(test, "heuristic", words[1])
        elif words:
            raise test.error("heuristic", f"Write '{line[:80]}' as `state value`.")
    return {"kind": "search", "algorithm": _choice(test, "algorithm", ALGORITHMS), "graph": graph}


def _number(test: Entries, key: str, word: str = "1") -> float:
    try:
        return float(word)
    except ValueError:
        raise test.error(key, f"'{word[:80]}' must be a number.") from None


def _maze_search(test: Entries) -> Data:
    case: Data = {"kind": "search", "algorithm": _choice(test, "algorithm", ALGORITHMS)}
    case["problem"] = _choice(test, "searchProblemClass", PROBLEMS, "PositionSearchProblem")
    case["heuristic"] = _choice(test, "heuristic", HEURISTICS, "nullHeuristic")
    text = test.take("costFn", "lambda x: 1")
    costs = [name for name, form in COSTS.items() if re.fullmatch(form, "".join(text.split()))]
    if not costs:
        raise test.error(
            "costFn",
            f"The cost function '{text[:80]}' is not known, and text is never evaluated. Use "
            "`lambda pos: 1`, `lambda pos: .5 ** pos[0]` or `lambda pos: 2 ** pos[0]`.",
        )
    case["costs"] = costs[0]
    if case["problem"] == "position":
        case["goal"] = [1, 1]
    return {**case, "layout": _layout(test)}


def _named_heuristic(kind: str) -> Callable[[Entries], Data]:
    def read(test: Entries) -> Data:
        problem = _choice(test, "heuristic", TOURS)
        if _choice(test, "searchProblemClass", TOUR_PROBLEMS) != problem:
            raise test.error("heuristic", "This heuristic is for another problem. Change one.")
        return {"kind": kind, "problem": problem, "layout": _layout(test)}

    return read


def _on_layout(**keys: str) -> Callable[[Entries], Data]:
    return lambda test: {**keys, "layout": _layout(test)}


CLASSES: dict[str, Callable[[Entries], Data]] = {
    "GraphSearchTest": _graph_search,
    "PacmanSearchTest": _maze_search,
    "CornerProblemTest": _on_layout(kind="corners_problem"),
    "ClosestDotTest": _on_layout(kind="closest_dot"),
    "CornerHeuristicSanity": _on_layout(kind="heuristic", problem="corners"),
    "CornerHeuristicPacman": _on_layout(kind="heuristic_strength", problem="corners"),
    "HeuristicTest": _named_heuristic("heuristic"),
    "HeuristicGrade": _named_heuristic("heuristic_strength"),
}
