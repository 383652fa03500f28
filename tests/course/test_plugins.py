"""Plug-ins, as their authors meet them."""

import os
import shutil
import subprocess
import sys
from textwrap import dedent

import pytest
from support import ROOT, invoke, run, run_json, small_course, write
from sweeps import swept

from grader.assignment import grade, open_course
from grader.authoring import draw
from grader.course.errors import CourseError
from grader.grading.results import from_json
from grader.reports.html.report import to_html
from grader.reports.json_file import to_json

MODULE = """\
from grader.authoring import *

class Drawn(Counterexample):
    path: str = ""

class Double(Check, frozen=True, kw_only=True):
    EXAMPLE = Drawn
    n: int = 0

    def judge(self, session):
        if session.ask(Call("sums", "double", [self.n])) == 2 * self.n:
            return Verdict()
        return Verdict.failed(Violation("wrong", "That is not double."), Drawn(path="up"))

    def generated(self, random):
        return [replace(self, n=9)]

    def smaller(self):
        return [replace(self, n=self.n - 1)]

    def complexity(self):
        return (abs(self.n),)

TOPIC = Topic(kinds={"double": Double})
"""
WORKER = """\
from typing import TYPE_CHECKING
from grader.authoring import Request
if TYPE_CHECKING:
    from .rules import Double

class Ask(Request, frozen=True):
    n: int

    def answer(self, submission) -> int:
        return submission.find("sums", "double")(self.n)
"""
PACKAGE = {
    "twice/__init__.py": "from .rules import TOPIC",
    "twice/rules.py": "from .worker import Ask\n"
    + MODULE.replace('Call("sums", "double", [self.n])', "Ask(self.n)"),
    "twice/worker.py": WORKER,
}
SHAPES = {"module": {"twice.py": MODULE}, "package": PACKAGE}
RIGHT, WRONG = "def double(n): return 2 * n", "def double(n): return n * n if n > 2 else 2 * n"


def course(tmp_path, files, code=RIGHT):
    cases = {"one/case": "kind: double", "two/case": "kind: double"}
    write(tmp_path / "work", {"sums.py": code})
    return write(small_course(tmp_path / "course", cases, "plugins: [twice]"), files)


def install(tmp_path, files, target):
    """The variables under which Python has these files among its libraries, and their folder."""
    site = write(tmp_path / "site", files)
    entry = f"[grader.topics]\ntwice = {target}\n"
    metadata = "Metadata-Version: 2.1\nName: twice\nVersion: 1\n"
    write(site / "twice-1.dist-info", {"entry_points.txt": entry, "METADATA": metadata})
    # The grader takes the folder of this library for one of libraries, and workers may read it.
    library = __import__("timeout_decorator").__path__[0]
    shutil.copytree(library, site / "timeout_decorator")
    return {"PYTHONPATH": str(site), "PYTHONDONTWRITEBYTECODE": ""}, site


def python(code, *arguments, cwd=None):
    command = [sys.executable, "-c", dedent(code), *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, cwd=cwd, timeout=100)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


@pytest.mark.parametrize("shape", SHAPES)
def test_a_plugin_beside_the_course_judges_and_shrinks(tmp_path, shape):
    opened = open_course(course(tmp_path, SHAPES[shape], WRONG))
    result = grade(tmp_path / "work", opened, questions=["one"])
    assert result.cases[0].counterexample.input == {"kind": "double", "n": 3}
    assert from_json(to_json(result), opened.kinds) == result
    assert from_json(to_json(result)).cases[0].counterexample.size == 3


READER = """
import importlib, pathlib
def double(n):
    for name in {names}:
        try:
            importlib.import_module(name)
        except (ImportError, OSError):
            continue
        raise AssertionError(name)
    for path in {paths}:
        try:
            pathlib.Path(path).read_bytes()
        except PermissionError:
            continue
        raise AssertionError(path)
    return 2 * n
"""


@pytest.mark.parametrize(
    "shape, target, named",
    [
        ("module", None, True),
        swept("package", None, True),
        swept("module", "twice:TOPIC", True),
        ("package", "twice", True),
        ("package", "twice.rules:TOPIC", False),
    ],
)
def test_a_submission_cannot_reach_the_judges(tmp_path, shape, target, named):
    files, env = SHAPES[shape], {}
    home = folder = course(tmp_path, {} if target else files)
    if target:
        env, home = install(tmp_path, files, target)
    if not named:
        settings = (folder / "course.yaml").read_text().replace("twice", "own")
        write(folder, {"own.py": MODULE, "course.yaml": settings})
    python("import compileall, sys; compileall.compile_dir(sys.argv[1], quiet=1)", home)
    paths = [str(path) for path in home.rglob("*.py*") if path.name.startswith(("twice", "rules"))]
    assert len(paths) == 2
    names = ["twice" if shape == "module" else "twice.rules"]
    write(tmp_path / "work", {"sums.py": READER.format(names=names, paths=paths)})
    done, result = run_json(tmp_path / "work", "--course", folder, "-q", "one", env=env)
    if not all(result["protections"].values()):
        pytest.skip("This system cannot confine a worker.")
    assert done.status == 0, done.out


