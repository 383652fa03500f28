"""Each bug: its name, what its message must say, the edit of `plain.py`, and its diagnosis."""

from typing import NamedTuple

from . import source


class Bug(NamedTuple):
    name: str
    says: str
    old: str
    new: str
    diagnosis: str | None = None

    def code(self):
        plain = source("plain")
        assert plain.count(self.old) == 1
        return plain.replace(self.old, self.new)


EXPAND = "for child, action, cost in problem.successors(state):"
ONCE = "for child, action, cost in vars(problem).setdefault('seen', {}).setdefault(state, "
ONCE += "iter(problem.successors(state)) if state not in problem.seen else ()):"
EARLY = f"{EXPAND}\n            if problem.is_goal(child): return [*path, action]"
BEST = "max(landscape.neighbours(state), key=landscape.value)"
FIRST = "max(landscape.neighbours(state), key=lambda n: "
FIRST += "(v := landscape.value(state), min(landscape.value(n), v + 0.01)))"
ROUNDED = "max(landscape.neighbours(state), key=lambda n: round(landscape.value(n), 2))"
DELTA = "landscape.value(option) - landscape.value(current)"
TOP_K = "sorted(pool_of(landscape, beam), key=landscape.value)[-k:]"
SCORES = "scores = [fitness(board) for board in population]"
PICK = "options[random.randrange(len(options))]"
COIN = "random.random() < rate"
CROSS = "crossover(mother, father, random.randrange(1, 8))"
TRIM = "children[: len(population)]"
CAPSULES = "queue.sort(key=lambda n: len(n[1]) + len(n[0].food) + len(n[0].capsules))"
UNTRIED = "random.choice([n for n in options if t == 1 or n != option] or options)"
ONWARD = "random.choice([n for n in options if t == 1 or n != left] or options); left = current"

