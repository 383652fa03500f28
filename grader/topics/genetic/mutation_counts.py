"""How often mutation should give each outcome."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import combinations

from grader.authoring import count
from grader.topics.common.frequencies import Frequency
from grader.topics.common.worker import Group, Runs
from grader.topics.genetic.rules import PAIRS, ROWS, SIZE, boards_at

DRAWS = (SIZE, SIZE - 1)
"""A mutation may draw from all the rows, or from the others."""


def mutations(runs: Runs, step: int, boards: Group, rate: float, draws: int) -> list[Frequency]:
    """The rows that no parent has in a column can only come from mutation."""
    got, trials = boards_at(runs, step), sum(times for _, times in runs)
    each, given = got.total() // trials, f"With mutation at a rate of {rate:g}"
    old = [set(rows) for rows in zip(*map(str, boards), strict=True)]
    by_column = [rate * (SIZE - len(rows)) / draws for rows in old]
    columns, rows, sizes = Counter[int](), Counter[str](), Counter[int]()
    for board, times in got.items():
        new = [x for x in range(SIZE) if board[x] not in old[x]]
        sizes[len(new)] += times
        for x in new:
            columns[x] += times
            rows[board[x]] += times
    counts = [(f"column {x + 1} gets a new row", p, columns[x]) for x, p in enumerate(by_column)]
    spread = [1.0]  # The chance of each number of new rows, over the columns so far.
    for p in by_column:
        spread = [a * (1 - p) + b * p for a, b in zip([*spread, 0], [0, *spread], strict=True)]
    counts += [(f"a board has {count(n, 'new row')}", spread[n], sizes[n]) for n in range(3)]
    mixed = sum(
        n for b, n in got.items() if len({r for x, r in enumerate(b) if r not in old[x]}) > 1
    )
    counts.append(("a board gets two or more different new rows", _mixed(old, rate / draws), mixed))
    found = [Frequency(given, *counted, trials, each) for counted in counts]
    queens = got.total() * SIZE  # Each mutates independently of all the others.
    for row in ROWS:
        chance = rate / draws * sum(row not in taken for taken in old) / SIZE
        found.append(Frequency(given, f"a queen moves to row {row}", chance, rows[row], queens))
    found.append(
        Frequency(given, "a queen gets a new row", sum(by_column) / SIZE, rows.total(), queens)
    )
    return [*found, _matches(got, old, rate / draws, given, trials)]


def _matches(
    got: Counter[str], old: Sequence[set[str]], chance: float, given: str, trials: int
) -> Frequency:
    """How many pairs of columns get the same new row, if each row has this chance in a column."""
    pairs = combinations(range(SIZE), 2)
    due = sum(chance**2 * (SIZE - len(old[x] | old[y])) for x, y in pairs) / PAIRS
    hits = 0
    for board, times in got.items():
        new = [row for row, taken in zip(board, old, strict=True) if row not in taken]
        hits += times * (sum(map(new.count, new)) - len(new)) // 2
    each = got.total() // trials * PAIRS
    return Frequency(given, "two columns get the same new row", due, hits, trials, each)


def _mixed(old: Sequence[set[str]], chance: float) -> float:
    """How likely a board is to get two different new rows, if each has this chance in a column."""
    stays = [1 - chance * (SIZE - len(rows)) for rows in old]
    none = math.prod(stays)
    columns = list(zip(stays, old, strict=True))
    only = (
        math.prod(stay if row in rows else stay + chance for stay, rows in columns) - none
        for row in ROWS
    )
    return max(1 - none - sum(only), 0)


def novelty(runs: Runs, generation: int, rate: float) -> list[Frequency]:
    """How many queens get a row that the generation before lacks, for each of DRAWS."""
    free, hits, trials, size = 0, 0, 0, 1
    for run, times in runs:
        old = [set(rows) for rows in zip(*map(str, run[generation - 1]), strict=True)]
        free += times * (SIZE * SIZE - sum(map(len, old)))
        hits += times * sum(r not in old[x] for b in run[generation] for x, r in enumerate(str(b)))
        trials, size = trials + times, len(run[generation])
    given, share = f"In generation {generation}, at a rate of {rate:g}", free / trials / SIZE
    outcome = "a queen is in a row that no parent has in that column"
    return [Frequency(given, outcome, rate * share / n, hits, trials, size * SIZE) for n in DRAWS]
