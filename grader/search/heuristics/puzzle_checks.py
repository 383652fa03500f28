"""Misplaced tiles and Manhattan distance, on one sliding puzzle."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice
from pathlib import Path
from random import Random
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from grader.api import Tiles
from grader.authoring import (
    Check,
    Diagnosis,
    Generate,
    Invalid,
    Session,
    Verdict,
    Violation,
    number,
)
from grader.search.common.board_figures import Board, BoardsExample
from grader.search.common.seeded import SEEDS, ask_numbers
from grader.search.common.tiles import scrambled, tiles, written
from grader.search.heuristics import puzzle_rules
from grader.search.heuristics.puzzle_diagnoses import puzzle_mistake
from grader.search.heuristics.worker import PuzzleValues
from grader.worlds.puzzle import Puzzle

MAX_TILES = 25
SHAPES = ((2, 2), (2, 3), (2, 4), (3, 3), (2, 5), (3, 4), (4, 4), (3, 5), (4, 5), (5, 5))


class PuzzleCheck(Check, frozen=True, kw_only=True):
    function: Literal["misplaced_tiles", "manhattan_distance"] | None = None
    """By default, both."""
    goal: str = ""
    width: Annotated[int, Meta(ge=2, le=5)] | None = None
    board: str = ""
    states: Annotated[int, Meta(ge=1, le=100_000)] = puzzle_rules.NEAREST
    seed: Annotated[int, Meta(ge=0, le=10**15)] | None = None
    generate: Generate | None = None

    EXAMPLE = BoardsExample

    @property
    def tested(self) -> list[str]:
        if self.function:
            return [self.function]
        return [*puzzle_rules.MEANINGS]

    def functions(self) -> Sequence[str]:
        return [f"heuristics.{function}" for function in self.tested]

    def prepared(self, layouts: Path) -> Check:
        if self.generate:
            for key in sorted(self.as_data().keys() - {"kind", "function", "generate"}):
                raise Invalid(f"`{key}` has no effect beside `generate`. Remove it.", key)
            return self
        if not (self.goal and self.width):
            raise Invalid("Give the case a `goal` and a `width`, or else `generate`.")
        goal = tiles(self.goal)
        if not 0 < len(goal) <= MAX_TILES or sorted(goal) != [*range(len(goal))]:
            raise Invalid(
                "Write `goal` as the numbers from 0 up, each once, like 012345. If there are more "
                f"than 10, put spaces between them. There can be {MAX_TILES}.",
                "goal",
            )
        if len(goal) % self.width or len(goal) < 2 * self.width:
            raise Invalid("The tiles must fill two or more rows of this `width`.", "width")
        if self.board and sorted(tiles(self.board)) != sorted(goal):
            raise Invalid("`board` must hold the same digits as `goal`.", "board")
        if self.board and "states" in self.as_data():
            raise Invalid("Give the case either a `board` or `states`, and not both.", "states")
        return self

    @cached_property
    def puzzle(self) -> Puzzle:
        assert self.width
        return Puzzle(tiles(self.goal), self.width)

    @cached_property
    def asked(self) -> list[Tiles]:
        if not self.board:
            return puzzle_rules.sample(self.puzzle, self.states, Random(self.seed or 0))
        board = tiles(self.board)
        return [board, *(to for to, _, _ in self.puzzle.successors(board))]

    @cached_property
    def due(self) -> dict[str, puzzle_rules.Values]:
        return puzzle_rules.due(self.puzzle, self.asked)

    def generated(self, random: Random) -> Sequence[Check]:
        if self.generate:
            return [*islice(self._drawn(random, self.generate.count), self.generate.count)]
        if self.states <= puzzle_rules.NEAREST or self.seed is not None:
            return ()
        return [replace(self, seed=random.randrange(SEEDS))]

    def _drawn(self, random: Random, count: int) -> Iterator[Check]:
        """Each goal comes at two widths, which shows a table that is kept from another puzzle."""
        for n in range(0, count, 2):
            shape = SHAPES[len(SHAPES) * n // count]
            size = shape[0] * shape[1]
            goal = tuple(random.sample(range(size), size))
            moves = 10 * size
            if n == 0:  # Next to the goal, too high a value is plainly inadmissible.
                moves = 1
            for width in shape:
                board = scrambled(Puzzle(goal, width), moves, random)
                keys = {"goal": written(goal), "width": width, "board": written(board)}
                yield replace(self, generate=None, **keys)

    def smaller(self) -> Iterator[Check]:
        if self.board:
            for board in islice(puzzle_rules.nearest(self.puzzle), 40):
                yield replace(self, board=written(board))

    def complexity(self) -> tuple[float, ...]:
        if not self.board:
            return (0,)
        return len(self.puzzle.goal), self.due["manhattan_distance"][self.asked[0]]

    def request(self) -> PuzzleValues | None:
        if not self.function:
            return None
        return self._request(self.function, self.asked)

    def judge(self, session: Session) -> Verdict:
        got = {function: self._values(session, function, self.asked) for function in self.tested}
        if not (violation := next(puzzle_rules.violations(self.puzzle, got, self.due), None)):
            return Verdict()
        h = got[violation.function]
        width = self.puzzle.width
        boards = [Board("puzzle", [*s], width, f"h = {number(h[s])}") for s in violation.states]
        boards.append(Board("puzzle", [*self.puzzle.goal], width, "goal"))
        example = BoardsExample(boards=boards)
        due = self.due[violation.function]
        for state in violation.states:
            if h[state] != due[state]:
                example.facts += [("Your h", number(h[state])), ("Expected", number(due[state]))]
        verdict = Verdict.failed(Violation(violation.rule, violation.message), example)
        verdict.evidence = violation.function
        return verdict

    def diagnose(self, verdict: Verdict, session: Session) -> Diagnosis | None:
        if not isinstance(function := verdict.evidence, str):
            return None
        random = Random(0)
        boards = [scrambled(self.puzzle, 5 * n, random) for n in range(60)]
        return puzzle_mistake(self.puzzle, function, self._values(session, function, boards))

    def _request(self, function: str, boards: list[Tiles]) -> PuzzleValues:
        return PuzzleValues(function, self.puzzle.goal, self.puzzle.width, boards)

    def _values(self, session: Session, function: str, boards: list[Tiles]) -> puzzle_rules.Values:
        values = ask_numbers(session, self._request(function, boards), len(boards))
        return dict(zip(boards, values, strict=True))
