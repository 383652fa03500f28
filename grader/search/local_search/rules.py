"""Judge each step of a local search. Whatever the seed and the tie-break, these rules hold."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise, takewhile

from grader.authoring import Violation, count, number
from grader.search.common.run_worker import Group
from grader.search.common.runs import Rule, judge_length, judge_start
from grader.worlds.landscapes import Chessboard, Line

NEVER = -750
CERTAIN = -1e-18
"""Below and above these values of delta / T, e^(delta / T) is exactly 0 and exactly 1 as a float."""


class LandscapeTable:
    """A landscape as a table over the numbers of its states, filled in as it is read."""

    def __init__(self, landscape: Line | Chessboard) -> None:
        self._landscape = landscape
        self.value = cache(self._value)
        self.around = cache(self._around)
        self.tops = cache(self._tops)
        self.name = cache(self._name)
        self.best = cache(self._best)

    def _name(self, state: int) -> str:
        return f"{state} (value {number(self.value(state))})"

    def _best(self, state: int) -> int:
        return max(self.around(state), key=self.around(state).__getitem__)

    def pool(self, beam: Group) -> dict[int, float]:
        return {to: value for state in beam for to, value in self.around(state).items()}

    def _value(self, state: int) -> float:
        """Raises ValueError for a number that is no state's."""
        return self._landscape.value(self._landscape.state(state))  # type: ignore[arg-type]

    def _around(self, state: int) -> dict[int, float]:
        world = self._landscape
        neighbours = world.neighbours(world.state(state))  # type: ignore[arg-type]
        return {world.number(to): world.value(to) for to in neighbours}  # type: ignore[arg-type]

    def _tops(self, start: int) -> set[int]:
        """Find where steepest ascent can end, under any tie-break."""
        tops = set()
        layer = {start}
        while layer:
            highest = {state: max(self.around(state).values()) for state in layer}
            tops |= {state for state in layer if highest[state] <= self.value(state)}
            layer = {
                to for s in layer - tops for to, v in self.around(s).items() if v == highest[s]
            }
        return tops


def climbing(
    table: LandscapeTable, start: int, sideways: int, steepest: bool, resets: bool = True
) -> Rule:
    """Make the rule of hill climbing.

    Without `resets`, it is that of a program that counts all its sideways moves together.
    """

    def level_moves(run: Sequence[Group], n: int) -> int:
        level = [table.value(a) == table.value(b) for (a,), (b,) in pairwise(run[:n])]
        if resets:
            return len([*takewhile(bool, reversed(level))])
        return sum(level)

    def used(made: int) -> str:
        return f"It has made {count(made, 'sideways move')} in a row, and `sideways` is {sideways}."

    def rule(run: Sequence[Group], n: int) -> Violation | None:
        if n == 0:
            return judge_start(run, (start,))
        here = run[n - 1][0]
        height = table.value(here)
        best = table.best(here)
        gain = table.value(best) - height
        if gain == 0:
            made = level_moves(run, n)
        else:
            made = 0
        must_move = gain > 0 or (gain == 0 and made < sideways)
        if n == len(run):
            stop = f"The climb stops at {table.name(here)}, but the neighbour {table.name(best)}"
            if must_move and gain:
                return Violation("stopped_early", f"{stop} is higher.")
            if not must_move:
                return None
            message = f"{stop} is just as high. {used(made)} So it must move on."
            return Violation("too_few_sideways", message)
        to = run[n][0]
        did = f"Step {n} goes from {table.name(here)} to {table.name(to)}"
        if not must_move:
            message = f"{did}. It must stop at {here}, because no neighbour is higher."
            if steepest and not gain:
                return Violation("too_many_sideways", f"{message} {used(made)}")
            return Violation("no_stop", message)
        if to not in table.around(here):
            return Violation("illegal_move", f"{did}, which is not a neighbour.")
        if steepest and table.value(to) < table.value(best):
            return Violation(
                "not_steepest", f"{did}, but the best neighbour is {table.name(best)}."
            )
        if not steepest and table.value(to) <= height:
            return Violation("not_uphill", f"{did}, which is not higher.")
        return None

    return rule


