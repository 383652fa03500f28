"""A problem class of the course's own, and its heuristic, judged against the reference."""

import shutil
from textwrap import dedent

import pytest
from support import ROOT, invoke, write
from sweeps import swept

from grader.assignment import grade, open_course
from grader.course.errors import CourseError
from grader.reports.failure import explain

CAPSULES = """
    import math

    class Tour:
        '''Eat a capsule, then every dot. A dot before that is fatal. North is uphill.'''
        def __init__(self, maze):
            self.maze = maze
        def start_state(self):
            return self.maze.start, "hungry", self.maze.food
        def is_goal(self, state):
            return state[1] == "strong" and not state[2]
        def successors(self, state):
            at, mood, food = state
            for action, to in self.maze.moves(at) if mood != "dead" else ():
                now = "strong" if to in self.maze.capsules else mood
                now = "dead" if to in food and now == "hungry" else now
                yield (to, now, food - {to}), "go " + action, 0.3 if action == "North" else 0.1

    def h(state, problem):
        if state[1] == "dead":
            return math.inf
        return 0.1 * max((problem.maze.distance(state[0], dot) for dot in state[2]), default=0)
"""
HISTORY = """
    class Tour:
        def __init__(self, maze):
            self.maze = maze
        def start_state(self):
            return (), False, *self.maze.start
        def is_goal(self, state):
            return state[1] and len(state[0]) == len(self.maze.food)
        def successors(self, state):
            eaten, strong, x, y = state
            found = []
            for action, to in self.maze.moves((x, y)) if strong or not eaten else ():
                more = (to,) if to in self.maze.food and to not in eaten else ()
                after = eaten + more, strong or to in self.maze.capsules, *to
                found.insert(0, (after, f"go {action}", 0.1 + 0.2 * (action == "North")))
            return found

    def h(state, problem):
        if state[0] and not state[1]:
            return float("inf")
        left = problem.maze.food - set(state[0])
        return max([0, *(problem.maze.distance(state[2:], dot) / 10 for dot in left)])
"""
VISIT = """
    class Tour:
        def __init__(self, maze):
            self.maze = maze
            self.targets = TARGETS
        def start_state(self):
            return self.maze.start, frozenset(self.targets) - {self.maze.start}
        def is_goal(self, state):
            return not state[1]
        def successors(self, state):
            return [((to, state[1] - {to}), action, 1) for action, to in self.maze.moves(state[0])]
"""
PROBLEM = "kind: problem\nclass: tours.Tour\n"
HEURISTIC = "problem: tours.Tour\nfunction: tours.h\n"
MANY = "generate: {count: 20}\n"
ROOM = "layout: |\n  %%%%%%%\n  %.   o%\n  % %%  %\n  %P   .%\n  %%%%%%%\n"
TIERS = "tiers: [{at_most: 45, points: 1}]"
CASES = {
    "problem/many.yaml": PROBLEM + MANY,
    "h/many.yaml": f"kind: heuristic\n{HEURISTIC}{MANY}",
    "h/strength.yaml": f"kind: heuristic_strength\n{HEURISTIC}{ROOM}{TIERS}",
}


def course_with(folder, reference, cases, settings="", **files):
    ids = dict.fromkeys(name.partition("/")[0] for name in cases)
    questions = ", ".join(f"{{id: {one}, points: 2}}" for one in ids)
    files |= {"course.yaml": f"{settings}questions: [{questions}]", "reference/tours.py": reference}
    return write(folder / "course", {**cases, **files})


def graded(folder, course, code):
    return grade(write(folder / "work", {"tours.py": code}), course).cases


@pytest.fixture(scope="module")
def live(tmp_path_factory):
    stub = """
        class Tour:
            def __init__(self, maze): raise NotImplementedError
            def start_state(self): raise NotImplementedError
            def is_goal(self, state): raise NotImplementedError
            def successors(self, state): raise NotImplementedError
        def h(state, problem): raise NotImplementedError
    """
    folder = course_with(
        tmp_path_factory.mktemp("own"), CAPSULES, CASES, **{"student/tours.py": stub}
    )
    return folder, open_course(folder)


def test_another_encoding_passes_with_the_same_strength(tmp_path, live):
    ours, theirs = (graded(tmp_path, live[1], code) for code in (CAPSULES, HISTORY))
    assert [case.status for case in theirs] == ["passed"] * 3, [case.message for case in theirs]
    assert [case.message for case in ours] == [case.message for case in theirs]
    assert [case.functions for case in theirs[:2]] == [["tours.Tour"], ["tours.h", "tours.Tour"]]


