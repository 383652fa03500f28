"""An output folder belongs to one assignment and one run, and nothing in it is ever lost."""

import json
import shutil
import subprocess
import sys
import time

import pytest
from batch_support import HALF, SOLVED, Class, table
from runner.test_confinement import OLD_KERNEL
from support import DETOUR, Run, invoke, small_course, write

CORRUPT = b"PK"
"""A zip that gets a row and feedback without running any code."""


def everything(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def replaced(room):
    folder = room.out / "history" / "replaced"
    return {path.relative_to(folder).as_posix(): data for path, data in everything(folder).items()}


@pytest.mark.parametrize("name", ["summary.txt", "feedback/a.txt", "results/a.json", "grades.csv"])
def test_a_folder_of_the_instructors_own_is_refused(room, name):
    room.hand_in({"a.zip": CORRUPT})
    before = everything(write(room.out, {name: "My own notes."}))
    assert "would be overwritten" in room.run(status=2).err
    assert everything(room.out) == before


def test_a_folder_with_unrelated_files_will_do(room):
    room.hand_in({"a.zip": CORRUPT})
    write(room.out, {"notes.txt": "Mine."})
    room.run()
    room.run()
    assert (room.out / "notes.txt").read_text() == "Mine."
    assert replaced(room) == {}


@pytest.mark.parametrize("record_is_lost", [False, True])
def test_a_file_that_someone_changed_is_moved_to_history(room, record_is_lost):
    room.hand_in({"a.zip": CORRUPT, "b.zip": CORRUPT})
    room.run()
    names = ["summary.txt", "feedback/a.txt", "feedback/b.html", "staff/b.staff.html"]
    for number in (1, 2):
        write(room.out, dict.fromkeys(names, f"Edit {number}."))
        if record_is_lost:
            (room.out / ".written").unlink()
            (room.out / "history/ledger.json").unlink()
        if number == 2:
            (room.input / "b.zip").unlink()
        done = room.run()
        assert record_is_lost or "feedback/a.txt" in done.out.partition("Someone had changed")[2]
        for name in names:
            assert replaced(room)[f"{number}/{name}"] == f"Edit {number}.".encode()
    assert "Score: 0" in room.feedback("a")
    assert not list(room.out.glob("feedback/b.*"))


def test_an_edited_result_is_graded_again(room):
    room.hand_in({"a/search.py": HALF})
    room.run()
    result = room.result("a")
    result["questions"][0]["score"] = 1
    write(room.out, {"results/a.json": json.dumps(result)})
    room.run()
    assert room.column() == {"a": "1"}
    assert json.loads(replaced(room)["1/results/a.json"]) == result


def test_another_assignment_is_refused_and_a_moved_one_is_not(room):
    room.hand_in({"a/search.py": HALF})
    room.run("--policy", room.file("p.yaml", "overrides: {a: {score: 2, reason: Appeal.}}"))
    before = everything(room.out)
    original = room.course
    others = [
        small_course(room.folder / "titled", settings="title: Second assignment"),
        small_course(room.folder / "functions", {"ucs/a": DETOUR, "bfs/a": DETOUR}),
        small_course(room.folder / "ids", {"dfs/a": DETOUR.replace("ucs", "dfs")}),
    ]
    for room.course in others:
        assert "another assignment" in room.run(status=2).err
    room.course = shutil.move(original, room.folder / "moved")
    shutil.copytree(others[-1], original)
    assert "another assignment" in invoke("batch", room.out).err
    assert everything(room.out) == before
    assert "kept 1 earlier" in room.run().out
    room.course = others[0]
    assert "kept 1 earlier" in room.run("--forget", "course").out


def test_a_second_run_is_refused_and_a_killed_one_leaves_no_lock(room, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(room.folder))  # A killed run cannot clear its own.
    room.hand_in({"a/search.py": room.waiting(SOLVED)})
    room.hold()
    command = [sys.executable, "-m", "grader", *map(str, room.arguments("--timeout", 100))]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as first:
        try:
            while not (room.out / "settings.json").exists():
                assert first.poll() is None
                time.sleep(0.02)
            assert "Another batch is running" in room.run(status=2).err
        finally:
            first.kill()
    room.release()
    assert invoke("batch", room.out).status == 0
    assert room.column() == {"a": "2"}


@pytest.mark.parametrize("roster", [False, True])
def test_a_download_of_only_the_late_work_stops(room, roster):
    room.hand_in({f"{id}/search.py": SOLVED for id in "ab"})
    flags = ["--roster", room.file("roster.csv", "id\na\nb\nc\n")] * roster
    room.run(*flags)
    before = everything(room.out)
    for name, late in (("new", "c"), ("again", "b")):
        room.input = write(room.folder / name, {f"{late}/search.py": SOLVED})
        assert "lacks the work of a" in room.run(status=2).err
    assert everything(room.out) == before
    room.run("--forget", "submissions")
    assert room.column().get("a", "0") == "0"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("a_1_901_search.py", "a_1_902_search-1.py"),
        ("H_1_attempt_2026-10-02-09-00-00_search.py", "H_1_attempt_2026-10-03-09-00-00_search.py"),
    ],
)
def test_an_older_download_does_not_replace_newer_work(room, old, new):
    room.hand_in({new: SOLVED})
    room.run()
    room.input = write(room.folder / "older", {old: HALF})
    for _ in range(2):
        assert "graded a later upload" in room.run(status=4).out
    room.run("--forget", "submissions")
    room.run()
    assert room.column() == {"1": "1"}


