"""Which lines of two programs to set side by side."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from grader.classroom.similarity.engine import RUN, fingerprints
from grader.classroom.similarity.ranking import Program
from grader.classroom.similarity.tokens import Block, blocks_of

CONTEXT = 4
"""How many lines are shown before and after one that matches."""


class Fingerprinted(NamedTuple):
    block: Block
    fingerprints: list[int]
    """One for the run of tokens that starts at each token."""


class Excerpt(NamedTuple):
    """One side of a passage. Lines count from 0."""

    file: str
    shown: set[int]
    matching: set[int]


Passage = tuple[Excerpt, Excerpt]


def fingerprinted(program: Program) -> list[Fingerprinted]:
    return [Fingerprinted(block, fingerprints(block.tokens)) for block in blocks_of(program.files)]


def passages(
    left: list[Fingerprinted], right: list[Fingerprinted], weights: Mapping[int, int]
) -> list[Passage]:
    """Each block beside the one that is most like it, the strongest match first.

    `weights` has the fingerprints that count, and that both programs have.
    """
    on_left = _counting(left, weights)
    on_right = _counting(right, weights)
    matches = []
    for m, mine in on_left.items():
        for n, theirs in on_right.items():
            if both := mine & theirs:
                matches.append((-sum(weights[one] for one in both), m, n))
    found = []
    for m, n in _paired([(m, n) for _, m, n in sorted(matches)]):
        both = on_left[m] & on_right[n]
        found.append((_excerpt(left[m], both), _excerpt(right[n], both)))
    return found


def _counting(blocks: list[Fingerprinted], weights: Mapping[int, int]) -> dict[int, set[int]]:
    """The fingerprints that count in each block that has any, by the block's number."""
    found = {n: weights.keys() & one.fingerprints for n, one in enumerate(blocks)}
    return {n: own for n, own in found.items() if own}


def _paired(matches: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """One to one at first, and then each block that is left over, as a function may be split."""
    chosen = []
    lefts: set[int] = set()
    rights: set[int] = set()
    for new_sides in (2, 1):
        for m, n in matches:
            if (m not in lefts) + (n not in rights) >= new_sides:
                chosen.append((m, n))
                lefts.add(m)
                rights.add(n)
    return chosen


def _excerpt(one: Fingerprinted, both: set[int]) -> Excerpt:
    """The block's first line, and the lines that match with a few around them."""
    block = one.block
    matching: set[int] = set()
    for start, fingerprint in enumerate(one.fingerprints):
        if fingerprint in both:
            matching.update(block.lines[start : start + RUN])
    near = {n for line in matching for n in range(line - CONTEXT, line + CONTEXT + 1)}
    shown = {n for n in near if block.first_line <= n <= block.lines[-1]}
    return Excerpt(block.file, {block.first_line, *shown}, matching)


def stretches(numbers: Iterable[int]) -> list[list[int]]:
    """The first and the last of each run of consecutive numbers."""
    found: list[list[int]] = []
    for number in sorted(numbers):
        if found and found[-1][1] == number - 1:
            found[-1][1] = number
        else:
            found.append([number, number])
    return found
