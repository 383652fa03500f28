"""A second run into the same folder loses nothing."""

import shutil

import pytest
from batch_support import HALF, SOLVED, STUB, Class, table
from support import DETOUR, invoke, small_course, write

EASY = DETOUR.replace("B, 3", "B, 1")
"""HALF passes this as a case of ucs."""
SHEET = "Student,ID,SIS Login ID,Section,Project (1)\nPoints Possible,,,,50\nStudent A,1,a,,\n"
LATE = "HW_a_attempt_2026-10-06-09-00-00_search.py"
POLICY = "deadline: 2026-10-04 23:59\ntime_zone: UTC\nlate_penalty: {percent: 30}\n"


def to_look_at(done):
    return done.out.partition("To look at")[2]


def sheet(room):
    return ["--canvas", room.file("export.csv", SHEET), "--column", "Project"]


def entered(room):
    return table(room.out / "canvas.csv")[-1]["Project (1)"]


def test_naming_one_question_keeps_no_outdated_score_of_another(room):
    room.hand_in({"a/search.py": HALF, "changed/search.py": STUB})
    room.run(*sheet(room))
    room.hand_in({"changed/search.py": SOLVED, "new/search.py": SOLVED})
    write(room.course, {"ucs/detour.yaml": EASY})
    room.run("-q", "bfs")
    assert room.column() == {"a": "2", "changed": "2", "new": "2"}
    assert (set(room.column("max_score").values()), entered(room)) == ({"2"}, "50")
    assert "Only these questions had to be run: bfs." in room.run("-q", "bfs").out
    assert "Graded 0, and kept 3" in room.run().out


def test_a_part_of_the_course_goes_into_a_larger_column_only_as_told(room):
    room.hand_in({"a/search.py": HALF})
    assert "add --scale" in room.run("-q", "bfs", *sheet(room), status=2).err
    room.run("-q", "bfs", *sheet(room), "--no-scale")
    assert (room.rows["a"]["max_score"], entered(room)) == ("1", "1")
    first = room.result("a")["fingerprints"]
    room.run("-q", "ucs", "--forget", "scale")
    assert (room.rows["a"]["max_score"], entered(room)) == ("2", "25")
    assert room.result("a")["fingerprints"].items() > first.items()


@pytest.mark.parametrize("is_typed_again", [True, False])
def test_a_folder_keeps_to_its_part_of_the_course_until_told(room, is_typed_again):
    room.hand_in({"a/search.py": HALF})
    room.run("-q", "bfs")
    assert "-q bfs" in room.command("batch", room.out).out
    assert room.column("max_score") == {"a": "1"}
    if is_typed_again:
        room.run()
    else:
        room.command("batch", room.out, "--forget", "questions")
    assert room.column("max_score") == {"a": "2"}


def test_flags_that_are_left_out_are_the_folders_own_wherever_it_moves(tmp_path):
    room = Class(tmp_path / "term", small_course(tmp_path / "term/course"))
    room.hand_in({LATE: SOLVED})
    flags = ["--seed", 7, "--timeout", 9, "--policy", room.file("policy.yaml", POLICY)]
    room.run(*flags, "--roster", room.file("roster.csv", "id\na\nb\n"), *sheet(room))
    before = room.written()
    room = Class(shutil.move(room.folder, tmp_path / "moved\u00e9"), None)
    done = invoke("batch", "in", "--out", "out", cwd=room.folder)
    assert "Graded 0, and kept 1" in done.out
    for words in ("own settings: --course", "--seed 7 --timeout 9", "--policy", "--column Project"):
        assert words in done.out
    assert (room.written(), entered(room)) == (before, "35")
    for name in ("policy.yaml", "export.csv"):
        (room.folder / name).unlink()
    done = invoke("batch", room.input, "--out", room.out)
    assert (done.status, room.written()) == (2, before)
    assert "--forget policy" in done.err
    done = invoke("batch", room.input, "--out", room.out, "--forget", "policy")
    assert room.column() == {"a": "2", "b": "0"}
    assert (room.out / "history/replaced/1/canvas.csv").exists()
    assert not (room.out / "canvas.csv").exists()


def test_an_override_shows_no_penalty_and_is_flagged_once_overtaken(room):
    room.hand_in({LATE: HALF})
    policy = room.file("policy.yaml", POLICY + "overrides: {a: {score: 1.5, reason: Appeal.}}")
    assert not to_look_at(room.run("--policy", policy))
    assert [room.rows["a"][key] for key in ("penalty_percent", "days_late")] == ["0", "2"]
    assert not any(b"30% off" in data for data in room.written().values())
    write(room.course, {"ucs/detour.yaml": EASY})
    assert "now earns 2, more than this override" in to_look_at(room.run("-q", "ucs"))
    assert room.column() == {"a": "1.5"}


def test_code_that_gives_no_answer_is_listed_with_its_cause(tmp_path):
    secret = DETOUR.replace("ucs", "bfs").replace("B", "Sesame") + "hidden: true"
    cases = {"ucs/a": DETOUR, "bfs/a": DETOUR.replace("ucs", "bfs"), "bfs/b": secret}
    room = Class(tmp_path, small_course(tmp_path / "course", cases))
    leak = b"""
def breadth_first_search(problem, search=breadth_first_search):
    states = [state for state, _, _ in problem.successors("S")]
    return search(problem) if "B" in states else {}[states[0]]
"""
    work = {
        "syntax": (b"def f(:\n", "SyntaxError"),
        "imports": (b"import no_such_module\n", "no_such_module"),
        "asks": (b"input()\n", "input()"),
        "loops": (b"while True: pass\n", "Timed out"),
        "stubs": (STUB, "untouched"),
        "lacks": (SOLVED + b"\ndel uniform_cost_search\n", "does not define"),
        "leaks": (SOLVED + leak, "Sesame"),
    }
    room.hand_in({f"{id}/search.py": code for id, (code, _) in work.items()})
    room.hand_in({"wrong/search.py": HALF})
    lines = to_look_at(room.run("--timeout", 0.2)).splitlines()
    listed = dict(line.strip().split(" (graded): ") for line in lines if "(graded)" in line)
    assert listed.keys() == work.keys() - {"leaks"}  # A crash in one function is ordinary.
    for id, (_, cause) in work.items():
        assert id == "leaks" or cause in listed[id]
        assert cause in room.rows[id]["note"]
    assert room.rows["wrong"]["note"] == ""
    assert not any(b"Sesame" in path.read_bytes() for path in room.out.glob("feedback/*"))
