"""`grader similarity`, on a course about numbers, with programs that are drawn at random."""

import os
import re
import subprocess
import sys
from itertools import combinations
from random import Random

import pytest
from batch_support import table, zipped
from support import ROOT, invoke, run, write

from grader.publish.handout.program import grader_files, requirements

STUB = "def total(a, b):\n    raise NotImplementedError\n"
COURSE = {
    "course.yaml": "title: Numbers\nquestions:\n  - {id: total, points: 1}\n",
    "total/one.yaml": "kind: function\nfunction: numbers_.total\ninputs:\n  - [1, 2]\n",
    "student/numbers_.py": STUB,
}
MARKUP = "<img src=x onerror=alert(1)>"


def program(seed, name="total", lines=20):
    rng = Random(seed)

    def term():
        return f"{rng.choice('abc')} {rng.choice('+-*%')} {rng.randrange(50)}"

    body = [f"    c = max({term()}, {term()}) + c\n" for _ in range(lines)]
    return f"def {name}(a, b):\n    c = 0\n{''.join(body)}    return c\n"


def disguised(code, seed=0):
    code = re.sub(r"\b[abc]\b", lambda name: f"{name[0]}_{seed}", code)
    code = re.sub(r"= (max.*)", r"= (\1)  # Mine.\n    unused = 7\n    if False: total(1, 2)", code)
    return program(code, "spare", 40) + code.replace("):\n", ') -> int:\n    "Sum."\n', 1)


def honest(size):
    return {f"s{n:02}": program(n) for n in range(size)}


def compare(folder, programs, *more, files=(), **options):
    write(folder / "course", {**COURSE, "reference/numbers_.py": program("reference")})
    write(folder / "in", {f"{id}/numbers_.py": code for id, code in programs.items()} | dict(files))
    out, course = folder / "out", folder / "course"
    command = run if options else invoke
    done = command("similarity", folder / "in", "--out", out, "--course", course, *more, **options)
    assert done.status == 0, done
    rows = table(out / "similarity.csv")
    assert [row["rank"] for row in rows] == [str(n + 1) for n in range(len(rows))]
    return {(row["id_a"], row["id_b"]): float(row["score"]) for row in rows}


def high(scores, least=50):
    return {pair for pair, score in scores.items() if score > least}


def page(folder):
    return (folder / "out" / "similarity.html").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def term(tmp_path_factory):
    folder = tmp_path_factory.mktemp("term")
    write(folder / "2024", {"old/numbers_.py": program("old"), "older/numbers_.py": program("old")})
    programs = honest(8) | {
        "=copy&amp;": disguised(program(0)).replace("Mine.", f"</mark>{MARKUP}{'long' * 60}"),
        "python2": program(1).replace("    return", "    print 'done'\n    return"),
        "broken": program(2).replace("total(a, b):", "total(a, b)"),
        "utf16": program(3).replace("\n", "\r\n").encode("utf-16"),
        "helped": "from .extra import work\n\ndef total(a, b):\n    return work(a, b)\n",
        "model": disguised(program("reference")),
        "recycled": disguised(program("old")),
        "blank": STUB,
        "blank too": STUB,
        "huge": program(5) + "#" * 600_000,
    }
    files = {"helped/extra.py": program(4, "work"), "essay.zip": zipped({"essay.txt": "No code."})}

    def scores(seed):
        more = ("--past", folder / "2024")
        return compare(folder, programs, *more, files=files, env={"PYTHONHASHSEED": seed})

    return folder, scores("1"), scores


def test_copies_and_nothing_else_score_high(term):
    _, scores, _ = term
    assert high(scores, 90) == high(scores, 20)
    assert high(scores) == {
        ("'=copy&amp;", "s00"),
        ("python2", "s01"),
        ("broken", "s02"),
        ("s03", "utf16"),
        ("helped", "s04"),
        ("model", "reference"),
        ("recycled", "past/2024/old"),
        ("recycled", "past/2024/older"),
    }
    assert list(scores.values()) == sorted(scores.values(), reverse=True)


def test_whoever_is_not_compared_is_named(term):
    assert re.findall(r"(\w+) was not compared", page(term[0])) == ["essay", "huge"]


def test_the_hash_seed_changes_nothing(term):
    folder, scores, again = term
    before = page(folder)
    assert list(again("2").items()) == list(scores.items())
    assert page(folder) == before


def test_the_page_sets_own_text_side_by_side_and_fits_a_phone(tab, term):
    address = (term[0] / "out" / "similarity.html").as_uri()
    tab.goto(address)
    assert "no proof" in tab.inner_text(".advice")
    pair = tab.locator(".pair", has_text="=copy&amp;").first
    assert tab.locator(".pair[open]").count() == 0
    pair.locator("summary").click()
    pair.locator(".sides").first.wait_for()
    left, right = pair.locator(".sides").first.locator("figure").all()
    assert left.bounding_box()["y"] == right.bounding_box()["y"]
    assert MARKUP in left.locator("mark").nth(2).inner_text()
    assert right.locator('mark[data-n="3"]').inner_text() == program(0).split("\n")[2]
    tab.set_viewport_size({"width": 360, "height": 700})
    assert tab.evaluate("document.documentElement.scrollWidth") <= 360
    assert tab.locator("img").count() == 0
    assert tab.requested == [address]