def with_worker(line):
    return PACKAGE | {"twice/worker.py": f"{WORKER}\n{line}\n"}


BROKEN = {
    "There is no plug-in 'twice'": {},
    r"SyntaxError.*\(twice.py, line 1\)": {"twice.py": "def ("},
    r"No module named 'absent' \(twice.py, line 1\)": {"twice.py": "import absent"},
    "SystemExit": {"twice.py": "raise SystemExit"},
    "declares no topic": {"twice.py": ""},
    "as a dictionary": {"twice.py": MODULE + "TOPIC = Topic([Double])"},
    "subclass of `Check`": {"twice.py": MODULE + "TOPIC = Topic({'double': int})"},
    "kind 'Search', which belongs to the grader": {
        "twice.py": MODULE.replace('{"double', '{"Search')
    },
    "defines the request Own in twice,": {"twice.py": MODULE + "class Own(Request): ..."},
    r"imports twice.rules.Double \(line 12\)": with_worker("def f(): from .rules import Double"),
    "imports grader.authoring.Verdict": with_worker("from grader.authoring import Verdict"),
    "imports twice.help ": with_worker("from . import help") | {"twice/help.py": ""},
}


@pytest.mark.parametrize("message", BROKEN)
def test_a_broken_plugin_is_an_error_of_the_course(tmp_path, message):
    with pytest.raises(CourseError, match=f"course.yaml, line 1: .*{message}"):
        open_course(course(tmp_path, BROKEN[message]))


def test_a_broken_installed_plugin_concerns_only_its_own_course(tmp_path):
    env, _ = install(tmp_path, {}, "absent.topic:TOPIC")
    folder = course(tmp_path, {})
    done = run("grade", tmp_path / "work", "--course", folder, env=env)
    assert done.status == 2 and "No module named 'absent'" in done.err
    write(folder, {"twice.py": MODULE})
    assert run("grade", tmp_path / "work", "--course", folder, "-q", "one", env=env).status == 0


EXPLAINING = "Double.smaller Double.complexity Double.diagnose Drawn.picture Drawn.scenes"
FAULTS = [
    *(f"{name} = lambda *_: 1 / 0" for name in EXPLAINING.split()),
    *(
        f"Double.{name} = lambda *_: 1 / 0"
        for name in ("judge", "generated", "functions", "thresholds")
    ),
    "Double.judge = lambda *_: None",
    "Double.judge = lambda *_: exit()",
    "Double.judge = lambda *_: Verdict('wrong')",
    "Drawn.details = lambda *_: None",
]


@pytest.mark.parametrize("line", FAULTS)
def test_a_fault_of_the_topic_is_never_the_students(tmp_path, line):
    opened = open_course(course(tmp_path, {"twice.py": MODULE + line}, WRONG))
    result = grade(tmp_path / "work", opened, questions=["one"])
    (case,) = result.cases
    assert (case.status, result.exit_status) == ("grader_error", 3)
    assert "no fault of the submission" in case.message
    if "1 / 0" in line:
        assert "ZeroDivisionError: division by zero (twice.py, line" in case.message
    if line.split()[0] in EXPLAINING.split():
        assert "while it explained a failure" in case.message
    assert b"ZeroDivisionError" in to_html(result) or "1 / 0" not in line


def test_verify_reports_a_fault_of_the_topic(tmp_path):
    lines = "Double.judge = lambda *_: Verdict(measured=object())"
    folder, work = course(tmp_path, {"twice.py": MODULE + lines}), tmp_path / "work"
    options = ["--reference", work, "--stubs", work, "--seeds", 1, "-q", "one"]
    done = invoke("verify", "--course", folder, *options)
    assert done.status == 1 and "its topic failed. TypeError" in done.out


def test_processes_that_are_spawned_load_the_plugin(tmp_path):
    code = """
        import multiprocessing, sys
        from grader.assignment import grade, open_course
        multiprocessing.set_start_method("spawn")
        result = grade(sys.argv[1], open_course(sys.argv[2]), jobs=2)
        print([case.counterexample.path for case in result.cases])
    """
    assert python(code, tmp_path / "work", course(tmp_path, PACKAGE, WRONG)) == "['up', 'up']"


def test_debug_runs_a_plugins_request(tmp_path):
    folder = course(tmp_path, PACKAGE, WRONG)
    done = invoke("grade", tmp_path / "work", "--course", folder, "--debug", "-t", "one/case")
    assert done.status == 1 and "That is not double." in done.out


DEMO = """
import click

class Doubling(Demo):
    limits = [click.Option(["--times"], type=int, default=1)]

    def attempts(self, given, options):
        def attempt(session):
            got = session.ask(Call("sums", "double", [int(given.name) * options["times"]]))
            return Trial.ended("double", None, f"It gave {got}.")
        return [attempt]

TOPIC = Topic({"double": Double}, demo=Doubling)
"""


