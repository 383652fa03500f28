"""Boards of queens. A board is a number with a digit for each column, which is its queen's row."""

from functools import lru_cache
from itertools import combinations
from random import Random


def random_board(random: Random, size: int = 8) -> int:
    return int("".join(random.choices("123456789"[:size], k=size)))


@lru_cache(maxsize=4096)
def attacking_pairs(board: int) -> int:
    """Count the pairs of queens that share a row or a diagonal."""
    pairs = combinations(enumerate(map(int, str(board))), 2)
    return sum(abs(a - b) in (0, y - x) for (x, a), (y, b) in pairs)
