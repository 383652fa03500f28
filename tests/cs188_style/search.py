"""A correct search.py in the manner of CS188, with the liberties that its assignment allows."""

import util


def explore(problem, frontier):
    frontier.push((problem.getStartState(), []))
    closed = []
    while not frontier.isEmpty():
        state, plan = frontier.pop()
        if problem.isGoalState(state):
            return plan
        if state not in closed:
            closed.append(state)
            for child, action, _ in problem.getSuccessors(state):
                frontier.push((child, [*plan, action]))
    return util.raiseNotDefined()


def depthFirstSearch(problem):
    return explore(problem, util.Stack())


def breadthFirstSearch(problem):
    return explore(problem, util.Queue())


def uniformCostSearch(problem):
    return aStarSearch(problem, lambda state, problem: 0)


def aStarSearch(problem, heuristic):
    def f(node):
        return problem.getCostOfActions(node[1]) + heuristic(node[0], problem)

    return explore(problem, util.PriorityQueueWithFunction(f))


bfs = breadthFirstSearch
