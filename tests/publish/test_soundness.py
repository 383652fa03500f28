"""`grader verify` calls a course sound only if it would grade a class rightly."""

import ast

import pytest
from publish_support import CASE, TWICE, course_of, succeeds, verify
from support import invoke
from sweeps import few, swept

from grader.assignment import open_course
from grader.classroom.intake.wanted import Wanted
from grader.publish.handout.stubs import stub_files

READS = "def f(n):\n    return n, open('{}').read()\n"
IMPORTS = "from {} import twice\n\ndef f(n):\n    return twice(n)\n"
HELPER = "def twice(n):\n    return 2 * n\n"
TAXED = 'RATE = 0.0825\n\ndef f(n):\n    """{}"""\n    return n * (1 + RATE)\n'
KEEPS = "def f(n, seen=[]):\n    seen.append(n)\n    return len(seen)\n"
WRITTEN = "kind: function\nfunction: work.f\ncalls: ['1']\n"
JUDGED = CASE + "compare: {with: judges.close}\n"

UNSOUND = {
    "a file": (READS.format("words.txt"), {"reference/words.txt": "a"}, "without words.txt"),
    "a file that may be missing": (
        "import os\n\ndef f(n):\n    return n, os.path.exists('words.txt')\n",
        {"reference/words.txt": "a"},
        "without words.txt",
    ),
    "a module": (IMPORTS.format("util"), {"reference/util.py": HELPER}, "without util.py"),
    "a class of which students get the outline": (
        "from util import Box\n\ndef f(n, kind: type[Box] = Box):\n    return kind(n).size\n",
        {"reference/util.py": "class Box:\n    def __init__(self, n):\n        self.size = n\n"},
        "without util.py",
    ),
    "a library": ("import iniconfig\n" + TWICE, {}, "List iniconfig under `requirements`"),
    "a constant": (TAXED.format("With the tax."), {}, "the constant RATE"),
    "a file of the judge": (
        TWICE,
        {
            "q/generated.yaml": JUDGED,
            "margin.txt": "1",
            "judges.py": "from pathlib import Path\n"
            "MARGIN = int(Path(__file__).with_name('margin.txt').read_text())\n"
            "def close(got, expected):\n    return abs(got - expected) < MARGIN\n",
        },
        "margin.txt",
    ),
    "a class of an argument": (
        "class Box:\n    size = 3\n\ndef f(box):\n    return box.size\n",
        {"q/generated.yaml": WRITTEN.replace("'1'", "Box()")},
        "the class Box",
    ),
    "chance": ("import os\n\ndef f(n):\n    return os.urandom(8)\n", {}, "answers vary"),
    "a draw": ("import random\ndef f(n):\n    return random.randint(0, 9)\n", {}, "answers vary"),
    "numpy's draw": (
        "import numpy as np\ndef f(n):\n    return int(np.random.randint(10))\n",
        {},
        "answers vary",
    ),
    "a kept value": (KEEPS, {}, "answers vary"),
    "nothing to do": ("def f(n):\n    n + 1\n", {}, "a body that does nothing"),
    "a stray file": (TWICE, {"student/solution.patch": "+ 2 * n"}, "solution.patch"),
    "only hidden cases": (
        TWICE,
        {"q/generated.yaml": CASE + "hidden: true"},
        "Every case is hidden",
    ),
}
SOUND = {
    "a seed as the argument": (
        "import random\ndef f(n):\n    random.seed(n)\n    return random.randint(0, 99)\n",
        {},
    ),
    "a private module": (IMPORTS.format("_steps"), {"reference/_steps.py": HELPER}),
    "an unused file": (
        TWICE,
        {"reference/notes.md": "Ideas", "reference/old.py": "import networkx"},
    ),
    "a private constant": (TAXED.format("Work it out.").replace("RATE", "_RATE"), {}),
    "a stated value": (TAXED.format("The rate is 0.0825."), {}),
    "a memo": ("memo = {0: 0}\n\ndef f(n):\n    memo[n] = 2 * n\n    return memo[n]\n", {}),
    "a local name": ("size = 7\n\ndef f(n):\n    size = 2\n    return size * n\n", {}),
}


