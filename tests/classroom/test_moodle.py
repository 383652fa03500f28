"""What Moodle's importers make of moodle.csv and feedback.zip."""

import zipfile

import pytest
from batch_support import HALF, SOLVED, table

HEADER = (
    "Identifier,Full name,Group,Grade,Maximum Grade,Last modified (submission),Online text,"
    "Last modified (grade),Feedback comments\n"
)
GERMAN = "ID,Name,Status,Bewertung,Bestwertung,Änderbar,Abgabe,Texteingabe,Bewertet,Kommentar\n"
ANN = "Ann Alpha_11_assignsubmission_file/search.py"
TEAM = "Participant 11,Ann Alpha,{0},,2,-,,-,\nParticipant 12,Bo Beta,{0},,2,-,,-,\n"


def filled(room, sheet, *flags, status=0):
    room.run("--moodle", room.file("sheet.csv", sheet), *flags, status=status)
    return table(room.out / "moodle.csv")


def returned(room):
    with zipfile.ZipFile(room.out / "feedback.zip") as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def test_a_teachers_cells_stay_as_they_are_and_a_students_cannot_be_a_formula(room):
    room.hand_in({ANN: HALF})
    remarks = ["- see me", "+1 for style\n= 3 in all", "@Bo \u202bשם\u202c"]
    rows = [
        f'Participant {11 + n},{name},,,2,-,"=SUM(1)\n2",-,"{remark}"\n'
        for n, (name, remark) in enumerate(zip(["Ann Alpha", "=Bo", "@Cy"], remarks, strict=True))
    ]
    rows = filled(room, HEADER + "".join(rows))
    assert [row["Feedback comments"] for row in rows] == remarks
    assert [row["Full name"] for row in rows] == ["Ann Alpha", "'=Bo", "'@Cy"]
    assert {row["Online text"] for row in rows} == {"'=SUM(1)\n2"}


def test_a_held_student_has_no_grade_not_even_an_earlier_one(room):
    room.hand_in({ANN: HALF})
    sheet = HEADER + "Participant 11,Zed Omega,,2,2,-,,-,\nParticipant 12,Bo Beta,,1.5,2,-,,-,\n"
    assert [row["Grade"] for row in filled(room, sheet, status=4)] == ["", "1.5"]
    assert returned(room) == {}


def test_a_translated_sheet_gets_comments_and_dates_that_moodle_can_read(room):
    dates = {
        "Montag, 5. Oktober 2026, 09:07": "2026-10-05 09:07",
        "lundi 5 octobre 2026, 21:07": "2026-10-05 21:07",
        "lunes, 5 de octubre de 2026, 09:07": "2026-10-05 09:07",
        "maanantai 5. lokakuuta 2026, 09.07": "2026-10-05 09:07",
        "2026年10月5日 星期一 09:07": "2026-10-05 09:07",
        "Monday, 5 October 2026, 9:07 PM": "Monday, 5 October 2026, 9:07 PM",
        "-": "-",
    }
    sheet = GERMAN
    for n, date in enumerate(dates):
        name = f"Student {'ABCDEFG'[n] * 2}"
        room.hand_in({f"{name}_{n}_assignsubmission_file/search.py": HALF})
        sheet += f'Teilnehmer/in{n},{name},,"2,00","2,00",Ja,-,,"{date}",\n'
    rows = filled(room, sheet, "--column", "Bewertung")
    assert [row["Bewertet"] for row in rows] == list(dates.values())
    assert {(row["Bewertung"], row["Kommentar"]) for row in rows} == {("1", "ucs 0, bfs 1.")}


def test_a_date_that_no_one_can_read_stops_the_run(room):
    room.hand_in({ANN: HALF})
    sheet = HEADER + 'Participant 11,Ann Alpha,,2,2,-,,"5 Xyzzy 2026, 09:07",\n'
    done = room.run("--moodle", room.file("sheet.csv", sheet), status=2)
    assert "row 2: Moodle would pass over this row" in done.err


@pytest.mark.parametrize(
    ("heading", "scale"), [("Scale", '"Fail\nPass"'), ("Scale", "1 2 3"), ("Skala", '"1\n2\n3"')]
)
@pytest.mark.parametrize("flag", ["--scale", "--no-scale"])
def test_a_scale_takes_no_numbers(room, heading, scale, flag):
    room.hand_in({ANN: HALF})
    sheet = f"Identifier,Full name,Grade,{heading}\nParticipant 11,Ann Alpha,,{scale}\n"
    done = room.run("--moodle", room.file("sheet.csv", sheet), flag, status=2)
    assert "set its type of grade to Point" in done.err and "--no-scale" not in done.err


