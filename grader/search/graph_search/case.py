"""The keys of a case of search, the rules that they must keep, and what follows from them."""

from functools import cached_property
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from grader.authoring import (
    Check,
    Count,
    Invalid,
    check_name,
)
from grader.search.common.layouts import read_layout
from grader.search.common.spaces import (
    Space,
    TooLarge,
    fewest_actions,
    is_consistent,
    label,
    overestimated,
    tabulate,
    true_costs,
)
from grader.search.common.tours import Tour
from grader.search.graph_search import any_order, inputs
from grader.search.graph_search.edge_cases import EdgeCaseCheck
from grader.search.graph_search.goals import goal_in
from grader.search.graph_search.graph import Graph
from grader.search.graph_search.rules import (
    Finds,
    expansion_budget,
    usually_finds,
)
from grader.search.graph_search.worker import INFORMED, Arguments, Spec


class GenerateGraphs(Struct, frozen=True):
    count: Count
    reopening: bool = False
    """For A* and the like: heuristics that are admissible, but need not be consistent."""


class SearchCase(EdgeCaseCheck, frozen=True, kw_only=True):
    """A case of `kind: search`, as far as it can be known without running a submission."""

    algorithm: Literal["dfs", "bfs", "ucs", "greedy", "astar"] | None = None
    graph: Graph | None = None
    layout: str = ""
    generate: GenerateGraphs | None = None
    problem: Literal["position", "food"] = "position"
    goal: tuple[int, int] | None = None
    costs: Literal["unit", "stay_east", "stay_west"] = "unit"
    heuristic: Literal["zero", "manhattan", "euclidean"] = "zero"
    exact_order: bool = False
    max_expansions: Annotated[int, Meta(ge=1, le=10**8)] | None = None
    function: str = ""
    finds: Finds | None = None
    informed: bool = False
    arguments: Arguments = ()
    any_heuristic_call: bool = False

    def prepared(self, layouts: Path) -> Check:
        if sum(map(bool, (self.graph, self.layout, self.generate))) != 1:
            raise Invalid("Give the case exactly one of `graph`, `layout` and `generate`.")
        self._check_demands()
        self._refuse_unused_keys()
        if self.generate:
            return self
        if self.graph:
            graph = self.graph.completed()
            graph.check()
            case = replace(self, graph=graph)
        else:
            case = self._on_layout(layouts)
        if case.trusts_heuristic:
            case._refuse_overestimates()
        return case

    def _refuse_overestimates(self) -> None:
        who = "search"
        if self.algorithm:
            who = "A*"
        for state in overestimated(self.space, self.counts_actions):
            message = (
                f"The heuristic overestimates at {label(state)}, so a correct {who} could miss "
                "the cheapest plan. Lower it."
            )
            if self.graph:
                raise Invalid(message, "graph", "heuristic", str(state))
            raise Invalid(message, "heuristic")

    def _check_demands(self) -> None:
        if self.function:
            check_name(self.function, "function")
        elif not self.algorithm:
            raise Invalid("The case has no `algorithm`. Add it, or name a `function` to test.")
        if not (self.algorithm and self.generate):
            return
        usual = usually_finds(self.algorithm)
        within_bound = usual == "cheapest" and not self.counts_actions
        if self.promise not in ("legal", usual) and not within_bound:
            message = f"A correct {self.algorithm} does not always find such a plan. "
            raise Invalid(message + "Remove `finds` or `algorithm`.", "finds")

    def _refuse_unused_keys(self) -> None:
        unused: set[str] = set()
        if not self.layout:
            unused = {"problem", "goal", "costs", "heuristic"}
        elif self.problem == "food":
            unused = {"goal", "costs", "heuristic"}
        if self.generate:
            unused.add("exact_order")
        elif self.exact_order and not self.algorithm:
            raise Invalid("`exact_order` needs an `algorithm`. Add one.", "exact_order")
        for key in sorted(unused & self.as_data().keys()):
            raise Invalid(f"`{key}` has no effect on this kind of input. Remove it.", key)

    def _on_layout(self, layouts: Path) -> "SearchCase":
        maze = read_layout(self.layout, layouts)
        if self.problem == "food":
            try:
                Tour(maze, maze.food).check_size(whole=True)
            except TooLarge as error:
                raise Invalid(str(error), "layout") from None
            return replace(self, layout=str(maze))
        return replace(self, layout=str(maze), goal=goal_in(maze, self.goal, "`goal: [x, y]`"))

    @property
    def order(self) -> str:
        """The algorithm whose order is demanded. It is empty if any order will do."""
        return self.algorithm or ""

    @property
    def promise(self) -> Finds:
        """What the plan must be, such as the cheapest."""
        return self.finds or usually_finds(self.order)

    @property
    def counts_actions(self) -> bool:
        return self.promise == "fewest_actions"

    @property
    def gives_heuristic(self) -> bool:
        return self.informed or self.order in INFORMED

    @property
    def trusts_heuristic(self) -> bool:
        """Whether a correct search needs an admissible heuristic."""
        if self.algorithm:
            return self.algorithm == "astar"
        return self.informed and self.promise != "legal"

    @cached_property
    def spec(self) -> Spec:
        if self.graph:
            return Spec(self.graph)
        return Spec(None, self.layout, self.problem, self.goal, self.costs, self.heuristic)

    @cached_property
    def space(self) -> Space:
        if self.graph:
            return inputs.graph_space(self.graph)
        return tabulate(self.spec.build())

    @cached_property
    def best(self) -> float:
        space = self.space
        if self.counts_actions:
            return fewest_actions(space)
        return true_costs(space)[space.start]

    @cached_property
    def budget(self) -> int:
        if self.max_expansions:
            return self.max_expansions
        if not self.algorithm:
            return any_order.budget(self.space)
        if self.reopens:  # A state may then rightly be expanded many times.
            return expansion_budget(self.space) * min(len(self.space.moves), 50)
        return expansion_budget(self.space)

    @cached_property
    def reopens(self) -> bool:
        return self.trusts_heuristic and not is_consistent(self.space)
