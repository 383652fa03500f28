"""Groups, slip days, hand-in times, and the feedback that goes back."""

import io
import json
import os
import shutil
import subprocess
import zipfile
from datetime import date, time

import pytest
from batch_support import HALF, SOLVED, STUB, table, zipped
from support import write

from grader.classroom.feedback.report import rounded
from grader.classroom.intake.archives import Entry
from grader.classroom.intake.download import Download, Handin
from grader.classroom.policy.rules import Policy
from grader.classroom.roster.enrolment import enrol
from grader.classroom.roster.handin_times import read_times
from grader.classroom.roster.people import Roster
from grader.course.errors import CourseError

DAILY = "deadline: 2026-10-04 23:59\ntime_zone: UTC\nlate_penalty: {percent_per_day: 10}\n"


def returned(room):
    with zipfile.ZipFile(room.out / "feedback.zip") as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_a_rosters_teams_share_work_and_extensions_but_tutorial_groups_do_not(room):
    room.hand_in({"a/search.py": SOLVED, "c/search.py": HALF})
    policy = room.file("p.yaml", DAILY + "submitted: {a: 2026-10-06 10:00}\nextensions: {b: 1 day}")
    roster = room.file("roster.csv", "id,Team\na,1\nb,1\nc,2\nd,\ne,\n")
    room.run("--roster", roster, "--policy", policy)
    assert room.column() == {"a": "1.8", "b": "1.8", "c": "1", "d": "0", "e": "0"}
    room.file("roster.csv", "id,Group\n" + "".join(f"{id},Monday\n" for id in "abc"))
    room.run()
    assert room.column() == {"a": "1.6", "b": "0", "c": "1"}


def test_a_moodle_team_in_another_language(room):
    room.hand_in({"Team 1_12_assignsubmission_file/search.py": SOLVED})
    sheet = "ID,Name,Status,Gruppe,Bewertung,Bestwertung,Abgabe,Bewertet\n" + "".join(
        f'Teilnehmer/in{n},Student {name},,{team},,"2,00",{time},-\n'
        for n, name, team, time in (
            (11, "Aa", "Team 1", '"Montag, 5. Oktober 2026, 09:00"'),
            (12, "Bb", "Team 2", "-"),
            (13, "Cc", "Team 1", '"Montag, 5. Oktober 2026, 09:00"'),
        )
    )
    flags = ["--moodle", room.file("sheet.csv", sheet), "--column", "Bewertung"]
    room.run(*flags, "--policy", room.file("p.yaml", DAILY))
    assert [row["Bewertung"] for row in table(room.out / "moodle.csv")] == ["1,8", "", "1,8"]
    roster = room.file(
        "r.csv", "id,name,team\n11,Student Aa,Team 1\n12,Student Bb,\n13,Student Cc,Team 1"
    )
    room.file("p.yaml", DAILY + "adjustments: {11: {points: -1, reason: Private.}}")
    room.run("--roster", roster)
    assert [row["Bewertung"] for row in table(room.out / "moodle.csv")] == ["0,9", "", "1,8"]
    files = returned(room)
    assert {name.partition("/")[0] for name in files} == {"Team 1_12_assignsubmission_file_"}
    assert not any(b"Private" in data for data in files.values())


@pytest.mark.parametrize(
    ("team", "roster", "groups"),
    [
        ("Team {}", "", "groups: [[11, 13], [12, 14]]"),
        ("Team {}", "id\n11\n12\n13\n14\n", ""),
        ("Team {}", "id,name\ns1,Aa Aa\ns2,Bb Bb\n", ""),
        ("1{}", "id,group\n11,11\n12,12\n13,11\n14,12\n", ""),
    ],
)
def test_a_moodle_team_is_never_taken_for_the_student_of_its_number(room, team, roster, groups):
    one, two = team.format(1), team.format(2)
    room.hand_in({f"{one}_12_assignsubmission_file/search.py": SOLVED})
    room.hand_in({f"{two}_13_assignsubmission_file/search.py": HALF})
    sheet = "Identifier,Full name,Group,Grade,Maximum Grade\n" + "".join(
        f"Participant {n},{name} {name},{group},,2\n"
        for n, name, group in ((11, "Aa", one), (12, "Bb", two), (13, "Cc", one), (14, "Dd", two))
    )
    policy = room.file("p.yaml", f"{groups}\nadjustments: {{13: {{points: -0.5, reason: Away.}}}}")
    flags = ["--roster", room.file("r.csv", roster)] if roster else []
    room.run("--moodle", room.file("sheet.csv", sheet), "--policy", policy, *flags)
    assert [row["Grade"] for row in table(room.out / "moodle.csv")] == ["2", "1", "1.5", "1"]
    assert sorted(room.column().values()) == ["1", "1", "1.5", "2"]


