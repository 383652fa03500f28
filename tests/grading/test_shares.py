"""Points by function, edge cases, and choosing what to grade."""

import json

import pytest
from support import (
    DETOUR,
    ROOT,
    by_id,
    default_course,
    invoke,
    small_course,
    submission,
    write,
)
from sweeps import swept

from grader.assignment import grade, open_course
from grader.course.errors import CourseError
from grader.grading.division import point_lines
from grader.grading.selection import select
from grader.publish.handout.course import course_files, visible_parts
from grader.reports.gradescope import Terms, to_results

BFS = DETOUR.replace("ucs", "bfs")
NO_ROUTE = DETOUR.replace("[B, G, 1]", "[G, B, 1]")
GENERATED = "kind: search\nalgorithm: ucs\ngenerate: {count: 80}\n"
EDGES = "2, edge_cases: {no_goal: 0.1, start_is_goal: 0.2, odd_states: 0.05}"
THREE = {
    "all/ucs": DETOUR,
    "all/ucs_no_route": NO_ROUTE,
    "all/bfs": BFS,
    "all/dfs": DETOUR.replace("ucs", "dfs"),
}
NO_BFS = "def breadth_first_search(problem): raise NotImplementedError"


def wrapping(body):
    return f"def uniform_cost_search(problem, right=uniform_cost_search):\n    {body}"


def graded(folder, code, cases, points, **options):
    course = open_course(small_course(folder / "course", cases, points=points))
    return grade(submission(folder / "work", search=code), course, **options)


@pytest.mark.parametrize(
    ("body", "score"),
    [
        ("return right(problem) or []", 1.8),
        swept("return right(problem) or None", 1.6),
        ("return None if (plan := right(problem)) == [] else plan or []", 1.4),
        swept("return plan if (plan := right(problem)) is not None else [].pop()", 1.8),
        swept("return right(problem) if problem.start_state() else None", 1.9),
        ("return breadth_first_search(problem)", 0),
        swept("return []", 0),
        swept("return None", 0),
        ("raise type('no_goal', (Exception,), {})('no_goal')", 0),
    ],
)
def test_only_an_edge_case_costs_a_small_part(tmp_path, body, score):
    cases = {"ucs/detour": DETOUR, "ucs/no_route": NO_ROUTE, "ucs/generated": GENERATED}
    result = graded(tmp_path, wrapping(body), cases, EDGES)
    assert (result.score, result.exit_status) == (score, 1)


def test_an_edge_case_is_shrunk_and_explained_and_costs_all_in_another_course(tmp_path):
    code, cases = wrapping("return right(problem) or []"), {"ucs/generated": GENERATED}
    [case] = graded(tmp_path / "a", code, cases, EDGES).cases
    assert (case.status, case.edge_cases, case.counterexample.shrunk) == (
        "failed",
        ["no_goal"],
        True,
    )
    assert "must be None" in case.message and "only 10%" in case.notes[-1]
    assert graded(tmp_path / "b", code, cases, 2).score == 0


def test_a_mistake_that_only_happens_to_show_on_an_edge_case_costs_all(tmp_path):
    opaque = DETOUR + "  states: opaque\n"
    cases = {"ucs/easy": DETOUR.replace("[S, B, 3]", "[S, B, 1]"), "ucs/opaque": opaque}
    code = wrapping("return right(problem) and breadth_first_search(problem)")
    easy = {"ucs/easy": DETOUR.replace("    - [S, B, 3]\n", "")}
    result = graded(tmp_path / "a", code, cases | easy, EDGES)
    assert ([c.status for c in result.cases], result.score) == (["passed", "failed"], 0)
    # Giving up early is no small slip, even where no goal can be reached.
    code = wrapping("return right(problem) if len(problem.successors('S')) < 2 else None")
    result = graded(tmp_path / "b", code, easy | {"ucs/no_route": NO_ROUTE}, EDGES)
    assert ([c.status for c in result.cases], result.score) == (["passed", "failed"], 0)


@pytest.mark.parametrize("end", ["while True: pass", "raise NotImplementedError"])
def test_an_edge_case_that_hangs_or_reaches_the_stub_leaves_the_rest(tmp_path, end):
    code = wrapping(f"if plan := right(problem): return plan\n    {end}")
    cases = {"ucs/a": NO_ROUTE, "ucs/b": NO_ROUTE, "ucs/c": DETOUR}
    result = graded(tmp_path, code, cases, EDGES, timeout=0.3)
    assert result.score == 1.8
    assert not any("not written" in case.message for case in result.cases)


