"""The course `electives`, on single cases. benchmarks/verdicts.py sweeps all its programs."""

import subprocess
import sys
from collections import Counter

import pytest
from programs import BY_ID, ELECTIVES
from programs.catalog import ELECTIVE_SLOTS
from support import ROOT, default_course, electives_course, invoke, small_course, write
from sweeps import swept

from grader.assignment import grade, open_course
from grader.classroom.intake.wanted import Wanted
from grader.course.errors import CourseError
from grader.publish.stubs import stub_sources
from grader.search.graph_search.electives.diagnoses import HINTS

THEIRS = """
    import util

    def waStarSearch(problem, heuristic=None):
        frontier, closed = util.PriorityQueue(), set()
        frontier.push((problem.getStartState(), 0, []), 0)
        while not frontier.isEmpty():
            state, g, plan = frontier.pop()
            if problem.isGoalState(state):
                return plan
            if state not in closed:
                closed.add(state)
                for child, action, cost in problem.getSuccessors(state):
                    priority = g + cost + 2 * heuristic(child, problem)
                    frontier.push((child, g + cost, [*plan, action]), priority)

    def fromBothEnds(problem):
        [(state, last, _)] = problem.getPredecessors(problem.getGoalState())
        return [a for to, a, _ in problem.getSuccessors("S") if to == state] + [last]
"""


@pytest.mark.parametrize(
    ("program", "case", "rule", "diagnosis"),
    [
        ("ids/cached_successors", "rounds", None, None),
        ("ids/breadth_first", "rounds", "no_rounds", "single_round"),
        swept("ids/breadth_first_rounds", "rounds", "order", None),
        ("ids/closed_set", "shallower_path", "not_optimal", "closed_set_hides_path"),
        swept("ids/path_checking", "long_plan", None, None),
        ("ids/limit_of_three_hundred", "long_plan", "missed_goal", None),
        swept("ida_star/two_hundred_rounds", "long_plan", "missed_goal", None),
        swept("ida_star/a_thousand_actions_deep", "generated", "missed_goal", None),
        swept(
            "enforced_hill_climbing/looks_a_thousand_actions_ahead",
            "generated",
            "missed_goal",
            None,
        ),
        swept("enforced_hill_climbing/a_thousand_searches", "generated", "missed_goal", None),
        ("ida_star/estimates_by_text", "alike_states", "bound", None),
        swept("weighted_astar/estimates_by_text", "alike_states", "order", None),
        swept("enforced_hill_climbing/closed_set_of_texts", "alike_states", "missed_goal", None),
        swept("ida_star/astar", "rounds", "no_rounds", "single_round"),
        ("ida_star/rounds_to_hundredths", "tiny_costs", "not_optimal", None),
        swept("ida_star/a_billion_as_infinity", "huge_costs", "missed_goal", None),
        ("weighted_astar/rounds_to_hundredths", "tiny_costs", "too_costly", None),
        swept("weighted_astar/a_billion_as_infinity", "huge_costs", "order", None),
        ("ida_star/no_heuristic", "use_heuristic", "bound", "bound_without_heuristic"),
        ("weighted_astar/plain_astar", "use_weight", "order", "weight_ignored"),
        ("enforced_hill_climbing/closed_on_removal", "dead_end", None, None),
        swept("enforced_hill_climbing/greedy", "dead_end", "not_nearest", None),
        ("enforced_hill_climbing/one_closed_set", "way_back", "missed_goal", "closed_set_shared"),
        swept("enforced_hill_climbing/never_goes_uphill", "way_back", "missed_goal", None),
        (
            "bidirectional/stops_at_the_first_meeting",
            "first_meeting",
            "not_optimal",
            "first_meeting",
        ),
        swept(
            "bidirectional/keeps_the_last_meeting", "generated", "not_optimal", "best_meeting_lost"
        ),
        swept("ida_star/last_of_parallel_edges", "generated", "not_optimal", "parallel_edges"),
        swept("ida_star/closed_on_push", "cheaper_path", "not_optimal", "closed_set_hides_path"),
        ("bidirectional/by_single_states", "first_meeting", None, None),
    ],
)
def test_verdict(program, case, rule, diagnosis, tmp_path):
    program = BY_ID[program]
    chosen = [f"{program.question}/{case}"]
    [result] = grade(program.submit(tmp_path / "work"), electives_course(), cases=chosen).cases
    assert (result.status, result.rule) == ("failed" if rule else "passed", rule)
    assert (result.diagnosis and result.diagnosis.id) == diagnosis


