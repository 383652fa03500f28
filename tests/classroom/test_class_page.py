"""The class page, and the staff's pages that it leads to."""

import csv
import json
import shutil
import statistics
import zipfile
from urllib.parse import unquote

import browser
import pytest
from batch_support import HALF, SOLVED, STUB, Class
from support import DETOUR, small_course, write
from sweeps import swept

from grader.classroom.platforms.source_locations import SourceLocations
from grader.record import CaseResult, Diagnosis, QuestionResult, Result
from grader.reports.summary import Tally

MARKUP = '<img src=x onerror="alert(1)"></script><i>'
ODD = "b#1 &%41"
"""An id that a link must escape."""
SECRET = DETOUR.replace("B", "Secret") + "hidden: true\n"
BFS = DETOUR.replace("ucs", "bfs")
AS_UCS = SOLVED + b"\nbreadth_first_search = uniform_cost_search\n"
RAISES = SOLVED + b"\ndef uniform_cost_search(problem):\n    return problem.nothing  # <b>\n"
POLICY = """
overrides: {away: {score: 2, reason: Ill}, half: {score: 9, reason: Appeal won}}
adjustments: {raises: [{points: 0.25, reason: Unclear}, {points: 0.25, reason: "Late key."}]}
groups: [[half, partner]]
accept: [stranger0, stranger1, stranger2, stranger3, stranger4, stranger5, stranger6, stranger7]
"""
PEOPLE = [
    ("right", "Student Á", "North"),
    (ODD, MARKUP, "<b>South</b>"),
    ("half", "Student C", "North"),
    ("partner", "Student D", "North"),
    *((id, f"Student {id.title()}", "") for id in ("queue", "raises", "broken", "exits", "stub")),
    *((id, f"Student {id.title()}", "North") for id in ("two", "away")),
    ("gone", "Søren Łukasz O\N{RIGHT SINGLE QUOTATION MARK}Brien-Müller", "North"),
]


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    cases = {"ucs/open": DETOUR, "ucs/shut": SECRET, "bfs/open": BFS}
    room = Class(folder, small_course(folder / "course", cases))
    work = {"right": SOLVED, ODD: HALF, "half": HALF, "queue": AS_UCS, "raises": RAISES}
    work |= {"broken": b"def (", "exits": b"import os; os._exit(0)", "stub": STUB}
    work |= {"two/a": SOLVED, "two/b": HALF, **{f"stranger{n}": SOLVED for n in range(8)}}
    room.hand_in({f"{id}/search.py": code for id, code in work.items()})
    with (folder / "roster.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("id", "name", "Section"), *PEOPLE])
    flags = "--roster", folder / "roster.csv", "--policy", room.file("policy.yaml", POLICY)
    room.said = room.run(*flags, status=4).out
    return room


@pytest.fixture(params=[1280, swept(375)], ids=["desktop", "phone"])
def tab(request, tab, room):
    tab.set_viewport_size({"width": request.param, "height": 800})
    tab.goto((room.out / "summary.html").as_uri())
    return tab


def summary(room):
    return json.loads((room.out / "summary.json").read_bytes())


def cells(room, heading):
    return [float(cell) for cell in room.column(heading).values() if cell]


def assert_agrees_with_grades(room, questions):
    record, scores = summary(room), cells(room, "score")
    assert record["mean"] == round(statistics.mean(scores), 4)
    assert record["median"] == statistics.median(scores)
    assert sum(record["distribution"]) == len(scores)
    assert [(q["id"], q["mean"], q["students"]) for q in record["questions"]] == [
        (id, round(statistics.mean(cells(room, id)), 4), len(cells(room, id))) for id in questions
    ]


def follow(link):
    """A click alone does not wait until the next page has loaded."""
    with link.page.expect_navigation():
        link.click()


def listed(tab):
    return tab.locator(".students tbody tr:visible .key").all_text_contents()


def test_the_figures_are_those_of_the_grades(room):
    assert_agrees_with_grades(room, ["ucs", "bfs"])
    assert "over the 19 final scores in grades.csv" in room.said
    assert "A 0 is counted for 1 student with no submission." in room.said
    assert summary(room)["mean_without_absent"] == round(sum(cells(room, "score")) / 18, 4)


def test_a_diagnosis_keeps_its_question_and_a_load_error_fails_no_case(room):
    ucs, bfs = summary(room)["diagnoses"]
    assert (ucs["question"], ucs["students"], bfs["question"], bfs["students"]) == (
        "ucs",
        3,
        "bfs",
        1,
    )
    assert "the costs never reach" in ucs["hint"]
    assert "Uniform-cost search expands" in bfs["hint"]
    failed = [
        (case["id"], case["students"], case["tested"]) for case in summary(room)["failed_cases"]
    ]
    assert failed == [("ucs/open", 4, 14), ("ucs/shut", 4, 14), ("bfs/open", 1, 14)]


def test_one_diagnosis_is_counted_apart_for_each_question_and_hint():
    tally = Tally()
    for question, hint in [("bfs", "As DFS")] * 3 + [("dfs", "As BFS"), ("bfs", "As UCS")]:
        case = CaseResult(id=f"{question}/a", kind="search", status="failed")
        case.diagnosis = Diagnosis("wrong_frontier", hint)
        own = QuestionResult(id=question, score=0, max_score=1, cases=[case])
        tally.add("graded", 0, Result(score=0, max_score=1, questions=[own]))
    assert [(d.question, d.hint, d.students, d.tested) for d in tally.summary().diagnoses] == [
        ("bfs", "As DFS", 3, 4),
        ("bfs", "As UCS", 1, 4),
        ("dfs", "As BFS", 1, 1),
    ]


@pytest.mark.parametrize(
    ("below", "place"),
    [
        ("f = g", ("m.py", 1)),
        ("h = g\nf, g = h, f", ("m.py", 1)),
        ("f = cache(f)", ("m.py", 2)),
        ("f = lambda: 1", ("m.py", 3)),
        ("from other import k as f", ("other.py", 2)),
        ("from other import *", ("other.py", 1)),
        ("import other\nf = other.k", ("other.py", 2)),
        ("try:\n  def f(): 1\nexcept OSError:\n  f = g", ("m.py", 4)),
        ("if __name__ == '__main__':\n  f = g", ("m.py", 2)),
        ("'''\ndef f(): 1\n'''", ("m.py", 2)),
    ],
)
def test_the_function_that_ran_is_the_one_to_mark(below, place):
    files = {"m.py": f"def g(): 1\ndef f(): 2\n{below}".encode()}
    files["other.py"] = b"def f(): 3\ndef k(): 4"
    case = CaseResult(id="q/a", kind="function", status="failed", functions=["m.f"])
    assert SourceLocations(files).of(case) == place


def test_a_reason_ends_before_the_next_sentence(room):
    assert "Appeal won. That is above the maximum" in room.rows["half"]["note"]
    assert "Unclear. Adjustment of +0.25: Late key. " in room.rows["raises"]["note"]
    assert "Score set to 2: Ill. That makes 2 / 2." in room.feedback("away")


def test_students_are_searched_filtered_and_sorted(tab, room):
    assert listed(tab) == [*room.rows]
    tab.fill("#search", "<IMG src")
    assert listed(tab) == [ODD]
    assert tab.locator(".students tbody tr:visible .name").text_content() == MARKUP
    tab.fill("#search", "a, student right")
    assert listed(tab) == ["right"]
    tab.fill("#search", "")
    tab.select_option("[data-filter=sections]", label="North")
    assert listed(tab) == ["away", "gone", "half", "partner", "right", "two"]
    assert tab.text_content("#shown") == "6 of 20 students, mean 2.8 over 5 scores"
    tab.click("[data-sort=score]")
    assert listed(tab) == ["gone", "partner", "away", "right", "half", "two"]
    tab.click("[data-sort=score]")
    assert listed(tab) == ["half", "away", "right", "partner", "gone", "two"]
    option = tab.locator("option", has_text="ucs: costs ignored").get_attribute("value")
    tab.select_option("[data-filter=mistakes]", option)
    assert listed(tab) == ["half", "partner"]
    tab.click("[data-show=missing]")
    assert listed(tab) == ["away", "gone"]


def test_a_question_leads_to_a_mistake_its_students_and_their_failure(tab):
    tab.click("#questions summary:has-text('ucs')")
    follow(tab.locator("#questions a:has-text('ucs: costs ignored')"))
    assert tab.locator("#slide .stage > svg").first.is_visible()
    assert "Secret" not in tab.content()
    assert "Student" not in tab.text_content("#slide")
    assert tab.locator("#who .row").count() == 3
    follow(tab.locator("#who .row", has_text=MARKUP).get_by_text("Failure"))
    assert tab.text_content("h1") == MARKUP
    tab.locator("[data-case='ucs/open'] .message").wait_for()
    tab.goto(tab.url.replace("%2Fopen", "%2Fshut"))
    tab.locator("[data-case='ucs/shut'] .stage text", has_text="Secret").first.wait_for()
    assert "hidden" in tab.text_content("[data-case='ucs/shut'] > summary")
    follow(tab.locator(".staff-bar >> text=Feedback"))
    assert tab.text_content("h1") == MARKUP
    assert "Secret" not in tab.content()


def test_the_failing_line_is_marked(tab):
    follow(tab.locator(".students tr", has_text="raises").get_by_text("Code"))
    assert tab.locator("mark").all_text_contents() == ["    return problem.nothing  # <b>"]
    assert tab.get_attribute("mark", "data-line") == str(len(RAISES.splitlines()))
    tab.go_back()
    follow(tab.locator(".students tr", has_text="partner").get_by_text("Code"))
    assert tab.text_content("mark").startswith("def breadth_first_search(")  # It is an alias.


def test_a_link_into_a_page_leaves_the_name_in_view(tab, room):
    follow(tab.locator(".students tr", has_text="raises").get_by_text("Staff view"))
    follow(tab.locator(".for-staff").get_by_text("Code").first)
    assert tab.evaluate("scrollY") > 500
    assert "Student Raises" in tab.text_content(".whose")
    bar, mark = tab.locator(".staff-bar").bounding_box(), tab.locator("mark").bounding_box()
    assert 0 <= bar["y"] < bar["y"] + bar["height"] < mark["y"] < 800


def test_the_table_accounts_for_each_score_and_finds_any_spelling(tab):
    def account(id):
        return " ".join(tab.inner_text(f".students tr:has(.key:text-is('{id}')) .lost").split())

    assert account("half") == "Set by override, from 1"
    assert account("raises") == "ucs \N{MINUS SIGN}1 Adjusted +0.25, +0.25"
    tab.select_option("[data-filter=policy]", "overridden")
    assert listed(tab) == ["away", "half"]
    tab.click("#cases >> text=bfs/open")
    assert listed(tab) == ["queue"]
    assert tab.get_attribute("tr:visible .report", "href").endswith("#case=bfs%2Fopen")
    tab.select_option("[data-filter=cases]", "")
    for typed in ("soren", "SØREN", "lukasz", "O'Brien", "obrien", "mueller", "muller"):
        tab.fill("#search", typed)
        assert listed(tab) == ["gone"]


def test_the_page_names_a_broken_rule_and_the_policy_in_its_order(tmp_path):
    files = {
        "course.yaml": "questions: [{id: q, points: 10, forbid: [sorted]}]",
        "reference/m.py": "def f(xs):\n    return min(xs)\n",
        "q/f.yaml": "kind: function\nfunction: m.f\ncalls: ['[2, 1]']",
    }
    policy = """
    deadline: 2026-03-01 23:59
    time_zone: UTC
    late_penalty: {percent_per_day: 10}
    submitted: {a: 2026-03-03 10:00}
    adjustments: {a: [{points: 5, reason: Unclear}]}
    """
    room = Class(tmp_path, write(tmp_path / "course", files))
    room.hand_in({"a/m.py": "def f(xs):\n    return sorted(xs)[0]\n"})
    room.run("--policy", room.file("policy.yaml", policy))
    page = (room.out / "summary.html").read_text("utf-8")
    assert "does not allow <code>sorted</code>" in page
    assert room.column() == {"a": "4"}
    assert "<b>Adjusted +5</b> <b>2 days late, penalty 20%</b>" in page


def test_the_gravest_is_first_to_look_at_and_a_crash_is_only_a_mistake(tab):
    rows = tab.locator("#look .row").all_text_contents()
    assert rows[0].startswith("No submission from 1 student: Søren")
    assert tab.eval_on_selector(".remarks", "box => box.scrollHeight <= box.clientHeight")
    assert "queue" not in "".join(rows)
    assert "raises" not in "".join(rows)


@pytest.mark.parametrize("tab", [1280, 375], ids=["desktop", "phone"], indirect=True)
def test_everyone_to_look_at_is_linked_and_no_text_is_cut_off(tab, room):
    links = tab.locator("#look a .id").all_text_contents()
    assert {"broken", "half", *(f"stranger{n}" for n in range(8))} <= set(links)
    assert tab.locator("#held a .id").all_text_contents() == ["two"]
    assert "stranger6, stranger7." in room.said
    for link in tab.eval_on_selector_all("a", "all => all.map(a => a.getAttribute('href'))"):
        assert link.startswith("#") or (room.out / unquote(link.partition("#")[0])).is_file()
    mistake = tab.get_attribute("#diagnoses a", "href")
    for name in ("summary.html", mistake, f"staff/{ODD}.staff.html", f"staff/{ODD}.code.html"):
        assert browser.text_faults(tab, room.out / name, tab.viewport_size["width"]) == []
        assert tab.evaluate("document.documentElement.scrollWidth <= innerWidth")
        assert tab.locator("img").count() == 0


def test_reruns_redraw_what_changed_and_leave_no_stale_page(tmp_path):
    room = Class(tmp_path, small_course(tmp_path / "course"))
    room.hand_in({"a/search.py": HALF, "b/search.py": AS_UCS, "c/search.py": SOLVED})
    room.hand_in({"d/search.py": RAISES, "e/search.py": HALF})
    room.run()

    def pages():
        return {path.name: path.stat().st_mtime_ns for path in room.out.glob("staff/*")}

    before = pages()
    shutil.rmtree(room.input / "b")
    (room.input / "d/search.py").unlink()
    room.hand_in({"e/search.py": HALF + b"# A new comment."})
    room.run("--dry-run")
    assert pages() == before
    room.run()
    after = pages()
    assert {name for name in after if after[name] != before[name]} == {
        "d.staff.html",
        "e.code.html",
    } | {
        name
        for name in after
        if "mistake" in name  # Fewer students could be tested.
    }
    gone = sorted(name for name in before.keys() - after.keys() if "mistake" not in name)
    assert gone == ["b.code.html", "b.staff.html", "d.code.html"]
    assert sum("mistake" in name for name in after) == 1


def test_marks_dropped_questions_and_the_upload_for_students(tmp_path):
    course = small_course(tmp_path / "course", {"ucs/shut": SECRET, "bfs/open": BFS})
    manual = "  - {id: report, points: 5, manual: true}\n"
    write(course, {"course.yaml": ((course / "course.yaml").read_text() + manual).encode()})
    room = Class(tmp_path, course)
    room.hand_in({f"Student {n}_{n}_assignsubmission_file/search.py": HALF for n in (11, 12, 13)})
    roster = "id,name\nSection 1,\n11,Student A\nSection 2,\n12,Student B\n13,Student C\n"
    marks = room.file("marks.csv", "id,question,points\n12,report,4\n13,report,1\n")
    policy = room.file("policy.yaml", "dropped: [bfs]")
    done = room.run("--marks", marks, "--policy", policy, "--roster", room.file("r.csv", roster))
    assert_agrees_with_grades(room, ["ucs", "bfs", "report"])
    assert "bfs (dropped)" in done.out
    assert "Mean 2.5 and median 2.5, of 6, over the 2 final scores" in done.out
    assert (room.out / "summary.html").read_text("utf-8").count('"section">Section 2<') == 2
    (slide,) = room.out.glob("staff/*.mistake.html")
    assert "The slide gives one of them away." in slide.read_text("utf-8")
    with zipfile.ZipFile(room.out / "feedback.zip") as archive:
        sent = [*map(archive.read, archive.namelist())]
    assert len(sent) == 4
    for data in (*sent, *(path.read_bytes() for path in room.out.glob("feedback/*"))):
        assert not any(word in data for word in (b"Secret", b"Staff only", b"summary.html"))
