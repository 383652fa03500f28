"""Judge the two heuristics of a sliding puzzle, on a table of its states."""

import math
from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from grader.api import Tiles
from grader.authoring import number
from grader.worlds.puzzle import Puzzle

NEAREST = 360
"""How many states get their exact cost. That is all of a 2 × 3 puzzle."""
MEANINGS = {
    "misplaced_tiles": "the number of tiles out of place",
    "manhattan_distance": "the sum of the tiles' distances",
}

Values = dict[Tiles, float]


class PuzzleViolation(NamedTuple):
    rule: str
    message: str
    function: str
    states: tuple[Tiles, ...]


def nearest(puzzle: Puzzle) -> dict[Tiles, int]:
    """List the states closest to the goal, with their true costs. Every move can be undone."""
    costs = {puzzle.goal: 0}
    states = [puzzle.goal]
    for state in states:
        for to, _, _ in puzzle.successors(state):
            if to not in costs and len(costs) < NEAREST:
                costs[to] = costs[state] + 1
                states.append(to)
    return costs


def sample(puzzle: Puzzle, size: int, random: Random) -> list[Tiles]:
    """Take the nearest states, and then those on a random walk, which brings its edges along."""
    states = dict.fromkeys(nearest(puzzle))
    size = min(size, math.factorial(len(puzzle.goal)) // 2)
    previous = here = puzzle.goal
    for _ in range(4 * size):
        if len(states) >= size:
            break
        onwards = [to for to, _, _ in puzzle.successors(here) if to != previous]
        previous = here
        here = random.choice(onwards)
        states[here] = None
    return list(states)[:size]


def due(puzzle: Puzzle, states: Sequence[Tiles]) -> dict[str, Values]:
    """Work out both heuristics at all the states, from a table of how far each tile is from home."""
    cells = [divmod(cell, puzzle.width) for cell in range(len(puzzle.goal))]
    homes = {tile: home for tile, home in zip(puzzle.goal, cells, strict=True) if tile}
    gaps = [{t: abs(r - row) + abs(c - col) for t, (r, c) in homes.items()} for row, col in cells]
    rows = {s: [gap.get(tile, 0) for gap, tile in zip(gaps, s, strict=True)] for s in states}
    return {
        "misplaced_tiles": {state: len(row) - row.count(0) for state, row in rows.items()},
        "manhattan_distance": {state: sum(row) for state, row in rows.items()},
    }


def violations(
    puzzle: Puzzle, got: dict[str, Values], right: dict[str, Values]
) -> Iterator[PuzzleViolation]:
    """List the broken rules, the most telling first.

    The right values break no rule, so only wrong ones are examined.
    """
    wrong = [(f, s) for f in got for s, h in got[f].items() if not _close(h, right[f][s])]
    costs = {}
    if wrong:
        costs = nearest(puzzle)
    for function, state in wrong:
        h = got[function][state]
        cost = costs.get(state, math.inf)
        if not 0 <= h <= cost:
            if h >= 0:
                truth = f"the true cost h* is {cost}"
            else:
                truth = "it must be 0 or more"
            message = f"{function} is not admissible: h = {number(h)}, but {truth}."
            message += f" Here {MEANINGS[function]} is {right[function][state]}."
            yield PuzzleViolation("inadmissible", message, function, (state,))
    for function, state in wrong:
        values = got[function]
        for to, _, _ in puzzle.successors(state):
            if to in values and abs(values[state] - values[to]) > 1 + 1e-9:
                high, low = sorted((state, to), key=lambda s: -values[s])
                message = (
                    f"{function} is not consistent: one move costs 1, but takes h from "
                    f"{number(values[high])} to {number(values[low])}."
                )
                yield PuzzleViolation("inconsistent", message, function, (high, low))
    for function, state in wrong:
        if len(got) < len(MEANINGS):  # Only one of the two heuristics is tested.
            break
        tiles, distance = (got[name][state] for name in MEANINGS)
        if distance < tiles:
            message = (
                f"manhattan_distance must dominate misplaced_tiles, but here it gives "
                f"{number(distance)} against {number(tiles)}."
            )
            yield PuzzleViolation("not_dominant", message, function, (state,))
    for function, state in wrong:
        message = (
            f"{function} gives {number(got[function][state])}, but {MEANINGS[function]} is "
            f"{right[function][state]}."
        )
        yield PuzzleViolation("wrong_value", message, function, (state,))


def _close(a: float, b: float) -> bool:
    return abs(a - b) <= 1e-9
