"""Misplaced tiles and Manhattan distance, on one sliding puzzle."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from random import Random
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from grader.api import Tiles
from grader.authoring import Check, Invalid, Session, Verdict, Violation, number
from grader.topics.common.run_figures import Board, BoardsExample
from grader.topics.common.seeded import SEEDS, ask_numbers
from grader.topics.heuristics import puzzle_rules
from grader.topics.heuristics.diagnoses import BLANK
from grader.topics.heuristics.worker import PuzzleValues
from grader.worlds.puzzle import Puzzle


class PuzzleCheck(Check, frozen=True, kw_only=True):
    goal: str
    width: Annotated[int, Meta(ge=2, le=5)]
    board: str = ""
    states: Annotated[int, Meta(ge=1, le=100_000)] = puzzle_rules.NEAREST
    seed: Annotated[int, Meta(ge=0, le=10**15)] | None = None

    EXAMPLE = BoardsExample

    def functions(self) -> Sequence[str]:
        return [f"heuristics.{function}" for function in puzzle_rules.MEANINGS]

    def prepared(self, layouts: Path) -> Check:
        if sorted(self.goal) != list("0123456789"[: len(self.goal)]) or len(self.goal) > 10:
            raise Invalid("Write `goal` as the digits from 0 up, each once, like 012345.", "goal")
        if len(self.goal) % self.width or len(self.goal) < 2 * self.width:
            raise Invalid("The tiles must fill two or more rows of this `width`.", "width")
        if self.board and sorted(self.board) != sorted(self.goal):
            raise Invalid("`board` must hold the same digits as `goal`.", "board")
        if self.board and "states" in self.as_data():
            raise Invalid("Give the case either a `board` or `states`, and not both.", "states")
        return self

    @cached_property
    def puzzle(self) -> Puzzle:
        return Puzzle(tuple(map(int, self.goal)), self.width)

    @cached_property
    def asked(self) -> list[Tiles]:
        if not self.board:
            return puzzle_rules.sample(self.puzzle, self.states, Random(self.seed or 0))
        board = tuple(map(int, self.board))
        return [board, *(to for to, _, _ in self.puzzle.successors(board))]

    @cached_property
    def due(self) -> dict[str, puzzle_rules.Values]:
        return puzzle_rules.due(self.puzzle, self.asked)

    def generated(self, random: Random) -> Sequence[Check]:
        if self.states <= puzzle_rules.NEAREST or self.seed is not None:
            return ()
        return [replace(self, seed=random.randrange(SEEDS))]

    def judge(self, session: Session) -> Verdict:
        got = {function: self._values(session, function) for function in puzzle_rules.MEANINGS}
        if not (violation := next(puzzle_rules.violations(self.puzzle, got, self.due), None)):
            return Verdict()
        h = got[violation.function]
        boards = [
            Board("puzzle", [*s], self.width, f"h = {number(h[s])}") for s in violation.states
        ]
        boards.append(Board("puzzle", [*self.puzzle.goal], self.width, "goal"))
        verdict = Verdict.failed(
            Violation(violation.rule, violation.message), BoardsExample(boards=boards)
        )
        with_blank = puzzle_rules.due(self.puzzle, self.asked, blank=True)[violation.function]
        if len(h) >= 100 and h == with_blank:
            verdict.diagnosis = BLANK
        return verdict

    def _values(self, session: Session, function: str) -> puzzle_rules.Values:
        request = PuzzleValues(function, self.puzzle.goal, self.width, self.asked)
        values = ask_numbers(session, request, len(self.asked))
        return dict(zip(self.asked, values, strict=True))
