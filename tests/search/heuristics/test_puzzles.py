"""The true values of the sliding puzzle's heuristics."""

from itertools import product
from random import Random

from grader.search.heuristics import puzzle_rules
from grader.worlds.puzzle import Puzzle


def test_puzzle_values_keep_the_rules_at_every_state():
    puzzle = Puzzle((0, 1, 2, 3, 4, 5), 3)
    costs = puzzle_rules.nearest(puzzle)
    tiles, distance = puzzle_rules.due(puzzle, [*costs]).values()
    assert (len(costs), max(costs.values())) == (360, 21)
    for state, cost in costs.items():
        assert 0 <= tiles[state] <= distance[state] <= cost
        for h, (to, _, _) in product((tiles, distance), puzzle.successors(state)):
            assert h[state] <= 1 + h[to]


def test_eight_puzzle_of_the_chapter():
    puzzle, board = Puzzle(tuple(range(9)), 3), (7, 2, 4, 5, 0, 6, 8, 3, 1)
    assert [table[board] for table in puzzle_rules.due(puzzle, [board]).values()] == [8, 18]
    first, second = (set(puzzle_rules.sample(puzzle, 2000, Random(seed))) for seed in (1, 2))
    assert len(first) == len(second) == 2000 > len(first & second)
