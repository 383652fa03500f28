from programs.catalog import bug, correct


class Tuples:
    """A state is the position, the dots left and the capsules left."""

    def __init__(self, maze):
        self.maze = maze

    def start_state(self):
        return self.maze.start, self.maze.food, self.maze.capsules

    def is_goal(self, state):
        return not state[1]

    def may_eat(self, capsules):
        return capsules != self.maze.capsules

    def successors(self, state):
        position, food, capsules = state
        return [
            ((cell, food - {cell}, capsules - {cell}), action, 1)
            for action, cell in self.maze.moves(position)
            if cell not in food or self.may_eat(capsules)
        ]


@correct("capsules")
class CapsulesLeft(Tuples):
    pass


@correct("capsules")
class NoDotsUntilACapsule:
    def __init__(self, maze):
        self.maze = maze

    def start_state(self):
        return self.maze.start, None

    def is_goal(self, state):
        return state[1] == ()

    def successors(self, state):
        for action, cell in reversed(self.maze.moves(state[0])):
            if state[1] is not None:
                yield (cell, tuple(dot for dot in state[1] if dot != cell)), action, 1
            elif cell in self.maze.capsules:
                yield (cell, tuple(sorted(self.maze.food))), action, 1
            elif cell not in self.maze.food:
                yield (cell, None), action, 1


@correct("capsules")
class BitMask:
    def __init__(self, maze):
        self.maze = maze
        self.bits = {dot: 2 << n for n, dot in enumerate(maze.food)}
        self.bits |= dict.fromkeys(maze.capsules, 1)

    def start_state(self):
        return (*self.maze.start, 0)

    def is_goal(self, state):
        return state[2] == (2 << len(self.maze.food)) - 1

    def successors(self, state):
        moves = [(a, cell, self.bits.get(cell, 0)) for a, cell in self.maze.moves(state[:2])]
        return [((*c, state[2] | bit), a, 1.0) for a, c, bit in moves if state[2] or bit < 2]


@correct("capsules")
class AllThatWasEaten:
    def __init__(self, maze):
        self.maze = maze

    def start_state(self):
        return frozenset(), self.maze.start

    def is_goal(self, state):
        return state[0] >= self.maze.food

    def successors(self, state):
        eaten, items = state[0], self.maze.food | self.maze.capsules
        moves = [(a, c) for a, c in self.maze.moves(state[1]) if eaten or c not in self.maze.food]
        return [((eaten | ({cell} & items), cell), action, 1) for action, cell in moves]


@bug("capsules")
class DotsAtAnyTime(Tuples):
    def may_eat(self, capsules):
        return True


@bug("capsules")
class NeedsEveryCapsule(Tuples):
    def may_eat(self, capsules):
        return not capsules


@bug("capsules")
class OnlyTheFirstCapsule(Tuples):
    def may_eat(self, capsules):
        return min(self.maze.capsules) not in capsules


@bug("capsules")
class GoalNeedsEveryCapsule(Tuples):
    def is_goal(self, state):
        return not state[1] and not state[2]


@bug("capsules")
class OneDotIsEnough(Tuples):
    def is_goal(self, state):
        return state[1] != self.maze.food
