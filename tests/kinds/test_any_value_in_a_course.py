"""Arrays, tables and objects as the arguments and results of a function, from course to hand-out."""

import subprocess
import sys

import pytest
from support import write

from grader.assignment import grade, open_course
from grader.course.errors import CourseError
from grader.grading.selection import select
from grader.publish.handout.answers import with_recordings
from grader.publish.handout.classes import missing_classes
from grader.replay import add_replays, as_case_file
from grader.reports.failure import explain

GIVEN = """
    class Link:
        __slots__ = ("first", "rest")
        empty = ()

        def __init__(self, first, rest=empty):
            self.first = first
            self.rest = rest

        def total(self):
            return self.first + (self.rest.total() if self.rest else 0)

    class Node:
        def __init__(self, value, parent=None):
            self.value = value
            self.parent = parent
            self.children = []
"""
INPUTS = """
    from collections import namedtuple
    from linked import Link, Node

    Point = namedtuple("Point", "x y")

    def links(random, size=None):
        link = Link.empty
        for _ in range(size or random.randint(1, 8)):
            link = Link(random.randint(0, 9), link)
        return (link,)

    def long_link(random):
        return links(random, 1100)

    def root_and_node(random):
        nodes = [Node(0)]
        for value in range(1, random.randint(1, 6)):
            nodes.append(Node(value, random.choice(nodes)))
            nodes[-1].parent.children.append(nodes[-1])
        return nodes[0], random.choice(nodes)

    def points(random):
        return (Point(random.randint(0, 9), 1),)

    def same_total(got, expected, arguments):
        return got.total() == arguments[0].total()
"""
REVERSE = """
    from linked import Link
    def f(link):
        result = Link.empty
        while link is not Link.empty:
            result, link = Link(link.first, result), link.rest
        return result
"""
LINKS = "generate: {count: 12, from: inputs.links}\ncalls: ['Link(1, Link(2))', Link.empty]"


def course_of(folder, solution, keys, inputs=INPUTS, settings=""):
    files = {
        "course.yaml": f"given: [linked.py]\nquestions: [{{id: q, points: 1}}]\n{settings}",
        "q/case.yaml": f"kind: function\nfunction: m.f\n{keys}",
        "inputs.py": inputs,
        "reference/linked.py": GIVEN,
        "reference/m.py": solution,
    }
    return open_course(write(folder / "course", files))


def graded(folder, course, code, **options):
    [case] = grade(write(folder / "work", {"m.py": code}), course, **options).cases
    return case


def handed_out(folder, course):
    for name, data in with_recordings(course, select(course, [])).items():
        (folder / "copy" / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / "copy" / name).write_bytes(data)
    return open_course(folder / "copy")


def test_a_given_class_is_shrunk_recorded_and_replayed(tmp_path):
    course = course_of(tmp_path, REVERSE, LINKS)
    work = write(tmp_path / "work", {"m.py": "def f(link): return link"})
    result = grade(work, course, seed=5)
    [case] = result.cases
    assert case.counterexample.input["calls"][0] in ("Link(0, Link(1))", "Link(1, Link(0))")
    assert "first difference is at .first" in case.message
    add_replays(result, work, course)
    copy = handed_out(tmp_path, course)
    with as_case_file(copy, case.replay) as path:
        assert grade(work, copy, cases=[str(path)]).cases[0].message == case.message
    relative = REVERSE.replace("from linked", "from .linked")
    assert graded(tmp_path, copy, relative).status == "passed"
    assert graded(tmp_path, copy, "def f(link): return link").rule == "wrong_value"


@pytest.mark.sweep
def test_a_long_list_needs_no_recursion(tmp_path):
    course = course_of(tmp_path, REVERSE, "generate: {count: 1, from: inputs.long_link}")
    assert graded(tmp_path, course, REVERSE).status == "passed"


