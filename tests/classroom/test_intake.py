"""Each kind of download, and whose work is in it."""

import os
import sys
import tempfile
from datetime import datetime, timezone
from pathlib import Path

import pytest
from batch_support import zipped
from intake_support import FRAMEWORK, HALF, SOLVED, read, wanted
from support import write

from grader.classroom.intake.archives import Unusable
from grader.classroom.intake.download import open_download
from grader.classroom.intake.sources import collect
from grader.course.errors import CourseError

METADATA = """\
---
submission_71:
  :submitters:
  - :name: !binary |-
      U3R1ZGVudCDDiQ==
    :sid: '007'
    :email: a@example.edu
  - :name: Student B
    :sid:
    :email: b@example.edu
  :created_at: &1 2026-10-04 17:34:00.861687000 Z
  :results:
    tests: [{name: other, score: 1}]
  :history:
  - :created_at: 2026-10-01 10:00:00.000000000 Z
submission_72:
  :submitters:
  - :name: Student C
    :sid: 12
  :created_at: *1
"""
DOWNLOADS = {
    "plain": (
        {"007/hw/search.py": SOLVED, "b.c.zip": zipped({"search.py": HALF}), "notes.txt": b""},
        {"007": SOLVED, "b.c": HALF},
    ),
    "canvas": (
        {
            "studenta_LATE_4821_903311_search-2.py": SOLVED,
            "studenta_LATE_4821_99_search.py": HALF,
            "o_néill_77_903400_hw_1_2-1.zip": zipped({"hw/search.py": HALF}),
            "studente_79_903401_search-7.py": HALF,
            "studente_79_903402_search-3f2b8c1e-9a4d-4e6f-8b7a-123456789012.py": SOLVED,
            "विद्यार्थी_80_903403_search.py": SOLVED,
            "นักเรียน_LATE_81_903404_search.py": HALF,
            "anon_x7Qp2_903500_search.py": SOLVED,
            "studentd_78_text.html": b"Sorry",
        },
        {"4821": SOLVED, "77": HALF, "anon_x7Qp2": SOLVED, "78": "empty"}
        | {"79": SOLVED, "80": SOLVED, "81": HALF},
    ),
    "moodle": (
        {
            "Student É_5513_assignsubmission_file/search.py": SOLVED,
            "Student É_5513_assignsubmission_onlinetext/onlinetext.html": b"Hello",
            "Student B_5514_assignsubmission_file_/hw.zip": zipped({"search.py": HALF}),
            "Participant_5515_assignsubmission_file_search.py": SOLVED,
        },
        {"5513": SOLVED, "5514": HALF, "5515": SOLVED},
    ),
    "blackboard": (
        {
            "HW_1_s_a_attempt_2026-10-03-09-00-00_search.py": HALF,
            "HW_1_s_a_attempt_2026-10-04-13-05-00_search.py": SOLVED,
            "HW_1_s_a_attempt_2026-10-04-13-05-00.txt": b"Name: Student A (s_a)\r\nAssignment: HW_1",
            "HW_1_s_b_attempt_2026-10-04-10-00-00_hw.zip": zipped({"search.py": HALF}),
        },
        {"s_a": SOLVED, "s_b": HALF},
    ),
    "brightspace": (
        {
            "31877-5120 - Student A - Oct 4, 2026 105 PM/search.py": HALF,
            "31877-5120 - Student A - Oct 4, 2026 900 PM/search.py": SOLVED,
            "31877-5120 - Student A - Oct 4, 2026 1259 AM/search.py": HALF,
            "31878-5120 - sb - Student B - Sep 30, 2026 120 AM - search.py": HALF,
            "31879-5120 - Student C - 4 août 2026 1305/search.py": HALF,
            "index.html": b"",
        },
        {"31877": SOLVED, "31878": HALF, "31879": HALF},
    ),
    "gradescope": (
        {
            "assignment_9_export/submission_metadata.yml": METADATA.encode(),
            "assignment_9_export/submission_71/student/search.py": SOLVED,
            "assignment_9_export/submission_72/search.py": HALF,
        },
        {"007": SOLVED, "b@example.edu": SOLVED, "12": HALF},
    ),
}


@pytest.mark.parametrize("form", ["folder", "zip", "wrapped zip"])
@pytest.mark.parametrize("system", DOWNLOADS)
def test_each_download_gives_each_student_their_latest_work(tmp_path, system, form):
    files, due = DOWNLOADS[system]
    if form == "folder":
        path = write(tmp_path / "in", files)
    else:
        wrapper = "hw1/" * (form != "zip")
        files = {wrapper + name: data for name, data in files.items()} | {"__MACOSX/._x": b""}
        path = write(tmp_path, {"in.zip": zipped(files)}) / "in.zip"
    download, found = read(path)
    assert download.system == system
    got = {id: f.cause if isinstance(f, Unusable) else f["search.py"] for id, f in found.items()}
    assert got == due


@pytest.mark.parametrize(
    ("system", "id", "name", "time"),
    [
        ("blackboard", "s_a", "Student A", datetime(2026, 10, 4, 13, 5)),
        ("brightspace", "31878", "Student B", datetime(2026, 9, 30, 1, 20)),
        ("gradescope", "007", "Student É", datetime(2026, 10, 4, 17, 34, tzinfo=timezone.utc)),
        ("gradescope", "12", "Student C", datetime(2026, 10, 4, 17, 34, tzinfo=timezone.utc)),
        ("moodle", "5513", "Student É", None),
    ],
)
def test_names_and_times(tmp_path, system, id, name, time):
    download, _ = read(write(tmp_path / "in", DOWNLOADS[system][0]))
    assert [(h.name, h.time) for h in download.handins if h.id == id] == [(name, time)]


