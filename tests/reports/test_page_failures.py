"""A failure opens on its fault, marks what was done and expected, and says what to do next."""

import pytest
from browser import OPEN_CASES
from click import unstyle
from playwright.sync_api import expect
from programs import BY_ID
from support import ROOT, default_course, invoke, submission

from grader.assignment import grade
from grader.counterexample import Counterexample
from grader.grading.results import from_json
from grader.record import CaseResult, Diagnosis, QuestionResult, Result
from grader.reports.html.report import to_html
from grader.reports.terminal import render

MARKS = ["what your code did", "what was expected"]
SEARCH = """
def astar_search(problem, heuristic, right=astar_search):
    right(problem, heuristic)
    return depth_first_search(problem) if len(problem.start_state()) > 1 else ["S->B", "B->G"]

def breadth_first_search(problem):
    while True:
        problem.successors(problem.start_state())

def uniform_cost_search(problem):
    return None
"""
LOCAL_SEARCH = """
def hill_climbing(landscape, start, sideways, random):
    yield start
    yield min(landscape.neighbours(start), key=landscape.value)

def local_beam_search(landscape, starts, rounds, random, right=local_beam_search):
    yield starts
    yield sorted([*right(landscape, starts, 1, random)][1], key=landscape.value)[-1:]

def simulated_annealing(landscape, start, schedule, random):
    return start

def crossover(mother, father, cut):
    return {3: None, 5: (mother[:7], father)}[cut]
"""
CASES = """
astar/labyrinth astar/cheaper_detour bfs/first_parent ucs/cheaper_detour hill_climbing/queens
hill_climbing/slight_slope beam/one_pool annealing/cooling annealing/tiny_scale
genetic/crossover_after_3 genetic/crossover_after_5
"""
BUGS = {
    "corners/ForbidsReentry": "corners/generated",
    "agents/food_before_safety": "agents/reflex_generated",
}


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    folder = tmp_path_factory.mktemp("failures")
    course = default_course()
    work = submission(folder / "work", search=SEARCH, local_search=LOCAL_SEARCH)
    result = grade(work, course, cases=CASES.split())
    for bug, case in BUGS.items():
        result.questions += grade(BY_ID[bug].submit(folder / bug), course, cases=[case]).questions
    (folder / "report.html").write_bytes(to_html(result))
    return folder / "report.html"


@pytest.fixture
def case(tab, report):
    """Gives the part of the page for one case, as it first opens."""
    tab.goto(report.as_uri())

    def open_case(id):
        part = tab.locator(f"[data-case='{id}']")
        holders = tab.locator("details", has=part)  # It may be folded below a like failure.
        holders.or_(part).evaluate_all("all => all.forEach(one => one.open = true)")
        expect(part.locator(".player:not([tabindex])")).to_have_count(0, timeout=30_000)
        return part

    return open_case


def opened(tab, folder, result, **options):
    (folder / "page.html").write_bytes(to_html(result, **options))
    tab.goto((folder / "page.html").as_uri())
    return tab


def result_with(*cases, score=0):
    question = QuestionResult(id="q", score=score, max_score=4, cases=list(cases))
    return Result.of("Course", 1, [question], {})


def failure(id, rule="wrong", message="It is wrong.", **example):
    return CaseResult(
        id=id,
        kind="function",
        status="failed",
        rule=rule,
        message=message,
        functions=["m.f"],
        counterexample=Counterexample(**example),
    )


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_every_failure_has_one_legend_with_the_same_marks_and_a_next_step(case, tab):
    tab.evaluate(OPEN_CASES)
    for id in [*CASES.split(), *BUGS.values()]:
        assert case(id).locator(".legend").count() == 1, id
        assert case(id).locator(".next").count() == 1, id
        if not id.startswith("annealing"):
            assert case(id).locator(".legend span").all_inner_texts()[:2] == MARKS, id
    text = tab.locator("main").inner_text()
    assert [sign for sign in ("`", ">>", "undefined", "NaN") if sign in text] == []


