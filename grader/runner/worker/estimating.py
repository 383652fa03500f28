"""Walk a submission's corners problem, and ask its heuristics for values."""

from collections.abc import Callable, Iterable
from typing import Any

from grader.api import FoodState, State
from grader.runner.worker.searching import allow_recursion
from grader.runner.worker.submission import Submission, WrongResult
from grader.runner.worker.values import as_number, describe
from grader.worlds.maze import Maze

# The heuristic that `estimate` asks: it takes the number by which the grader knows a state.
_current: list[Callable[[int], object]] = []


def open_food(submission: Submission, layout: str) -> None:
    maze = Maze(layout)
    allow_recursion(len(maze.cells))
    heuristic, dots = submission.food_heuristic(maze), sorted(maze.food)

    def ask(number: int) -> object:
        mask, cell = divmod(number, len(maze.cells))
        food = frozenset(dot for n, dot in enumerate(dots) if mask >> n & 1)
        return heuristic(FoodState(maze.cells[cell], food))

    _current[:] = [ask]


def walk_corners(submission: Submission, layout: str, limit: int) -> list[Any]:
    """For each state in the order found: None at a goal, else its [action, cost, next state]s."""
    maze = Maze(layout)
    allow_recursion(len(maze.cells))
    problem = submission.corners_problem(maze)
    states = [problem.start_state()]
    numbers = {submission.identity(states[0]): 0}

    def move(successor: Any) -> tuple[str, float | str, int]:
        state, action, cost = _triple(successor)
        number = numbers.setdefault(submission.identity(state), len(states))
        if number == len(states):
            states.append(state)
        return action, as_number(cost, "A successor's cost"), number

    table: list[Any] = []
    for state in states:
        if len(table) == limit:
            break
        if problem.is_goal(state):
            table.append(None)
        else:
            table.append([move(successor) for successor in _listed(problem.successors(state))])

    def ask(number: int) -> object:
        state = states[number]
        before = submission.contents(state)
        value = submission.corners_heuristic(problem)(state)
        if submission.contents(state) != before:
            raise WrongResult(f"The heuristic changed its state to {describe(state)}. Use a copy.")
        return value

    _current[:] = [ask]
    return table


def estimate(submission: Submission, states: list[int]) -> list[float | str]:
    [ask] = _current
    return [as_number(ask(state), "The heuristic's value") for state in states]


def _listed(successors: object) -> Iterable[object]:
    if not isinstance(successors, Iterable):
        raise WrongResult(f"The successors are {describe(successors)}. Return a list of them.")
    return successors


def _triple(successor: object) -> tuple[State, str, object]:
    if isinstance(successor, tuple | list) and len(successor) == 3:
        state, action, cost = successor
        if isinstance(action, str):
            return state, str.__str__(action), cost
    raise WrongResult(
        f"A successor is {describe(successor)}. Each must be (state, action, cost), "
        "with an action such as 'North'."
    )
