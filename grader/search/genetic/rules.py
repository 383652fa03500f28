"""Judge the genetic operators and their loop. A board is the string of its queens' rows.

A loop may keep one child of a crossing or both, in any order. So a generation of k boards is worth
only k/2 independent trials, and a shared parent or cut is held only to an upper bound. A child can
always equal a parent, as one board may be drawn twice, so skipped crossings show only in the counts.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import product

from grader.authoring import Violation
from grader.search.common.frequencies import Frequency
from grader.search.common.queens import attacking_pairs
from grader.search.common.run_worker import Group, Runs
from grader.search.common.runs import Rule, judge_length, judge_start

SIZE = 8
PAIRS = 28
CUTS = range(1, SIZE)
ROWS = "12345678"


def is_board(text: str) -> bool:
    return len(text) == SIZE and not text.strip(ROWS)


def peaceful_pairs(board: int) -> int:
    return PAIRS - attacking_pairs(board)


def breeding(population: Group, rate: float, generations: int) -> Rule:
    def rule(run: Sequence[Group], n: int) -> Violation | None:
        if n == 0:
            return judge_start(run, population)
        if (violation := judge_length(run, n, generations, "generation")) or n == len(run):
            return violation
        if len(run[n]) != len(population):
            message = f"Generation {n} has a size of {len(run[n])}. It must be {len(population)}."
            return Violation("population_size", message)
        if rate:
            return None
        if found := strays(run, n):
            return Violation(
                "not_a_child",
                f"Generation {n} holds {found[0]}, which is not a child of two boards that can be "
                f"selected from generation {n - 1}. It cannot come from a mutation either, "
                "because the rate is 0.",
            )
        return None

    return rule


def strays(run: Sequence[Group], n: int) -> list[int]:
    """List the boards of generation `n` that no crossover in the generation before can give."""
    parents = frozenset(run[n - 1])
    return [child for child in run[n] if not _is_child(child, parents)]


@lru_cache(maxsize=4096)
def _is_child(child: int, parents: frozenset[int]) -> bool:
    fit = [board for board in parents if peaceful_pairs(board)] or parents
    return any(
        any(p // tail == child // tail for p in fit) and any(p % tail == child % tail for p in fit)
        for tail in (10**cut for cut in CUTS)
    )


def shares(weights: Sequence[float]) -> list[float]:
    total = sum(weights)
    if not total:
        return [1 / len(weights) for _ in weights]
    return [weight / total for weight in weights]


def selections(runs: Runs, boards: Group, weights: Sequence[float]) -> list[Frequency]:
    drawn = boards_at(runs, 0)
    trials = sum(times for _, times in runs)
    due = dict.fromkeys(boards, 0.0)
    for board, share in zip(boards, shares(weights), strict=True):
        due[board] += share
    given = "In selection"
    return [Frequency(given, f"{b} is drawn", p, drawn[str(b)], trials) for b, p in due.items()]


def inheritance(runs: Runs, generation: int, uniform: bool = False) -> list[Frequency]:
    """Count how often children take after the fittest board.

    With no mutation, a child's first and last rows show who its parents were.
    """
    steps: Counter[tuple[Group, Group]] = Counter()
    for run, times in runs:
        steps[run[generation - 1], run[generation]] += times
    given = f"In generation {generation}"
    counts = []
    for verb, column in (("begins", 0), ("ends", SIZE - 1)):
        due = 0.0
        hits = 0
        size = 1
        for (parents, children), times in steps.items():
            row, chance = _fittest(parents, column, uniform)
            due += chance * times
            size = len(children)
            hits += times * sum(str(child)[column] == row for child in children)
        outcome = f"a child {verb} like the fittest board of generation {generation - 1}"
        chance = due / steps.total()
        trials = steps.total()
        counts.append(Frequency(given, outcome, chance, hits, trials, size, rule="parent_rate"))
    return counts


@lru_cache(maxsize=4096)
def _fittest(parents: Group, column: int, uniform: bool) -> tuple[str, float]:
    """Give the fittest board's row in this column, and the chance that a drawn parent has it."""
    row = str(max(parents, key=peaceful_pairs))[column]
    weights = [1] * len(parents)
    if not uniform:
        weights = [peaceful_pairs(parent) for parent in parents]
    pairs = zip(parents, shares(weights), strict=True)
    return row, sum(share for parent, share in pairs if str(parent)[column] == row)