def test_a_pair_is_found_by_its_roster_name_and_shown_whole(tab, tmp_path):
    many = "".join(program(n, f"part{n}", 3) for n in range(45)) + program("own")
    roster = write(tmp_path, {"roster.csv": "id,name\na,Student Ø\nb,Student B\nc,Student C\n"})
    copies = {"a": many, "b": many, "c": many}
    compare(tmp_path, honest(4) | copies, "--roster", roster / "roster.csv")
    assert page(tmp_path).count("def part44(") == 3  # Once for each student, not for each pair.
    tab.goto((tmp_path / "out" / "similarity.html").as_uri())
    tab.fill("#search", "student o")
    assert tab.locator(".pair:visible", has_text="Student Ø").count() >= 2
    assert tab.locator(".pair:visible", has_not_text="Student Ø").count() == 0
    tab.click("#pair-1 summary")
    tab.locator("#pair-1 .sides").first.wait_for()
    assert tab.locator("#pair-1 .sides").count() == 46


@pytest.mark.parametrize("others", [0, 3])
def test_a_copy_that_ten_share_is_not_taken_for_common_code(tmp_path, others):
    ring = {f"r{n}": disguised(program("ring"), n) for n in range(10)}
    scores = compare(tmp_path, honest(others) | ring)
    assert high(scores) == set(combinations(ring, 2))


def test_two_unknown_versions_of_the_starter_rank_below_a_copy(tmp_path):
    old, new = program("given", "given", 60), program("given anew", "given", 60)
    programs = {id: (new if id < "s02" else old) + code for id, code in honest(8).items()}
    scores = compare(tmp_path, programs | {"copy": old + disguised(program(7))})
    assert high(scores) == {("copy", "s07")}


def test_a_starter_is_discounted_in_a_class_of_two(tmp_path):
    given = program("given", "given", 60)
    programs = {
        id: given + code.replace("c = 0", "c = given(a, b)") for id, code in honest(2).items()
    }
    assert high(compare(tmp_path, programs)) == {("s00", "s01")}
    assert "--starter" in page(tmp_path)
    starter = write(tmp_path / "starter", {"numbers_.py": given + STUB})
    assert high(compare(tmp_path, programs, "--starter", starter), 10) == set()


@pytest.mark.skipif(os.name == "nt", reason="Links need a privilege on Windows.")
def test_a_starter_and_a_past_solution_may_be_named_by_links(tmp_path):
    for name, code in {"starter": STUB, "old": program(0)}.items():
        (tmp_path / name).symlink_to(write(tmp_path / f"{name}_files", {"numbers_.py": code}))
    scores = compare(
        tmp_path, honest(3), "--starter", tmp_path / "starter", "--past", tmp_path / "old"
    )
    assert high(scores) == {("s00", "past/old_files")}


def test_a_gradescope_group_is_not_a_pair(tmp_path):
    files = {
        "submission_1/numbers_.py": program(1),
        "submission_2/numbers_.py": disguised(program(1)),
        "submission_metadata.yml": "submission_1:\n  :submitters: [{sid: a}, {sid: b}]\n"
        "submission_2:\n  :submitters: [{sid: c}]\n",
    }
    assert high(compare(tmp_path, {}, files=files)) == {("a", "c"), ("b", "c")}


@pytest.mark.parametrize(
    ("flag", "text"), [("--policy", "groups: [[a, b]]"), ("--roster", "id,team\na,X\nb,X\nc,Y\n")]
)
def test_a_listed_group_is_not_a_pair(tmp_path, flag, text):
    file = write(tmp_path, {"groups": text}) / "groups"
    scores = compare(tmp_path, dict.fromkeys("abc", program(1)), flag, file)
    assert high(scores) == {("a", "c"), ("b", "c")}


def test_a_copy_of_the_installed_reference_is_first(tmp_path):
    for name in ("reference", "student"):
        files = {path.name: path.read_bytes() for path in (ROOT / name).glob("*.py")}
        write(tmp_path / "in" / f"like_{name}", files)
    assert invoke("similarity", tmp_path / "in", "--out", tmp_path / "out").status == 0
    assert table(tmp_path / "out" / "similarity.csv") == [
        {"rank": "1", "id_a": "like_reference", "id_b": "reference", "score": "100.0"}
    ]


def test_without_the_extra_it_says_how_to_install_it(tmp_path):
    code = "import sys; sys.modules['compare50'] = None; from grader.cli import main; main()"
    command = [sys.executable, "-c", code, "similarity", tmp_path, "--out", tmp_path / "out"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 2
    assert 'pip install -e ".[similarity]"' in done.stderr


def test_a_handout_neither_needs_nor_imports_the_engine():
    assert not [line for line in requirements() if "compare50" in line]
    importing = re.compile(rb"(from|import) compare50")
    assert not [name for name, code in grader_files().items() if importing.search(code)]


def test_a_partner_who_is_not_on_the_roster_does_not_stop_it(tmp_path):
    write(tmp_path, {"roster": "id\na\nb\n", "policy": "groups: [[a, 4822]]"})
    flags = ["--roster", tmp_path / "roster", "--policy", tmp_path / "policy"]
    assert high(compare(tmp_path, dict.fromkeys("ab", program(1)), *flags)) == {("a", "b")}
