"""Rules of method, notebooks and starter code, for scripts and for classes."""

import json

import pytest
from publish_support import succeeds
from support import write

from grader.assignment import grade, open_course

SCRIPT = """\
n = int(input("Number? "))
# BEGIN SOLUTION
print(n * 2)
# END SOLUTION
"""
BOX = """\
class Box:
    def __init__(self):
        self.items = []

    # BEGIN SOLUTION
    def add(self, item):
        self.items += [item]
    # END SOLUTION

    def size(self):
        # BEGIN SOLUTION
        return len(self.items)
        # END SOLUTION
"""
COURSE = {
    "course.yaml": """
        questions:
          - {id: twice, points: 1, forbid: [while]}
          - {id: box, points: 1, forbid: [append]}
    """,
    "twice/runs.yaml": "kind: program\nfile: twice.py\nruns: [{input: ['4']}, {input: ['5']}]",
    "box/runs.yaml": 'kind: steps\nfile: box.py\nruns: ["b = Box()\\nb.add(1)\\nb.size()"]',
    "reference/twice.py": SCRIPT,
    "reference/box.py": BOX,
}


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return write(tmp_path_factory.mktemp("course"), COURSE)


def cases(folder, course):
    return grade(folder, open_course(course)).cases


def saved(*cells):
    return json.dumps({"cells": [{"cell_type": "code", "source": c} for c in cells]}).encode()


def test_the_starter_code_states_the_rules_and_is_not_written(course, tmp_path):
    succeeds("handout", tmp_path, "--course", course)
    script, box = ((tmp_path / "student" / name).read_text() for name in ("twice.py", "box.py"))
    assert "`while`" in script
    assert 'input("Number? ")' in script
    assert "n * 2" not in script
    assert "`append`" in box
    assert "def add(self, item):" in box
    assert "[item]" not in box
    assert [case.status for case in cases(tmp_path / "student", course)] == ["not_implemented"] * 2


def test_the_rules_hold(course, tmp_path):
    files = {
        "twice.py": SCRIPT + "while n < 0: pass",
        "box.py": BOX.replace(" += [item]", ".append(item)"),
    }
    script, box = cases(write(tmp_path, files), course)
    assert "(twice.py, line 5)" in script.message
    assert "(box.py, line 7)" in box.message


def test_notebooks_are_graded(course, tmp_path):
    files = {"twice.ipynb": saved("1 / 0", "!ls", SCRIPT), "box.ipynb": saved("1 / 0", BOX)}
    assert [case.status for case in cases(write(tmp_path, files), course)] == ["passed"] * 2
    files = {"twice.ipynb": saved("", SCRIPT + "1 / 0"), "box.ipynb": saved("", "1 / 0\n" + BOX)}
    script, box = cases(write(tmp_path, files), course)
    assert "twice.ipynb, cell 2, line 5" in script.message
    assert "box.ipynb, cell 2, line 1" in box.message
