"""`grader import-cs188`, on tests written here in that syntax."""

import pytest
from support import ROOT, invoke, scores, write
from sweeps import swept

from grader.assignment import grade, open_course

MAZE = 'layoutName: "room"\nlayout: """\n%%%%%%%\n%. P .%\n%.   .%\n%%%%%%%\n"""\n'
FOOD = 'heuristic: "foodHeuristic"\nsearchProblemClass: "FoodSearchProblem"\n'
CROWDED = "%" * 9 + "\n%P......%\n" + "%.......%\n" * 5 + "%" * 9
PASS_ALL = 'class: "PassAllTestsQuestion"\nmax_points: "3"\n'
TESTS = {
    "CONFIG": 'order: "q3 q6 q7"',
    "q3/CONFIG": PASS_ALL + 'depends: "q2"',
    "q3/graph.test": (
        '# A comment\nclass: "GraphSearchTest"\nalgorithm: "uniformCostSearch"\ncolour: "red"\n'
        'diagram: """\nno -> 010\n"""\n'
        'graph: """\nstart_state: no\ngoal_states: G H\nno 0 010 1.5\n010 0 G\nno 1 G 9\n"""\n'
    ),
    "q3/maze.test": (
        'class: "PacmanSearchTest"\nalgorithm: "uniformCostSearch"\n'
        f'costFn: "lambda pos: .5 ** pos[0]"\n{MAZE}'
    ),
    "q3/off.test": 'class: "Unheard"\ndisabled: "true"',
    "q6/CONFIG": 'class: "Q6PartialCreditQuestion"\nmax_points: "2"',
    "q6/tiers.test": f'class: "CornerHeuristicPacman"\n{MAZE}',
    "q6/tiers.solution": 'thresholds: "90 20"',
    "q7/CONFIG": 'class: "PartialCreditQuestion"\nmax_points: "2"',
    "q7/crowded.test": f'class: "HeuristicTest"\n{FOOD}layoutName: "room"\nlayout: """\n{CROWDED}\n"""',
    "q7/tiers.test": f'class: "HeuristicGrade"\n{FOOD}{MAZE}basePoints: "1"\n'
    'gradingThresholds: "40 30"',
    "extra/more.test": "",
}


def imported(tmp_path, changes=None, save=str.encode):
    files = {name: save(text) for name, text in {**TESTS, **(changes or {})}.items()}
    return invoke("import-cs188", write(tmp_path / "in", files), "--out", tmp_path / "out")


@pytest.mark.parametrize(
    "save", [swept(str.encode), lambda text: text.replace("\n", " \r\n").encode("utf-8-sig")]
)
def test_points_tiers_and_layouts_carry_over_and_the_rest_is_reported(tmp_path, save):
    done = imported(tmp_path, save=save)
    assert done.status == 0, done.err
    for left_out in (
        "`depends`",
        "`colour`",
        "q3/off.test",
        "tier of 30",
        "(extra)",
        "tiers.solution",
    ):
        assert left_out in done.out
    assert "Imported 5 tests as 3 questions" in done.out
    course = open_course(tmp_path / "out")
    assert course.case(course.files["ucs"][1].path).costs == "stay_east"
    full = {"ucs": 3, "corners_heuristic": 2, "food_heuristic": 2}
    assert scores(grade(ROOT / "reference", course)) == full
    assert scores(grade(ROOT / "tests/cs188_style", course, questions=["q3"])) == {"ucs": 3}
    assert grade(ROOT / "student", course).score == 0


def test_a_space_too_large_to_enumerate_is_sampled(tmp_path):
    imported(tmp_path)
    folder = write(
        tmp_path / "s", {"heuristics.py": "food_heuristic = lambda s, p: 2 * len(s.food)"}
    )
    [case] = grade(folder, open_course(tmp_path / "out"), cases=["q7/crowded"]).cases
    assert case.rule == "inconsistent"
    assert "does not overestimate" not in case.message


@pytest.mark.parametrize(
    ("name", "old", "new", "words"),
    [
        ("q3/maze.test", ".5 ** pos[0]", "open('ran', 'w')", "line 3: The cost function"),
        ("q3/maze.test", "PacmanSearchTest", "OwnTest", "'OwnTest' cannot be imported"),
        ("q3/maze.test", "P .", "  .", "no Pacman"),
        ("q3/graph.test", "G 9", "G -9", "not negative"),
        ("q3/graph.test", 'G 9\n"""', "G 9", "never ends"),
        ("q3/CONFIG", '"3"', "3", "line 2: Write `key:"),
    ],
)
def test_what_cannot_be_imported_is_refused_by_name(tmp_path, name, old, new, words):
    done = imported(tmp_path, {name: TESTS[name].replace(old, new)})
    assert done.status == 2
    assert name.partition("/")[2] in done.err and words in done.err
    assert not (tmp_path / "out").exists()


def test_it_overwrites_nothing(tmp_path):
    write(tmp_path, {"out/course.yaml": "mine"})
    assert imported(tmp_path).status == 2
    assert (tmp_path / "out/course.yaml").read_text() == "mine"