def test_rounds_that_only_odd_states_upset_fail_an_edge_case(tmp_path):
    folder = BY_ID["ida_star/estimates_by_text"].submit(tmp_path / "work")
    [case] = grade(folder, electives_course(), cases=["ida_star/alike_states"]).cases
    assert [*case.edge_cases] == ["odd_states"]


def test_the_catalogue_covers_every_question_and_diagnosis():
    counts = Counter((program.question, program.correct) for program in ELECTIVES)
    assert [*ELECTIVE_SLOTS] == [*electives_course().files]
    assert all(counts[id, True] >= 4 and counts[id, False] >= 2 for id in ELECTIVE_SLOTS)
    assert {program.diagnoses[0] for program in ELECTIVES if program.diagnoses} >= {*HINTS}


def test_cs188_names_and_a_built_in_weight(tmp_path):
    cases = {
        "weighted/five": "kind: weighted_astar\nweight: 5\nbuilt_in_weight: 2\ngenerate: {count: 30}",
        "weighted/three": "kind: weighted_astar\nweight: 3\ngenerate: {count: 100}",
        "both/two": "kind: bidirectional\ngraph: {start: S, goals: [G], edges: [[S, A], [A, G]]}",
    }
    settings = "interface: cs188\nnames: {bidirectional_search: fromBothEnds}"
    course = open_course(small_course(tmp_path / "course", cases, settings))
    result = grade(write(tmp_path / "work", {"search.py": THEIRS}), course)
    assert [case.status for case in result.cases] == ["passed", "failed", "passed"]
    assert Wanted.of(course).main == "search.py"  # So a batch accepts that file by itself.


@pytest.mark.parametrize(
    ("kind", "more", "words"),
    [
        ("ids", "goals: [G]}\nalgorithm: bfs", "decides `algorithm`"),
        ("ids", "goals: [G]}\nchain: 5", "takes the place of"),
        ("bidirectional", "goals: [A, G]}", "exactly one goal"),
        ("enforced_hill_climbing", "goals: [G]}", "0 at the goals and nowhere else"),
        ("weighted_astar", "goals: [G], heuristic: {S: 2, A: 0, G: 0}}", "not consistent"),
    ],
)
def test_a_case_that_breaks_a_promise_of_the_stub_is_refused(kind, more, words, tmp_path):
    case = f"kind: {kind}\ngraph: {{start: S, edges: [[S, A], [A, G]], {more}"
    course = open_course(small_course(tmp_path, {"q/a": case}))
    with pytest.raises(CourseError, match=words):
        course.case(course.files["q"][0].path)


def test_a_table_that_lacks_the_last_rounds_says_so(tmp_path):
    folder = BY_ID["ids/limit_of_two_hundred"].submit(tmp_path / "work")
    done = invoke("grade", folder, "--course", "electives", "-t", "ids/long_plan")
    assert "Your rounds, up to where this record ends" in done.out


def test_run_shows_the_rounds():
    done = invoke("run", "ids/rounds", ROOT / "reference", "--course", "electives")
    assert done.status == 0
    assert "Your rounds" in done.out


def test_the_default_course_has_none_of_it():
    assert "electives.py" not in stub_sources(default_course())
    assert "electives.py" in stub_sources(electives_course())
    code = (
        "import sys; from grader.assignment import grade, open_course\n"
        "grade('reference', open_course(), cases=['bfs/textbook'])\n"
        "sys.exit(any('electives' in name for name in sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT).returncode == 0
