"""The general figures: as data, in the terminal and on the page."""

import math
import subprocess
import sys
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from grader.counterexample import Counterexample
from grader.figures import (
    Cell,
    Curve,
    Diagram,
    Edge,
    Frequencies,
    Grid,
    Node,
    Point,
    Series,
    Table,
    Tally,
    Tree,
    Vertex,
)
from grader.grading.results import from_json
from grader.record import CaseResult, QuestionResult, Result
from grader.reports.failure import explain
from grader.reports.figures import draw_figure
from grader.reports.html.report import to_html
from grader.reports.json_file import to_json
from grader.reports.tables import aligned

MARKUP = "</script><u>[red]\x1b\n"
PICTURES = """all => all.map(one => [one.textContent,
    ...[one, ...one.querySelectorAll("text")].map(part => part.getBoundingClientRect().toJSON())])"""


def result_of(*figures):
    example = Counterexample(figures=list(figures))
    case = CaseResult(id="q/c", kind="k", status="failed", counterexample=example)
    question = QuestionResult(id="q", score=0, max_score=1, cases=[case])
    return Result(score=0, max_score=1, questions=[question])


def game(depth, fault, path=""):
    """A full binary tree, whose nodes are named by the moves that lead to them."""
    children = [game(depth - 1, fault, path + move) for move in "LR"] if depth else []
    return Node(path or "root", children, edge=path[-1:], mark="wrong" if path == fault else None)


def with_text(text):
    """One figure of each type, with this text in every place that takes any."""
    about = {"caption": text, "legend": {"wrong": text}}
    cell, leaf = Cell(text, "wrong"), Node(text, note=text, edge=text, mark="wrong")
    return [
        Table([text] * 3, [[text, cell, 1], [text]], **about),
        Grid([[text, cell], [1]], origin="bottom", **about),
        Tree(Node(text, [leaf, Node(text, [leaf])]), **about),
        Diagram([Edge(text, "B", text, "wrong")], [Vertex(text, text, "wrong")], **about),
        Curve([Series(text, [(0, 1), (1, 2)])], text, text, [Point(0, 1, text, "wrong")], **about),
        Frequencies([Tally(text, 10, 5, 0, bad=True)], **about),
    ]


def chain(length):
    node = Node("leaf", mark="wrong")
    for n in range(length - 1):
        node = Node(n, [node])
    return Tree(node)


LARGE = [
    Table(range(30), [[Cell("here", "wrong") if x == 20 and y == 300 else y for x in range(30)]
                      for y in range(500)]),
    Grid([["."] * 150 + [Cell("X", "wrong") if y == 70 else "."] for y in range(100)]),
    Tree(game(9, "RLRLRLRLR")),
    chain(100),
    Diagram([Edge(n, n + 1, mark="wrong" if n == 77 else None) for n in range(200)]),
    Frequencies([Tally(f"outcome {n}", 10, 5, 5, bad=n == 150) for n in range(200)]),
]  # fmt: skip
EMPTY = [
    Table([], []),
    Grid([]),
    Grid([""]),
    Tree(Node("")),
    Diagram([]),
    Curve([]),
    Frequencies([]),
]
EXTREME = [
    Curve(
        [Series("huge", [(0, -1.7e308), (1e-300, 10**400), (2e-300, math.nan), (5e-324, 1e308)])]
    ),
    Curve([Series("near", [(1e15, 1), (1e15 + 1, 1 + 2e-16)])]),
    Curve([Series("equal", [(0, 7)] * 3)], points=[Point(0, 7, n) for n in range(8)]),
    Curve([Series("infinite", [(-math.inf, math.inf), (math.inf, -math.inf)])]),
]


def test_figures_read_back_equal_from_the_result_file():
    result = result_of(*with_text(MARKUP), *LARGE, *EMPTY, *EXTREME)
    assert from_json(to_json(result)) == result
    assert b'[1e-300,"inf"]' in to_json(result)


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda: Cell(1, "red"), "'red' is not a mark"),
        (lambda: Grid([], legend={"pruned": "x"}), "'pruned' is not a mark"),
        (lambda: Node("MAX", [3, 12]), "only Node objects, but it has 3"),
        (lambda: Diagram([("A", "B")]), "only Edge objects"),
        (lambda: chain(101), "at most 100 levels"),
    ],
)
def test_a_figure_that_is_built_wrongly_fails_at_once(build, message):
    with pytest.raises((TypeError, ValueError), match=message):
        build()


def test_a_report_without_a_figure_does_not_import_rich():
    code = "import sys, grader.reports.terminal; sys.exit('rich' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_columns_are_aligned_by_their_width_on_the_screen():
    rows = [["中文", "1", "[b]x"], ["e\u0301", "100", ":smile:"], ["abc"]]
    assert aligned(rows, right=[1]) == ["中文    1  [b]x", "e\u0301     100  :smile:", "abc"]


def test_a_failure_shows_its_table():
    table = Table(["Call", "Yours"], [["f(1)", 10], ["f(2)", Cell(0.5, "wrong")]], caption="Calls")
    assert explain(result_of(table).cases[0]).splitlines()[:6] == [
        "  Calls",
        "  Call    Yours",
        "  ----  -------",
        "  f(1)       10",
        "  f(2)  >>0.5<<",
        "  Key: >>x<< where it goes wrong",
    ]


