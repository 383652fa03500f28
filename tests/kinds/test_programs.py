"""The kind `program`: a right script passes however it reads, and a wrong one is told why not."""

import csv
import json
import re
import subprocess
import sys

import pytest
from batch_support import without_pool
from support import invoke, write

from grader.assignment import grade, open_course
from grader.course.errors import CourseError
from grader.grading.mutants.reach import reach, statements_in
from grader.grading.mutants.solutions import mutants
from grader.reports.failure import explain

SOLUTIONS = {
    "double": """
        '''Ask for a number until it is positive, and print twice that number as a price.'''
        while True:
            text = input("Number: ")
            if text.isdigit() and int(text) > 0:
                break
        print(f"${int(text) * 2.5:.2f}")
    """,
    "mean": """
        numbers = []
        while True:
            try:
                numbers.append(float(input("Next: ")))
            except EOFError:
                print()
                break
        print("Mean", sum(numbers) / len(numbers))
    """,
    "move": """
        import os, sys
        if len(sys.argv) != 3:
            sys.exit("Give two files.")
        with open(sys.argv[1]) as source, open(sys.argv[2], "w") as target:
            target.write(source.read().upper())
        os.remove(sys.argv[1])
    """,
}
KEYS = {
    "double": "runs: [{input: [cat, '-1', 3]}]\ngenerate: {count: 12, from: inputs.tries}",
    "mean": "runs:\n- input: |\n    0.1\n    0.2\n    -0.3\n- input: [0.1, 0.2, 0.3]",
    "move": "runs: [{}, {arguments: d/a.txt b.txt, files: {d/a.txt: one, c.txt: keep}}]",
}
INPUTS = """
    def tries(random):
        bad = [random.choice(["x", "0", "-4"]) for _ in range(random.randint(0, 5))]
        return {"input": [*bad, random.randint(1, 90)]}

    def outside(random):
        return {"files": {"../a.txt": "one"}}

    def binary(random):
        return {"files": {"a.bin": b"one"}}

    def huge(random):
        return {"input": "x" * 2_000_000}

    def any_greeting(got, arguments, expected):
        return arguments[0]["input"][0] in got
"""


def course_with(folder, solutions=SOLUTIONS, keys=KEYS):
    questions = ", ".join(f"{{id: {name}, points: 1}}" for name in solutions)
    files = {"course.yaml": f"questions: [{questions}]", "inputs.py": INPUTS}
    for name, code in solutions.items():
        files[f"{name}/case.yaml"] = f"kind: program\nfile: {name}.py\n{keys[name]}\n"
        files[f"reference/{name}.py"] = code
    return write(folder / "course", files)


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return open_course(course_with(tmp_path_factory.mktemp("programs")))


def graded(folder, course, name, code, helpers=None, **options):
    work = write(folder / "work", {f"{name}.py": code, **(helpers or {})})
    [case] = grade(work, course, questions=[name], **options).cases
    return case


def one_off(folder, solution, keys, code):
    course = open_course(course_with(folder, {"m": solution}, {"m": keys}))
    return graded(folder, course, "m", code)


PRICE = "\nprint('$%.2f' % (int(t) * 2.5))"
LOOP = "t = ''\nwhile not t.isdigit() or t == '0':\n    "
MEAN = "\nprint('Mean', math.fsum(map(float, lines)) / len(lines), ' ')"
MOVE = "\nf = open(b, 'w')\nf.write(open(a).read().upper())\nos.remove(a)"
RIGHT = [
    ("double", LOOP + "t = input('Another wording? ')" + PRICE),
    ("double", LOOP + "print('Number?', end=' '); t = input()" + PRICE),
    ("double", LOOP + "print('A number, please.'); t = input()" + PRICE),
    ("double", "import sys\nt = sys.stdin.read().split()[-1]" + PRICE + "\nexit()"),
    (
        "double",
        "import os\nt = os.read(0, 999).split()[-1]\nos.write(1, b'$%.2f' % (int(t) * 2.5))",
    ),
    (
        "double",
        "import fileinput\nfor t in fileinput.input():\n if t[0] > '0' and t[0] < 'a': break"
        + PRICE,
    ),
    ("mean", "import math\nwith open(0) as f: lines = f.readlines()" + MEAN),
    ("mean", "import math, sys\nlines = [*sys.stdin.buffer]\nprint(1, file=sys.stderr)" + MEAN),
    (
        "move",
        "import os, sys\nif not sys.argv[2:]:\n print('Give two files.')\n exit(1)\n_, a, b = sys.argv"
        + MOVE,
    ),
    (
        "move",
        "import argparse, os\np = argparse.ArgumentParser()\np.add_argument('f', nargs='*')\n"
        "open('my.log', 'a').write('x')\nf = p.parse_args().f or p.exit(1, 'No.')\n"
        "a, b = (os.path.join(os.path.dirname(__file__), name) for name in f)" + MOVE,
    ),
]


