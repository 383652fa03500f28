"""Progress by function, a file that does not load, and crashes that are explained."""

import pytest
from click import unstyle
from support import DETOUR, ROOT, default_course, small_course, submission

from grader.assignment import grade, open_course
from grader.reports import github, terminal
from grader.reports.html.report import to_html
from grader.reports.next_step import next_step
from grader.reports.progress import to_write

STUB = "def {}(problem): raise NotImplementedError\n"
CASES = {f"all/{name}": DETOUR.replace("ucs", name) for name in ("dfs", "bfs", "ucs")}


def reports(result):
    ids = [question.id for question in result.questions]
    texts = {
        "terminal": terminal.render(result),
        "watch": next_step(result, ids, "grader"),
        "page": to_html(result).decode().partition("<main>")[2].partition("</main>")[0],
        "github": github.summary(result, "grader").replace("\\", ""),
    }
    return {name: " ".join(unstyle(text).split()) for name, text in texts.items()}


def graded(folder, code, cases=CASES):
    course = open_course(small_course(folder / "c", cases, points="3, by_function: true"))
    return grade(submission(folder / "work", search=code), course)


def test_a_right_function_is_never_called_unwritten(tmp_path):
    waiting = "def uniform_cost_search(problem): return breadth_first_search(problem)"
    shown = reports(graded(tmp_path, STUB.format("breadth_first_search") + waiting))
    rows = (
        "depth_first_search 1 / 1 1 of 1 passed breadth_first_search 0 / 1 not written yet "
        "uniform_cost_search 0 / 1 needs breadth_first_search"
    )
    assert f"all 1 / 3 1 of 3 functions right {rows}" in shown["terminal"]
    assert rows in shown["watch"] and "Next: write breadth_first_search" in shown["watch"]
    for name in ("page", "github"):
        assert "1 of 3 functions right" in shown[name] and "needs breadth_first" in shown[name]


def test_what_is_left_is_in_the_order_of_the_stubs():
    chosen = ["greedy", "corners", "tree_search", "genetic"]
    left = to_write(grade(ROOT / "student", default_course(), questions=chosen))
    assert [id for id, _ in left] == [*chosen[:1], "tree_search", "corners", *["genetic"] * 5]
    assert [case.line for _, case in left[3:]] == sorted(case.line for _, case in left[3:])


@pytest.mark.parametrize(
    ("code", "error"), [("def broken(:", "SyntaxError"), ("import no_such", "ModuleNotFoundError")]
)
def test_a_file_that_does_not_load_is_said_once_at_the_top(tmp_path, code, error):
    cases = CASES | {"other/ucs": DETOUR, "other/secret": DETOUR + "hidden: true\n"}
    result = graded(tmp_path, code, cases)
    for name, text in reports(result).items():
        assert text.count(error) == 1, name
        assert text.index("Your file search.py did not load") < text.index(error), name
        assert "all/bfs" not in text and "not written" not in text, name
    assert reports(result)["terminal"].startswith("Your file search.py")
    assert len(github.annotations(result, lambda case: None, "grader")) == 2


@pytest.mark.parametrize("call", ["breakpoint()", "import pdb; pdb.set_trace()"])
def test_a_forgotten_debugger_is_explained(tmp_path, call):
    code = f"def uniform_cost_search(problem):\n    {call}\n    return []"
    [case] = graded(tmp_path, code, {"all/ucs": DETOUR}).cases
    assert (case.status, case.file) == ("crashed", "search.py")
    assert "Remove the call of breakpoint()" in case.message


@pytest.mark.parametrize(
    ("use", "advice"),
    [
        ("problem.successor('S')", "Did you mean successors()? This object has"),
        ("problem.successors('S')[0].score", "attributes: action, cost, state."),
        ("problem.successors('S')[0].coast_of", "'coast_of'. This object has"),
        ("problem.goal", "attributes: is_goal(), start_state(), successors()."),
        ("[].push(1)", None),
    ],
)
def test_a_missing_attribute_lists_those_that_exist(tmp_path, use, advice):
    code = f"def uniform_cost_search(problem): return {use}"
    [case] = graded(tmp_path, code, {"all/ucs": DETOUR}).cases
    assert advice in case.message if advice else "This object" not in case.message
