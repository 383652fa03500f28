"""A search must call its heuristic in a form that a real heuristic accepts."""

import shutil

import pytest
from support import ROOT, invoke, write

from grader.assignment import grade, open_course

SEARCH = '''
import copy, functools, heapq, inspect, itertools

class Wrapper:
    def __init__(self, problem): self._inner = problem
    def __getattr__(self, name): return getattr(self._inner, name)

def either(heuristic, state, problem):
    try:
        return heuristic(state)
    except TypeError:
        return heuristic(state, problem)

def by_signature(heuristic, *both):
    parameters = inspect.signature(heuristic).parameters.values()
    return heuristic(*both[: sum(one.default is one.empty for one in parameters)])

def {name}(problem, heuristic, weight=1):
    """{doc}"""
    ticket, closed = itertools.count(), set()
    heap = [(0, next(ticket), 0, problem.start_state(), [])]
    while heap:
        _, _, g, state, plan = heapq.heappop(heap)
        if problem.is_goal(state):
            return plan
        if state not in closed:
            closed.add(state)
            for s, action, cost in problem.successors(state):
                rank = g + cost + weight * {call}
                heapq.heappush(heap, (rank, next(ticket), g + cost, s, [*plan, action]))
'''
GRAPH = "graph: {start: S, goals: [G], edges: [[S, A], [A, G], [S, G, 5]]}\n"
OWN = f"kind: search\nfunction: mine.own\ninformed: true\n{GRAPH}"
OURS = "heuristic(s, problem)"
RIGHT = [
    "heuristic(state=s, problem=problem)",
    "heuristic(s, copy.copy(problem))",
    "heuristic(s, copy.deepcopy(problem))",
    "heuristic(s, Wrapper(problem))",
    "functools.partial(heuristic, problem=problem)(s)",
    "either(heuristic, s, problem)",
    "by_signature(heuristic, s, problem)",
]
WRONG = [f"heuristic({given})" for given in ("s", "s, g", "s, None", "s, state", "problem, s")]


def search(call, name="own", doc="Search."):
    return SEARCH.format(name=name, call=call, doc=doc)


def course_of(folder, cases, settings="", **files):
    files = {f"{name}/mine.py": code for name, code in files.items()}
    files |= {f"q/{n:02}.yaml": case for n, case in enumerate(cases)}
    return write(folder, {**files, "course.yaml": settings + "questions: [{id: q, points: 1}]"})


def assert_told_why(case):
    assert case.status == "failed", case.message
    assert "Call it as heuristic(state, problem)" in case.message


def test_only_the_calls_that_would_crash_fail(tmp_path):
    calls = [*RIGHT, *WRONG]
    work = write(tmp_path / "work", {f"m{n}.py": search(call) for n, call in enumerate(calls)})
    cases = [OWN.replace("mine", f"m{n}") for n in range(len(calls))]
    results = grade(work, open_course(course_of(tmp_path / "course", cases))).cases
    assert [case.status for case in results[: len(RIGHT)]] == ["passed"] * len(RIGHT)
    for case in results[len(RIGHT) :]:
        assert_told_why(case)


@pytest.mark.parametrize("wrong", ["state)", "state, 0)"])
def test_each_informed_search_of_a_copied_course(tmp_path, wrong):
    kinds = ["search\nalgorithm: astar", "search\nalgorithm: greedy", "ida_star", "weighted_astar"]
    cases = [f"kind: {kind}\ngenerate: {{count: 5}}" for kind in (*kinds, "enforced_hill_climbing")]
    folder = course_of(tmp_path / "course", cases)
    work = shutil.copytree(ROOT / "reference", tmp_path / "work")
    shutil.copytree(ROOT / "reference", folder / "reference")
    shutil.copytree(ROOT / "student", folder / "student")
    for path in (work / "search.py", work / "electives.py"):
        path.write_text(path.read_text().replace("state, problem)", wrong))
    results = grade(work, open_course(folder)).cases
    assert len(results) == len(cases)
    for case in results:
        assert_told_why(case)
    assert "Call it as" in invoke("run", "courtyard", work, "-a", "astar").out


@pytest.mark.parametrize("call", [OURS, *WRONG[:2]])
def test_a_cs188_search(tmp_path, call):
    code = search(call, "aStarSearch").replace("start_state", "getStartState")
    code = code.replace("is_goal", "isGoalState").replace(".successors", ".getSuccessors")
    cases = [f"kind: search\nalgorithm: astar\n{GRAPH}"]
    course = open_course(course_of(tmp_path / "course", cases, "interface: CS188\n"))
    [case] = grade(write(tmp_path / "work", {"search.py": code}), course).cases
    if call == OURS:
        assert case.status == "passed"
    else:
        assert_told_why(case)


@pytest.mark.parametrize(
    ("files", "score"),
    [
        ({"reference": search(OURS)}, 0),
        ({"reference": search(OURS, doc="h is heuristic(state, problem).")}, 0),
        ({"reference": search("heuristic(s)")}, 1),
        ({"student": search(OURS, doc="Estimate with heuristic(state).")}, 1),
    ],
)
def test_an_own_question_may_state_another_form(tmp_path, files, score):
    course = course_of(tmp_path / "course", [OWN], **files)
    work = write(tmp_path / "work", {"mine.py": search("heuristic(s)")})
    assert grade(work, open_course(course)).score == score


def test_a_handout_keeps_the_form_of_the_solution_that_it_lacks(tmp_path):
    course = course_of(tmp_path / "course", [OWN], reference=search("heuristic(s)"))
    done = invoke("handout", "--course", course, tmp_path / "out")
    assert done.status == 0, done.out
    work = write(tmp_path / "work", {"mine.py": search("heuristic(s)")})
    assert grade(work, open_course(tmp_path / "out")).score == 1
