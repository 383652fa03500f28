"""Where a batch has to choose, it chooses the latest or tells the instructor."""

import pytest
from batch_support import HALF, SOLVED, STUB, zipped


def to_look_at(done):
    return " ".join(done.out.partition("To look at")[2].split())


@pytest.mark.parametrize("later", ["search (1).py", "Search.py", "search(2)-1.py"])
def test_the_later_canvas_upload_wins_under_any_name(room, later):
    room.hand_in({"a_4821_903311_search.py": HALF, f"a_4821_903312_{later}": SOLVED})
    room.run()
    assert room.column() == {"4821": "2"}


def test_another_version_beside_the_exact_name_is_pointed_out(room):
    room.hand_in({"a/search.py": HALF, "a/search (1).py": SOLVED, "b/search.py": SOLVED})
    assert "Graded search.py, not search (1).py" in to_look_at(room.run())


def test_a_last_attempt_that_lacks_an_earlier_file_is_pointed_out(room):
    folder = "31879-5120 - Student A - Oct 4, 2026 10{} PM/"
    room.hand_in(
        {folder.format(5) + "search.py": SOLVED, folder.format(6) + "heuristics.py": b"x = 1"}
    )
    assert "It lacks search.py from an earlier one" in to_look_at(room.run())


def test_a_number_shared_by_two_names_is_pointed_out_and_not_entered(room):
    room.hand_in({"Student A_5513_assignsubmission_file/search.py": SOLVED})
    roster = room.file("roster.csv", "id,name\n5513,Pupil Z\n")
    sheet = room.file("export.csv", "Student,ID,Section,Search (1)\nPupil Z,5513,,\n")
    done = room.run("--roster", roster, "--canvas", sheet)
    assert "5513 is 'Student A' in the download, but 'Pupil Z' in the roster" in to_look_at(done)
    assert "5513" not in (room.out / "canvas.csv").read_text(encoding="utf-8")
    assert "canvas.csv is from an earlier run" in to_look_at(room.run("--forget", "canvas"))


def test_an_override_above_the_maximum_is_pointed_out(room):
    room.hand_in({"a/search.py": HALF, "b/search.py": HALF})
    policy = room.file("policy.yaml", "overrides: {a: {score: 20, reason: Appeal.}}")
    assert "above the maximum of 2" in to_look_at(room.run("--policy", policy))


def test_a_last_attempt_that_lacks_an_earlier_archive_is_pointed_out(room):
    folder = "31879-5120 - Student A - Oct 4, 2026 10{} PM/"
    first = zipped({"search.py": SOLVED})
    room.hand_in({folder.format(5) + "p.zip": first, folder.format(6) + "heuristics.py": b"x = 1"})
    assert "It lacks search.py from an earlier one" in to_look_at(room.run())


def test_work_under_another_name_is_graded_or_pointed_out(room):
    room.hand_in({"a/search.py": STUB, "a/search copy.py": SOLVED})
    room.hand_in({"b/search.py": STUB, "b/search_final.py": SOLVED})
    assert "but search_final.py defines its functions" in to_look_at(room.run())
    assert room.column() == {"a": "2", "b": "0"}


def test_cs188_submissions_under_another_course_are_pointed_out(room):
    room.hand_in({"a/search.py": b"def depthFirstSearch(problem): return []", "b/search.py": HALF})
    assert "a (graded): This is a CS188 submission" in to_look_at(room.run())


def test_gradescope_students_who_share_an_id_keep_their_own_grades(room):
    record = "submission_{0}:\n  :submitters: [{{':sid': N/A, ':email': s{0}@example.edu}}]\n"
    room.hand_in({"submission_metadata.yml": record.format(1) + record.format(2)})
    room.hand_in({"submission_1/search.py": SOLVED, "submission_2/search.py": HALF})
    room.run()
    assert room.column() == {"s1@example.edu": "2", "s2@example.edu": "1"}


def test_no_feedback_says_missing_once_the_work_has_come(room):
    roster = room.file("roster.csv", "id,name\n001,Student A\n002,Student B\n")
    room.hand_in({"Student A_5513_assignsubmission_file/search.py": SOLVED})
    room.run("--roster", roster)
    assert "Nothing was handed in" in room.feedback("002")
    (room.input / "Student A_5513_assignsubmission_file").rename(room.folder / "withdrawn")
    room.hand_in({"Student B_5514_assignsubmission_file/search.py": SOLVED})
    assert "with no row now: 5513." in to_look_at(room.run("--roster", roster))
    assert {
        path.stem for path in room.written() if path.parent.name in ("results", "feedback")
    } == {"001", "5513", "5514"}
