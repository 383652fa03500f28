"""`pacman`: a game state in which only Pacman moves."""

import copy
from collections.abc import Iterable
from types import SimpleNamespace

from grader.api import Position
from grader.search.cs188.names.game import Actions, Directions, Grid
from grader.worlds.maze import Maze

__all__ = ["Actions", "Directions", "GameState"]


def grid_of(maze: Maze, cells: Iterable[Position]) -> Grid:
    grid = Grid(maze.width, maze.height)
    columns = grid.data
    for x, y in cells:
        columns[x][y] = True
    return grid


class GameState:
    def __init__(self, maze: Maze) -> None:
        self._maze = maze
        self._position = maze.start
        walls = grid_of(maze, maze.walls)
        food = grid_of(maze, maze.food)
        layout = SimpleNamespace(walls=walls, food=food, width=maze.width, height=maze.height)
        self.data = SimpleNamespace(layout=layout, food=food, capsules=sorted(maze.capsules))
        self._walls = walls

    def getWalls(self) -> Grid:
        return self._walls

    def getFood(self) -> Grid:
        food: Grid = self.data.food
        return food

    def getPacmanPosition(self) -> Position:
        return self._position

    def getCapsules(self) -> list[Position]:
        return list(self.data.capsules)

    def getGhostPositions(self) -> list[Position]:
        return []

    def getNumAgents(self) -> int:
        return 1

    def getNumFood(self) -> int:
        return self.getFood().count()

    def hasFood(self, x: int, y: int) -> bool:
        return self.getFood()[x][y]

    def hasWall(self, x: int, y: int) -> bool:
        return self._walls[x][y]

    def isWin(self) -> bool:
        return not self.getNumFood()

    def isLose(self) -> bool:
        return False

    def getLegalActions(self, agentIndex: int = 0) -> list[str]:
        return [action for action, _ in self._maze.moves(self._position)] + [Directions.STOP]

    getLegalPacmanActions = getLegalActions

    def deepCopy(self) -> "GameState":
        twin = copy.copy(self)
        twin.data = SimpleNamespace(**{**vars(self.data), "food": self.getFood().copy()})
        return twin

    def generateSuccessor(self, agentIndex: int, action: str) -> "GameState":
        if action not in self.getLegalActions():
            raise ValueError(f"{action!r} is not a legal move at {self._position}")
        twin = self.deepCopy()
        x, y = twin._position = dict(self._maze.moves(self._position)).get(action, self._position)
        twin.getFood()[x][y] = False
        return twin

    def generatePacmanSuccessor(self, action: str) -> "GameState":
        return self.generateSuccessor(0, action)