def test_a_costly_plan_opens_on_its_first_wrong_move_beside_the_cheapest(case, tab):
    rows = tab.locator("[data-case^='astar/']")
    expect(rows.first).to_have_attribute("data-case", "astar/cheaper_detour")
    graph = case("astar/cheaper_detour")
    expect(graph.locator(".status")).to_have_text("✗ Move 1 is S->B. Your plan costs 4.")
    expect(graph.locator(".expected")).to_contain_text("S->A as move 1. The cheapest plan costs 3")
    expect(graph.locator(".graph .did text")).to_have_text(["3"])
    expect(graph.locator(".graph .due text")).to_have_text(["1", "1"])
    expect(graph.locator(".aside")).to_contain_text("The grader works out this frontier")
    for part in (".route.did", ".route.due", ".cross", ".tick"):
        expect(case("astar/labyrinth").locator(f".maze {part}")).to_be_visible()


def test_the_marks_of_two_parallel_edges_lie_on_their_own_sides(tab, tmp_path):
    code = """
    def uniform_cost_search(problem):
        return [problem.successors("S")[0][1]]
    """
    text = (
        "kind: search\nalgorithm: ucs\ngraph: {start: S, goals: [G], edges: [[S, G, 2], [S, G, 1]]}"
    )
    (tmp_path / "two.yaml").write_text(text)
    work = submission(tmp_path / "work", search=code)
    page = opened(tab, tmp_path, grade(work, default_course(), cases=[str(tmp_path / "two.yaml")]))
    parts = ".tick", ".due text", ".did text", ".cross"
    heights = [middle(page.locator(f".graph {part}"))[1] for part in parts]
    assert heights in (sorted(heights), sorted(heights, reverse=True))


def test_a_search_with_no_plan_or_no_end_opens_on_its_fault_too(case):
    expect(case("ucs/cheaper_detour").locator(".status")).to_have_text("✗ Your code gives no plan.")
    expect(case("ucs/cheaper_detour").locator(".graph .due text")).to_have_count(3)
    expect(case("bfs/first_parent").locator(".status")).to_contain_text("Expansion 2 is S again")


def test_of_the_nodes_of_one_state_only_those_of_least_priority_are_expected(tab, tmp_path):
    code = """
    def tree_search(problem, priority):
        for state in "SAS":
            problem.successors(state)
    """
    text = "kind: tree_search\nstrategy: ucs\ngraph: {start: S, goals: [G], edges: %s}"
    (tmp_path / "twice.yaml").write_text(text % "[[S, A, 1], [S, B, 2], [A, B, 5], [B, G, 9]]")
    work = submission(tmp_path / "work", search=code)
    page = opened(
        tab, tmp_path, grade(work, default_course(), cases=[str(tmp_path / "twice.yaml")])
    )
    rows = ["B ✓ expectedg = 2", "B g = 6", "S ✗ takennot on the frontier"]
    expect(page.locator(".frontier li")).to_have_text(rows)


def test_a_crossover_with_no_two_boards_is_drawn_and_its_result_is_shown_whole(case, tab):
    for cut, boards, fault in ((3, 4, "not two boards"), (5, 6, "It has 7 numbers")):
        part = case(f"genetic/crossover_after_{cut}")
        expect(part.locator("svg.board")).to_have_count(boards)
        expect(part.locator(".expected")).to_have_count(2)
        expect(part.locator(".status.bad").first).to_contain_text(fault)
    expect(part.locator("svg.board").nth(4).locator(".digit")).to_have_text([*"3275241"])
    expect(part.locator("svg.board").nth(4).locator(".tick")).to_have_count(1)
    expect(part.locator(".message")).to_contain_text("but 3275241 has 7.")