@pytest.mark.parametrize(
    "demo, status, text",
    [
        (DEMO, 0, "It gave 42."),
        (DEMO.replace('["--times"]', '["--times", "--seed"]'), 2, "has the option --seed"),
        (DEMO.replace("=Doubling", "=lambda: 1 / 0"), 2, "'twice' is broken. ZeroDivisionError"),
    ],
    ids=["runs", "taken option", "broken"],
)
def test_a_demo_adds_its_own_options(tmp_path, demo, status, text):
    folder = course(tmp_path, {"twice.py": MODULE + demo})
    done = run("run", 7, tmp_path / "work", "--times", 3, "--course", folder)
    assert done.status == status and text in done.out + done.err


@pytest.mark.parametrize("topic, question", [("graph_search", "closest_dot"), ("problems", "dfs")])
def test_a_topic_can_be_deleted(tmp_path, topic, question):
    left_out = shutil.ignore_patterns(topic)
    shutil.copytree(ROOT / "grader", tmp_path / "grader", ignore=left_out)
    arguments = ["--course", ROOT / "test_cases", "-q", question]
    assert python("import grader; print(grader.__file__)", cwd=tmp_path).startswith(
        os.path.realpath(tmp_path)
    )
    assert run("grade", ROOT / "reference", *arguments, cwd=tmp_path).status == 0


SCRIPT = {
    "echo/__init__.py": """
        from grader.authoring import *
        from .worker import RunScript

        class Echo(Check, frozen=True, kw_only=True):
            lines: list[str] = []

            def judge(self, session):
                typed = "".join(line + "\\n" for line in self.lines)
                example = Counterexample(facts=[("Typed", typed.strip())])
                try:
                    session.ask(RunScript(typed))
                except Fault as fault:
                    return Verdict.faulted(fault, example)
                return Verdict()

            def generated(self, random):
                return [] if self.lines else [replace(self, lines=["a", "b", "c", "d"])]

            def smaller(self):
                return [replace(self, lines=self.lines[1:])]

        TOPIC = Topic(kinds={"echo": Echo})
    """,
    "echo/worker.py": """
        import io, sys
        from grader.authoring import Request

        class RunScript(Request, frozen=True):
            typed: str

            def answer(self, submission) -> None:
                sys.stdin = io.StringIO(self.typed)
                submission.run_script("echo")
    """,
}


@pytest.mark.parametrize("in_process", [False, True])
def test_a_small_kind_runs_a_script_and_shrinks_its_crash(tmp_path, in_process):
    folder = write(small_course(tmp_path / "c", {"q/a": "kind: echo"}, "plugins: [echo]"), SCRIPT)
    code = "import sys\nif __name__ == '__main__':\n    assert len(sys.stdin.readlines()) < 2"
    work = write(tmp_path / "work", {"echo.py": code})
    [case] = grade(work, open_course(folder), in_process=in_process).cases
    assert (case.rule, case.counterexample.input["lines"]) == ("AssertionError", ["c", "d"])
    assert draw(case.counterexample) == ["Typed: c", "       d"]


@pytest.mark.parametrize(
    ("code", "status", "message"),
    [
        ("raise SystemExit", "passed", ""),
        ("raise SystemExit(0)", "passed", ""),
        ("raise SystemExit(3)", "crashed", "SystemExit: 3 (echo.py, line 1)"),
        ("while 1: input()", "crashed", "EOFError: EOF when reading a line (echo.py, line 1)"),
    ],
)
def test_a_script_may_exit_and_read_its_input(tmp_path, code, status, message):
    folder = write(small_course(tmp_path / "c", {"q/a": "kind: echo"}, "plugins: [echo]"), SCRIPT)
    work = write(tmp_path / "work", {"echo.py": code})
    [case] = grade(work, open_course(folder), in_process=True).cases
    assert (case.status, case.message) == (status, message)


def test_a_result_that_cannot_cross_is_refused_in_plain_words(tmp_path):
    folder = small_course(tmp_path / "c", {"q/a": "kind: double"}, "plugins: [doubling]")
    write(folder, {"doubling.py": MODULE})
    work = write(tmp_path / "work", {"sums.py": "def double(n): return {n}"})
    [case] = grade(work, open_course(folder), in_process=True).cases
    assert case.rule == "wrong_result"
    assert case.message.startswith("The result holds {0} (of type set), which is not plain data.")


@pytest.mark.parametrize(
    ("code", "start"), [("", "echo.py is not written yet."), ("print(input())", "Delete line 1.")]
)
def test_the_stub_of_a_script_is_told_from_code_beside_it(tmp_path, code, start):
    folder = write(small_course(tmp_path / "c", {"q/a": "kind: echo"}, "plugins: [echo]"), SCRIPT)
    work = write(tmp_path / "work", {"echo.py": f"raise NotImplementedError\n{code}"})
    assert grade(work, open_course(folder)).cases[0].message.startswith(start)
