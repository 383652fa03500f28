"""grader verify --mutants"""

import pytest
from support import invoke

from grader.grading.mutants.reach import reach, statements_in
from grader.grading.mutants.solutions import mutants

SOLUTION = """\
def sign(x):
    if x < 0:
        return negative()
    return 1


def negative():
    return -7


def unused(x):
    return x + 1
"""
CASE = "kind: function\nfunction: stats.sign\ncalls: [{}]\n"


@pytest.fixture
def course(tmp_path):
    files = {
        "course.yaml": "questions:\n  - {id: sign, points: 1}\n",
        "sign/some.yaml": CASE.format('"0", "5"'),
        "reference/stats.py": SOLUTION,
        "student/stats.py": "def sign(x):\n    raise NotImplementedError\n",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    return tmp_path


def verify(course):
    return invoke("verify", "--course", course, "--mutants", "--record", "--seeds", 1)


def test_a_missed_branch_is_listed_until_a_case_covers_it(course):
    run = verify(course)
    assert run.status == 1, run.err
    assert "stats.py, line 8, in negative, tried on sign\n- return -7\n+ return -8" in run.out
    assert "+ if x <= 0" not in run.out
    assert "was not changed: stats.unused." in run.out
    (course / "sign/more.yaml").write_text(CASE.format('"-1"') + "hidden: true\n")
    run = verify(course)
    assert run.status == 0, run.out
    assert " 0 with full marks" in run.out


def test_printed_entries_mark_mutants_until_their_own_line_changes(course):
    entries = verify(course).out.partition("\nright:\n")[2].partition("Tried")[0]
    marks = "right:\n" + entries.replace("reason: ''", "reason: It is never negative.")
    (course / "reference/mutants.yaml").write_text(marks)
    (course / "reference/stats.py").write_text("# Moved down.\n" + SOLUTION.replace("-7", "-9"))
    run = verify(course)
    assert "+ if False" not in run.out and "if False" in entries
    assert "This entry is stale" in run.out
    assert run.status == 1


def test_only_code_is_changed_and_the_rest_of_the_line_is_kept(tmp_path):
    text = (
        'def f(é: tuple[1 + 1]) -> 2:\r\n    """1 < 2"""\r\n'
        '    while é  <  "é":  # why\r\n        raise ValueError(f"{é + 1}", 3)\r\n'
    )
    (tmp_path / "a.py").write_bytes(text.encode("utf-8-sig"))
    assert [(mutant.line, mutant.new.strip()) for mutant in mutants(tmp_path)] == [
        (3, 'while é  <=  "é":  # why'),
        (3, 'while é  >  "é":  # why'),
        (4, "pass"),
    ]


def test_reach_follows_imports_and_takes_all_when_nothing_is_declared(tmp_path):
    (tmp_path / "a.py").write_text("from .b import g as h\ndef f(): return h()\n")
    (tmp_path / "b.py").write_text("N = 1\ndef g(): return N\ndef other(): return 2\n")
    code = statements_in(tmp_path)
    assert {name for file, name in reach(code, ["a.f"]) if file == "b.py"} == {"g", "N"}
    assert ("b.py", "other") in reach(code, [])


def test_a_name_that_two_files_take_from_a_library_does_not_link_them(tmp_path):
    (tmp_path / "a.py").write_text("from math import pi\ndef f(): return pi\n")
    (tmp_path / "b.py").write_text("from math import pi\ndef g(): return 1\nif pi: g()\n")
    assert reach(statements_in(tmp_path), ["a.f"]) == {("a.py", "f")}


def test_an_endless_loop_is_caught_and_a_failing_judge_is_a_fault(course):
    solution = "def sign(x):\n    while x:\n        x = None\n    return True\n"
    (course / "reference/stats.py").write_text(solution)
    (course / "inputs.py").write_text("def same(a, b):\n    return a == b or exit(9)\n")
    (course / "sign/some.yaml").write_text(CASE.format('"5"') + "compare: {with: inputs.same}\n")
    run = verify(course)
    assert "Tried 2 mutants: 1 caught, 0 with full marks" in run.out
    assert "line 4, in sign, as `return False`" in run.out and "SystemExit" in run.out
    assert run.status == 1
