"""How likely each step of a random local search is, rightly and under known misconceptions."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence

from grader.authoring import Diagnosis
from grader.topics.common.frequencies import Frequency
from grader.topics.common.runs import UNIFORM
from grader.topics.common.worker import Group
from grader.topics.local_search.diagnoses import INVERTED, NEVER, SIGN
from grader.topics.local_search.rules import LandscapeTable

Model = Callable[[int, Group], dict[int, float]]
"""model(step, the yield before) weighs each state that one draw can give."""
Models = dict[Diagnosis | None, Model]
"""The right model is under None."""


def climbing(table: LandscapeTable) -> Models:
    def uphill(step: int, before: Group) -> dict[int, float]:
        return {to: 1 for to, v in table.pool(before).items() if v > table.value(before[0])}

    return {None: uphill}


def annealing(table: LandscapeTable, temperatures: Sequence[float]) -> Models:
    def accepting(chance: Callable[[float], float]) -> Model:
        def model(step: int, before: Group) -> dict[int, float]:
            height, temperature = table.value(before[0]), temperatures[step - 1]
            ratios = {to: (v - height) / temperature for to, v in table.pool(before).items()}
            moves = {to: 1 if x > 0 else chance(x) for to, x in ratios.items()}
            return {**moves, before[0]: len(moves) - sum(moves.values())}

        return model

    return {
        None: accepting(math.exp),
        SIGN: accepting(lambda x: 1),
        NEVER: accepting(lambda x: x == 0),
        INVERTED: accepting(lambda x: 1 - math.exp(x)),
    }


def beaming(table: LandscapeTable) -> Models:
    return {
        None: lambda step, before: table.pool(before),
        UNIFORM: lambda step, before: dict.fromkeys(table.pool(before), 1),
    }


def counted(
    runs: Sequence[tuple[Sequence[Group], int]], model: Model, step: int
) -> list[Frequency]:
    """The trials that were in one place before this step take it independently of each other."""
    seen: dict[Group, Counter[Group]] = defaultdict(Counter)
    for run, times in runs:
        if step < len(run):
            seen[run[step - 1]][run[step]] += times
    counts = []
    for before, after in seen.items():
        weights, k, trials = model(step, before), len(before), after.total()
        given, total = f"At step {step}, from {', '.join(map(str, before))}", sum(weights.values())
        for state, weight in weights.items():
            verb = "stays at" if (state,) == before else "goes to" if k == 1 else "keeps"
            hits = sum(times for group, times in after.items() if state in group)
            chance = 1 - (1 - weight / total) ** k
            counts.append(Frequency(given, f"it {verb} {state}", chance, hits, trials))
        if k > 1:
            hits = sum(times for group, times in after.items() if len(set(group)) == 1)
            chance = sum((weight / total) ** k for weight in weights.values())
            counts.append(Frequency(given, "all its draws are the same", chance, hits, trials))
    return counts
