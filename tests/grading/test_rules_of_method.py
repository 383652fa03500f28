"""A question's `forbid` and `require` follow the student's own code, and nothing else."""

import csv

import pytest
from publish_support import course_of, on_gradescope, succeeds, unpacked_package, verify
from support import default_course, invoke, write

from grader.assignment import grade, open_course
from grader.course.errors import CourseError
from grader.course.given import Given
from grader.course.model import Question
from grader.grading.method import judging


def judged(folder, files, forbid=(), require=(), tested="m.f"):
    """The message about the broken rules, or None."""
    if isinstance(files, str):
        files = {"m.py": files}
    write(folder, files)
    question = Question("q", 1, forbid=tuple(forbid), require=tuple(require))
    verdict = judging.broken_rules(
        question,
        [judging.Tested([tested], has_passed=True)],
        judging.Sources(folder, Given(("util.py",)), {}),
    )
    return verdict and verdict.message


BROKEN = [
    ("for", "def f(x):\n for a in x: pass", 2),
    ("for", "def f(x):\n return sum(a for a in x)", 2),
    ("comprehension", "def f(x):\n return {a: 1 for a in x}", 2),
    ("while", "def g():\n while 1: pass\ndef f(x): return g()", 2),
    ("while", "def f(x):\n def g():\n  while x: pass\n g()", 3),
    ("while", "class A:\n def go(s):\n  while s: pass\ndef f(x): A().go()", 3),
    ("while", "class A:\n def __len__(s):\n  while s: pass\ndef f(x): len(A())", 3),
    ("while", "class B:\n def go(s):\n  while s: pass\nclass A(B): pass\ndef f(x): A.go(x)", 3),
    ("while", "def g():\n while 1: pass\nT = {1: g}\ndef f(x): T[x]()", 2),
    ("while", "def d(g):\n while 1: pass\n@d\ndef f(x): pass", 2),
    ("for", "T = []\nfor n in range(9):\n T.append(n)\ndef f(x): return T[x]", 2),
    ("for", "def f(x):\n for a in x: pass\nold = f\ndef f(x): return old(x)", 2),
    ("for", "f = lambda x: [a for a in x]", 1),
    ("sorted", "s = sorted\ndef f(x): return s(x)", 2),
    ("sorted", "sorted = sorted\ndef f(x): return sorted(x)", 2),
    ("sorted", "def f(x, sorted=sorted): return sorted(x)", 1),
    ("sorted", "import builtins as b\ndef f(x): return b.sorted(x)", 2),
    ("sorted", "from builtins import sorted as s\ndef f(x): return s(x)", 2),
    ("sorted", "def f(x): return __builtins__['sorted'](x)", 1),
    ("sorted", "def f(x): return getattr(__import__('builtins'), 'sorted')(x)", 1),
    ("sorted", "def f(x): return list(map(sorted, x))", 1),
    ("sorted", "def g(): sorted = 1\ndef f(x): return sorted(x)", 2),
    ("sorted", "def f(x):\n [sorted for sorted in x]\n return sorted(x)", 3),
    ("sorted", "def f(x): return sorted(x)\nif __name__ == '__main__':\n sorted = 1", 1),
    ("sorted", "f = sorted", 1),
    ("sorted", "globals()['f'] = lambda x: sorted(x)", 1),
    ("sorted()", "def f(x): return eval('sorted(x)')", 1),
    ("sort", "def f(x): x.sort()", 1),
    ("sort", "def f(x): list.sort(x)", 1),
    ("list.sort", "def f(x):\n s = x.sort\n s()", 2),
    ("sort", "def f(x): getattr(x, 'sort')()", 1),
    ("sort", "def sort(x): x.sort()\ndef f(x): sort(x)", 1),
    ("sort", "class A:\n def sort(s): pass\ndef f(x): x.sort()", 3),
    ("sort", "class A:\n def sort(s, x): x.sort()\ndef f(x): A().sort(x)", 2),
    ("sort", "class A(list): pass\ndef f(x): A(x).sort()", 2),
    ("sort", "from numpy import sort as s\ndef f(x): return s(x)", 2),
    ("sum", "def f(x): return x.sum()", 1),
    ("import numpy", "import numpy as np\ndef f(x): return np.array(x)", 2),
    ("import numpy", "def f(x):\n import numpy.linalg", 2),
    ("import numpy", "from numpy import *\ndef f(x): return array(x)", 2),
    ("import numpy", "from importlib import import_module as i\ndef f(x): i('numpy')", 2),
    ("math.sqrt", "from math import sqrt as root\ndef f(x): return root(x)", 2),
    ("import", "import math\ndef f(x): return math.pi", 2),
    ("recursion", "def f(x): return g(x)\ndef g(x): return f(x)", 1),
]


