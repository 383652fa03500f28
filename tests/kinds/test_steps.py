"""The kind `steps`: what is compared, how a failure reads, and what a bad case is told."""

from textwrap import dedent, indent

import pytest
from support import write
from sweeps import few

from grader.assignment import grade, open_course
from grader.course.errors import CourseError

STACK = '''
class Stack:
    """Last in, first out.

    >>> s = Stack()
    >>> s.pop()
    Traceback (most recent call last):
    IndexError: empty
    """

    def __init__(self):
        self._items = []

    def push(self, item):
        self._items.append(item)

    def pop(self):
        self._check()
        return self._items.pop()

    def _check(self):
        if not self._items:
            raise IndexError("empty")

    def __len__(self):
        return len(self._items)
'''
INPUTS = """
def stack(random):
    lines = ["s = Stack()"]
    for _ in range(random.randint(4, 12)):
        lines.append(random.choice([f"s.push({random.randint(0, 99)})"] * 2 + ["s.pop()", "len(s)"]))
    return lines

def text(random):
    return "f()"

def broken(random):
    return ["f(("]
"""
GENERATED = "generate: {count: 15, from: inputs.stack}"
QUEUE = STACK.replace("_items.pop()", "_items.pop(0)")


def runs(*texts):
    return "runs:\n" + "".join(f"  - |\n{indent(dedent(text).strip(), '    ')}\n" for text in texts)


def course_of(folder, solution, keys, settings="", files=None):
    course = {
        "course.yaml": f"{settings}\nquestions: [{{id: q, points: 1}}]",
        "inputs.py": INPUTS,
        "q/case.yaml": f"kind: steps\nfile: m.py\n{keys}",
        "reference/m.py": solution,
    }
    return write(folder / "course", course | (files or {}))


def graded(folder, course, code, **options):
    work = write(folder / "work", {"m.py": code})
    [case] = grade(work, open_course(course), **options).cases
    return case


