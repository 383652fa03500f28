"""Scaled questions, questions of no points and extra credit, in every total."""

import json
from datetime import datetime
from xml.etree import ElementTree

import pytest
from batch_support import without_pool
from support import DETOUR, ROOT, scores, submission, write

from grader.assignment import grade, open_course
from grader.grading.division import point_lines
from grader.grading.selection import select
from grader.publish.handout.course import visible_parts
from grader.reports import classroom50, gradescope, terminal
from grader.reports.junit import to_junit

COURSE = {
    "course.yaml": """\
        questions:
          - {id: ucs, points: 4, scale_to: 10}
          - {id: bfs, points: 2, extra_credit: true}
          - {id: practice, points: 0}
        """,
    "ucs/shared.yaml": DETOUR,
    "ucs/own.yaml": DETOUR + "points: 1\n",
    "ucs/secret.yaml": DETOUR + "points: 2\nhidden: true\n",
    "bfs/detour.yaml": DETOUR.replace("ucs", "bfs"),
    "practice/detour.yaml": DETOUR,
}


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return open_course(write(tmp_path_factory.mktemp("points") / "course", COURSE))


def test_scaling_reaches_single_cases_and_the_visible_part(course):
    result = grade(ROOT / "reference", course, cases=["ucs/own"])
    assert (result.score, result.max_score, result.cases[0].max_score) == (2.5, 2.5, 2.5)
    assert [part.question.worth for part in visible_parts(course)] == [5, 2, 0]


def test_extra_credit_counts_in_the_score_alone(course):
    result = grade(ROOT / "reference", course)
    assert scores(result) == {"ucs": 10, "bfs": 2, "practice": 0}
    assert (result.score, result.max_score, result.exit_status) == (12, 10, 0)
    assert "bfs (extra credit)" in terminal.render(result, "grader")
    capped = json.loads(classroom50.to_result(result, {}, datetime(2030, 1, 1)))
    assert (capped["score"], capped["max-score"]) == (10, 10)
    assert "no score above the maximum" in classroom50.release_body(result)
    uploaded = json.loads(gradescope.to_results(result, gradescope.Terms(), [], []))
    assert uploaded["score"] == sum(test["score"] for test in uploaded["tests"]) == 12
    assert sum(test["max_score"] for test in uploaded["tests"]) == 10


def test_failed_extra_credit_fails_no_build(course, tmp_path):
    folder = submission(tmp_path / "s", search="breadth_first_search = lambda problem: None")
    result = grade(folder, course)
    assert (result.score, result.max_score, result.exit_status) == (10, 10, 0)
    assert ElementTree.fromstring(to_junit(result)).get("failures") == "0"


def test_a_rerun_of_one_question_keeps_the_totals(course, tmp_path):
    submission(tmp_path / "class/a")
    batch = ["batch", tmp_path / "class", "--out", tmp_path / "out", "--course", course.path]
    for more in ([], ["-q", "practice"]):
        assert without_pool(*batch, "-j", 1, *more).status == 0
        assert "\na,12,10," in (tmp_path / "out/grades.csv").read_text(encoding="utf-8")


@pytest.mark.parametrize(("keys", "warned"), [("points: 40", 1), ("points: 4, scale_to: 40", 0)])
def test_tiers_that_are_a_sliver_get_a_warning(tmp_path, keys, warned):
    cases, layouts = (json.dumps(str(ROOT / n)) for n in ("test_cases/food_heuristic", "layouts"))
    text = f"layouts: {layouts}\nquestions: [{{id: food, {keys}, cases: [{cases}]}}]"
    lines = "\n".join(point_lines(select(open_course(write(tmp_path, {"course.yaml": text})))))
    assert lines.count("Warning") == warned
    assert ("37 shared (all or nothing) + 3 in tiers" if warned else "+ 30 in tiers") in lines
