"""The task behind `grader run`: any search, on any problem, with any heuristic."""

import inspect
from collections.abc import Callable
from typing import Any

from grader.api import State
from grader.runner.worker.searching import OverBudget, Watched, allow_recursion
from grader.runner.worker.submission import SEARCHES, Submission, WrongResult
from grader.runner.worker.values import as_number, as_plan, describe
from grader.worlds.maze import Maze
from grader.worlds.position import HEURISTICS
from grader.worlds.spec import World, build


class Numbered:
    """A problem that numbers its states, since those of the submission's own are opaque."""

    def __init__(self, problem: Any, submission: Submission) -> None:
        self._problem, self._identity = problem, submission.identity
        self.states = [problem.start_state()]
        self.origins: list[tuple[int, str]] = []
        """For each state but the start, the state and the action that first led to it."""
        self._numbers = {self._identity(self.states[0]): 0}
        # An unhashable state can change in place, so the search gets its number instead.
        self._masked = self._identity(self.states[0]) is not self.states[0]

    def __getattr__(self, name: str) -> Any:
        return getattr(self._problem, name)

    def start_state(self) -> State:
        return 0 if self._masked else self.states[0]

    def is_goal(self, state: State) -> Any:
        return self._problem.is_goal(self.unmasked(state))

    def unmasked(self, state: Any) -> Any:
        return self.states[state] if self._masked else state

    def number(self, state: Any) -> int:
        number = state if self._masked else self._numbers.get(self._identity(state))
        if not isinstance(number, int):
            raise WrongResult(f"The search uses {describe(state)}, which was never generated.")
        return number

    def successors(self, state: State) -> list[Any]:
        found = self._problem.successors(self.unmasked(state))
        try:
            successors = list(found)
            moves = [(child, action, cost) for child, action, cost in successors]
        except (TypeError, ValueError):
            message = f"The successors are {describe(found)}. "
            raise WrongResult(message + "Return a list of (state, action, cost).") from None
        parent = self.number(state)
        masks = [(self._add(child, parent, action), action, cost) for child, action, cost in moves]
        return masks if self._masked else successors

    def _add(self, state: State, parent: int, action: object) -> int:
        number = self._numbers.setdefault(self._identity(state), len(self.states))
        if number == len(self.states):
            self.states.append(state)
            self.origins.append((parent, str(action)[:60]))
        return number


def explore(
    submission: Submission, search: str, spec: dict[str, Any], heuristic: str, budget: int
) -> dict[str, Any]:
    """`search` is an algorithm, or else a function of search.py."""
    if spec.get("problem") == "corners":
        problem = submission.corners_problem(Maze(spec["layout"]))
    else:
        problem = build({**spec, "heuristic": "zero"}).problem
    numbered, trace, known = Numbered(problem, submission), list[Any](), dict[int, float | str]()
    own = None if search in SEARCHES else submission.find("search", search)
    informed = _takes_heuristic(own) if own else search in ("greedy", "astar")
    function = _heuristic(submission, heuristic if informed else "zero", problem)

    def estimate(state: State, problem: object = None) -> Any:
        return ask(numbered.number(state))

    def ask(number: int) -> Any:
        value = function(state := numbered.states[number])
        known[number] = plain = as_number(value, "The heuristic's value")
        if plain == "nan":
            raise WrongResult(f"The heuristic's value at {describe(state)} is not a number (nan).")
        return value

    world: Any = numbered, estimate, numbered.number
    watched = Watched(World(*world), trace, budget)
    allow_recursion(budget)
    try:
        if own:
            result = own(watched, estimate) if informed else own(watched)
        else:
            result = submission.search(search, watched, estimate)
    except OverBudget:
        result = None
    for number in range(len(numbered.states) if informed else 0):
        if number not in known:
            ask(number)
    h = [known[number] for number in range(len(known))] if informed else None
    plan = as_plan(result, lambda item: False)
    return {"trace": trace, "plan": plan, "origins": numbered.origins, "h": h}


def _takes_heuristic(search: Callable[..., object]) -> bool:
    parameters = list(inspect.signature(search).parameters.values())[1:2]
    return any(p.name in ("h", "heuristic") or p.default is p.empty for p in parameters)


def _heuristic(submission: Submission, name: str, problem: Any) -> Callable[[State], Any]:
    if name == "corners_heuristic":
        return submission.corners_heuristic(problem)
    if name == "food_heuristic":
        return submission.food_heuristic(problem.maze)
    if name == "given":
        return lambda state: problem.estimate(state, problem)
    function = HEURISTICS.get(name) or submission.find("heuristics", name)
    return lambda state: function(state, problem)
