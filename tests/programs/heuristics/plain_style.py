"""Right answers in plain loops and lists, for other programs to edit."""


def misplaced_tiles(state, puzzle):
    return len([n for n, tile in enumerate(state) if tile != 0 and tile != puzzle.goal[n]])


def manhattan_distance(state, puzzle):
    total = 0
    for tile in range(1, len(state)):
        row, column = divmod(state.index(tile), puzzle.width)
        goal_row, goal_column = divmod(puzzle.goal.index(tile), puzzle.width)
        total += abs(row - goal_row) + abs(column - goal_column)
    return total


def max_heuristic(heuristics):
    def combined(state, problem):
        return max([h(state, problem) for h in heuristics])

    return combined


def dominance_witness(a, b, states, problem):
    for state in reversed(states):
        if a(state, problem) < b(state, problem):
            return state
    return None
