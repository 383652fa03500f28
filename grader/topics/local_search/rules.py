"""Judge each step of a local search. Whatever the seed and the tie-break, these rules hold."""

from collections.abc import Sequence
from functools import cache

from grader.authoring import Violation, number
from grader.topics.common.runs import Rule, judge_length, judge_start
from grader.topics.common.worker import Group
from grader.worlds.landscapes import Chessboard, Line


class LandscapeTable:
    """A landscape as a table over the numbers of its states, filled in as it is read."""

    def __init__(self, landscape: Line | Chessboard) -> None:
        self._landscape = landscape
        self.value = cache(self._value)
        self.around = cache(self._around)
        self.tops = cache(self._tops)

    def name(self, state: int) -> str:
        return f"{state} (value {number(self.value(state))})"

    def best(self, state: int) -> int:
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
        """Where steepest ascent can end, under any tie-break."""
        tops, layer = set(), {start}
        while layer:
            highest = {state: max(self.around(state).values()) for state in layer}
            tops |= {state for state in layer if highest[state] <= self.value(state)}
            layer = {
                to for s in layer - tops for to, v in self.around(s).items() if v == highest[s]
            }
        return tops


def climbing(table: LandscapeTable, start: int, sideways: int, steepest: bool) -> Rule:
    def rule(run: Sequence[Group], n: int) -> Violation | None:
        if n == 0:
            return judge_start(run, (start,))
        here, height = run[n - 1][0], table.value(run[n - 1][0])
        best, recent = table.best(here), run[max(n - 1 - sideways, 0) : n]
        spent = len(recent) > sideways and table.value(recent[0][0]) == height
        gain = table.value(best) - height
        must_move = gain > 0 or (gain == 0 and not spent)
        if n == len(run):
            why = "is higher" if gain else f"is level, and the cap of {sideways} is not used up"
            message = f"The climb stops at {table.name(here)}, but {table.name(best)} {why}."
            return Violation("stopped_early", message) if must_move else None
        to = run[n][0]
        did = f"Step {n} goes from {table.name(here)} to {table.name(to)}"
        if not must_move:
            why = "no neighbour is higher"
            if steepest and not gain:
                why += f" and `sideways` allows {sideways} level moves in a row"
            return Violation("no_stop", f"{did}. It must stop there, as {why}.")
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
        if n == len(run) and n < len(starts):
            message = f"There are {n} yields for {len(starts)} climbs. Yield once after each."
            return Violation("stopped_early", message)
        if len(starts) <= n < len(run):
            message = f"There are more yields than the {len(starts)} climbs. Yield once after each."
            return Violation("no_stop", message)
        if n == len(run):
            return None
        got, tops = run[n][0], table.tops(starts[n])
        lowest, previous = min(tops, key=table.value), run[n - 1][0] if n else None
        did = f"After climb {n + 1}, from {table.name(starts[n])}, it yields {table.name(got)}"
        if previous is not None and table.value(got) < table.value(previous):
            return Violation("not_best", f"{did}, though it had found {table.name(previous)}.")
        kept = previous is not None and table.value(got) == table.value(previous)
        ended = got in tops or (kept and any(got in table.tops(s) for s in starts[:n]))
        if not ended or table.value(got) < table.value(lowest):
            return Violation("not_a_top", f"{did}. That climb ends on {table.name(lowest)}.")
        return None

    return rule


def annealing(table: LandscapeTable, start: int, steps: int) -> Rule:
    def rule(run: Sequence[Group], n: int) -> Violation | None:
        if n == 0:
            return judge_start(run, (start,))
        if violation := judge_length(run, n, steps, "step"):
            return violation._replace(
                message=f"{violation.message} T is first 0 at t = {steps + 1}."
            )
        if n == len(run):
            return None
        here, to = run[n - 1][0], run[n][0]
        if to == here and min(table.around(here).values()) >= table.value(here):
            message = f"Step {n} stays at {table.name(here)}, though no neighbour is lower. "
            return Violation(
                "refused_move", message + "A higher or level neighbour is always taken."
            )
        if to != here and to not in table.around(here):
            message = f"Step {n} goes from {table.name(here)} to {table.name(to)}, "
            return Violation("illegal_move", message + "which is not a neighbour.")
        return None

    return rule


def beaming(table: LandscapeTable, starts: Group, rounds: int, stochastic: bool) -> Rule:
    def rule(run: Sequence[Group], n: int) -> Violation | None:
        if n == 0:
            return judge_start(run, starts)
        if (violation := judge_length(run, n, rounds, "round")) or n == len(run):
            return violation
        beam, pool, did = run[n], table.pool(run[n - 1]), f"After round {n} the beam"
        for state in beam:
            if state not in pool:
                message = f"{did} holds {table.name(state)}, which neighbours no state of the "
                return Violation("not_in_pool", message + "beam before it.")
            if not stochastic and beam.count(state) > 1:
                return Violation("duplicate", f"{did} holds {table.name(state)} more than once.")
        size = len(starts) if stochastic else min(len(starts), len(pool))
        if len(beam) != size:
            return Violation("beam_size", f"{did} has a size of {len(beam)}, and not {size}.")
        worst = min(beam, key=pool.__getitem__)
        rival = max((s for s in pool if s not in beam), key=pool.__getitem__, default=worst)
        if not stochastic and pool[rival] > pool[worst]:
            message = f"{did} keeps {table.name(worst)}, but drops {table.name(rival)}. "
            return Violation(
                "not_best", message + f"Keep the best {size} of all the neighbours, pooled."
            )
        return None

    return rule