@pytest.mark.parametrize(
    "ids",
    [
        ["a_2026_10_hw"],
        ["a_1_2_hw", "b_1_2_hw"],
        ["submission_1"],
        ["2026_10_14_a", "2026_10_15_b"],
    ],
)
def test_plain_names_that_resemble_a_download_stay_ids(tmp_path, ids):
    files = {f"{id}.zip": zipped({"search.py": SOLVED}) for id in ids}
    assert list(read(write(tmp_path / "in", files))[1]) == ids


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"in/notes.txt": b""}, "no submissions"),
        ({"in/search.py": SOLVED}, "one submission"),
        ({"in": b"not a zip"}, "Download it again"),
        ({"in/submission_metadata.yml": b"a: [", "in/submission_1/search.py": b""}, "Export it"),
    ],
)
def test_a_bad_download_names_the_fix(tmp_path, files, words):
    with pytest.raises(CourseError, match=words):
        read(write(tmp_path, files) / "in")


@pytest.mark.parametrize(
    ("names", "ids"),
    [
        (["team_1_4821_903311", "lab_1_4822_903312", "rocket_4823_903313"], "4821 4822 4823"),
        (["team_1_4821_903311", "team_2_LATE_4822_903312"], "4821 4822"),
        (["team_1_4821_903311", "team_2_4822_903312"], "4821 4822"),
        (["a_77_903311_20261004", "b_78_903312"], "77 78"),
        (["1_4821_903311", "2_4822_903312"], "4821 4822"),
        (["1_4821_99999", "rocket_4822_100001", "2026_LATE_4823_100002"], "4821 4822 4823"),
        (["lab_1_2_4821_903311", "fall_2026_4822_903312", "b_4823_903313"], "4821 4822 4823"),
        (["4821_903311", "4822_903312_1"], "4821 4822"),
        (["a_77_903311_1", "b_78_903312_1"], "77 78"),
    ],
)
def test_a_number_in_a_canvas_group_or_file_name_is_no_id(tmp_path, names, ids):
    files = {f"{name}_p.zip": zipped({"search.py": SOLVED}) for name in names}
    assert list(read(write(tmp_path / "in", files))[1]) == ids.split()


ATTEMPT = "31877-5120 - Student A - Oct {}, 2026 105 PM/"
BOTH = {"search.py": SOLVED, "problems.py": b""}


@pytest.mark.parametrize(
    ("earlier", "latest", "lacks"),
    [
        ({"a.zip": zipped(BOTH)}, {"a.zip": zipped({"search.py": SOLVED})}, True),
        (BOTH, {"a.zip": zipped({"hw/search.py": SOLVED})}, True),
        ({"hw/a.zip": zipped({"b.zip": zipped(BOTH)})}, {"hw/search.py": SOLVED}, True),
        ({"a.zip": zipped(BOTH | FRAMEWORK)}, BOTH, False),
        (BOTH, {"a.zip": zipped({"Search (1).py": SOLVED, "problems.py": b""})}, False),
    ],
)
def test_a_later_attempt_that_lacks_a_file_is_flagged(tmp_path, earlier, latest, lacks):
    write(tmp_path / "in" / ATTEMPT.format(3), earlier)
    write(tmp_path / "in" / ATTEMPT.format(4), latest)
    [handin] = read(tmp_path / "in")[0].handins
    assert ["lacks problems.py" in doubt.cause for doubt in handin.doubts] == [True] * lacks


@pytest.mark.skipif(sys.platform != "linux", reason="Root reads anything, so it becomes another.")
@pytest.mark.parametrize(
    ("locked", "other", "causes"),
    [
        ("a/search.py", "b/search.py", ["regrade", None]),
        (
            ATTEMPT.format(4) + "search.py",
            "4-5 - B - Oct 4, 2026 105 PM/search.py",
            ["regrade", None],
        ),
        (ATTEMPT.format(3) + "search.py", ATTEMPT.format(4) + "search.py", [None]),
        (
            "H_a_attempt_2026-10-04-13-05-00.txt",
            "H_a_attempt_2026-10-04-13-05-00_search.py",
            ["regrade"],
        ),
    ],
)
def test_what_cannot_be_read_stops_no_one_else(locked, other, causes):
    with tempfile.TemporaryDirectory() as scratch:
        folder, user = write(Path(scratch), {locked: SOLVED, other: SOLVED}), os.geteuid()
        read(folder)  # The other user may be unable to import what this needs.
        folder.chmod(0o755)
        (folder / locked.partition("/")[0]).chmod(0)
        os.seteuid(user or 65534)
        try:
            found = read(folder)[1]
        finally:
            os.seteuid(user)
    assert [getattr(files, "cause", None) for files in found.values()] == causes


@pytest.mark.parametrize(("library", "doubts"), [({}, 1), ({"util.py": b"", "game.py": b""}, 0)])
def test_a_differing_copy_is_a_doubt_unless_it_lies_in_a_whole_project(tmp_path, library, doubts):
    files = {"search.py": b"x = 1", "searchAgents.py": b"y = 1", "searchAgents-3.py": b"y = 2"}
    write(tmp_path, {f"a/{name}": data for name, data in (files | library).items()})
    with open_download(tmp_path, None, tmp_path / "out", wanted("cs188")) as download:
        sources = collect(download.handins[0].entries, wanted("cs188"))
    assert sources.files["searchAgents.py"] == b"y = 1"
    assert len(sources.doubts) == doubts
