"""The sliding puzzle, of any width and height."""

from grader.api import Successor, Tiles


class Puzzle:
    """Slide tiles into the blank until they lie as in `goal`. An action says where the blank goes.

    >>> Puzzle((0, 1, 2, 3), width=2).successors((0, 1, 2, 3))[0]
    Successor(state=(2, 1, 0, 3), action='Down', cost=1)
    """

    def __init__(self, goal: Tiles, width: int, start: Tiles | None = None) -> None:
        self.goal = goal
        self.width = width
        self.height = len(goal) // width
        self.start = start or goal

    def start_state(self) -> Tiles:
        return self.start

    def is_goal(self, state: Tiles) -> bool:
        return state == self.goal

    def successors(self, state: Tiles) -> list[Successor]:
        blank = state.index(0)
        row, column = divmod(blank, self.width)
        moves = (
            ("Up", -self.width, row > 0),
            ("Down", self.width, row < self.height - 1),
            ("Left", -1, column > 0),
            ("Right", 1, column < self.width - 1),
        )
        return [
            Successor(_slid(state, blank, blank + step), action, 1)
            for action, step, possible in moves
            if possible
        ]


def _slid(state: Tiles, blank: int, cell: int) -> Tiles:
    tiles = list(state)
    tiles[blank] = tiles[cell]
    tiles[cell] = 0
    return tuple(tiles)
