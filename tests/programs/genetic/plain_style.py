"""Right answers in plain loops and lists, for other programs to edit."""


def roulette(items, weights, random):
    spin = random.random() * sum(weights)
    for item, weight in zip(items, weights, strict=True):
        spin -= weight
        if spin < 0:
            return item
    return random.choice(items)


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
