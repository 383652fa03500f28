"""Runs in the worker: loads search.py and searchAgents.py, and supplies what they import."""

import importlib
import marshal
import re
import sys
from collections.abc import Callable, Hashable
from functools import wraps
from types import ModuleType
from typing import Any

from grader import authoring
from grader.api import FoodState, State
from grader.authoring import WrongResult, source_lines
from grader.search.common.worker import Watched
from grader.search.cs188.names import game, pacman, util
from grader.search.cs188.problems import OurView, TheirView, frozen
from grader.worlds.food import FoodProblem

FUNCTIONS = {
    "depth_first_search": "depthFirstSearch",
    "breadth_first_search": "breadthFirstSearch",
    "uniform_cost_search": "uniformCostSearch",
    "greedy_search": "greedySearch",
    "astar_search": "aStarSearch",
}
"""Our names for what search.py holds."""
AGENTS = {
    "CornersProblem": "CornersProblem",
    "corners_heuristic": "cornersHeuristic",
    "food_heuristic": "foodHeuristic",
    "path_to_closest_dot": "ClosestDotSearchAgent",
}
"""Our names for what searchAgents.py holds."""
ELECTIVES = {
    "iterative_deepening_search": ("iterativeDeepeningSearch", "ids"),
    "ida_star_search": ("idaStarSearch", "idastar", "ida"),
    "weighted_astar_search": ("waStarSearch", "weightedAStarSearch", "wastar"),
    "enforced_hill_climbing": ("enforcedHillClimbing", "enforcedHillClimbingSearch", "ehc"),
    "bidirectional_search": ("bidirectionalSearch", "bds"),
    "CapsuleProblem": ("CapsuleSearchProblem",),
    "capsule_heuristic": ("capsuleProblemHeuristic",),
}
"""What courses call the functions of electives.py. Letter case and underscores do not count."""
PYTHON_2 = re.compile(r"""^\s*(print\s+["'\w]|(except|raise)\s+[\w.]+\s*,|exec\s+["'\w])""", re.M)
STARTER_NAMES = {"getWalls", "str", "PositionSearchProblem", "len", "search", "bfs"}
"""All that the starter's mazeDistance refers to. Of the game state, it then needs only the walls."""


class Submission(authoring.Submission):
    def __init__(self, folder: str) -> None:
        super().__init__(folder)
        sys.path.insert(0, folder)
        self._loaded: dict[str, ModuleType] = {}
        for module in (game, pacman):
            name = module.__name__.rpartition(".")[2]
            sys.modules[name] = module
            vars(module)["__getattr__"] = self._fallback(name)

    def reload(self) -> None:
        super().reload()
        self._loaded.clear()

    def load(self, module: str) -> ModuleType:
        if module not in self._loaded:
            self._loaded[module] = self._import(module)
        return self._loaded[module]

    def _import(self, module: str) -> ModuleType:
        self.require(module)
        try:
            self._supply_util()
            loaded = importlib.import_module(module)
        except SyntaxError as error:
            if self.owns(error.filename) and _is_python_2(str(error.filename)):
                error.msg = f"This is Python 2 code, and only Python 3 is graded: {error.msg}"
            raise
        if callable(distance := vars(loaded).get("mazeDistance")):
            vars(loaded)["mazeDistance"] = _remembering(distance)
        return loaded

    def _supply_util(self) -> None:
        if self.has("util"):
            vars(importlib.import_module("util"))["raiseNotDefined"] = util.raiseNotDefined
        else:
            sys.modules["util"] = util

    def _fallback(self, module: str) -> Callable[[str], Any]:
        """What our stand-in lacks may be in `util`, or in the submission's own copy of the file."""

        def find(name: str) -> Any:
            if not name.startswith("__"):
                if hasattr(sys.modules.get("util"), name):
                    return getattr(sys.modules["util"], name)
                if self.has(module):
                    return getattr(authoring.Submission.load(self, module), name)
            raise AttributeError(f"module {module!r} has no attribute {name!r}")

        return find

    def find(self, module: str, name: str) -> Any:
        """What the topics ask for under our names and types, made from what CS188 calls it."""
        if module in ("problems", "heuristics") and name in AGENTS:
            module = "searchAgents"
            name = AGENTS[name]
        elif module == "search":
            name = self.names.get(name) or FUNCTIONS.get(name, name)
        elif module == "electives" and name in ELECTIVES:
            module, name = self._elective(name)
        found = super().find(module, name)
        if name == "ClosestDotSearchAgent":
            return lambda problem: found().findPathToClosestDot(pacman.GameState(problem.maze))
        if name == "CornersProblem" or hasattr(found, "getStartState"):
            return lambda maze: OurView(found(pacman.GameState(maze)))
        if isinstance(found, type):
            return found
        return self._given_their_view(found)

    def _elective(self, name: str) -> tuple[str, str]:
        if name.lower().startswith("capsule"):
            module = "searchAgents"
        else:
            module = "search"
        if self.has("electives"):
            module = "electives"
        if name in self.names:
            return module, self.names[name]
        defined = [n for n, value in vars(self.load(module)).items() if callable(value)]
        usual = [*ELECTIVES[name], name]
        # An exact name goes first, as a helper's may differ from it only in its underscores.
        known = [n for n in usual if n in defined]
        known += [n for other in usual for n in defined if _plain(n) == _plain(other)]
        return module, (known or usual)[0]

    def takes(self, function: Callable[..., object], count: int) -> bool:
        import inspect  # It is slow to import, and few cases need it.

        try:
            inspect.signature(function).bind(*range(count))
        except TypeError:
            return False
        return True

    def _given_their_view(self, function: Callable[..., object]) -> Callable[..., object]:
        """A search or a heuristic is known by the problem that it is given."""

        @wraps(function)
        def translated(*arguments: Any, **keywords: object) -> object:
            problem = None
            if len(arguments) == 2:
                problem = arguments[1]
            if isinstance(problem, OurView):
                return _estimate(function, arguments[0], problem)
            if isinstance(problem, FoodProblem):
                return self._estimate_food(function, arguments[0], problem)
            return function(*map(_as_they_see_it, arguments), **keywords)

        return translated

    def _estimate_food(
        self, heuristic: Callable[..., object], state: FoodState, problem: FoodProblem
    ) -> object:
        known = problem.cache  # Their code never sees our problem, so its cache is free.
        if not known:
            their_problem = super().find("searchAgents", "FoodSearchProblem")
            known["problem"] = their_problem(pacman.GameState(problem.maze))
        if (original := known.get(state.food)) is None:
            original = known[state.food] = pacman.grid_of(problem.maze, state.food)
        food = original.copy()
        value = heuristic((state.position, food), known["problem"])
        if food.data != original.data:
            raise WrongResult("The heuristic changed its state's food. Use a copy.")
        return value

    def identity(self, state: State) -> Hashable:
        snapshot: Hashable = frozen(state)
        return snapshot


