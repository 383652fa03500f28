"""Right answers in plain loops and lists, for other programs to edit."""


def reflex_agent(state, random):
    moves = state.maze.moves(state.position)
    safe = [move for move in moves if move[1] not in state.ghosts] or moves
    tasty = [move for move in safe if move[1] in state.food]
    return random.choice(tasty or safe)[0]


def planning_agent(state, random):
    queue, seen = [(state, [])], {state}
    while queue:
        here, plan = queue.pop(0)
        if here.won:
            return plan[0]
        for action in reversed(here.actions()):
            after = here.after(action)
            if after not in seen and not after.lost:
                seen.add(after)
                queue.append((after, [*plan, action]))
    return random.choice([a for a in state.actions() if not state.after(a).lost] or state.actions())