@pytest.mark.parametrize(
    "name",
    few(
        UNSOUND,
        "a file",
        "a library",
        "a constant",
        "numpy's draw",
        "nothing to do",
        "a stray file",
    ),
)
def test_it_fails_and_names_the_cause(tmp_path, name):
    solution, files, says = UNSOUND[name]
    done = verify(course_of(tmp_path, solution, files=files))
    assert (done.status, says in done.out) == (1, True), done


@pytest.mark.parametrize(
    ("name", "command"),
    [
        ("a file", ["handout"]),
        swept("a file of the judge", ["handout"]),
        swept("a class of an argument", ["handout"]),
        ("a file of the judge", ["package", "gradescope", "--out"]),
        ("a class of an argument", ["package", "classroom50", "--out"]),
    ],
)
def test_no_copy_is_written_that_right_code_would_fail(tmp_path, name, command):
    solution, files, says = UNSOUND[name]
    course = course_of(tmp_path, solution, files=files)
    done = invoke(*command, tmp_path / "out", "--course", course)
    assert (done.status, says in done.err, (tmp_path / "out").exists()) == (2, True, False), done


@pytest.mark.parametrize("name", few(SOUND, "a seed as the argument", "a private module"))
def test_it_raises_no_false_alarm(tmp_path, name):
    solution, files = SOUND[name]
    done = verify(course_of(tmp_path, solution, files=files))
    assert (done.status, "Warning" in done.out) == (0, False), done


def test_a_constant_that_the_docstring_names_is_in_the_stub(tmp_path):
    course = course_of(tmp_path, "STEPS = [1, 2]\n" + TAXED.format("Add the tax, at RATE."))
    assert verify(course).status == 0
    succeeds("handout", tmp_path / "out", "--course", course)
    stub = (tmp_path / "out/student/work.py").read_text()
    assert "RATE = 0.0825" in stub and "STEPS" not in stub


def test_a_kind_that_does_not_say_what_it_tests_needs_a_written_stub(tmp_path):
    plugin = """
        from grader.authoring import Call, Check, Topic, Verdict

        class Plain(Check, frozen=True, kw_only=True):
            def judge(self, session):
                return Verdict("passed" if session.ask(Call("work", "f", [1])) == 2 else "failed")

        TOPIC = Topic(kinds={"plain": Plain})
    """
    files = {"plain.py": plugin, "q/generated.yaml": "kind: plain"}
    course = course_of(tmp_path, settings="plugins: [plain]", files=files)
    done = verify(course)
    assert (done.status, "'q' needs a written stub" in done.out) == (1, True)
    done = invoke("handout", tmp_path / "out", "--course", course)
    assert (done.status, "'q' needs a written stub" in done.err) == (2, True)
    files["student/work.py"] = "def f(n):\n    pass\n"
    files["reference/notes.md"] = "This makes verify try a copy of the course, plug-in and all."
    course_of(tmp_path, settings="plugins: [plain]", files=files)
    done = invoke("verify", "--course", course, "--seeds", 1, "--mutants")
    assert "ok     Students get all" in done.out and "ok     Every mutant can be" in done.out


def test_a_made_stub_says_what_the_function_is_judged_on(tmp_path):
    solution = 'def f(n):\n    """Show twice the number."""\n    print(2 * n)\n'
    course = course_of(tmp_path, solution, files={"q/written.yaml": WRITTEN})
    succeeds("handout", tmp_path / "out", "--course", course)
    [function] = ast.parse((tmp_path / "out/student/work.py").read_bytes()).body
    own, added = ast.get_docstring(function).split("\n\n")
    sentences = " ".join(added.split()).split(". ")
    assert (own, "print" in added) == ("Show twice the number.", True)
    assert len(set(sentences)) == len(sentences)


def test_an_untouched_stub_with_a_constant_is_told_from_work(tmp_path):
    course = course_of(tmp_path, TAXED.format("Add the tax, at RATE."))
    stub = stub_files(open_course(course))["student/work.py"]
    wanted = Wanted.of(open_course(course))
    assert wanted.is_stub(stub)
    assert not wanted.is_stub(stub.replace(b"    raise", b"    return n\n    raise"))
