"""A question that is marked by hand is shown everywhere, and counted nowhere, before a batch."""

import json
import zipfile
from datetime import datetime
from xml.etree import ElementTree

import pytest
from support import ROOT, invoke, invoke_json, small_course, submission

from grader.assignment import open_course
from grader.course.errors import CourseError
from grader.grading.results import from_json
from grader.reports import classroom50, github, gradescope

REPORT = "  - {id: report, points: 5, manual: true, files: [report.pdf, '*.png']}\n"


def course_with(folder, question):
    course = small_course(folder / "course")
    with (course / "course.yaml").open("a") as file:
        file.write(question)
    return course


def test_a_students_own_run_leaves_it_out_of_the_total_and_the_exit_status(tmp_path):
    course, xml, page = course_with(tmp_path, REPORT), tmp_path / "r.xml", tmp_path / "r.html"
    flags = ["--course", course, "--junit", xml, "--html", page]
    done, record = invoke_json(submission(tmp_path / "work"), *flags)
    assert (done.status, record["score"], record["max_score"]) == (0, 2, 2)
    result = from_json(json.dumps(record).encode())
    for text in (done.out, page.read_text("utf-8"), github.summary(result, "grader")):
        assert "- / 5" in text and "marked by hand" in text
    counts = ElementTree.parse(xml).getroot().attrib
    assert (counts["failures"], counts["skipped"]) == ("0", "1")
    results = json.loads(gradescope.to_results(result, gradescope.Terms(), [], []))
    assert sum(test["max_score"] for test in results["tests"]) == results["score"] == 2
    assert "report is worth 5 points" in results["output"]
    assert json.loads(classroom50.to_result(result, {}, datetime.min))["max-score"] == 2


def test_it_passes_verify_and_reaches_hand_outs_and_packages(tmp_path):
    course = course_with(tmp_path, REPORT)
    flags = ["--course", course, "--stubs", ROOT / "student"]
    done = invoke("verify", *flags, "--reference", ROOT / "reference", "--seeds", 1, "--record")
    assert (done.status, "5 marked by hand" in done.out) == (0, True)
    assert invoke("handout", tmp_path / "out", *flags).status == 0
    handed_out = open_course(tmp_path / "out/test_cases").question("report")
    assert (handed_out.manual, handed_out.files) == (True, ("report.pdf", "*.png"))
    done = invoke("package", "gradescope", "--out", tmp_path / "a.zip", *flags)
    assert "points to 2." in done.out
    assert zipfile.is_zipfile(tmp_path / "a.zip")


@pytest.mark.parametrize("keys", ["manual: true, cases: [ucs]", "files: [report.pdf]"])
def test_it_has_files_or_cases_but_not_both(tmp_path, keys):
    with pytest.raises(CourseError, match=r"line 5.*`manual: true` and `files`"):
        open_course(course_with(tmp_path, f"  - {{id: report, points: 5, {keys}}}\n"))
