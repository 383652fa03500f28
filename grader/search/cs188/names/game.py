"""`game`: directions, moves and grids."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, ClassVar

from grader.worlds.maze import DIRECTIONS

_COMPASS = ("North", "West", "South", "East")


def _turned(quarters: int) -> dict[str, str]:
    turns = {name: _COMPASS[(n + quarters) % 4] for n, name in enumerate(_COMPASS)}
    return {**turns, "Stop": "Stop"}


class Directions:
    NORTH, WEST, SOUTH, EAST = _COMPASS
    STOP = "Stop"
    LEFT = _turned(1)
    REVERSE = _turned(2)
    RIGHT = _turned(3)


class Agent:
    def __init__(self, index: int = 0) -> None:
        self.index = index


class Grid:
    """Booleans, indexed [x][y] from the bottom left."""

    def __init__(self, width: int, height: int, initialValue: bool = False) -> None:
        self.width = width
        self.height = height
        self.data = [[initialValue] * height for _ in range(width)]
        self._listed: list[Any] = [None, None, []]
        """The latest `asList` of this grid or a copy: its key, the data and the cells."""

    def __getitem__(self, x: int) -> list[bool]:
        return self.data[x]

    def __setitem__(self, x: int, column: list[bool]) -> None:
        self.data[x] = column

    def __iter__(self) -> Iterator[list[bool]]:
        return iter(self.data)

    def __eq__(self, other: object) -> bool:
        return self.data == getattr(other, "data", None)

    def __hash__(self) -> int:
        return hash(tuple(map(tuple, self.data)))

    def __str__(self) -> str:
        rows = reversed(list(zip(*self.data, strict=False)))
        return "\n".join("".join(str(cell)[0] for cell in row) for row in rows)

    def shallowCopy(self) -> "Grid":
        twin = object.__new__(Grid)
        twin.width = self.width
        twin.height = self.height
        twin.data = self.data
        twin._listed = self._listed
        return twin

    def copy(self) -> "Grid":
        twin = self.shallowCopy()
        twin.data = [[*column] for column in self.data]
        return twin

    deepCopy = copy

    def count(self, item: bool = True) -> int:
        return sum(column.count(item) for column in self.data)

    def asList(self, key: bool = True) -> list[tuple[int, int]]:
        listed = self._listed
        if listed[0] is not key or listed[1] != self.data:
            cells = [
                (x, y)
                for x, column in enumerate(self.data)
                if key in column
                for y, cell in enumerate(column)
                if cell == key
            ]
            listed[:] = key, self.copy().data, cells
        return list(listed[2])


class Actions:
    _directions: ClassVar[dict[str, tuple[int, int]]] = {**DIRECTIONS, "Stop": (0, 0)}
    _directionsAsList = _directions.items()

    @staticmethod
    @lru_cache(typed=True)  # Every expansion asks four times.
    def directionToVector(direction: str, speed: float = 1.0) -> tuple[float, float]:
        vector = Actions._directions[direction]
        return vector[0] * speed, vector[1] * speed

    @staticmethod
    def vectorToDirection(vector: Sequence[float]) -> str:
        dx, dy = vector
        if dy:
            if dy > 0:
                return "North"
            return "South"
        if dx > 0:
            return "East"
        if dx:
            return "West"
        return "Stop"

    @staticmethod
    def reverseDirection(action: str) -> str:
        return Directions.REVERSE.get(action, action)

    @staticmethod
    def getSuccessor(position: Sequence[float], action: str) -> tuple[float, float]:
        dx, dy = Actions.directionToVector(action)
        return position[0] + dx, position[1] + dy

    @staticmethod
    def getLegalNeighbors(position: Sequence[float], walls: Any) -> list[tuple[int, int]]:
        """The cell itself is among them."""
        x, y = (int(coordinate + 0.5) for coordinate in position)
        cells = [(x + dx, y + dy) for dx, dy in Actions._directions.values()]
        inside = [(x, y) for x, y in cells if 0 <= x < walls.width and 0 <= y < walls.height]
        return [(x, y) for x, y in inside if not walls[x][y]]
