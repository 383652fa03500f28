"""The smallest bias that the counting checks catch 99 times in 100. docs/more-cases.md quotes it.

It grades the reference, and notes every count that is tested and its limit. For each function, it
reports the sharpest count of an outcome that has a probability from 25 to 90%.
"""

import math
from pathlib import Path
from statistics import NormalDist

from grader.assignment import grade, open_course
from grader.grading.selection import select
from grader.search.common import frequencies

REFERENCE = Path(__file__).resolve().parents[1] / "reference"
QUESTIONS = ("hill_climbing", "annealing", "beam", "genetic")
MARGIN = NormalDist().inv_cdf(0.99)


def smallest_bias(count: frequencies.Frequency, limit: float) -> float:
    """The least change, up or down, that puts 99% of the outcomes past the limit."""
    trials = count.trials * count.worth

    def caught(chance: float) -> bool:
        spread = MARGIN * math.sqrt(chance * (1 - chance) / trials)
        nearest = chance - math.copysign(spread, chance - count.chance)
        past = (nearest - count.chance) * (chance - count.chance) > 0
        return past and count._replace(hits=round(nearest * count.total)).surprise > limit

    biases = (n / 1000 for n in range(1, 100))
    return next((b for b in biases if caught(count.chance - b) and caught(count.chance + b)), 1)


def main() -> None:
    course, misfits = open_course(), frequencies.misfits
    tested: list[tuple[frequencies.Frequency, float]] = []

    def noting(counts: list[frequencies.Frequency], risk: float) -> list[frequencies.Frequency]:
        limit = math.log(2 * max(len(counts), 1) / risk)
        tested.extend((c, limit) for c in counts if 0.25 <= c.chance <= 0.9 and not c.at_most)
        return misfits(counts, risk)

    frequencies.misfits = noting  # type: ignore[assignment]
    cases: dict[str, list[str]] = {}
    for item in (item for part in select(course, QUESTIONS) for item in part.items):
        cases.setdefault(item.case.functions()[0], []).append(item.id)
    for function, ids in cases.items():
        tested.clear()
        grade(REFERENCE, course, cases=ids)
        if tested:
            bias, count = min((smallest_bias(*one), one[0]) for one in tested)
            print(f"{function}: {bias:.1%} at {count.chance:.0%} ({count.outcome})")


if __name__ == "__main__":
    main()
