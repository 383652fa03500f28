"""Run the genetic operators and their loop many times, and count what they give."""

from collections.abc import Iterable
from functools import partial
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

    def answer(self, submission: Submission) -> Runs:
        return self.runs(submission, Random(self.seed))

    def runs(self, submission: Submission, random: Random) -> Runs:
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


class WatchBreeding(Request, frozen=True):
    breed: Breed

    def answer(self, submission: Submission) -> WatchedRuns:
        return watching_chance(partial(self.breed.runs, submission), self.breed.seed)


def _children(result: object) -> Group:
    wanted = "It must return two children, and each is a board of 8 numbers."
    if not isinstance(result, Iterable):
        raise WrongResult(f"crossover returns {describe(result)}. {wanted}")
    if isinstance(result, tuple | list) and result and isinstance(result[0], int):
        raise WrongResult(f"crossover returns {describe(result)}, which is not a pair. {wanted}")
    return read_group(BOARD, result, "The pair of children")


def _mutant(board: object) -> int:
    if isinstance(board, tuple | list) and len(board) == BOARD.size and 0 in board:
        raise WrongResult(
            f"mutate returns {board!r:.60}, {ROW_ZERO}. A board is 8 rows, each from 1 to 8."
        )
    return read_state(BOARD, board)


def _generation(item: object) -> Group:
    return read_group(BOARD, item, "A generation")
