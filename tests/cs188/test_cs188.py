"""Submissions in the form of CS188 Project 1."""

import shutil
from functools import cache
from textwrap import dedent

import pytest
from support import ROOT, by_id, invoke, scores, write
from sweeps import swept

from grader.assignment import grade, open_course

course = cache(lambda: open_course("cs188"))


def cs188(folder, **appended):
    shutil.copytree(
        ROOT / "tests/cs188_style", folder, ignore=shutil.ignore_patterns("__pycache__")
    )
    for module, code in appended.items():
        with (folder / f"{module}.py").open("a") as file:
            file.write("\n" + dedent(code))
    return folder


def test_what_that_assignment_does_not_demand_gives_notes(tmp_path):
    result = grade(cs188(tmp_path / "repo/projects/search").parents[1], course())
    assert (result.score, result.max_score) == (25, 25)
    assert {case.status for case in result.cases} == {"passed"}
    cases = by_id(result)
    assert "no goal can be reached" in cases["dfs/no_route"].notes[0]
    assert "quadratic" in " ".join(cases["bfs/generated"].notes)
    assert "not tuples or strings" not in " ".join(cases["bfs/generated"].notes)
    assert "must reopen" in cases["astar/reopening"].notes[0]
    assert "starts on a corner" in cases["corners/start_on_corner"].notes[0]


@pytest.mark.parametrize("chosen", [["-q", "q5"], swept([])], ids=["one question", "all"])
def test_the_course_is_sound_for_our_own_interface(chosen):
    done = invoke("verify", "--course", "cs188", "--seeds", 1, *chosen)
    assert done.status == 0, done.out


def test_the_untouched_starter_earns_nothing(tmp_path):
    folder = cs188(
        tmp_path / "s",
        search="def explore(*arguments): util.raiseNotDefined()",
        searchAgents="""
            CornersProblem.getStartState = search.explore
            cornersHeuristic = foodHeuristic = lambda state, problem: 0
        """,
    )
    result = grade(folder, course())
    assert result.score == 0
    assert {case.status for case in result.questions[0].cases} == {"not_implemented"}


@pytest.mark.parametrize(
    ("question", "module", "code", "rule"),
    [
        ("q1", "search", "depthFirstSearch = bfs", "order"),
        swept("q3", "search", "uniformCostSearch = bfs", "not_optimal"),
        swept(
            "q4",
            "search",
            "_a = aStarSearch\naStarSearch = lambda p, h: _a(p, lambda *a: 0)",
            "order",
        ),
        swept("q2", "search", "breadthFirstSearch = lambda problem: []", "misses_goal"),
        (
            "q5",
            "searchAgents",
            "CornersProblem.isGoalState = lambda p, s: len(s[1]) < 2",
            "goal_test",
        ),
        (
            "q6",
            "searchAgents",
            "cornersHeuristic = lambda s, p: len([s[1].pop()] if s[1] else [])",
            "wrong_result",
        ),
        ("q7", "searchAgents", "foodHeuristic = lambda s, p: 2 * s[1].count()", "inadmissible"),
        swept(
            "q7",
            "searchAgents",
            "def foodHeuristic(s, p):\n    s[1][0][0] = True\n    return 0",
            "wrong_result",
        ),
    ],
    ids=range(8),
)
def test_a_bug_loses_its_question(tmp_path, question, module, code, rule):
    result = grade(cs188(tmp_path / "s", **{module: code}), course(), questions=[question])
    assert result.score == 0
    assert rule in {case.rule for case in result.cases}


def test_each_of_a_class_is_judged_on_its_own_walk(tmp_path):
    wrong = "CornersProblem.isGoalState = lambda p, s: len(s[1]) < 2"
    folders = cs188(tmp_path / "a"), cs188(tmp_path / "b", searchAgents=wrong)
    cases = ["corners/courtyard", "corners_heuristic/courtyard"]
    results = [grade(folder, course(), cases=cases).cases for folder in folders * 2]
    assert [case.status for case in results[0]] == ["passed", "passed"]
    assert [case.status for case in results[1]] == ["failed", "skipped"]
    assert results[:2] == results[2:]


def test_own_helpers_and_an_edited_util_are_honoured(tmp_path):
    folder = cs188(tmp_path / "s", search="from extra import *")
    source = (ROOT / "grader/search/cs188/names/util.py").read_text()
    extra = """
        import game, search, util
        def breadthFirstSearch(problem):
            return search.explore(problem, util.Fifo() if game.EDITED else None)
    """
    write(
        folder,
        {"util.py": source + "\nFifo = Queue", "game.py": "EDITED = True", "extra.py": extra},
    )
    assert grade(folder, course(), questions=["q2"]).score == 3


def test_maze_distance_is_the_submissions_own_but_asked_once(tmp_path):
    code = """
        def mazeDistance(a, b, gameState):
            print("asked")
            return 41 + a[0]
        def foodHeuristic(state, problem):
            return min(mazeDistance((1, 1), (1, 1), problem.startingGameState) for _ in range(3))
    """
    folder = cs188(tmp_path / "s", searchAgents=code)
    [case] = grade(folder, course(), cases=["q7/dots_in_a_row"]).cases
    assert (case.output, case.counterexample.estimates[0].h) == ("asked\n", "42")


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ('print "Start:", 1', "Python 2"),
        ("def f():\n    raise ValueError, 'no'", "Python 2"),
        (
            "def depthFirstSearch(p): p.expand(p.getStartState())",
            "edition of CS188 whose problems have `expand`",
        ),
    ],
)
def test_other_versions_are_named(tmp_path, code, words):
    [case] = grade(cs188(tmp_path / "s", search=code), course(), cases=["q1/porch"]).cases
    assert (case.status, words in case.message) == ("crashed", True)


