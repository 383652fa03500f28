"""Right answers in plain loops and lists, for other programs to edit."""


def tree_search(problem, priority):
    frontier = [(problem.start_state(), 0, [])]
    while frontier:
        node = min(reversed(frontier), key=lambda n: priority(n[0], n[1], len(n[2])))
        frontier.remove(node)
        state, g, path = node
        if problem.is_goal(state):
            return path
        for child, action, cost in problem.successors(state):
            frontier.append((child, g + cost, [*path, action]))
    return None
