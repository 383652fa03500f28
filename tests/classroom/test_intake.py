"""Each kind of download, each way to wrap a submission, and the limits of archives."""

import io
import os
import stat
import sys
import tarfile
import tempfile
import zipfile
from datetime import datetime, timezone
from pathlib import Path

import pytest
from batch_support import HALF, SOLVED, STUB, zipped
from support import ROOT, write

from grader.classroom.archives import Unusable
from grader.classroom.intake import open_download
from grader.classroom.sources import collect
from grader.classroom.staging import Wanted
from grader.course.errors import CourseError

SOLVED, HALF = SOLVED.replace(b"\r\n", b"\n"), HALF.replace(b"\r\n", b"\n")
WANTED = Wanted.by(ROOT / "test_cases" / "course.yaml", "cs188")
FRAMEWORK = {"grader/api.py": b"", "grader/rules/search.py": HALF, "test_cases/course.yaml": b""}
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


def outcome(handin):
    try:
        return collect(handin.entries, WANTED).files
    except Unusable as fault:
        return fault


def read(path):
    with open_download(path, None, path.parent / "out") as download:
        return download, {handin.id: outcome(handin) for handin in download.handins}


def staged(tmp_path, files):
    return read(write(tmp_path / "in" / "a", files).parent)[1]["a"]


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
    "files",
    [
        {"hw1/search.py": SOLVED, "__MACOSX/hw1/._search.py": b"\0\5"},
        {"a.zip": zipped({"b/c.ZIP": zipped({"./d/search.py": SOLVED})})},
        {"a.zip": zipped({"hw\\student\\search.py": SOLVED})},
        {"student/search.py": SOLVED, "reference/search.py": HALF, **FRAMEWORK},
        {"student/search.py": SOLVED, "backup/search.py": HALF},
        {"student/search.py": STUB.replace(b"\n", b"\r\n"), "mine/search.py": SOLVED},
        {"search.py": SOLVED, "student/search.py": STUB, "reference/search.py": HALF, **FRAMEWORK},
        {"search.py": SOLVED, "env/pyvenv.cfg": b"", "env/search.py": HALF, ".git/search.py": HALF},
        {"search.py": SOLVED, "copy.zip": zipped({"search.py": SOLVED.replace(b"\n", b"\r\n")})},
        {"search.py": SOLVED, "broken.zip": b"PK"},
        {"hw/search.py": SOLVED, "web/search.py": b"def search(query): ..."},
        {"reference/search.py": SOLVED},
        {"Search.PY": SOLVED},
        {"student/search.py": b'"""An older stub."""\n' + STUB, "mine/search.py": SOLVED},
        {"pyvenv.cfg": b"", "student/search.py": SOLVED, "lib/search.py": HALF},
        {"search (1).py": SOLVED},
        {"search.py": STUB, "search-1.py": SOLVED},
        {
            "a.zip": zipped(
                {"search.py": SOLVED, "../up.py": b"", "/root.py": b"", "a/../../b.py": b""}
            )
        },
    ],
)
def test_wrappings(tmp_path, files):
    found = staged(tmp_path, files)
    assert found.pop("search.py") == SOLVED
    assert all(data.replace(b"\r", b"") == STUB.replace(b"\r", b"") for data in found.values())


def test_a_reference_never_stands_in_for_untouched_stubs(tmp_path):
    found = staged(tmp_path, {"student/search.py": STUB, "reference/search.py": SOLVED})
    assert found == {"search.py": STUB.replace(b"\r\n", b"\n")}