@pytest.mark.parametrize(
    "bug, id, due",
    [("no_heuristic", "use_heuristic", "gets to G"), ("astar", "rounds", "passes through A")],
)
def test_a_wrong_round_marks_the_state_that_was_due(tab, tmp_path, bug, id, due):
    program = BY_ID[f"ida_star/{bug}"]
    result = grade(program.submit(tmp_path / "work"), program.course, cases=[f"ida_star/{id}"])
    page = opened(tab, tmp_path, result)
    expect(page.locator(".expected")).to_contain_text(due)
    expect(page.locator(".graph .tick")).to_have_count(1)
    expect(page.locator(".graph .cross")).to_have_count(1)


def test_a_beam_that_shrinks_marks_the_dropped_state_and_not_the_kept_one(case):
    beam = case("beam/one_pool")
    expect(beam.locator(".status")).to_contain_text("a beam of 1 state, with k = 2")
    expect(beam.locator(".plot .tick")).to_have_count(1)
    expect(beam.locator(".plot .cross")).to_have_count(0)


def test_a_move_that_was_left_out_has_a_tick_and_no_cross(case):
    expect(case("corners/generated").locator(".maze .tick")).to_have_count(1)
    expect(case("corners/generated").locator(".maze .cross")).to_have_count(0)


def test_an_agents_marks_lie_on_the_two_moves(case):
    game = case("agents/reflex_generated")
    ghost, cross, pacman, tick = (
        middle(game.locator(f".maze {part}")) for part in (".ghost", ".cross", ".pacman", ".tick")
    )
    assert ghost[0] < cross[0] < pacman[0] < tick[0]
    assert cross[1] == pytest.approx(tick[1], abs=1)


def test_a_climb_marks_the_move_that_it_made_and_the_required_one(case):
    for picture in (case("hill_climbing/slight_slope"), case("hill_climbing/queens")):
        expect(picture.locator(".view .cross")).to_have_count(1)
        expect(picture.locator(".view .tick").first).to_be_visible()


def test_plain_numbers_lead_and_an_input_is_drawn_even_with_no_run(case, tab):
    rows = tab.locator("[data-case^='annealing/']")
    expect(rows.first).to_have_attribute("data-case", "annealing/cooling")
    expect(case("annealing/cooling").locator(".plot .land")).to_be_visible()


def test_like_failures_are_folded_below_the_smallest(tab, tmp_path):
    alike = [failure(f"q/{size}", size=size) for size in range(13, 0, -1)]
    page = opened(tab, tmp_path, result_with(*alike, failure("q/other", rule="other", size=5)))
    expect(page.locator("[data-case] > summary .id:visible")).to_have_text(["q/1", "q/other"])
    expect(page.locator("[data-case][open]")).to_have_attribute("data-case", "q/1")
    page.get_by_text("12 more cases like this one").click()
    expect(page.locator("[data-case] > summary:visible")).to_have_count(14)


def test_only_tests_that_fail_on_the_same_line_are_folded(tab, tmp_path):
    def failed_test(name, line):
        return failure(f"q/{name}", message=f"No (t.py, line {line}).", facts=[("Result", "No")])

    result = result_with(failed_test("a", 3), failed_test("b", 7), failed_test("c", 3))
    page = opened(tab, tmp_path, result)
    expect(page.locator("[data-case] > summary .id:visible")).to_have_text(["q/a", "q/b"])
    expect(page.locator(".facts dt:visible")).to_have_text("✗ Result")
    expect(page.locator("footer")).to_have_count(0)
    page.get_by_text("1 more case like this one").click()
    expect(page.locator("[data-case='q/c'] .gist")).to_be_visible()


def test_the_terminal_leads_with_the_same_failure_as_the_page(tab, tmp_path):
    diagnosed = failure("q/diagnosed", message="Large.", size=9)
    diagnosed.diagnosis = Diagnosis("known", "A known mistake.")
    awkward = failure("q/awkward", message="Tiny.", size=1, input={"values": [5e-20]})
    result = result_with(diagnosed, awkward, failure("q/small", size=2))
    leading = opened(tab, tmp_path, result).locator("[data-case][open]")
    expect(leading).to_have_attribute("data-case", "q/small")
    assert unstyle(render(result)).startswith("FAILED q/small")


