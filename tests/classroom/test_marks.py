"""Marks by hand."""

import shutil

import pytest
from batch_support import SOLVED, Class, table, zipped
from support import ROOT, invoke, small_course, write

from grader.classroom.gradebook.marks import read_marks
from grader.classroom.intake.download import Handin
from grader.classroom.roster.students import Student
from grader.course.errors import CourseError
from grader.course.model import Question

QUESTIONS = [Question("ucs", 1), Question("report", 5, manual=True)]
STUDENTS = [Student(Handin(id, [])) for id in ("007", "b")]
HEADER = "id,question,points,comment\n"


@pytest.fixture
def room(tmp_path):
    course = small_course(tmp_path / "course")
    with (course / "course.yaml").open("a") as file:
        file.write("  - {id: report, points: 5, manual: true, files: [report.pdf, 'fig*.png']}\n")
    return Class(tmp_path, course)


def marks(tmp_path, *texts):
    write(tmp_path, {f"{n}.csv": text for n, text in enumerate(texts)})
    found = read_marks([tmp_path / f"{n}.csv" for n in range(len(texts))], QUESTIONS, STUDENTS, [])
    return {id: (mark.points, mark.comment) for (id, _), [mark] in found.items()}


@pytest.mark.parametrize(
    "text",
    [
        HEADER + "007,report,4.5,Good\nb,report,,\n",
        "Marks of week 1\n\nID;Question;Points;Comment\n7;Report;4,5;Good\n;;;\nTotal;;4,5;\n",
        HEADER + "007,report,4.5E+00,Good\n",
        "id,mark,feedback\n'007,4.5/5,Good\n",
    ],
)
def test_marks_as_people_save_them(tmp_path, text):
    assert marks(tmp_path, text, text) == {"007": (4.5, "Good")}


@pytest.mark.parametrize(
    "row",
    [
        "Average,,3.25,",
        "MEAN:,report,3.25,",
        "Class average,report,#DIV/0!,",
        "Median score,,3,",
        "Max,report,4.5,\nMin.,report,2,",
        "Std. dev.,,1.77,",
        "Average (out of 5),,3.25,",
        "Sum,,6.5,",
        ",Average,3.25,",
        ",Total,6.5,",
    ],
)
def test_a_summary_row_is_passed_over(tmp_path, row):
    clean = HEADER + "007,report,4.5,Good\nb,report,2,\n"
    assert marks(tmp_path, f"{clean}\n{row}\n") == {"007": (4.5, "Good"), "b": (2, "")}


def test_a_lost_id_is_reported_where_a_question_is_named_like_a_summary(tmp_path):
    write(tmp_path, {"m.csv": HEADER + ",median,1,\n"})
    with pytest.raises(CourseError, match="'' is no student"):
        read_marks([tmp_path / "m.csv"], [Question("median", 5, manual=True)], STUDENTS, [])


def test_an_id_that_is_like_a_summary_still_counts(tmp_path):
    def read(rows):
        write(tmp_path, {"m.csv": "id,points\n" + rows})
        students = [Student(Handin(id, [])) for id in ("max", "minh")]
        found = read_marks([tmp_path / "m.csv"], QUESTIONS, students, [])
        return {id: mark.points for (id, _), [mark] in found.items()}

    assert read("Max,4\nminh,3\nMin,3\n") == {"max": 4, "minh": 3}
    with pytest.raises(CourseError, match="row 3: 'min' is no student"):
        read("max,4\nmin,3\n")


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ("b,report,5.5,", "above the maximum of 5"),
        ("b,report,-1,", "from 0 to 5"),
        ("b,report,4/10,", "from 0 to 5"),
        ("b,report,nan,", "from 0 to 5"),
        ('b,report,1,"Good\n007,report,1,', "does not end with one"),
        ("c,report,1,", "'c' is no student"),
        ("max2,report,1,", "'max2' is no student"),
        ("Max Li,report,1,", "'Max Li' is no student"),
        (",report,1,Average", "'' is no student"),
        ("b,ucs,1,", "not a question that is marked by hand"),
        ("007,report,2,", "has 2 for report here, but 1 in .*0.csv, row 2"),
    ],
)
def test_a_bad_mark_names_its_row(tmp_path, row, words):
    with pytest.raises(CourseError, match=f"1.csv, row 4: .*{words}"):
        marks(tmp_path, HEADER + "007,report,1,\n", f"Title\n{HEADER}\n{row}\n")


def test_a_percentage_in_a_workbook_is_not_taken_for_points(tmp_path, workbook):
    rows = ["id", "points"], ["b", 0.8]
    assert marks(tmp_path, workbook(*rows, B2="0.00")) == {"b": (0.8, "")}
    with pytest.raises(CourseError, match="row 2: The points are '80%'"):
        marks(tmp_path, workbook(*rows, B2="0%"))


