"""For `grader run`: a search on a sliding puzzle, and its drawings."""

from collections.abc import Sequence
from pathlib import Path
from random import Random

from grader.api import Tiles
from grader.authoring import Scene, around, one_line, side_by_side, wrapped
from grader.search.common.scenes import HERE
from grader.search.common.tiles import scrambled, tiles
from grader.search.graph_search.figures import SearchExample
from grader.search.graph_search.worker import PuzzleData
from grader.worlds.puzzle import Puzzle
from grader.worlds.spec import Key

SCRAMBLE = 150
"""Moves from the goal, for a puzzle that has no board of its own."""


def puzzle_of(case: object, seed: int) -> PuzzleData:
    """Give the case's puzzle, or else the eight-puzzle."""
    goal, start = (tiles(getattr(case, key, "")) for key in ("goal", "board"))
    puzzle = Puzzle(goal or tuple(range(9)), getattr(case, "width", None) or 3)
    board = start or scrambled(puzzle, SCRAMBLE, Random(seed))
    return PuzzleData(puzzle.goal, puzzle.width, board)


def key_of(board: Tiles) -> str:
    return " ".join(map(str, board))


class PuzzleExample(SearchExample):
    """A state is its tiles, with spaces between them."""

    def board(self, state: Key) -> list[str]:
        cells = str(state).split()
        width = self.input["puzzle"]["width"]
        digits = len(str(len(cells) - 1))
        cells[cells.index("0")] = "_"
        shown = [cell.rjust(digits) for cell in cells]
        return [" ".join(shown[n : n + width]) for n in range(0, len(shown), width)]

    def picture(self) -> list[str]:
        puzzle = self.input["puzzle"]
        ends = (("start", puzzle["board"]), ("goal", puzzle["goal"]))
        return side_by_side([[*self.board(key_of(board)), name] for name, board in ends])

    def assets(self) -> Sequence[Path]:
        return *super().assets(), HERE / "boards.js", HERE / "runs.css"

    def place(self, numbers: dict[Key, int]) -> Scene:
        puzzle = self.input["puzzle"]
        numbers[key_of(puzzle["board"])] = 0
        return {"puzzle": {"width": puzzle["width"]}}


class PuzzleAnimation:
    """Each search's latest board, side by side: first the expansions, and then the plans."""

    def __init__(self, runs: Sequence[tuple[str, PuzzleExample]]) -> None:
        self._runs = runs
        self._expansions = max(len(run.trace) for _, run in runs)
        moves = max(0, *(len(run.path) - 1 for _, run in runs))
        self.phases: Sequence[tuple[str, int]] = [("Expansion", self._expansions), ("Move", moves)]

    def frame(self, columns: int, rows: int | None = None, time: int | None = None) -> list[str]:
        if time is None:
            plans = [f"{n}: {around(r.plan, r.bad_action, 8)}" for n, r in self._runs if r.plan]
            lines = [line for plan in plans for line in wrapped(one_line(f"Plan of {plan}"))]
            return [
                *self._runs[0][1].picture(),
                "(An action says where the blank goes.)",
                "",
                *lines,
            ]
        panels = [[one_line(name), *self._panel(run, time)] for name, run in self._runs]
        return [line[:columns] for line in side_by_side(panels)]

    def _panel(self, run: PuzzleExample, time: int) -> list[str]:
        done = min(time, len(run.trace))
        moves = time - self._expansions
        if done:
            state = run.trace[done - 1].state
        else:
            state = key_of(run.input["puzzle"]["board"])
        if run.path and time >= len(run.trace):
            state = run.path[-1]
            if 0 < moves < len(run.path):
                state = run.path[moves]
        return [*run.board(state), f"{done:>7,} expanded"]
