"""Where a batch has to choose, it chooses the latest or tells the instructor."""

from batch_support import HALF, SOLVED, STUB, zipped


def to_look_at(done):
    return " ".join(done.out.partition("To look at")[2].split())


def test_the_later_canvas_upload_wins_under_any_name(room):
    later = {"4821": "search (1).py", "4822": "Search.py", "4823": "search(2)-1.py"}
    for id, name in later.items():
        room.hand_in({f"a_{id}_9{id}1_search.py": HALF, f"a_{id}_9{id}2_{name}": SOLVED})
    room.run()
    assert room.column() == dict.fromkeys(later, "2")


def test_doubts_about_files_and_overrides_are_pointed_out(room):
    room.hand_in({"beside/search.py": HALF, "beside/search (1).py": SOLVED})
    room.hand_in({"copy/search.py": STUB, "copy/search copy.py": SOLVED})
    room.hand_in({"final/search.py": STUB, "final/search_final.py": SOLVED})
    room.hand_in({"theirs/search.py": b"def depthFirstSearch(problem): return []"})
    room.hand_in({"appeal/search.py": HALF})
    policy = room.file("policy.yaml", "overrides: {appeal: {score: 20, reason: Appeal.}}")
    said = to_look_at(room.run("--policy", policy))
    assert "beside (graded): Graded search.py, not search (1).py" in said
    assert "but search_final.py defines its functions" in said
    assert (room.column()["copy"], room.column()["final"]) == ("2", "0")
    assert "theirs (graded): This is a CS188 submission" in said
    assert "appeal (graded): Score set to 20: Appeal. That is above the maximum of 2" in said


def test_a_last_attempt_that_lacks_an_earlier_file_or_archive_is_pointed_out(room):
    earlier = {1: ("search.py", SOLVED), 2: ("p.zip", zipped({"search.py": SOLVED}))}
    for id, (name, data) in earlier.items():
        folder = f"{id}-5120 - Student {id} - Oct 4, 2026 10{{}} PM/"
        room.hand_in({folder.format(5) + name: data, folder.format(6) + "heuristics.py": b"x = 1"})
    assert to_look_at(room.run()).count("It lacks search.py from an earlier one") == 2


def test_a_number_shared_by_two_names_is_pointed_out_and_not_entered(room):
    room.hand_in({"Student A_5513_assignsubmission_file/search.py": SOLVED})
    roster = room.file("roster.csv", "id,name\n5513,Pupil Z\n")
    sheet = room.file("export.csv", "Student,ID,Section,Search (1)\nPupil Z,5513,,\n")
    done = room.run("--roster", roster, "--canvas", sheet, status=4)
    assert "5513 is 'Student A' in the download, but 'Pupil Z' in the roster" in to_look_at(done)
    assert "5513" not in (room.out / "canvas.csv").read_text(encoding="utf-8")
    assert "canvas.csv is from an earlier run" in to_look_at(room.run("--forget", "canvas"))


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
