"""The chapter with other tie-breaks, other containers and other uses of the random generator."""

import heapq
import math
import random as shared
from fractions import Fraction
from functools import cache, partial
from itertools import chain, count, permutations, takewhile


def tree_search(problem, priority):
    heap = [(0, shared.random(), problem.start_state(), 0, ())]
    while heap:
        *_, state, g, path = heapq.heappop(heap)
        children = problem.successors(state)
        if problem.is_goal(state):
            return path
        for s in reversed(children):
            rank = priority(s.state, g + s.cost, len(path) + 1)
            heapq.heappush(heap, (rank, shared.random(), s.state, g + s.cost, (*path, s.action)))
    return None


def count_world_states(world):
    return math.prod([count_eating_states(world), world.headings, *world.ghosts]) << world.capsules


def count_pathing_states(world):
    return float(world.positions)


def count_eating_states(world):
    return world.positions * sum(math.comb(world.dots, left) for left in range(world.dots + 1))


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