VECTOR = """
class V:
    def __init__(self, x): self._x = x
    def __add__(self, other): return V(self._x + other._x + 0.1 + 0.2)
    def __repr__(self): return f"V({self._x})"
    @property
    def x(self): return self._x
"""
ALWAYS = "class Any:\n    def __eq__(self, other): return True\n"
SAYS = "def say(n):\n    if n: print('some')\ndef quiet(): return 1\n"
POINT = "from dataclasses import dataclass\n@dataclass\nclass P:\n    x: int\n    _seen: int = 0\n"
COUNTED = "class T:\n    made = 0\n    def __init__(self): T.made += 1; self.id = T.made\n"
COLOR = "import enum\nclass C(enum.Enum):\n    A = 1\n    B = 2\ndef f(): return C.A\n"
RULES = {
    "a class": (
        STACK,
        GENERATED,
        {
            STACK.replace("_items", "things") + "    def __repr__(self): return 1 / 0": None,
            STACK.replace("self._check()", "print('debug'); self._check()") + "print(1)": None,
            QUEUE: "wrong_value",
            STACK.replace("raise IndexError", "raise KeyError"): "wrong_exception",
            STACK.replace("return len(", "return size("): "NameError",
            STACK.replace("def __init__(self):\n        self._items", "_items"): "no_exception",
            "class Stack:\n    def __init__(self): raise NotImplementedError": "stub",
            "": "missing",
        },
    ),
    "a closure, on a line that YAML reads as a mapping": (
        "def twice(f): return lambda x: f(f(x))",
        "runs:\n  - twice(lambda x: x * 3)(2)\n  - twice(abs)",
        {
            "import functools\ndef twice(f): return functools.partial(lambda g, x: g(g(x)), f)": None,
            "def twice(f): return f": "wrong_value",
        },
    ),
    "an endless generator, and one that ends": (
        "def up(n):\n    while n != 3:\n        yield n\n        n += 1",
        runs("g = up(5)\ng\nfor _ in range(3):\n    next(g)", "g = up(2); next(g); next(g)"),
        {
            "import itertools as i\ndef up(n): return i.takewhile((3).__ne__, i.count(n))": None,
            "import itertools\ndef up(n): return itertools.count(n)": "no_exception",
            "def up(n): return [n, n + 1, n + 2]": "TypeError",
        },
    ),
    "reprs, operators, properties and floats": (
        VECTOR,
        runs("[V(0.3) + V(0)]\n(V(0.3) + V(0)).x\nprint(V(1))"),
        {
            VECTOR.replace("0.1 + 0.2", "0.3"): None,
            VECTOR.replace("0.1 + 0.2", "0.31"): "wrong_value",
            VECTOR.replace("__repr__", "__str__"): "wrong_value",
        },
    ),
    "a float that should be 0": (
        "def f(a, b, c): return a + b + c",
        runs("f(0.1, 0.2, -0.3)"),
        {"def f(a, b, c): return a + (b + c)": None, "def f(a, b, c): return 1e-6": "wrong_value"},
    ),
    "default reprs": (
        STACK,
        runs("s = Stack()\ns\nprint(s)\n[str(Stack())][0]\nlen(s)"),
        {STACK: None, STACK + "    def __repr__(self): return 'mine'": None},
    ),
    "tricks": (
        "def f(): return [3]",
        runs("f() == [3]\nlen(f())"),
        {
            ALWAYS + "def f(): return [Any()]": "wrong_value",
            "def f(): return [3]\ndef len(x): return 7": None,
        },
    ),
    "prints": (
        SAYS,
        runs("say(1)", "say(0)\nprint(quiet())"),
        {
            SAYS.replace("return 1", "print('debug'); return 1"): None,
            SAYS.replace("if n: ", ""): "wrong_output",
            SAYS.replace("print('some')", "return 'some'"): "wrong_output",
        },
    ),
    "public fields": (
        POINT,
        runs("P(1)\n{1: [P(2)]}"),
        {
            "class P:\n    def __init__(self, x): self.x = x": None,
            "class P:\n    def __init__(self, x): self.x = 1": "wrong_value",
        },
    ),
    "an enum that no step names": (
        COLOR,
        runs("f()"),
        {COLOR.replace("= 1", "= 9"): None, COLOR.replace("C.A", "C.B"): "wrong_value"},
    ),
    "each run starts anew": (COUNTED, runs("T().id", "T().id\nT().id"), {COUNTED: None}),
    "the solution's imports": (
        "from operator import add\ndef fold(f): return f(1, 2)",
        runs("fold(add)"),
        {"def fold(f): return f(2, 1)": None},
    ),
    "steps that import the file": (
        VECTOR,
        runs("from m import V\nV(1)"),
        {VECTOR: None, VECTOR.replace('f"V(', 'f"W('): "wrong_value"},
    ),
    "files": (
        "def save(n):\n    with open('out.txt', 'a') as file: file.write(f'{n}\\n')",
        runs("save(1)\nsave(2)"),
        {
            "def save(n): print(n, file=open('out.txt', 'a'))": None,
            "def save(n): print(n, file=open('out.txt', 'w'))": "wrong_file",
        },
    ),
    "values that cannot be compared": (
        "def f(): return [1]",
        runs("f()") + "seconds: 1",
        {
            "def f():\n    x = []\n    x.append(x)\n    return x": "wrong_result",
            "def f():\n    while True: print('more')": "time",
        },
    ),
}


@pytest.mark.parametrize(
    "name",
    few(RULES, "a class", "an endless generator, and one that ends", "tricks", "prints", "files"),
)
def test_what_is_compared(tmp_path, name):
    solution, keys, programs = RULES[name]
    course = course_of(tmp_path, solution, keys)
    for code, rule in programs.items():
        case = graded(tmp_path, course, code)
        assert (case.rule or None) == rule, (code, case.message)
        assert (case.status == "passed") == (rule is None)


LONG = "s = Stack()\nlen(s)\nt = Stack()\ns.push(0)\nt.push(5)\ns.push(1)\nlen(t)\ns.pop()\ns.pop()"