@pytest.mark.parametrize("heading", ["max_points", "Out of", "Points Possible"])
def test_marks_that_were_given_out_of_another_maximum_stop_the_run(tmp_path, heading):
    assert marks(tmp_path, f"id,points,{heading}\nb,1,5.0\n") == {"b": (1, "")}
    with pytest.raises(CourseError, match=r"row 2: .* out of 2, .*`points: 2` and `scale_to: 5`"):
        marks(tmp_path, f"id,points,{heading}\nb,1,2\n")


def test_a_question_whose_points_change_after_marking_stops_the_run(room):
    room.hand_in({"a/report.pdf": "a"})
    room.run("--marks", room.file("m.csv", "id,points\na,4\n"))
    course = room.course / "course.yaml"
    text = course.read_text()
    course.write_text(text.replace("points: 5", "points: 20"))
    before = room.written()
    assert "`points: 5` and `scale_to: 20`" in room.run(status=2).err
    assert room.written() == before

    course.write_text(text.replace("points: 5", "points: 5, scale_to: 20"))
    room.run()
    assert room.column() == {"a": "16"}

    course.write_text(text.replace("points: 5", "points: 20"))
    room.file("m.csv", "id,points,max_points\na,4,20\n")
    room.run()
    assert room.column() == {"a": "4"}


def test_the_files_reach_the_marker_however_they_were_handed_in(room):
    large = b"%PDF" + bytes(21_000_000)
    room.hand_in(
        {
            "a_1_901_Report-3.PDF": large,
            "b_2_902_work.zip": zipped({"w/search.py": SOLVED, "w/doc/report (1).pdf": b"b"}),
            "c_3_903_fig-1.png": b"1",
            "c_3_904_fig-2.png": b"2",
            "d_4_905_search.py": SOLVED,
        }
    )
    assert "No report.pdf or fig*.png was found" in room.run().out
    assert set(room.column("status").values()) == {"unmarked"}
    laid_out = {
        p.as_posix()[8:]: data for p, data in room.written().items() if "to_mark" in p.parts
    }
    assert laid_out == {
        "1/report.pdf": large,
        "2/report.pdf": b"b",
        "3/fig-1.png": b"1",
        "3/fig-2.png": b"2",
    }
    room.run("--marks", room.file("m.csv", HEADER + "1,report,4,\n2,report,5,\n"))
    assert room.column() == {"1": "4", "2": "7", "3": "", "4": ""}
    assert (room.rows["1"]["status"], set(room.column("max_score").values())) == ("graded", {"7"})


@pytest.mark.parametrize("with_version", [True, False])
@pytest.mark.parametrize("change", ["replaced", "withdrawn"])
def test_work_that_has_changed_since_it_was_marked_is_marked_again(room, with_version, change):
    room.hand_in({"a/search.py": SOLVED, "a/report.pdf": "first"})
    room.run()
    [row] = table(room.out / "to_mark.csv")
    version = row["version"] if with_version else ""
    room.run("--marks", room.file("m.csv", f"id,points,comment,version\na,3,Brief.,{version}\n"))
    assert room.column() == {"a": "5"}

    if change == "replaced":
        room.hand_in({"a/report.pdf": "second"})
    else:
        (room.input / "a/report.pdf").unlink()
    for _ in range(2):
        assert "must be marked again" in room.run().out
        assert (room.rows["a"]["status"], room.rows["a"]["score"]) == ("unmarked", "")

    listed = (room.out / "to_mark.csv").read_text()
    room.run("--marks", room.file("n.csv", listed.replace("a,report,,", "a,report,1,")))
    assert room.column() == {"a": "3"}
    assert "Brief." not in room.feedback("a")

    room.hand_in({"a/report.pdf": "first"})
    room.run()
    assert room.column() == {"a": "5"}


def test_a_mark_with_no_version_is_for_the_files_that_the_marker_had(room):
    room.hand_in({"a/report.pdf": "first", "b/report.pdf": "b"})
    room.run()
    room.hand_in({"a/report.pdf": "second"})
    room.run("--marks", room.file("m.csv", "id,points\na,3\nb,2\n"))
    assert room.column() == {"a": "", "b": "2"}
    room.file("m.csv", "id,points\na,4\nb,2\n")
    room.run()
    assert room.column() == {"a": "4", "b": "2"}


def test_new_work_is_listed_again_where_the_marker_wrote_in_the_first_list(room):
    room.hand_in({"a/report.pdf": "first"})
    room.run()
    path = room.out / "to_mark.csv"
    path.write_bytes(path.read_bytes().replace(b"a,report,,", b"a,report,2,"))
    room.hand_in({"a/report.pdf": "second"})
    room.run("--marks", path)
    assert [row["id"] for row in table(room.out / "to_mark_2.csv")] == ["a"]


