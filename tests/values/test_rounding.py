"""Rounding near 0 is forgiven however it is amplified, and a wrong small number is not."""

import math
import statistics
from random import Random

import pytest

from grader.values.comparing import same
from grader.values.rounding import tolerance_for

MEANS = [lambda xs: sum(xs) / len(xs), statistics.mean, lambda xs: sum(x / len(xs) for x in xs)]
DEVIATIONS = [
    lambda xs, gain: sum(gain * x - sum(xs) * gain / len(xs) for x in xs),
    lambda xs, gain: math.fsum(gain * (x - statistics.mean(xs)) for x in xs),
    lambda xs, gain: gain * sum(x - sum(xs) / len(xs) for x in xs),
]


def lists(unit):
    random = Random(1)
    for _ in range(150):
        yield [random.randint(-3, 3) * unit / 10 for _ in range(random.randint(1, 6))]


def check(solutions, xs, error):
    """Each solution passes the others' results, and fails one that is off by `error`."""
    for solution in solutions:
        expected = solution(xs)
        tolerance = tolerance_for(xs, expected, solution)
        assert all(same(other(xs), expected, tolerance) for other in solutions), xs
        assert not same(expected + error, expected, tolerance), xs


@pytest.mark.parametrize("unit", [1, 101])
@pytest.mark.parametrize("gain", [1, 1e3, 1e6])
def test_a_mean_that_cancels_and_is_then_multiplied(gain, unit):
    solutions = [lambda xs, mean=mean: gain * mean(xs) for mean in MEANS]
    for xs in lists(unit):
        check(solutions, xs, 1e-8 * gain * unit)


@pytest.mark.parametrize("unit", [1, 101])
@pytest.mark.parametrize("gain", [1, 100, 1e3])
def test_a_sum_that_is_nothing_but_rounding(gain, unit):
    solutions = [lambda xs, one=one: one(xs, gain) for one in DEVIATIONS]
    for xs in lists(unit):
        check(solutions, xs, 1e-10 * unit)


def test_a_small_step_is_not_taken_for_rounding():
    def fee(x):
        if x > 0.5:
            return 1e-5
        return 0.0

    assert not same(1e-5, 0.0, tolerance_for(0.5, 0.0, fee))