def test_our_earlier_comment_is_renewed_and_what_the_teacher_added_stays(room):
    room.hand_in({ANN: HALF})
    policy = room.file("p.yaml", "adjustments: {11: {points: 0.5, reason: 'See [1] & <2>.'}}")
    [row] = filled(room, HEADER + "Participant 11,Ann Alpha,,,2,-,,-,\n", "--policy", policy)
    comment = row["Feedback comments"]
    assert comment == "ucs 0, bfs 1. [Adjustment of +0.5: See (1) &amp; &lt;2&gt;.]"
    sheet = HEADER + f'Participant 11,Ann Alpha,,1.5,2,-,,-,"{comment} Well done."\n'
    [row] = filled(room, sheet, "--forget", "policy")
    assert row["Feedback comments"] == "ucs 0, bfs 1. Well done."


@pytest.mark.parametrize("with_worksheet", [True, False])
def test_a_members_terms_reach_no_one_else_in_a_group_that_is_named_after_them(
    room, with_worksheet
):
    room.hand_in({"Ann and friends_11_assignsubmission_file/search.py": SOLVED})
    roster = "id,name,team\n11,Ann Alpha,Ann and friends\n12,Bo Beta,Ann and friends\n"
    policy = "overrides: {11: {score: 1, reason: Secret.}}"
    flags = ["--roster", room.file("r.csv", roster), "--policy", room.file("p.yaml", policy)]
    if with_worksheet:
        ann, bo = filled(room, HEADER + TEAM.format("Ann and friends"), *flags)
        assert (ann["Grade"], bo["Grade"]) == ("1", "2")
        assert "Secret" in ann["Feedback comments"] and "Secret" not in bo["Feedback comments"]
    else:
        room.run(*flags)
    files = returned(room)
    assert len(files) == 2 and not any("Secret" in text for text in files.values())


def test_a_participants_number_is_never_sent_where_it_would_be_a_groups(room):
    room.hand_in({"Owls_13_assignsubmission_file/search.py": SOLVED})
    room.hand_in({"Default group_assignsubmission_file/search.py": HALF})
    sheet = HEADER + TEAM.format("Owls") + "Participant 13,Cy Gamma,Default group,,2,-,,-,\n"
    path = room.file("sheet.csv", sheet)
    done = room.run("--moodle", path, "--roster", path)
    assert [row["Grade"] for row in table(room.out / "moodle.csv")] == ["2", "2", "1"]
    assert {name.partition("/")[0] for name in returned(room)} == {"Owls_13_assignsubmission_file_"}
    assert "in none of the assignment's groups: 13. Send them" in " ".join(done.out.split())


def test_the_line_that_accepts_a_changed_name_also_fills_the_sheet(room):
    room.hand_in({ANN: HALF})
    sheet = HEADER + "Participant 11,Zed Omega,,,2,-,,-,\n"
    [row] = filled(room, sheet, "--policy", room.file("p.yaml", "accept: [11]"))
    assert row["Grade"] == "1"


def test_a_comment_in_a_guessed_encoding_is_not_written_back(room):
    room.hand_in({ANN: HALF})
    sheet = HEADER + "Participant 11,Ann Alpha,,,2,-,,-,Świetnie\n"
    done = room.run("--moodle", room.file("sheet.csv", sheet.encode("cp1250")), status=2)
    assert "row 2: Its comment might" in done.err and "UTF-8" in done.err


@pytest.mark.parametrize(
    "roster", ["id,name\ns1,Ann Alpha\ns2,Bo Beta", "name\nAnn Alpha\nBo Beta"]
)
def test_a_group_with_a_members_whole_name_does_not_get_that_members_row(room, roster):
    room.hand_in({"Ann Alpha_3_assignsubmission_file/search.py": SOLVED})
    policy = room.file("p.yaml", "overrides: {Ann Alpha: {score: 1, reason: Secret.}}")
    flags = ["--roster", room.file("r.csv", roster), "--policy", policy]
    ann, bo = filled(room, HEADER + TEAM.format("Ann Alpha"), *flags)
    assert (ann["Grade"], bo["Grade"]) == ("1", "2")
    assert "Secret" not in bo["Feedback comments"]
    files = returned(room)
    assert len(files) == 2 and not any("Secret" in text for text in files.values())


@pytest.mark.parametrize(
    "terms", ["extensions: {12: 1 day}", "slip_days: {each: 2, spent: {12: 1}}"]
)
def test_the_terms_of_a_member_with_no_row_are_not_passed_over(room, terms):
    room.hand_in({"Owls_3_assignsubmission_file/search.py": SOLVED})
    policy = room.file("p.yaml", f"deadline: 2026-10-04 23:59 UTC\n{terms}")
    sheet = room.file("sheet.csv", HEADER + TEAM.format("Owls"))
    assert "as --roster too" in room.run("--moodle", sheet, "--policy", policy, status=2).err
