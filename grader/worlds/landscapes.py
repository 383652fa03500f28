"""Landscapes for local search. Each gives its states numbers, by which the grader knows them."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from grader.api import Queens

_UNORDERED = (set, frozenset, dict)


class Line:
    """States are the places 0, 1, 2, ... and neighbours lie up to `reach` places away.

    >>> Line([3, 1, 4, 1]).neighbours(1)
    [0, 2]
    """

    def __init__(self, values: Sequence[float], reach: int = 1) -> None:
        self._values = values
        self._reach = reach
        self._places = {place: place for place in range(len(values))}
        self._around: dict[int, list[int]] = {}

    def value(self, state: int) -> float:
        try:  # A search asks this more often than anything else, so it is spared a call.
            return self._values[self._places[state]]
        except (KeyError, TypeError):
            raise _no_state(state) from None

    def neighbours(self, state: int) -> list[int]:
        try:
            return self._around[state].copy()
        except (KeyError, TypeError):
            pass
        here = self.number(state)
        last = min(here + self._reach, len(self._values) - 1)
        self._around[here] = [*range(max(here - self._reach, 0), here), *range(here + 1, last + 1)]
        return self._around[here].copy()

    def number(self, state: Any) -> int:
        try:
            return self._places[state]
        except (KeyError, TypeError):
            raise _no_state(state) from None

    def state(self, number: int) -> int:
        return self.number(number)


def _no_state(value: object) -> ValueError:
    return ValueError(f"{value!r} is not a state of this landscape")


class Chessboard:
    """One queen in each column. A move takes one queen to another row of her column.

    The value is how many rows and diagonals hold a queen: 3 × size when no two share a line.
    """

    def __init__(self, size: int = 8) -> None:
        self.size = size
        self._digits = {row: str(row) for row in range(1, size + 1)}
        self._number = lru_cache(maxsize=4096)(self._digits_of)

    def value(self, state: Queens) -> float:
        rising = set()
        falling = set()
        for column, row in enumerate(state):
            rising.add(row - column)
            falling.add(row + column)
        return len(set(state)) + len(rising) + len(falling)

    def neighbours(self, state: Queens) -> list[Queens]:
        return [
            (*state[:column], row, *state[column + 1 :])
            for column in range(self.size)
            for row in self._digits
            if row != state[column]
        ]

    def number(self, state: Any) -> int:
        """The rows, as the digits of one number."""
        try:
            if len(state) == self.size:
                if type(state) is tuple:
                    return self._number(state)
                if not isinstance(state, _UNORDERED):
                    return self._number(tuple(state))
        except (KeyError, TypeError):
            pass
        raise ValueError(f"{state!r} is not {self.size} rows, each from 1 to {self.size}")

    def _digits_of(self, rows: Queens) -> int:
        return int("".join([self._digits[row] for row in rows]))

    def state(self, number: int) -> Queens:
        rows = tuple(map(int, str(number)))
        self.number(rows)
        return rows


def build_landscape(values: Sequence[float], reach: int, queens: int | None) -> Line | Chessboard:
    if queens:
        return Chessboard(queens)
    return Line(values, reach)