@pytest.mark.parametrize(
    ("old", "new", "rule", "words"),
    [
        ("0.3 if", "0.2 if", "move_cost", ">>go North<<"),
        ('mood != "dead"', "True", "illegal_move", "X where it goes wrong"),
        ("not state[2]", "len(state[2]) < len(self.maze.food)", "goal_test", "not a goal"),
        ("food - {to})", "set(food - {to}))", "wrong_result", "hashable"),
    ],
)
def test_a_wrong_problem_fails_on_a_small_maze(tmp_path, live, old, new, rule, words):
    problem, _, strength = graded(tmp_path, live[1], CAPSULES.replace(old, new))
    assert problem.rule == rule and words in str(explain(problem))
    layout = problem.counterexample.input["layout"]
    assert "o" in layout and "." in layout and problem.counterexample.size <= 6
    assert (strength.status, strength.rule) == ("skipped", "needs_problem")


def test_a_long_walk_is_compared_to_its_end(tmp_path, monkeypatch):
    monkeypatch.setattr("grader.search.common.walks.PAGE", 7)
    course = open_course(course_with(tmp_path, CAPSULES, {"q/room.yaml": PROBLEM + ROOM}))
    never_done = HISTORY.replace("== len(self", "> len(self")
    rules = [graded(tmp_path, course, code)[0].rule for code in (HISTORY, never_done)]
    assert rules == [None, "goal_test"]


def test_a_state_that_grows_with_the_path_is_explained(tmp_path):
    right = VISIT.replace("TARGETS", "maze.food")
    growing = right.replace("start}\n", "start}, 0\n").replace("{to})", "{to}, state[2] + 1)")
    course = open_course(course_with(tmp_path, right, {"q/room.yaml": PROBLEM + ROOM}))
    [case] = graded(tmp_path, course, growing)
    assert case.status == "failed" and "must not grow with the path" in case.message


@pytest.mark.parametrize(
    ("old", "new", "rule"),
    [
        ("return 0.1 *", "return 0.11 *", "inadmissible"),
        ("return 0.1 *", "return 0.1 * (sum(state[0]) % 2) *", "inconsistent"),
        ('state[1] == "dead"', 'state[1] != "strong"', "bad_value"),
    ],
)
def test_a_wrong_heuristic_fails_and_shows_the_state(tmp_path, live, old, new, rule):
    problem, heuristic, strength = graded(tmp_path, live[1], CAPSULES.replace(old, new))
    assert (problem.status, heuristic.rule, strength.status) == ("passed", rule, "skipped")
    assert "your state: ((" in str(explain(heuristic))


def test_zero_earns_no_strength(tmp_path, live):
    *_, strength = graded(tmp_path, live[1], dedent(CAPSULES) + "def h(state, problem): return 0")
    assert strength.rule == "trivial"


@pytest.mark.sweep
def test_a_recording_gives_the_same_verdicts(tmp_path, live):
    folder = shutil.copytree(live[0], tmp_path / "copy")
    done = invoke("verify", "--record", "--seeds", 1, "--course", folder)
    assert done.status == 0, done.out + done.err
    shutil.rmtree(folder / "reference")
    assert max(path.stat().st_size for path in folder.rglob("*.json")) < 60_000
    for code in (HISTORY, HISTORY.replace("0.2 *", "0.1 *"), HISTORY.replace("/ 10", "/ 9")):
        recorded, direct = (graded(tmp_path, one, code) for one in (open_course(folder), live[1]))
        assert [(c.status, c.rule) for c in recorded] == [(c.status, c.rule) for c in direct]


ROWS = """
    def rows(random):
        row = "%.P" + " " * random.randint(0, 9) + ".%"
        return ["%" * len(row), row, "%" * len(row)]
"""
EXACTLY_TWO = "(lambda a, b: [a, b])(*maze.food)"


