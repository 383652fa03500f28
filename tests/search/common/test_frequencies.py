"""The frequency test: how rarely it fails correct code, and its picture."""

import math

import pytest
from support import CHAPTER, ROOT, default_course

from grader.figures import Tally
from grader.grading.selection import select
from grader.reports.pictures import draw
from grader.search.common.frequencies import RISK, Frequency, misfits
from grader.search.common.run_figures import RunExample


@pytest.mark.parametrize(("trials", "chance"), [(100, 0.5), (500, 0.02), (4000, 0.31)])
def test_exact_chance_of_a_false_alarm_is_within_the_bound(trials, chance):
    def probability(hits):
        logs = hits * math.log(chance) + (trials - hits) * math.log(1 - chance)
        ways = math.lgamma(trials + 1) - math.lgamma(hits + 1) - math.lgamma(trials - hits + 1)
        return math.exp(ways + logs)

    counts = [Frequency("", "", chance, hits, trials) for hits in range(trials + 1)]
    alarms = sum(probability(c.hits) for c in counts if misfits([c], RISK))
    assert RISK / 1000 < alarms <= RISK


def test_only_too_many_hits_break_an_upper_bound():
    few, many = (Frequency("", "", 0.5, hits, 100, at_most=True) for hits in (0, 100))
    assert misfits([few, many], RISK) == [many]


def test_a_whole_run_fails_correct_code_as_rarely_as_the_docs_say():
    cases = [item.case for part in select(default_course(), CHAPTER) for item in part.items]
    counted = sum(getattr(case, "trials", 1) > 1 for case in cases)
    assert counted * RISK < 1e-6
    assert f"{counted} such cases" in (ROOT / "docs/more-cases.md").read_text(encoding="utf-8")


def test_picture_of_counts():
    lines = draw(RunExample(tallies=[Tally("it stays", 4000, 1200.4, 0, bad=True)]))
    assert lines[1].split() == [">>", "it", "stays", "1,200", "0"]
