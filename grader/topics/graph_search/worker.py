"""Run a search, and record what it expands."""

from collections.abc import Callable
from contextlib import suppress
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import asdict, astuple

from grader.api import Heuristic, Problem, State, Successor, Tiles
from grader.authoring import (
    OverBudget,
    PlainNumber,
    Request,
    Submission,
    WrongResult,
    allow_recursion,
    as_number,
    describe,
    named,
)
from grader.topics.common.worker import Watched, as_plan, find_named
from grader.worlds.graph import GraphProblem, Opaque
from grader.worlds.maze import Maze
from grader.worlds.position import HEURISTICS
from grader.worlds.puzzle import Puzzle
from grader.worlds.spec import Key, World, build

SEARCHES = {
    "dfs": "depth_first_search",
    "bfs": "breadth_first_search",
    "ucs": "uniform_cost_search",
    "greedy": "greedy_search",
    "astar": "astar_search",
}
INFORMED = ("greedy", "astar")
MAX_DEPTH = 10_000
KEPT_STEPS = 2000
Cost = Annotated[float, Meta(ge=0, le=10**100)]
Index = Annotated[int, Meta(ge=0)]
Arguments = tuple[float, ...] | dict[str, float]
"""What a search gets after the problem and the heuristic, in order or by name."""
Layer = dict[State, tuple[float, float]]
"""The states at one depth, each with the least and the greatest cost of such a path to it."""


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
        if self.graph:
            graph = {key: getattr(self.graph, key) for key in GraphData.__struct_fields__}
            return build({"graph": {**graph, "edges": map(astuple, self.graph.edges)}})
        return build({key: value for key, value in asdict(self).items() if key != "graph"})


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

    def answer(self, submission: Submission) -> Run:
        search = find_named(submission, self.function or SEARCHES[self.algorithm], "search")
        world, trace = self.spec.build(), list[Key]()

        @named
        def heuristic(state: State, problem: object = None) -> float:
            return world.heuristic(state, world.problem)

        allow_recursion(self.depth)
        Opaque.comparisons = 0
        others = [heuristic] if self.informed or self.algorithm in INFORMED else []
        problem = Watched(world, trace, self.budget)
        result = _within_budget(search, problem, *others, fixed=self.arguments)
        kept = trace if self.algorithm else _shortened(trace)
        return Run(kept, _plan_in(world, result), Opaque.comparisons, len(trace) - len(kept))


def _plan_in(world: World, result: object) -> list[str] | None:
    def is_state(value: object) -> bool:
        try:
            world.problem.successors(value)
        except (ValueError, TypeError, AttributeError):
            return False
        return True

    return as_plan(result, is_state)


def _shortened(trace: list[Key]) -> list[Key]:
    first = trace[:KEPT_STEPS]
    return first + [*dict.fromkeys(trace)][len(set(first)) :]


class Observed(Run):
    looks: list[tuple[Index, Key]] = []
    """Each state given to `is_goal` or the heuristic, with the number of expansions before that."""
    backward: list[Index] = []
    """Which items of `trace` asked for predecessors."""
    took_arguments: bool = True

    def sides(self) -> tuple[list[Key], list[Key]]:
        """The expansions forwards, and those backwards."""
        backward = set(self.backward)
        forward = [state for n, state in enumerate(self.trace) if n not in backward]
        return forward, [state for n, state in enumerate(self.trace) if n in backward]


class Observe(Search, frozen=True):
    """A search whose rules need more than the first visits, or whose problem has two directions."""

    whole: bool = False
    looks: bool = False
    two_way: bool = False

    def answer(self, submission: Submission) -> Observed:
        search, world = find_named(submission, self.function), self.spec.build()
        trace, looks, backward = list[Key](), dict[tuple[int, Key], None](), list[int]()
        problem = Watched(world, trace, self.budget)

        def look(state: State) -> State:
            with suppress(ValueError):  # `is_goal` accepts what is no state.
                looks[len(trace), world.key(state)] = None
            return state

        @named
        def heuristic(state: State, problem: object = None) -> float:
            return world.heuristic(look(state) if self.looks else state, world.problem)

        @named
        def is_goal(state: State) -> bool:
            return world.problem.is_goal(look(state))

        if self.looks:
            problem.is_goal = is_goal
        if self.two_way:
            _add_way_back(problem, world, trace, backward, self.budget)
        allow_recursion(self.depth)
        given = [problem, heuristic] if self.informed else [problem]
        takes = not self.arguments or submission.takes(search, len(given) + len(self.arguments))
        result = _within_budget(search, *given, fixed=self.arguments if takes else ())
        kept = trace if self.whole else _shortened(trace)
        left_out = len(trace) - len(kept)
        return Observed(kept, _plan_in(world, result), 0, left_out, [*looks], backward, takes)


