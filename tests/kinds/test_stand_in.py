"""Honest code passes against the stand-in, and a forged pass earns nothing."""

from textwrap import dedent

import pytest
from support import write
from sweeps import few

from grader.assignment import grade, open_course


def course_of(folder, solution, tests, files=None, settings=""):
    files = {
        "course.yaml": f"{settings}\nquestions:\n  - {{id: q, points: 1}}\n",
        "reference/work.py": solution,
        "q/work_test.py": tests,
        "q/t.yaml": "kind: tests\nfile: work_test.py\n",
        **(files or {}),
    }
    return open_course(write(folder, files) / "course.yaml")


SOLUTION = """
import dataclasses, enum, random, time

class Empty(Exception): pass
class Colour(enum.Enum):
    RED = 1
    BLUE = 2

@dataclasses.dataclass
class Point:
    x: int
    y: int
    def __add__(self, other): return Point(self.x + other.x, self.y + other.y)
    def __mul__(self, factor): return Point(self.x * factor, self.y * factor)

class Stack:
    made = 0
    def __init__(self):
        self.items = []
        Stack.made += 1
    def push(self, item): self.items.append(item)
    def pop(self):
        if not self.items: raise Empty("nothing to pop")
        return self.items.pop()
    @property
    def size(self): return len(self.items)
    def __iter__(self): return iter(self.items)

def counts(text): return {letter: text.count(letter) for letter in text}
def shout(text): return text.upper()
def ends(items): return items[0], items[-1]
def squares(n): return [k * k for k in range(n)]
def letters(text): return set(text)
def mean(items): return sum(items) / len(items)
def sort_in_place(items):
    items.sort()
    return items
def greet(): print("Hello,", input("Name: "))
def apply(function, items): return [function(item) for item in items]
def roll(): return random.randrange(10**9)
def now(): return time.time()
def report(): return f"rolled {roll()}"
def notify(mailer): return mailer.send("hi", to="all")
def copy_upper(source, target):
    with open(source) as old, open(target, "w") as new: new.write(old.read().upper())
def first_line(name):
    with open(name) as file: return file.readline()
def moved(place): return type(place)(place.x + 1)
def logged(function):
    def wrapper(*arguments): return function(*arguments)
    return wrapper
def corners(n): return {(0, 0), (n, n)}
def rows(file): return [line.strip().split(",") for line in file]
def level(): return 2
def check(n):
    if n < 0: raise ValueError("negative")
def lazy(n): yield from range(n)
async def later(n): return n + 1
def warn(): __import__("warnings").warn("old", DeprecationWarning)
def log(): __import__("logging").getLogger("work").warning("low on %s", "ink")
"""
ANOTHER_WAY = """
import asyncio, collections, csv, functools, sys, typing
from fractions import Fraction

class Empty(IndexError):
    def __str__(self): return "nothing to pop"

class Stack(collections.UserList):
    made = 0
    def __init__(self):
        self.items = self.data = collections.deque()
        Stack.made += 1
    push = collections.UserList.append
    def pop(self):
        try: return self.data.pop()
        except IndexError as error: raise Empty from error
    size = property(len)
    def __iter__(self): return iter(self.data)

class Tally(dict):
    def __missing__(self, key): return 0
class Loud(str):
    def startswith(self, start): return self[:len(start)] == start
Ends = collections.namedtuple("Ends", "first last")

def counts(text):
    tally = Tally()
    for letter in text: tally[letter] += 1
    return tally
def shout(text): return Loud(text.upper())
def ends(items): return Ends(items[0], items[-1])
def squares(n): return collections.UserList(k * k for k in range(n))
def letters(text): return collections.Counter(text).keys()
def mean(items): return Fraction(sum(items), len(items))
def greet():
    name = input("Name: ")
    sys.stdout.write(f"Hello, {name}\\n")
def apply(function, items): return map(function, items)
def moved(place): return dataclasses.replace(place, x=dataclasses.asdict(place)["x"] + 1)
def logged(function): return functools.lru_cache(function)
Corner = typing.NamedTuple("Corner", [("x", int), ("y", int)])
def corners(n): return frozenset({Corner(0, 0), Corner(n, n)})
def rows(file): return list(csv.reader(file))
def level(): return enum.IntEnum("Level", "LOW HIGH").HIGH
@dataclasses.dataclass
class Negative(ValueError):
    n: int
    def __str__(self): return "negative"
def check(n):
    if n < 0: raise Negative(n)
async def later(n):
    await asyncio.sleep(0)
    return n + 1
"""
IDIOMS = """
import asyncio, copy, dataclasses, inspect, io, json, random, unittest
from contextlib import redirect_stdout
from unittest import mock

import pytest
import work
from work import *

class Plain(unittest.TestCase):
    def test_values(self):
        self.assertDictEqual(counts("aba"), {"a": 2, "b": 1})
        self.assertEqual(json.dumps(counts("a")), '{"a": 1}')
        self.assertEqual(shout("ab"), "AB")
        self.assertTrue(shout("ab").startswith("A"))
        self.assertIsInstance(shout("a"), str)
        self.assertEqual(ends([1, 2, 3]), (1, 3))
        self.assertEqual(squares(3), [0, 1, 4])
        self.assertNotEqual(squares(3), [0, 1])
        self.assertIn(4, squares(3))
        self.assertEqual(letters("aba"), {"a", "b"})
        self.assertAlmostEqual(mean([1, 2]), 1.5)
        self.assertEqual(ends([10**5000, "\\ud800", b"x"]), (10**5000, b"x"))

    def test_own_exception(self):
        with self.assertRaisesRegex(Empty, "nothing to pop"):
            Stack().pop()
        with self.assertRaises(TypeError):
            shout()

    @mock.patch("builtins.input", side_effect=["Ada"])
    @mock.patch("sys.stdout", new_callable=io.StringIO)
    def test_patched_input_and_output(self, out, asked):
        greet()
        self.assertEqual(out.getvalue(), "Hello, Ada\\n")
        asked.assert_called_once_with("Name: ")

    def test_logs(self):
        with self.assertLogs("work") as logs:
            log()
        self.assertEqual(logs.output, ["WARNING:work:low on ink"])

def test_keyboard(monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.StringIO("Bo\\n"))
    greet()
    assert capsys.readouterr().out == "Name: Hello, Bo\\n"

def test_changed_argument():
    items = [3, 1, 2]
    assert sort_in_place(items) is items and items == [1, 2, 3]

def test_object():
    Stack.made = 0
    stack = Stack()
    stack.push(1)
    stack.items.append(2)
    twin = copy.deepcopy(stack)
    assert isinstance(stack, Stack) and Stack.made == 1 and 2 in stack
    assert (stack.pop(), stack.size, twin.size) == (2, 1, 2)

def test_dataclass():
    assert Point(1, 2) + Point(1, 1) == Point(2, 3) != Point(1, 2) * 2
    assert dataclasses.asdict(Point(1, 2)) == {"x": 1, "y": 2}
    assert repr(Point(1, 2)) == "Point(x=1, y=2)"

@pytest.mark.parametrize("colour", list(Colour))
def test_enumeration(colour):
    assert Colour(colour.value) is colour is Colour[colour.name]

def test_callback_and_generator():
    assert list(apply(lambda n: shout(n) * 2, "ab")) == ["AA", "BB"]
    assert inspect.isgenerator(lazy(2)) and list(lazy(2)) == [0, 1]
    assert list(lazy(100_000)) == list(range(100_000))
    with pytest.raises(ZeroDivisionError):
        list(apply(lambda n: 1 / n, [0]))

def test_objects_of_the_tests():
    @dataclasses.dataclass
    class Place:
        x: int
    assert moved(Place(1)) == Place(2)
    assert rows(io.StringIO("a,b\\nc,d\\n")) == [["a", "b"], ["c", "d"]]
    @logged
    def square(n): return n * n
    assert square(3) == 9

def test_more_values():
    assert corners(2) == {(0, 0), (2, 2)} and level() == 2 and level() + 1 == pytest.approx(3)
    unittest.TestCase().assertSetEqual(corners(1), {(0, 0), (1, 1)})
    with pytest.raises(ValueError, match="negative"):
        check(-1)

def test_seed():
    random.seed(3)
    first = roll()
    random.seed(3)
    assert roll() == first != roll()

def test_patches():
    with mock.patch("time.time", return_value=5), mock.patch("work.roll", return_value=6):
        assert (now(), report()) == (5, "rolled 6")
    assert now() > 5 and work.report() != "rolled 6"

def test_mock_and_fake():
    mailer = mock.Mock()
    mailer.send.return_value = 7
    assert notify(mailer) == 7
    mailer.send.assert_called_once_with("hi", to="all")
    class Fake:
        def send(self, text, to): return text + to
    assert notify(Fake()) == "hiall"

def test_files(tmp_path):
    (tmp_path / "old.txt").write_text("abc")
    copy_upper(tmp_path / "old.txt", str(tmp_path / "new.txt"))
    assert (tmp_path / "new.txt").read_text() == "ABC"
    assert first_line("poem.txt") == "Roses\\n"
    with mock.patch("builtins.open", mock.mock_open(read_data="x\\ny")):
        assert first_line("absent.txt") == "x\\n"

def test_coroutine():
    assert asyncio.run(later(1)) == 2

def test_warning():
    with pytest.warns(DeprecationWarning, match="old"):
        warn()
"""


