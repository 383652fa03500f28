"""Reduce a failing input until nothing can be removed, keeping the same failure."""

from collections.abc import Callable

from grader.grading.check import Check

STEPS = 600
"""A trial costs one step, and one more for each dozen of its size."""


def shrink(case: Check, still_fails: Callable[[Check], bool], steps: int = STEPS) -> Check:
    """Invariant: `case` fails, and each accepted candidate is strictly simpler, so this ends."""
    tried: set[str] = set()
    improved = True
    while improved:
        improved = False
        for candidate in case.smaller():
            if candidate.complexity() >= case.complexity() or repr(candidate) in tried:
                continue
            steps -= 1 + int(candidate.complexity()[0]) // 12
            if steps < 0:
                return case
            tried.add(repr(candidate))
            if still_fails(candidate):
                case, improved = candidate, True
                break
    return case
