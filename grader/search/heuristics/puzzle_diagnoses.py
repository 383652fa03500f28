"""Known misconceptions about the heuristics of a sliding puzzle."""

from collections.abc import Callable, Iterator

from grader.authoring import Diagnosis
from grader.search.heuristics.puzzle_rules import Values
from grader.worlds.puzzle import Puzzle

Gap = Callable[[int, int], float]
"""What a tile adds to a heuristic, from the rows and the columns between it and its place."""

BLANK = Diagnosis(
    "blank_counted",
    "The values are those that you get by counting the blank as a tile. One move shifts a tile and "
    "the blank together, so counting both overestimates.",
)
FIXED_GOAL = Diagnosis(
    "fixed_goal",
    "Your values are right for a goal with the tiles in order, but this puzzle has another goal. "
    "Look up the place of each tile in `puzzle.goal`.",
)
WRONG_WIDTH = Diagnosis(
    "wrong_width",
    "Your values are right for a board of another width. The cell with index n is in row "
    "`n // puzzle.width` and in column `n % puzzle.width`.",
)
EIGHT_TILES = Diagnosis(
    "eight_tiles",
    "Your values count only a part of the board, as if it had 8 tiles in 9 cells. This board is "
    "larger. Use `len(state)` for the number of cells.",
)
ONE_DIRECTION = Diagnosis(
    "one_direction",
    "Your values count only the rows, or only the columns, between a tile and its place. Add both.",
)
IN_PLACE = Diagnosis(
    "placed_counted",
    "Your values count the tiles that are in their place. Count those that are not.",
)


def puzzle_mistake(puzzle: Puzzle, function: str, got: Values) -> Diagnosis | None:
    """The mistake that gives exactly these values, if only one does."""
    found = {said for said, values in _mistaken(puzzle, function, got) if values == got}
    if len(found) == 1:
        return found.pop()
    return None


def _mistaken(puzzle: Puzzle, function: str, boards: Values) -> Iterator[tuple[Diagnosis, Values]]:
    size = len(puzzle.goal)
    counting = function == "misplaced_tiles"

    def usual(rows: float, columns: float) -> float:
        if counting:
            return rows + columns > 0
        return rows + columns

    def values(
        gap: Gap = usual,
        goal: tuple[int, ...] = puzzle.goal,
        width: int = puzzle.width,
        tiles: range = range(1, size),
        cells: int = size,
    ) -> Values:
        def term(cell: int, home: int) -> float:
            return gap(abs(cell // width - home // width), abs(cell % width - home % width))

        return {
            board: sum(term(n, goal.index(t)) for n, t in enumerate(board[:cells]) if t in tiles)
            for board in boards
        }

    yield BLANK, values(tiles=range(size))
    yield FIXED_GOAL, values(goal=tuple(range(size)))
    yield FIXED_GOAL, values(goal=(*range(1, size), 0))
    yield EIGHT_TILES, values(tiles=range(1, 9))
    yield EIGHT_TILES, values(cells=9)
    if counting:
        yield IN_PLACE, values(lambda rows, columns: rows + columns == 0)
    else:
        yield WRONG_WIDTH, values(width=3)
        yield WRONG_WIDTH, values(width=puzzle.height)
        yield ONE_DIRECTION, values(lambda rows, columns: rows)
        yield ONE_DIRECTION, values(lambda rows, columns: columns)