@pytest.mark.parametrize(
    ("reference", "student", "keys", "status"),
    [
        (EXACTLY_TWO, "maze.food", "", "passed"),
        swept("sorted(maze.food)[:2]", "maze.food", "", "passed"),
        swept("sorted(maze.food)[:2]", EXACTLY_TWO, "", "passed"),
        ("[min(maze.capsules)]", "[*maze.capsules, *maze.food, *maze.ghosts]", "", "passed"),
        swept("[c for c in maze.corners if c in maze.cells]", "maze.corners", "", "passed"),
        swept("maze.food", EXACTLY_TWO, ", dots: 2, size: [3, 4]", "passed"),
        ("maze.food", EXACTLY_TWO, ", from: inputs.rows", "passed"),
        ("maze.food", "sorted(maze.food)[:2]", "", "failed"),
        swept(EXACTLY_TWO, "[min(maze.food)]", "", "failed"),
    ],
)
def test_the_mazes_are_those_that_the_class_is_meant_for(
    tmp_path, reference, student, keys, status
):
    cases = {"q/many.yaml": f"{PROBLEM}generate: {{count: 20{keys}}}"}
    folder = course_with(
        tmp_path, VISIT.replace("TARGETS", reference), cases, **{"inputs.py": ROWS}
    )
    [case] = graded(tmp_path, open_course(folder), VISIT.replace("TARGETS", student))
    assert case.status == status, case.message
    if status == "failed":
        dots = case.counterexample.input["layout"].count(".")
        assert dots == (2 if reference == EXACTLY_TWO else 3)


@pytest.mark.parametrize(("needed", "status"), [("2", "passed"), ("min(2, len(food))", "failed")])
def test_the_starters_problem_is_tried_with_one_dot(tmp_path, needed, status):
    right = (ROOT / "examples/starter/reference/tours.py").read_text(encoding="utf-8")
    code = right.replace("== 2", f">= {needed}".replace("food", "self.maze.food"))
    course = open_course(ROOT / "examples/starter")
    [case] = grade(write(tmp_path, {"tours.py": code}), course, questions=["two_dots"]).cases
    assert case.status == status, case.message
    assert status == "passed" or case.counterexample.input["layout"].count(".") == 1


@pytest.mark.parametrize(
    ("targets", "keys", "message"),
    [
        ("maze.fod", MANY, r"No generated maze suits.*reference/tours.py, line 5"),
        swept("food", MANY, r"reference/tours.py, line 5"),
        ("[min(maze.ghosts)]", ROOM, r"reference/tours.py, line 5"),
        swept("maze.food", "generate: {count: 5, dots: 20, size: 9}", "over [14],000 states"),
        ("maze.food", "generate: {count: 5, dots: 9, size: 2}", "no room"),
    ],
)
def test_a_fault_of_the_course_says_where_it_is(tmp_path, targets, keys, message):
    code = VISIT.replace("TARGETS", targets)
    with pytest.raises(CourseError, match=message):
        graded(
            tmp_path, open_course(course_with(tmp_path, code, {"q/a.yaml": PROBLEM + keys})), code
        )


def test_a_cs188_class_and_its_heuristic(tmp_path):
    theirs = """
        class Tour:
            def __init__(self, game):
                self.game, self.walls = game, game.getWalls()
            def getStartState(self):
                return self.game.getPacmanPosition(), self.game.getCapsules()
            def isGoalState(self, state):
                return not state[1]
            def getSuccessors(self, state):
                (x, y), left = state
                steps = {"North": (x, y + 1), "South": (x, y - 1)}
                steps |= {"East": (x + 1, y), "West": (x - 1, y)}
                return [
                    ((to, [c for c in left if c != to]), action, 1)
                    for action, to in steps.items() if not self.walls[to[0]][to[1]]
                ]
        def h(state, problem): return len(state[1]) * bool(problem.walls.width)
    """
    cases = {name: text.replace("tours.", "searchAgents.") for name, text in [*CASES.items()][:2]}
    ours = {"reference/searchAgents.py": theirs, "reference/search.py": ""}
    folder = course_with(tmp_path, "", cases, "interface: cs188\n", **ours)
    work = write(tmp_path / "work", {"searchAgents.py": theirs, "search.py": ""})
    assert [case.status for case in grade(work, open_course(folder)).cases] == ["passed"] * 2


def test_any_function_can_be_a_food_heuristic(tmp_path):
    cases = {"q/a.yaml": f"kind: heuristic\nproblem: Food\nfunction: tours.h\n{MANY}"}
    course = open_course(course_with(tmp_path, "", cases))
    for factor, status in ((1, "passed"), (2, "failed")):
        [case] = graded(
            tmp_path, course, f"def h(state, problem): return {factor} * len(state.food)"
        )
        assert case.status == status