@pytest.mark.parametrize(("rule", "code", "line"), BROKEN)
def test_a_forbidden_use_is_found_with_its_line(tmp_path, rule, code, line):
    assert f"m.py, line {line}" in judged(tmp_path, code, [rule])


@pytest.mark.parametrize(
    "code",
    [
        "def f(x):\n 'for, while, sorted(x)'\n return x  # x.sort()",
        "def f(x):\n sorted = []\n sort = 1\n return sorted, sort",
        "def f(sorted, sort=None): return sorted, sort(), dict(sorted=1)",
        "def sorted(x): return x\ndef f(x): return sorted(x)",
        "def f(x): return sorted(x)\ndef sorted(x): return x",
        "def f(x):\n sorted = []\n def g(): return sorted\n return g()",
        "def f(x):\n global sorted\n sorted = 1\n return sorted",
        "class A:\n def sort(s): pass\ndef f(x): A().sort()",
        "class A:\n def sort(s): s.left and s.left.sort()\ndef f(x):\n x = x or A()\n x.sort()",
        "class A:\n sorted = False\ndef f(x):\n a = A()\n a.sort = 1\n return a.sorted, a.sort",
        "import numpy\ndef f(x: numpy.ndarray): return x\ndef g(x):\n for a in sorted(x): numpy.e",
        "import random\ndef f(x): return random.random()\nfor n in [1]: random.seed(n)",
        "M = {}\ndef f(x): return M.get(x)\nfor n in [1]:\n M.clear()\n f(n)",
        "def f(x): return x\nfor x in sorted([1]): print(f(x))",
        "N = 1\ndef f(x): return N\nif __name__ == '__main__':\n for N in [1]: pass",
        "def f(x):\n for a in x: pass\ndef f(x): return x",
        "class A:\n def a(s): pass\n def b(s):\n  while 1: pass\ndef f(x): A().a()",
        "import util\nfrom util import sort\ndef f(x): return util.sort(x), sort(x)",
        "def f(x):\n numpy = x\n return numpy.real",
        "def f(x):\n f.calls = 1\n return x",
        "class A(list):\n def pop(s): return super().pop()\ndef f(x): A().pop()",
        "class A:\n def __init__(s): s.x = []\n def pop(s): s.x.pop()\ndef f(x): A().pop()",
    ],
)
def test_what_only_looks_forbidden_is_allowed(tmp_path, code):
    files = {"m.py": code, "util.py": "def sort(x):\n for a in x: x.sort()"}
    rules = ["for", "while", "sorted", "sort", "import numpy", "recursion"]
    assert judged(tmp_path, files, rules) is None


@pytest.mark.parametrize(
    "code",
    [
        "import h\ndef f(x): return h.g(x)",
        "from h import g as k\ndef f(x): return k(x)",
        "from h import *\ndef f(x): return g(x)",
        "from . import h\ndef f(x): return h.g(x)",
        "from student.h import g as f",
        "import p.k\ndef f(x): return p.k.g(x)",
        "def f(x):\n from p import k\n return k.g(x)",
    ],
)
def test_the_students_other_modules_are_followed(tmp_path, code):
    helper = "def other():\n while 1: pass\ndef g(x):\n return sorted(x)"
    files = {"m.py": code, "h.py": helper, "p/k.py": "from ..h import g"}
    message = judged(tmp_path, files, ["sorted", "while"])
    assert "(h.py, line 4)" in message
    assert "while" not in message


@pytest.mark.parametrize(
    ("code", "is_recursive"),
    [
        ("def f(x): return f(x - 1)", True),
        ("def f(x): return g(x)\ndef g(x): return h(x)\ndef h(x): return g(x)", True),
        ("def f(x):\n def go(n): return go(n)\n return go(x)", True),
        ("def f(x): return sum(map(f, x))", True),
        ("def f(x): return max(x, key=lambda a: f(a))", True),
        ("f = lambda x: x and f(x - 1)", True),
        ("def f(x): return (lambda g: g(g, x))(lambda g, n: g(g, n))", True),
        ("class A:\n def n(s): return s.left.n()\ndef f(x): return A().n()", True),
        ("class A:\n def __len__(s): return 1 + len(s.rest)\ndef f(x): return len(A())", True),
        ("def g(x): return f(x)\nT = {1: g}\ndef f(x): return T[x](x)", True),
        ("def f(x): return x\ndef g(x): return g(x)", False),
        ("def f(x):\n def unused(): unused()\n return x", False),
        ("def f(x):\n return x\n f(x)", False),
        ("def f(x):\n if False: f(x)\n return x", False),
        ("def f(x):\n f = len\n return f(x)", False),
        ("def f(x): return x.f()", False),
        ("def g(x): return x\ndef f(x): return g(g(x))", False),
        ("def g(a, b): return a\ndef f(x): return g(g, x)", False),
    ],
)
def test_recursion_is_told_from_what_resembles_it(tmp_path, code, is_recursive):
    assert (judged(tmp_path, code, require=["recursion"]) is None) == is_recursive