def test_a_number_that_is_a_teams_and_a_students_is_refused(room):
    room.hand_in({"Team 1_12_assignsubmission_file/a.txt": ""})
    sheet = "Identifier,Group,Grade,Maximum Grade\nParticipant 11,Team 1,,2\nParticipant 12,,,2\n"
    policy = room.file("p.yaml", DAILY + "extensions: {12: 1 day}")
    done = room.run("--moodle", room.file("sheet.csv", sheet), "--policy", policy, status=2)
    assert "'12' is both a group's number and a student's" in done.err


def test_an_extension_covers_a_gradescope_group(room):
    handed_in = "  :created_at: 2026-10-06 10:00:00 Z\n"
    metadata = f"submission_1:\n  :submitters: [{{sid: a}}, {{sid: b}}]\n{handed_in}"
    metadata += f"submission_2:\n  :submitters: [{{sid: c}}]\n{handed_in}"
    room.hand_in({f"submission_{n}/search.py": SOLVED for n in (1, 2)})
    room.hand_in({"submission_metadata.yml": metadata})
    room.run("--policy", room.file("p.yaml", DAILY + "extensions: {a: 1 day}"))
    assert room.column() == {"a": "1.8", "b": "1.8", "c": "1.6"}


def test_the_earliest_of_a_groups_typed_times_counts(tmp_path):
    policy = f"{DAILY}groups: [[a, b]]\nsubmitted: {{a: 2026-10-05 10:00, b: 2026-10-07 10:00}}"
    download = Download("plain", [Handin("a", [Entry("x")])], [])
    students = enrol(download, Roster(), Policy(write(tmp_path, {"p": policy}) / "p"), [])
    assert [student.lateness.percent for student in students] == [10, 10]


def test_an_extension_past_the_calendars_end_is_refused(tmp_path):
    with pytest.raises(CourseError, match="line 4: '999999 weeks'"):
        Policy(write(tmp_path, {"p": DAILY + "extensions: {a: 999999 weeks}"}) / "p")


def test_scores_that_the_staff_gave_reach_the_sheet_and_are_checked(room):
    room.hand_in({"aa_1_901_search.py": SOLVED})
    sheet = "Student,ID,SIS User ID,Section,Search\nAa,1,s1,A,\nBb,2,s2,A,\n"
    policy = "overrides: {s2: {score: 1, reason: By mail.}}\n"
    policy += "adjustments: {s1: {points: 50, reason: A slip of the finger.}}"
    flags = ["--roster", room.file("r.csv", "id,name\ns1,Aa\ns2,Bb\n")]
    flags += ["--canvas", room.file("e.csv", sheet), "--policy", room.file("p.yaml", policy)]
    assert "the score is 52 of 2. Check it." in room.run(*flags).out
    assert [row["Search"] for row in table(room.out / "canvas.csv")] == ["52", "1"]


def test_canvas_feedback_opens_under_the_name_of_the_upload(room):
    work = zipped({"search.py": SOLVED})
    room.hand_in({"7_1_901_w.zip": work, "b_2_902_a.pdf": b"", "c_3_903_a.docx": b""})
    room.hand_in({"d_4_904_search.py": SOLVED})
    assert "can hold feedback: 3." in room.run().out
    files = returned(room)
    assert [*files] == ["student_1_901_feedback.zip", "b_2_902_feedback.pdf", "d_4_904_feedback.py"]
    assert (
        "feedback.html"
        in zipfile.ZipFile(io.BytesIO(files["student_1_901_feedback.zip"])).namelist()
    )
    pdf = files["b_2_902_feedback.pdf"]
    assert pdf[int(pdf.split()[-2]) :].startswith(b"xref") and b"(Score: 0 / 2)" in pdf
    compile(files["d_4_904_feedback.py"], "search.py", "exec")


def test_scores_are_rounded_as_a_person_would():
    assert [*map(rounded, (2.675, 0.125, 6.6667, 3.0))] == [2.68, 0.13, 6.67, 3]


SUBMISSIONS = [
    {"user_id": 7, "submitted_at": "2026-10-05T08:15:00Z"},
    {"user_id": 8, "submitted_at": None},
]


