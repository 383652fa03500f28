"""How likely each step of a random local search is, rightly and under known misconceptions."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence

from grader.authoring import Diagnosis, around
from grader.search.common.frequencies import Frequency
from grader.search.common.run_worker import Group
from grader.search.common.runs import UNIFORM
from grader.search.local_search import diagnoses
from grader.search.local_search.rules import LandscapeTable

Model = Callable[[int, Group], dict[int, float]]
"""model(step, the yield before) weighs each state that one draw can give."""
Models = dict[Diagnosis | None, Model]
"""The right model is under None."""


def climbing(table: LandscapeTable) -> Models:
    def uphill(step: int, before: Group) -> dict[int, float]:
        return {to: 1 for to, v in table.pool(before).items() if v > table.value(before[0])}

    def highest(step: int, before: Group) -> dict[int, float]:
        return {table.best(before[0]): 1}

    def first(step: int, before: Group) -> dict[int, float]:
        return dict([*uphill(step, before).items()][:1])

    return {None: uphill, diagnoses.ALWAYS_HIGHEST: highest, diagnoses.FIRST_HIGHER: first}


def annealing(table: LandscapeTable, temperatures: Sequence[float]) -> Models:
    def accepting(chance: Callable[[float, float], float], sign: int = 1) -> Model:
        def model(step: int, before: Group) -> dict[int, float]:
            height = table.value(before[0])
            heat = temperatures[step - 1]
            moves: dict[int, float] = {}
            for to, value in table.pool(before).items():
                delta = sign * (value - height)
                if delta > 0:
                    moves[to] = 1
                else:
                    moves[to] = min(chance(delta, heat), 1)
            return {**moves, before[0]: len(moves) - sum(moves.values())}

        return model

    return {
        None: accepting(lambda delta, heat: math.exp(delta / heat)),
        diagnoses.SIGN: accepting(lambda delta, heat: math.exp(delta / heat), sign=-1),
        diagnoses.ALWAYS: accepting(lambda delta, heat: 1),
        diagnoses.NEVER: accepting(lambda delta, heat: delta == 0),
        diagnoses.INVERTED: accepting(lambda delta, heat: 1 - math.exp(delta / heat)),
        diagnoses.TIMES_T: accepting(lambda delta, heat: math.exp(delta * heat)),
        diagnoses.NO_T: accepting(lambda delta, heat: math.exp(delta)),
        diagnoses.BRACKETS: accepting(lambda delta, heat: math.exp(delta) / heat),
        diagnoses.FIRST_T: accepting(lambda delta, heat: math.exp(delta / temperatures[0])),
    }


def beaming(table: LandscapeTable) -> Models:
    def weighing(weight: Callable[[int, float, Group], float]) -> Model:
        return lambda step, before: {s: weight(s, v, before) for s, v in table.pool(before).items()}

    return {
        None: lambda step, before: table.pool(before),
        UNIFORM: weighing(lambda state, value, before: 1),
        diagnoses.LEFT_OUT: weighing(lambda state, value, before: value * (state not in before)),
        diagnoses.REPEATS: weighing(lambda s, value, before: value * _sources(table, s, before)),
        diagnoses.OLD_BEAM: lambda step, before: (
            table.pool(before) | {state: table.value(state) for state in before}
        ),
    }


def _sources(table: LandscapeTable, state: int, before: Group) -> int:
    return sum(state in table.around(one) for one in before)


def _steps(runs: Sequence[tuple[Sequence[Group], int]], step: int) -> dict[Group, Counter[Group]]:
    seen: dict[Group, Counter[Group]] = defaultdict(Counter)
    for run, times in runs:
        if step < len(run):
            seen[run[step - 1]][run[step]] += times
    return seen


def situation(step: int, before: Group) -> str:
    return f"At step {step}, from {around([*map(str, before)], room=8)}"


def counted(
    runs: Sequence[tuple[Sequence[Group], int]], model: Model, step: int
) -> list[Frequency]:
    """Count where the trials go at this step, for each place that they were in before it.

    Those that were in one place move independently of each other.
    """
    counts = []
    for before, after in _steps(runs, step).items():
        weights = model(step, before)
        k = len(before)
        trials = after.total()
        given = situation(step, before)
        total = sum(weights.values())
        for state, weight in weights.items():
            if k > 1:
                move = "the new beam holds state"
            elif (state,) == before:
                move = "it stays at state"
            else:
                move = "it goes to state"
            hits = sum(times for group, times in after.items() if state in group)
            chance = 1 - (1 - weight / total) ** k
            counts.append(Frequency(given, f"{move} {state}", chance, hits, trials))
        if k > 1:
            hits = sum(times for group, times in after.items() if len(set(group)) == 1)
            chance = sum((weight / total) ** k for weight in weights.values())
            counts.append(
                Frequency(given, "all its draws give the same state", chance, hits, trials)
            )
    return counts


def pooled(
    runs: Sequence[tuple[Sequence[Group], int]], model: Model, step: int, table: LandscapeTable
) -> list[Frequency]:
    """Count over all the draws of a step, wherever they began.

    That shows a bias that is spread thin.
    """
    due: dict[str, float] = defaultdict(float)
    hits = Counter[str]()
    draws = 0
    for before, after in _steps(runs, step).items():
        weights = model(step, before)
        got = Counter[int]()
        for group, times in after.items():
            for state in group:
                got[state] += times
        ranked = sorted(weights, key=table.value)
        total = sum(weights.values())
        outcomes = {
            "it picks a state where it already was": set(before),
            "it picks from the higher half of its choices": set(ranked[len(ranked) // 2 :]),
            "it picks from the first half of its choices": set([*weights][: len(weights) // 2]),
            "it picks a neighbour of several states of the beam": {
                state for state in weights if _sources(table, state, before) > 1
            },
        }
        draws += got.total()
        for outcome, states in outcomes.items():
            if states := states & weights.keys():
                due[outcome] += got.total() * sum(weights[state] for state in states) / total
                hits[outcome] += sum(got[state] for state in states)
    return [Frequency(f"At step {step}", one, due[one] / draws, hits[one], draws) for one in due]
