"""Work out what a local search should have yielded at the step that breaks its rule.

This is only for the drawing. No verdict depends on it.
"""

from collections import Counter
from collections.abc import Iterable, Sequence

from grader.search.common.run_figures import Correction, Valued
from grader.search.common.run_worker import Group
from grader.search.common.runs import Rule
from grader.search.local_search.rules import LandscapeTable

MAX_NAMED = 3


def of_one_state(
    table: LandscapeTable, rule: Rule, run: Sequence[Group], n: int, candidates: Iterable[int]
) -> Correction:
    """Correct yield `n` of a search that holds one state, by asking the rule about each candidate."""
    before = list(run[:n])
    right = [state for state in candidates if not rule([*before, (state,)], n)]
    wrong = []
    if n < len(run):
        wrong = list(run[n])
    elif before:  # It stopped too soon, and is still here.
        wrong = [state for state in before[-1] if state not in right]
    if not right:
        return Correction(wrong, [], "the search stops before this step.")
    expected = f"{_named(table, right, ' or ')}."
    return Correction(wrong, _valued(table, right), expected)


def of_beam(
    table: LandscapeTable, starts: Group, run: Sequence[Group], n: int, stochastic: bool
) -> Correction:
    """Correct the beam after round `n`, or the first beam if `n` is 0."""
    k = len(starts)
    beam: Group = ()
    if n < len(run):
        beam = run[n]
    if n == 0:
        right = list(starts)
        expected = f"first the k = {k} states that it was given: {_named(table, right, ', ')}."
    else:
        pool = table.pool(run[n - 1])
        if stochastic:
            strays = [state for state in beam if state not in pool]
            return Correction(strays, [], f"k = {k} draws from the neighbours of the last beam.")
        # Among equal values, the states that the program kept are as good as any.
        right = sorted(pool, key=lambda state: (-pool[state], state not in beam))[:k]
        expected = f"the best k = {k} neighbours: {_named(table, right, ', ')}."
        if len(pool) < k:
            expected = (
                f"every neighbour, as there are fewer than k = {k}: {_named(table, right, ', ')}."
            )
    wrong = Counter(beam) - Counter(right)
    missing = [state for state in right if state not in beam]
    return Correction(list(wrong), _valued(table, missing), expected)


def _valued(table: LandscapeTable, states: Sequence[int]) -> list[Valued]:
    return [Valued(state, table.value(state)) for state in states]


def _named(table: LandscapeTable, states: Sequence[int], joint: str) -> str:
    names = [f"state {table.name(state)}" for state in states[:MAX_NAMED]]
    if len(states) > MAX_NAMED:
        names.append(f"{len(states) - MAX_NAMED:,} more")
    return joint.join(names)
