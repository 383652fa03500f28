"""Cases, courses and layouts as people save and mistype them."""

import subprocess
import sys

import pytest
from support import DETOUR, ROOT, invoke, small_course, write

from grader.assignment import grade, open_course
from grader.course.errors import CourseError
from grader.grading.selection import select

MAZE = "%%%%%\n%P .%\n%%%%%\n"
ON_MAZE = "kind: search\nalgorithm: ucs\nlayout: room\n"
BOMB = "a0: &a0 [x, x, x, x, x, x, x, x, x, x]\n" + "".join(
    f"a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 10)}]\n" for n in range(9)
)


def load(folder, case=DETOUR, layout=MAZE):
    write(folder, {"layouts/room.lay": layout if isinstance(layout, bytes) else layout.encode()})
    text = case if isinstance(case, bytes) else case.encode()
    [part] = select(open_course(small_course(folder / "cases", {"ucs/one": text})))
    return part.items[0].case


BAD_CASES = {
    "unknown key": (DETOUR + "hnit: x", "line 11: Unknown key 'hnit'. Did you mean 'hint'?"),
    "duplicate key": (DETOUR + "kind: search", "line 11: Duplicate key 'kind', first on line 1"),
    "undefined goal": (DETOUR.replace("[G]", "[Z]"), "line 5: Undefined node 'Z'"),
    "undefined end": (DETOUR + "  nodes: [S, B, G]", "line 8: Undefined node 'A'"),
    "negative cost": (
        DETOUR.replace("A, 1", "A, -1"),
        "line 8: `cost` is '-1'. Write a number that is not negative",
    ),
    "nan cost": (DETOUR.replace("A, 1", "A, nan"), "line 8: `cost` is 'nan'"),
    "short edge": (DETOUR.replace("S, A, 1", "S"), "line 8: Write `edges` as lists like"),
    "same action": (
        DETOUR.replace(", 3]", ", 3, go]").replace("A, 1]", "A, 1, go]"),
        "line 8: 'S' has two actions",
    ),
    "partial heuristic": (
        DETOUR + "  heuristic: {S: 0}",
        "line 11: The heuristic has no value for 'B'",
    ),
    "inadmissible": (
        DETOUR.replace("ucs", "astar") + "  heuristic: {S: 4, A: 0, B: 0, G: 0}",
        "overestimates at S",
    ),
    "idle key": (DETOUR + "heuristic: manhattan", "line 11: `heuristic` has no effect"),
    "no kind": ("", "has no `kind`"),
    "unknown kind": ("kind: serch", "Did you mean 'search'?"),
    "not yaml": (DETOUR + "\thint: x", "line 11: This is not valid YAML"),
    "not text": (b"kind: \xe9\xff", "Save it as UTF-8"),
    "two documents": (DETOUR + "---\n" + DETOUR, "second document"),
    "no layout": (ON_MAZE.replace("room", "rom"), "line 3: There is no layout 'rom'"),
    "deep": ("kind: " + "[" * 100_000, "nesting is too deep"),
    "aliases": (BOMB, "aliases expanded"),
    "own alias": ("a: &a [*a]", "Define each &name"),
    "no anchor": (DETOUR + "hint: *a", "line 11: Define each &name"),
    "anchor twice": ("a: &a 1\nb: &a 2", "line 2: This &name is defined twice"),
    "deep block": ("- " * 100_000, "nesting is too deep"),
    "in a mapping": (
        DETOUR + "  heuristic:\n    S: 0\n    A: -1\n    B: -2\n    G: 0",
        "line 13: `A` is '-1'. Write a number that is not negative",
    ),
    "long edge": (DETOUR.replace("S, A, 1", "S, A, 1, go, on"), "line 8: Write `edges` as"),
    "no such choice": (DETOUR.replace("algorithm: ucs", "ALGORITHM: usc"), "line 2: `ALGORITHM`"),
    "half": (DETOUR + "max_expansions: 1.5", "line 11: `max_expansions` is '1.5'. Write a whole"),
    "large": ("#" * 5_000_001, "too large"),
}


def test_pyyaml_without_libyaml_reads_and_refuses_the_same(tmp_path):
    names = ["duplicate key", "not yaml", "two documents", "deep block", "aliases", "no anchor"]
    write(tmp_path, {"good": DETOUR, **{name: BAD_CASES[name][0] for name in names}})
    code = """if True:
        import pathlib, sys
        sys.modules["yaml._yaml"] = None
        import yaml
        from grader.course.document import CourseError, Document
        assert not yaml.__with_libyaml__
        for name in sys.argv[1:]:
            try:
                print(Document(pathlib.Path(name)).line(("graph", "edges", 1)))
            except CourseError as error:
                print(error)
    """
    command = [sys.executable, "-c", code, "good", *names]
    good, *errors = subprocess.check_output(command, cwd=tmp_path, text=True).splitlines()
    assert good == "8"
    for name, error in zip(names, errors, strict=True):
        assert BAD_CASES[name][1] in error


