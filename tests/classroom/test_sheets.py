"""Rosters as spreadsheets save them, and the sheets of Canvas and Moodle."""

import pytest
from batch_support import HALF, SOLVED, STUB, table
from support import write

from grader.classroom.intake.download import Handin
from grader.classroom.policy.rules import Policy
from grader.classroom.roster.people import Person, load_roster, pair
from grader.course.errors import CourseError

ROSTER = 'id,name\n007,"Müller, Zoé"\n8,Student Ñ\n'
CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (8),Project 1 (9),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,5.00,10.00,(read only)
"É, Student",4821,007,sa,One,4.00,,80
"B, Student",4822,4821,sb,One,3.00,9.00,60
"C, Student",4823,009,sc,One,,8.00,
"D, Student",4824,010,sd,One,,EX,
"""
MOODLE = """\
Identifier,Full name,Group,Grade,Maximum Grade,Last modified (grade),Feedback comments
Participant 5513,Student É,,,100.00,-,
Participant 5514,Student B,,,100.00,-,
Participant 5515,Student C,Team 1,,100.00,-,Well done
Participant 5516,Student D,Team 1,,100.00,-,
"""


def read_roster(path):
    return load_roster(path, [], Policy()).people


@pytest.mark.parametrize(
    "data",
    [
        *(ROSTER.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252")),
        ROSTER.replace("\n", "\r").encode(),
        ROSTER.replace("id,", "Student #,").encode(),
        (ROSTER.replace(" ", "\xa0").replace("8,", "8.0,") + "Total,\n").encode(),
        "sep=;\r\nID;Name\r\n007;Müller, Zoé\r\n;\r\n8;Student Ñ\r\n".encode(),
        'Class list, term, 1\n\n Student ID \tFULL NAME\n007\t"Müller, Zoé"\n8\tStudent Ñ'.encode(),
        'name, id,\n"Müller, Zoé", 007,\nStudent Ñ, 8,\nStudent Ñ, 8,\n'.encode(),
    ],
)
def test_a_roster_however_it_was_saved(tmp_path, data):
    people = read_roster(write(tmp_path, {"r.csv": data}) / "r.csv")
    assert people == [Person(("007",), "Müller, Zoé"), Person(("8",), "Student Ñ")]


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "empty"),
        (b"PK\3\4", "Save it as CSV"),
        (b"007,Student A\n", "Head one `id`"),
        (b"id,name\n1,A, Student\n", "Quote cells"),
        (b"id,name\n1,Student A\n1,Student B\n", "Two different rows"),
    ],
)
def test_a_bad_roster_names_the_fix(tmp_path, data, words):
    with pytest.raises(CourseError, match=words):
        read_roster(write(tmp_path, {"r.csv": data}) / "r.csv")


@pytest.mark.parametrize(
    ("id", "name", "row"),
    [
        ("007", "", 0),
        ("SB", "", 1),
        ("4821", "estudent", 0),
        ("4821", "Student C", None),
        ("8", "Student É", None),
        ("9", "Student C", 2),
    ],
)
def test_a_match_is_made_only_beyond_doubt(id, name, row):
    people = [Person(("7",), "Student É"), Person(("8", "sb@example.edu"), "Student B")]
    people += [Person(("9",), "Student C"), Person(("10",), "Student C")]
    assert list(pair(people, [Handin(id, [], name)])) == ([] if row is None else [row])


def test_a_name_in_two_scripts_is_not_taken_for_another_encoding(tmp_path):
    path = write(tmp_path, {"r.csv": "id,name\n1,Stu\u043dde\n"}) / "r.csv"
    assert read_roster(path) == [Person(("1",), "Stu\u043dde")]


def test_canvas(room):
    files = {"éstudent_4821_1_search.py": HALF, "bstudent_4822_2_search.py": STUB}
    room.hand_in(files | {"dstudent_4824_3_search.py": STUB, "x_99_4_search.py": STUB})
    sheet = room.file(
        "sheet.csv", (CANVAS + "Total,,,,,7,17,\nAverage,,,,,3.5,8.5,\n").encode("utf-8-sig")
    )
    assert "Project 1 (9)" in room.run("--canvas", sheet, status=2).err
    done = room.run("--canvas", sheet, "--column", "project 1")
    assert (room.out / "canvas.csv").read_text(encoding="utf-8").splitlines() == [
        "Student,ID,SIS User ID,SIS Login ID,Section,Project 1 (9)",
        ",,,,,Manual Posting",
        "Points Possible,,,,,10.00",
        '"É, Student",4821,007,sa,One,5',
        '"B, Student",4822,4821,sb,One,0',
        '"D, Student",4824,010,sd,One,EX',
    ]
    assert "scaled from 2 to 10" in done.out
    assert "not filled in: 99." in done.out


def test_canvas_from_a_plain_folder_with_no_scaling(room):
    room.hand_in({"sa/search.py": HALF, "4821/search.py": SOLVED, "009/search.py": SOLVED})
    room.run("--canvas", room.file("sheet.csv", CANVAS), "--column", "9", "--no-scale")
    filled = {
        row["ID"]: row["Project 1 (9)"] for row in table(room.out / "canvas.csv") if row["ID"]
    }
    assert filled == {"4821": "1", "4823": "2"}


def test_moodle_with_a_group_whose_number_is_also_a_participants(room):
    room.hand_in({"Student É_5513_assignsubmission_file/search.py": HALF})
    room.hand_in({"Team 1_5514_assignsubmission_file/search.py": SOLVED})
    room.run(
        "--moodle", room.file("sheet.csv", MOODLE + "Section 2\nTotal,,,,400\nAverage,,,,80\n")
    )
    rows = table(room.out / "moodle.csv")
    assert [row["Grade"] for row in rows] == ["50", "", "100", "100"]
    assert [row["Feedback comments"] for row in rows[:3]] == ["ucs 0, bfs 1.", "", "Well done"]
    assert {row["Last modified (grade)"] for row in rows} == {"-"}
    uploaded = (room.out / "moodle.csv").read_text("utf-8").replace("bfs 1.", "bfs 1. See me.")
    room.hand_in({"Student É_5513_assignsubmission_file/search.py": SOLVED})
    room.run("--moodle", room.file("sheet.csv", uploaded))
    assert table(room.out / "moodle.csv")[0]["Feedback comments"] == "ucs 1, bfs 1. See me."


def test_a_maximum_that_may_be_one_or_a_thousand_is_refused(room):
    room.hand_in({"a/search.py": HALF})
    done = room.run("--moodle", room.file("sheet.csv", MOODLE.replace("100.00", "1.000")), status=2)
    assert "'1.000', is not clear" in done.err


def test_moodle_in_another_language(room):
    room.hand_in({"Student A_5513_assignsubmission_file/search.py": HALF})
    text = "ID;Vollständiger Name;Bewertung;Bestwertung\nTeilnehmer/in5513;Student A;;15,00\n"
    room.run("--moodle", room.file("sheet.csv", text.encode("cp1252")), "--column", "Bewertung")
    assert (room.out / "moodle.csv").read_text(encoding="utf-8") == text.replace(";;", ";7,5;")


@pytest.mark.parametrize(
    "header",
    [
        "ID,Vollständiger Name,Status,Gruppe,Bewerter/in,Note,Bestwertung",
        "识别码,全名,状态,小组,评分人,Note,最高成绩",
    ],
)
def test_two_teams_keep_their_own_scores_in_any_language(room, header):
    room.hand_in({"Team 1.1_2_assignsubmission_file/search.py": SOLVED})
    room.hand_in({"Team 11_1_assignsubmission_file/search.py": HALF})
    teams = enumerate(["Team 1.1", "Team 11", "Team 1.1", "Team 3"], 1)
    rows = [f"Teilnehmer/in{n},Student {'_ABCD'[n]},-,{team},,,2" for n, team in teams]
    room.run("--moodle", room.file("sheet.csv", "\n".join([header, *rows])), "--column", "Note")
    assert [row["Note"] for row in table(room.out / "moodle.csv")] == ["2", "1", "2", ""]


def test_a_moodle_number_is_not_enough_unless_marking_is_blind(room):
    room.hand_in({"Ann Alpha_1_assignsubmission_file/search.py": SOLVED})
    room.hand_in({"Teilnehmerin_2_assignsubmission_file/search.py": HALF})
    text = "ID,Vollständiger Name,Note\nTeilnehmer/in1,Zed Omega,\nTeilnehmer/in2,Student B,\n"
    room.run("--moodle", room.file("sheet.csv", text), "--column", "Note", status=4)
    assert [row["Note"] for row in table(room.out / "moodle.csv")] == ["", "1"]
    assert (
        "1 is 'Ann Alpha' in the download, but 'Zed Omega' in sheet.csv" in room.rows["1"]["note"]
    )
    room.file("sheet.csv", text.replace("Zed Omega", "Ann Alpha"))
    room.run()
    assert [row["Note"] for row in table(room.out / "moodle.csv")] == ["2", "1"]


@pytest.mark.parametrize("file", ["4821/search.py", "alphaann_4821_903311_search.py"])
def test_a_roster_and_a_sheet_that_disagree_on_a_name(room, file):
    room.hand_in({file: SOLVED})
    sheet = room.file("sheet.csv", 'Student,ID,Section,Search (9)\n"Omega, Joanna A.",4821,,\n')
    room.run(
        "--canvas", sheet, "--roster", room.file("r.csv", "id,name\n4821,Ann A. Alpha"), status=4
    )
    assert room.column("status") == {"4821": "held"}
    assert table(room.out / "canvas.csv") == []
    assert (
        "'Ann A. Alpha' in the roster, but 'Omega, Joanna A.' in sheet.csv"
        in room.rows["4821"]["note"]
    )


def test_a_canvas_group_in_a_sheet_of_a_guessed_encoding(room):
    room.hand_in({"owls_4821_903311_search.py": SOLVED})
    text = 'Student,ID,Section,Search (9)\nZoé Alpha,="4821","a\x1b[2J\nb",\n'
    done = room.run("--canvas", room.file("sheet.csv", text.encode("cp1252")))
    [row] = table(room.out / "canvas.csv")
    assert list(row.values()) == ["Zoé Alpha", "4821", "a\\x1b[2J\nb", "2"]
    assert "sheet.csv: It is not UTF-8, so its encoding was guessed to be Windows-1252" in done.out


def test_a_translated_moodle_sheet_and_a_tar_name_match_the_roster(room):
    rows = "ID;Vollständiger Name\nTeilnehmer/in5513;Student A\nTeilnehmer/in5514;Student B\n"
    room.hand_in({"Student B_5514_assignsubmission_file/search.py": SOLVED, "5513.tar.gz": b""})
    room.run("--roster", room.file("roster.csv", rows))
    assert room.column("status") == {"5513.tar.gz": "corrupt", "5514": "graded"}


def test_a_sheet_saved_with_tabs_comes_back_with_commas(room):
    room.hand_in({"a_4821_903311_search.py": SOLVED})
    sheet = "Student\tID\tSection\tSearch (9)\nA, Student\t4821\tOne\t\n".encode("utf-16")
    room.run("--canvas", room.file("export.csv", sheet))
    assert [row["Search (9)"] for row in table(room.out / "canvas.csv")] == ["2"]
