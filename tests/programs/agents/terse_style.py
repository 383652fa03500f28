"""Right answers that make other choices than the plain ones, wherever the rules allow."""


def reflex_agent(state, random):
    def score(move):
        cell = move[1]
        danger = min((state.maze.distance(cell, ghost) for ghost in state.ghosts), default=9)
        return 9 if state.scared else min(danger, 2), cell in state.capsules, cell in state.food

    return max(state.maze.moves(state.position), key=score)[0]


def planning_agent(state, random):
    layer, seen = (
        {state.after(a): a for a in random.sample(state.actions(), len(state.actions()))},
        set(),
    )
    fallback = layer[min(layer, key=lambda s: s.lost)]
    while layer and not any(s.won for s in layer):
        seen |= layer.keys()
        onwards = {
            s.after(a): first for s, first in layer.items() if not s.lost for a in s.actions()
        }
        layer = {s: first for s, first in onwards.items() if s not in seen}
    return next((first for s, first in layer.items() if s.won), fallback)
