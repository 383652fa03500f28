"""Run a search, and record what it expands."""

from collections.abc import Callable
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import astuple

from grader.api import State, Tiles
from grader.authoring import (
    OverBudget,
    Request,
    Submission,
    allow_recursion,
)
from grader.search.common.worker import Watched, as_plan, find_named
from grader.search.graph_search.heuristic_worker import given_heuristic
from grader.worlds.graph import GraphProblem, comparisons
from grader.worlds.maze import Maze
from grader.worlds.position import HEURISTICS
from grader.worlds.puzzle import Puzzle
from grader.worlds.spec import Key, World, food_world, position_world

SEARCHES = {
    "dfs": "depth_first_search",
    "bfs": "breadth_first_search",
    "ucs": "uniform_cost_search",
    "greedy": "greedy_search",
    "astar": "astar_search",
}
INFORMED = ("greedy", "astar")
KEPT_STEPS = 2000
Cost = Annotated[float, Meta(ge=0, le=10**100)]
Index = Annotated[int, Meta(ge=0)]
Arguments = tuple[float, ...] | dict[str, float]
"""What a search gets after the problem and the heuristic, in order or by name."""


class Edge(Struct, frozen=True, array_like=True):
    source: str
    target: str
    cost: Cost = 1
    action: str = ""


class GraphData(Struct, frozen=True):
    start: str
    goals: tuple[str, ...]
    edges: tuple[Edge, ...] = ()
    nodes: tuple[str, ...] = ()
    heuristic: dict[str, Cost] = {}
    states: Literal["names", "numbers", "opaque", "alike"] = "names"


class PuzzleData(Struct, frozen=True):
    goal: Tiles
    width: int
    board: Tiles


class Spec(Struct, frozen=True, omit_defaults=True):
    """A problem on a graph, or else on a layout. The names are those of a case file."""

    graph: GraphData | None = None
    layout: str = ""
    problem: str = ""
    goal: tuple[int, int] | None = None
    costs: str = ""
    heuristic: str = "zero"
    puzzle: PuzzleData | None = None
    """Only for `grader run`, in place of a graph or a layout."""

    def build(self) -> World:
        if self.puzzle:
            return World(Puzzle(*astuple(self.puzzle)), HEURISTICS["zero"], tuple)
        if data := self.graph:
            edges = map(astuple, data.edges)
            graph = GraphProblem(
                data.nodes, data.start, data.goals, edges, data.heuristic, data.states
            )
            return World(graph, graph.estimate, graph.name)
        maze = Maze(self.layout)
        heuristic = HEURISTICS[self.heuristic]
        if self.problem == "position" and self.goal:
            return position_world(maze, self.goal, self.costs, heuristic)
        return food_world(maze, heuristic)


class Run(Struct):
    """The evidence of a search."""

    trace: list[Key]
    plan: list[str] | None
    comparisons: int = 0
    left_out: Index = 0
    """Where the order is free, a long trace leaves out the later repeats of a state."""

    @property
    def expansions(self) -> int:
        return len(self.trace) + self.left_out


class Search(Request, frozen=True):
    algorithm: str
    """Empty where the order is free."""
    spec: Spec
    budget: int
    depth: int
    function: str = ""
    informed: bool = False
    arguments: Arguments = ()
    any_heuristic_call: bool = False

    def answer(self, submission: Submission) -> Run:
        search = find_named(submission, self.function or SEARCHES[self.algorithm], "search")
        world = self.spec.build()
        trace: list[Key] = []

        def estimate(state: State) -> float:
            return world.heuristic(state, world.problem)

        given: list[object] = [Watched(world, trace, self.budget)]
        if self.informed or self.algorithm in INFORMED:
            given.append(given_heuristic(estimate, self.any_heuristic_call))
        allow_recursion(self.depth)
        comparisons[0] = 0
        result = within_budget(search, *given, fixed=self.arguments)
        kept = trace
        if not self.algorithm:
            kept = shortened(trace)
        return Run(kept, plan_in(world, result), comparisons[0], len(trace) - len(kept))


def plan_in(world: World, result: object) -> list[str] | None:
    def is_state(value: object) -> bool:
        try:
            world.problem.successors(value)
        except (ValueError, TypeError, AttributeError):
            return False
        return True

    return as_plan(result, is_state)


def shortened(trace: list[Key]) -> list[Key]:
    """Keep the first steps, and after them only the first expansion of each state."""
    first = trace[:KEPT_STEPS]
    return first + [*dict.fromkeys(trace)][len(set(first)) :]


def within_budget(
    search: Callable[..., object], *arguments: object, fixed: Arguments = ()
) -> object:
    """Call the search, with the `fixed` arguments last. Its result is None if it was stopped."""
    try:
        if isinstance(fixed, dict):
            return search(*arguments, **{name: _plain(value) for name, value in fixed.items()})
        return search(*arguments, *map(_plain, fixed))
    except OverBudget:
        return None


def _plain(value: float) -> float:
    if value % 1 == 0:
        return int(value)
    return value
