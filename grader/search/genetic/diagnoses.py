"""Known misconceptions about the genetic algorithm.

One small failure fits many mistakes. So the function is run on some more inputs, and a
misconception is named only if it explains them all.
"""

from collections import Counter
from collections.abc import Callable
from itertools import combinations
from random import Random

from grader.authoring import Diagnosis, Session, Verdict, replace
from grader.search.common.frequencies import CLOSE, misfits
from grader.search.common.run_check import OWN_LIMIT, RunCheck, only
from grader.search.common.runs import UNIFORM
from grader.search.common.seeded import ask_numbers
from grader.search.genetic import inputs, mutation_counts, rules
from grader.search.genetic.rules import PAIRS
from grader.search.genetic.worker import ROW_ZERO, Fitness

ATTACKS = Diagnosis(
    "counts_attacks",
    "Your code counts the pairs that attack each other. Count the pairs that do not.",
)
TWICE = Diagnosis(
    "pairs_twice",
    "Your code counts each pair of queens twice, once as (a, b) and once as (b, a).",
)
ONE_DIAGONAL = Diagnosis(
    "one_diagonal",
    "Your code checks only one of the two diagonal directions. Two queens share a diagonal if "
    "abs(difference of their rows) equals abs(difference of their columns).",
)
NO_ROWS = Diagnosis("rows_unchecked", "Your code does not notice two queens in the same row.")
NO_DIAGONALS = Diagnosis(
    "diagonals_unchecked", "Your code does not notice two queens on the same diagonal."
)
FITTEST = Diagnosis(
    "always_fittest",
    "Your code always returns the fittest board. Every board with a fitness above 0 must have a "
    "chance. For example, random.choices accepts weights.",
)
CUT_OFF = Diagnosis(
    "cut_off_by_one",
    "Your cut is one column away from the right place. `cut` is the number of columns before the "
    "cut, so the two parts of a board are board[:cut] and board[cut:].",
)
SAME_CHILD = Diagnosis(
    "same_child_twice",
    "Your code returns the same child twice. One child begins like the mother and ends like the "
    "father. The other begins like the father and ends like the mother.",
)
FROM_ZERO = Diagnosis(
    "row_zero",
    "Rows are numbered from 1 to 8, and not from 0. random.randrange(8) gives 0 to 7, and "
    "random.randint(0, 8) can give 0 too. Use random.randint(1, 8).",
)
NO_EIGHT = Diagnosis(
    "never_row_eight",
    "No queen ever moves to row 8. random.randrange(1, 8) and range(1, 8) stop at 7. Use "
    "random.randint(1, 8).",
)
ONE_COLUMN = Diagnosis(
    "one_column",
    "Your code changes at most one column of a board. Go through all 8 columns, and decide for "
    "each one separately.",
)
BACKWARDS = Diagnosis(
    "inverted_rate",
    "Your code mutates with probability 1 - rate. A column must mutate if random.random() < rate.",
)
ELITISM = Diagnosis(
    "elitism",
    "Your code copies the fittest board into the next generation. That is called elitism, and "
    "this question does not use it. Every board of a new generation must be a new child.",
)
NO_MUTATION = Diagnosis(
    "no_mutation",
    "Your children are never mutated. `mutate` returns a new board and does not change the old "
    "one, so call it on each child and keep what it returns.",
)


def find(function: str, case: RunCheck, verdict: Verdict, session: Session) -> Diagnosis | None:
    if verdict.rule == "wrong_result" and ROW_ZERO in verdict.message:
        return FROM_ZERO
    if verdict.cause:
        return None
    finders = {"fitness": _fitness, "select": _select, "crossover": _crossover, "mutate": _mutate}
    return finders.get(function, _loop)(replace(case, seed=0), verdict, session)


def _attacks(board: int) -> Counter[int]:
    """How many pairs share a row (0), a rising diagonal (1) and a falling one (-1)."""
    pairs = combinations(enumerate(map(int, str(board))), 2)
    return Counter(s for (x, a), (y, b) in pairs for s in (-1, 0, 1) if b - a == s * (y - x))


