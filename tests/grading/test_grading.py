"""Scores, selections and the result record, through the command."""

import json
import os
import shutil
import sys

import pytest
from support import (
    DETOUR,
    ROOT,
    by_id,
    default_course,
    invoke,
    invoke_json,
    run,
    run_json,
    scores,
    small_course,
    submission,
    write,
)
from sweeps import few

from grader.assignment import grade, open_course

SEARCHES = {
    "dfs": "depth_first_search",
    "bfs": "breadth_first_search",
    "ucs": "uniform_cost_search",
    "greedy": "greedy_search",
    "astar": "astar_search",
}
UCS_AS_BFS = "uniform_cost_search = breadth_first_search"
ONE_STEP = "kind: search\nalgorithm: ucs\ngraph: {start: S, goals: [G], edges: [[S, G]]}\n"


def test_a_copy_of_the_reference_gets_full_marks(tmp_path):
    done, result = run_json(submission(tmp_path / "student"), cwd=tmp_path)
    assert done.status == 0
    assert result["version"] == 1
    assert (
        result["score"] == result["max_score"] == sum(q.points for q in default_course().questions)
    )
    assert {case["status"] for q in result["questions"] for case in q["cases"]} == {"passed"}
    assert str(tmp_path) not in json.dumps(result)


def test_with_no_arguments_the_stubs_get_a_calm_list(tmp_path):
    shutil.copytree(ROOT / "student", tmp_path / "student")
    done = run(cwd=tmp_path)
    assert done.status == 1
    assert "depth_first_search is not written yet" in done.out
    assert "FAILED" not in done.out and "CRASHED" not in done.out
    assert done.out.splitlines()[-1].split()[:2] == ["Total", "0"]


@pytest.mark.skipif(sys.version_info < (3, 11), reason="Code does not know its class before 3.11.")
def test_the_stub_of_a_method_is_named_with_its_class():
    assert (
        "CornersProblem.start_state is not written yet"
        in invoke("grade", "-q", "corners", cwd=ROOT).out
    )


def test_endless_recursion_gets_the_same_message_however_deep_it_began(tmp_path):
    messages = set()
    for n, start in enumerate(["f(0)", "(lambda: f(0))()"]):
        code = f"from functools import cache\nf = cache(lambda n: f(n + 1))\n{start}"
        _, result = invoke_json(submission(tmp_path / str(n), search=code), "-t", "bfs/textbook")
        messages.add(result["questions"][0]["cases"][0]["message"].partition(".")[0])
    assert messages == {"RecursionError: maximum recursion depth exceeded"}


@pytest.mark.parametrize("question", few([*SEARCHES, "closest_dot"], "dfs"))
@pytest.mark.parametrize("constant", ["[]", "None"])
def test_a_constant_search_earns_nothing(tmp_path, constant, question):
    code = "\n".join(f"def {name}(*arguments): return {constant}" for name in SEARCHES.values())
    folder = submission(tmp_path / "s", search=code)
    assert grade(folder, default_course(), questions=[question]).score == 0


def test_a_constant_earns_no_partial_credit_either(tmp_path):
    cases = {"ucs/detour": DETOUR, "ucs/home": ONE_STEP.replace("[G], e", "[S], e") + "points: 1"}
    course = open_course(small_course(tmp_path / "c", cases, points=2))
    result = grade(submission(tmp_path / "s", search="uniform_cost_search = lambda p: []"), course)
    assert by_id(result)["ucs/home"].status == "passed"
    assert result.score == 0


@pytest.mark.parametrize(
    ("estimate", "score"),
    [
        ("0", 0),
        ("len(state.food)", 2),
        ("max((problem.maze.distance(state.position, d) for d in state.food), default=0)", 3),
        ("2 * len(state.food)", 0),
    ],
)
def test_a_heuristic_earns_by_tier(tmp_path, estimate, score):
    code = f"def food_heuristic(state, problem): return {estimate}"
    folder = submission(tmp_path / "s", heuristics=code)
    assert grade(folder, default_course(), questions=["food_heuristic"]).score == score


def test_the_food_layout_is_hard_without_a_heuristic():
    course = default_course()
    case = course.case(ROOT / "test_cases/food_heuristic/strength.yaml")
    _, strength = case.without_heuristic(case.tour)
    assert strength > 10_000


