"""Run the genetic operators and their loop many times, and count what they give."""

from collections.abc import Iterable
from functools import partial
from itertools import islice
from random import Random

from grader.authoring import (
    PlainNumber,
    Request,
    Submission,
    WrongResult,
    allow_recursion,
    as_number,
    describe,
)
from grader.search.common.run_worker import (
    MAX_DIGITS,
    MAX_GROUP,
    Group,
    Runs,
    WatchedRuns,
    counted_runs,
    read_group,
    read_state,
    read_yields,
    watching_chance,
)
from grader.worlds.landscapes import Chessboard

BOARD = Chessboard()
ROW_ZERO = "which has a queen in row 0"


class Fitness(Request, frozen=True):
    boards: tuple[int, ...]

    def answer(self, submission: Submission) -> list[PlainNumber]:
        fitness = submission.find("local_search", "fitness")
        return [as_number(fitness(BOARD.state(board)), "The fitness") for board in self.boards]


class Breed(Request, frozen=True):
    """An operator's result is sent as a run of one yield."""

    function: str
    boards: tuple[int, ...]
    settings: tuple[int | float, ...]
    """The function's own parameters: the fitnesses, the cut, the rate or the generations."""
    seed: int
    trials: int
    budget: int

    def answer(self, submission: Submission) -> WatchedRuns:
        return watching_chance(partial(self._runs, submission), self.seed)

    def _runs(self, submission: Submission, random: Random) -> Runs:
        call = submission.find("local_search", self.function)
        population = [BOARD.state(board) for board in self.boards]
        settings = self.settings

        def run() -> tuple[Group, ...]:
            if self.function == "select":
                return ((read_state(BOARD, call(list(population), list(settings), random)),),)
            if self.function == "mutate":
                return ((_mutant(call(population[0], *settings, random)),),)
            if self.function == "crossover":
                return (_children(call(*population, *settings)),)
            result = call(list(population), *settings, random)
            return read_yields(result, self.budget, _generation, self.boards)

        allow_recursion(self.budget)
        return counted_runs(run, self.trials, self.budget)


def _children(result: object) -> Group:
    wanted = "It must return two children, and each is a board of 8 numbers."
    if not isinstance(result, Iterable):
        raise WrongResult(f"crossover returns {describe(result)}. {wanted}")
    if isinstance(result, tuple | list) and result and isinstance(result[0], int):
        raise WrongResult(f"crossover returns {describe(result)}, which is not a pair. {wanted}")
    return tuple(map(_child, islice(result, MAX_GROUP)))


def _child(board: object) -> int:
    """Rows of the wrong length are sent too, so that they can be drawn."""
    if isinstance(board, tuple | list) and 0 < len(board) <= MAX_DIGITS:
        rows = [row for row in board if type(row) is int and 1 <= row <= BOARD.size]
        if len(rows) == len(board):
            return int("".join(map(str, rows)))
    return read_state(BOARD, board, "The pair of children holds")


def _mutant(board: object) -> int:
    if isinstance(board, tuple | list) and len(board) == BOARD.size and 0 in board:
        raise WrongResult(
            f"mutate returns {board!r:.60}, {ROW_ZERO}. A board is 8 rows, each from 1 to 8."
        )
    return read_state(BOARD, board)


def _generation(item: object) -> Group:
    return read_group(BOARD, item, "A generation")
