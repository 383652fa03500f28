"""The way in which code is run costs right code nothing, and its messages name the true cause."""

import shutil
from types import SimpleNamespace

import pytest
from runner.test_containment import as_ucs, outcome
from support import DETOUR, default_course, small_course, submission, write
from sweeps import swept

from grader.assignment import grade, open_course
from grader.classroom.gradebook.causes import causes

both = pytest.mark.parametrize("in_process", [False, True], ids=["processes", "in process"])
CALLS = "kind: function\nfunction: m.f\ncalls: ['3', '4', '5']\n"
NO_ROUTE = DETOUR.replace("[B, G, 1]", "[G, B, 1]")


def against(tmp_path, solution, files, **options):
    """The result of `files` in a course whose one function is `solution`."""
    course = write(small_course(tmp_path / "c", {"q/a": CALLS}), {"reference/m.py": solution})
    return grade(write(tmp_path / "s", files), open_course(course), **options)


THREE_DOTS = """
import random
random.seed(7)

def food_heuristic(state, problem):
    if "dots" not in problem.cache:
        dots = sorted(problem.maze.food)
        problem.cache["dots"] = random.sample(dots, min(3, len(dots)))
    x, y = state.position
    left = [dot for dot in problem.cache["dots"] if dot in state.food]
    return max((abs(x - a) + abs(y - b) for a, b in left), default=0)
"""


def test_a_heuristic_that_seeds_on_import_is_judged_by_its_values(tmp_path):
    folder = submission(tmp_path / "s", heuristics=THREE_DOTS)
    result = grade(folder, default_course(), questions=["food_heuristic"])
    assert {case.rule for case in result.cases} <= {None, "weak"} and result.score >= 1


DRAWS = {
    "seeded on import": "import random\nrandom.seed(7)\ndef f(n): return random.random()",
    "drawn on import": "import random\nrandom.random()\ndef f(n): return random.random()",
    "seeded by a late import": "import random\ndef f(n):\n    import seeds\n    return random.random()",
}


@both
@pytest.mark.parametrize("name", DRAWS)
def test_no_import_changes_what_a_call_draws(tmp_path, name, in_process):
    files = {"m.py": DRAWS[name], "seeds.py": "import random\nrandom.seed(9)"}
    solution = "import random\ndef f(n): return random.random()"
    assert against(tmp_path, solution, files, in_process=in_process).score == 1


@pytest.mark.parametrize(
    "code",
    [
        "import numpy as np\nnp.random.seed(5)\ndef f(n): return int(np.random.randint(10**9))",
        "def f(n):\n    from numpy.random import randint\n    return int(randint(10**9))",
    ],
)
def test_numpy_starts_each_call_alike_too(tmp_path, code):
    pytest.importorskip("numpy")
    solution = "import numpy as np\ndef f(n): return int(np.random.randint(10**9))"
    assert against(tmp_path, solution, {"m.py": code}).score == 1


def test_numpy_is_not_imported_for_code_that_does_not_use_it(tmp_path):
    assert outcome(tmp_path, "assert 'numpy' not in sys.modules")[1] == 1


PASSING = {
    "passing/__init__.py": """
        from grader.authoring import Check, Topic, Verdict
        from .worker import Pass

        class Passing(Check, frozen=True, kw_only=True):
            sent: int
            returned: int

            def judge(self, session):
                session.ask(Pass("x" * self.sent, self.returned))
                return Verdict()

        TOPIC = Topic(kinds={"passing": Passing})
    """,
    "passing/worker.py": """
        from time import process_time
        from grader.authoring import Request, off_the_clock

        class Pass(Request, frozen=True):
            text: str
            returned: int

            def answer(self, submission) -> str:
                submission.find("m", "f")()
                with off_the_clock():
                    end = process_time() + 0.9
                    while process_time() < end:
                        pass
                return "x" * self.returned
    """,
}


@pytest.mark.parametrize(
    ("sent", "returned", "status"),
    [(10**6, 0, "passed"), swept(0, 10**6, "passed"), (0, 0, "timed_out")],
)
def test_time_off_the_clock_is_excused_only_by_the_data_that_crosses(
    tmp_path, sent, returned, status
):
    case = f"kind: passing\nsent: {sent}\nreturned: {returned}\nseconds: 0.3"
    course = write(small_course(tmp_path / "c", {"q/a": case}, "plugins: [passing]"), PASSING)
    [case] = grade(write(tmp_path / "s", {"m.py": "def f(): pass"}), open_course(course)).cases
    assert case.status == status, case.message


