"""Walk a problem of the submission or of the reference, state by state."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice, zip_longest
from typing import Any, NamedTuple, cast

from msgspec import Raw, Struct

from grader.api import Position, Problem, State
from grader.authoring import (
    PlainNumber,
    Request,
    Submission,
    WrongResult,
    allow_recursion,
    as_number,
    describe,
)
from grader.search.common.worker import find_named
from grader.worlds.maze import DIRECTIONS, Maze

_SEQUENCES = (tuple, list)
Row = list[tuple[str, PlainNumber, int]] | None
Walk = list[Row]
"""For each of the submission's states: None at a goal, else (action, cost, next state)s."""
CORNERS = "problems.CornersProblem"


class Opened(NamedTuple):
    """A problem that later requests ask about, and its states by their numbers."""

    problem: object
    state: Callable[[int], State]


opened: list[Opened] = []
"""The latest one, if there is one."""
_unsent: list[Iterator[Row]] = []
"""The rest of the latest walk."""


class WalkProblem(Request, frozen=True):
    """The submission's problem, with its first `limit` states in the order found."""

    layout: str
    limit: int
    problem: str = CORNERS

    def answer(self, submission: Submission) -> Walk:
        problem = _problem_on(submission, self.problem, self.layout)
        states = [problem.start_state()]
        opened[:] = [Opened(problem, states.__getitem__)]
        _unsent[:] = [_rows(submission, problem, states)]
        return [*islice(_unsent[0], self.limit)]


class UnreadWalk(Request, frozen=True):
    """A walk that the grader gets as JSON text, so that it need not read one that it knows."""

    walk: WalkProblem

    def answer(self, submission: Submission) -> Raw:
        return cast(Raw, self.walk.answer(submission))


class WalkOn(Request, frozen=True):
    """The next states of a walk that is too long for one reply."""

    limit: int

    def answer(self, submission: Submission) -> Walk:
        return [*islice(_unsent[0], self.limit)]


def _rows(submission: Submission, problem: Problem, states: list[State]) -> Iterator[Row]:
    """Give the moves out of each state. `states` holds the start, and grows as others are found."""
    identity = submission.identity
    is_goal = problem.is_goal
    successors = problem.successors
    numbers = {identity(states[0]): 0}
    found = 1
    for state in states:
        if is_goal(state):
            yield None
            continue
        row: list[tuple[str, PlainNumber, int]] = []
        for child, action, cost in _triples(successors(state)):
            number = numbers.setdefault(identity(child), found)
            if number == found:
                states.append(child)
                found += 1
            if type(cost) is not int or cost != 1:  # The usual cost is spared a call.
                cost = _cost(cost)
            row.append((action, cost, number))
        yield row


class Tabulated(Struct):
    walk: Walk
    cells: list[int]
    """Where Pacman is in each state, as an index into the maze's cells. It is only for drawing."""


class Tabulate(Request, frozen=True):
    """The whole of the reference's problem."""

    problem: str
    layout: str
    limit: int

    def answer(self, submission: Submission) -> Tabulated:
        walk, states = _whole(submission, self.problem, self.layout, self.limit)
        if len(walk) < len(states):
            raise WrongResult(
                f"{self.problem} has more than the limit of {self.limit:,} states on this layout. "
                "Use a smaller maze or fewer dots."
            )
        maze = Maze(self.layout)
        index = {cell: n for n, cell in enumerate(maze.cells)}
        return Tabulated(walk, [index[cell] for cell in _positions(maze, walk, states)])


class Surveyed(Struct, omit_defaults=True):
    accepted: bool = True
    too_large: bool = False
    solvable: bool = False
    unchanged: bool = False
    """Whether one of the other layouts gives the same problem."""


class Survey(Request, frozen=True):
    """Whether a maze suits the reference's problem."""

    problem: str
    layout: str
    limit: int
    others: tuple[str, ...] = ()

    def answer(self, submission: Submission) -> Surveyed:
        walk, states = _whole(submission, self.problem, self.layout, self.limit)
        if len(walk) < len(states):
            return Surveyed(accepted=False, too_large=True)

        def is_same(layout: str) -> bool:
            with suppress(Exception):  # It refuses that layout, or has more states there.
                return _agree(walk, _whole(submission, self.problem, layout, self.limit)[0])
            return False

        return Surveyed(solvable=None in walk, unchanged=any(map(is_same, self.others)))