def test_a_script_is_judged_whole_and_a_class_with_all_its_methods(tmp_path):
    script = "print(sum([1]))\nsum = 0\nif __name__ == '__main__':\n while sum: pass"
    message = judged(tmp_path, script, ["sum", "while"], tested="m")
    assert "(m.py, line 1)" in message
    assert "(m.py, line 4)" in message
    assert judged(tmp_path, "sum = 0\nsum += 1\nprint(sum)", ["sum"], tested="m") is None
    code = "class A:\n def __init__(s): s.x = []\n def sort(s):\n  s.x.sort()"
    assert "(m.py, line 4)" in judged(tmp_path, code, ["sort"], tested="m.A")


def test_a_comprehension_is_a_for_loop_unless_only_the_statement_is_named(tmp_path):
    code = "def f(x): return [a for a in x]"
    assert judged(tmp_path, code, ["for statement", "while"], ["comprehension", "for"]) is None


RECURSIVE = "def f(n):\n    return 2 * (n % 2) + 2 * f(n // 2) if n else 0\n"
LOOP = "def f(n):\n    for _ in 'a':\n        return 2 * n\n"


def ruled_course(folder, rules="forbid: [for, While], require: [recursion]", solution=RECURSIVE):
    files = {"course.yaml": f"questions: [{{id: q, points: 2, partial_credit: true, {rules}}}]"}
    return course_of(folder, solution, files=files)


@pytest.mark.parametrize(
    ("rule", "fix"),
    [
        ("sortd", "'sorted'"),
        ("recursoin", "'recursion'"),
        ("import nunpy", "'numpy'"),
        ("math.sqr", "'sqrt'"),
        ("np.sort", "full name"),
        ("loops", "for, for statement, while"),
    ],
)
def test_a_misspelt_rule_is_a_fault_of_the_course(tmp_path, rule, fix):
    with pytest.raises(CourseError, match=f"line 1: `forbid` cannot have '{rule}'.*{fix}"):
        open_course(ruled_course(tmp_path, f"forbid: [{rule}]"))


def test_verify_holds_the_solution_to_the_rules(tmp_path):
    done = verify(ruled_course(tmp_path, solution=LOOP))
    assert done.status == 1
    assert "(work.py, line 2)" in done.out


def test_the_rules_reach_a_taken_question_its_hand_out_and_its_package(tmp_path):
    ruled_course(tmp_path)
    course = write(tmp_path / "taker", {"course.yaml": "questions: [{id: q, from: ../course}]"})
    out = tmp_path / "out"
    succeeds("handout", out, "--course", course)
    stub = " ".join((out / "student/work.py").read_text().split())
    assert "You must use recursion. You may not use a `for` loop" in stub
    assert "You must use recursion." in (out / "docs/assignment.md").read_text()
    copy = open_course(out / "test_cases")
    assert [case.status for case in grade(out / "student", copy).cases] == ["not_implemented"]
    write(out, {"student/work.py": LOOP})
    done = invoke("grade", out / "student", "--course", out / "test_cases", "-t", "generated")
    assert done.status == 1
    assert "work.py, line 2" in done.out
    _, results = on_gradescope(unpacked_package(course, tmp_path / "g"), {"work.py": LOOP})
    assert results["score"] == 0
    assert "does not allow" in str(results)


def test_a_new_rule_regrades_a_class(tmp_path):
    download = write(tmp_path / "in", {"a/work.py": LOOP, "b/work.py": RECURSIVE})
    scores = []
    for rules in ("title: Free", "forbid: [for]"):
        course = ruled_course(tmp_path, rules)
        succeeds("batch", download, "--course", course, "--out", tmp_path / "out", "-j", 1)
        with (tmp_path / "out/grades.csv").open(encoding="utf-8-sig") as table:
            scores.append([row["score"] for row in csv.DictReader(table)])
    assert scores == [["2", "2"], ["0", "2"]]


def test_the_rules_hold_for_a_search_question(tmp_path):
    text = "questions: [{id: bfs, from: default, forbid: [for, while]}]"
    course = open_course(write(tmp_path, {"course.yaml": text}))
    result = grade(default_course().reference, course, cases=[course.files["bfs"][0].id])
    assert [case.rule for case in result.cases] == ["method"]
