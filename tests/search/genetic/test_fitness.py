"""The true fitness of a board."""

from itertools import combinations
from random import Random

from grader.search.genetic.rules import peaceful_pairs


def test_fitness_of_the_chapter_and_of_random_boards():
    assert [*map(peaceful_pairs, (24748552, 32752411, 24415124, 32543213))] == [24, 23, 20, 11]
    random = Random(0)
    for rows in (random.choices(range(1, 9), k=8) for _ in range(200)):
        calm = [abs(rows[a] - rows[b]) not in (0, b - a) for a, b in combinations(range(8), 2)]
        assert peaceful_pairs(int("".join(map(str, rows)))) == sum(calm)
