from programs.catalog import bug, correct, edited

from . import plain_style, terse_style

SCORES = "scores = [fitness(board) for board in population]"
COIN = "random.random() < rate"
CROSS = "crossover(mother, father, random.randrange(1, 8))"
TRIM = "children[: len(population)]"
PARENT = "select(population, scores, random)"
MOTHER = {f"mother = {PARENT}": "pass", "children = []": f"children, mother = [], {PARENT}"}
PAIR = {**MOTHER, f"father = {PARENT}": f"father = father if children else {PARENT}"}
CUT = {"random.randrange(1, 8)": "cut", "children = []": "children, cut = [], random.randint(1, 7)"}
CHILDREN = "[[*mother[:cut], *father[cut:]], [*father[:cut], *mother[cut:]]]"
KEEP = "population[:] = children[: len(population)]"
FITNESSES = "[fitness(board) for board in population]"
SELECT = "roulette(population, fitnesses, random)"
LOOPS = ("loop_new_draws", "loop_new_fitness", "loop_parents", "loop_repeats")


@correct("genetic")
def plain():
    return edited(plain_style)


@correct("genetic")
def terse():
    return edited(terse_style)


@correct("genetic", cases=LOOPS)
def second_child():
    return edited(plain_style, {CROSS: f"{CROSS}[1:]"})


@correct("genetic", cases=LOOPS)
def sorted_twins():
    return edited(
        plain_style,
        {
            CHILDREN: f"sorted({CHILDREN})",
            KEEP: "population[:] = random.sample(children, len(population))",
        },
    )


@bug("genetic", "counts_attacks", says="4 attack and 24 do not", points=0)
def counts_attacks():
    return edited(plain_style, {"28 - attacks": "attacks"})


@bug("genetic", "one_diagonal", says="fitness gives", points=0)
def one_diagonal():
    return edited(plain_style, {"abs(board[i] - board[j])": "board[i] - board[j]"})


@bug("genetic", "uniform_selection", says="but the probability is", points=0)
def uniform():
    return edited(plain_style, {SELECT: "random.choice(population)"})


@bug("genetic", "same_child_twice", says="gives 32748552 and 24752411", points=0)
def twins():
    return edited(plain_style, {"[*father[:cut], *mother[cut:]]": "[*mother[:cut], *father[cut:]]"})


@bug("genetic", "one_column", says="With mutation", points=0)
def one_column():
    return edited(plain_style, {"for column in range(8)": "for column in [random.randrange(8)]"})


@bug("genetic", "row_zero", says="each from 1 to 8", points=0)
def rows_from_zero():
    return edited(plain_style, {"random.randrange(1, 9)": "random.randrange(8)"})


@bug("genetic", "never_row_eight", says="moves to row 8", points=0)
def never_row_eight():
    return edited(plain_style, {"random.randrange(1, 9)": "random.randrange(1, 8)"})


@bug("genetic", "uniform_selection", says="like the fittest", points=0)
def uniform_parents():
    return edited(plain_style, {SCORES: "scores = [1] * len(population)"})


@bug("genetic", says="can be selected from generation 1", points=0)
def stale_fitness():
    return edited(plain_style, {SCORES: f"{SCORES} if _ == 0 else scores"})


@bug("genetic", says="changes parent after column 7", points=0)
def short_cuts():
    return edited(plain_style, {"random.randrange(1, 8)": "random.randrange(1, 7)"})


@bug("genetic", says="mix of two different parents", points=0)
def cut_from_zero():
    return edited(plain_style, {"random.randrange(1, 8)": "random.randrange(8)"})


@bug("genetic", says="has a size of", points=0)
def grows():
    return edited(plain_style, {"children[: len(population)]": "children"})


@bug("genetic", "no_mutation", says="With mutation", points=0)
def no_mutation():
    return edited(plain_style, {"mutate(child, rate, random))": "child)"})


@bug("genetic", says="less fit than every board", points=0)
def trims_the_least_fit():
    return edited(plain_style, {TRIM: "sorted(children, key=fitness)[-len(population) :]"})


@bug("genetic", says="mix of two different parents", points=0)
def sometimes_copies():
    return edited(plain_style, {CROSS: f"{CROSS} if random.random() < 0.9 else (mother, father)"})


@bug("genetic", says="all the children are equal", points=0)
def one_child_twice():
    return edited(plain_style, {CROSS: f"{CROSS}[:1] * 2"})


@bug("genetic", says="In selection", points=0)
def fitness_of_first_entry():
    return edited(
        plain_style,
        {
            SELECT: "roulette(population, [fitnesses[population.index(b)] for b in population], "
            "random)"
        },
    )


@bug("genetic", says="rate of 0.0049", points=0)
def percent_rounded_down():
    return edited(plain_style, {COIN: "random.randint(1, 100) <= 100 * rate"})


@bug("genetic", says="rate of 0.0001", points=0)
def percent_rounded_up():
    return edited(plain_style, {COIN: "random.randrange(100) < 100 * rate"})


@bug("genetic", says="the same new row", points=0)
def rows_never_repeat():
    return edited(
        plain_style,
        {"random.randrange(1, 9)": "random.choice([*{*range(1, 9)} - {*rows[:column]}])"},
    )


@bug("genetic", says="the same parent", cases=["loop_new_draws"])
def one_mother():
    return edited(plain_style, MOTHER)