@pytest.mark.parametrize(("name", "code"), RIGHT)
@pytest.mark.parametrize("in_process", [False, True])
def test_a_right_script_passes_however_it_reads(tmp_path, course, name, code, in_process):
    case = graded(tmp_path, course, name, code, in_process=in_process)
    assert case.status == "passed", explain(case)


MOVE_START = "import os, sys\nif not sys.argv[2:]: sys.exit('No.')\n_, a, b = sys.argv"
WRONG = [
    (
        "double",
        LOOP + "t = input()\nprint(f'${int(t) * 2.5}')",
        "wrong_output",
        "must have '$2.50'",
    ),
    (
        "double",
        LOOP + "t = input()" + PRICE + "\ninput('Press Enter')",
        "more_input",
        "read 1 line and",
    ),
    (
        "double",
        "while True:\n try: int(input('n')); 1 / 0\n except: pass",
        "more_input",
        "more input",
    ),
    (
        "double",
        "def f():\n while True:\n  try: input()\n  except: pass\nwhile True:\n try: f()\n except: pass",
        "more_input",
        "more input",
    ),
    (
        "double",
        LOOP + "t = input()" + PRICE + "\ntry: input()\nexcept EOFError: pass",
        "more_input",
        "more",
    ),
    (
        "double",
        "t = input()\nif t.isdigit() and t != '0':\n " + PRICE[1:],
        "less_input",
        "must read 2",
    ),
    (
        "double",
        "while True:\n try: print('again' * 9)\n except: pass",
        "endless_output",
        "never ends",
    ),
    ("double", "t = input()" + PRICE.replace("int(t)", "t"), "TypeError", "line 2"),
    (
        "double",
        "import sys\n" + LOOP + "t = input()" + PRICE[:-1] + ", file=sys.stderr)",
        "wrong_output",
        "missing",
    ),
    ("mean", "while True: input()", "more_input", "Catch that"),
    ("mean", "import sys\nsys.stdin.read()\nprint('Mean', 0.001)", "wrong_output", "0.001"),
    ("move", "print('Give two files.')", "wrong_status", "must end with 1"),
    ("move", "import sys\nsys.argv[2]", "IndexError", "line 2"),
    ("move", MOVE_START + "\nos.rename(a, b)", "wrong_file", "must have 'ONE'"),
    (
        "move",
        MOVE_START + "\nopen(b, 'w').write('ONE')",
        "wrong_file",
        "must delete the file d/a.txt",
    ),
    ("move", MOVE_START + MOVE + "\nos.remove('c.txt')", "wrong_file", "changes the file c.txt"),
]


@pytest.mark.parametrize(("name", "code", "rule", "words"), WRONG)
def test_a_wrong_script_is_told_why(tmp_path, course, name, code, rule, words):
    case = graded(tmp_path, course, name, code)
    assert case.rule == rule, explain(case)
    assert words in case.message


def test_a_runaway_script_is_stopped_in_this_process_too(tmp_path, course):
    before = sys.stdin, sys.stdout, sys.argv, sys.modules["__main__"], input, sys.getprofile()
    code = "while True:\n try: input()\n except: pass"
    assert graded(tmp_path, course, "double", code, in_process=True).rule == "more_input"
    assert (
        sys.stdin,
        sys.stdout,
        sys.argv,
        sys.modules["__main__"],
        input,
        sys.getprofile(),
    ) == before


def test_a_failure_is_shrunk_and_shows_the_dialogue(tmp_path, course):
    code = LOOP + "t = input('How many? ')\n    if t == '0': print('  No!')" + PRICE
    case = graded(tmp_path, course, "double", code)
    assert case.counterexample.input["runs"] == [{"input": ["0", "1"]}]
    facts = dict(case.counterexample.facts)
    assert (
        facts["Your run"] == "  | How many? 0\n> |   No!\n  | How many? 1\n  | $2.50\n  (it ends)"
    )
    assert facts["Expected"] == "  | Number: 0\n  | Number: 1\n> | $2.50\n  (it ends)"
    assert not case.output


