"""The lines between BEGIN SOLUTION and END SOLUTION never reach a student, and the rest does."""

import pytest
from publish_support import CASE, contents, course_of, succeeds, verify
from support import invoke, write
from sweeps import swept

from grader.assignment import grade, open_course
from grader.course.errors import CourseError
from grader.publish.stubs import stub_sources

SOLUTION = '''\
import math  # You may need this.

# BEGIN SOLUTION
def _secret(n):
    return n + n
# END SOLUTION

def size(n):
    return math.fabs(n)

def f(n):
    """Twice n."""
    if n == 0:
        return 0
    # BEGIN SOLUTION
    result = _secret(n)
    # END SOLUTION
    return result
'''
MARKED = "def f(n):\n    {}\n    secret = 2 * n\n    {}\n    return secret\n"


def stub_of(folder, solution, **options):
    course = open_course(course_of(folder, solution, **options))
    return stub_sources(course)["work.py"].decode()


def test_the_rest_of_the_file_is_handed_out_and_is_not_written(tmp_path):
    files = {
        "course.yaml": "questions: [{id: q, points: 2, partial_credit: true, forbid: [while]}]",
        "q/zero.yaml": "kind: function\nfunction: work.f\ncalls: ['0']\n",
    }
    course = course_of(tmp_path, SOLUTION, files=files)
    assert "The course is sound." in verify(course).out
    out = tmp_path / "out"
    succeeds("handout", out, "--course", course)
    stub = (out / "student/work.py").read_text()
    for kept in ("# You may need this.", "math.fabs(n)", "return result", "may not use a `while`"):
        assert kept in " ".join(stub.split())
    assert not [name for name, data in contents(out).items() if b"_secret(n)" in data]
    result = grade(out / "student", open_course(out / "test_cases"))
    assert {case.status for case in result.cases} == {"not_implemented"}
    write(out, {"student/work.py": stub.replace("raise NotImplementedError", "result = 2 * n")})
    assert grade(out / "student", open_course(out / "test_cases")).score == 2


@pytest.mark.parametrize(
    ("begin", "end"),
    [
        swept("#BEGIN SOLUTION", "#END SOLUTION  "),
        swept("# begin  solution", "#\tEnd Solution"),
        ("### BEGIN SOLUTION ###", "### END_SOLUTION"),
    ],
)
def test_spacing_and_letter_case_do_not_matter(tmp_path, begin, end):
    code = MARKED.format(begin, end).replace("\n", "\r\n").encode("utf-8-sig")
    stub = stub_of(tmp_path, code)
    assert "2 * n" not in stub
    assert "return secret" in stub


@pytest.mark.parametrize(
    ("begin", "end", "line"),
    [
        ("# BEGIN SOLUTION", "", 2),
        swept("", "# END SOLUTION", 4),
        swept("# BEGIN SOLUTION", "# BEGIN SOLUTION", 4),
        ("# BEGIN SOLUTON", "# END SOLUTON", 2),
        swept("# START SOLUTION", "# END SOLUTION", 2),
        swept("# SOLUTION BEGIN", "# SOLUTION END", 2),
        ("pass  # BEGIN SOLUTION", "pass  # END SOLUTION", 2),
        swept("# BEGIN SOLUTION", "# END", 4),
    ],
)
def test_a_doubtful_marker_stops_the_course(tmp_path, begin, end, line):
    with pytest.raises(CourseError, match=f"work.py, line {line}: "):
        stub_of(tmp_path, MARKED.format(begin, end))


@pytest.mark.parametrize("comment", ["# store solution", "# Start with an empty solution."])
def test_an_ordinary_comment_is_no_marker(tmp_path, comment):
    assert "secret" not in stub_of(tmp_path, MARKED.format(comment, ""))
    assert comment in stub_of(tmp_path, f"{comment}\n{SOLUTION}")


def test_an_unclosed_marker_stops_verify_and_the_hand_out(tmp_path):
    course = course_of(tmp_path, MARKED.format("# BEGIN SOLUTION", ""))
    assert "is never closed" in verify(course).out
    assert invoke("handout", tmp_path / "out", "--course", course).status == 2
    assert not (tmp_path / "out").exists()


def test_a_stub_that_catches_everything_is_still_not_written(tmp_path):
    body = "  # BEGIN SOLUTION\n  return 2 * n\n  # END SOLUTION\n"
    stub = stub_of(tmp_path, f"def f(n):\n try:\n{body} except Exception:\n  return 0\n")
    result = grade(write(tmp_path / "s", {"work.py": stub}), open_course(tmp_path / "course"))
    assert [case.status for case in result.cases] == ["not_implemented"]


def test_a_cut_through_a_statement_is_refused(tmp_path):
    code = "def f(n):\n    return (\n# BEGIN SOLUTION\n        2 * n\n# END SOLUTION\n    )\n"
    with pytest.raises(CourseError, match="line 3: Without its marked lines"):
        stub_of(tmp_path, code)


@pytest.mark.parametrize(
    "other",
    [
        "def _triple(n):\n    return 3 * n\n\ndef g(n):\n    'Thrice.'\n    return _triple(n)\n",
        "# BEGIN SOLUTION\ndef g(n):\n    'Thrice.'\n    return 3 * n\n# END SOLUTION\n",
        "def g(n):\n    'Thrice.'\n    # BEGIN SOLUTION\n    # END SOLUTION\n    return 3 * n\n",
    ],
)
def test_no_tested_function_is_handed_out_whole(tmp_path, other):
    files = {"q/other.yaml": CASE.replace("work.f", "work.g")}
    stub = stub_of(tmp_path, f"{SOLUTION}\n{other}", files=files)
    assert "3 * n" not in stub
    assert 'def g(n):\n    """Thrice."""\n    raise NotImplementedError' in stub


JUDGE = "def right(a, b):\n    # BEGIN SOLUTION\n    return a == b\n    # END SOLUTION\n"


@pytest.mark.parametrize(
    ("settings", "files"),
    [
        ("given: [util.py]", {"reference/util.py": SOLUTION}),
        ("", {"student/work.py": "def f(n):\n    raise NotImplementedError\n" + JUDGE}),
        ("", {"judges.py": JUDGE, "q/generated.yaml": CASE + "compare: {with: judges.right}\n"}),
    ],
)
def test_marked_lines_get_out_by_no_other_way(tmp_path, settings, files):
    course = course_of(tmp_path, settings=settings, files=files)
    for command in (["handout"], ["package", "classroom50", "--out"]):
        done = invoke(*command, tmp_path / "out", "--course", course)
        assert done.status == 2
        assert "marked as a solution" in " ".join(done.err.split())
