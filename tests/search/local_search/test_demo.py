"""`grader run` on eight queens and on cases, and the drawings on its page."""

from itertools import combinations

import pytest
from support import ROOT, default_course, invoke, submission

from grader.assignment import grade
from grader.course.errors import CourseError
from grader.reports.html.report import to_html
from grader.search.local_search.schedules import temperatures

REFERENCE = ROOT / "reference"
WRONG = """
def hill_climbing(landscape, start, sideways, random):
    yield start

def simulated_annealing(landscape, start, schedule, random):
    yield start
    t = 1
    while schedule(t):
        yield (start := random.choice(landscape.neighbours(start)))
        t += 1

def local_beam_search(landscape, starts, rounds, random):
    yield from [starts] * (rounds + 1)

def crossover(mother, father, cut):
    return mother, father
"""
DRAWN = (
    *("hill_climbing/deep_valley", "hill_climbing/slight_slope", "hill_climbing/queens"),
    *("hill_climbing/long_slope", "annealing/tiny_scale", "annealing/cooling", "beam/one_pool"),
    "genetic/crossover_after_3",
)
BOXES = """all => all.map(svg =>
    [svg, ...svg.querySelectorAll("text")].map(one => one.getBoundingClientRect().toJSON()))"""


def rows(done):
    return [line.split() for line in done.out.split("\nAlgorithm")[1].splitlines()[1:]]


def test_searches_of_two_topics_race_on_the_queens():
    done = invoke("run", "queens", REFERENCE, "-a", "genetic,restarts", "-a", "beam", "--steps", 15)
    solved = {row[0]: row[-3] for row in rows(done)}
    assert (done.status, solved) == (0, {"genetic": "0", "restarts": "1", "beam": "1"})


def test_schedules_are_compared_over_many_runs(tmp_path):
    page = tmp_path / "page.html"
    flags = "--schedule", "0.9^t", "--schedule", "100", "--runs", 4, "--steps", 200, "--html", page
    done = invoke("run", "queens", REFERENCE, *flags)
    cool, hot = (float(row[-4]) for row in rows(done))
    assert cool < 3 < hot
    assert "The average of all the runs" in done.out
    assert "The average of all the runs" in page.read_text(encoding="utf-8")


def test_a_generated_case_shows_its_first_failure(tmp_path):
    folder = submission(tmp_path / "work", local_search=WRONG)
    done = invoke("run", "beam/local_generated", folder)
    assert done.status == 1 and ">> yield 1" in done.out


def test_a_schedule_is_a_formula_and_nothing_else():
    assert temperatures("2 - t / 2", 10) == (1.5, 1, 0.5)
    for text in ("open('x')", "t +", "1 / log(t)"):
        with pytest.raises(CourseError, match="schedule"):
            temperatures(text, 10)


def overlap(a, b):
    across = min(a["right"], b["right"]) - max(a["left"], b["left"])
    return min(across, min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])) > 1


def inside(box, frame):
    before = all(box[side] >= frame[side] - 1 for side in ("left", "top"))
    return before and all(box[side] <= frame[side] + 1 for side in ("right", "bottom"))


def test_every_drawing_marks_its_fault_and_no_text_is_clipped_or_covered(tab, tmp_path):
    path = tmp_path / "page.html"
    folder = submission(tmp_path / "work", local_search=WRONG)
    path.write_bytes(to_html(grade(folder, default_course(), cases=DRAWN)))
    for width in (375, 1100):
        tab.set_viewport_size({"width": width, "height": 900})
        tab.goto(path.as_uri())
        tab.evaluate("document.querySelectorAll('details').forEach(one => one.open = true)")
        tab.locator(".player[tabindex]").nth(len(DRAWN) - 1).wait_for()
        assert tab.locator(".player:has(.status.bad)").count() == len(DRAWN)
        for frame, *texts in tab.locator("svg.plot, svg.board").evaluate_all(BOXES):
            assert all(inside(box, frame) and box["height"] >= 9 for box in texts)
            assert not any(overlap(*pair) for pair in combinations(texts, 2))
    assert "T = 1e-20 and delta = -1e-20" in tab.locator("main").inner_text()
    curves = tab.locator(".player:has-text('1e-20') .curve")
    assert min(curves.evaluate_all("all => all.map(one => one.getBBox().height)")) > 50
