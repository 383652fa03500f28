"""Tasks for tree search, counting, dominance and agents."""

from functools import lru_cache
from random import Random
from typing import Any

from grader.api import Heuristic, State, WorldSize
from grader.runner.worker.naming import named
from grader.runner.worker.searching import OverBudget, Watched, allow_recursion
from grader.runner.worker.submission import Submission, WrongResult
from grader.runner.worker.values import as_number, as_plan, describe
from grader.worlds.game import GameState
from grader.worlds.maze import Maze
from grader.worlds.puzzle import Puzzle
from grader.worlds.spec import Key, World, build

MAX_COUNT, MAX_DEPTH = 10**1000, 10_000
_maze = lru_cache(maxsize=1)(Maze)  # A game's moves share one, and so its cached distances.


def tree_search(
    submission: Submission, graph: dict[str, Any], weights: list[int], budget: int
) -> dict[str, Any]:
    """A node's priority is its g, depth and h, each times its weight."""
    search, world = submission.find("search", "tree_search"), build({"graph": graph})
    trace: list[Key] = []

    layers = [{world.problem.start_state()}]

    @named
    def priority(state: State, g: float, depth: int) -> float:
        # The order cannot show this: to shift every depth alike changes no comparison.
        if depth not in range(MAX_DEPTH) or state not in _layer(world, layers, int(depth)):
            raise WrongResult(
                f"priority was given {depth!r:.40} as the depth of {state!r:.40}, but no "
                "node has that state and depth. The start has depth 0, and a child one more than "
                "its parent."
            )
        return weights[0] * g + weights[1] * depth + weights[2] * world.heuristic(state, None)

    allow_recursion(budget)
    try:
        result = search(Watched(world, trace, budget), priority)
    except OverBudget:
        result = None
    return {"trace": trace, "plan": as_plan(result, lambda item: False)}


def _layer(world: World, layers: list[set[State]], depth: int) -> set[State]:
    """The states that `depth` actions can reach. `layers` keeps those found so far."""
    while len(layers) <= depth:
        layers.append({to for at in layers[-1] for to, _, _ in world.problem.successors(at)})
    return layers[depth]


def count_states(submission: Submission, functions: list[str], world: dict[str, Any]) -> list[str]:
    """As digits, since a count can outgrow the numbers of JSON."""
    size, counts = WorldSize(**{**world, "ghosts": tuple(world["ghosts"])}), []
    for function in functions:
        count = submission.find("problems", function)(size)
        as_number(count, f"The result of {function}")
        if not 0 <= count < MAX_COUNT or count % 1:
            raise WrongResult(f"The result of {function} is no count: it must be a whole number.")
        counts.append(str(int(count)))
    return counts


def puzzle_values(
    submission: Submission, function: str, goal: list[int], width: int, states: list[list[int]]
) -> list[float | str]:
    heuristic, puzzle = submission.find("heuristics", function), Puzzle(tuple(goal), width)
    what = f"The result of {function}"
    return [as_number(heuristic(tuple(state), puzzle), what) for state in states]


def maximum(submission: Submission, tables: list[list[float]]) -> list[float | str]:
    """At every state of one problem, and then of a second, where all values are 1 higher."""
    problems, states = (object(), object()), range(len(tables[0]))
    heuristics = [_looked_up(table, *problems) for table in tables]
    combined = submission.find("heuristics", "max_heuristic")(heuristics)
    if not callable(combined):
        raise WrongResult(
            f"max_heuristic returns {describe(combined)}. Return a function of (state, problem)."
        )
    return [as_number(combined(s, problem), "The maximum") for problem in problems for s in states]


def witnesses(
    submission: Submission, tables: list[list[float]], pairs: list[list[int]], states: list[int]
) -> list[int | None]:
    find, problem = submission.find("heuristics", "dominance_witness"), object()
    found = []
    for pair in pairs:
        state = find(*(_looked_up(tables[n], problem) for n in pair), list(states), problem)
        if state is not None and (type(state) is not int or state not in states):
            raise WrongResult(
                f"dominance_witness returns {describe(state)}. Return one of `states`, or None."
            )
        found.append(state)
    return found


def _looked_up(table: list[float], *problems: object) -> Heuristic:
    @named
    def heuristic(state: int, problem: object) -> float:
        if problem not in problems:
            raise WrongResult(f"A heuristic was given {describe(problem)} in place of the problem.")
        return table[state] + problems.index(problem)

    return heuristic


def act(submission: Submission, agent: str, layout: str, state: list[Any], seed: int) -> str:
    """One move of a game. `state` has the fields of a GameState that follow the maze."""
    position, food, capsules, ghosts, scared = state
    maze = _maze(layout)
    food, capsules = frozenset(map(tuple, food)), frozenset(map(tuple, capsules))
    seen = GameState(maze, tuple(position), food, capsules, tuple(map(tuple, ghosts)), scared)
    allow_recursion(len(maze.cells))
    action = submission.find("agents", agent)(seen, Random(seed))
    if not isinstance(action, str):
        raise WrongResult(
            f"{agent} returns {describe(action)}. Return one action, such as 'North'."
        )
    return str.__str__(action)[:60]