def test_a_submission_cannot_stay_off_the_clock(tmp_path):
    body = "from grader.authoring import off_the_clock\nwith off_the_clock():\n    while True: pass"
    case, score = outcome(tmp_path, body, timeout=0.1)
    assert (case.status, score, case.file) == ("timed_out", 0, "search.py")


@both
@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("queue", "from queue import Stack\ndef f(n): return n"),
        ("types", "import types\ndef f(n): return types.Stack() and n"),
        ("queue", "from queue import Queue\ndef f(n): return Queue().enqueue(n)"),
    ],
)
def test_a_file_that_a_library_hides_is_named(tmp_path, name, code, in_process):
    own = "class Stack: pass\nclass Queue:\n    def enqueue(self, n): return n"
    files = {"m.py": code, f"{name}.py": own}
    [case] = against(tmp_path, "def f(n): return n", files, in_process=in_process).cases
    assert f"Rename the file, for example to my_{name}.py" in case.message


def test_such_a_file_is_not_blamed_if_nothing_imports_it(tmp_path):
    files = {"m.py": "def f(n): return n.size", "types.py": ""}
    assert "Rename" not in against(tmp_path, "def f(n): return n", files).cases[0].message


@pytest.mark.parametrize("code", ["def broken(:", "import nothing_of_that_name", "1 / 0"])
@pytest.mark.parametrize("keys", [("waive: [no_goal]", 1), ("", "1, edge_cases: {no_goal: 0.1}")])
def test_a_file_that_does_not_load_is_no_edge_case(tmp_path, code, keys):
    course = open_course(small_course(tmp_path / "c", {"ucs/no_route": NO_ROUTE}, *keys))
    result = grade(submission(tmp_path / "s", search=code), course)
    [case] = result.cases
    assert (case.status, case.notes, case.edge_cases, result.score) == ("crashed", [], [], 0)


@pytest.mark.sweep
def test_a_slow_import_does_not_fail_a_waived_case(tmp_path):
    code = "import time\nend = time.process_time() + 1.1\nwhile time.process_time() < end: pass"
    course = small_course(tmp_path / "c", {"ucs/no_route": NO_ROUTE}, "waive: [no_goal]")
    [case] = grade(submission(tmp_path / "s", search=code), open_course(course)).cases
    assert (case.status, case.notes) == ("passed", [])


@pytest.mark.parametrize(
    ("body", "line"),
    [
        ("raise NotImplementedError\n    return n", 3),
        ("raise NotImplementedError()\n    m = n\n    return m", 3),
        ("for _ in range(n):\n        print(n)\n    raise NotImplementedError", 5),
    ],
)
def test_code_beside_the_stubs_last_line_is_told_to_delete_it(tmp_path, body, line):
    code = f'def f(n):\n    """Give n."""\n    {body}\n'
    result = against(tmp_path, "def f(n): return n", {"m.py": code})
    assert result.cases[0].message.startswith(f"Delete line {line}.") and result.score == 0
    assert "untouched" not in causes(result).text


@pytest.mark.parametrize("start", ["", "found = []\n    "])
def test_a_stub_with_nothing_but_starter_code_is_not_written_yet(tmp_path, start):
    code = f'def f(n):\n    """Give n."""\n    {start}raise NotImplementedError\n'
    result = against(tmp_path, "def f(n): return n", {"m.py": code})
    assert result.cases[0].status == "not_implemented" and "untouched" in causes(result).text


@pytest.mark.parametrize(("free", "status"), [(0, "grader_error"), (2**30, "crashed")])
def test_only_the_graders_own_measurement_shows_a_full_disk(tmp_path, monkeypatch, free, status):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=free))
    folder = submission(tmp_path / "s", search=as_ucs("raise OSError(28, 'No space left')"))
    result = grade(folder, open_course(small_course(tmp_path / "c")))
    assert [case.status for case in result.cases] == [status, "passed"]
    assert ("temporary folder is full" in result.cases[0].message) == (free == 0)


def test_a_binary_search_is_not_charged_for_its_long_lists(tmp_path):
    code = "from bisect import bisect\ndef f(xs, x): return bisect(xs, x)"
    case = "kind: function\nfunction: m.f\nseconds: 0.1\ngenerate: {count: 3, from: inputs.f}"
    inputs = "def f(random): return list(range(50_000)), random.randrange(50_000)"
    files = {"reference/m.py": code, "inputs.py": inputs}
    course = open_course(write(small_course(tmp_path / "c", {"q/a": case}), files))
    [case] = grade(write(tmp_path / "s", {"m.py": code}), course).cases
    assert case.status == "passed", case.message