def test_a_marked_report_that_was_all_of_the_work_is_withdrawn(room):
    room.hand_in({"a/report.pdf": "first", "a/notes.txt": ""})
    room.run("--marks", room.file("m.csv", "id,points\na,3\n"))
    (room.input / "a/report.pdf").unlink()
    room.run()
    assert room.column("status") == {"a": "unmarked"}
    assert [row["id"] for row in table(room.out / "to_mark.csv")] == ["a"]


def test_a_report_that_is_too_large_to_copy_still_waits_for_its_mark(room, monkeypatch):
    monkeypatch.setattr("grader.classroom.gradebook.marking.MAX_MB", 1)
    room.hand_in({"a/report.pdf": bytes(2_000_000)})
    assert "only in the download" in room.run().out
    assert room.column("status") == {"a": "unmarked"}


def test_a_second_column_of_other_points_stops_the_run(tmp_path):
    assert marks(tmp_path, "id,points,Points\nb,4,4\n007,2,\n") == {"b": (4, ""), "007": (2, "")}
    with pytest.raises(CourseError, match="Columns 2 and 3 are both headed"):
        marks(tmp_path, "id,points,Points\nb,4,3\n")


def test_a_list_with_a_markers_work_in_it_is_never_overwritten(room):
    room.hand_in({"a/report.pdf": "a", "b/report.pdf": "b"})
    room.run()
    path = room.out / "to_mark.csv"
    filled = path.read_bytes().replace(b"a,report,,", b"a,report,2,Brief.")
    path.write_bytes(filled)
    room.hand_in({"c/report.pdf": "c"})
    assert "add --marks" in room.run().out
    room.run("--marks", path)
    assert (path.read_bytes(), room.column()) == (filled, {"a": "2", "b": "", "c": ""})
    assert [row["id"] for row in table(room.out / "to_mark_2.csv")] == ["c"]
    assert "Brief." in room.feedback("a")
    before = room.written()
    room.run("--marks", room.file("bad.csv", HEADER + "b,report,9,\n"), status=2)
    assert room.written() == before


@pytest.mark.parametrize("name", ["report.pdf", "report (2).pdf", "notes.txt"])
def test_what_a_marker_wrote_is_kept_when_the_student_uploads_again(room, name):
    room.hand_in({"a/report.pdf": "first", "a/fig1.png": "figure"})
    room.run()
    notes = {"report.pdf": b"first, too brief", "fig1.png": b"no axes", "mine.txt": b"ask"}
    write(room.out / "to_mark/a", notes)
    for file in (room.input / "a").iterdir():
        file.unlink()
    room.hand_in({f"a/{name}": "second"})
    room.run()
    assert set(notes.values()) <= set(room.written().values())
    if name != "notes.txt":
        assert (room.out / "to_mark/a/report.pdf").read_text() == "second"


def test_marks_that_were_stored_with_a_release_still_count(tmp_path):
    folder = shutil.copytree(ROOT / "tests/fixtures/v2", tmp_path / "v2")
    assert invoke("batch", folder / "batch", "-j", 1).status == 0
    rows = table(folder / "batch/grades.csv")
    assert [(row["report"], row["score"]) for row in rows] == [
        ("5", "15"),
        ("3", "10.8"),
        ("0", "0"),
    ]


@pytest.mark.parametrize(
    ("given", "stops"),
    [
        ("5 4 3.5", True),
        ("10 9 7 8 6", True),
        ("5 4 0", False),
        ("10 9 7", False),
        ("3 4 5 6 11", False),
    ],
)
def test_marks_that_are_all_far_below_the_points_must_state_their_maximum(tmp_path, given, stops):
    students = [Student(Handin(id, [])) for id in "abcde"]
    rows = list(zip("abcde", given.split(), strict=False))

    def read(header, line):
        write(tmp_path, {"m.csv": header + "".join(line.format(*row) for row in rows)})
        return read_marks([tmp_path / "m.csv"], [Question("essay", 20, manual=True)], students, [])

    if stops:
        with pytest.raises(CourseError, match="Add a column headed `max_points`"):
            read("id,points\n", "{},{}\n")
    else:
        assert len(read("id,points\n", "{},{}\n")) == len(rows)
    assert len(read("id,points,max_points\n", "{},{},20\n")) == len(rows)


def test_a_lone_report_under_another_name_goes_to_the_marker(room):
    room.hand_in({"a/My essay.docx": "text", "b/notes.txt": ""})
    room.run()
    assert room.column("status") == {"a": "unmarked", "b": "empty"}
