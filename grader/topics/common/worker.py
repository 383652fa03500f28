"""What the workers of several topics share: watched problems, plans, walks, and runs of yields."""

import random as global_random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice, zip_longest
from random import Random
from typing import Annotated, Any, NamedTuple

from msgspec import Meta, Struct

from grader.api import Position, Problem, State, Successor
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
from grader.worlds.maze import DIRECTIONS, Maze
from grader.worlds.spec import Key, World

MAX_GROUP = 1000
_SEQUENCES = (tuple, list)

Trials = Annotated[int, Meta(ge=1, le=20_000)]
Group = Annotated[tuple[Annotated[int, Meta(ge=0, le=10**9)], ...], Meta(max_length=MAX_GROUP)]
"""The numbers of the states in one yield."""
Runs = list[tuple[tuple[Group, ...], Trials]]
"""Each distinct run, as its yields, and how many trials gave it."""
WatchedRuns = tuple[Runs, bool, bool]
"""With them: whether the global generator was used, and whether any generator was seeded."""
Row = list[tuple[str, PlainNumber, int]] | None
Walk = list[Row]
"""For each of the submission's states: None at a goal, else (action, cost, next state)s."""
CORNERS = "problems.CornersProblem"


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

    def __dir__(self) -> list[str]:
        """A student sees these names after an AttributeError."""
        return [name for name in super().__dir__() if name != "unwatched"]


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


class WalkOn(Request, frozen=True):
    """The next states of a walk that is too long for one reply."""

    limit: int

    def answer(self, submission: Submission) -> Walk:
        return [*islice(_unsent[0], self.limit)]


def _rows(submission: Submission, problem: Problem, states: list[State]) -> Iterator[Row]:
    """`states` holds the start, and grows as others are found."""
    identity, is_goal, successors = submission.identity, problem.is_goal, problem.successors
    numbers = {identity(states[0]): 0}
    for state in states:
        if is_goal(state):
            yield None
            continue
        row: list[tuple[str, PlainNumber, int]] = []
        for child, action, cost in _triples(successors(state)):
            number = numbers.setdefault(identity(child), len(states))
            if number == len(states):
                states.append(child)
            row.append((action, cost if type(cost) is int and cost == 1 else _cost(cost), number))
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
    pairs, seen = [(0, 0)], {(0, 0)}
    for a, b in pairs:
        ours, theirs = sorted(first[a] or ()), sorted(second[b] or ())
        same_moves = [move[:2] for move in ours] == [move[:2] for move in theirs]
        if not same_moves or (first[a] is None) != (second[b] is None):
            return False
        fresh = {(x[2], y[2]) for x, y in zip(ours, theirs, strict=True)} - seen
        seen |= fresh
        pairs += fresh
    return True


def _positions(maze: Maze, walk: Walk, states: list[State]) -> list[Position]:
    """From the part of the states that holds Pacman's cell. Without one, from the actions' names."""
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
            places.setdefault(to, (x + dx, y + dy) if (x + dx, y + dy) in cells else (x, y))
    return [*places.values()]


def _pairs(value: object, depth: int = 3) -> Iterator[Position]:
    """Whole numbers that stand side by side in a state."""
    parts = value if isinstance(value, _SEQUENCES) else [*getattr(value, "__dict__", {}).values()]
    for part, following in zip_longest(parts, parts[1:]):
        if type(part) is int and type(following) is int:
            yield part, following
        elif depth:
            yield from _pairs(part, depth - 1)


class ShowStates(Request, frozen=True):
    """Some states of the problem that was opened last, as Python prints them."""

    states: list[int]

    def answer(self, submission: Submission) -> list[str]:
        texts = (repr(opened[0].state(number)) for number in self.states)
        return ["" if " at 0x" in text else text[:300] for text in texts]  # An address would vary.


class Revisit(Request, frozen=True):
    """Make a new problem, and find some of the walk's states in it again by their actions."""

    layout: str
    ways: list[tuple[int, list[str]]]
    problem: str = CORNERS

    def answer(self, submission: Submission) -> None:
        problem = _problem_on(submission, self.problem, self.layout)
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
            raise WrongResult("A second problem on the same maze gave other successors.")
        states = {number: children[tuple(actions)] for number, actions in self.ways}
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


_seeds: list[object] = []


def _seed_globally(
    *seed: Any, seed_it: Callable[..., None] = global_random.seed, **named: Any
) -> None:
    _seeds.append(seed)
    seed_it(*seed, **named)


class _WatchedRandom(Random):
    def seed(self, *seed: Any, **named: Any) -> None:
        _seeds.append(seed)
        super().seed(*seed, **named)


_WatchedRandom.__name__ = "Random"  # As Python's own error messages should call it.


def watching_chance(runs: Callable[[Random], Runs], seed: int) -> WatchedRuns:
    """Make the runs, and notice where their chance comes from."""
    random, before, usual = _WatchedRandom(seed), global_random.getstate(), global_random.seed
    _seeds.clear()
    global_random.seed = _seed_globally
    try:
        return runs(random), global_random.getstate() != before, bool(_seeds)
    finally:
        global_random.seed = usual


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