def restarting(table: LandscapeTable, starts: Group) -> Rule:
    def rule(run: Sequence[Group], n: int) -> Violation | None:
        climbs = f"`climbs` is {len(starts)}. Yield exactly once after each climb."
        if n == len(run) and n < len(starts):
            return Violation("stopped_early", f"Your code yields {count(n, 'time')}, but {climbs}")
        if len(starts) <= n < len(run):
            return Violation("no_stop", f"Your code yields too often: {climbs}")
        if n == len(run):
            return None
        got = run[n][0]
        tops = table.tops(starts[n])
        lowest = min(tops, key=table.value)
        previous = None
        if n:
            previous = run[n - 1][0]
        did = (
            f"After climb {n + 1}, which starts at {starts[n]}, your code yields {table.name(got)}"
        )
        if previous is not None and table.value(got) < table.value(previous):
            return Violation("not_best", f"{did}, but it had found {table.name(previous)} before.")
        kept = previous is not None and table.value(got) == table.value(previous)
        ended = got in tops or (kept and any(got in table.tops(s) for s in starts[:n]))
        if not ended or table.value(got) < table.value(lowest):
            return Violation(
                "not_a_top", f"{did}. Steepest ascent from there ends at {table.name(lowest)}."
            )
        return None

    return rule


def annealing(table: LandscapeTable, start: int, temperatures: Sequence[float]) -> Rule:
    """Make the rule of annealing. It also judges a step so hot or cold that chance has no say."""
    steps = len(temperatures)

    def rule(run: Sequence[Group], n: int) -> Violation | None:
        if n == 0:
            return judge_start(run, (start,))
        if violation := judge_length(run, n, steps, "step"):
            return violation._replace(
                message=f"{violation.message} T becomes 0 at t = {steps + 1}."
            )
        if n == len(run):
            return None
        here = run[n - 1][0]
        to = run[n][0]
        around = table.around(here)
        height = table.value(here)
        if to != here and to not in around:
            message = f"Step {n} goes from {table.name(here)} to {table.name(to)}, "
            return Violation("illegal_move", message + "which is not a neighbour.")
        if to == here:  # It may have refused any neighbour, and the lowest is the best excuse.
            delta = min(around.values()) - height
        else:
            delta = around[to] - height
        if to == here and delta >= 0:
            message = f"Step {n} stays at {table.name(here)}, but no neighbour is lower. "
            return Violation(
                "refused_move",
                message + "Always move to a neighbour that is higher or just as high.",
            )
        ratio = delta / temperatures[n - 1]
        if to == here and ratio > CERTAIN:
            return Violation(
                "refused_move",
                f"Step {n} stays at {table.name(here)}. But T is {number(temperatures[n - 1])}, "
                "which is so high that e^(delta / T) is 1 for every lower neighbour. It must move.",
            )
        if to != here and ratio < NEVER:
            return Violation(
                "impossible_move",
                f"Step {n} goes down from {table.name(here)} to {table.name(to)}. But delta is "
                f"{number(delta)} and T is {number(temperatures[n - 1])}, so the probability "
                "e^(delta / T) is 0. It must stay.",
            )
        return None

    return rule


def beaming(table: LandscapeTable, starts: Group, rounds: int, stochastic: bool) -> Rule:
    def rule(run: Sequence[Group], n: int) -> Violation | None:
        if n == 0:
            return judge_start(run, starts)
        if (violation := judge_length(run, n, rounds, "round")) or n == len(run):
            return violation
        beam = run[n]
        pool = table.pool(run[n - 1])
        did = f"After round {n} the beam"
        for state in beam:
            if state not in pool:
                message = f"{did} holds {table.name(state)}, which is not a neighbour of any "
                return Violation("not_in_pool", message + "state of the previous beam.")
            if not stochastic and beam.count(state) > 1:
                return Violation("duplicate", f"{did} holds {table.name(state)} more than once.")
        if stochastic:
            size = len(starts)
        else:
            size = min(len(starts), len(pool))
        if len(beam) != size:
            return Violation("beam_size", f"{did} has a size of {len(beam)}. It must be {size}.")
        if stochastic:
            return None
        worst = min(beam, key=pool.__getitem__)
        rival = max((s for s in pool if s not in beam), key=pool.__getitem__, default=worst)
        if pool[rival] > pool[worst]:
            message = f"{did} keeps {table.name(worst)}, but drops {table.name(rival)}. "
            return Violation(
                "not_best",
                message + f"Put all the neighbours into one pool, and keep its best {size}.",
            )
        return None

    return rule