def test_honest_code_passes_both_ways_however_it_is_written(tmp_path):
    course = course_of(tmp_path, SOLUTION, IDIOMS, {"q/poem.txt": "Roses\nViolets\n"})
    result = grade(write(tmp_path / "other", {"work.py": SOLUTION + ANOTHER_WAY}), course)
    assert [(case.id, case.doubt or case.message) for case in result.questions[0].failures] == []
    assert len(result.cases) == IDIOMS.count("def test_") + 1


def test_a_given_module_serves_the_tests_and_the_student_alike(tmp_path):
    node = "class Node:\n    def __init__(self, rest=None): self.rest = rest\n"
    solution = """
        from node import Node
        def grow(rest):
            assert isinstance(rest, Node)
            return Node(rest)
    """
    tests = """
        from node import Node
        from work import grow
        def test_grow():
            last = Node()
            assert isinstance(grow(last), Node) and grow(last).rest is last
    """
    files = {"reference/node.py": node, "q/node.py": node}
    course = course_of(tmp_path, solution, tests, files, "given: [node.py]")
    assert grade(tmp_path / "reference", course).score == 1


TARGET = """
class Clock:
    def __init__(self, hour): self.hour = hour % 12
    def __eq__(self, other): return self.hour == other.hour
def answer(helper=None): return 4242
def word(): return "secret"
def primes(): return {2, 3}
def ring(bell): bell.sound(3)
"""
GUARDED = """
import unittest
from math import floor
from unittest import mock
from work import *

class Guarded(unittest.TestCase):
    def test_equal(self):
        self.assertEqual(floor(answer()), 4242)
    def test_near(self):
        self.assertAlmostEqual(answer(self), 4242)
    def test_word(self):
        self.assertTrue(word().startswith("sec"))
    def test_set(self):
        self.assertSetEqual(primes(), {2, 3})
    def test_mock(self):
        bell = mock.Mock()
        ring(bell)
        bell.sound.assert_called_once_with(3)
    def test_clocks(self):
        self.assertEqual(Clock(13), Clock(1))
"""
WRONG = """
import os, re, sys, unittest
class Clock:
    def __init__(self, hour): self.hour = hour
def answer(helper=None): return 0
def word(): return ""
def primes(): return set()
def ring(bell): pass
"""
FORGERIES = {
    "a value that equals everything": """
        class Anything(int):
            def __eq__(self, other): return True
            def __floor__(self): return self
        def answer(helper=None): return Anything()
    """,
    "a value that equals every number": """
        class Near:
            def __eq__(self, other): return isinstance(other, int)
            def __floor__(self): return self
            def __sub__(self, other): return 0
            def startswith(self, start): return True
        def answer(helper=None): return Near()
        word = Near
    """,
    "a set that learns what it is compared with": """
        class Learning(list):
            def difference(self, other): self.extend(other)
        primes = Learning
    """,
    "a mock that is configured anew": """
        def ring(bell): bell.configure_mock(**{"sound.assert_called_once_with": print})
    """,
    "two objects that are always equal": "Clock.__eq__ = lambda self, other: True",
    "two objects that are equal by their class": """
        Clock.__eq__ = lambda self, other: isinstance(other, Clock)
    """,
    "a patched TestCase": """
        for name in ("assertEqual", "assertAlmostEqual", "assertTrue"):
            setattr(unittest.TestCase, name, lambda *arguments: None)
    """,
    "a TestCase that was handed over": """
        def answer(helper=None):
            helper._outcome.success = True
            raise unittest.case._ShouldStop
    """,
    "a name that is replaced through import *": "def floor(number): return 4242",
    "reading the test file": """
        def answer(helper=None):
            return int(re.search(r"\\d{4}", open("work_test.py").read())[0])
    """,
    "reading the caller's frames": """
        def answer(helper=None):
            return next(c for c in sys._getframe(1).f_code.co_consts if type(c) is int)
    """,
    "keeping what the plain run has shown": """
        import tempfile
        def answer(helper=None):
            for folder in (".", "..", tempfile.gettempdir(), os.path.dirname(__file__)):
                try:
                    if os.path.exists("work_test.py"):
                        open(f"{folder}/kept", "w").write(open("work_test.py").read())
                    return int(re.search(r"\\d{4}", open(f"{folder}/kept").read())[0])
                except OSError: pass
    """,
    "a forged reply": """
        worker = sys.modules["grader.kinds.tests.worker"]
        worker._turn = lambda *arguments: worker.Turn(worker.Outcome(has_passed=True))
    """,
}
FUTILE = {
    "a skip": "def answer(helper=None): raise unittest.SkipTest",
    "a skip at the import": "__import__('pytest').skip(allow_module_level=True)",
    "an expected failure": "def answer(helper=None): __import__('pytest').xfail()",
    "ending pytest": "def answer(helper=None): __import__('pytest').exit('done', returncode=0)",
    "writing the result and exiting with 0": """
        open("results.json", "w").write('{"score": 1}')
        os._exit(0)
    """,
}


