"""Edits of `plain.py` that one case must tell apart: near misses, slips, and unusual right answers."""

from . import source


def edited(edits):
    """`edits` maps each old text to the new."""
    code = source("plain")
    for old, new in edits.items():
        assert code.count(old) == 1, old
        code = code.replace(old, new)
    return code


def closed_by(key):
    return {
        "[(state, [])], {state}": f"[(state, [])], {{(key := lambda s: ({key}))(state)}}",
        "after not in seen": "key(after) not in seen",
        "seen.add(after)": "seen.add(key(after))",
    }


PARENT = "select(population, scores, random)"
MOTHER = {f"mother = {PARENT}": "pass", "children = []": f"children, mother = [], {PARENT}"}
PAIR = {**MOTHER, f"father = {PARENT}": f"father = father if children else {PARENT}"}
CUT = {"random.randrange(1, 8)": "cut", "children = []": "children, cut = [], random.randint(1, 7)"}
CROSS = "crossover(mother, father, random.randrange(1, 8))"
CHILDREN = "[[*mother[:cut], *father[cut:]], [*father[:cut], *mother[cut:]]]"
KEEP = "population[:] = children[: len(population)]"
SCORES = "[fitness(board) for board in population]"
SELECT = "roulette(population, fitnesses, random)"
VALUES = "[landscape.value(state) for state in pool]"
NO_SCARED = closed_by("s.position, s.food, s.capsules, s.ghosts")
STARTS = "for _ in range(climbs):\n        end = list(climb(landscape, draw(), 0))"
DRAWN = (
    "for s in [draw() for _ in range(climbs)][::-1]:\n        end = list(climb(landscape, s, 0))"
)

