"""Judge each step of a local search. Whatever the seed and the tie-break, these rules hold."""

from collections.abc import Callable, Sequence
from functools import cache

from grader.record import number
from grader.rules.plans import Breach
from grader.worlds.landscapes import Chessboard, Line

Group = tuple[int, ...]
"""The numbers of the states in one yield."""
Rule = Callable[[Sequence[Group], int], Breach | None]
"""rule(run, n) judges yield n, after those before it have passed. At n = len(run), the stop."""


class Terrain:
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


def first_breach(run: Sequence[Group], rule: Rule) -> tuple[int, Breach] | None:
    return next(((n, breach) for n in range(len(run) + 1) if (breach := rule(run, n))), None)


def judge_start(run: Sequence[Group], starts: Group) -> Breach | None:
    if run and sorted(run[0]) == sorted(starts):
        return None
    did = f"The first yield is {_listed(run[0])}" if run else "Nothing is yielded"
    return Breach("start", f"{did}. Begin by yielding what you were given: {_listed(starts)}.")


def judge_length(run: Sequence[Group], n: int, steps: int, noun: str) -> Breach | None:
    """For a search that yields its start, and then takes a set number of steps."""
    if n == len(run) and n <= steps:
        message = f"The search stops after {n - 1} of its {steps} {noun}s. Yield after every one."
        return Breach("stopped_early", message)
    if steps < n < len(run):
        return Breach("no_stop", f"The search yields again after its last {noun}, number {steps}.")
    return None


def climbing(terrain: Terrain, start: int, sideways: int, steepest: bool) -> Rule:
    def rule(run: Sequence[Group], n: int) -> Breach | None:
        if n == 0:
            return judge_start(run, (start,))
        here, height = run[n - 1][0], terrain.value(run[n - 1][0])
        best, recent = terrain.best(here), run[max(n - 1 - sideways, 0) : n]
        spent = len(recent) > sideways and terrain.value(recent[0][0]) == height
        gain = terrain.value(best) - height
        must_move = gain > 0 or (gain == 0 and not spent)
        if n == len(run):
            why = "is higher" if gain else f"is level, and the cap of {sideways} is not used up"
            message = f"The climb stops at {terrain.name(here)}, but {terrain.name(best)} {why}."
            return Breach("stopped_early", message) if must_move else None
        to = run[n][0]
        did = f"Step {n} goes from {terrain.name(here)} to {terrain.name(to)}"
        if not must_move:
            why = f" and `sideways` allows {sideways} level moves in a row" * (
                steepest and not gain
            )
            return Breach("no_stop", f"{did}. It must stop there, as no neighbour is higher{why}.")
        if to not in terrain.around(here):
            return Breach("illegal_move", f"{did}, which is not a neighbour.")
        if steepest and terrain.value(to) < terrain.value(best):
            return Breach("not_steepest", f"{did}, but the best neighbour is {terrain.name(best)}.")
        if not steepest and terrain.value(to) <= height:
            return Breach("not_uphill", f"{did}, which is not higher.")
        return None

    return rule


def restarting(terrain: Terrain, starts: Group) -> Rule:
    def rule(run: Sequence[Group], n: int) -> Breach | None:
        if n == len(run) and n < len(starts):
            message = f"There are {n} yields for {len(starts)} climbs. Yield once after each."
            return Breach("stopped_early", message)
        if len(starts) <= n < len(run):
            message = f"There are more yields than the {len(starts)} climbs. Yield once after each."
            return Breach("no_stop", message)
        if n == len(run):
            return None
        got, tops = run[n][0], terrain.tops(starts[n])
        lowest, previous = min(tops, key=terrain.value), run[n - 1][0] if n else None
        did = f"After climb {n + 1}, from {terrain.name(starts[n])}, it yields {terrain.name(got)}"
        if previous is not None and terrain.value(got) < terrain.value(previous):
            return Breach("not_best", f"{did}, though it had found {terrain.name(previous)}.")
        kept = previous is not None and terrain.value(got) == terrain.value(previous)
        ended = got in tops or (kept and any(got in terrain.tops(s) for s in starts[:n]))
        if not ended or terrain.value(got) < terrain.value(lowest):
            return Breach("not_a_top", f"{did}. That climb ends on {terrain.name(lowest)}.")
        return None

    return rule


def annealing(terrain: Terrain, start: int, steps: int) -> Rule:
    def rule(run: Sequence[Group], n: int) -> Breach | None:
        if n == 0:
            return judge_start(run, (start,))
        if breach := judge_length(run, n, steps, "step"):
            return breach._replace(message=f"{breach.message} T is first 0 at t = {steps + 1}.")
        if n == len(run):
            return None
        here, to = run[n - 1][0], run[n][0]
        if to == here and min(terrain.around(here).values()) >= terrain.value(here):
            message = f"Step {n} stays at {terrain.name(here)}, though no neighbour is lower. "
            return Breach("refused_move", message + "A higher or level neighbour is always taken.")
        if to != here and to not in terrain.around(here):
            message = f"Step {n} goes from {terrain.name(here)} to {terrain.name(to)}, "
            return Breach("illegal_move", message + "which is not a neighbour.")
        return None

    return rule


def beaming(terrain: Terrain, starts: Group, rounds: int, stochastic: bool) -> Rule:
    def rule(run: Sequence[Group], n: int) -> Breach | None:
        if n == 0:
            return judge_start(run, starts)
        if (breach := judge_length(run, n, rounds, "round")) or n == len(run):
            return breach
        beam, pool, did = run[n], terrain.pool(run[n - 1]), f"After round {n} the beam"
        for state in beam:
            if state not in pool:
                message = f"{did} holds {terrain.name(state)}, which neighbours no state of the "
                return Breach("not_in_pool", message + "beam before it.")
            if not stochastic and beam.count(state) > 1:
                return Breach("duplicate", f"{did} holds {terrain.name(state)} more than once.")
        size = len(starts) if stochastic else min(len(starts), len(pool))
        if len(beam) != size:
            return Breach("beam_size", f"{did} has a size of {len(beam)}, and not {size}.")
        worst = min(beam, key=pool.__getitem__)
        rival = max((s for s in pool if s not in beam), key=pool.__getitem__, default=worst)
        if not stochastic and pool[rival] > pool[worst]:
            message = f"{did} keeps {terrain.name(worst)}, but drops {terrain.name(rival)}. "
            return Breach(
                "not_best", message + f"Keep the best {size} of all the neighbours, pooled."
            )
        return None

    return rule


def _listed(states: Group) -> str:
    return ", ".join(map(str, states[:12])) or "empty"
