"""`grader batch`, as an instructor runs it."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest
from batch_support import HALF, SOLVED, Class, zipped
from support import DETOUR, invoke, run, small_course, write

PATIENT = ("--timeout", 100, "--seed", 1)
"""For code that waits until the test lets it go on."""


@pytest.fixture
def room(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))  # A killed run cannot clear its own.
    return Class(tmp_path, small_course(tmp_path / "course"))


def start(room):
    command = [sys.executable, "-m", "grader", *map(str, room.arguments(*PATIENT))]
    return psutil.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)


def wait_for_a_result(room, process):
    while not any(room.out.glob("results/*.json")):
        assert process.poll() is None
        time.sleep(0.01)


def kill_pool(process):
    with suppress(psutil.Error):
        for child in process.children():
            if "spawn_main" in " ".join(child.cmdline()):
                child.kill()


def test_everyone_gets_a_row_and_a_full_result(room):
    room.hand_in(
        {
            "007/search.py": SOLVED,
            "mac.zip": zipped({"hw1/search.py": SOLVED, "__MACOSX/hw1/._search.py": b"\0"}),
            "windows/search.py": ("# é\n" + SOLVED.decode()).replace("\n", "\r\n").encode("utf-16"),
            "=1+1/search.py": HALF,
            "imports/search.py": b"import no_such_module\n" + SOLVED,
            "hangs/search.py": b"while True: pass",
            "exits/search.py": b"import os; os._exit(0)",
            "corrupt.zip": b"PK",
            "two/a/search.py": SOLVED,
            "two/b/search.py": HALF,
        }
    )
    (room.input / "empty").mkdir()
    room.command = run
    done = room.run("-j", 2, "--timeout", 0.3, status=4)
    zeros = dict.fromkeys(["imports", "hangs", "exits", "corrupt", "empty"], "0")
    assert room.column() == {
        "007": "2",
        "mac": "2",
        "windows": "2",
        "'=1+1": "1",
        "two": "",
        **zeros,
    }
    assert set(room.column("max_score").values()) == {"2"}
    assert (room.out / "grades.csv").read_bytes().startswith(b"id,score,max_score,")
    for id, cause in {"imports": "no_such_module", "empty": "empty", "corrupt": "unpacked"}.items():
        cases = [case for question in room.result(id)["questions"] for case in question["cases"]]
        assert [cause in case["message"] for case in cases] == [True, True]
        assert cause in room.feedback(id)
    assert "two/a/, two/b/" in done.out
    assert "left" in done.err
    summary = json.loads((room.out / "summary.json").read_bytes())
    assert summary["distribution"] == [5, 0, 0, 0, 0, 1, 0, 0, 0, 3]
    assert [(c["id"], c["students"]) for c in summary["failed_cases"]] == [("ucs/detour", 1)]
    assert [diagnosis["students"] for diagnosis in summary["diagnoses"]] == [1]


def test_fractions_and_zeros_are_the_same_in_every_report(tmp_path):
    easy, bfs = DETOUR.replace("B, 3", "B, 1"), DETOUR.replace("ucs", "bfs")
    cases = {
        "a/one": bfs + "points: 1",
        "a/two": DETOUR + "points: 2",
        "a/half": easy + "points: 0.5",
    }
    cases |= {
        "a/nil": bfs + "points: 0",
        "b/secret": DETOUR.replace("B", "Secret") + "hidden: true",
    }
    room = Class(tmp_path, small_course(tmp_path / "course", cases, points=3.5))
    room.hand_in({"studenta_LATE_4821_903311_search-2.py": HALF})
    sheet = room.file("sheet.csv", 'Student,ID,Section,Search (9)\n"A, Student",4821,,7\n')
    done = room.run("--canvas", sheet)
    row, result = room.rows["4821"], room.result("4821")
    assert [row[key] for key in ("score", "max_score", "a", "b")] == ["1.5", "7", "1.5", "0"]
    assert (result["score"], [q["score"] for q in result["questions"]]) == (1.5, [1.5, 0])
    assert room.feedback("4821").count("1.5 / 7") == 2
    assert "Mean 1.5 and median 1.5, of 7" in done.out
    assert (room.out / "canvas.csv").read_text().endswith("4821,,1.5\n")
    assert "Secret" in json.dumps(result)
    assert "Secret" not in room.feedback("4821")


def test_a_rerun_grades_only_what_is_missing_or_changed(room):
    room.hand_in({f"{id}/search.py": SOLVED for id in "abcd"})
    room.run()
    room.hand_in({"a/search.py": HALF, "d/.git/index": b"new"})
    (room.out / "results" / "b.json").write_bytes(b'{"version": 1, "sco')
    assert "Graded 2, and kept 2" in room.run().out
    assert room.column() == {"a": "1", "b": "2", "c": "2", "d": "2"}
    write(room.course, {"ucs/detour.yaml": DETOUR.replace("B, 3", "B, 1")})
    assert "Graded 4, and kept 0" in room.run().out
    assert room.column()["a"] == "2"
    assert "Graded 4, and kept 0" in room.run("--seed", 5).out
    assert "Graded 4, and kept 0" in room.run("--seed", 5, "-q", "bfs").out
    assert set(room.column("max_score").values()) == {"2"}


def test_a_late_submission_then_an_extension_then_a_resumed_run(room):
    room.hand_in({"HW_a_attempt_2026-10-06-09-00-00_search.py": SOLVED})
    policy = "deadline: 2026-10-04 23:59\ntime_zone: UTC\nlate_penalty: {percent_per_day: 10}\n"
    room.run("--policy", room.file("policy.yaml", policy))
    assert [room.rows["a"][key] for key in ("score", "raw_score", "days_late")] == ["1.6", "2", "2"]
    assert "Before adjustments: 2 / 2" in room.feedback("a")
    done = room.run("--policy", room.file("policy.yaml", policy + "extensions: {a: 2 days}"))
    assert "Graded 0, and kept 1" in done.out
    assert [room.rows["a"][key] for key in ("score", "penalty_percent")] == ["2", "0"]


def test_a_roster_with_a_byte_order_mark_accents_and_mixed_quoting(room):
    room.hand_in({"007/search.py": SOLVED, "b/search.py": HALF, "x/search.py": HALF})
    text = '"ID",Name,Email\r\n007,"É, Student",\r\n"8",Student Ñ,B@example.edu\r\n009,=C(),\r\n'
    room.run("--roster", room.file("roster.csv", text.encode("utf-8-sig")), status=4)
    assert room.column("name") == {"007": "É, Student", "b": "Student Ñ", "009": "'=C()", "x": ""}
    assert (room.rows["009"]["status"], room.rows["009"]["score"]) == ("held", "")
    assert "no sure owner: x." in room.rows["009"]["note"]


@pytest.mark.skipif(os.name == "nt", reason="It sends POSIX signals.")
def test_a_broken_run_ends_with_the_same_files_as_an_unbroken_one(room):
    room.hand_in({"a/search.py": HALF, "b/search.py": room.waiting(SOLVED), "c/search.py": HALF})
    assert invoke(*room.arguments("-j", 3, *PATIENT)).status == 0
    unbroken = room.written()
    for how in (signal.SIGINT, signal.SIGKILL, "pool"):
        room.out = room.folder / f"out{how}"
        room.hold()
        process = start(room)
        wait_for_a_result(room, process)
        family = process.children(recursive=True)
        if how == "pool":
            kill_pool(process)
            room.release()
        else:
            process.send_signal(how)
        assert "Traceback" not in process.communicate()[0]
        assert process.returncode == {signal.SIGINT: 130, signal.SIGKILL: -9, "pool": 0}[how]
        while any(map(running, family)):
            time.sleep(0.01)
        if how != "pool":
            room.release()
            assert "Graded 3" not in room.run().out
        assert room.written() == unbroken


def running(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.Error:
        return False


def test_a_fault_of_the_grader_is_flagged_and_never_a_zero(room):
    room.hand_in({"a/search.py": room.waiting(SOLVED)})
    room.hold()
    process = start(room)
    while process.poll() is None:
        kill_pool(process)
        time.sleep(0.02)
    assert "a (regrade)" in process.communicate()[0]
    assert process.returncode == 3
    assert [room.rows["a"][key] for key in ("status", "score", "ucs")] == ["regrade", "", ""]
    room.release()
    room.run()
    assert room.column() == {"a": "2"}


def test_the_grades_may_lie_inside_the_input(room):
    room.hand_in({"a.zip": b""})
    room.out = room.input / "grades"
    room.run()
    room.run()
    assert list(room.rows) == ["a"]


def test_bad_files_are_refused_before_any_grading(room):
    room.hand_in({"a/search.py": SOLVED})
    done = room.run("--policy", room.file("p.yaml", "deadline: 2026-10-04 23:59"), status=2)
    assert "line 1" in done.err
    assert "time_zone:" in done.err
    assert not room.out.exists()
    roster = room.file("out/grades.csv", "id\na\n")
    assert "overwritten" in room.run("--roster", roster, status=2).err
