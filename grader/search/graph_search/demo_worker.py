"""For `grader run`: any search on any problem, the submission's own included."""

from collections.abc import Callable

from msgspec import Struct

from grader.api import Heuristic, Problem, State, Successor
from grader.authoring import (
    PlainNumber,
    Request,
    Submission,
    WrongResult,
    allow_recursion,
    as_number,
    describe,
)
from grader.search.common.worker import Watched, as_plan, find_named
from grader.search.graph_search.heuristic_worker import given_heuristic
from grader.search.graph_search.worker import (
    INFORMED,
    SEARCHES,
    Arguments,
    Index,
    Spec,
    within_budget,
)
from grader.worlds.graph import GraphProblem
from grader.worlds.maze import Maze
from grader.worlds.position import HEURISTICS
from grader.worlds.spec import Key, World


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
    any_heuristic_call: bool = False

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
        others: list[object] = []
        if self.weights:
            others = [priority]
        elif informed:
            others = [given_heuristic(estimate, self.any_heuristic_call)]
        watched = Watched(world, trace, self.budget)
        result = within_budget(search, watched, *others, fixed=self.arguments)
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
