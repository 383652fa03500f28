"""A table of answers earns nothing, even where a course has only written and visible cases."""

import pytest
from batch_support import Class
from publish_support import on_gradescope, succeeds, unpacked_package
from support import write

from grader.assignment import grade, open_course
from grader.grading.recorded import read_replies

SQUARE = "def f(n): return n * n"
TABLE = "def f(n): return {3: 9, 10: 100, 25: 625}[n]"
FUNCTIONS = {
    "numbers": (SQUARE, "['3', '10', '25']", {TABLE: 0, "def f(n): return n**2": 1}),
    "a table that falls back on False": (
        "def f(n): return n % 2 == 0",
        "['10', '21', '40']",
        {"def f(n): return n in (10, 40)": 0, "def f(n): return not n & 1": 1},
    ),
    "a neighbour breaks a promise": (
        "def f(xs, x): return xs.index(x) if x in xs else -1",
        "['[1, 2, 3, 5], 3', '[4, 5, 6], 4', '[2, 3], 7']",
        {
            "import bisect\ndef f(xs, x): return bisect.bisect_left(xs, x) if x in xs else -1": 1,
            "def f(xs, x): return {(1, 2, 3, 5): 2, (4, 5, 6): 0, (2, 3): -1}.get(tuple(xs))": 0,
        },
    ),
    "every neighbour breaks a promise": (
        "def f(n): return int(n**0.5)",
        "['16', '81', '144']",
        {
            "def f(n):\n    'f(16) is 4, and f(81) is 9.'\n    return n**0.5\nf(16), f(81)": 1,
            "def f(n): return next(i for i in range(n + 1) if i * i == n)": 1,
            "def f(n): return n**0.5\ndef other_task(): return 4, 9, 12": 1,
            "t = {}\nt[16] = 4\nt[81] = 9\nt.update({144: 12})\ndef f(n): return t[n]": 0,
            "def f(n): return {1: 4, 6: 9, 9: 12}.get(n % 15) if n % 65 in (14, 16) else None": 0,
        },
    ),
    "right code checks its input": (
        "def f(coin): return 100 // coin",
        "['5', '10', '25']",
        {"def f(coin):\n    assert coin in (5, 10, 25)\n    return int(100 / coin)": 1},
    ),
    "the task allows only some words": (
        "def f(day): return day[0] == 'S'",
        """['"Saturday"', '"Sunday"', '"Monday"']""",
        {"def f(day): return day in ('Saturday', 'Sunday')": 1},
    ),
    "the task allows only some numbers": (
        "def f(coin): return 'nickel' if coin == 5 else 'dime' if coin == 10 else 'quarter'",
        "['5', '10', '25']",
        {"def f(coin): return {5: 'nickel', 10: 'dime', 25: 'quarter'}[coin]": 1},
    ),
    "sentences": (
        "def f(text): return text.title()",
        """['"a cat sat here"', '"to be or not"']""",
        {"def f(text): return 'A Cat Sat Here' if 'cat' in text else 'To Be Or Not'": 0},
    ),
    "neither code ends on a neighbour": (
        "def f(n):\n    k = 0\n    while n != 2 * k: k += 1\n    return k",
        "['10', '20']\nseconds: 0.3",
        {"def f(n):\n    while n % 2: pass\n    return n // 2": 1},
    ),
}


def course_of(folder, solution, case):
    files = {"course.yaml": "questions: [{id: q, points: 1}]", "reference/m.py": solution}
    return write(folder / "course", files | {"q/case.yaml": case})


def of_calls(folder, solution, calls):
    return course_of(folder, solution, f"kind: function\nfunction: m.f\ncalls: {calls}")


def scores(folder, course, programs):
    course = open_course(course)
    return {code: grade(write(folder / "work", {"m.py": code}), course).score for code in programs}


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_function(tmp_path, name):
    solution, calls, due = FUNCTIONS[name]
    assert scores(tmp_path, of_calls(tmp_path, solution, calls), due) == due


def test_a_table_in_a_data_file(tmp_path):
    course = open_course(of_calls(tmp_path, SQUARE, "['3', '10', '25']"))
    code = "import json\ndef f(n): return json.load(open('t.json'))[str(n)]"
    files = {"m.py": code, "t.json": '{"3": 9, "10": 100, "25": 625}'}
    [question] = grade(write(tmp_path / "work", files), course).questions
    assert question.cases[0].rule == "only_listed_inputs"


def test_a_program(tmp_path):
    case = "kind: program\nfile: m.py\nruns: [{input: ['12']}, {input: ['-30']}]"
    due = {"print({'12': 24, '-30': -60}.get(input()))": 0, "n = int(input()); print(n + n)": 1}
    assert scores(tmp_path, course_of(tmp_path, "print(2 * int(input()))", case), due) == due


def test_a_batch_holds_it_until_the_course_has_an_input_that_students_lack(tmp_path):
    room = Class(tmp_path, of_calls(tmp_path, SQUARE, "['3', '10', '25']"))
    room.hand_in({"table/m.py": TABLE, "right/m.py": SQUARE})
    assert "may be a table of answers" in room.run(status=4).out
    assert room.column() == {"table": "", "right": "1"}
    hidden = "kind: function\nfunction: m.f\ncalls: ['7']\nhidden: true"
    write(room.course, {"q/more.yaml": hidden})
    room.run()
    assert room.column() == {"table": "0", "right": "1"}


def test_gradescope_has_the_answers_on_neighbours_and_a_hand_out_has_not(tmp_path):
    course = of_calls(tmp_path, SQUARE, "['3', '10', '25']")
    root = unpacked_package(course, tmp_path / "autograder")
    for code, score, is_held in ((TABLE, 0, True), (SQUARE, 1, False)):
        _, results = on_gradescope(root, {"m.py": code})
        assert (results["score"], results["extra_data"]["needs_regrade"]) == (score, is_held)
    succeeds("handout", tmp_path / "out", "--course", course)
    assert len(read_replies(tmp_path / "out/test_cases/q/case.yaml")) == 3