def test_a_tree_in_the_terminal():
    left = Node("MIN", [Node(3, mark="chosen"), Node(6, mark="muted")], edge="a")
    tree = Tree(Node("MAX", [left, Node(2, edge="b")], note="value 3"), legend={"muted": "pruned"})
    assert draw_figure(tree) == [
        "MAX  value 3",
        "+-- a: MIN",
        "|   +-- *3*",
        "|   `-- (6)",
        "`-- b: 2",
        "Key: *x* chosen; (x) pruned",
    ]


def test_a_grid_and_a_diagram_in_the_terminal():
    maze = Grid(["%%%", ["%", "P", Cell(" ", "wrong")]], "%", "bottom", legend={"wrong": ""})
    assert draw_figure(maze) == ["1 #########", "0 ### P > <", "   0  1  2"]
    diagram = Diagram([Edge("S", "A", 1), Edge("S", "B")], [Vertex("B", "h=2"), Vertex("C")])
    assert draw_figure(diagram) == ["S         -- 1 --> A", "          ----> B", "B  h=2", "C"]


def test_a_curve_puts_each_value_at_its_tick():
    values = [(0, 1e-9), (1, 3e-9), (2, math.inf), (3, math.nan)]
    *plot, rule, labels, name, point = draw_figure(
        Curve([Series("yours", values)], points=[Point(1, 3e-9, "too high", "wrong")])
    )
    dots = {line.split()[0]: (line[-1], len(line) - 1) for line in plot if line[-1] in "*A"}
    columns = [labels.index(x) for x in "012"]
    assert dots == {"1e-9": ("*", columns[0]), "3e-9": ("A", columns[1]), "inf": ("*", columns[2])}
    assert {rule[column] for column in columns} == {"+"}
    assert (name, point) == ("* yours", ">>A<< too high at (1, 3e-09)")


@pytest.mark.parametrize("figure", LARGE, ids=lambda figure: type(figure).__name__)
def test_a_large_figure_is_cut_around_its_fault_and_says_so(figure):
    lines = [line for line in draw_figure(figure) if not line.startswith("Key")]
    assert len(lines) <= 76
    assert max(map(len, lines)) <= 76
    assert any(">>" in line or ">X<" in line for line in lines)
    assert any(line.startswith("(") and "shown" in line for line in lines)


@given(st.text(), st.sampled_from([1, 50]))
def test_any_text_is_harmless_and_fits(text, times):
    for figure in with_text(text * times):
        for line in draw_figure(figure):
            assert line.isprintable()
            assert cell_len(line) <= 76


@given(st.lists(st.tuples(st.floats(), st.floats()), max_size=5))
def test_any_numbers_are_plotted(values):
    lines = draw_figure(Curve([Series("", values)]))
    known = [pair for pair in values if not any(map(math.isnan, pair))]
    assert bool(known) <= "".join(lines).count("*") <= len(known)
    assert all(len(line) <= 76 and line.isascii() and "..." not in line for line in lines)


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    path = tmp_path_factory.mktemp("figures") / "page.html"
    maze = Grid([["."] * 39 + [Cell("X", "wrong")]] * 12, origin="top", caption="wide")
    texts = [*with_text(MARKUP), *with_text("Wide 中文 words " * 9)]
    figures = [Tree(game(5, "RRLRL"), caption="game"), maze, *texts, *EXTREME, *EMPTY, LARGE[2]]
    path.write_bytes(to_html(result_of(*figures)))
    return path.as_uri()


def boxes(locator):
    return locator.evaluate_all("all => all.map(one => one.getBoundingClientRect().toJSON())")


def overlap(a, b):
    across = min(a["right"], b["right"]) - max(a["left"], b["left"])
    return min(across, min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])) > 1


def inside(box, frame):
    before = all(box[side] >= frame[side] - 1 for side in ("left", "top"))
    return before and all(box[side] <= frame[side] + 1 for side in ("right", "bottom"))


def assert_readable(tab, page, width):
    """No text is clipped, covered or tiny."""
    tab.set_viewport_size({"width": width, "height": 900})
    tab.goto(page)
    assert tab.evaluate("document.documentElement.scrollWidth") == width
    pictures = tab.eval_on_selector_all(".stage > svg", PICTURES)
    assert len(pictures) == 16
    for words, frame, *found in pictures:
        texts = [box for box in found if box["width"]]
        assert all(inside(box, frame) and box["height"] >= 9 for box in texts), words
        assert not any(overlap(*pair) for pair in combinations(texts, 2)), words


def test_a_phone_shows_all_text_and_the_fault_without_scrolling_sideways(tab, page):
    assert_readable(tab, page, 375)
    for stage in tab.locator(".stage").all()[:2]:
        assert inside(boxes(stage.locator(".mark-wrong .outer"))[0], boxes(stage)[0])


def test_a_desktop_shows_all_text_as_text_and_marks_the_fault(tab, page):
    assert_readable(tab, page, 1100)
    tree = tab.locator(".drawing").first
    assert tree.locator(".node").count() == 63
    assert tree.locator(".mark-wrong .name").all_text_contents() == ["✗ RRLRL"]
    assert tab.locator("u").count() == 0
    for figure in tab.locator(".drawing").all()[2:8]:
        shown = figure.locator("td, tbody th, text, .axis-title").all_text_contents()
        assert any("</script><u>[red]\\x1b" in text for text in shown)
    assert " ✗ RLRLRLRLR " in tab.locator(".body > pre mark").all_text_contents()
