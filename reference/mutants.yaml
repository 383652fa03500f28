# Changes to the solutions that leave them right. `grader verify --mutants` skips these.
right:
  - file: local_search.py
    function: hill_climbing
    old: random.shuffle(neighbours)
    new: pass
    reason: It breaks ties by the order of the neighbours, and any tie-break is allowed.
  - file: local_search.py
    function: random_restart_hill_climbing
    old: 'if best is None or landscape.value(top) > landscape.value(best):'
    new: 'if best is None or landscape.value(top) >= landscape.value(best):'
    reason: Of two ends that are equally high, it keeps the later one.
  - file: local_search.py
    function: simulated_annealing
    old: 'if delta > 0 or random.random() < math.exp(delta / temperature):'
    new: 'if delta >= 0 or random.random() < math.exp(delta / temperature):'
    reason: At a delta of 0, the probability is 1 either way.
  - file: local_search.py
    function: simulated_annealing
    old: 'if delta > 0 or random.random() < math.exp(delta / temperature):'
    new: 'if delta > 0 or random.random() <= math.exp(delta / temperature):'
    reason: A random float almost never equals the probability exactly.
  - file: local_search.py
    function: mutate
    old: return tuple(random.randint(1, 8) if random.random() < rate else row for row in board)
    new: return tuple(random.randint(1, 8) if random.random() <= rate else row for row in board)
    reason: A random float almost never equals the rate exactly.
  - file: local_search.py
    function: genetic_algorithm
    old: child, _ = crossover(mother, father, random.randint(1, 7))
    new: child, _ = crossover(father, mother, random.randint(1, 7))
    reason: Both parents are drawn in the same way, so their order changes no probability.