def _fitness(case: RunCheck, verdict: Verdict, session: Session) -> Diagnosis | None:
    theories: list[tuple[Diagnosis, Callable[[Counter[int]], int]]] = [
        (ATTACKS, lambda attacks: attacks.total()),
        (TWICE, lambda attacks: PAIRS - 2 * attacks.total()),
        (TWICE, lambda attacks: 2 * (PAIRS - attacks.total())),
        (ONE_DIAGONAL, lambda attacks: PAIRS - attacks[0] - attacks[1]),
        (ONE_DIAGONAL, lambda attacks: PAIRS - attacks[0] - attacks[-1]),
        (NO_ROWS, lambda attacks: PAIRS - attacks[1] - attacks[-1]),
        (NO_DIAGONALS, lambda attacks: PAIRS - attacks[0]),
    ]
    boards = inputs.boards(Random(0), 20)
    values = ask_numbers(session, Fitness(boards), len(boards))
    counted = [*map(_attacks, boards)]
    return only([name for name, theory in theories if values == [*map(theory, counted)]])


def _select(case: RunCheck, verdict: Verdict, session: Session) -> Diagnosis | None:
    boards = inputs.boards(Random(0), 4)
    weights = (2, 12, 1, 5)
    runs = replace(case, boards=boards, fitnesses=weights, trials=1000).runs(session)
    theories = {UNIFORM: (1, 1, 1, 1), FITTEST: (0, 1, 0, 0)}
    counts = {name: rules.selections(runs, boards, due) for name, due in theories.items()}
    return only([name for name in theories if not misfits(counts[name], CLOSE)])


def _crossover(case: RunCheck, verdict: Verdict, session: Session) -> Diagnosis | None:
    a = "12345678"
    b = "87654321"
    cuts = range(2, 7)
    probes = [replace(case, boards=(int(a), int(b)), cut=cut) for cut in cuts]
    got = [sorted(map(str, probe.runs(session)[0][0][0])) for probe in probes]
    due = {cut: sorted([a[:cut] + b[cut:], b[:cut] + a[cut:]]) for cut in rules.CUTS}
    if any(got == [due[cut + shift] for cut in cuts] for shift in (-1, 1)):
        return CUT_OFF
    pairs = zip(got, cuts, strict=True)
    if all(any(two == [child, child] for child in due[cut]) for two, cut in pairs):
        return SAME_CHILD
    return None


def _mutate(case: RunCheck, verdict: Verdict, session: Session) -> Diagnosis | None:
    board = 11223344
    runs = replace(case, boards=(board,), rate=0.75, trials=400).runs(session)
    mutants = rules.boards_at(runs, 0)
    if max(sum(map(str.__ne__, mutant, str(board))) for mutant in mutants) == 1:
        return ONE_COLUMN
    if {*"".join(mutants)} == {*"1234567"}:
        return NO_EIGHT
    ways = (mutation_counts.mutations(runs, 0, (board,), 0.25, n) for n in mutation_counts.DRAWS)
    if any(not misfits(counts, CLOSE) for counts in ways):
        return BACKWARDS
    return None


def _loop(case: RunCheck, verdict: Verdict, session: Session) -> Diagnosis | None:
    boards = (22222223, 15863724, 33333331, 44444441)
    if ask_numbers(session, Fitness(boards), 4) != [*map(rules.peaceful_pairs, boards)]:
        return None  # Whatever the loop does, the mistake is in `fitness`.
    probe = replace(case, boards=boards, generations=1, rate=1, trials=30)
    runs = probe.runs(session)
    if any(len(run) != 2 or len(run[1]) != len(boards) for run, _ in runs):
        return None
    if verdict.rule == "stopped_early":
        step = getattr(verdict.example, "bad_yield", 0)
        if step > 10:
            return OWN_LIMIT
        return None
    if not any(rules.breeding(boards, 0, 1)(run, 1) for run, _ in runs):
        if getattr(case, "rate", 0):
            return NO_MUTATION
        return None
    if all(boards[1] in run[1] for run, _ in runs):
        return ELITISM
    if getattr(case, "rate", 0):
        return None
    runs = replace(probe, rate=0, trials=600).runs(session)
    if misfits(rules.inheritance(runs, 1, uniform=True), CLOSE):
        return None
    return UNIFORM
