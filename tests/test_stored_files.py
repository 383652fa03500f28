"""What the first release wrote still opens whole. tests/fixtures/v1 must never be written anew."""

import json
import shutil
from pathlib import Path

import pytest
from batch_support import HALF, SOLVED, Class, without_pool
from support import ROOT

from grader.assignment import open_course
from grader.grading.recorded import read_recording
from grader.grading.results import from_json
from grader.reports.json_file import to_json
from grader.reports.pictures import draw

V1 = ROOT / "tests" / "fixtures" / "v1"


@pytest.fixture
def room(tmp_path):
    folder = shutil.copytree(V1, tmp_path / "v1")
    room = Class(folder, folder / "course")
    room.out = folder / "batch"
    room.hand_in({"HW_a_attempt_2026-10-06-09-00-00_search.py": SOLVED})
    room.hand_in({"HW_b_attempt_2026-10-03-09-00-00_search.py": HALF})
    return room


def holds(new, old):
    """Whether `new` has all of `old`. It may have more keys."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], old[key]) for key in old)
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def test_a_result_opens_whole():
    data = (V1 / "result.json").read_bytes()
    assert holds(json.loads(to_json(from_json(data))), json.loads(data))


def test_a_stored_counterexample_gives_back_every_key():
    data = (V1 / "counterexamples.json").read_bytes()
    assert holds(json.loads(to_json(from_json(data))), json.loads(data))


def test_stored_counterexamples_are_drawn_as_before():
    cases = from_json((V1 / "counterexamples.json").read_bytes()).cases
    drawings = (V1 / "counterexamples.txt").read_text(encoding="utf-8").split("== ")[1:]
    for case, drawing in zip(cases, drawings, strict=True):
        before, now = drawing.splitlines(), [case.id, *draw(case.counterexample)]
        if getattr(case.counterexample, "tallies", None):  # A table may be spaced in another way.
            before, now = ([line.split() for line in lines] for lines in (before, now))
        assert now == before


def test_a_course_opens_with_its_recordings():
    course = open_course(V1 / "course")
    paths = [file.path for files in course.files.values() for file in files]
    assert [read_recording(path, course.case(path)).cost for path in paths] == [3, 4, 5]


def test_a_batch_folder_keeps_its_seed_and_its_grades(room):
    rows, result, before = room.rows, room.result("b"), room.written()
    done = without_pool("batch", room.input, "--out", room.out, "-q", "bfs")
    assert (done.status, room.written()) == (2, before)
    assert "--policy and --roster and --course" in done.err
    files = {"--policy": "policy.yaml", "--roster": "roster.csv", "--canvas": "export.csv"}
    flags = [word for flag, name in files.items() for word in (flag, room.folder / name)]
    done = room.run("-q", "bfs", *flags)
    assert "own settings: --seed 7" in done.out
    assert holds(room.rows, rows)
    assert room.result("b")["score"] == result["score"]
    sheets = [(folder / "canvas.csv").read_text() for folder in (room.out, V1 / "batch")]
    assert sheets[0] == sheets[1]
    scores = [float(score) for score in room.column().values()]
    mean = json.loads((room.out / "summary.json").read_bytes())["mean"]
    assert mean == round(sum(scores) / 3, 4)
    assert "ucs: costs ignored" in (room.out / "staff/b.staff.html").read_text("utf-8")
    assert "Graded 0, and kept 2" in without_pool("batch", room.input, "--out", room.out).out
    assert holds(room.rows, rows)


def test_a_packaged_course_is_told_from_the_results(tmp_path):
    room = Class(tmp_path, "cs188")
    room.hand_in({"a.zip": b""})
    room.run("--seed", 3)
    (room.out / "settings.json").unlink()
    done = without_pool("batch", room.input, "--out", room.out)
    assert "own settings: --course cs188 --seed 3" in done.out


def test_a_batch_folder_of_the_second_release_opens_whole(tmp_path):
    folder = shutil.copytree(V1.with_name("v2"), tmp_path / "v2")
    room = Class(folder, folder / "course")
    room.out = folder / "batch"
    rows, before = room.rows, room.written()
    assert "0 rose, 0 fell" in without_pool("batch", room.out, "--dry-run").out
    assert room.written() == before

    assert without_pool("batch", room.out, "-j", 1).status == 0
    assert holds(room.rows, rows)
    settings = json.loads((room.out / "settings.json").read_bytes())
    assert holds(settings, json.loads(before[Path("settings.json")]))
    assert (settings["seed"], room.result("a")["seed"]) == (None, 1)
    assert "The last part is missing." in room.feedback("b")
    after = room.written()
    for path, data in before.items():
        assert data in (after.get(path), after.get("history/replaced/1" / path)), path

    (folder / "submissions/b").rename(tmp_path / "b")
    assert without_pool("batch", room.out).status == 4
    assert room.column("status") == {"a": "graded", "b": "held", "c": "missing"}
