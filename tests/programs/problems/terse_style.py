"""Right answers that make other choices than the plain ones, wherever the rules allow."""

import math


def count_world_states(world):
    return math.prod([count_eating_states(world), world.headings, *world.ghosts]) << world.capsules


def count_pathing_states(world):
    return float(world.positions)


def count_eating_states(world):
    return world.positions * sum(math.comb(world.dots, left) for left in range(world.dots + 1))
