"""What the workers of several topics share: watched problems, plans, walks and runs of yields."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import Annotated, Any, NamedTuple

from msgspec import Meta

from grader.api import Problem, State, Successor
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
from grader.worlds.landscapes import Chessboard, Line
from grader.worlds.maze import Maze
from grader.worlds.spec import Key, World

MAX_GROUP = 1000
_SEQUENCES = (tuple, list)

Trials = Annotated[int, Meta(ge=1, le=20_000)]
Group = Annotated[tuple[Annotated[int, Meta(ge=0, le=10**9)], ...], Meta(max_length=MAX_GROUP)]
"""The numbers of the states in one yield."""
Runs = list[tuple[tuple[Group, ...], Trials]]
"""Each distinct run, as its yields, and how many trials gave it."""
Walk = list[list[tuple[str, PlainNumber, int]] | None]
"""For each of the submission's states: None at a goal, else (action, cost, next state)s."""


class Watched:
    """A problem that records each expansion, up to one more than the budget."""

    def __init__(self, world: World, trace: list[Key], budget: int) -> None:
        self._world, self._trace, self._budget = world, trace, budget
        self.unwatched = world.problem
        self.start_state, self.is_goal = world.problem.start_state, world.problem.is_goal

    @named
    def successors(self, state: State) -> list[Successor]:
        successors = self.unwatched.successors(state)
        if len(self._trace) <= self._budget:
            self._trace.append(self._world.key(state))
        if len(self._trace) > self._budget:
            raise OverBudget
        return successors

    def __repr__(self) -> str:
        return "<the problem>"


Watched.__name__ = "Problem"  # As Python's own error messages should call it.


def find_named(submission: Submission, name: str, usual_file: str = "") -> Callable[..., Any]:
    """`name` is FILE.NAME, or a name in the usual file."""
    file, _, inner = name.rpartition(".")
    found: Callable[..., Any] = submission.find(file or usual_file, inner)
    return found


def as_plan(value: object, is_state: Callable[[object], bool]) -> list[str] | None:
    if value is None:
        return None
    if isinstance(value, str | bytes) or not isinstance(value, Sequence):
        raise WrongResult(
            f"The result is {describe(value)}. Return a list of actions, or None for no plan."
        )
    for index, item in enumerate(value, 1):
        if not isinstance(item, str):
            kind = "states instead of actions" if is_state(item) else "something that is no action"
            raise WrongResult(
                f"The plan holds {kind}: item {index} is {describe(item)}. Return only the "
                "`action` of each successor on the way."
            )
    return [str.__str__(action) for action in value]


class Opened(NamedTuple):
    """A problem that later requests ask about, and its states by their numbers."""

    problem: object
    state: Callable[[int], State]


opened: list[Opened] = []
"""The latest one, if there is one."""


class WalkCorners(Request, frozen=True):
    """The submission's corners problem, with its first `limit` states in the order found."""

    layout: str
    limit: int

    def answer(self, submission: Submission) -> Walk:
        problem = _corners_problem(submission, self.layout)
        identity, is_goal, successors = submission.identity, problem.is_goal, problem.successors
        states = [problem.start_state()]
        numbers = {identity(states[0]): 0}
        table: Walk = []
        for state in islice(states, self.limit):
            if is_goal(state):
                table.append(None)
                continue
            row: list[tuple[str, PlainNumber, int]] = []
            table.append(row)
            for child, action, cost in _triples(successors(state)):
                number = numbers.setdefault(identity(child), len(states))
                if number == len(states):
                    states.append(child)
                row.append(
                    (action, cost if type(cost) is int and cost == 1 else _cost(cost), number)
                )
        opened[:] = [Opened(problem, states.__getitem__)]
        return table


class RevisitCorners(Request, frozen=True):
    """Make a new problem, and find some of the walk's states in it again by their actions."""

    layout: str
    ways: list[tuple[int, list[str]]]

    def answer(self, submission: Submission) -> None:
        problem = _corners_problem(submission, self.layout)
        children: dict[tuple[str, ...], State] = {(): problem.start_state()}
        expanded = set()
        for _, actions in self.ways:
            for way in (tuple(actions[:n]) for n in range(len(actions))):
                if way not in expanded and way in children:
                    expanded.add(way)
                    problem.is_goal(children[way])  # As a search would. Some mark a corner there.
                    for child, action, _ in _triples(problem.successors(children[way])):
                        children.setdefault((*way, action), child)
        if any(tuple(actions) not in children for _, actions in self.ways):
            raise WrongResult("A second corners problem on the same maze gave other successors.")
        states = {number: children[tuple(actions)] for number, actions in self.ways}
        for state in states.values():
            problem.is_goal(state)
        opened[:] = [Opened(problem, states.__getitem__)]


def _corners_problem(submission: Submission, layout: str) -> Problem:
    maze = Maze(layout)
    allow_recursion(len(maze.cells))
    problem: Problem = submission.find("problems", "CornersProblem")(maze)
    return problem


def _cost(cost: object) -> PlainNumber:
    return as_number(cost, "A successor's cost")


def _triples(successors: object) -> Iterator[tuple[State, str, object]]:
    if type(successors) is not list and not isinstance(successors, Iterable):
        raise WrongResult(f"The successors are {describe(successors)}. Return a list of them.")
    return map(_triple, successors)


def _triple(successor: object) -> tuple[State, str, object]:
    if isinstance(successor, _SEQUENCES) and len(successor) == 3:
        state, action, cost = successor
        if isinstance(action, str):
            return state, action, cost
    raise WrongResult(
        f"A successor is {describe(successor)}. Each must be (state, action, cost), "
        "with an action such as 'North'."
    )


def counted_runs(run: Callable[[], tuple[Group, ...]], trials: int, budget: int) -> Runs:
    counts: Counter[tuple[Group, ...]] = Counter()
    for _ in range(trials):
        counts[latest := run()] += 1
        if len(latest) > budget:  # It has failed, and each further trial would be as long.
            break
    return list(counts.items())


def read_yields(
    result: object, budget: int, read: Callable[[object], Group], first: Sequence[int] | None
) -> tuple[Group, ...]:
    """A list of all the yields will do too. Any other is an answer returned in their place."""
    if isinstance(result, Iterator):
        return tuple([read(item) for item in islice(result, budget + 1)])
    if isinstance(result, Iterable):
        with suppress(WrongResult):
            run = read_yields(iter(result), budget, read, first)
            if run and (first is None or sorted(run[0]) == sorted(first)):
                return run
    raise WrongResult(
        f"The function returns {describe(result)}. It must be a generator: use `yield`."
    )


def read_group(landscape: Line | Chessboard, group: object, what: str) -> Group:
    if not isinstance(group, Iterable):
        raise WrongResult(f"{what} is {describe(group)}. It must be a list of states.")
    holds = f"{what} holds"
    return tuple([read_state(landscape, state, holds) for state in islice(group, MAX_GROUP)])


def read_state(landscape: Line | Chessboard, state: object, what: str = "It returns") -> int:
    try:
        return landscape.number(state)
    except ValueError:
        shape = "Give a state just as the landscape gave it, with nothing added."
        if isinstance(landscape, Chessboard):
            shape = f"A board is {landscape.size} whole numbers, each from 1 to {landscape.size}."
        raise WrongResult(f"{what} {describe(state)}, which is not a state. {shape}") from None