@bug("genetic", says="the same parent", cases=["loop_new_draws"])
def one_pair():
    return edited(plain_style, PAIR)


@bug("genetic", says="the same cut", cases=["loop_new_draws"])
def one_cut():
    return edited(plain_style, CUT)


@bug("genetic", says="from the same", cases=["loop_new_draws"])
def one_child():
    return edited(plain_style, {KEEP: "population[:] = children[:1] * len(population)"})


@bug("genetic", says="of the two from its crossover", cases=["loop_new_fitness"])
def keeps_the_lesser_child():
    return edited(plain_style, {CHILDREN: f"sorted({CHILDREN})", CROSS: f"{CROSS}[:1]"})


@bug("genetic", says="stops after 1 of its 4", cases=["loop_perfect"])
def stops_when_perfect():
    return edited(
        plain_style, {"children = []": "children = []\n        if _ and 28 in scores: return"}
    )


@bug("genetic", says="In generation", cases=["loop_steady_rate"])
def mutates_once():
    return edited(plain_style, {KEEP: f"{KEEP}; rate = 0"})


@bug("genetic", says="In generation", cases=["loop_steady_rate"])
def rate_decays():
    return edited(plain_style, {KEEP: f"{KEEP}; rate /= 2"})


@bug("genetic", says="like the fittest", cases=["loop_repeats"])
def repeats_dropped():
    return edited(
        plain_style,
        {FITNESSES: "[fitness(b) * (b not in population[:n]) for n, b in enumerate(population)]"},
    )


@bug("genetic", says="different new rows", cases=["mutate_rates"])
def one_new_row():
    return edited(
        plain_style,
        {
            "rows = list(board)": "rows, row = list(board), random.randint(1, 8)",
            "random.randrange(1, 9)": "row",
        },
    )


@bug("genetic", says="In selection", cases=["select_fractions"])
def whole_fitnesses():
    return edited(plain_style, {SELECT: "roulette(population, [*map(int, fitnesses)], random)"})


@bug("genetic", says="In selection", cases=["select_fractions"])
def whole_spin():
    return edited(
        plain_style, {"random.random() * sum(weights)": "random.randrange(int(sum(weights)))"}
    )


@bug("genetic", says="In selection", cases=["select_repeats"])
def fitness_by_board():
    return edited(
        plain_style,
        {SELECT: "roulette([*(d := dict(zip(population, fitnesses)))], d.values(), random)"},
    )


@bug("genetic", says="use `yield`", cases=["loop_perfect"])
def returns_a_population():
    return edited(
        plain_style, {"def genetic_algorithm(": "genetic_algorithm = lambda *a: a[0]\ndef other("}
    )


@bug("genetic", featured=("crossover_",), caller="loop")
def broken_crossover():
    return edited(plain_style, {f"return {CHILDREN}": "pass"})


@bug("genetic", featured=("select_",), caller="loop")
def broken_select():
    return edited(plain_style, {SELECT: f"[{SELECT}]"})


@bug("genetic", featured=("mutate_",), caller="loop")
def broken_mutate():
    return edited(plain_style, {"return rows": "pass"})


@bug("genetic", cases=["loop_generated"], says="is the fitter of the two")
def fitter_twin_last():
    return edited(
        plain_style,
        {
            CROSS: f"sorted({CROSS}, "
            "key=fitness if len(children) == len(population) - 1 else len)[::-1]"
        },
    )


@bug("genetic", "elitism", cases=["loop_generated"])
def elitism():
    return edited(plain_style, {"children = []": "children = [max(population, key=fitness)]"})


@bug("genetic", "own_limit", cases=["loop_generated"])
def thousand_generations():
    return edited(plain_style, {"range(generations)": "range(min(generations, 1000))"})


@bug("genetic", cases=["loop_generated"])
def hundred_boards():
    return edited(plain_style, {TRIM: "children[: min(len(population), 100)]"})


@bug("genetic", says="like the fittest", cases=["loop_parents"])
def flat_fitness():
    return edited(plain_style, {"28 - attacks": "28"})


@bug("genetic", "pairs_twice", cases=["fitness_generated"])
def pairs_twice():
    return edited(plain_style, {"28 - attacks": "28 - 2 * attacks"})


@bug("genetic", "rows_unchecked", cases=["fitness_generated"])
def rows_unchecked():
    return edited(plain_style, {"board[i] == board[j] or ": ""})


@bug("genetic", "diagonals_unchecked", cases=["fitness_generated"])
def only_rows():
    return edited(plain_style, {" or abs(board[i] - board[j]) == i - j": ""})


@bug("genetic", "always_fittest", cases=["select_generated"])
def always_fittest():
    return edited(plain_style, {SELECT: "population[fitnesses.index(max(fitnesses))]"})


@bug("genetic", cases=["select_generated"])
def smoothed_fitness():
    return edited(
        plain_style, {SELECT: "roulette(population, [f + 1e-9 for f in fitnesses], random)"}
    )


@bug("genetic", "cut_off_by_one", cases=["crossover_generated"])
def cut_too_late():
    return edited(plain_style, {"return [[": "cut += 1\n    return [["})


@bug("genetic", "inverted_rate", cases=["mutate_generated"])
def inverted_rate():
    return edited(plain_style, {COIN: "random.random() > rate"})


@bug("genetic", cases=["mutate_generated"])
def rate_three_percent_low():
    return edited(plain_style, {COIN: "random.random() < 0.97 * rate"})
