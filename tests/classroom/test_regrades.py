"""A rerun does only what it must, and leaves a record of each change."""

import json
from unittest.mock import patch

import pytest
from batch_support import HALF, SOLVED, STUB, table
from support import DETOUR, invoke, write
from sweeps import swept

from grader.classroom.running.local import run_locally

EASY = DETOUR.replace("B, 3", "B, 1")


def changes(room):
    return [" ".join(row.values()) for row in table(room.out / "changes.csv")]


def tasks_of_a_run(room):
    seen = []

    def runner(course, width, settings, tasks):
        noted = (seen.append((task.id, task.questions)) or task for task in tasks)
        return run_locally(course, width, settings, noted)

    with patch("grader.cli.batch.run_locally", runner):
        room.run()
    return seen


def test_only_changed_questions_are_run_and_identical_work_only_once(room):
    room.hand_in({"a/search.py": HALF, "b/search.py": HALF, "c/search.py": SOLVED})
    assert tasks_of_a_run(room) == [("a", ("ucs", "bfs")), ("c", ("ucs", "bfs"))]
    course = (room.course / "course.yaml").read_text()
    reworded = {
        "ucs/detour.yaml": f"# A comment.\n{DETOUR}hint: Count the costs.\n",
        "ucs/question.md": "Write it.",
        "course.yaml": "title: Paths\n" + course.replace("id: ucs", "id: ucs, title: Cheapest"),
    }
    write(room.course, reworded)
    assert tasks_of_a_run(room) == []
    assert "Count the costs." in room.feedback("b")
    assert room.feedback("b").startswith("Paths: b")
    assert "Cheapest" in (room.out / "feedback/b.html").read_text("utf-8")
    untouched = [room.out / "feedback/c.html", room.out / "results/c.json"]
    inodes = [path.stat().st_ino for path in untouched]
    write(room.course, {"ucs/detour.yaml": DETOUR})
    assert (tasks_of_a_run(room), "Count the costs." in room.feedback("b")) == ([], False)
    assert [path.stat().st_ino for path in untouched] == inodes
    write(room.course, {"ucs/detour.yaml": EASY})
    assert tasks_of_a_run(room) == [("a", ("ucs",)), ("c", ("ucs",))]


def test_each_change_has_its_own_cause(room):
    room.hand_in({"a/search.py": STUB, **{f"{id}/search.py": SOLVED for id in "bcd"}})
    policy = "deadline: 2026-10-04\ntime_zone: UTC\nlate_penalty: {percent: 50}\n"
    policy += "submitted: {b: 2026-10-05 10:00}\n"
    room.run("--dry-run")
    assert not room.out.exists()
    roster = room.file("roster.csv", "id\na\nb\nc\nd\ne\n")
    room.run("--policy", room.file("p.yaml", policy), "--roster", roster)
    room.hand_in({"a/search.py": HALF})
    policy += (
        "extensions: {b: 1 day}\noverrides: {c: {score: 0, reason: Copied.}}\ngroups: [[d, e]]\n"
    )
    room.file("p.yaml", policy)
    assert "3 rose, 1 fell" in (done := room.run()).out
    assert "Graded 1," in done.out
    assert changes(room) == [
        "a bfs 0 1 new upload",
        "a final score 0 1 new upload",
        "b final score 1 2 policy: deadline or extension",
        "c final score 2 0 policy: override",
        *("e ucs 0 1 group", "e bfs 0 1 group", "e final score 0 2 group"),
    ]
    room.file("p.yaml", policy + "dropped: [UCS]")
    room.run()
    assert {row["cause"] for row in table(room.out / "changes.csv")} == {"policy: dropped"}
    assert [room.rows["b"][key] for key in ("score", "max_score", "raw_score")] == ["1", "1", "2"]


@pytest.mark.parametrize("blocked", [swept("feedback/b.txt"), "changes.csv", swept("summary.html")])
def test_a_run_that_cannot_write_loses_no_grade_and_no_change(room, blocked):
    room.hand_in({"a/search.py": HALF, "b/search.py": HALF})
    room.run()
    first = (room.out / "grades.csv").read_bytes()
    write(room.course, {"ucs/detour.yaml": EASY})
    (room.out / blocked).unlink()
    (room.out / blocked).mkdir()
    assert "cannot be written" in room.run(status=2).err
    (room.out / blocked).rmdir()
    assert "2 rose, 0 fell" in room.run().out
    assert "a ucs 0 1 case changed" in changes(room)
    kept = [path.read_bytes() for path in sorted(room.out.glob("history/*/grades.csv"))]
    assert kept == [first, (room.out / "grades.csv").read_bytes()]


def test_settings_that_were_written_by_hand_are_enough(room):
    room.hand_in({"a/search.py": HALF})
    settings = {"input": "../in", "course": "../course", "seed": 5}
    room.file("out/settings.json", json.dumps(settings).encode("utf-8-sig"))
    assert invoke("batch", cwd=room.out).status == 0
    assert (room.column(), room.result("a")["seed"]) == ({"a": "1"}, 5)
    assert json.loads((room.out / "settings.json").read_bytes()).items() >= settings.items()
    room.file("out/settings.json", json.dumps(settings | {"polcy": "p.yaml"}))
    assert "`polcy`" in invoke("batch", room.out).err


def test_a_run_says_which_questions_it_ran_and_when_the_course_seems_wrong(room):
    room.hand_in({"a/search.py": b"def uniform_cost(problem): pass"})
    assert "If you meant another course" in " ".join(room.run().out.split())
    room.hand_in({"b/search.py": SOLVED})
    assert "another course" not in (out := " ".join(room.run().out.split()))
    assert "Only these" not in out
    write(room.course, {"ucs/detour.yaml": EASY})
    assert "Only these questions had to be run: ucs." in room.run().out