@pytest.mark.parametrize("name", BAD_CASES)
def test_a_bad_case_names_the_file_the_place_and_the_fix(tmp_path, name):
    text, words = BAD_CASES[name]
    with pytest.raises(CourseError) as error:
        load(tmp_path, text)
    assert "one.yaml" in str(error.value)
    assert words in str(error.value)


@pytest.mark.parametrize(
    ("layout", "words"),
    [
        ("\n%%%%%\n%P.%\n%%%%%", "line 3: The maze is ragged"),
        (MAZE.replace("P", " "), "line 1: There is no Pacman"),
        (MAZE.replace(" ", "P"), "line 2: There is a second Pacman"),
        (MAZE.replace(" ", "#"), "line 2: Column 3 holds '#'"),
        ("%%%%%\n%P. .\n%%%%%", "line 2: The outer wall has a gap"),
        ("%" * 501, "too large"),
        ("", "empty"),
    ],
    ids=range(7),
)
def test_a_bad_layout_names_its_own_file(tmp_path, layout, words):
    with pytest.raises(CourseError) as error:
        load(tmp_path, ON_MAZE, layout)
    assert "room.lay" in str(error.value)
    assert words in str(error.value)


@pytest.mark.parametrize(
    ("course", "words"),
    [
        ("questions:\n- {id: ucs, points: 1}\n- {id: ucs, points: 1}", "line 3: Two questions"),
        ("questions:\n- {id: dfs, points: 1}", "line 2: There are no cases at 'dfs'"),
        ("questions:\n- {id: ucs}", "has no `points`"),
        ("version: 2\nquestions:\n- {id: ucs, points: 1}", "line 1: `version` cannot be '2'"),
        ("limits: {seconds: 0}\nquestions:\n- {id: ucs, points: 1}", "above 0"),
        (
            "questions:\n- {id: ucs, points: 1}",
            "line 2: 'ucs' is worth 1 points, but its cases add up to 2",
        ),
    ],
    ids=range(6),
)
def test_a_bad_course_exits_2(tmp_path, course, words):
    write(tmp_path, {"course.yaml": course, "ucs/one.yaml": DETOUR + "points: 2"})
    done = invoke("grade", ROOT / "reference", "--course", tmp_path)
    assert (done.status, done.out) == (2, "")
    assert "course.yaml" in done.err and words in done.err


SAVED = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "trailing spaces": lambda text: text.replace("\n", "  \n").encode(),
    "blank lines": lambda text: f"\n \n{text}\n\n".encode(),
    "no last newline": lambda text: text.rstrip().encode(),
}


@pytest.mark.parametrize("form", SAVED)
def test_how_a_file_is_saved_changes_nothing(tmp_path, form):
    drawn = ON_MAZE.replace("room", "|\n  " + MAZE.replace("\n", "\n  "))
    for n, case in enumerate((DETOUR, ON_MAZE, drawn)):
        clean = load(tmp_path / f"clean{n}", case)
        assert load(tmp_path / f"saved{n}", SAVED[form](case), SAVED[form](MAZE)) == clean


def test_letter_case_and_loose_numbers_change_nothing(tmp_path):
    loose = DETOUR.replace("kind: search", "Kind: Search").replace("ucs", "UCS")
    loose = loose.replace("[G]", "G").replace("3]", "+3.]") + "hint:\nhidden: No"
    assert load(tmp_path / "a", loose) == load(tmp_path / "b")


def test_names_stay_names(tmp_path):
    text = DETOUR.replace("S", "no").replace("A", "010").replace("B", "1e3").replace("G", "東京")
    assert load(tmp_path, text).graph.nodes == ("no", "1e3", "010", "東京")
    assert grade(ROOT / "reference", open_course(tmp_path / "cases")).score == 1


@pytest.mark.parametrize("name", ["hidden/more.yaml", "more.yaml.txt"])
def test_a_case_that_would_not_be_read_is_named(tmp_path, name):
    course = small_course(tmp_path)
    write(tmp_path / "ucs", {"_drafts/old.yaml": "?", "pictures/graph.png": "?"})
    assert len(open_course(course).files["ucs"]) == 1
    write(tmp_path / "ucs", {name: DETOUR})
    with pytest.raises(CourseError, match=f"'ucs/{name}' would not be read"):
        open_course(course)


def test_a_listed_subfolder_is_read(tmp_path):
    write(tmp_path, {"ucs/one.yaml": DETOUR, "ucs/more/two.yaml": DETOUR})
    write(tmp_path, {"course.yaml": "questions: [{id: ucs, points: 1, cases: [ucs, ucs/more]}]"})
    assert [case.id for case in open_course(tmp_path).files["ucs"]] == ["ucs/one", "ucs/two"]
