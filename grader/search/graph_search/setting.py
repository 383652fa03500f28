"""What `grader run` tries a search on: a layout, a graph, or the input of a case."""

from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from grader.authoring import Case, CourseError, Document, Input, Invalid
from grader.search.common.layouts import find_layout
from grader.search.graph_search import ELECTIVES
from grader.search.graph_search.goals import goal_in
from grader.search.graph_search.graph import Graph
from grader.search.graph_search.puzzles import puzzle_of
from grader.search.graph_search.rules import Finds
from grader.search.graph_search.worker import Arguments, PuzzleData, Spec
from grader.worlds.maze import Maze

OWN_HEURISTICS = {"food": "food_heuristic", "corners": "corners_heuristic"}
FOR_PUZZLES = ("misplaced_tiles", "manhattan_distance")
FOR_POSITIONS = ("manhattan", "euclidean")


class Setting(NamedTuple):
    """The names are those of a case file. Empty ones are still to be chosen."""

    graph: Graph | None = None
    layout: str = ""
    problem: str = ""
    goal: tuple[int, int] | None = None
    costs: str = ""
    heuristic: str = ""
    algorithm: str = ""
    function: str = ""
    finds: Finds | None = None
    informed: bool = False
    arguments: Arguments = ()
    strategy: str = ""
    sliding: PuzzleData | None = None
    weight: float = 2
    any_heuristic_call: bool = False

    def without_problem(self) -> "Setting":
        return self._replace(problem="", goal=None, costs="", heuristic="")

    def spec(self) -> Spec:
        return Spec(
            self.graph, self.layout, self.problem, self.goal, self.costs, puzzle=self.sliding
        )


class GraphFile(msgspec.Struct):
    graph: Graph


def find(given: Input) -> Setting | None:
    """None for a case that has nothing to search."""
    if (given.case.kind if isinstance(given.case, Case) else given.name.lower()) == "puzzle":
        return Setting(
            problem="puzzle", algorithm="astar", sliding=puzzle_of(given.case, given.seed)
        )
    if isinstance(given.case, Case):
        return _from_case(given.case)
    path = Path(given.name)
    if not (path.suffix.lower() in (".yaml", ".yml") and path.is_file()):
        return Setting(layout=str(find_layout(given.name, given.layouts)))
    document = Document(path)
    wrapped = isinstance(document.data, dict) and "graph" in map(str.lower, document.data)
    graph = document.convert(GraphFile).graph if wrapped else document.convert(Graph)
    with document.blamed():
        (graph := graph.completed()).check()
    return Setting(graph)


def _from_case(case: Case) -> Setting | None:
    setting = Setting(**{key: getattr(case, key) for key in Setting._fields if hasattr(case, key)})
    setting = setting._replace(algorithm=setting.algorithm or "")
    if case.kind in ELECTIVES:
        setting = setting._replace(algorithm=case.kind)
    elif case.kind != "search":  # A heuristic's case names the heuristic as its function.
        setting = setting._replace(function="", heuristic=setting.function or setting.heuristic)
    if isinstance(setting.graph, Graph):
        return setting.without_problem()
    if not setting.layout:
        return None
    if case.kind == "problem" or "." in setting.problem:
        raise CourseError(
            "`grader run` cannot search a problem class of the course's own. To see this case, "
            "use `grader grade -t` with its name."
        )
    if case.kind == "corners_problem":
        return setting._replace(problem="corners")
    return setting._replace(costs="") if setting.problem == "food" else setting


def completed(setting: Setting, **chosen: Any) -> Setting:
    """With the `chosen` problem, goal and costs in place of its own, and defaults for the rest."""
    chosen = {key: value for key, value in chosen.items() if value}
    for key in chosen if setting.graph or setting.sliding else ():
        raise CourseError(f"--{key} has an effect only on a layout. Leave it out.")
    if setting.sliding:
        return setting
    if setting.graph:
        return setting._replace(heuristic="given" if setting.graph.heuristic else "zero")
    maze = Maze(setting.layout)
    asked = chosen.get("problem") or ("position" if chosen else setting.problem)
    problem = asked or ("food" if len(maze.food) > 1 else "position")
    if problem != setting.problem:
        setting = setting.without_problem()
    setting = setting._replace(**{**chosen, "problem": problem})
    if problem == "position":
        return _with_goal(setting, maze)
    for key in sorted(chosen.keys() - {"problem"}):
        raise CourseError(f"--{key} has no effect on the {problem} problem. Leave it out.")
    if problem == "corners" and (shut := [c for c in maze.corners if c in maze.walls]):
        raise CourseError(f"The corner {shut[0]} is a wall. Choose a layout with open corners.")
    return setting._replace(heuristic=setting.heuristic or OWN_HEURISTICS[problem])


def _with_goal(setting: Setting, maze: Maze) -> Setting:
    try:
        goal, costs = goal_in(maze, setting.goal or None, "--goal X,Y"), setting.costs or "unit"
    except Invalid as error:
        raise CourseError(str(error)) from None
    # Distances overestimate where a step can cost less than 1.
    heuristic = setting.heuristic or ("zero" if costs == "stay_east" else "manhattan")
    return setting._replace(goal=goal, costs=costs, heuristic=heuristic)


def heuristic_for(setting: Setting, name: str) -> str:
    """The name by which the worker knows a heuristic, if it fits the problem."""
    known = ("zero", "given", "mine", *FOR_PUZZLES, *FOR_POSITIONS, *OWN_HEURISTICS.values())
    name = name.lower() if name.lower() in known else name
    if name == "mine" and setting.problem not in OWN_HEURISTICS:
        raise CourseError("Say which function of heuristics.py to use: --heuristic NAME.")
    name = OWN_HEURISTICS[setting.problem] if name == "mine" else name
    if name in FOR_PUZZLES and not setting.sliding:
        raise CourseError(f"The heuristic {name} needs a sliding puzzle. Try `grader run puzzle`.")
    needs = {own: problem for problem, own in OWN_HEURISTICS.items()}
    needs |= dict.fromkeys(FOR_POSITIONS, "position") | {"given": ""}
    if needs.get(name, setting.problem) != setting.problem:
        if setting.sliding:
            raise CourseError(f"On a puzzle, use zero, {' or '.join(FOR_PUZZLES)}, and not {name}.")
        place = f"a layout, with --problem {needs[name]}" if needs[name] else "a graph"
        raise CourseError(f"The heuristic {name} does not fit this problem. It needs {place}.")
    return name
