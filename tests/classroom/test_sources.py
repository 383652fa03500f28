"""Each way to wrap a submission, and the limits of archives."""

import io
import os
import stat
import tarfile
import zipfile

import pytest
from batch_support import STUB, zipped
from intake_support import FRAMEWORK, HALF, SOLVED, read, staged
from support import default_course, write

from grader.classroom.platforms.submitted import submitted
from grader.search.cs188.project import BLANK_MARKS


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
    blank = b'def depthFirstSearch(p):\n    "%b\n    %b\n' % BLANK_MARKS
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


def many_entries(count):
    """They share one empty file, which is much quicker to write."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("a", "")
        archive.filelist *= count
    return data.getvalue()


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
        (lambda: {"a.zip": many_entries(100_001)}, "oversized", "100,"),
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


def test_a_platform_passes_over_names_that_no_file_can_have(tmp_path):
    odd = {"data": b"", "data/more.txt": b"", "n" * 300 + ".txt": b""}
    write(tmp_path, {"work.zip": zipped({"search.py": SOLVED, **odd})})
    with submitted(tmp_path, default_course()) as found:
        assert (found.folder / "search.py").read_bytes() == SOLVED
