"""What the pages hold, and what they must not. These need no browser."""

import re

from batch_support import HALF, SOLVED, Class
from support import DETOUR, invoke, small_course, submission

from grader.record import CaseResult, QuestionResult, Result
from grader.reports.html.report import to_html
from grader.search.common.route_figures import RouteExample, Step

MARKUP = '<img src=x onerror="alert(1)"></script><i>'
SECRET = DETOUR.replace("B", "Secret") + "hidden: true\n"


def result_of(examples, **fields):
    cases = [
        CaseResult(id=f"q/{n}", kind="search", status="failed", counterexample=example, **fields)
        for n, example in enumerate(examples)
    ]
    question = QuestionResult(id="q", score=0, max_score=1, cases=cases)
    return Result(score=0, max_score=1, questions=[question])


def test_it_stays_under_two_megabytes_and_still_names_every_failure():
    layout = "\n".join(
        ["%" * 152, "%P" + " " * 149 + "%", *["%" + " " * 150 + "%"] * 149, "%" * 152]
    )
    cells = [(1 + n % 150, 1 + n // 150) for n in range(20_001)]
    trace = [Step(cell, [(cells[n + 1], n / 7)]) for n, cell in enumerate(cells[:-1])]
    large = RouteExample(input={"layout": layout}, trace=trace, size=len(cells))
    result = result_of([large] * 4 + [None] * 250, message="<" * 1000, output="&\0" * 4000)
    page = to_html(result).decode()
    assert 1_500_000 < len(page.encode()) < 2_000_000
    assert len(re.findall("<details[^>]* data-case=", page)) == 254
    assert "no room for the details. To see them, run <code>grader grade -t q/253 --html" in page


def test_hidden_cases_stay_hidden_unless_asked_for(tmp_path):
    course, page = small_course(tmp_path / "c", {"ucs/a": SECRET}), tmp_path / "page.html"
    work = submission(tmp_path / "s", search="uniform_cost_search = breadth_first_search")
    invoke("grade", work, "--course", course, "--html", page)
    text = page.read_text(encoding="utf-8")
    assert "This case is hidden." in text
    assert "Secret" not in text
    assert "default-src &#39;none&#39;" in text
    invoke("grade", work, "--course", course, "--html", page, "--show-hidden")
    assert "Secret" in page.read_text(encoding="utf-8")


def test_batch_writes_a_page_for_each_student_and_one_for_the_class(tmp_path):
    cases = {"ucs/open": DETOUR, "ucs/shut": SECRET, "bfs/open": DETOUR.replace("ucs", "bfs")}
    room = Class(tmp_path, small_course(tmp_path / "course", cases))
    room.hand_in({"a&b/search.py": HALF, "c/search.py": SOLVED, "d/notes.txt": "Sorry"})
    room.run()
    pages = {path.stem: path.read_text(encoding="utf-8") for path in room.out.rglob("*.html")}
    assert "<h1>a&amp;b</h1>" in pages["a&b"]
    assert "<b>1</b> / 2" in pages["a&b"]
    assert '"bad":1' in pages["a&b"]
    assert "Secret" not in pages["a&b"]
    assert "<b>2</b> / 2" in pages["c"]
    assert room.rows["d"]["note"] in pages["d"]
    assert "from the lowest: 1, 0, 0, 0, 0, 1, 0, 0, 0, 1" in pages["summary"]
    assert "ucs/open" in pages["summary"]