@pytest.mark.parametrize(
    ("code", "scores"),
    [
        (NO_BFS, [2, 0, 2]),
        ("def uniform_cost_search(problem): return None", [2, 2, 0]),
        ("def depth_first_search(problem):\n    while True: pass", [0, 2, 2]),
    ],
)
def test_each_function_earns_its_share(tmp_path, code, scores):
    result = graded(tmp_path, code, THREE, "3, by_function: true, scale_to: 6", timeout=0.3)
    assert [share.score for share in result.questions[0].shares] == scores
    tests = json.loads(to_results(result, Terms(), [], []))["tests"]
    assert result.score == sum(test["score"] for test in tests) == 4


def test_without_the_key_a_question_is_all_or_nothing(tmp_path):
    assert graded(tmp_path, NO_BFS, THREE, 3).score == 0
    assert not any(q.by_function or q.edge_cases for q in open_course("cs188").questions)


def test_hidden_cases_keep_their_secrets_and_a_hand_out_keeps_the_shares(tmp_path):
    cases = THREE | {"all/secret": THREE["all/dfs"] + "hidden: true\n"}
    del cases["all/dfs"]
    keys = "3, by_function: true, edge_cases: {no_goal: 0.5}"
    result = graded(tmp_path, wrapping("return right(problem) or []"), cases, keys).for_student()
    assert result.score == 2.5 and "depth_first" not in repr(result)
    course = open_course(tmp_path / "course")
    copy = write(tmp_path / "copy", course_files(course, visible_parts(course)))
    result = grade(tmp_path / "work", open_course(copy / "test_cases"))
    assert (result.score, result.max_score) == (1.5, 2)
    assert [item.id for item in select(course, cases=["all/*s*"])[0].items] == [
        "all/bfs",
        "all/ucs",
        "all/ucs_no_route",
    ]
    listed = invoke("list", "--course", tmp_path / "course").out
    assert "search.breadth_first_search (1 point)\n    all/bfs\n" in listed
    assert "1 hidden case" in listed and "secret" not in listed and "depth_first" not in listed


def test_a_taken_question_keeps_its_scoring(tmp_path):
    text = "questions: [{id: ucs, from: default}, {id: beam, from: default, scale_to: 6}]"
    lines = "\n".join(point_lines(select(open_course(write(tmp_path, {"course.yaml": text})))))
    assert "less for edge cases (no_goal 10%" in lines
    assert "6 shared (by function, in 2 equal shares)" in lines


@pytest.mark.parametrize("keys", ["{no_gaol: 0.1}", "{no_goal: 10}"])
def test_a_bad_edge_case_is_refused(tmp_path, keys):
    with pytest.raises(CourseError, match=r"Did you mean 'no_goal'|up to the limit of 1"):
        open_course(small_course(tmp_path, points=f"1, edge_cases: {keys}"))


@pytest.mark.parametrize("name", ["crossover", "local_search.crossover"])
def test_a_function_can_be_graded_alone(name):
    result = grade(ROOT / "reference", default_course(), questions=[name])
    assert (result.score, result.max_score) == (0.6, 0.6)
    assert {tuple(case.functions) for case in result.cases} == {("local_search.crossover",)}


def test_a_pattern_chooses_cases():
    def ids(*questions, case):
        return {i.id for part in select(default_course(), questions, [case]) for i in part.items}

    assert ids(case="ucs/*cost*") == {"ucs/huge_costs", "ucs/tiny_costs"}
    assert ids("dfs", "uniform_cost_search", case="*/no_r*") == {"dfs/no_route", "ucs/no_route"}
    with pytest.raises(CourseError, match="There is no case"):
        ids(case="ucs/*nothing*")
    with pytest.raises(CourseError, match="Did you mean 'crossover'"):
        ids("crosover", case="*")


def test_the_default_course_charges_little_for_no_route(tmp_path):
    work = submission(tmp_path / "work", search=wrapping("return right(problem) or []"))
    result = grade(work, default_course(), questions=["ucs"])
    assert result.score == 2.7
    assert by_id(result)["ucs/generated"].edge_cases == ["no_goal"]
