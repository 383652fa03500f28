"""Right answers that make other choices than the plain ones, wherever the rules allow."""

from fractions import Fraction
from functools import partial


def misplaced_tiles(state, puzzle):
    return float(sum(state.index(tile) != n for n, tile in enumerate(puzzle.goal) if tile))


def manhattan_distance(state, puzzle):
    homes = {tile: divmod(n, puzzle.width) for n, tile in enumerate(puzzle.goal)}
    pairs = [(divmod(n, puzzle.width), homes[tile]) for n, tile in enumerate(state) if tile]
    return Fraction(sum(abs(a[0] - b[0]) + abs(a[1] - b[1]) for a, b in pairs))


def greatest(heuristics, state, problem):
    return sorted(h(state, problem) for h in heuristics)[-1]


def max_heuristic(heuristics):
    return partial(greatest, tuple(heuristics))


def dominance_witness(a, b, states, problem):
    worst = min(states, key=lambda state: a(state, problem) - b(state, problem))
    return worst if a(worst, problem) < b(worst, problem) else None
