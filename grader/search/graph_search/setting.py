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
    """An input with its problem, under the keys of a case file. Empty ones are not chosen yet."""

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
    """Read the input. The result is None for a case that has nothing to search."""
    name = given.name.lower()
    if isinstance(given.case, Case):
        name = given.case.kind
    if name == "puzzle":
        sliding = puzzle_of(given.case, given.seed)
        return Setting(problem="puzzle", algorithm="astar", sliding=sliding)
    if isinstance(given.case, Case):
        return _from_case(given.case)
    path = Path(given.name)
    if path.suffix.lower() in (".yaml", ".yml") and path.is_file():
        return Setting(_read_graph(path))
    return Setting(layout=str(find_layout(given.name, given.layouts)))


def _read_graph(path: Path) -> Graph:
    """The graph's keys may stand alone, or under `graph` as in a case."""
    document = Document(path)
    if isinstance(document.data, dict) and "graph" in map(str.lower, document.data):
        graph = document.convert(GraphFile).graph
    else:
        graph = document.convert(Graph)
    with document.blamed():
        graph = graph.completed()
        graph.check()
    return graph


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
    if setting.problem == "food":
        return setting._replace(costs="")
    return setting


def completed(setting: Setting, **chosen: Any) -> Setting:
    """Put the `chosen` problem, goal and costs in place of its own, and fill in the rest."""
    chosen = {key: value for key, value in chosen.items() if value}
    if chosen and (setting.graph or setting.sliding):
        raise CourseError(f"--{next(iter(chosen))} has an effect only on a layout. Leave it out.")
    if setting.sliding:
        return setting
    if setting.graph and setting.graph.heuristic:
        return setting._replace(heuristic="given")
    if setting.graph:
        return setting._replace(heuristic="zero")
    maze = Maze(setting.layout)
    problem = _problem(setting, chosen, maze)
    if problem != setting.problem:
        setting = setting.without_problem()
    setting = setting._replace(**{**chosen, "problem": problem})
    if problem == "position":
        return _with_goal(setting, maze)
    for key in sorted(chosen.keys() - {"problem"}):
        raise CourseError(f"--{key} has no effect on the {problem} problem. Leave it out.")
    walled = [corner for corner in maze.corners if corner in maze.walls]
    if problem == "corners" and walled:
        raise CourseError(f"The corner {walled[0]} is a wall. Choose a layout with open corners.")
    return setting._replace(heuristic=setting.heuristic or OWN_HEURISTICS[problem])


def _problem(setting: Setting, chosen: dict[str, Any], maze: Maze) -> str:
    if chosen:  # A goal or costs imply a walk to one cell.
        return str(chosen.get("problem", "position"))
    if setting.problem:
        return setting.problem
    if len(maze.food) > 1:
        return "food"
    return "position"


def _with_goal(setting: Setting, maze: Maze) -> Setting:
    try:
        goal = goal_in(maze, setting.goal or None, "--goal X,Y")
        costs = setting.costs or "unit"
    except Invalid as error:
        raise CourseError(str(error)) from None
    usual = "manhattan"
    if costs == "stay_east":  # Distances overestimate where a step can cost less than 1.
        usual = "zero"
    return setting._replace(goal=goal, costs=costs, heuristic=setting.heuristic or usual)


def heuristic_for(setting: Setting, name: str) -> str:
    """Give the name by which the worker knows a heuristic. Refuse one that does not fit."""
    known = ("zero", "given", "mine", *FOR_PUZZLES, *FOR_POSITIONS, *OWN_HEURISTICS.values())
    if name.lower() in known:
        name = name.lower()
    if name == "mine" and setting.problem not in OWN_HEURISTICS:
        raise CourseError("Say which function of heuristics.py to use: --heuristic NAME.")
    if name == "mine":
        name = OWN_HEURISTICS[setting.problem]
    if name in FOR_PUZZLES and not setting.sliding:
        raise CourseError(f"The heuristic {name} needs a sliding puzzle. Try `grader run puzzle`.")
    needs = {own: problem for problem, own in OWN_HEURISTICS.items()}
    needs |= dict.fromkeys(FOR_POSITIONS, "position") | {"given": ""}
    if needs.get(name, setting.problem) != setting.problem:
        if setting.sliding:
            raise CourseError(f"On a puzzle, use zero, {' or '.join(FOR_PUZZLES)}, and not {name}.")
        if needs[name]:
            place = f"a layout, with --problem {needs[name]}"
        else:
            place = "a graph"
        raise CourseError(f"The heuristic {name} does not fit this problem. It needs {place}.")
    return name