def _whole(submission: Submission, name: str, layout: str, limit: int) -> tuple[Walk, list[State]]:
    problem = _problem_on(submission, name, layout)
    states = [problem.start_state()]
    walk = [*islice(_rows(submission, problem, states), limit)]
    for row in filter(None, walk):
        if len({action for action, _, _ in row}) < len(row):
            raise WrongResult(f"In {name}, two successors of a state have the same action.")
        for action, cost, _ in row:
            if isinstance(cost, str) or cost < 0:
                message = f"In {name}, {action!r} costs {cost}. "
                raise WrongResult(message + "A cost must be finite and not negative.")
    return walk, states


def _agree(first: Walk, second: Walk) -> bool:
    """Whether two walks have the same goals, moves and costs after every sequence of actions."""
    pairs = [(0, 0)]
    seen = {(0, 0)}
    for a, b in pairs:
        ours = sorted(first[a] or ())
        theirs = sorted(second[b] or ())
        same_moves = [move[:2] for move in ours] == [move[:2] for move in theirs]
        if not same_moves or (first[a] is None) != (second[b] is None):
            return False
        fresh = {(x[2], y[2]) for x, y in zip(ours, theirs, strict=True)} - seen
        seen |= fresh
        pairs += fresh
    return True


def _positions(maze: Maze, walk: Walk, states: list[State]) -> list[Position]:
    """Find Pacman's cell in each state.

    It comes from the part of the states that holds it, or else from the actions' names.
    """
    cells = set(maze.cells)
    for n, pair in enumerate(_pairs(states[0])):
        if pair == maze.start:
            found = [next(islice(_pairs(state), n, None), (0, 0)) for state in states]
            if cells.issuperset(found):
                return found
    places = {0: maze.start}
    for state, row in enumerate(walk):
        x, y = places[state]
        for action, _, to in row or ():
            dx, dy = DIRECTIONS.get(action, (0, 0))
            if (x + dx, y + dy) in cells:
                places.setdefault(to, (x + dx, y + dy))
            else:
                places.setdefault(to, (x, y))
    return [*places.values()]


def _pairs(value: object, depth: int = 3) -> Iterator[Position]:
    """Find the whole numbers that stand side by side in a state."""
    if isinstance(value, _SEQUENCES):
        parts = value
    else:
        parts = [*getattr(value, "__dict__", {}).values()]
    for part, following in zip_longest(parts, parts[1:]):
        if type(part) is int and type(following) is int:
            yield part, following
        elif depth:
            yield from _pairs(part, depth - 1)


class ShowStates(Request, frozen=True):
    """Some states of the problem that was opened last, as Python prints them."""

    states: list[int]

    def answer(self, submission: Submission) -> list[str]:
        return [_shown(opened[0].state(number)) for number in self.states]


def _shown(state: State) -> str:
    text = repr(state)
    if " at 0x" in text:  # An address would vary.
        return ""
    return text[:300]


class _Node(Struct):
    state: State
    children: "dict[str, _Node] | None" = None


class Revisit(Request, frozen=True):
    """Make a new problem, and find some of the walk's states in it again by their actions."""

    layout: str
    ways: list[tuple[int, list[str]]]
    problem: str = CORNERS

    def answer(self, submission: Submission) -> None:
        problem = _problem_on(submission, self.problem, self.layout)
        root = _Node(problem.start_state())
        states = {}
        for number, actions in self.ways:
            node = root
            for action in actions:
                if node.children is None:
                    problem.is_goal(node.state)  # As a search would. Some mark a corner there.
                    node.children = {}
                    for child, name, _ in _triples(problem.successors(node.state)):
                        node.children.setdefault(name, _Node(child))
                if action not in node.children:
                    raise WrongResult("A second problem on the same maze gave other successors.")
                node = node.children[action]
            states[number] = node.state
        for state in states.values():
            problem.is_goal(state)
        opened[:] = [Opened(problem, states.__getitem__)]


def _problem_on(submission: Submission, name: str, layout: str) -> Problem:
    maze = Maze(layout)
    allow_recursion(len(maze.cells))
    problem: Problem = find_named(submission, name)(maze)
    return problem


def _cost(cost: object) -> PlainNumber:
    return as_number(cost, "A successor's cost")


def _triples(successors: object) -> Iterator[Sequence[Any]]:
    if type(successors) is not list and not isinstance(successors, Iterable):
        raise WrongResult(f"The successors are {describe(successors)}. Return a list of them.")
    for one in successors:
        if not (isinstance(one, _SEQUENCES) and len(one) == 3 and isinstance(one[1], str)):
            raise WrongResult(
                f"A successor is {describe(one)}. Each must be (state, action, cost), "
                "with an action such as 'North'."
            )
        yield one
