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
  - file: heuristics.py
    function: corners_heuristic
    old: sum(manhattan(a, b) for a, b in pairwise((position, *order)))
    new: sum(manhattan(b, a) for a, b in pairwise((position, *order)))
    reason: The distance is the same in both directions.
  - file: heuristics.py
    function: food_heuristic
    old: 'if state.food not in problem.cache:'
    new: 'if True:'
    reason: The cache only saves time. The values are the same.
  - file: heuristics.py
    function: food_heuristic
    old: return min(problem.maze.distance(state.position, dot) for dot in state.food) + tree
    new: return min(problem.maze.distance(dot, state.position) for dot in state.food) + tree
    reason: The distance is the same in both directions.
  - file: heuristics.py
    function: spanning_tree
    old: 'gaps = {dot: maze.distance(first, dot) for dot in others}'
    new: 'gaps = {dot: maze.distance(dot, first) for dot in others}'
    reason: The distance is the same in both directions.
  - file: heuristics.py
    function: spanning_tree
    old: 'gaps = {dot: min(gap, maze.distance(nearest, dot)) for dot, gap in gaps.items()}'
    new: 'gaps = {dot: min(gap, maze.distance(dot, nearest)) for dot, gap in gaps.items()}'
    reason: The distance is the same in both directions.
  - file: heuristics.py
    function: misplaced_tiles
    old: return sum(tile not in (0, due) for tile, due in zip(state, puzzle.goal, strict=True))
    new: return sum(tile not in (0, due) for tile, due in zip(puzzle.goal, state, strict=True))
    reason: It counts the goal's tiles that are missing from their place, which are the same tiles.
  - file: heuristics.py
    function: misplaced_tiles
    old: return sum(tile not in (0, due) for tile, due in zip(state, puzzle.goal, strict=True))
    new: return sum(tile not in (0, due) for tile, due in zip(state, puzzle.goal, strict=False))
    reason: A state and the goal always have the same length.
  - file: problems.py
    function: AnyDotProblem
    old: return [Successor(cell, action, 1) for action, cell in self.maze.moves(state)]
    new: return [Successor(cell, action, 0) for action, cell in self.maze.moves(state)]
    reason: Only breadth-first search uses this problem, and it ignores costs.
  - file: problems.py
    function: AnyDotProblem
    old: return [Successor(cell, action, 1) for action, cell in self.maze.moves(state)]
    new: return [Successor(cell, action, 2) for action, cell in self.maze.moves(state)]
    reason: Only breadth-first search uses this problem, and it ignores costs.
  - file: electives.py
    function: search_in_rounds
    old: 'stack: list[tuple[State, float, Actions]] = [(start, 0, ())]'
    new: 'stack: list[tuple[State, float, Actions]] = [(start, 1, ())]'
    reason: Every g is 1 higher, and so is every bound after a first round that expands nothing.
  - file: electives.py
    function: iterative_deepening_search
    old: 'return search_in_rounds(problem, lambda cost: 1, lambda state: 0)'
    new: 'return search_in_rounds(problem, lambda cost: 2, lambda state: 0)'
    reason: Every depth and every bound is doubled, so the rounds are the same.
  - file: electives.py
    function: iterative_deepening_search
    old: 'return search_in_rounds(problem, lambda cost: 1, lambda state: 0)'
    new: 'return search_in_rounds(problem, lambda cost: 1, lambda state: 1)'
    reason: Every value and every bound is 1 higher, so the rounds are the same.
  - file: electives.py
    function: weighted_astar_search
    old: add(problem.start_state(), 0, ())
    new: add(problem.start_state(), 1, ())
    reason: Every priority is 1 higher, so the order is the same.
  - file: electives.py
    function: bidirectional_search
    old: 'if len(ahead) <= len(behind):'
    new: 'if len(ahead) < len(behind):'
    reason: When the two layers are equally large, either side may go first.
  - file: electives.py
    function: capsule_heuristic
    old: costs = (min(distance(start, a), distance(start, b)) + distance(a, b) for a, b in pairs)
    new: costs = (min(distance(a, start), distance(start, b)) + distance(a, b) for a, b in pairs)
    reason: The distance between two cells is the same in both directions.
  - file: electives.py
    function: capsule_heuristic
    old: costs = (min(distance(start, a), distance(start, b)) + distance(a, b) for a, b in pairs)
    new: costs = (min(distance(start, a), distance(b, start)) + distance(a, b) for a, b in pairs)
    reason: The distance between two cells is the same in both directions.
  - file: electives.py
    function: capsule_heuristic
    old: costs = (min(distance(start, a), distance(start, b)) + distance(a, b) for a, b in pairs)
    new: costs = (min(distance(start, a), distance(start, b)) + distance(b, a) for a, b in pairs)
    reason: The distance between two cells is the same in both directions.
  - file: electives.py
    function: capsule_heuristic
    old: 'if state.powered:'
    new: 'if True:'
    reason: It ignores the capsule, and stays admissible and consistent. Few states come before a capsule, so it is as strong as the top tier asks.
  - file: electives.py
    function: capsule_heuristic
    old: return min(distance(state.position, cell) + eating(cell) for cell in problem.maze.capsules)
    new: return min(distance(state.position, cell) for cell in problem.maze.capsules)
    reason: It is weaker only before a capsule is eaten, and stays admissible and consistent. It still reaches the top tier.
  - file: electives.py
    function: capsule_heuristic
    old: return min(distance(state.position, cell) + eating(cell) for cell in problem.maze.capsules)
    new: return min(distance(cell, state.position) + eating(cell) for cell in problem.maze.capsules)
    reason: The distance between two cells is the same in both directions.
