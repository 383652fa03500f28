from dataclasses import dataclass

from grader.api import Successor
from programs.catalog import bug, correct


class Visits:
    """A right problem, for the others to vary. `view` gives (position, corners left)."""

    def __init__(self, maze):
        self.maze, self.corners = maze, frozenset(maze.corners)

    def start_state(self):
        return self.step((None, frozenset()), self.maze.start)

    def step(self, state, cell):
        return cell, state[1] | (self.corners & {cell})

    def is_goal(self, state):
        return not self.view(state)[1]

    def successors(self, state):
        moves = self.maze.moves(self.view(state)[0])
        return [Successor(self.step(state, cell), action, 1) for action, cell in moves]

    def view(self, state):
        return state[0], self.corners.difference(state[1])


@correct("corners")
class Bitmask(Visits):
    def start_state(self):
        return self.step((0, 0, 0), self.maze.start)

    def step(self, state, cell):
        return *cell, state[2] | sum(1 << n for n, c in enumerate(self.maze.corners) if c == cell)

    def view(self, state):
        return state[:2], {c for n, c in enumerate(self.maze.corners) if not state[2] >> n & 1}


@correct("corners")
class OrderedHistory(Visits):
    def step(self, state, cell):
        fresh = cell in self.corners and cell not in state[1]
        return cell, (*state[1], *[cell] * fresh)


@correct("corners")
class MarksOnLeaving(Visits):
    def step(self, state, cell):
        return cell, state[1] | (self.corners & {state[0]})

    def view(self, state):
        return state[0], self.corners - state[1] - {state[0]}


@correct("corners")
class FrozenDataclass(Visits):
    @dataclass(frozen=True)
    class Place:
        cell: tuple
        left: frozenset

    def start_state(self):
        return self.Place(self.maze.start, self.corners - {self.maze.start})

    def successors(self, state):
        moves = sorted(self.maze.moves(state.cell))
        return [(self.Place(cell, state.left - {cell}), action, 1.0) for action, cell in moves]

    def view(self, state):
        return state.cell, state.left


@bug("corners", "corner_closed")
class ForbidsReentry(Visits):
    def successors(self, state):
        return [move for move in super().successors(state) if move.state[0] not in state[1]]


@bug("corners")
class SkipsACorner(Visits):
    def is_goal(self, state):
        return all(corner in state[1] for corner in self.maze.corners[1:])


@bug("corners", "start_corner", points=2.7)
class IgnoresStartingCorner(Visits):
    def start_state(self):
        return self.maze.start, frozenset()


@bug("corners")
class CountsRepeatVisits(Visits):
    def step(self, state, cell):
        return cell, (*state[1], *self.corners & {cell})

    def is_goal(self, state):
        return len(state[1]) == 4


@bug("corners")
class TogglesCorners(Visits):
    def step(self, state, cell):
        return cell, state[1] ^ (self.corners & {cell})


@bug("corners")
class VisitsKeptOnTheProblem(Visits):
    def start_state(self):
        self.visited = set()
        return self.step(None, self.maze.start)

    def step(self, state, cell):
        self.visited |= self.corners & {cell}
        return cell, frozenset(self.visited)


@bug("corners")
class CountsItsSteps(Visits):
    def start_state(self):
        return self.maze.start, self.corners & {self.maze.start}, 0

    def step(self, state, cell):
        return *super().step(state, cell), state[2] + 1


@bug("corners")
class UnhashableState(Visits):
    def step(self, state, cell):
        return cell, sorted({*state[1], *self.corners & {cell}})


@bug("corners")
class CornersAreFree(Visits):
    def successors(self, state):
        moves = super().successors(state)
        return [move._replace(cost=int(move.state[0] not in self.corners)) for move in moves]


@bug("corners", "state_kept")
class CornersKeptOnTheClass(Visits):
    def __init__(self, maze):
        self.maze = maze
        type(self).corners = getattr(self, "corners", frozenset(maze.corners))


@bug("corners", "late_corner")
class CountsACornerOneMoveLate(Visits):
    def start_state(self):
        return self.maze.start, frozenset()

    def step(self, state, cell):
        return cell, state[1] | (self.corners & {state[0]})