@pytest.mark.parametrize("prompt", ["'Number?', end=' '", "'A number, please.'"])
def test_a_printed_prompt_is_not_blamed_for_a_wrong_result(tmp_path, course, prompt):
    case = graded(tmp_path, course, "double", f"print({prompt})\nprint('$', input())")
    assert "yours has '$ 1'" in case.message


def test_a_script_reads_a_given_file_and_imports_a_given_module(tmp_path):
    solution = "import table\nprint(open('data.bin', 'rb').read()[table.PLACE])"
    course = course_with(tmp_path, {"m": solution}, {"m": "runs: [{}]"})
    files = {"reference/data.bin": b"\0\xff", "reference/table.py": "PLACE = 1"}
    files["course.yaml"] = "given: [data.bin, table.py]\nquestions: [{id: m, points: 1}]"
    course = open_course(write(course, files))
    assert graded(tmp_path, course, "m", solution, {"table.py": "PLACE = 0"}).status == "passed"


def test_each_run_starts_afresh(tmp_path):
    code = """
        import atexit, dataclasses, decimal, logging, os, pickle, sys, threading, helper
        @dataclasses.dataclass
        class Point: x: int
        pickle.dumps(Point(1))
        helper.seen.append(1)
        assert helper.seen == [1] and decimal.getcontext().prec == 28 and not os.path.exists("log")
        decimal.getcontext().prec = 3
        open("log", "w").close()
        os.chdir("..")
        logging.basicConfig(stream=sys.stdout, format="%(message)s")
        atexit.register(print, "end")
        threading.Thread(target=lambda: logging.error(input())).start()
    """
    keys = {"m": "runs: [{input: a}, {input: b}, {input: c}]"}
    course = open_course(course_with(tmp_path, {"m": "print(input())\nprint('end')"}, keys))
    case = graded(tmp_path, course, "m", code, {"helper.py": "seen = []"})
    assert case.status == "passed", explain(case)


@pytest.mark.parametrize(
    ("solution", "key", "code", "rule"),
    [
        ("input('A: ')", "prompts: true", "input('B: ')", "wrong_output"),
        ("input('A: ')", "prompts: true", "print('A: ', end=''); input()", None),
        ("print('a')", "compare: exact", "print('a ')", "wrong_output"),
        ("exit('Too few')", "errors: true", "exit('Too many')", "wrong_error"),
        ("exit('Too few')", "errors: true", "print('Too few'); exit(1)", None),
        ("print(1); print(2)", "compare: unordered", "print(2); print(1)", None),
        (
            "print('Hi', input())",
            "compare: {with: inputs.any_greeting}",
            "print(input(), '!')",
            None,
        ),
        ("print('Due: 5'); input('Coin: ')", "", "input('Due: 5\\nInsert: ')", None),
        ("print('Due: 5'); input('Coin: ')", "", "input('Due: 6\\nInsert: ')", "wrong_output"),
        ("exit('Too few')", "", "print('Usage: m.py FILE'); exit(1)", None),
        ("exit('Too few')", "errors: true", "print('Usage: m.py FILE'); exit(1)", "wrong_error"),
        ("print(1); exit('Too few')", "", "print(2); exit(1)", "wrong_output"),
        ("exit(1)", "", "print('Usage: m.py FILE'); exit(1)", "wrong_output"),
        ("print(1)", "", "import sys; print('log' * 10**6, file=sys.stderr); print(1)", None),
        ("raise KeyError", "", "raise ValueError", "wrong_exception"),
        ("int(input())", "raises: [ValueError]", "input(); raise ValueError", None),
    ],
)
def test_the_keys_decide_what_is_compared(tmp_path, solution, key, code, rule):
    case = one_off(tmp_path, solution, f"runs: [{{input: Al}}]\n{key}", code)
    assert case.rule == rule, explain(case)


@pytest.mark.parametrize(
    ("solution", "keys", "words"),
    [
        ("input(); input()", "runs: [{input: a}]", "asks for more input than the run has"),
        ("while 1:\n try: input()\n except: pass", "runs: [{}]", "asks for more input than"),
        ("int(input())", "runs: [{input: a}]", r"line 1: ValueError.*raises: \[ValueError\]"),
        ("while True: print('y' * 99)", "runs: [{}]", "prints more than 1,000,000 bytes"),
        ("pass", "runs: [{files: {/tmp/a: one}}]", "inside the working folder"),
        ("pass", "runs: [{files: {'..\\a': one}}]", "inside the working folder"),
        ("pass", "runs: [{files: {m.py: one}}]", "would replace the program"),
        ("pass", "generate: {count: 1, from: inputs.outside}", "inside the working folder"),
        ("pass", "generate: {count: 1, from: inputs.binary}", "where a text or a number must"),
        ("pass", "generate: {count: 1, from: inputs.huge}", "past the limit"),
        ("pass", "", "`runs`, `generate` or both"),
    ],
)
def test_a_fault_of_the_course_is_not_the_students(tmp_path, solution, keys, words):
    with pytest.raises(CourseError, match=words):
        one_off(tmp_path, solution, keys, "pass")


