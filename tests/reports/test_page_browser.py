"""The pages, driven in headless Chromium."""

from itertools import combinations
from random import Random

import msgspec
import pytest
from playwright.sync_api import expect
from programs import first_bug
from reports.test_page import MARKUP, result_of
from support import DETOUR, ROOT, default_course, invoke, small_course, submission

from grader.assignment import grade
from grader.reports.html.report import to_html
from grader.search.graph_search.figures import SearchExample
from grader.search.graph_search.inputs import random_graph

QUEUE = "uniform_cost_search = breadth_first_search"
BOXES = "all => all.map(one => one.getBoundingClientRect().toJSON())"


@pytest.fixture
def show(tab, tmp_path):
    """Opens a page. A request for any other file fails the test."""
    path = tmp_path / "page.html"

    def open_page(data, width=1100, scheme="light"):
        path.write_bytes(data)
        tab.set_viewport_size({"width": width, "height": 900})
        tab.emulate_media(color_scheme=scheme)
        tab.goto(path.as_uri())
        return tab

    yield open_page
    assert set(tab.requested) == {path.as_uri()}


def written(folder, *arguments):
    invoke(*arguments, "--html", folder / "out.html")
    return (folder / "out.html").read_bytes()


def open_every_case(page):
    page.eval_on_selector_all("details.case", "all => all.forEach(one => one.open = true)")
    expect(page.locator(".player:not([tabindex])")).to_have_count(0)


@pytest.fixture(scope="module")
def detour(tmp_path_factory):
    folder = tmp_path_factory.mktemp("detour")
    work, course = submission(folder / "work", search=QUEUE), small_course(folder / "course")
    return written(folder, "grade", work, "--course", course, "-j", 1)


def test_it_opens_at_the_illegal_step_and_steps_by_keyboard(show, detour):
    page = show(detour)
    status, frontier = page.locator(".status"), page.locator(".frontier li")
    expect(page.locator(".total")).to_have_text("1 / 2")
    expect(status).to_have_text("✗ Expansion 2 is B.")
    expect(page.locator(".expected")).to_have_text("✓ Expected: A.")
    expect(frontier).to_have_text(["A ✓ expectedg = 1", "B ✗ takeng = 3"])
    expect(page.locator(".graph .wrong .name")).to_have_text("B")
    expect(page.locator(".graph .allowed .name")).to_have_text("A")
    page.keyboard.press("ArrowLeft")
    expect(status).to_have_text("Expansion 1 of 3: S.")
    expect(frontier).to_have_text(["A g = 1", "B g = 3"])
    page.keyboard.press("Home")
    expect(frontier).to_have_text(["S"])
    page.keyboard.press("End")
    expect(status).to_have_text("Move 2 of 2: B->G, to G.")
    expect(page.locator(".graph :is(.did, .walked) text")).to_have_text(["3", "1"])


def test_play_pauses_at_the_fault_and_then_runs_to_the_end(show, detour):
    page = show(detour)
    status, play = page.locator(".status"), page.locator("[data-action=play]")
    page.get_by_label("Speed").select_option("4")
    page.get_by_role("button", name="Start").click()
    for stop in ("Expansion 2 is B", "Move 2 of 2"):
        play.click()
        expect(status).to_contain_text(stop, timeout=30_000)
        expect(play).to_have_text("Play")


def test_markup_stays_text(show, tmp_path):
    code = f"""
    def breadth_first_search(problem):
        print({MARKUP!r})
        raise ValueError({MARKUP!r})

    def uniform_cost_search(problem):
        return [{MARKUP!r}]
    """
    named = DETOUR.replace("A", '"</script><i>"')
    course = small_course(tmp_path / "c", {"ucs/a": named, "bfs/a": named.replace("ucs", "bfs")})
    work = submission(tmp_path / "s", search=code)
    page = show(written(tmp_path, "grade", work, "--course", course, "-j", 1))
    open_every_case(page)
    expect(page.locator("[data-case='bfs/a'] .message")).to_contain_text(f"ValueError: {MARKUP}")
    expect(page.locator("[data-case='bfs/a'] .more[open] pre")).to_have_text(MARKUP)
    expect(page.locator("[data-case='ucs/a'] .status")).to_contain_text(MARKUP)
    expect(page.locator("[data-case='ucs/a'] .name", has_text="</script><i>")).to_have_count(1)
    expect(page.locator("img, i")).to_have_count(0)


