"""The reference's problem on one maze, as a table that a submission's can be walked beside."""

from grader.api import Position
from grader.search.common.tours import Moves, Table
from grader.search.common.walk_worker import Tabulated
from grader.worlds.maze import Maze


class ReferenceProblem:
    """It has the methods of a `Tour`. A state is a number, in the order in which they were found."""

    start = 0

    def __init__(self, maze: Maze, found: Tabulated) -> None:
        self.maze = maze
        self._rows = found.walk
        self._cells = found.cells
        self._moves = [[(action, to) for action, _, to in row or ()] for row in found.walk]
        self._costs = [{action: float(cost) for action, cost, _ in row or ()} for row in found.walk]

    def __len__(self) -> int:
        return len(self._rows)

    def is_goal(self, state: int) -> bool:
        return self._rows[state] is None

    def moves(self, state: int) -> Moves:
        return self._moves[state]

    def costs(self, state: int) -> dict[str, float]:
        return self._costs[state]

    def position(self, state: int) -> Position:
        return self.maze.cells[self._cells[state]]

    def remaining(self, state: int) -> list[Position]:
        """A state is opaque, so it is not known what is left."""
        return []

    def priced(self, table: Table, stride: int = 1) -> Table:
        """Give a complete table, of states or of pairs, this problem's costs in place of 1."""
        every = [cost for row in self._costs for cost in row.values()]
        if set(every) <= {1}:
            return table
        costs = {state: self._costs[state // stride] for state in table.moves}
        positive = sorted(cost for cost in every if cost) or [1]
        return table.with_costs(costs, usual_cost=positive[len(positive) // 2])
