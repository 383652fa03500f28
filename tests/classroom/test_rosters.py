"""Who is on a roster, and which submission is theirs."""

import zipfile

import pytest
from batch_support import SOLVED, Class
from openpyxl import Workbook
from support import small_course, write

from grader.classroom.intake.download import Handin
from grader.classroom.policy.rules import Policy
from grader.classroom.roster.people import Person, load_roster, pair
from grader.classroom.tables import to_csv
from grader.course.errors import CourseError


def read(tmp_path, data, *folders):
    """The people, the name that each folder is matched to, and the warnings."""
    handins = [Handin(id, []) for id in folders]
    roster = load_roster(write(tmp_path, {"r.csv": data}) / "r.csv", handins, Policy())
    matched = {h.id: roster.people[n].name for n, h in pair(roster.people, handins).items()}
    return roster.people, matched, roster.table.warnings


@pytest.mark.parametrize(
    "text",
    [
        "UID,Name\n4821,A\n4822,B\n4823,C\n",
        "Class list\nNo;Campus ID;Name;Room\n1;4821;A;4822\n2;4822;B;7\n3;4823;C;7\n",
        "Name,Email,学号\nA,a@example.edu,4821\nB,b@example.edu,4822\nC,c@example.edu,4823\n",
        'id,name\n="4821",A\n"=""4822""",B\n="4823",C\n',
    ],
)
def test_ids_under_any_heading(tmp_path, text):
    people, matched, warnings = read(tmp_path, text, "4821", "4822")
    assert [person.id for person in people] == ["4821", "4822", "4823"]
    assert (matched, warnings) == ({"4821": "A", "4822": "B"}, [])


def test_a_column_that_only_happens_to_fit(tmp_path):
    assert read(tmp_path, "No,id,name\n1,2,A\n2,1,B\n", "1", "2")[1] == {"2": "A", "1": "B"}
    assert read(tmp_path, "No,UID,name\n1,2,A\n2,1,B\n", "1", "2")[1] == {"2": "A", "1": "B"}
    with pytest.raises(CourseError, match="'UID' and 'Partner' both fit"):
        read(tmp_path, "UID,Partner,name\na,b,X\nb,a,Y\n", "a", "b")
    with pytest.raises(CourseError, match="Head one `id`"):
        read(tmp_path, "4821,A\n4822,B\n", "4822")


@pytest.mark.parametrize("header", ["id,name", "name,id"])
@pytest.mark.parametrize(
    "remark",
    ["Section A", ",Lab 2", "4 students enrolled", "Total,4", "Total students:,4", "Gruppe 2"],
)
def test_rows_that_are_no_students(tmp_path, header, remark):
    rows = [("7", "Student A"), ("8", ""), ("", "Student C")]
    lines = [",".join(row if header == "id,name" else row[::-1]) for row in rows]
    people, _, _ = read(tmp_path, "\n".join([header, remark, *lines, remark]))
    assert [person.id for person in people] == ["7", "8", "Student C"]


def test_two_students_of_one_name(tmp_path):
    people, matched, _ = read(tmp_path, "name,section\nStudent A,1\nStudent A,2\n", "Student A")
    assert (people, matched) == ([Person((), "Student A")] * 2, {})


def test_a_roster_with_no_students_is_refused(tmp_path):
    with pytest.raises(CourseError, match="lists no students"):
        read(tmp_path, "id,name\n")


def test_a_heading_over_two_different_columns_is_refused(tmp_path):
    with pytest.raises(CourseError, match="Columns 1 and 3 are both headed 'ID'"):
        read(tmp_path, "id,name,ID\n1,A,2\n")


@pytest.mark.parametrize("heading", ["github_username", "Account"])
@pytest.mark.parametrize("pattern", ["search-hw-{}", "{}_hw1", "search-{}-main"])
def test_folders_with_the_same_words_around_each_username(tmp_path, heading, pattern):
    folders = [pattern.format(name) for name in ("Jo-Ann", "bo", "not-ann")]
    _, matched, _ = read(tmp_path, f"name,{heading}\nA,ann\nB,bo\nC,jo-ann\n", *folders)
    assert matched == {folders[0]: "C", folders[1]: "B"}


def test_part_of_a_plain_folders_name_is_no_id(tmp_path):
    assert read(tmp_path, "id,name\nann,A\nbo,B\n", "jo-ann", "bo")[1] == {"bo": "B"}


@pytest.mark.parametrize("encoding", ["cp1251", "cp932", "utf-8", "utf-16"])
def test_a_guessed_encoding_is_named(tmp_path, encoding):
    _, _, warnings = read(tmp_path, "id,name\n1,Студент\n".encode(encoding))
    told = [all(words in w for words in ("Windows-1252", "CSV UTF-8")) for w in warnings]
    assert told == ([] if "utf" in encoding else [True])


def test_a_workbook(tmp_path):
    book = Workbook()
    book.active.append(["Notes on the term"])
    sheet = book.create_sheet("Class")
    for row in (["Class list"], [], ["ID", "Name"], [7, "Student É"], [4821.0, "B", "a note"]):
        sheet.append(row)
    sheet.append(['="0042"', "C"])
    sheet["A4"].number_format = "000"
    book.save(tmp_path / "r.xlsx")
    people = load_roster(tmp_path / "r.xlsx", [], Policy()).people
    assert people == [Person(("007",), "Student É"), Person(("4821",), "B"), Person(("0042",), "C")]
    book.copy_worksheet(sheet)
    book.save(tmp_path / "r.xlsx")
    with pytest.raises(CourseError, match="'Class' and 'Class Copy' have the same headings"):
        load_roster(tmp_path / "r.xlsx", [], Policy())
    with zipfile.ZipFile(tmp_path / "r.xlsx", "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", bytes(21_000_000))
    with pytest.raises(CourseError, match="limit of 20 MB"):
        load_roster(tmp_path / "r.xlsx", [], Policy())


def test_control_characters_are_spelled_out():
    assert to_csv([["a\x1b\0\x9b\u202e\rb"]]) == rb"a\x1b\x00\x9b\u202e\rb" + b"\r\n"


def test_names_and_ids_in_the_outputs(tmp_path):
    room, name = Class(tmp_path, small_course(tmp_path / "course")), "دانش\u200cجو"
    room.hand_in({"hw-sa/search.py": SOLVED})
    roster = room.file("r.csv", f"Konto,Name\nsa,{name}\ns\x1b[2J,Student B\n")
    policy = room.file("p.yaml", "overrides: {sa: {score: 1, reason: Zoé}}".encode("cp1252"))
    room.run("--roster", roster, "--policy", policy)
    assert "Zoé" in room.feedback("hw-sa")
    assert room.column("name") == {"hw-sa": name, "s\\x1b[2J": "Student B"}
    assert name in room.feedback("hw-sa")
    assert name in (room.out / "feedback/hw-sa.html").read_text(encoding="utf-8")
