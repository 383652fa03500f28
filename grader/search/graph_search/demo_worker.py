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
        self._problem = problem
        self._identity = submission.identity
        self.states = [problem.start_state()]
        self.origins: list[tuple[int, str]] = []
        """For each state but the start, the state and the action that first led to it."""
        self._numbers = {self._identity(self.states[0]): 0}
        # An unhashable state can change in place, so the search gets its number instead.
        self._masked = self._identity(self.states[0]) is not self.states[0]

    def __getattr__(self, name: str) -> object:
        return getattr(self._problem, name)

    def start_state(self) -> State:
        if self._masked:
            return 0
        return self.states[0]

    def is_goal(self, state: State) -> bool:
        return self._problem.is_goal(self.unmasked(state))

    def unmasked(self, state: State) -> State:
        if self._masked:
            return self.states[state]
        return state

    def number(self, state: State) -> int:
        if self._masked:
            number = state
        else:
            number = self._numbers.get(self._identity(state))
        if not isinstance(number, int):
            raise WrongResult(f"The search uses {describe(state)}, which was never generated.")
        return number

    def successors(self, state: State) -> list[Successor]:
        found = self._problem.successors(self.unmasked(state))
        try:
            successors = list(found)
            moves = [(child, action, cost) for child, action, cost in successors]
        except (TypeError, ValueError):
            message = (
                f"The successors are {describe(found)}. Return a list of (state, action, cost)."
            )
            raise WrongResult(message) from None
        parent = self.number(state)
        masks = [Successor(self._add(to, parent, name), name, cost) for to, name, cost in moves]
        if self._masked:
            return masks
        return successors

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
        numbered = Numbered(problem, submission)
        search = find_named(submission, SEARCHES.get(self.search, self.search), "search")
        informed = self._is_informed(search)
        heuristic = HEURISTICS["zero"]
        if informed:
            heuristic = _heuristic(submission, self.heuristic, problem)
        known: dict[int, PlainNumber] = {}

        def ask(number: int) -> float:
            state = numbered.states[number]
            value = heuristic(state, problem)
            known[number] = as_number(value, "The heuristic's value")
            if known[number] == "nan":
                raise WrongResult(
                    f"The heuristic's value at {describe(state)} is not a number (nan)."
                )
            return value

        def estimate(state: State) -> float:
            return ask(numbered.number(state))

        def priority(state: State, g: float, depth: int) -> float:
            of_g, of_depth, of_h = self.weights
            if of_h:
                return of_g * g + of_depth * depth + estimate(state)
            return of_g * g + of_depth * depth

        trace: list[Key] = []
        world = World(numbered, heuristic, lambda state: (numbered.number(state),))
        given: list[object] = [Watched(world, trace, self.budget)]
        if self.weights:
            given.append(priority)
        elif informed:
            given.append(given_heuristic(estimate, self.any_heuristic_call))
        allow_recursion(self.budget)
        result = within_budget(search, *given, fixed=self.arguments)
        h = None
        if informed:
            for number in range(len(numbered.states)):
                if number not in known:
                    ask(number)
            h = [known[number] for number in range(len(known))]
        plan = as_plan(result, lambda item: False)
        return Explored([int(key[0]) for key in trace], plan, numbered.origins, h)

    def _is_informed(self, search: Callable[..., object]) -> bool:
        if self.search in SEARCHES:
            return self.search in INFORMED
        if self.informed is None:
            return _takes_heuristic(search)
        return self.informed


def _takes_heuristic(search: Callable[..., object]) -> bool:
    import inspect  # It is slow to import, and only `grader run` needs it.

    parameters = list(inspect.signature(search).parameters.values())[1:2]
    return any(p.name in ("h", "heuristic") or p.default is p.empty for p in parameters)


def _heuristic(submission: Submission, name: str, problem: object) -> Heuristic:
    if name == "given" and isinstance(problem, GraphProblem):
        return problem.estimate
    heuristic: Heuristic = HEURISTICS.get(name) or find_named(submission, name, "heuristics")
    return heuristic
