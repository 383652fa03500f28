"""Ask a submission's heuristics for their values."""

from collections.abc import Sequence
from functools import cache

from grader.api import FoodState, Heuristic, Position, Tiles
from grader.authoring import (
    PlainNumber,
    Request,
    Submission,
    WrongResult,
    allow_recursion,
    as_number,
    describe,
    named,
)
from grader.search.common.walk_worker import Opened, Revisit, opened
from grader.search.common.worker import find_named
from grader.worlds.food import FoodProblem
from grader.worlds.maze import Maze
from grader.worlds.puzzle import Puzzle

Tables = Sequence[Sequence[float]]
"""For each heuristic, its value at the states 0, 1, 2, ..."""


class OpenFood(Request, frozen=True):
    """Make a new food problem. Its states have the numbers that a `Tour` gives them."""

    layout: str

    def answer(self, submission: Submission) -> None:
        maze = Maze(self.layout)
        allow_recursion(len(maze.cells))
        dots = sorted(maze.food)
        cells = maze.cells

        @cache
        def food(mask: int) -> frozenset[Position]:
            return frozenset(dot for n, dot in enumerate(dots) if mask >> n & 1)

        def state(number: int) -> FoodState:
            mask, cell = divmod(number, len(cells))
            return FoodState(cells[cell], food(mask))

        opened[:] = [Opened(FoodProblem(maze), state)]


class Estimates(Request, frozen=True):
    """A heuristic's values at some states of the problem that was opened last."""

    states: list[int]
    function: str = "food_heuristic"
    food: OpenFood | None = None
    revisit: Revisit | None = None
    """With either, a new problem is opened first. That spares a request for each input."""

    def answer(self, submission: Submission) -> list[PlainNumber]:
        if opening := self.food or self.revisit:
            opening.answer(submission)
        heuristic = find_named(submission, self.function, "heuristics")
        [(problem, state)] = opened
        what = "The heuristic's value"
        return [as_number(heuristic(state(number), problem), what) for number in self.states]


class PuzzleValues(Request, frozen=True):
    function: str
    goal: Tiles
    width: int
    states: list[Tiles]

    def answer(self, submission: Submission) -> list[PlainNumber]:
        heuristic = submission.find("heuristics", self.function)
        puzzle = Puzzle(self.goal, self.width)
        what = f"The result of {self.function}"
        return [as_number(heuristic(state, puzzle), what) for state in self.states]


class Maximum(Request, frozen=True):
    """At every state of one problem, and then of a second, where all values are 1 higher."""

    tables: Tables

    def answer(self, submission: Submission) -> list[PlainNumber]:
        problems = (object(), object())
        states = range(len(self.tables[0]))
        heuristics = [_looked_up(table, *problems) for table in self.tables]
        combined = submission.find("heuristics", "max_heuristic")(heuristics)
        if not callable(combined):
            raise WrongResult(
                f"max_heuristic returns {describe(combined)}. Return a function of (state, problem)."
            )
        return [
            as_number(combined(s, problem), "The maximum") for problem in problems for s in states
        ]


class Witnesses(Request, frozen=True):
    tables: Tables
    pairs: list[tuple[int, int]]
    states: list[int]

    def answer(self, submission: Submission) -> list[int | None]:
        find = submission.find("heuristics", "dominance_witness")
        problem = object()
        found = []
        for pair in self.pairs:
            state = find(
                *(_looked_up(self.tables[n], problem) for n in pair), [*self.states], problem
            )
            if state is not None and (type(state) is not int or state not in self.states):
                raise WrongResult(
                    f"dominance_witness returns {describe(state)}. Return one of `states`, or None."
                )
            found.append(state)
        return found


def _looked_up(table: Sequence[float], *problems: object) -> Heuristic:
    @named
    def heuristic(state: int, problem: object) -> float:
        if problem not in problems:
            raise WrongResult(f"A heuristic was given {describe(problem)} in place of the problem.")
        return table[state] + problems.index(problem)

    return heuristic