def test_a_cs188_project_in_a_repository_keeps_its_helpers(tmp_path):
    code = b"def depthFirstSearch(problem): return []"
    blank = b'def depthFirstSearch(p):\n    "*** YOUR CODE HERE ***"\n    util.raiseNotDefined()\n'
    own = {"search.py": code, "searchAgents.py": b"1", "util.py": b"2", "lib/x.py": b"3"}
    files = {f"p1/{name}": data for name, data in own.items()} | {"p1/test_cases/q1/a.test": b""}
    files |= {"logic/search.py": code + b" # 2", "p2/util.py": b""}
    files |= {"p1/handed_in.zip": zipped({"search.py": code, "searchAgents.py": b"1"})}
    files |= {"starter/search.py": blank * 4, "starter/searchAgents.py": b"given"}
    assert staged(tmp_path / "solved", files) == own
    unsolved = {name: data for name, data in files.items() if not name.startswith("p1/")}
    assert staged(tmp_path, unsolved).cause == "ambiguous"


def test_a_tar_archive(tmp_path):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w:gz") as archive:
        archive.add(write(tmp_path / "hw", {"search.py": SOLVED}), "./hw")
    assert staged(tmp_path, {"hw.tar.gz": data.getvalue()}) == {"search.py": SOLVED}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_sources_saved_on_windows(tmp_path, encoding):
    found = staged(tmp_path, {"search.py": "# José\r\nname = 'café'\r\n".encode(encoding)})
    assert found["search.py"].decode("utf-8-sig") == "# José\nname = 'café'\n"


def nested(levels):
    return zipped({"a.zip": nested(levels - 1)} if levels > 1 else {"search.py": SOLVED})


@pytest.mark.parametrize(
    ("files", "cause", "words"),
    [
        (lambda: {"v1/search.py": SOLVED, "v2/search.py": HALF}, "ambiguous", "a/v1/, a/v2/"),
        (lambda: {"search-1.py": SOLVED, "search-2.py": HALF}, "ambiguous", "-1.py, search-2.py"),
        (lambda: {"hw.rar": b"Rar!"}, "empty", "hw.rar"),
        (lambda: FRAMEWORK, "empty", "No search.py"),
        (lambda: {"a.zip": zipped({"search.py": SOLVED})[:-30]}, "corrupt", "a.zip"),
        (lambda: {"a.zip": b"PK", "student/search.py": STUB}, "corrupt", "a.zip"),
        (lambda: {"a.zip": zipped({"d/" * 500 + "search.py": SOLVED})}, "oversized", "limit of 50"),
        (lambda: {"a.zip": nested(5)}, "oversized", "limit of 4"),
        (lambda: {"a.zip": zipped({"search.py": b"#" * 21_000_000})}, "oversized", "20 MB"),
        (
            lambda: {
                "a.zip": zipped(dict.fromkeys(map(str, range(100_001)), ""), zipfile.ZIP_STORED)
            },
            "oversized",
            "100,",
        ),
    ],
)
def test_what_cannot_be_graded_has_its_cause(tmp_path, files, cause, words):
    fault = staged(tmp_path, files())
    assert fault.cause == cause
    assert words in str(fault)


def test_large_data_is_left_out_and_costs_nothing(tmp_path):
    archive = zipped({"search.py": SOLVED, "film.bin": bytes(30_000_000), "table.json": b"{}"})
    assert staged(tmp_path, {"a.zip": archive}) == {"search.py": SOLVED, "table.json": b"{}"}


@pytest.mark.skipif(os.name == "nt", reason="Links need a privilege on Windows.")
def test_no_link_is_followed(tmp_path):
    link = zipfile.ZipInfo("search.py")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    folder = write(
        tmp_path / "in", {"a/search.py": SOLVED, "d.zip": zipped({link: "../a/search.py"})}
    )
    (folder / "b").mkdir()
    (folder / "b" / "search.py").symlink_to(folder / "a" / "search.py")
    (folder / "b" / "more").symlink_to(folder / "a")
    (folder / "c").symlink_to(folder / "a")
    found = read(folder)[1]
    assert all("a link, not followed" in str(found[id]) for id in "bcd")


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
    noted = "It lacks problems.py from an earlier one." in handin.notes
    assert (handin.doubtful, noted) == (lacks, lacks)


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