def test_prose_is_typeset_and_values_stay_exact(tab, tmp_path):
    facts = [("Call", "f()"), ("You returned", "'`a` >>b<<'"), ("Expected", "'a'")]
    message = "`f` returns '`a`', and not `<b>`."
    result = result_with(failure("q/a", message=message, facts=facts), score=2.6667)
    page = opened(tab, tmp_path, result)
    expect(page.locator(".message")).to_have_text("f returns '`a`', and not <b>.")
    expect(page.locator(".facts dt")).to_have_text(["Call", "✗ You returned", "✓ Expected"])
    expect(page.locator("dd.did")).to_have_text("'`a` >>b<<'")
    expect(page.locator(".total")).to_have_text("2.67 / 4")
    assert "2.6667" not in page.locator("main").inner_text()
    assert b"<b>3.9999</b>" in to_html(result_with(failure("q/a"), score=3.9999))


def test_each_kind_of_result_says_what_to_do_next(tab, tmp_path):
    def advice(result, **options):
        return opened(tab, tmp_path, result, **options).locator("main > .next").inner_text()

    unwritten = grade(ROOT / "student", default_course(), cases=["dfs/porch"])
    assert "Write depth_first_search. Its place is in search.py, line" in advice(unwritten)
    assert "grader" not in advice(unwritten, command="")
    passed = result_with(CaseResult(id="q/a", kind="function", status="passed"), score=4)
    assert "hand in your work" in advice(passed)
    assert "hand in" not in advice(passed, student="Student A")
    hidden = failure("q/a")
    assert "Fix f," in advice(result_with(hidden))
    hidden.hidden = True
    assert "only hidden cases fail" in advice(result_with(hidden).for_student())


def race(tab, folder, *arguments):
    invoke("run", arguments[0], ROOT / "reference", *arguments[1:], "--html", folder / "race.html")
    tab.goto((folder / "race.html").as_uri())
    controls = tab.locator(".controls").bounding_box()
    for view in tab.locator(".view").all():
        box = view.bounding_box()
        assert controls["y"] + controls["height"] <= box["y"] < box["y"] + box["height"] <= 800
    return tab.locator(".status").all_inner_texts()


def test_a_race_fits_the_window_and_says_who_reached_the_goal(tab, tmp_path):
    ends = race(tab, tmp_path, "labyrinth", "-a", "all")
    assert [end.startswith("Reached the goal after") for end in ends] == [True] * 5
    tab.get_by_role("slider").fill("300")
    reached = ["Reached the goal" in text for text in tab.locator(".status").all_inner_texts()]
    assert reached == [True, False, False, True, False]


def test_a_race_on_the_queens_has_a_board_for_each_and_one_scale(tab, tmp_path):
    ends = race(tab, tmp_path, "queens", "--steps", 5, "--population", 10)
    assert ends[0].startswith("Not solved") and any(end.startswith("Solved") for end in ends)
    assert ends[3] == "Solved at climb 1."
    expect(tab.locator("svg.board:visible")).to_have_count(7)
    assert len({plot.get_attribute("width") for plot in tab.locator(".plot").all()}) == 1
    axes = [plot.locator("text.end").all_text_contents() for plot in tab.locator(".plot").all()]
    assert axes == [axes[0]] * 7 and axes[0][-1] == "attacking pairs"


def test_stored_counterexamples_are_drawn_at_every_step(tab, tmp_path):
    stored = from_json((ROOT / "tests/fixtures/v1/counterexamples.json").read_bytes())
    page = opened(tab, tmp_path, stored)
    page.evaluate(OPEN_CASES)
    frames = """sliders => sliders.flatMap(slider => Array.from({length: +slider.max + 1}, (_, n) => {
        slider.value = n;
        slider.dispatchEvent(new Event("input"));
        return slider.closest(".player").textContent.replace(/{.*}/g, "");
    }))"""
    texts = page.eval_on_selector_all(".controls:not([hidden]) input", frames)
    assert len(texts) > 20
    assert [text for text in texts if "undefined" in text or "NaN" in text] == []