def test_cases_with_points_of_their_own(tmp_path):
    cases = {
        "ucs/a": ONE_STEP + "points: 1",
        "ucs/b": DETOUR + "points: 2",
        "ucs/c": ONE_STEP + "points: 0.5",
        "ucs/d": ONE_STEP + "points: 0",
    }
    course = small_course(tmp_path / "c", cases, points=3.5)
    done, result = invoke_json(submission(tmp_path / "s", search=UCS_AS_BFS), "--course", course)
    assert [case["score"] for case in result["questions"][0]["cases"]] == [1, 0, 0.5, 0]
    assert (done.status, result["score"], result["max_score"]) == (1, 1.5, 3.5)
    assert "1.5 / 3.5" in done.out


@pytest.mark.parametrize(("partial", "score"), [("no", 0), ("yes", 2)])
def test_shared_points_are_all_or_nothing_unless_partial(tmp_path, partial, score):
    cases = {"ucs/a": ONE_STEP, "ucs/b": DETOUR, "ucs/c": ONE_STEP}
    course = small_course(tmp_path / "c", cases, points=f"3, partial_credit: {partial}")
    assert grade(submission(tmp_path / "s", search=UCS_AS_BFS), open_course(course)).score == score


@pytest.mark.parametrize(
    ("choice", "ids", "status"),
    [
        (["-q", "bfs"], ["bfs/detour"], 0),
        (["-t", "ucs/detour"], ["ucs/detour"], 1),
        (["-t", "detour"], ["ucs/detour", "bfs/detour"], 1),
        (["-q", "BFS", "-t", "detour"], ["bfs/detour"], 0),
        (["-q", "bfs", "-t", "ucs/detour"], ["ucs/detour", "bfs/detour"], 1),
    ],
)
def test_the_result_covers_only_what_was_chosen(tmp_path, choice, ids, status):
    folder = submission(tmp_path / "s", search=UCS_AS_BFS)
    done, result = invoke_json(folder, "--course", small_course(tmp_path / "c"), *choice)
    assert [case["id"] for q in result["questions"] for case in q["cases"]] == ids
    assert (done.status, result["max_score"]) == (status, len(ids))


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["grade", "reference", "-q", "bsf"], "Did you mean 'bfs'"),
        (["grade", "reference", "-t", "ucs/cheaper"], "ucs/cheaper_detour"),
        (["grade", "nowhere"], "no folder"),
        (["grade", "reference", "--course", "nowhere"], "no course"),
        (["grade", "reference", "--timeout", "nan"], "above 0"),
        (["reference"], "grader grade reference"),
    ],
)
def test_bad_usage_exits_2_and_names_the_fix(arguments, words):
    done = invoke(*arguments, cwd=ROOT)
    assert done.status == 2
    assert words in done.err


def test_a_syntax_error_costs_only_the_questions_that_need_the_file(tmp_path):
    folder = submission(tmp_path / "s")
    (folder / "search.py").write_text("import heapq\ndef broken(:\n")
    result = grade(folder, default_course(), questions=["dfs", "corners", "food_heuristic"])
    assert scores(result) == {"dfs": 0, "corners": 3, "food_heuristic": 4}
    case = result.cases[0]
    assert (case.status, case.file, case.line) == ("crashed", "search.py", 2)
    assert "SyntaxError" in case.message and "line 2" in case.message


def test_a_missing_file_or_function_is_named(tmp_path):
    folder = submission(tmp_path / "s", search="del uniform_cost_search")
    (folder / "heuristics.py").unlink()
    result = grade(folder, default_course(), questions=["bfs", "ucs", "food_heuristic"])
    assert scores(result) == {"bfs": 3, "ucs": 0, "food_heuristic": 0}
    assert "does not define uniform_cost_search" in by_id(result)["ucs/generated"].message
    assert "heuristics.py is missing" in by_id(result)["food_heuristic/generated"].message


@pytest.mark.parametrize(
    ("value", "case", "words"),
    [
        ("['S', 'G']", "dfs/first_child", "states instead of actions"),
        ("[problem.start_state()]", "dfs/porch", "states instead of actions"),
        ("7", "dfs/porch", "7 (of type int)"),
        ("'West'", "dfs/porch", "of type str"),
        ("(['West'], 1)", "dfs/porch", "no action"),
    ],
)
def test_a_wrong_kind_of_result_is_named(tmp_path, value, case, words):
    folder = submission(tmp_path / "s", search=f"def depth_first_search(problem): return {value}")
    [result] = grade(folder, default_course(), cases=[case]).cases
    assert (result.status, result.rule) == ("failed", "wrong_result")
    assert words in result.message


def test_sources_saved_on_windows_and_absolute_imports_work(tmp_path):
    folder = submission(tmp_path / "s")
    source = (folder / "search.py").read_text().replace("\n", "\r\n")
    (folder / "helper.py").write_bytes(source.encode("utf-8-sig"))
    imports = (
        "from helper import breadth_first_search\nfrom student.helper import uniform_cost_search"
    )
    (folder / "search.py").write_text(imports)
    assert grade(folder, open_course(small_course(tmp_path / "c"))).score == 2


