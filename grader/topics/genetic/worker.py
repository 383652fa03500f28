"""Run the genetic operators and their loop many times, and count what they give."""

from random import Random

from grader.authoring import PlainNumber, Request, Submission, as_number
from grader.topics.common.worker import (
    Group,
    Runs,
    counted_runs,
    read_group,
    read_state,
    read_yields,
)
from grader.worlds.landscapes import Chessboard

BOARD = Chessboard()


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
        call, random = submission.find("local_search", self.function), Random(self.seed)
        population, settings = [BOARD.state(board) for board in self.boards], self.settings

        def run() -> tuple[Group, ...]:
            if self.function == "select":
                return ((read_state(BOARD, call(list(population), list(settings), random)),),)
            if self.function == "mutate":
                return ((read_state(BOARD, call(population[0], *settings, random)),),)
            if self.function == "crossover":
                return (read_group(BOARD, call(*population, *settings), "The pair of children"),)
            result = call(list(population), *settings, random)
            return read_yields(result, self.budget, _generation, self.boards)

        return counted_runs(run, self.trials, self.budget)


def _generation(item: object) -> Group:
    return read_group(BOARD, item, "A generation")
