"""`compare: distribution` judges a function by its outcomes, however it draws them."""

import math
import shutil
from collections import Counter
from random import Random

import pytest
from support import run, write
from sweeps import swept

from grader.assignment import grade, open_course
from grader.course.errors import CourseError
from grader.reports.failure import explain
from grader.values import frequencies
from grader.values.features import Tally, features_of, tallies
from grader.values.frequencies import mismatch

IMPORTS = "import random, secrets\n"


def course_of(folder, solution, call="", compare="distribution"):
    files = {
        "course.yaml": "questions: [{id: q, points: 1}]",
        "q/case.yaml": f"kind: function\nfunction: m.f\ncalls: ['{call}']\ncompare: {compare}",
        "reference/m.py": IMPORTS + solution,
    }
    return write(folder / "course", files)


def graded(folder, course, code):
    [case] = grade(write(folder / "work", {"m.py": IMPORTS + code}), course).cases
    return case


@pytest.mark.sweep
def test_a_die_is_judged_by_a_recording(tmp_path):
    folder = course_of(tmp_path, "def f(): return 1 + secrets.randbelow(6)")
    assert run("verify", "--course", folder, "--record", "--seeds", 1).status == 0
    shutil.rmtree(folder / "reference")
    course = open_course(folder)
    assert (
        graded(tmp_path, course, "def f(): return random.random() * 6 // 1 + 1").status == "passed"
    )
    case = graded(tmp_path, course, "def f(): return random.randint(1, 7)")
    assert "the outcome is 7. The solution gave that in none of" in case.message
    assert "6.0" not in explain(case).split()
    assert "Observed" in explain(case)
    assert "Expected" in explain(case)
    case = graded(tmp_path, course, "def f(): return 4")
    assert "the same every time" in case.message


def test_a_shuffle_in_place_is_judged_by_its_argument(tmp_path):
    course = open_course(course_of(tmp_path, "def f(x): random.shuffle(x)", "[1, 2, 3]"))
    assert graded(tmp_path, course, "def f(x): x[:] = random.sample(x, 3)").status == "passed"
    assert graded(tmp_path, course, "def f(x): return random.sample(x, 3)").status == "failed"


def test_an_exception_may_be_an_outcome(tmp_path):
    code = "def f():\n    if random.random() {}: raise ValueError\n    return 1"
    course = open_course(course_of(tmp_path, code.format("< 0.3")))
    assert graded(tmp_path, course, code.format("> 0.7")).status == "passed"
    assert graded(tmp_path, course, code.format("< 0.7")).rule == "wrong_distribution"
    assert graded(tmp_path, course, "def f(): return 1 // random.randrange(9)").rule == (
        "ZeroDivisionError"
    )


SLOW_CLOCK = """
import time
from grader.kinds.function import chance_worker
chance_worker.process_time = lambda: 2 * time.process_time()
"""


@pytest.mark.parametrize(
    "draw",
    [
        "sum(random.random() < 0.5 for _ in range(100)) % 2",
        swept("int((numpy.random.rand(20_000) < 0.5).sum() % 2)"),
    ],
    ids=["lines", "array"],
)
def test_the_sample_is_the_same_on_a_slower_machine(tmp_path, draw):
    """The message has the size of the sample, and its very counts."""
    folder = course_of(tmp_path, "def f(): return random.randrange(2)")
    write(folder, {"course.yaml": "requirements: [numpy]\nquestions: [{id: q, points: 1}]"})
    course = open_course(folder)
    biased = f"import numpy\ndef f(): return {draw} or random.randrange(2)\n"
    usual = graded(tmp_path, course, biased)
    slow = graded(tmp_path, course, biased + SLOW_CLOCK)
    assert usual.rule == "wrong_distribution"
    assert usual.counterexample.facts == slow.counterexample.facts


@pytest.mark.sweep
def test_right_code_passes_however_its_work_is_hidden(tmp_path):
    course = open_course(course_of(tmp_path, "def f(): return random.randrange(2)"))
    slow = "def f(): return sum(range(20_000)) and random.randrange(2)"
    assert graded(tmp_path, course, slow).status == "passed"


def test_a_distribution_takes_no_tolerance(tmp_path):
    with pytest.raises(CourseError, match="takes no"):
        graded(
            tmp_path,
            open_course(course_of(tmp_path, "", "", "{distribution: true, tolerance: 1}")),
            "",
        )


def differ(ours, theirs, draws, start=()):
    random = Random(1)

    def sample(draw, size):
        counts = Counter(draw(random) for _ in range(size))
        return [(features_of(one, start, False), times) for one, times in counts.items()]

    got = sample(theirs, draws)
    found = tallies(sample(ours, draws // 8), sample(ours, draws))
    assert len(found) <= 25
    assert all(len(one.counts) + one.bins_of_numbers < 400 for one in found)
    return any(mismatch(one, draws, one.counts_in(got), draws) for one in found)


def swapped(random, size, partner):
    items = list(range(size))
    for n in range(size - 1, -1, -1):
        other = partner(random, n)
        items[n], items[other] = items[other], items[n]
    return tuple(items)


@pytest.mark.parametrize(
    ("ours", "right", "wrong", "draws"),
    [
        (
            lambda r: r.random() < 0.5,
            lambda r: r.choice([True, False]),
            lambda r: r.random() < 0.55,
            64_000,
        ),
        (
            lambda r: r.randint(1, 6) / 10 + r.randint(1, 6) / 10,
            lambda r: sum(r.choices(range(1, 7), k=2)) / 10,
            lambda r: r.randint(2, 12) / 10,
            4_000,
        ),
        (
            lambda r: r.randint(1, 100),
            lambda r: r.randrange(100) + 1,
            lambda r: r.randrange(1, 100),
            32_000,
        ),
        (
            lambda r: r.expovariate(2),
            lambda r: -math.log(1 - r.random()) / 2,
            lambda r: r.expovariate(3),
            8_000,
        ),
        (
            lambda r: tuple(r.sample(range(3), 3)),
            lambda r: swapped(r, 3, lambda r, n: r.randint(0, n)),
            lambda r: swapped(r, 3, lambda r, n: r.randrange(3)),
            64_000,
        ),
        (
            lambda r: tuple(r.sample(range(20), 20)),
            lambda r: swapped(r, 20, lambda r, n: r.randint(0, n)),
            lambda r: swapped(r, 20, lambda r, n: r.randrange(n or 1)),
            1_000,
        ),
    ],
    ids=["coin", "two dice", "off by one", "floats", "short shuffle", "long shuffle"],
)
def test_a_plausible_bias_is_found(ours, right, wrong, draws):
    assert not differ(ours, right, draws, range(20))
    assert differ(ours, wrong, draws, range(20))


@pytest.mark.parametrize("chance", [0.02, 0.3, 0.5])
def test_the_exact_chance_of_a_false_alarm_is_within_the_bound(chance):
    draws = 100
    weights = [math.comb(draws, k) * chance**k * (1 - chance) ** (draws - k) for k in range(101)]
    alarms = 0.0
    for ours in range(draws + 1):
        tally = Tally("", [], [], [ours, draws - ours])
        for theirs in range(draws + 1):
            if mismatch(tally, draws, [theirs, draws - theirs], draws):
                alarms += weights[ours] * weights[theirs]
    assert 0 < alarms < 4 * math.exp(-frequencies.SURPRISE)
