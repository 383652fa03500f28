"""What to try a program on: a layout, a graph, or the input of a case."""

from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from grader.checks.base import Check
from grader.course.document import Document
from grader.course.errors import CourseError, choose_from
from grader.course.graph import Graph
from grader.course.layouts import read_layout_file
from grader.course.load import SUFFIXES, Course
from grader.course.packaged import DATA
from grader.grading.selection import select
from grader.worlds.maze import Maze

OWN_HEURISTICS = {"food": "food_heuristic", "corners": "corners_heuristic"}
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
    agent: str = ""
    ghosts: str = ""

    def spec(self) -> dict[str, Any]:
        if self.graph:
            return {"graph": msgspec.json.decode(msgspec.json.encode(self.graph))}
        return {key: getattr(self, key) for key in ("layout", "problem", "goal", "costs")}


class GraphFile(msgspec.Struct):
    graph: Graph


def find(name: str, course: Course[Check]) -> Setting:
    """`name` is a file, the name of a layout, or the id of a case."""
    path = Path(name)
    if path.is_file():
        if path.suffix.lower() in SUFFIXES:
            return _from_yaml(path, course)
        return Setting(layout=str(read_layout_file(path)))
    folders = (DATA / "layouts", course.layouts)
    layouts = {file.stem.lower(): file for one in folders for file in sorted(one.glob("*.lay"))}
    if found := layouts.get(name.lower().removesuffix(".lay")):
        return Setting(layout=str(read_layout_file(found)))
    if "/" in name and not path.suffix and name.partition("/")[0] in course.files:
        return _from_case(select(course, cases=[name])[0].items[0].case, name)
    raise CourseError(f"There is no file or layout '{name}'. {choose_from(name, layouts)}")


def _from_yaml(path: Path, course: Course[Check]) -> Setting:
    document = Document(path)
    keys = {key.lower() for key in document.data} if isinstance(document.data, dict) else set()
    if "kind" in keys:
        return _from_case(course.case(path), str(path))
    graph = document.convert(GraphFile).graph if "graph" in keys else document.convert(Graph)
    with document.blamed():
        (graph := graph.completed()).check()
    return Setting(graph)


def _from_case(case: Check, name: str) -> Setting:
    if case.hidden:
        raise CourseError(f"{name} is hidden. Choose a case that is not.")
    setting = Setting(**{key: getattr(case, key) for key in Setting._fields if hasattr(case, key)})
    if not setting.graph and not setting.layout:
        raise CourseError(f"{name} has no graph or layout of its own. Choose a case that has.")
    if setting.graph:
        return Setting(setting.graph, algorithm=setting.algorithm)
    if case.kind == "corners_problem":
        return setting._replace(problem="corners")
    return setting._replace(costs="") if setting.problem == "food" else setting


def completed(setting: Setting, **chosen: Any) -> Setting:
    """With the `chosen` problem, goal and costs in place of its own, and defaults for the rest."""
    chosen = {key: value for key, value in chosen.items() if value}
    if setting.graph:
        for key in chosen:
            raise CourseError(f"--{key} has no effect on a graph. Leave it out.")
        return setting._replace(heuristic="given" if setting.graph.heuristic else "zero")
    maze = Maze(setting.layout)
    asked = chosen.get("problem") or ("position" if chosen else setting.problem)
    problem = asked or ("food" if len(maze.food) > 1 else "position")
    if problem != setting.problem:
        setting = Setting(layout=setting.layout, algorithm=setting.algorithm)
    setting = setting._replace(**{**chosen, "problem": problem})
    if problem == "position":
        return _with_goal(setting, maze)
    for key in sorted(chosen.keys() - {"problem"}):
        raise CourseError(f"--{key} has no effect on the {problem} problem. Leave it out.")
    if problem == "corners" and (shut := [c for c in maze.corners if c in maze.walls]):
        raise CourseError(f"The corner {shut[0]} is a wall. Choose a layout with open corners.")
    return setting._replace(heuristic=setting.heuristic or OWN_HEURISTICS[problem])


def _with_goal(setting: Setting, maze: Maze) -> Setting:
    if not setting.goal and len(maze.food) != 1:
        raise CourseError("The goal is unclear. Draw exactly one dot, or add --goal X,Y.")
    goal, costs = setting.goal or min(maze.food), setting.costs or "unit"
    if goal not in maze.cells:
        message = f"The goal {goal} is not an open cell. Count from (0, 0) at the bottom left."
        raise CourseError(message)
    # Distances overestimate where a step can cost less than 1.
    heuristic = setting.heuristic or ("zero" if costs == "stay_east" else "manhattan")
    return setting._replace(goal=goal, costs=costs, heuristic=heuristic)


def heuristic_for(setting: Setting, name: str) -> str:
    """The name by which the worker knows a heuristic, if it fits the problem."""
    known = ("zero", "given", "mine", *FOR_POSITIONS, *OWN_HEURISTICS.values())
    name = name.lower() if name.lower() in known else name
    if name == "mine" and setting.problem not in OWN_HEURISTICS:
        raise CourseError("Say which function of heuristics.py to use: --heuristic NAME.")
    name = OWN_HEURISTICS[setting.problem] if name == "mine" else name
    needs = {own: problem for problem, own in OWN_HEURISTICS.items()}
    needs |= dict.fromkeys(FOR_POSITIONS, "position") | {"given": ""}
    if needs.get(name, setting.problem) != setting.problem:
        place = f"a layout, with --problem {needs[name]}" if needs[name] else "a graph"
        raise CourseError(f"The heuristic {name} does not fit this problem. It needs {place}.")
    return name
