"""Ask for a path to the closest dot, and for the size of a state space."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import astuple

from grader.api import WorldSize
from grader.authoring import Request, Submission, WrongResult, allow_recursion, as_number
from grader.search.common.worker import as_plan
from grader.worlds.food import FoodProblem
from grader.worlds.maze import Maze

MAX_COUNT = 10**1000
Choices = Annotated[int, Meta(ge=1, le=1_000_000)]
Items = Annotated[int, Meta(ge=0, le=1000)]
Digits = Annotated[str, Meta(pattern=r"\A[0-9]{1,1000}\Z")]


class World(Struct, frozen=True):
    positions: Choices
    headings: Choices = 1
    ghosts: tuple[Choices, ...] = ()
    dots: Items = 0
    capsules: Items = 0


class ClosestDot(Request, frozen=True):
    layout: str

    def answer(self, submission: Submission) -> list[str] | None:
        maze = Maze(self.layout)
        allow_recursion(len(maze.cells))
        result = submission.find("problems", "path_to_closest_dot")(FoodProblem(maze))
        return as_plan(result, lambda item: item in maze.cells)


class CountStates(Request, frozen=True):
    """The counts come as digits, since a count can outgrow the numbers of JSON."""

    functions: list[str]
    world: World

    def answer(self, submission: Submission) -> list[Digits]:
        return [self._count(submission, function) for function in self.functions]

    def _count(self, submission: Submission, function: str) -> str:
        count = submission.find("problems", function)(WorldSize(*astuple(self.world)))
        as_number(count, f"The result of {function}")
        if not 0 <= count < MAX_COUNT or count % 1:
            raise WrongResult(f"The result of {function} is no count: it must be a whole number.")
        return str(int(count))