def _add_way_back(
    problem: Watched, world: World, trace: list[Key], backward: list[int], budget: int
) -> None:
    from grader.worlds.backward import Backward

    turned = Watched(world._replace(problem=Backward(world.problem)), trace, budget)

    @named
    def predecessors(state: State) -> list[Successor]:
        found = turned.successors(state)
        backward.append(len(trace) - 1)
        return found

    vars(problem).update(goal_state=turned.start_state, predecessors=predecessors)


class TreeSearch(Request, frozen=True):
    graph: GraphData
    weights: tuple[int, ...]
    """A node's priority is its g, depth and h, each times its weight."""
    budget: int

    def answer(self, submission: Submission) -> Run:
        search, world = submission.find("search", "tree_search"), Spec(self.graph).build()
        trace, weights = list[Key](), self.weights
        layers: list[Layer] = [{world.problem.start_state(): (0, 0)}]

        @named
        def priority(state: State, g: float, depth: int) -> float:
            # The order cannot show this: to shift every depth alike changes no comparison.
            if depth not in range(MAX_DEPTH) or state not in _layer(world, layers, int(depth)):
                raise WrongResult(
                    f"priority was given {depth!r:.40} as the depth of {state!r:.40}, but "
                    "no node has that state and depth. The start has depth 0, and a child one more "
                    "than its parent."
                )
            least, most = layers[int(depth)][state]
            if not least * (1 - 1e-9) <= g <= most * (1 + 1e-9):
                due = f"{least:.12g}" if least == most else f"from {least:.12g} to {most:.12g}"
                raise WrongResult(
                    f"priority was given {g!r:.40} as the g of {state!r:.40} at depth {depth}, but "
                    f"the path to such a node costs {due}. The start has g = 0. A child has the g "
                    "of its parent plus the cost of the action."
                )
            return weights[0] * g + weights[1] * depth + weights[2] * world.heuristic(state, None)

        allow_recursion(self.budget)
        result = _within_budget(search, Watched(world, trace, self.budget), priority)
        return Run(trace, as_plan(result, lambda item: False))


def _layer(world: World, layers: list[Layer], depth: int) -> Layer:
    """`layers` keeps those found so far."""
    while len(layers) <= depth:
        layer: Layer = {}
        for state, (least, most) in layers[-1].items():
            for to, _, cost in world.problem.successors(state):
                low, high = layer.get(to, (least + cost, most + cost))
                layer[to] = min(low, least + cost), max(high, most + cost)
        layers.append(layer)
    return layers[depth]


def _within_budget(
    search: Callable[..., object], *arguments: object, fixed: Arguments = ()
) -> object:
    def plain(value: float) -> float:
        return int(value) if value % 1 == 0 else value

    try:
        if isinstance(fixed, dict):
            return search(*arguments, **{name: plain(value) for name, value in fixed.items()})
        return search(*arguments, *map(plain, fixed))
    except OverBudget:
        return None