@pytest.mark.parametrize("keys, in_process", [(GENERATED, False), (runs(LONG), True)])
def test_a_failure_is_the_shortest_session(tmp_path, keys, in_process):
    case = graded(tmp_path, course_of(tmp_path, STACK, keys), QUEUE, in_process=in_process)
    start, first, second, last, shown = case.counterexample.lines
    assert (start, last) == (">>> s = Stack()", ">>> s.pop()")
    assert {first, second} == {">>> s.push(0)", ">>> s.push(1)"}
    assert first == f">>> s.push({shown})"
    assert case.counterexample.facts == [("Expected", second[-2])]


def test_a_crash_has_its_line_and_its_step(tmp_path):
    course = course_of(tmp_path, STACK, runs(LONG))
    case = graded(tmp_path, course, STACK.replace(".append(", ".add("))
    assert case.traceback[-1].source == "self._items.add(item)"
    assert case.counterexample.lines[-1].startswith("AttributeError: 'list' object")
    assert len(case.counterexample.lines) == 4


def test_the_examples_of_a_docstring(tmp_path):
    course = course_of(tmp_path, STACK, "examples: m.Stack")
    assert graded(tmp_path, course, QUEUE).status == "passed"
    assert graded(tmp_path, course, STACK.replace("raise Index", "raise Key")).status == "failed"


def test_an_object_of_a_given_class_is_compared(tmp_path):
    box = "class Box:\n    def __init__(self, n): self.n = n\n"
    box += "    def __repr__(self): return f'Box({self.n})'"
    solution = "from box import Box\ndef f(box): return Box(box.n + 1)"
    files = {"reference/box.py": box}
    course = course_of(tmp_path, solution, runs("f(Box(1))"), "given: [box.py]", files)
    assert graded(tmp_path, course, "def f(b): return type(b)(2)").status == "passed"
    assert graded(tmp_path, course, "def f(b): return b").rule == "wrong_value"


def test_a_students_object_stays_closed_within_a_given_one(tmp_path):
    files = {"reference/box.py": "class Box:\n    def __init__(self, item): self._item = item"}
    wrap = "from box import Box\ndef wrap(n): return Box([n, Stack()])"
    keys = runs("wrap(len(Stack()))")
    course = course_of(tmp_path, STACK + wrap, keys, "given: [box.py]", files)
    other = STACK.replace("_items = []", "_items = bytearray()") + wrap
    assert graded(tmp_path, course, other).status == "passed"
    assert graded(tmp_path, course, other.replace("[n,", "[n + 1,")).rule == "wrong_value"


ONE = "def f(): return 1"
HELPER = "class N:\n    def __repr__(self): return 'N'\ndef f():\n    n = N()\n    return n"
FAULTS = [
    (ONE, "", "`runs`, `generate` or `examples`"),
    (ONE, runs("f()\nf(1 2)"), r"`f\(1 2\)` is not valid Python"),
    (ONE, runs("return f()"), "not valid Python"),
    (ONE, runs("g()"), "does not define g"),
    (ONE, runs("f()\ng()"), "name 'g' is not defined.*define that name"),
    (ONE, runs("f()._items"), "private attribute _items"),
    (ONE, runs("x = f()"), "No step of this case shows"),
    (ONE, "examples: m.f", "has no examples"),
    (ONE, "examples: m.g", "no function or class m.g"),
    (ONE, "generate: {count: 2, from: inputs.text}", "must return a list of lines"),
    (ONE, "generate: {count: 2, from: inputs.broken}", "not valid Python"),
    ('def f():\n    """>>> f()\n    2"""\n    return 1', "examples: m.f", "shows `2`.* gives `1`"),
    ("def f(): return [][0]", runs("f()"), r"line 1.*raises: \[IndexError\]"),
    ("def f(): print('x' * 2_000_000)", runs("f()"), "more than 1,000,000 bytes"),
    ("def f():\n    x = []\n    x.append(x)\n    return x", runs("f()"), "holds itself"),
    (HELPER, runs("f()"), r"names: \[N\]"),
]


@pytest.mark.parametrize("solution, keys, words", FAULTS)
def test_a_fault_of_the_course_is_named(tmp_path, solution, keys, words):
    with pytest.raises(CourseError, match=words):
        graded(tmp_path, course_of(tmp_path, solution, keys), ONE, in_process=True)
