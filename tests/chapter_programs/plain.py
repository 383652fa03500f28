"""The chapter in plain loops and lists. Each bug in `bugs.py` is one edit of this file."""

import math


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


def count_world_states(world):
    total = world.positions * world.headings
    for cells in world.ghosts:
        total *= cells
    return total * 2**world.dots * 2**world.capsules


def count_pathing_states(world):
    return world.positions


def count_eating_states(world):
    return 2**world.dots * world.positions


def misplaced_tiles(state, puzzle):
    return len([n for n, tile in enumerate(state) if tile != 0 and tile != puzzle.goal[n]])


def manhattan_distance(state, puzzle):
    total = 0
    for tile in range(1, len(state)):
        row, column = divmod(state.index(tile), puzzle.width)
        goal_row, goal_column = divmod(puzzle.goal.index(tile), puzzle.width)
        total += abs(row - goal_row) + abs(column - goal_column)
    return total


def max_heuristic(heuristics):
    def combined(state, problem):
        return max([h(state, problem) for h in heuristics])

    return combined


def dominance_witness(a, b, states, problem):
    for state in reversed(states):
        if a(state, problem) < b(state, problem):
            return state
    return None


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
        if random.uniform(0, 1) <= math.exp(delta / schedule(t)):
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


def fitness(board):
    attacks = 0
    for i in range(8):
        for j in range(i):
            attacks += board[i] == board[j] or abs(board[i] - board[j]) == i - j
    return 28 - attacks


def select(population, fitnesses, random):
    return roulette(population, fitnesses, random)


def crossover(mother, father, cut):
    return [[*mother[:cut], *father[cut:]], [*father[:cut], *mother[cut:]]]


def mutate(board, rate, random):
    rows = list(board)
    for column in range(8):
        if random.random() < rate:
            rows[column] = random.randrange(1, 9)
    return rows


def genetic_algorithm(population, rate, generations, random):
    yield population
    for _ in range(generations):
        scores = [fitness(board) for board in population]
        children = []
        while len(children) < len(population):
            mother = select(population, scores, random)
            father = select(population, scores, random)
            for child in crossover(mother, father, random.randrange(1, 8)):
                children.append(mutate(child, rate, random))
        population[:] = children[: len(population)]
        yield population