def crossings(runs: Runs, population: Group) -> Iterator[Frequency]:
    """Count where the cuts fall.

    With no mutation, two neighbouring rows that no parent has show where the cut was.
    """
    got = boards_at(runs, 1)
    trials = sum(times for _, times in runs)
    chance_of = _children(population)
    size = len(population)

    def frequency(outcome: str, children: set[str], rule: str) -> Frequency:
        chance = sum(p for child, p in chance_of.items() if str(child) in children)
        hits = sum(got[child] for child in children)
        # At most two children come from one crossing, and crossings are independent.
        return Frequency(
            "In generation 1",
            outcome,
            chance,
            hits,
            trials,
            size,
            worth=max(size / 2, 1),
            rule=rule,
        )

    crossed = set[str]()
    for cut in CUTS:
        old = {str(board)[cut - 1 : cut + 1] for board in population}
        showing = {child for child in map(str, chance_of) if child[cut - 1 : cut + 1] not in old}
        crossed |= showing
        yield frequency(f"a child changes parent after column {cut}", showing, "cut_rate")
    yield frequency("a child is a mix of two different parents", crossed, "cut_rate")
    least = min(map(peaceful_pairs, population))
    weak = {str(child) for child in chance_of if peaceful_pairs(child) < least}
    yield frequency("a child is less fit than every board of generation 0", weak, "kept_rate")
    for better, key in ("is the fitter", peaceful_pairs), ("is, in sorted order, the later", int):
        outcome = f"a child {better} of the two from its crossover"
        yield frequency(outcome, _favoured(population, key), "kept_rate")


def _favoured(population: Group, key: Callable[[int], int]) -> set[str]:
    """Find the children that would be more common if the twin with the greater `key` were kept."""
    gain: dict[int, float] = defaultdict(float)
    for a, b, cut, chance in _matings(population):
        child = _crossed(a, b, cut)
        twin = _crossed(b, a, cut)
        if key(child) > key(twin):
            gain[child] += chance
        elif key(child) < key(twin):
            gain[child] -= chance
    return {str(child) for child in gain if gain[child] > 1e-12}


def _matings(population: Group) -> Iterator[tuple[int, int, int, float]]:
    """List each first parent, second parent and cut, with their chance."""
    parents = list(zip(population, shares([*map(peaceful_pairs, population)]), strict=True))
    for (a, p), (b, q), cut in product(parents, parents, CUTS):
        yield a, b, cut, p * q / len(CUTS)


def _crossed(a: int, b: int, cut: int) -> int:
    tail: int = 10 ** (SIZE - cut)
    return a - a % tail + b % tail


def _children(population: Group) -> dict[int, float]:
    """Give the probability of each child, whichever of a crossing's two it is."""
    chance_of: dict[int, float] = defaultdict(float)
    for a, b, cut, chance in _matings(population):
        chance_of[_crossed(a, b, cut)] += chance
    return chance_of


def sameness(runs: Runs, population: Group) -> Iterator[Frequency]:
    """With no mutation, how often one parent, or one cut, could have made all of generation 1.

    A crossing gives two children at most, so at least half the children are independent of each
    other, whichever are kept. The chance that those alone fit is an upper bound.
    """
    chance_of = _children(population)
    twins = 0.0
    by_parent: dict[int, set[int]] = defaultdict(set)
    by_cut: dict[int, set[int]] = defaultdict(set)
    for a, b, cut, chance in _matings(population):
        child = _crossed(a, b, cut)
        if child == _crossed(b, a, cut):
            twins += chance
        for children in (by_parent[a], by_parent[b], by_cut[cut]):
            children.add(child)
    independent = math.ceil(len(population) / 2)
    trials = sum(times for _, times in runs)
    for shared, groups in (("parent", by_parent.values()), ("cut", by_cut.values())):
        bound = sum(sum(chance_of[child] for child in group) ** independent for group in groups)
        hits = sum(n for run, n in runs if any(group.issuperset(run[1]) for group in groups))
        if bound < 1:
            outcome = f"all the children could come from the same {shared}"
            yield Frequency(
                "In generation 1", outcome, bound, hits, trials, at_most=True, rule="same_draws"
            )
    if len(population) > 1:  # Any two children come from one crossing, or are independent.
        bound = max(twins, sum(chance**2 for chance in chance_of.values()))
        hits = sum(n for run, n in runs if len(set(run[1])) == 1)
        yield Frequency(
            "In generation 1",
            "all the children are equal",
            bound,
            hits,
            trials,
            at_most=True,
            rule="same_draws",
        )


def boards_at(runs: Runs, step: int) -> Counter[str]:
    boards: Counter[str] = Counter()
    for run, times in runs:
        for board in run[step]:
            boards[str(board)] += times
    return boards
