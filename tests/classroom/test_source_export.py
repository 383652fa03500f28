"""`grader batch --export-sources`"""

import pytest
from batch_support import SOLVED, zipped
from support import write


def exported(folder):
    paths = (path for path in folder.rglob("[!.]*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def test_each_student_gets_a_folder_of_their_own_code_alone(room):
    helped, folder = SOLVED + b"from .lib.queues import *\n", room.folder / "sources"
    wrapped = {"hw/search.py": helped, "hw/lib/queues.py": "", "hw/old.py": "", "hw/a.txt": ""}
    room.hand_in({"a.zip": zipped(wrapped), "b/search (1).py": SOLVED, "c/essay.txt": "No code."})
    room.run("--export-sources", folder)
    kept = {"a/search.py": helped, "a/lib/queues.py": b""}
    assert exported(folder) == {**kept, "b/search.py": SOLVED}
    assert "The sources of c were not exported" in (room.out / "summary.txt").read_text("utf-8")

    (room.input / "b" / "search (1).py").unlink()
    write(folder, {"report.html": "Mine."})
    room.run("--export-sources", folder)
    assert exported(folder) == {**kept, "report.html": b"Mine."}
    assert not (folder / "b").exists()


@pytest.mark.parametrize("place", ["mine", "in/sources"])
def test_the_export_goes_neither_over_other_files_nor_into_the_download(room, place):
    room.hand_in({"a/search.py": SOLVED})
    write(room.folder / "mine", {"a/search.py": "Mine."})
    room.run("--export-sources", room.folder / place, status=2)
    assert exported(room.folder / "mine") == {"a/search.py": b"Mine."}
    assert exported(room.input) == {"a/search.py": SOLVED}


@pytest.mark.parametrize("name", ["a/search.py", "b/search.py"])
def test_a_file_that_someone_changed_or_added_is_not_replaced(room, name):
    folder = room.folder / "sources"
    room.hand_in({"a/search.py": SOLVED})
    room.run("--export-sources", folder)
    write(folder, {name: "# My notes."})
    room.hand_in({"b/search.py": SOLVED})
    assert "Move it away" in room.run("--export-sources", folder, status=2).err
    assert exported(folder)[name] == b"# My notes."


def test_an_edit_is_kept_when_the_record_of_the_export_is_lost(room):
    folder = room.folder / "sources"
    room.hand_in({"a/search.py": SOLVED})
    room.run("--export-sources", folder)
    (folder / ".written").unlink()
    room.run("--export-sources", folder)
    (folder / ".written").unlink()
    write(folder, {"a/search.py": "# My notes."})
    assert "Move it away" in room.run("--export-sources", folder, status=2).err
    assert exported(folder)["a/search.py"] == b"# My notes."
