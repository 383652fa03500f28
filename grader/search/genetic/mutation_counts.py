"""How often mutation should give each outcome."""

import math
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from grader.authoring import count
from grader.search.common.frequencies import Frequency
from grader.search.common.run_worker import Group, Runs
from grader.search.genetic.rules import PAIRS, ROWS, SIZE, boards_at

DRAWS = (SIZE, SIZE - 1)
"""A mutation may draw from all the rows, or from the others."""


class NewRows(NamedTuple):
    """How often a queen was in a row that no parent has in its column."""

    by_column: Counter[int]
    by_row: Counter[str]
    boards: Counter[int]
    """By how many such queens they have."""
    mixed: int
    """Boards that have them in different rows."""
    matches: int
    """Pairs of them in the same row of one board."""


def _old_rows(boards: Group) -> list[set[str]]:
    return [set(rows) for rows in zip(*map(str, boards), strict=True)]


@lru_cache(maxsize=1)  # The same boards are judged for each of DRAWS.
def _new_rows(got: tuple[tuple[str, int], ...], parents: Group) -> NewRows:
    old = _old_rows(parents)
    mixed = 0
    matches = 0
    columns = Counter[int]()
    rows = Counter[str]()
    sizes = Counter[int]()
    for board, times in got:
        new: list[str] = []
        for x, row in enumerate(board):
            if row not in old[x]:
                columns[x] += times
                rows[row] += times
                matches += times * new.count(row)
                new.append(row)
        sizes[len(new)] += times
        if len(set(new)) > 1:
            mixed += times
    return NewRows(columns, rows, sizes, mixed, matches)


def mutations(runs: Runs, step: int, boards: Group, rate: float, draws: int) -> list[Frequency]:
    """Count the rows that no parent has in a column. Those can only come from mutation."""
    got = boards_at(runs, step)
    trials = sum(times for _, times in runs)
    each = got.total() // trials
    given = f"With mutation at a rate of {rate:g}"
    old = _old_rows(boards)
    by_column = [rate * (SIZE - len(rows)) / draws for rows in old]
    columns, rows, sizes, mixed, matches = _new_rows(tuple(got.items()), boards)
    counts = [(f"column {x + 1} gets a new row", p, columns[x]) for x, p in enumerate(by_column)]
    spread = [1.0]  # The chance of each number of new rows, over the columns so far.
    for p in by_column:
        spread = [a * (1 - p) + b * p for a, b in zip([*spread, 0], [0, *spread], strict=True)]
    counts += [(f"a board has {count(n, 'new row')}", spread[n], sizes[n]) for n in range(3)]
    counts.append(("a board gets two or more different new rows", _mixed(old, rate / draws), mixed))
    found = [Frequency(given, *counted, trials, each) for counted in counts]
    queens = got.total() * SIZE  # Each mutates independently of all the others.
    for row in ROWS:
        chance = rate / draws * sum(row not in taken for taken in old) / SIZE
        found.append(Frequency(given, f"a queen moves to row {row}", chance, rows[row], queens))
    found.append(
        Frequency(given, "a queen gets a new row", sum(by_column) / SIZE, rows.total(), queens)
    )
    outcome = "two columns get the same new row"
    due = _matching(old, rate / draws)
    return [*found, Frequency(given, outcome, due, matches, trials, each * PAIRS)]


def _matching(old: Sequence[set[str]], chance: float) -> float:
    """How likely two columns are to get the same new row, if each row has this chance in one."""
    pairs = combinations(range(SIZE), 2)
    return sum(chance**2 * (SIZE - len(old[x] | old[y])) for x, y in pairs) / PAIRS


def _mixed(old: Sequence[set[str]], chance: float) -> float:
    """How likely a board is to get two different new rows, if each has this chance in a column."""
    stays = [1 - chance * (SIZE - len(rows)) for rows in old]
    none = math.prod(stays)
    columns = list(zip(stays, old, strict=True))
    only = (
        math.prod(stay + chance * (row not in rows) for stay, rows in columns) - none
        for row in ROWS
    )
    return max(1 - none - sum(only), 0)


def novelty(runs: Runs, generation: int, rate: float) -> list[Frequency]:
    """How many queens get a row that the generation before lacks, for each of DRAWS."""
    free = 0
    hits = 0
    trials = 0
    size = 1
    for run, times in runs:
        old = _old_rows(run[generation - 1])
        free += times * (SIZE * SIZE - sum(map(len, old)))
        hits += times * sum(r not in old[x] for b in run[generation] for x, r in enumerate(str(b)))
        trials += times
        size = len(run[generation])
    given = f"In generation {generation}, at a rate of {rate:g}"
    share = free / trials / SIZE
    outcome = "a queen is in a row that no parent has in that column"
    return [Frequency(given, outcome, rate * share / n, hits, trials, size * SIZE) for n in DRAWS]
