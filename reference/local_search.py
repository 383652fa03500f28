"""Local searches. Each yields where it is, so that a caller can watch it or stop it.

States are hashable, can be ordered with `<`, and may be falsy, like 0.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, count
from random import Random

from grader.api import Landscape, Queens, Schedule, State


def hill_climbing(
    landscape: Landscape, start: State, sideways: int, random: Random
) -> Iterator[State]:
    """Steepest ascent. Ties fall at random, or it would pace between two states of a shoulder."""
    current, level_moves = start, 0
    yield current
    while True:
        neighbours = landscape.neighbours(current)
        random.shuffle(neighbours)
        best = max(neighbours, key=landscape.value)
        if landscape.value(best) > landscape.value(current):
            level_moves = 0
        elif landscape.value(best) == landscape.value(current) and level_moves < sideways:
            level_moves += 1
        else:
            return
        current = best
        yield current


def stochastic_hill_climbing(landscape: Landscape, start: State, random: Random) -> Iterator[State]:
    """Any move uphill."""
    current = start
    while True:
        yield current
        height = landscape.value(current)
        uphill = [
            state for state in landscape.neighbours(current) if landscape.value(state) > height
        ]
        if not uphill:
            return
        current = random.choice(uphill)


def random_restart_hill_climbing(
    landscape: Landscape, draw: Callable[[], State], climbs: int, random: Random
) -> Iterator[State]:
    """Some start lies on the slope of the highest hill, so enough climbs will find it."""
    best = None
    for _ in range(climbs):
        *_, top = hill_climbing(landscape, draw(), 0, random)
        if best is None or landscape.value(top) > landscape.value(best):
            best = top
        yield best


def simulated_annealing(
    landscape: Landscape, start: State, schedule: Schedule, random: Random
) -> Iterator[State]:
    """A move downhill gets less likely as it gets steeper, and as the temperature falls."""
    current = start
    for t in count(1):
        yield current
        temperature = schedule(t)
        if temperature == 0:
            return
        neighbour = random.choice(landscape.neighbours(current))
        delta = landscape.value(neighbour) - landscape.value(current)
        if delta > 0 or random.random() < math.exp(delta / temperature):
            current = neighbour


def pooled(landscape: Landscape, beam: Sequence[State]) -> list[State]:
    return list(dict.fromkeys(n for state in beam for n in landscape.neighbours(state)))


def local_beam_search(
    landscape: Landscape, starts: Sequence[State], rounds: int, random: Random
) -> Iterator[list[State]]:
    """One pool, so that a state with good neighbours can take over the whole beam."""
    beam = list(starts)
    yield beam
    for _ in range(rounds):
        beam = sorted(pooled(landscape, beam), key=landscape.value, reverse=True)[: len(starts)]
        yield beam


def stochastic_beam_search(
    landscape: Landscape, starts: Sequence[State], rounds: int, random: Random
) -> Iterator[list[State]]:
    """Chance keeps the beam from crowding onto one hill."""
    beam = list(starts)
    yield beam
    for _ in range(rounds):
        pool = pooled(landscape, beam)
        beam = random.choices(pool, [landscape.value(state) for state in pool], k=len(starts))
        yield beam


def fitness(board: Queens) -> int:
    """Two queens attack when their rows differ by 0, or by as much as their columns."""
    pairs = combinations(enumerate(board), 2)
    return sum(abs(row - other) not in (0, right - left) for (left, row), (right, other) in pairs)


def select(population: Sequence[Queens], fitnesses: Sequence[float], random: Random) -> Queens:
    return random.choices(population, fitnesses if any(fitnesses) else None)[0]


def crossover(mother: Queens, father: Queens, cut: int) -> tuple[Queens, Queens]:
    return mother[:cut] + father[cut:], father[:cut] + mother[cut:]


def mutate(board: Queens, rate: float, random: Random) -> Queens:
    return tuple(random.randint(1, 8) if random.random() < rate else row for row in board)


def genetic_algorithm(
    population: Sequence[Queens], rate: float, generations: int, random: Random
) -> Iterator[list[Queens]]:
    """One child for each pair of parents."""
    yield list(population)
    for _ in range(generations):
        fitnesses = [fitness(board) for board in population]
        children = []
        for _ in population:
            mother = select(population, fitnesses, random)
            father = select(population, fitnesses, random)
            child, _ = crossover(mother, father, random.randint(1, 7))
            children.append(mutate(child, rate, random))
        population = children
        yield children