@pytest.mark.sweep
def test_ten_thousand_expansions_replay_side_by_side(show, tmp_path):
    rows = ["%" * 103, "%P" + " " * 100 + "%", *["%" + " " * 101 + "%"] * 98]
    (tmp_path / "field.lay").write_text("\n".join([*rows, "%" + " " * 100 + ".%", rows[0]]))
    page = show(
        written(tmp_path, "run", tmp_path / "field.lay", ROOT / "reference", "-a", "bfs,greedy")
    )
    shaded = """canvas => canvas.getContext("2d").getImageData(0, 0, 103, 102).data
        .filter((alpha, n) => n % 4 === 3 && alpha).length"""
    # From a corner, 1 + 2 + ... + 100 cells lie within 99 moves, and the next 100 are the frontier.
    page.get_by_role("slider").fill("5050")
    assert [one.evaluate(shaded) for one in page.locator("canvas").all()] == [5050, 199]
    expect(page.locator("h3").first).to_have_text("Frontier: 100")
    expect(page.locator(".status").first).to_contain_text("Expansion 5,050 of 10,099")
    page.keyboard.press("End")
    for pacman in page.locator(".pacman").all():
        assert pacman.get_attribute("transform").startswith("translate(101,100)")


@pytest.fixture(scope="module")
def every_drawing(tmp_path_factory):
    folder, course = tmp_path_factory.mktemp("bugs"), default_course()
    chosen = "tree_search/cycle state_space/textbook dominance/textbook agents/reflex_generated "
    chosen += "hill_climbing/queens annealing/downhill_rates beam/one_pool genetic/fitness_textbook"
    results = []
    for case in chosen.split():
        question = case.partition("/")[0]
        work = first_bug(question).submit(folder / question)
        results.append(grade(work, course, cases=[case]))
    heuristic = (
        "food_heuristic = lambda state, problem: 2 * len(state.food) * (state.position[0] % 2)"
    )
    work = submission(
        folder / "more", heuristics=heuristic, search="breadth_first_search = depth_first_search"
    )
    results.append(grade(work, course, cases=["bfs/hall", "food_heuristic/dots_in_a_row"]))
    results[0].questions = [question for result in results for question in result.questions]
    return to_html(results[0])


@pytest.mark.parametrize(("width", "scheme"), [(1100, "light"), (360, "dark")])
def test_every_kind_is_drawn_and_fits(show, every_drawing, width, scheme):
    page = show(every_drawing, width, scheme)
    open_every_case(page)
    drawings = {
        "tree_search/cycle": ".graph .node",
        "state_space/textbook": ".facts",
        "dominance/textbook": ".tile",
        "agents/reflex_generated": ".maze .ghost",
        "hill_climbing/queens": ".board .queen",
        "annealing/downhill_rates": ".tallies .tag",
        "beam/one_pool": ".plot .land",
        "genetic/fitness_textbook": ".board .queen",
        "bfs/hall": ".maze .cross",
        "food_heuristic/dots_in_a_row": ".numbers",
    }
    for case, part in drawings.items():
        expect(page.locator(f"[data-case='{case}'] {part}").first).to_be_visible()
    frames = """sliders => sliders.flatMap(slider => Array.from({length: +slider.max + 1}, (_, n) => {
        slider.value = n;
        slider.dispatchEvent(new Event("input"));
        return slider.closest(".views, .player").innerText;
    }))"""
    texts = page.eval_on_selector_all(".controls:not([hidden]) input", frames)
    assert len(set(texts)) > 50
    assert [text for text in texts if "undefined" in text or "NaN" in text or "null" in text] == []
    assert page.evaluate("document.documentElement.scrollWidth") == width
    red = page.evaluate("parseInt(getComputedStyle(document.body).backgroundColor.slice(4))")
    assert (red > 128) == (scheme == "light")


@pytest.mark.sweep
def test_no_label_covers_another_on_generated_graphs(show):
    random = Random(1)
    graphs = [random_graph(random, 3 + n // 2, "consistent") for n in range(14)]
    inputs = [{"graph": msgspec.json.decode(msgspec.json.encode(graph))} for graph in graphs]
    page = show(to_html(result_of([SearchExample(input=one) for one in inputs])))
    open_every_case(page)
    for n, graph in enumerate(graphs):
        picture = page.locator(f"[data-case='q/{n}'] .graph")
        boxes = picture.locator(".edge text, .outer").evaluate_all(BOXES)
        assert len(boxes) == len(graph.nodes) + len(graph.edges)
        for a, b in combinations(boxes, 2):
            gaps = (
                a["left"] - b["right"],
                b["left"] - a["right"],
                a["top"] - b["bottom"],
                b["top"] - a["bottom"],
            )
            assert max(gaps) > 0, graph