def _as_they_see_it(argument: object) -> object:
    if isinstance(argument, Watched):
        return TheirView(argument)
    return argument


def _plain(name: str) -> str:
    return name.replace("_", "").lower()


def _estimate(heuristic: Callable[..., object], state: State, problem: OurView) -> object:
    snapshot = _snapshot(state)
    value = heuristic(state, problem.theirs)
    if (later := _snapshot(state)) != snapshot:
        before = _text(snapshot)
        after = _text(later)
        # Sorting the corners that are left, in place, only reorders the text and is harmless.
        if sorted(after) != sorted(before):
            message = f"The heuristic changed its state from {before} to {after}. Use a copy."
            raise WrongResult(message)
    return value


def _snapshot(state: State) -> bytes | str:
    """For built-in types, marshal is four times as fast as repr."""
    try:
        return marshal.dumps(state, 2)  # Later versions also record which objects are shared.
    except ValueError:
        return repr(state)


def _text(snapshot: bytes | str) -> str:
    if isinstance(snapshot, str):
        return snapshot
    return repr(marshal.loads(snapshot))


def _is_python_2(path: str) -> bool:
    return bool(PYTHON_2.search("".join(source_lines(path))))


def _remembering(distance: Callable[..., Any]) -> Callable[..., Any]:
    """The submission's own mazeDistance still gives each answer, but only once."""
    names = set(getattr(getattr(distance, "__code__", None), "co_names", ["?"]))
    only_walls = names <= STARTER_NAMES | {"AssertionError"}
    known: dict[Hashable, dict[Hashable, Any]] = {}
    latest: list[Any] = [None, {}]

    @wraps(distance)
    def remembered(*arguments: Any, **keywords: Any) -> Any:
        if keywords or len(arguments) != 3:
            return distance(*arguments, **keywords)
        a, b, state = arguments
        if type(a) is not tuple or type(b) is not tuple:
            return distance(a, b, state)
        if not only_walls and type(state) is not pacman.GameState:
            return distance(a, b, state)
        if only_walls:
            scope = state.getWalls()
        else:
            scope = state
        if scope is not latest[0]:
            key = scope
            if only_walls:
                key = frozen(scope.data)
            latest[:] = scope, known.setdefault(key, {})
        answers = latest[1]
        if (a, b) in answers:
            return answers[a, b]
        if isinstance(answer := distance(a, b, state), int | float):
            answers[a, b] = answer
        return answer

    return remembered
