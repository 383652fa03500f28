"""Walk a submission's corners problem, and ask its heuristics for values."""

from collections.abc import Callable, Iterable
from functools import cache
from itertools import islice
from typing import Any

from grader.api import FoodState, Position, State
from grader.runner.worker.searching import allow_recursion
from grader.runner.worker.submission import Submission, WrongResult
from grader.runner.worker.values import as_number, describe
from grader.worlds.maze import Maze

_SEQUENCES = (tuple, list)
# The heuristic that `estimate` asks: it takes the number by which the grader knows a state.
_current: list[Callable[[int], object]] = []


def open_food(submission: Submission, layout: str) -> None:
    maze = Maze(layout)
    allow_recursion(len(maze.cells))
    heuristic, dots, cells = submission.food_heuristic(maze), sorted(maze.food), maze.cells

    @cache
    def food(mask: int) -> frozenset[Position]:
        return frozenset(dot for n, dot in enumerate(dots) if mask >> n & 1)

    def ask(number: int) -> object:
        mask, cell = divmod(number, len(cells))
        return heuristic(FoodState(cells[cell], food(mask)))

    _current[:] = [ask]


def walk_corners(submission: Submission, layout: str, limit: int) -> list[Any]:
    """For each state in the order found: None at a goal, else its [action, cost, next state]s."""
    problem = _corners_problem(submission, layout)
    identity, is_goal, successors = submission.identity, problem.is_goal, problem.successors
    states = [problem.start_state()]
    numbers = {identity(states[0]): 0}
    table: list[Any] = []
    for state in islice(states, limit):
        if is_goal(state):
            table.append(None)
            continue
        row: list[tuple[str, float | str, int]] = []
        table.append(row)
        for child, action, cost in map(_triple, _listed(successors(state))):
            number = numbers.setdefault(identity(child), len(states))
            if number == len(states):
                states.append(child)
            row.append((action, cost if type(cost) is int and cost == 1 else _cost(cost), number))
    _open_corners(submission, problem, states)
    return table


def revisit_corners(submission: Submission, layout: str, ways: list[tuple[int, list[str]]]) -> None:
    """Make a new problem, and find some of the walk's states in it again by their actions."""
    problem = _corners_problem(submission, layout)
    children: dict[tuple[str, ...], State] = {(): problem.start_state()}
    expanded = set()
    for _, actions in ways:
        for way in (tuple(actions[:n]) for n in range(len(actions))):
            if way not in expanded and way in children:
                expanded.add(way)
                problem.is_goal(children[way])  # As a search would. Some mark a corner there.
                for child, action, _ in map(_triple, _listed(problem.successors(children[way]))):
                    children.setdefault((*way, action), child)
    if any(tuple(actions) not in children for _, actions in ways):
        raise WrongResult("A second corners problem on the same maze gave other successors.")
    states = {number: children[tuple(actions)] for number, actions in ways}
    for state in states.values():
        problem.is_goal(state)
    _open_corners(submission, problem, states)


def _corners_problem(submission: Submission, layout: str) -> Any:
    maze = Maze(layout)
    allow_recursion(len(maze.cells))
    return submission.corners_problem(maze)


def _open_corners(
    submission: Submission, problem: Any, states: list[State] | dict[int, State]
) -> None:
    heuristic = cache(lambda: submission.corners_heuristic(problem))  # `corners` needs none.
    _current[:] = [lambda number: heuristic()(states[number])]


def _cost(cost: object) -> float | str:
    return as_number(cost, "A successor's cost")


def estimate(submission: Submission, states: list[int]) -> list[float | str]:
    [ask] = _current
    return [as_number(ask(state), "The heuristic's value") for state in states]


def _listed(successors: object) -> Iterable[object]:
    if type(successors) is not list and not isinstance(successors, Iterable):
        raise WrongResult(f"The successors are {describe(successors)}. Return a list of them.")
    return successors


def _triple(successor: object) -> tuple[State, str, object]:
    if isinstance(successor, _SEQUENCES) and len(successor) == 3:
        state, action, cost = successor
        if isinstance(action, str):
            return state, action, cost
    raise WrongResult(
        f"A successor is {describe(successor)}. Each must be (state, action, cost), "
        "with an action such as 'North'."
    )
