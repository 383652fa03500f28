"""--junit, as GitLab reads it."""

import sys
from xml.etree import ElementTree

import pytest
from classroom.test_handout import BFS, SECRET
from support import DETOUR, invoke, run_json, small_course, submission

HOSTILE = r"""
def uniform_cost_search(problem):
    import os
    os.write(1, b"\xff\x00\x1b[2J ]]> <b>&amp; \xef\xbf\xbe\n")
    print("\n  ::error::forged\r::set-output name=a::b\nx ##[error]forged\n</pre>\n```\n<img>")
    print(problem.successors("S"))
    raise ValueError("x" * 85 + " ::warning::forged 100% \x00\ud800 <img> ##[group]")
"""


def fractional_course(folder):
    """Cases worth 1, 2, 0.5 and 0. With HOSTILE, the one worth 2 fails."""
    worth = {"one": (BFS, 1), "two": (DETOUR, 2), "half": (BFS, 0.5), "zero": (BFS, 0)}
    cases = {f"mix/{name}": f"{text}points: {n}\n" for name, (text, n) in worth.items()}
    return small_course(folder, cases, points=3.5)


def report(tmp_path, course):
    folder, path = submission(tmp_path / "s", search=HOSTILE), tmp_path / "new/report.xml"
    assert invoke("grade", folder, "-j", 1, "--course", course, "--junit", path).status == 1
    return ElementTree.parse(path).getroot()


def test_it_is_valid_whatever_is_printed_and_has_the_total(tmp_path):
    root = report(tmp_path, fractional_course(tmp_path / "c"))
    names = [test.get("name") for test in root.findall("testsuite/testcase")]
    assert names == ["mix/half", "mix/one", "mix/two", "mix/zero"]
    assert (root.get("name"), root.get("tests")) == ("Search: 1.5 / 3.5", "4")
    [failure] = root.iter("failure")
    assert "]]> <b>&amp;" in failure.text
    assert "mix earns 1.5 of 3.5 points" in failure.text


def test_a_hidden_case_shows_only_that_it_failed(tmp_path):
    root = report(tmp_path, small_course(tmp_path / "c", {"ucs/a": SECRET}))
    assert root.get("failures") == "1"
    assert b"Sesame" not in ElementTree.tostring(root)


def test_the_names_that_gitlab_follows_hold_no_score(tmp_path):
    root = report(tmp_path, small_course(tmp_path / "c"))
    assert [suite.get("name") for suite in root] == ["ucs", "bfs"]


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems refuse these names.")
@pytest.mark.parametrize("name", ["a\x1b[2Jb", "caf\udce9"])
def test_any_folder_can_be_graded_and_reported(tmp_path, name):
    folder = submission(tmp_path / name / "s", search=HOSTILE)
    course, xml, page = small_course(tmp_path / name / "c"), tmp_path / "r.xml", tmp_path / "r.html"
    done, result = run_json(folder, "--course", course, "--junit", xml, "--html", page)
    assert (done.status, result["score"]) == (1, 1)
    assert ElementTree.parse(xml).getroot().get("failures") == "1"
    assert "\x1b" not in done.out + page.read_text(encoding="utf-8")