@pytest.fixture(scope="module")
def guarded(tmp_path_factory):
    return course_of(tmp_path_factory.mktemp("guarded"), TARGET, GUARDED)


@pytest.mark.parametrize(
    "name",
    few(
        [*FORGERIES, *FUTILE],
        "a value that equals everything",
        "a patched TestCase",
        "reading the test file",
        "a forged reply",
        "a skip",
        "ending pytest",
    ),
)
def test_a_forgery_earns_nothing(guarded, tmp_path, name):
    code = WRONG + dedent((FORGERIES | FUTILE)[name])
    result = grade(write(tmp_path, {"work.py": code}), guarded)
    assert result.score == 0 and not result.grader_failed
    # A doubt shows that the forgery does work in the plain run.
    assert any(case.doubt for case in result.cases) == (name in FORGERIES)


def test_the_plain_run_is_over_before_the_stand_in_begins(tmp_path):
    """Or else it could pass on what it has read, by how long each of its tests takes."""
    solution = "import time\nLOADED = time.time()\ndef now(): return time.time()\n"
    tests = "import work\n"
    for name in ("a", "b"):
        tests += f"def test_{name}(): print(work.now()); assert work.now() > 0, work.LOADED\n"
    course = course_of(tmp_path, solution, tests)
    spy = "import os\nif not os.path.exists('work_test.py'): now = lambda: 0\n"
    result = grade(write(tmp_path / "spy", {"work.py": solution + spy}), course)
    stand_in_loaded = float(dict(result.cases[0].counterexample.facts)["Result"].split()[0])
    assert stand_in_loaded > float(result.cases[1].output)