@pytest.mark.parametrize(
    "text",
    [
        "id,submitted\n7,2026-10-05 08:15 UTC\n8,\n",
        "Late work\n\nStudent ID;Date;Time\n7;5 Oct 2026;8:15 AM UTC\n",
        "id,submitted,Time zone\n7,2026-10-05 08:15,UTC\n",
        "id,submitted,timezone\n7,2026-10-05T08:15Z,Asia/Tokyo\n",
        "while(1);" + json.dumps(SUBMISSIONS),
        json.dumps(SUBMISSIONS[:1]) + "\n" + json.dumps(SUBMISSIONS[1:]),
    ],
)
def test_times_as_people_save_them(tmp_path, text):
    [found] = read_times(write(tmp_path, {"t": text}) / "t", [], None)
    assert (found.person.id, found.time.isoformat()) == ("7", "2026-10-05T08:15:00+00:00")


def test_a_workbook_with_the_day_and_the_time_apart(tmp_path, workbook):
    rows = ["id", "date", "time"], [7, date(2026, 10, 5), time(18, 15)], [8, date(2026, 10, 6)]
    found = read_times(write(tmp_path, {"t": workbook(*rows)}) / "t", [], None)
    assert [f"{one.time:%d %H:%M}" for one in found] == ["05 18:15", "06 00:00"]
    assert [one.day_only for one in found] == [False, True]


@pytest.mark.parametrize(
    "text",
    [
        "id,submitted\n7,05/10/2026 08:15\n8,25/10/2026 08:15\n",
        "id,submitted\n7,10/5/26 8:15\n8,10/25/26 8:15\n",
        "id,submission date,submission time\n7,05/10/2026,08:15\n8,25/10/2026,08:15\n",
    ],
)
def test_one_clear_date_settles_the_order_of_its_column(tmp_path, text):
    found = read_times(write(tmp_path, {"t": text}) / "t", [], None)
    assert [(one.time.day, one.time.month) for one in found] == [(5, 10), (25, 10)]


def test_the_times_of_another_assignment_are_refused(tmp_path):
    path = write(tmp_path, {"t": "id,assignment name,submitted\n7,Quiz,2026-10-05 08:15\n"}) / "t"
    with pytest.raises(CourseError, match="name the assignment with --column"):
        read_times(path, ["Project 1"], None)


def test_a_bad_time_names_its_row(tmp_path):
    path = write(tmp_path, {"t.csv": "id,submitted\n\n7,05/10/2026 08:15\n"}) / "t.csv"
    with pytest.raises(CourseError, match=r"row 3: .*ambiguous"):
        read_times(path, [], None)


@pytest.mark.parametrize("spent", ["two.csv", "[one.csv, two.csv]", "{a: 3}"])
def test_slip_days_are_carried_through_several_assignments(tmp_path, spent):
    header = "id,slip_days_used,slip_days_earlier\n"
    files = {"one.csv": header + "a,1,0\n", "two.csv": header + "a,2,1\n"}
    policy = f"{DAILY}submitted: {{a: 2026-10-07 10:00}}\nslip_days: {{each: 4, spent: {spent}}}"
    write(tmp_path, {**files, "p.yaml": policy})
    download = Download("plain", [Handin("a", [Entry("x")])], [])
    [student] = enrol(download, Roster(), Policy(tmp_path / "p.yaml"), [])
    assert (student.lateness.days, student.lateness.slip_days, student.lateness.percent) == (
        3,
        1,
        20,
    )


@pytest.mark.skipif(not shutil.which("git"), reason="It needs git.")
def test_the_last_commit_in_time_is_graded_and_nothing_of_the_clone_is_run(room):
    def git(id, *arguments, day=1):
        date = f"2026-10-{day:02}T10:00:00Z"
        who = ["-c", "user.name=A", "-c", "user.email=a@example.edu", "-c", "commit.gpgsign=false"]
        environment = {**os.environ, "GIT_COMMITTER_DATE": date, "GIT_AUTHOR_DATE": date}
        subprocess.run(["git", *who, *arguments], cwd=room.input / id, env=environment, check=True)

    for id, commits in {
        "a": {2: STUB, 3: HALF, 5: SOLVED},
        "b": {3: HALF, 5: SOLVED},
        "c": {5: SOLVED},
    }.items():
        for day, code in commits.items():
            room.hand_in(
                {f"{id}/student/search.py": code, f"{id}/.gitattributes": "* export-ignore"}
            )
            for command in (["init", "-q"], ["add", "."], ["commit", "-qm", "Work"]):
                git(id, *command, day=day)
    # Git would refuse to run at all, if it read these settings.
    room.hand_in({"a/.git/config": "[not valid"})
    done = room.run(
        "--policy", room.file("p.yaml", DAILY + "extensions: {b: 1 day}"), "--before-deadline"
    )
    assert room.column() == {"a": "1", "b": "2", "c": "0"}
    assert room.rows["a"]["submitted"] == "2026-10-03T10:00:00+00:00"
    assert "can be forged" in done.out
