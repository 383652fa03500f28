"""A correct searchAgents.py in the manner of CS188. Its corners states hold lists."""

import pacman
import search
from game import Actions, Agent, Directions


def steps(position, walls):
    for action in (Directions.NORTH, Directions.SOUTH, Directions.EAST, Directions.WEST):
        dx, dy = Actions.directionToVector(action)
        x, y = int(position[0] + dx), int(position[1] + dy)
        if not walls[x][y]:
            yield (x, y), action


class Walk:
    def __init__(self, walls, start, goals):
        self.walls, self.start, self.goals = walls, start, goals

    def getStartState(self):
        return self.start

    def isGoalState(self, state):
        return state in self.goals

    def getSuccessors(self, state):
        return [(cell, action, 1) for cell, action in steps(state, self.walls)]


def mazeDistance(a, b, gameState):
    return len(search.bfs(Walk(gameState.getWalls(), a, [b])))


class CornersProblem:
    def __init__(self, gameState: pacman.GameState):
        self.gameState, self.walls = gameState, gameState.getWalls()
        self.corners = [
            (x, y) for x in (1, self.walls.width - 2) for y in (1, self.walls.height - 2)
        ]

    def getStartState(self):
        return self.gameState.getPacmanPosition(), list(self.corners)

    def isGoalState(self, state):
        return not state[1]

    def getSuccessors(self, state):
        return [
            ((cell, [corner for corner in state[1] if corner != cell]), action, 1)
            for cell, action in steps(state[0], self.walls)
        ]


def cornersHeuristic(state, problem):
    position, left = state
    left.sort(key=lambda corner: mazeDistance(position, corner, problem.gameState))
    return mazeDistance(position, left[-1], problem.gameState) if left else 0


class FoodSearchProblem:
    def __init__(self, gameState):
        self.startingGameState = gameState


def foodHeuristic(state, problem):
    position, food = state
    return max(
        [0] + [mazeDistance(position, dot, problem.startingGameState) for dot in food.asList()]
    )


class ClosestDotSearchAgent(Agent):
    def findPathToClosestDot(self, gameState):
        dots = gameState.getFood().asList()
        return search.bfs(Walk(gameState.getWalls(), gameState.getPacmanPosition(), dots))
