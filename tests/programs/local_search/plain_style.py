"""Right answers in plain loops and lists, for other programs to edit."""

import math


def climb(landscape, state, sideways):
    used = 0
    while True:
        yield state
        best = max(landscape.neighbours(state), key=landscape.value)
        if landscape.value(best) > landscape.value(state):
            used = 0
        elif landscape.value(best) == landscape.value(state) and used < sideways:
            used += 1
        else:
            return
        state = best


def hill_climbing(landscape, start, sideways, random):
    yield from climb(landscape, start, sideways)


def stochastic_hill_climbing(landscape, start, random):
    while True:
        yield start
        higher = [
            n for n in landscape.neighbours(start) if landscape.value(n) > landscape.value(start)
        ]
        if not higher:
            return
        start = higher[int(random.random() * len(higher))]


def random_restart_hill_climbing(landscape, draw, climbs, random):
    record, champion = -math.inf, None
    for _ in range(climbs):
        end = list(climb(landscape, draw(), 0))[-1]
        if landscape.value(end) >= record:
            record, champion = landscape.value(end), end
        yield champion


def simulated_annealing(landscape, start, schedule, random):
    current, t = start, 1
    yield current
    while schedule(t) > 0:
        options = landscape.neighbours(current)
        option = options[random.randrange(len(options))]
        delta = landscape.value(option) - landscape.value(current)
        if delta > 0 or random.uniform(0, 1) <= math.exp(delta / schedule(t)):
            current = option
        yield current
        t += 1


def pool_of(landscape, beam):
    pool = set()
    for state in beam:
        pool.update(landscape.neighbours(state))
    return list(pool)


def roulette(items, weights, random):
    spin = random.random() * sum(weights)
    for item, weight in zip(items, weights, strict=True):
        spin -= weight
        if spin < 0:
            return item
    return random.choice(items)


def local_beam_search(landscape, starts, rounds, random):
    beam, k = starts, len(starts)
    yield beam
    for _ in range(rounds):
        beam = sorted(pool_of(landscape, beam), key=landscape.value)[-k:]
        yield beam


def stochastic_beam_search(landscape, starts, rounds, random):
    beam = starts
    for _ in range(rounds + 1):
        yield beam
        pool = pool_of(landscape, beam)
        values = [landscape.value(state) for state in pool]
        beam = [roulette(pool, values, random) for _ in starts]