BUGS = {
    "tree_search": [
        Bug("closed_set", "no closed set", EXPAND, ONCE),
        Bug("goal_on_insertion", "The search stops at G, out of order", EXPAND, EARLY),
        Bug("step_cost_as_g", "out of order", "g + cost", "cost"),
        Bug("greatest_first", "out of order", "node = min(", "node = max("),
        Bug("never_removes", "cut off", "frontier.remove(node)", "pass"),
        Bug(
            "depth_cap",
            "out of order",
            EXPAND,
            EXPAND.replace("):", ") if len(path) < 100 else ():"),
        ),
        Bug(
            "expansion_cap",
            "still on the frontier",
            "while frontier:",
            "for _ in range(1000):\n        if not frontier: break",
        ),
        Bug(
            "states_in_plan",
            "states instead of actions",
            "[*path, action]))\n    return None",
            "[*path, child]))",
        ),
    ],
    "state_space": [
        Bug("ghosts_added", "count_world_states gives", "total *= cells", "total += cells"),
        Bug("no_capsules", "count_world_states gives", " * 2**world.capsules", ""),
        Bug(
            "dots_counted",
            "count_eating_states gives",
            "return 2**world.dots",
            "return (world.dots + 1)",
        ),
        Bug(
            "heading_kept",
            "count_pathing_states gives",
            "return world.positions",
            "return world.positions * world.headings",
        ),
        Bug(
            "rounded",
            "count_world_states gives",
            "total * 2**world.dots",
            "total * 2.0**world.dots",
        ),
    ],
    "dominance": [
        Bug(
            "blank_misplaced",
            "h = 2, but the true cost h* is 1",
            "tile != 0 and ",
            "",
            "blank_counted",
        ),
        Bug(
            "blank_distance",
            "not admissible",
            "range(1, len(state))",
            "range(len(state))",
            "blank_counted",
        ),
        Bug("fixed_goal", "not admissible", "puzzle.goal.index(tile)", "tile"),
        Bug("rows_only", "must dominate", " + abs(column - goal_column)", ""),
        Bug(
            "last_tile_forgotten",
            "must dominate",
            "range(1, len(state))",
            "range(1, min(len(state), 8))",
        ),
        Bug("sum_for_max", "too high", "max([h(", "sum([h("),
        Bug(
            "max_remembers_states",
            "of a second problem",
            "problem):\n        return max([h(state, problem) for h in heuristics])",
            "problem, known={}):\n        "
            "return known.setdefault(state, max(h(state, problem) for h in heuristics))",
        ),
        Bug(
            "index_as_witness",
            "listed from 3 down to 0",
            "< b(state, problem):\n            return state",
            "< b(state, problem):\n            return states.index(state)",
        ),
        Bug("strict_dominance", "is not below", "a(state, problem) < b", "a(state, problem) <= b"),
        Bug(
            "falsy_witness", "at state 0", "if a(state, problem)", "if state and a(state, problem)"
        ),
    ],
    "agents": [
        Bug(
            "food_before_safety", "into a ghost", "in safe if move[1] in", "in moves if move[1] in"
        ),
        Bug("first_ghost_only", "into a ghost", "not in state.ghosts]", "not in state.ghosts[:1]]"),
        Bug("wanders", "a dot lies one move", "tasty or safe", "safe"),
        Bug(
            "stands_still",
            "'Stop', which is not legal",
            "random.choice(tasty or safe)[0]",
            "'Stop'",
        ),
        Bug("whole_plan", "Return one action", "return plan[0]", "return plan"),
        Bug("depth_first", "wins in", "queue.pop(0)", "queue.pop()"),
        Bug("counts_capsules", "wins in", "while queue:", f"while queue:\n        {CAPSULES}"),
        Bug("depth_cap", "wins in", "and not after.lost", "and not after.lost and len(plan) < 50"),
        Bug("closest_dot", "wins in", "if here.won:", "if len(here.food) < len(state.food):"),
        Bug(
            "fears_scared_ghosts",
            "wins in",
            "and not after.lost",
            "and after.position not in here.ghosts",
        ),
    ],
    "hill_climbing": [
        Bug("first_better", "but the best neighbour is", BEST, FIRST),
        Bug("rounds_values", "the best neighbour is 2 (value 1.0002)", BEST, ROUNDED),
        Bug("no_cap", "does not end", " and used < sideways", ""),
        Bug("cap_off_by_one", "It must stop there", "used < sideways", "used <= sideways"),
        Bug("cap_never_reset", "not used up", "            used = 0", "            pass"),
        Bug(
            "always_first_uphill",
            "but the probability is",
            "int(random.random() * len(higher))",
            "0",
        ),
        Bug("last_climb", "though it had found", "landscape.value(end) >= record", "True"),
        Bug("record_from_zero", "None, which is not a state", "-math.inf", "0"),
        Bug("record_from_a_billion_below", "None, which is not a state", "-math.inf", "-1e9"),
        Bug(
            "floor_under_values",
            "but the best neighbour is",
            BEST,
            BEST.replace("landscape.value", "lambda n: max(landscape.value(n), -1e9)"),
        ),
        Bug(
            "off_the_line",
            "is not a state",
            "yield from climb(landscape, start, sideways)",
            "yield -1",
        ),
    ],
    "annealing": [
        Bug("sign", "but the probability is", DELTA, f"-({DELTA})", "delta_sign"),
        Bug(
            "sign_in_exponent",
            "but the probability is",
            "exp(delta /",
            "exp(abs(delta) /",
            "delta_sign",
        ),
        Bug(
            "only_uphill",
            "but the probability is",
            "random.uniform(0, 1) <=",
            "1 <=",
            "never_downhill",
        ),
        Bug(
            "inverted",
            "but the probability is",
            "if random.uniform(0, 1) <=",
            "if delta > 0 or random.random() >",
            "inverted_test",
        ),
        Bug(
            "times_temperature",
            "but the probability is",
            "delta / schedule(t)",
            "delta * schedule(t)",
        ),
        Bug("never_cools", "At step 2", "delta / schedule(t)", "delta / schedule(1)"),
        Bug(
            "never_warms",
            "At step 2",
            "delta / schedule(t)",
            "delta / min(schedule(1), schedule(t))",
        ),
        Bug("floor_under_t", "At step 1", "delta / schedule(t)", "delta / max(schedule(t), 1e-10)"),
        Bug("never_retries", "but the probability is", PICK, UNTRIED),
        Bug("never_goes_back", "but the probability is", PICK, ONWARD),
        Bug("from_zero", "t = 0", "start, 1", "start, 0"),
        Bug("endless", "does not end", "t += 1", "pass"),
    ],
    "beam": [
        Bug("separate_climbs", "pooled", TOP_K, f"[{BEST} for state in beam]", "separate_climbs"),
        Bug("worst_k", "but drops", "[-k:]", "[:k]"),
        Bug("keeps_parents", "neighbours no state", "pool = set()", "pool = set(beam)"),
        Bug(
            "duplicates",
            "more than once",
            "list(pool)",
            "[n for s in beam for n in landscape.neighbours(s)]",
        ),
        Bug("shrinking_k", "has a size of", "[-k:]", "[-len(beam):]"),
        Bug(
            "draws_from_the_best",
            "but the probability is",
            "pool = pool_of(landscape, beam)",
            f"k = 3 * len(starts); pool = {TOP_K}",
        ),
        Bug(
            "uniform",
            "but the probability is",
            "roulette(pool, values, random)",
            "random.choice(pool)",
            "uniform_selection",
        ),
        Bug(
            "one_draw",
            "but the probability is",
            "random) for _ in starts]",
            "random)] * len(starts)",
        ),
    ],
    "genetic": [
        Bug("counts_attacks", "4 attack and 24 do not", "28 - attacks", "attacks"),
        Bug("one_diagonal", "fitness gives", "abs(board[i] - board[j])", "board[i] - board[j]"),
        Bug(
            "uniform",
            "but the probability is",
            "roulette(population, fitnesses, random)",
            "random.choice(population)",
            "uniform_selection",
        ),
        Bug(
            "twins",
            "gives 32748552 and 24752411",
            "[*father[:cut], *mother[cut:]]",
            "[*mother[:cut], *father[cut:]]",
        ),
        Bug(
            "one_column",
            "With mutation",
            "for column in range(8)",
            "for column in [random.randrange(8)]",
        ),
        Bug("rows_from_zero", "each from 1 to 8", "random.randrange(1, 9)", "random.randrange(8)"),
        Bug(
            "never_row_eight", "moves to row 8", "random.randrange(1, 9)", "random.randrange(1, 8)"
        ),
        Bug(
            "uniform_parents",
            "like the fittest",
            SCORES,
            "scores = [1] * len(population)",
            "uniform_selection",
        ),
        Bug(
            "stale_fitness",
            "can be selected from generation 1",
            SCORES,
            f"{SCORES} if _ == 0 else scores",
        ),
        Bug("short_cuts", "cut after column 7", "random.randrange(1, 8)", "random.randrange(1, 7)"),
        Bug("cut_from_zero", "cut anywhere", "random.randrange(1, 8)", "random.randrange(8)"),
        Bug("grows", "has a size of", "children[: len(population)]", "children"),
        Bug("no_mutation", "With mutation", "mutate(child, rate, random))", "child)"),
        Bug(
            "trims_the_least_fit",
            "less fit than every board",
            TRIM,
            "sorted(children, key=fitness)[-len(population) :]",
        ),
        Bug(
            "sometimes_copies",
            "cut anywhere",
            CROSS,
            f"{CROSS} if random.random() < 0.9 else (mother, father)",
        ),
        Bug("one_child_twice", "all the children are equal", CROSS, f"{CROSS}[:1] * 2"),
        Bug(
            "fitness_of_first_entry",
            "In selection",
            "roulette(population, fitnesses, random)",
            "roulette(population, [fitnesses[population.index(b)] for b in population], random)",
        ),
        Bug("percent_rounded_down", "rate of 0.0049", COIN, "random.randint(1, 100) <= 100 * rate"),
        Bug("percent_rounded_up", "rate of 0.0001", COIN, "random.randrange(100) < 100 * rate"),
        Bug(
            "rows_never_repeat",
            "the same new row",
            "rows[column] = random.randrange(1, 9)",
            "rows[column] = random.choice([*{*range(1, 9)} - {*rows[:column]}])",
        ),
    ],
}
