"""The boards of a sliding puzzle: as a case writes them, and at random."""

import re
from random import Random

from grader.api import Tiles
from grader.worlds.puzzle import Puzzle


def scrambled(puzzle: Puzzle, moves: int, random: Random) -> Tiles:
    """The board after a random walk from the goal, so it can be solved."""
    board = [*puzzle.goal]
    width = puzzle.width
    blank = board.index(0)
    for step in random.choices((-width, width, -1, 1), k=moves):
        to = blank + step
        if 0 <= to < len(board) and (abs(step) == width or to // width == blank // width):
            board[blank] = board[to]
            board[to] = 0
            blank = to
    return tuple(board)


def tiles(text: str) -> Tiles:
    """Read digits, or numbers with spaces or commas between them. Other text gives no tiles."""
    words = text.replace(",", " ").split()
    if len(words) == 1:
        words = [*words[0]]
    if all(re.fullmatch("[0-9]{1,2}", w) for w in words):
        return tuple(map(int, words))
    return ()


def written(board: Tiles) -> str:
    if len(board) <= 10:
        return "".join(map(str, board))
    return " ".join(map(str, board))