def test_a_debugger_has_the_keyboard_and_the_script_has_its_run(tmp_path, course):
    code = LOOP + "t = input()\nbreakpoint()\npass" + PRICE
    work = write(tmp_path / "work", {"double.py": code})
    case = write(
        tmp_path,
        {"one.yaml": "question: double\nkind: program\nfile: double.py\nruns: [{input: 3}]"},
    )
    command = ["grade", work, "--course", course.path, "-t", case / "one.yaml", "--debug"]
    done = subprocess.run(
        [sys.executable, "-m", "grader", *command],
        input="p t * 4\nc\n",
        text=True,
        capture_output=True,
    )
    assert "'3333'" in done.stdout
    assert done.returncode == 0, done.stdout + done.stderr


def test_verify_finds_a_case_that_an_empty_script_passes(tmp_path):
    course = course_with(tmp_path, {"m": "x = 1"}, {"m": "runs: [{}]"})
    done = invoke("verify", "--course", course, "--seeds", 1)
    assert "a body that does nothing passes every case of m" in done.out


def test_mutants_change_the_top_level_and_the_prints_of_a_script(tmp_path):
    script = "if __name__ == '__main__':\n    print(f'{int(input()) * 2}')\n"
    write(tmp_path, {"m.py": script, "other.py": "def f(): return 1"})
    changed = [one.new.strip() for one in mutants(tmp_path, ["m"]) if one.file == "m.py"]
    assert {"pass", "print(f'{int(input()) * 3}')"} <= set(changed)
    assert reach(statements_in(tmp_path), ["m"]) == {("m.py", "")}


def test_a_script_goes_from_the_handout_to_the_batch_and_back(tmp_path):
    course = course_with(tmp_path, {"double": SOLUTIONS["double"]})
    handout = tmp_path / "handout"
    assert invoke("handout", handout, "--course", course).status == 0
    stub = (handout / "student/double.py").read_text()
    assert "until it is positive" in stub
    assert "What it prints is checked" in stub
    assert "isdigit" not in stub
    wrong = LOOP + "t = input()\nprint(f'${int(t) * 2.5}')"
    work = write(tmp_path / "class", {"a/hw/double.py": RIGHT[0][1], "b/double.py": wrong})
    out = tmp_path / "out"
    done = without_pool("batch", work, "--course", course, "--out", out, "-j", 1)
    assert done.status == 0, done.out + done.err
    rows = csv.DictReader((out / "grades.csv").read_text("utf-8-sig").splitlines())
    assert [float(row["score"]) for row in rows] == [1, 0]
    [page] = [text for path in out.rglob("*.html") if "--replay" in (text := path.read_text())][:1]
    assert "| $2.5\n" in page
    word = re.search(r"--replay ([\w-]+)", page)[1]
    for name, status in (("a/hw", 0), ("b", 1)):
        for more in ([], ["--replay", word]):
            done = invoke("grade", work / name, "--course", handout / "test_cases", *more)
            assert done.status == status, done.out + done.err


def test_a_notebook_is_run_as_the_script(tmp_path, course):
    sources = ["%matplotlib inline", LOOP + "t = input()", PRICE]
    cells = [{"cell_type": "code", "source": source, "metadata": {}} for source in sources]
    work = write(tmp_path, {"double.ipynb": json.dumps({"nbformat": 4, "cells": cells})})
    [case] = grade(work, course, questions=["double"]).cases
    assert case.status == "passed", explain(case)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such file")
def test_the_input_may_be_opened_by_its_name(tmp_path, course):
    case = graded(tmp_path, course, "double", "t = open('/dev/stdin').read().split()[-1]" + PRICE)
    assert case.status == "passed", explain(case)


def test_a_function_that_is_never_called_is_pointed_out(tmp_path, course):
    case = graded(tmp_path, course, "double", "def main():\n    print(input())")
    assert "call that function" in case.notes[0]