def test_arguments_may_share_objects_that_lead_back_to_each_other(tmp_path):
    depth = "def f(root, node): return 0 if node is root else 1 + f(root, node.parent)"
    course = course_of(tmp_path, depth, "generate: {count: 12, from: inputs.root_and_node}")
    case = graded(tmp_path, course, "def f(root, node): return 0")
    assert "parent=<that Node with value=0>" in explain(case)
    marks = "def f(root, node):\n    node.value += 1\n    return int(node is not root)"
    case = graded(tmp_path, course, marks)
    assert case.rule == "changed_argument"


def test_a_judge_gets_real_objects_in_a_hand_out_too(tmp_path):
    keys = "generate: {count: 5, from: inputs.links}\ncompare: {with: inputs.same_total}"
    copy = handed_out(tmp_path, course_of(tmp_path, REVERSE, keys))
    assert graded(tmp_path, copy, "def f(link): return link").status == "passed"
    wrong = "def f(link): return type(link)(1, link)"
    assert graded(tmp_path, copy, wrong).rule == "wrong_value"


def test_a_judge_that_imports_a_solution_is_not_handed_out(tmp_path):
    inputs = "import m\ndef judge(got, expected): return got == m.f()"
    course = course_of(
        tmp_path, "def f(): return 1", "calls: ['']\ncompare: {with: inputs.judge}", inputs
    )
    with pytest.raises(CourseError, match="imports m, but students get the judge"):
        handed_out(tmp_path, course)


def test_a_class_in_the_tested_file_is_compared_by_its_public_attributes(tmp_path):
    code = """
        class Box:
            def __init__(self, size):
                self.size = size
                self.{} = []
            def __eq__(self, other):
                return True
        def f(box, day): return Box(box.size + day.{})
    """
    course = course_of(tmp_path, code.format("_log", "day"), "calls: ['Box(1), date(2026, 1, 2)']")
    assert graded(tmp_path, course, code.format("notes", "day")).status == "passed"
    assert "at .size" in graded(tmp_path, course, code.format("_log", "month")).message


def test_verify_names_a_class_that_the_stub_lacks(tmp_path):
    solution = "class Box:\n    size = 1\ndef f(box): return box.size"
    course = course_of(tmp_path, solution, "calls: ['Box()']")
    parts = select(course, [])
    [fault] = missing_classes(course, course.reference, parts, {"m.py": b"def f(box): ..."})
    assert "the class Box, which the stub does not have" in fault
    assert not list(missing_classes(course, course.reference, parts, {"m.py": solution.encode()}))


def test_a_generators_own_named_tuple_arrives(tmp_path):
    course = course_of(
        tmp_path, "def f(p): return p.x", "generate: {count: 3, from: inputs.points}"
    )
    assert graded(tmp_path, course, "def f(p): return p[0]").status == "passed"


def test_arrays_are_close_near_zero_and_must_not_be_changed(tmp_path):
    keys = "calls: ['np.array([100.1, 200.2, 300.3])', 'np.arange(4.0).reshape(2, 2)']"
    course = course_of(tmp_path, "def f(x): return x - x.mean()", keys, "", "requirements: [numpy]")
    right = "import numpy\ndef f(x): return x - (x / x.size).sum() * (1 + 2e-16)"
    assert graded(tmp_path, course, right).status == "passed"
    in_place = "import numpy\ndef f(x):\n    x -= x.mean()\n    return x"
    assert graded(tmp_path, course, in_place).rule == "changed_argument"


def test_a_course_without_numpy_never_imports_it(tmp_path):
    check = "import sys\nassert not {'numpy', 'pandas'} & sys.modules.keys()\n"
    course = course_of(tmp_path, REVERSE, LINKS)
    in_worker = REVERSE.replace(
        "        result = Link.empty", f"        exec({check!r}); result = ()"
    )
    work = write(tmp_path / "work", {"m.py": in_worker})
    script = (
        "from grader.assignment import grade, open_course\n"
        f"result = grade({str(work)!r}, open_course({str(course.path)!r}))\n"
        f"assert result.cases[0].status == 'passed', result.cases[0].message\n{check}"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
