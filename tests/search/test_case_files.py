"""Cases of many kinds, as an instructor mistypes them and as a failure prints them."""

import pytest
from programs import first_bug
from support import CHAPTER, ROOT, default_course, small_course
from sweeps import few

from grader.assignment import grade, open_course
from grader.course.errors import CourseError
from grader.grading.selection import select
from grader.reports.case_file import case_file

LINE = "values: [1, 2, 3], starts: [0]"
LOOP = "graph: {start: S, goals: [G], edges: [[S, A], [A, S], [A, G]]}"


@pytest.mark.parametrize(
    ("keys", "says"),
    [
        (f"tree_search, strategy: dfs, {LOOP}", "circle for ever"),
        (f"tree_search, {LOOP}", "no `strategy`"),
        ("state_space", "either a `world` or `generate`"),
        ("puzzle, goal: 012346, width: 3", "each once"),
        ("puzzle, goal: 012345, width: 4", "two or more rows"),
        ("dominance, heuristics: [[1, 2], [1]]", "one value for every state"),
        ("agent, agent: planning, layout: arcade", "too many to plan in"),
        ("agent, agent: reflex", "no `layout`"),
        ("annealing, values: [1, 2], starts: [2]", "2 is not a state"),
        ("annealing, queens: 8, starts: [12345679]", "12345679 is not a state"),
        (f"annealing, {LINE}, thorough: true", "without `generate`"),
        (f"annealing, {LINE}, generate: {{count: 3}}", "has no effect"),
        (f"hill_climbing, function: stochastic_hill_climbing, {LINE}, sideways: 2", "no effect"),
        ("beam, function: stochastic_beam_search, values: [0, 1], starts: [0]", "above 0"),
        ("beam, function: local_beam_search, values: [0, 1], starts: [0, 0]", "twice"),
        ("genetic, function: select, boards: [11111111], fitnesses: [1, 2]", "takes 2"),
        ("genetic, function: fitness, boards: [1234]", "not a board"),
    ],
)
def test_a_bad_case_names_its_fix(keys, says, tmp_path):
    settings = f"layouts: {(ROOT / 'layouts').as_posix()}"
    course = open_course(small_course(tmp_path, {"q/case": f"{{kind: {keys}}}"}, settings))
    with pytest.raises(CourseError, match=says):
        select(course)


@pytest.mark.parametrize("question", few(CHAPTER, "state_space", "annealing"))
def test_printed_case_file_gives_the_same_failure(question, tmp_path):
    folder = first_bug(question).submit(tmp_path / "work")
    failures = grade(folder, default_course(), questions=[question], seed=5).questions[0].failures
    for case in failures:
        path = tmp_path / f"{case.id.partition('/')[2]}.yaml"
        path.write_text(case_file(question, case.counterexample.input), encoding="utf-8")
        [again] = grade(folder, default_course(), cases=[str(path)], seed=6).cases
        assert (again.status, again.message) == ("failed", case.message)
    assert any(case.counterexample.generated for case in failures)