def test_a_policy_that_was_edited_for_the_next_assignment_stops_a_regrade(room, tmp_path):
    rules = "time_zone: UTC\nlate_penalty: {percent: 50}\ndeadline: "
    room.hand_in({"H_a_attempt_2026-10-05-09-00-00_search.py": SOLVED})
    room.run("--policy", room.file("policy.yaml", rules + "2026-10-03"))
    policy = room.file("policy.yaml", rules + "2026-10-04")
    room.run()
    following = Class(tmp_path, small_course(tmp_path / "next"))
    following.out = tmp_path / "hw2"
    room.file("policy.yaml", rules + "2026-10-18")
    following.run("--policy", policy)
    said = room.run(status=2).err
    assert "also the policy of hw2" in said
    assert "2026-10-04 23:59" in said
    room.file("policy.yaml", rules + "2026-10-18\nslip_days: {each: 3, spent: out/grades.csv}")
    assert "a policy of its own" in room.run(status=2).err
    room.run("--policy", room.file("own.yaml", rules + "2026-10-04"))
    assert room.column() == {"a": "1"}


def test_one_students_vanished_work_holds_their_score_until_it_is_settled(room):
    room.hand_in({f"{id}/search.py": SOLVED for id in "abc"})
    room.run("--roster", room.file("roster.csv", "id,name\na,Student A\nb,B\nc,C\n"))
    assert "2 / 2" in room.feedback("a")
    shutil.rmtree(room.input / "a")
    for _ in range(2):
        done = room.run(status=4)
        cells = [room.rows["a"][key] for key in ("status", "score", "raw_score", "ucs")]
        assert cells == ["held", "", "", ""]
    assert room.column()["b"] == "2"
    assert not list(room.out.glob("feedback/a.*"))

    lines = (room.out / "summary.txt").read_text().splitlines()
    assert lines[0].startswith("Held")
    assert lines[1] == "  a: An earlier run graded work that this download lacks."
    assert "--forget submissions" in lines[2]
    assert lines[2] in done.out
    assert json.loads((room.out / "summary.json").read_bytes())["held"][0]["ids"] == ["a"]
    page = (room.out / "summary.html").read_text("utf-8")
    assert page.index("--forget submissions") < page.index('class="tiles"')
    assert "feedback/a.html" not in page + (room.out / "staff/a.staff.html").read_text("utf-8")

    room.run("--forget", "submissions")
    assert {row["cause"] for row in table(room.out / "changes.csv")} == {"hold settled"}
    assert "Held" not in room.run().out
    assert (room.rows["a"]["status"], room.rows["a"]["score"]) == ("missing", "0")


def test_the_line_that_a_hold_names_settles_it(room):
    room.hand_in({"007/one/search.py": SOLVED, "007/two/search.py": HALF})
    fix = room.run(status=4).out.partition("add to the policy: ")[2].splitlines()[0]
    room.run("--policy", room.file("p.yaml", fix.replace("POINTS", "1.5")))
    assert room.column() == {"007": "1.5"}


@pytest.mark.parametrize("name", ["search.py", "sorting.py"])
def test_a_class_that_handed_in_another_assignment_gets_no_zeros(room, name):
    room.hand_in({f"{id}/{name}": "def sort(items): pass" for id in "abcde"})
    assert "another course" in room.run(status=2).err
    assert [path.name for path in room.written()] == ["settings.json"]


def test_a_full_temporary_disk_gives_regrade_and_is_not_kept(room, monkeypatch):
    def full(**options):
        raise OSError(28, "No space left on device")

    room.hand_in({"a/search.py": SOLVED})
    with monkeypatch.context() as patch:
        patch.setattr("grader.classroom.running.local.TemporaryDirectory", full)
        assert "No space left" in room.run(status=3).out
    assert (room.rows["a"]["status"], room.rows["a"]["score"]) == ("regrade", "")
    room.run()
    assert room.column() == {"a": "2"}


def test_a_missing_library_stops_the_run(tmp_path):
    course = small_course(tmp_path / "course", settings="requirements: [not-installed-here]")
    room = Class(tmp_path, course)
    room.hand_in({"a/search.py": SOLVED})
    assert "not installed" in room.run(status=2).err
    assert not room.out.exists()


@pytest.mark.skipif(sys.platform != "linux", reason="It imitates an old Linux.")
def test_a_system_that_cannot_confine_is_refused_unless_the_instructor_says_so(room):
    def on_old_kernel(*arguments):
        command = [sys.executable, "-c", OLD_KERNEL, *map(str, arguments)]
        done = subprocess.run(command, capture_output=True, text=True)
        return Run(done.returncode, done.stdout, done.stderr)

    room.command = on_old_kernel
    room.hand_in({"a/search.py": SOLVED})
    error = room.run(status=2).err
    assert "landlock, seccomp" in error
    assert "--unconfined" in error
    assert not room.out.exists()
    assert "ran without: landlock, seccomp" in room.run("--unconfined").out
    assert "--unconfined" in room.run().out
    assert room.column() == {"a": "2"}
    room.run("--require-confinement", status=2)
    room.file("out/settings.json", '{"require_confinement": true}')
    room.run(status=2)
