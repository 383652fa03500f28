"""Whether a search works in rounds of depth-first search, under a bound that rises.

With cycles, the legal styles expand very different states, and a return to the start need not
begin a round. So the rounds are judged on trees, where all the styles agree.
"""

import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from grader.authoring import Violation, number
from grader.search.common.spaces import Space, exceeds, label
from grader.search.graph_search.elective_worker import Observed
from grader.worlds.spec import Key


class StepViolation(NamedTuple):
    step: int
    violation: Violation
    due: tuple[Key, ...] = ()
    """A state that had to come before this step, if the rule names one."""


class Tree(NamedTuple):
    space: Space
    parents: dict[Key, Key]
    bounds: dict[Key, float]
    """The least bound under which a round gets to each state."""

    def ancestors(self, state: Key) -> Iterator[Key]:
        """Go from the state's parent upwards, and stop short of the start."""
        while (state := self.parents.get(state, self.space.start)) != self.space.start:
            yield state


def by_depth(space: Space) -> Space:
    """Iterative deepening is IDA* where each action costs 1 and h is 0."""
    moves = {s: [(to, action, 1.0) for to, action, _ in row] for s, row in space.moves.items()}
    return space._replace(moves=moves, h=dict.fromkeys(moves, 0))


def as_tree(space: Space) -> Tree | None:
    """See the space as a tree. The result is None if two paths lead to one state."""
    tree = Tree(space, {}, {space.start: space.h[space.start]})
    pending = [(space.start, 0.0)]
    for state, g in pending:
        for child, _, cost in space.moves[state]:
            if child in tree.bounds:
                return None
            tree.parents[child] = state
            tree.bounds[child] = max(tree.bounds[state], g + cost + space.h[child])
            pending.append((child, g + cost))
    return tree


def judge_rounds(tree: Tree, run: Observed, measure: str) -> StepViolation | None:
    found = _skipped_bound(tree, run, measure), _no_restart(tree, run, measure), _jump(tree, run)
    return min(filter(None, found), default=None)


def _skipped_bound(tree: Tree, run: Observed, measure: str) -> StepViolation | None:
    """Check that a state is first expanded only after all that a lower bound lets through."""
    goals = tree.space.goals
    bounds = tree.bounds
    expanded: set[Key] = set()
    waiting = sorted(bounds, key=bounds.__getitem__, reverse=True)
    for step, state in enumerate(run.trace):
        if state not in bounds:
            message = f"Expansion {step + 1} is {label(state)}, which the start does not lead to."
            return StepViolation(step, Violation("not_generated", message))
        expanded.add(state)
        while waiting and waiting[-1] in expanded:
            waiting.pop()
        if waiting and exceeds(bounds[state], bounds[due := waiting[-1]]):
            if due in goals:
                verb = "reached the goal"
            else:
                verb = "expanded"
            message = (
                f"Expansion {step + 1} is {label(state)}, which needs a bound of "
                f"{number(bounds[state])} on {measure}. But a round with the lower bound of "
                f"{number(bounds[due])} comes first, and it would have {verb} {label(due)}."
            )
            return StepViolation(step, Violation("bound", message), (due,))
    return None


def _no_restart(tree: Tree, run: Observed, measure: str) -> StepViolation | None:
    """Once the bound has risen, the search comes down the whole path again.

    A program that remembers successors shows that by its goal tests or its calls of the heuristic.
    """
    looks = defaultdict[int, list[Key]](list)
    for step, state in run.looks:
        looks[step].append(state)
    expanded: set[Key] = set()
    visited: set[Key] = set()
    since_new: set[Key] = set()
    bound = -math.inf
    for step, state in enumerate(run.trace):
        visited.update(looks[step])
        since_new.update(looks[step])
        if state not in expanded and state in tree.bounds:
            if bound < 0 or exceeds(tree.bounds[state], bound):
                bound = tree.bounds[state]
                visited = since_new
            if missed := [one for one in tree.ancestors(state) if one not in visited]:
                message = (
                    f"Expansion {step + 1} is {label(state)}, which needs a higher bound of "
                    f"{number(bound)} on {measure}, and so a new round. A round begins again at the "
                    f"start, but the search did not pass through {label(missed[-1])} again."
                )
                return StepViolation(step, Violation("no_rounds", message), (missed[-1],))
            expanded.add(state)
            since_new = set()
        else:
            since_new.add(state)
        visited.add(state)
    return None


def _jump(tree: Tree, run: Observed) -> StepViolation | None:
    """Check that each expansion goes on from the current path.

    A program that remembers successors leaves gaps, and is spared this.
    """
    if not has_repeats(run):
        return None
    path = [tree.space.start]
    for step, state in enumerate(run.trace):
        parent = tree.parents.get(state)
        if parent and parent not in path:
            message = (
                f"Expansion {step + 1} is {label(state)}, a successor of {label(parent)}, but the "
                f"search had left {label(parent)} for {label(path[-1])}. A round is depth-first: "
                "it finishes one branch before it begins the next."
            )
            return StepViolation(step, Violation("order", message))
        if parent:
            path = [*path[: path.index(parent) + 1], state]
        else:
            path = [state]
    return None


def has_repeats(run: Observed) -> bool:
    """Whether a state is expanded again.

    To ask twice in a row, as a debug print does, is no repeat.
    """
    return len([*groupby(run.trace)]) > len(set(run.trace))


def unchecked_work(space: Space, bound: float, cap: int) -> int:
    """Count the expansions of all rounds up to `bound` with no check for cycles, up to `cap`."""
    walks = 0
    bounds: set[float] = set()
    pending = [(space.start, 0.0)]
    while pending and walks * len(bounds) < cap:
        state, g = pending.pop()
        if not exceeds(f := g + space.h[state], bound):
            walks += 1
            bounds.add(f)
            pending += [(to, g + cost) for to, _, cost in space.moves[state]]
    return min(walks * len(bounds), cap)


def round_starts(trace: list[Key]) -> list[int]:
    """Find the steps at which a drawing begins a new round.

    A return to the start begins one once the last round has been repeated.
    """
    starts = [0]
    last: set[Key] = set()
    current: set[Key] = set()
    for step, state in enumerate(trace):
        if step and state == trace[0] and current >= last:
            starts.append(step)
            last = current
            current = set()
        current.add(state)
    if trace:
        return starts
    return []