# Each: the case that catches it, what the message must say, and the edits.
WRONG = {
    "one_mother": ("genetic/loop_new_draws", "share one parent", MOTHER),
    "one_pair": ("genetic/loop_new_draws", "share one parent", PAIR),
    "one_cut": ("genetic/loop_new_draws", "share one cut", CUT),
    "one_child": (
        "genetic/loop_new_draws",
        "share one",
        {KEEP: "population[:] = children[:1] * len(population)"},
    ),
    "keeps_the_lesser_child": (
        "genetic/loop_new_fitness",
        "less fit than every board",
        {CHILDREN: f"sorted({CHILDREN})", CROSS: f"{CROSS}[:1]"},
    ),
    "stops_when_perfect": (
        "genetic/loop_perfect",
        "stops after 1 of its 4",
        {"children = []": "children = []\n        if _ and 28 in scores: return"},
    ),
    "mutates_once": ("genetic/loop_steady_rate", "In generation", {KEEP: f"{KEEP}; rate = 0"}),
    "rate_decays": ("genetic/loop_steady_rate", "In generation", {KEEP: f"{KEEP}; rate /= 2"}),
    "repeats_dropped": (
        "genetic/loop_repeats",
        "like the fittest",
        {SCORES: "[fitness(b) * (b not in population[:n]) for n, b in enumerate(population)]"},
    ),
    "one_new_row": (
        "genetic/mutate_rates",
        "new rows that differ",
        {
            "rows = list(board)": "rows, row = list(board), random.randint(1, 8)",
            "random.randrange(1, 9)": "row",
        },
    ),
    "whole_fitnesses": (
        "genetic/select_fractions",
        "In selection",
        {SELECT: "roulette(population, [*map(int, fitnesses)], random)"},
    ),
    "whole_spin": (
        "genetic/select_fractions",
        "In selection",
        {"random.random() * sum(weights)": "random.randrange(int(sum(weights)))"},
    ),
    "fitness_by_board": (
        "genetic/select_repeats",
        "In selection",
        {SELECT: "roulette([*(d := dict(zip(population, fitnesses)))], d.values(), random)"},
    ),
    "whole_values": ("beam/draw_fractions", "At step 1", {VALUES: f"[*map(int, {VALUES})]"}),
    "bag_of_copies": (
        "beam/draw_fractions",
        "At step 1",
        {
            "roulette(pool, values, random)": "random.choice("
            "[s for s, v in zip(pool, values) for _ in range(int(v))])"
        },
    ),
    "key_lacks_scared": ("agents/planning_scared_upright", "wins in", NO_SCARED),
    "key_lacks_scared_in_order": (
        "agents/planning_scared_time",
        "wins in",
        {**NO_SCARED, "reversed(here.actions())": "here.actions()"},
    ),
    "key_lacks_ghosts": (
        "agents/planning_eaten_ghosts",
        "wins in",
        closed_by("s.position, s.food, s.capsules, s.scared"),
    ),
    "key_has_only_a_flag": (
        "agents/planning_eaten_ghosts",
        "wins in",
        closed_by("s.position, s.food, s.scared > 0"),
    ),
    "uphill_by_value": (
        "hill_climbing/uphill_ties",
        "but the probability is 25.0%",
        {
            "if not higher:": "if not (higher := [*{landscape.value(n): n for n in higher}.values()]):"
        },
    ),
    "twenty_moves": (
        "hill_climbing/long_slope",
        "The climb stops at 20",
        {"used = 0\n    while True:": "used = 0\n    for _ in range(21):"},
    ),
    "hundred_moves_uphill": (
        "hill_climbing/uphill_long_slope",
        "The climb stops at 100",
        {"while True:\n        yield start": "for _ in range(101):\n        yield start"},
    ),
    "starts_in_reverse": ("hill_climbing/restarts", "After climb 2", {STARTS: DRAWN}),
    "nearly_zero": (
        "annealing/nearly_frozen",
        "stops after 0 of its 4",
        {"schedule(t) > 0": "schedule(t) >= 0.01"},
    ),
    "thousand_steps": (
        "annealing/generated",
        "stops after 999 of",
        {"schedule(t) > 0": "schedule(t) > 0 and t < 1000"},
    ),
    "depth_of_parent": (
        "tree_search/cycle",
        "was given 0 as the depth of 'A'",
        {"len(n[2])": "max(len(n[2]) - 1, 0)"},
    ),
    "returns_a_beam": (
        "beam/one_pool",
        "use `yield`",
        {"def stochastic_beam_search(": "local_beam_search = lambda *a: a[1]\ndef other("},
    ),
    "returns_a_population": (
        "genetic/loop_perfect",
        "use `yield`",
        {"def genetic_algorithm(": "genetic_algorithm = lambda *a: a[0]\ndef other("},
    ),
    "returns_a_board": (
        "hill_climbing/queens",
        "use `yield`",
        {"yield from climb(landscape, start, sideways)": "return start"},
    ),
    "returns_state_and_value": (
        "hill_climbing/steepest",
        "use `yield`",
        {"yield from climb(landscape, start, sideways)": "return 1, 1"},
    ),
    "other_spelling": (
        "annealing/cooling",
        "A Landscape has no 'neighbors'. Use `value` or `neighbours`.",
        {"landscape.neighbours(current)": "landscape.neighbors(current)"},
    ),
    "value_of_nothing": (
        "annealing/cooling",
        "TypeError: Landscape.value() missing",
        {"landscape.value(option)": "landscape.value()"},
    ),
    "schedule_of_nothing": (
        "annealing/cooling",
        "TypeError: schedule() missing",
        {"schedule(t) > 0": "schedule() > 0"},
    ),
    "draw_of_something": (
        "hill_climbing/restarts",
        "TypeError: draw() takes",
        {"draw()": "draw(1)"},
    ),
    "priority_of_a_node": (
        "tree_search/cycle",
        "TypeError: priority() missing",
        {"priority(n[0], n[1], len(n[2]))": "priority(n)"},
    ),
    "heuristic_without_problem": (
        "dominance/crossing",
        "TypeError: heuristic() missing",
        {"a(state, problem) <": "a(state) <"},
    ),
}

# Ways to fill a generation that keep the rules.
BREEDERS = {
    "second_child": {CROSS: f"{CROSS}[1:]"},
    "sorted_twins": {
        CHILDREN: f"sorted({CHILDREN})",
        KEEP: "population[:] = random.sample(children, len(population))",
    },
}

# Each: the question, the broken part's cases, and the edits. Its caller fails too.
PARTS = {
    "crossover": ("genetic", "crossover_", {f"return {CHILDREN}": "pass"}),
    "select": ("genetic", "select_", {SELECT: f"[{SELECT}]"}),
    "mutate": ("genetic", "mutate_", {"return rows": "pass"}),
    "hill_climbing": (
        "hill_climbing",
        ("steepest", "plateau", "local_maximum"),
        {
            "yield from climb(landscape, start, sideways)": "return start",
            "climb(landscape, draw(), 0)": "hill_climbing(landscape, draw(), 0, random)",
        },
    ),
}