class Numbered:
    """A problem that numbers its states, since those of the submission's own are opaque."""

    def __init__(self, problem: Problem, submission: Submission) -> None:
        self._problem, self._identity = problem, submission.identity
        self.states = [problem.start_state()]
        self.origins: list[tuple[int, str]] = []
        """For each state but the start, the state and the action that first led to it."""
        self._numbers = {self._identity(self.states[0]): 0}
        # An unhashable state can change in place, so the search gets its number instead.
        self._masked = self._identity(self.states[0]) is not self.states[0]

    def __getattr__(self, name: str) -> object:
        return getattr(self._problem, name)

    def start_state(self) -> State:
        return 0 if self._masked else self.states[0]

    def is_goal(self, state: State) -> bool:
        return self._problem.is_goal(self.unmasked(state))

    def unmasked(self, state: State) -> State:
        return self.states[state] if self._masked else state

    def number(self, state: State) -> int:
        number = state if self._masked else self._numbers.get(self._identity(state))
        if not isinstance(number, int):
            raise WrongResult(f"The search uses {describe(state)}, which was never generated.")
        return number

    def successors(self, state: State) -> list[Successor]:
        found = self._problem.successors(self.unmasked(state))
        try:
            successors = list(found)
            moves = [(child, action, cost) for child, action, cost in successors]
        except (TypeError, ValueError):
            message = f"The successors are {describe(found)}. "
            raise WrongResult(message + "Return a list of (state, action, cost).") from None
        parent = self.number(state)
        masks = [Successor(self._add(to, parent, name), name, cost) for to, name, cost in moves]
        return masks if self._masked else successors

    def _add(self, state: State, parent: int, action: object) -> int:
        number = self._numbers.setdefault(self._identity(state), len(self.states))
        if number == len(self.states):
            self.states.append(state)
            self.origins.append((parent, str(action)[:60]))
        return number


class Explored(Struct):
    """States are numbered in the order in which they were generated."""

    trace: list[Index]
    plan: list[str] | None
    origins: list[tuple[Index, str]]
    h: list[PlainNumber] | None


class Explore(Request, frozen=True):
    """For `grader run`: any search, on any problem, with any heuristic."""

    search: str
    """An algorithm, a function of search.py, or FILE.NAME."""
    spec: Spec
    heuristic: str
    budget: int
    informed: bool | None = None
    """By default, the algorithm or the function's parameters decide."""
    arguments: Arguments = ()
    weights: tuple[int, ...] = ()
    """As for `TreeSearch`, if the search takes a priority."""

    def answer(self, submission: Submission) -> Explored:
        if self.spec.problem == "corners":
            problem = submission.find("problems", "CornersProblem")(Maze(self.spec.layout))
        else:
            problem = self.spec.build().problem
        numbered, trace = Numbered(problem, submission), list[Key]()
        search = find_named(submission, SEARCHES.get(self.search, self.search), "search")
        informed = self.search in INFORMED if self.search in SEARCHES else self.informed
        informed = _takes_heuristic(search) if informed is None else informed
        heuristic = _heuristic(submission, self.heuristic if informed else "zero", problem)
        known: dict[int, PlainNumber] = {}

        def estimate(state: State, problem: object = None) -> float:
            return ask(numbered.number(state))

        def ask(number: int) -> float:
            value = heuristic(state := numbered.states[number], problem)
            known[number] = as_number(value, "The heuristic's value")
            if known[number] == "nan":
                message = f"The heuristic's value at {describe(state)} is not a number (nan)."
                raise WrongResult(message)
            return value

        def priority(state: State, g: float, depth: int) -> float:
            weights = self.weights
            return weights[0] * g + weights[1] * depth + (estimate(state) if weights[2] else 0)

        world = World(numbered, estimate, lambda state: (numbered.number(state),))
        allow_recursion(self.budget)
        others = [priority] if self.weights else [estimate] if informed else []
        watched = Watched(world, trace, self.budget)
        result = _within_budget(search, watched, *others, fixed=self.arguments)
        for number in range(len(numbered.states) if informed else 0):
            if number not in known:
                ask(number)
        h = [known[number] for number in range(len(known))] if informed else None
        plan = as_plan(result, lambda item: False)
        return Explored([int(key[0]) for key in trace], plan, numbered.origins, h)


def _takes_heuristic(search: Callable[..., object]) -> bool:
    import inspect  # It is slow to import, and only `grader run` needs it.

    parameters = list(inspect.signature(search).parameters.values())[1:2]
    return any(p.name in ("h", "heuristic") or p.default is p.empty for p in parameters)


def _heuristic(submission: Submission, name: str, problem: object) -> Heuristic:
    if name == "given" and isinstance(problem, GraphProblem):
        return problem.estimate
    heuristic: Heuristic = HEURISTICS.get(name) or find_named(submission, name, "heuristics")
    return heuristic