def test_a_fault_in_one_file_spares_the_other(tmp_path):
    folder = cs188(tmp_path / "s", searchAgents="def broken(:")
    assert scores(grade(folder, course(), questions=["q2", "q5"])) == {"bfs": 3, "corners": 0}
    (folder / "searchAgents.py").unlink()
    assert scores(grade(folder, course(), questions=["q2", "q5"])) == {"bfs": 3, "corners": 0}


def test_the_default_course_points_to_the_right_one(tmp_path):
    done = invoke("grade", cs188(tmp_path / "s"), "-q", "dfs", "-q", "corners")
    assert (done.status, done.out.count("--course cs188")) == (1, 1)


def test_two_projects_are_not_guessed_between(tmp_path):
    cs188(tmp_path / "old"), cs188(tmp_path / "new")
    done = invoke("grade", tmp_path, "--course", "cs188")
    assert (done.status, "new and old" in done.err) == (2, True)


@pytest.mark.parametrize(("grows", "passes"), [("cell in self.corners", True), ("True", False)])
def test_a_state_may_grow_if_a_search_still_finds_the_goal(tmp_path, grows, passes):
    code = f"""
        CornersProblem.getStartState = lambda self: (self.gameState.getPacmanPosition(), ())
        CornersProblem.isGoalState = lambda self, state: set(self.corners) <= set(state[1])
        CornersProblem.getSuccessors = lambda self, state: [
            ((cell, state[1] + (cell,) * ({grows})), action, 1)
            for cell, action in steps(state[0], self.walls)
        ]
    """
    result = grade(cs188(tmp_path / "s", searchAgents=code), course(), cases=["q5/courtyard"])
    assert result.questions[0].full_marks == passes


def test_plans_are_priced_alike_in_any_order(tmp_path):
    code = """
        from itertools import product
        import random
        def priced(problem, plan):
            state, total = problem.getStartState(), 0
            for action in plan:
                moves = {a: (s, c) for s, a, c in problem._watched.unwatched.successors(state)}
                if action not in moves:
                    return 999999
                state, total = moves[action][0], total + moves[action][1]
            return total
        _ucs = uniformCostSearch
        def uniformCostSearch(problem):
            best = _ucs(problem)
            ends = [list(end) for n in range(3) for end in product(["East", "North", "West"], repeat=n)]
            plans = [best[:n] + end for n in range(len(best) + 1) for end in ends]
            for plan in plans + random.sample(plans, len(plans)):
                assert problem.getCostOfActions(plan) == priced(problem, plan)
            return best
    """
    [case] = grade(cs188(tmp_path / "s", search=code), course(), cases=["q3/stay_east"]).cases
    assert case.status == "passed", case.message


def test_a_changed_state_is_shown_before_and_after(tmp_path):
    folder = cs188(tmp_path / "s", searchAgents="cornersHeuristic = lambda s, p: s[1].clear() or 0")
    [case] = grade(folder, course(), cases=["q6/off_centre"]).cases
    assert "from ((3, 1), [(1, 1), (1, 4), (6, 1), (6, 4)]) to ((3, 1), [])" in case.message


def test_a_walk_of_the_wrong_form_is_junk(tmp_path):
    code = """
        import sys
        sys.modules["grader.search.common.walk_worker"]._rows = lambda *arguments: iter([7])
    """
    [case] = grade(cs188(tmp_path / "s", searchAgents=code), course(), cases=["q5/courtyard"]).cases
    assert (case.status, case.rule) == ("crashed", "junk")


def test_the_stand_ins_remember_nothing_that_has_changed(tmp_path):
    checks = """
        import game, itertools
        grid = game.Grid(2, 2)
        grid[0][1] = True
        grid.asList().clear()
        twin = grid.copy()
        twin[1][0] = True
        assert (grid.asList(), twin.asList()) == ([(0, 1)], [(0, 1), (1, 0)])
        assert twin.asList(False) == [(0, 0), (1, 1)]

        def uniformCostSearch(problem, search=uniformCostSearch):
            costs = {(): (problem.getStartState(), 0)}
            for _, plan in zip(range(12), (plan for n in range(12) for plan in [*costs][n : n + 1])):
                state, g = costs[plan]
                for to, action, cost in steps(problem, state):
                    costs[(*plan, action)] = to, g + cost
            for first, second in itertools.product(costs, repeat=2):
                actions = [*first, "no such action"]
                assert problem.getCostOfActions(actions) == 999999
                actions[:] = second
                assert problem.getCostOfActions(actions) == costs[second][1]
                assert problem.getCostOfActions(first) == costs[first][1]
            return search(problem)

        def steps(problem, state):
            return problem._watched.unwatched.successors(state)
    """
    result = grade(cs188(tmp_path / "s", search=checks), course(), cases=["ucs/cheaper_detour"])
    assert [(case.status, case.message) for case in result.cases] == [("passed", "")]
