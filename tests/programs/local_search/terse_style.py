"""Right answers that make other choices than the plain ones, wherever the rules allow."""

import heapq
import random as shared
from itertools import chain, count, takewhile


def hill_climbing(landscape, start, sideways, random):
    value, path = landscape.value, [start]
    while True:
        best = max(landscape.neighbours(path[-1]), key=lambda n: (value(n), random.getrandbits(8)))
        level = [state for state in path if value(state) == value(best)]
        if value(best) < value(path[-1]) or len(level) > sideways:
            return [list(state) if isinstance(state, tuple) else state for state in path]
        path.append(best)


def stochastic_hill_climbing(landscape, start, random):
    yield start
    neighbours = landscape.neighbours(start)
    shared.shuffle(neighbours)
    for neighbour in neighbours:
        if landscape.value(neighbour) > landscape.value(start):
            yield from stochastic_hill_climbing(landscape, neighbour, random)
            return


def random_restart_hill_climbing(landscape, draw, climbs, random):
    ends = [hill_climbing(landscape, s, 0, random)[-1] for s in [draw() for _ in range(climbs)]]
    for n in range(climbs):
        yield max(random.sample(ends[: n + 1], n + 1), key=landscape.value)


def simulated_annealing(landscape, start, schedule, random):
    yield start
    for temperature in takewhile(bool, map(schedule, count(1))):
        [other] = random.sample(landscape.neighbours(start), 1)
        if landscape.value(start) - landscape.value(other) <= temperature * random.expovariate(1):
            start = other
        yield start


def local_beam_search(landscape, starts, rounds, random):
    yield (beam := set(starts))
    for _ in range(rounds):
        pool = set(chain.from_iterable(map(landscape.neighbours, beam)))
        beam = heapq.nlargest(
            len(starts), pool, key=lambda s: (landscape.value(s), random.random())
        )
        yield frozenset(beam)


def stochastic_beam_search(landscape, starts, rounds, random):
    yield (beam := tuple(starts))
    for _ in range(rounds):
        pool = set(chain.from_iterable(map(landscape.neighbours, beam)))
        yield (
            beam := tuple(
                min(pool, key=lambda s: random.expovariate(landscape.value(s))) for _ in beam
            )
        )
