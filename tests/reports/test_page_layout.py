"""No text is cut off or overlaps, on a phone or a desktop, in Chromium and in Firefox."""

import browser
import firefox
import pytest
from programs import first_bug
from support import CHAPTER, ROOT, default_course, invoke, submission
from sweeps import swept

from grader.assignment import grade
from grader.reports.html.report import to_html

QUESTIONS = ("ucs", "corners", "food_heuristic", "closest_dot", *CHAPTER)
SLOW = ("generated", "strength", "/loop_", "/mutate_", "/uphill_", "/restarts", "/planning_")
TOPS = "all => all.map(one => one.getBoundingClientRect().toJSON())"


@pytest.fixture(scope="module")
def gecko(tmp_path_factory):
    path = firefox.find() or browser.missing(firefox.MISSING)
    with firefox.launch(path, tmp_path_factory.mktemp("profile")) as tab:
        yield tab


@pytest.fixture(params=["tab", swept("gecko")], ids=["chromium", "firefox"])
def each_tab(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    """`report.html` has the written cases of a bug in each question with drawings of its own."""
    folder, course = tmp_path_factory.mktemp("pages"), default_course()
    results = [grade(submission(folder / "right"), course, cases=["dfs/porch"])]
    for question in QUESTIONS:
        ids = [file.id for file in course.files[question]]
        cases = [id for id in ids if not any(word in id for word in SLOW)]
        results.append(grade(first_bug(question).submit(folder / question), course, cases=cases))
    broken = submission(folder / "broken", search="def broken(:")
    results.append(grade(broken, course, cases=["bfs/hall"]))
    for name, chosen in (("report", results[:-1]), ("unloaded", results[-1:])):
        result = results[0].with_questions([one.questions[0] for one in chosen])
        (folder / f"{name}.html").write_bytes(to_html(result))
    invoke("run", "hedges", ROOT / "reference", "-a", "all", "--html", folder / "race.html")
    return folder


@pytest.mark.parametrize("width", [375, swept(1100)])
@pytest.mark.parametrize("name", ["report", "unloaded", "race"])
def test_no_text_is_cut_off_or_overlaps(each_tab, pages, name, width):
    assert browser.text_faults(each_tab, pages / f"{name}.html", width) == []


def test_the_check_finds_each_kind_of_fault(each_tab, tmp_path):
    (tmp_path / "page.html").write_text(
        '<!doctype html><svg width="99" height="60"><text x="-9" y="20">edge</text>'
        '<text y="50">one</text><text x="5" y="52">two</text></svg>'
        '<button style="width: 20px">a long name</button><pre style="overflow: auto">'
        + "scrolls "
        * 99
    )
    assert sorted(browser.text_faults(each_tab, tmp_path / "page.html", 375)) == [
        'page: "a long name" wraps',
        'page: "edge" is cut off',
        'page: "one" overlaps "two"',
    ]


def test_all_the_scripts_can_share_one_page(tab):
    """Two that declare the same name would stop every drawing on a page that needs both."""
    paths = [*(ROOT / "grader/reports").rglob("*.js"), *(ROOT / "grader/search").rglob("*.js")]
    paths.append(ROOT / "grader/publish/site/frame/frame.js")
    scripts = [path.read_text(encoding="utf-8") for path in paths]
    tab.goto("about:blank")
    assert tab.evaluate("code => typeof new Function(code)", "\n".join(scripts)) == "function"


def opened(page, path, width):
    page.set_viewport_size({"width": width, "height": 800})
    page.goto(path.as_uri())
    return page


def test_a_phone_starts_at_a_marked_failure_and_a_tile_opens_its_cases(tab, pages):
    page = opened(tab, pages / "report.html", 375)
    first = page.locator("[data-case][open]")
    assert first.bounding_box()["y"] < 300
    assert first.locator("[data-action=fault]").is_visible()
    page.locator(".scores a", has_text="genetic").click()
    assert page.locator("[data-case^='genetic/'][open]").count() == 1


def test_space_plays_after_tab_and_pause_stays_on_one_line(tab, pages):
    page = opened(tab, pages / "race.html", 375)
    page.evaluate("void (window.requestAnimationFrame = () => 1)")  # So it cannot play to its end.
    while not page.locator(".controls :focus").count():
        page.keyboard.press("Tab")
    page.keyboard.press("Space")
    assert page.locator("[data-action=play]").inner_text() == "Pause"
    assert page.evaluate((ROOT / "tests" / "text_faults.js").read_text(encoding="utf-8")) == []
    page.keyboard.press("Space")
    assert page.locator("[data-action=play]").inner_text() == "Play"


@pytest.mark.parametrize("width", [375, 1100])
def test_five_racing_searches_fit_one_screen(tab, pages, width):
    page = opened(tab, pages / "race.html", width)
    boxes = page.eval_on_selector_all(".stage, .controls", TOPS)
    assert len(boxes) == 6
    assert max(box["bottom"] for box in boxes) - min(box["top"] for box in boxes) < 750
