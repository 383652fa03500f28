"""What `grader grade` tells a student, or a program, beside the verdicts."""

import json
from xml.etree import ElementTree

from support import DETOUR, ROOT, invoke, small_course, submission


def test_a_malformed_case_gives_reports_that_blame_the_course(tmp_path):
    course = small_course(tmp_path / "course", {"ucs/detour": DETOUR + "colour: red\n"})
    data, xml, page = (tmp_path / f"report.{suffix}" for suffix in ("json", "xml", "html"))
    flags = ["--json", data, "--junit", xml, "--html", page]
    assert invoke("grade", ROOT / "reference", "--course", course, *flags).status == 2
    result = json.loads(data.read_bytes())
    (case,) = result["questions"][0]["cases"]
    assert (result["max_score"], case["status"]) == (0, "grader_error")
    assert "The course is at fault" in case["message"]
    assert "detour.yaml, line 11" in case["message"]
    assert "The course is at fault" in ElementTree.parse(xml).find(".//error").get("message")
    assert "The course is at fault" in page.read_text("utf-8")


def test_a_student_is_told_that_hidden_cases_and_other_inputs_count_too(tmp_path):
    course, page = small_course(tmp_path / "course"), tmp_path / "report.html"
    done = invoke("grade", submission(tmp_path / "work"), "--course", course, "--html", page)
    assert done.status == 0
    assert "Hidden cases and other inputs count too" in " ".join(done.out.split())
    assert "Hidden cases and other inputs count too" in page.read_text("utf-8")
    assert "count too" not in invoke("grade", ROOT / "reference", "--course", course).out