def test_a_wrong_corners_problem_costs_the_heuristic_only_where_it_is_wrong(tmp_path):
    forgets_start = """
        CornersProblem.start_state = lambda self: CornersState(
            self.maze.start, frozenset(self.maze.corners))
    """
    questions = ["corners", "corners_heuristic"]
    result = grade(
        submission(tmp_path / "a", problems=forgets_start), default_course(), questions=questions
    )
    assert scores(result) == {"corners": 2.7, "corners_heuristic": 3}
    never_ends = "CornersProblem.is_goal = lambda self, state: False"
    result = grade(
        submission(tmp_path / "b", problems=never_ends), default_course(), questions=questions[1:]
    )
    assert result.score == 0
    assert {case.status for case in result.cases} == {"skipped"}
    assert "corners problem is wrong" in result.cases[0].message


def test_exact_order_is_an_option(tmp_path):
    tie = ONE_STEP.replace("[[S, G]]", "[[S, A], [S, B], [A, G], [B, G]]")
    course = small_course(tmp_path / "c", {"ucs/free": tie, "ucs/exact": tie + "exact_order: yes"})
    folder = submission(
        tmp_path / "s", search="_expand = expand\nexpand = lambda *a: [*_expand(*a)][::-1]"
    )
    assert "verify --record" in invoke("grade", folder, "--course", course).err
    assert invoke("verify", "--course", course, "--record", "--seeds", 1).status == 0
    cases = by_id(grade(folder, open_course(course)))
    assert (cases["ucs/free"].status, cases["ucs/exact"].rule) == ("passed", "exact_order")
    assert "expands B; the reference expands A" in cases["ucs/exact"].message


def test_questions_side_by_side_give_the_same_record(tmp_path):
    folder = submission(tmp_path / "s", search=UCS_AS_BFS)
    alone, together = (invoke_json(folder, "-q", "ucs", "-q", "bfs", "-j", n)[1] for n in (1, 2))
    assert alone == together
    assert '"reference"' in json.dumps(together)


def test_a_pool_keeps_a_template_for_each_process_and_leaves_no_folder(tmp_path):
    code = "import os\ndef uniform_cost_search(problem): print(os.getppid())"
    folder = write(tmp_path / "s", {"search.py": code})
    course = small_course(tmp_path / "c", {f"q{n}/detour": DETOUR for n in range(5)})
    (scratch := tmp_path / "tmp").mkdir()
    _, result = run_json(folder, "--course", course, "-j", 2, env={"TMPDIR": str(scratch)})
    templates = {int(question["cases"][0]["output"]) for question in result["questions"]}
    assert len(templates) <= 2 or not hasattr(os, "fork")
    assert not any(scratch.iterdir())


def test_a_fault_of_the_grader_is_not_the_students(tmp_path, monkeypatch):
    monkeypatch.setattr("grader.search.graph_search.checks.review", lambda *arguments: 1 / 0)
    result = grade(ROOT / "reference", open_course(small_course(tmp_path)))
    assert {case.status for case in result.cases} == {"grader_error"}
    assert result.exit_status == 3


def test_a_heap_may_break_ties_by_text_among_states_that_print_alike(tmp_path):
    by_text = """
import heapq
def uniform_cost_search(problem):
    heap, closed = [(0, "", problem.start_state(), [])], set()
    while heap:
        g, _, state, plan = heapq.heappop(heap)
        if problem.is_goal(state):
            return plan
        if state not in closed:
            closed.add(state)
            for child, action, cost in problem.successors(state):
                heapq.heappush(heap, (g + cost, repr(child), child, [*plan, action]))
"""
    tie = "{start: S, goals: [G], states: alike, edges: [[S, A], [S, B], [A, G], [B, G]]}"
    course = small_course(
        tmp_path / "c", {"ucs/tie": f"kind: search\nalgorithm: ucs\ngraph: {tie}"}
    )
    result = grade(submission(tmp_path / "student", search=by_text), open_course(course))
    assert [case.status for case in result.cases] == ["passed"]


@pytest.mark.parametrize("flag", ["--json", "--junit", "--html"])
def test_no_report_overwrites_source(tmp_path, flag):
    source = submission(tmp_path / "student") / "search.py"
    before = source.read_bytes()
    done = invoke("grade", "-q", "dfs", flag, source, cwd=tmp_path)
    assert (done.status, source.read_bytes()) == (2, before)
    assert "Name a new file" in done.err
