"""Right answers that make other choices than the plain ones, wherever the rules allow."""

from functools import cache
from itertools import permutations


@cache
def fitness(board):
    pairs = permutations(range(8), 2)
    return sum(board[a] - board[b] not in (0, a - b, b - a) for a, b in pairs) / 2


def select(population, fitnesses, random):
    while True:
        n = random.randrange(len(population))
        if random.random() * max(fitnesses) <= fitnesses[n]:
            return population[n]


def crossover(mother, father, cut):
    return (a[:cut] + b[cut:] for a, b in ((father, mother), (mother, father)))


def mutate(board, rate, random):
    return tuple(
        row if random.random() >= rate else (row + random.randrange(7)) % 8 + 1 for row in board
    )


def genetic_algorithm(population, rate, generations, random):
    yield tuple(population)
    if generations:
        scores = [*map(fitness, population)]
        couples = [[select(population, scores, random) for _ in "ab"] for _ in population]
        children = [next(crossover(*couple, random.choice(range(1, 8)))) for couple in couples]
        mutated = sorted(mutate(child, rate, random) for child in children)
        yield from genetic_algorithm(mutated, rate, generations - 1, random)
