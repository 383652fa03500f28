"""Known misconceptions about the corners, the closest dot and counting states."""

from collections.abc import Callable, Collection
from itertools import pairwise

from grader.api import Position
from grader.authoring import Diagnosis, replace
from grader.search.problems.worker import World
from grader.worlds.maze import Maze

START_CORNER = Diagnosis(
    "start_corner",
    "Your problem is right when Pacman starts in the middle, but here he starts on a corner. That "
    "corner is already visited, so `start_state` must count it.",
)
LATE_CORNER = Diagnosis(
    "late_corner",
    "Your goal test says yes one move too late. A corner is visited as soon as Pacman steps onto "
    "it. So in `successors`, check the next position, and not the one that he leaves.",
)
CORNER_CLOSED = Diagnosis(
    "corner_closed",
    "The missing move leads onto a corner that is already visited. Pacman may enter it again.",
)
START_IN_THE_MIDDLE = "%%%%%\n%. .%\n% P %\n%. .%\n%%%%%\n"

PAST_A_DOT = Diagnosis(
    "past_a_dot", "Your plan passes over a dot and goes on. It must end at the first dot."
)
DETOUR = Diagnosis(
    "detour",
    "Your plan is not a shortest path, even to the dot where it ends. Breadth-first search finds "
    "a shortest path, and depth-first search does not.",
)
FARTHER_DOT = Diagnosis(
    "farther_dot",
    "Your plan is a shortest path to its dot, but another dot takes fewer moves. Breadth-first "
    "search finds the closest one, if its goal test accepts any dot.",
)

ROUNDED = Diagnosis(
    "rounded",
    "Only the last digits are wrong, so a float has rounded your result. Python's integers are "
    "exact. Use `**` with whole numbers, and do not use math.pow, 2.0 or `/`.",
)
XOR = Diagnosis(
    "xor_for_power",
    "Your result sometimes falls when the world gets one more dot or capsule. In Python, `2 ^ n` "
    "is not a power: it is an operation on bits. Write a power as `2 ** n`.",
)
ADDED = Diagnosis(
    "sum_for_product",
    "Your function adds numbers that must be multiplied. If one part of the world has 3 values "
    "and another part has 4, then together they have 3 * 4 = 12 combinations, not 3 + 4.",
)

BASE = World(positions=7, headings=3, ghosts=(3, 5), dots=3, capsules=2)
CHANGES = {"positions": 14, "headings": 6, "ghosts": (3, 10), "dots": 4, "capsules": 3}
"""Each of these doubles the number of world states."""


def too_long(maze: Maze, path: list[Position]) -> Diagnosis:
    """Why a legal path to a dot has too many moves."""
    if maze.food.intersection(path[:-1]):
        return PAST_A_DOT
    if len(path) - 1 > maze.distance(path[0], path[-1]):
        return DETOUR
    return FARTHER_DOT


def miscount(count: Callable[[World], int], parts: Collection[str]) -> Diagnosis | None:
    """Change one part of a world at a time. `count` asks the submission, which should count `parts`."""

    def changed(part: str, value: object) -> int:
        return count(replace(BASE, **{part: value}))

    rows = {p: [changed(p, n) for n in range(8)] for p in ("dots", "capsules") if p in parts}
    if any(after < before for row in rows.values() for before, after in pairwise(row)):
        return XOR
    base = count(BASE)
    after = {part: changed(part, value) for part, value in CHANGES.items()}
    if set(after.values()) == {base}:
        return None  # A constant shows no one mistake.
    for part, value in after.items():
        if (value != base) != (part in parts):
            if part in parts:
                return _missing(part)
            return _needless(part)
    for part, row in rows.items():
        if _is_polynomial(row):
            return _not_doubled(part)
    ghosts_added = "ghosts" in parts and changed("ghosts", (2, 6)) == base
    step = after["positions"] - base
    constant_term = step < base and changed("positions", 21) - after["positions"] == step
    if ghosts_added or constant_term:
        return ADDED
    return None


def _is_polynomial(row: list[int]) -> bool:
    """Of degree 2 at most, as n + 1, 2 * n and n ** 2 are."""
    for _ in range(3):
        row = [after - before for before, after in pairwise(row)]
    return not any(row)


def _missing(part: str) -> Diagnosis:
    text = f"Your result stays the same when `world.{part}` changes, but this count depends on it."
    return Diagnosis("part_missing", text)


def _needless(part: str) -> Diagnosis:
    return Diagnosis(
        "part_needless",
        f"Your result changes when `world.{part}` changes. The plan does not depend on that part "
        "of the world, so a search state leaves it out.",
    )


def _not_doubled(part: str) -> Diagnosis:
    return Diagnosis(
        "subsets_miscounted",
        f"Each of the {part} is either there or eaten, whatever happens to the others. So one "
        f"more of them doubles the number of states: 3 {part} have 2 * 2 * 2 = 8 combinations.",
    )
