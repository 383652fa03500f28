"""Where a batch has to choose, it chooses the latest or tells the instructor."""

from batch_support import HALF, SOLVED


def to_look_at(done):
    return " ".join(done.out.partition("To look at")[2].split())


def test_the_later_canvas_upload_wins_under_any_name(room):
    later = {"4821": "search (1).py", "4822": "Search.py", "4823": "search(2)-1.py"}
    for id, name in later.items():
        room.hand_in({f"a_{id}_9{id}1_search.py": HALF, f"a_{id}_9{id}2_{name}": SOLVED})
    room.run()
    assert room.column() == dict.fromkeys(later, "2")


def test_another_courses_work_and_a_high_override_are_pointed_out(room):
    room.hand_in({"theirs/search.py": b"def depthFirstSearch(problem): return []"})
    room.hand_in({"appeal/search.py": HALF})
    policy = room.file("policy.yaml", "overrides: {appeal: {score: 20, reason: Appeal.}}")
    said = to_look_at(room.run("--policy", policy))
    assert "theirs (graded): This is a CS188 submission" in said
    assert "appeal (graded): Score set to 20: Appeal. That is above the maximum of 2" in said


def test_a_number_shared_by_two_names_is_not_entered(room):
    room.hand_in({"Student A_5513_assignsubmission_file/search.py": SOLVED})
    roster = room.file("roster.csv", "id,name\n5513,Pupil Z\n")
    sheet = room.file("export.csv", "Student,ID,Section,Search (1)\nPupil Z,5513,,\n")
    room.run("--roster", roster, "--canvas", sheet, status=4)
    assert "'Student A' in the download, but 'Pupil Z' in the roster" in room.rows["5513"]["note"]
    assert "5513" not in (room.out / "canvas.csv").read_text(encoding="utf-8")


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
    assert "with no row now: 5513." in to_look_at(room.run("--forget", "submissions"))
    assert {path.stem for path in room.written() if path.parts[0] in ("results", "feedback")} == {
        "001",
        "5514",
    }
    assert (room.out / "history/replaced/1/results/5513.json").exists()
