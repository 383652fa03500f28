"""Each doubt of an owner, a team, a time or a file is decided, held or refused."""

import re

import pytest
from batch_support import HALF, SOLVED, STUB, table, zipped
from support import small_course, write
from sweeps import swept

DUE = "deadline: 2026-10-04 23:59\ntime_zone: UTC\n"
DAILY = DUE + "late_penalty: {percent_per_day: 10}\n"
HELD = 4
ON_TIME = "Sunday, 4 October 2026, 1:05 PM"
LATE = "Tuesday, 6 October 2026, 9:00 AM"
HEADER = (
    "Identifier,Full name,Email address,Status,Group,Grade,Maximum Grade,Grade can be changed,"
    "Last modified (submission),Last modified (grade)\n"
)


def moodle(name, number, code=SOLVED):
    return {f"{name}_{number}_assignsubmission_file/search.py": code}


def worksheet(*rows, header=HEADER):
    """Each row has a number, a name, a status, a group and a time."""
    line = 'Participant {0},{1},s{0}@example.edu,"{2}",{3},,2.00,Yes,"{4}",-\n'
    return header + "".join(line.format(*row) for row in rows)


def held(room):
    return {id for id, status in room.column("status").items() if status == "held"}


def line_for(room, id, key):
    """The policy's line that the student's hold offers."""
    return re.search(rf"{key}: (\[.*?]|true|'.*?')", room.rows[id]["note"])[0] + "\n"


def with_policy(room, text, *more, status=0):
    return room.run("--policy", room.file("p.yaml", text), *more, status=status)


ORDINARY = {
    "canvas": {"alphaann_11_901_search.py": SOLVED, "betabo_LATE_12_902_search-1.py": HALF},
    "moodle": moodle("Ann Alpha", 11) | moodle("Bo Béta", 12, HALF),
    "blackboard": {
        "HW_ann_attempt_2026-10-03-09-00-00_search.py": HALF,
        "HW_ann_attempt_2026-10-03-09-00-00_scratch.py": b"print(1)",
        "HW_ann_attempt_2026-10-04-13-05-00_search.py": SOLVED,
        "HW_bo_attempt_2026-10-06-09-00-00_search.py": HALF,
    },
    "brightspace": {
        "11-5 - Ann Alpha - Oct 4, 2026 105 PM/search.py": SOLVED,
        "12-5 - Bo Béta - Oct 6, 2026 900 AM/search.py": HALF,
    },
    "gradescope": {
        "submission_metadata.yml": (
            "submission_1: {submitters: [{sid: s1, name: A}], created_at: 2026-10-04 13:05:00 Z}\n"
            "submission_2: {submitters: [{sid: s2, name: B}], created_at: 2026-10-06 09:00:00 Z}\n"
        ),
        "submission_1/search.py": SOLVED,
        "submission_2/search.py": HALF,
    },
}


@pytest.mark.parametrize("system", ORDINARY)
def test_an_ordinary_class_has_no_one_held(room, system):
    room.hand_in(ORDINARY[system])
    roster = "id,username,name,group\ns1,ann,Ann Alpha,Mon\ns2,bo,Bo Béta,Mon\ns3,cy,Cy Gamma,Mon\n"
    flags = ["--roster", room.file("r.csv", roster.encode("cp1252"))]
    if system == "canvas":
        flags += ["--times", room.file("t.csv", "Student ID,Submitted Date\n12,2026-10-06 09:00\n")]
    if system == "moodle":
        sheet = worksheet(
            (11, "Ann Alpha", "Submitted for grading", "", ON_TIME),
            (12, "Bo Béta", "Submitted for grading - 1 day 9 hours late", "", LATE),
            (13, "Cy Gamma", "No submission - Assignment is overdue by: 3 days", "", "-"),
        )
        flags += ["--moodle", room.file("w.csv", sheet)]
    with_policy(room, DAILY + "slip_days: {each: 1}\nextensions: {s3: 1 day}", *flags)
    scores = {row["roster_id"]: row["score"] for row in room.rows.values()}
    assert scores == {"s1": "2", "s2": "0.9", "s3": "0"}


def test_a_column_of_groups_shares_no_score_until_they_are_called_teams(room):
    room.hand_in({"a/search.py": SOLVED, "c/search.py": HALF})
    room.run("--roster", room.file("r.csv", "id,group\na,Mon\nb,Mon\nc,Tue\nd,Wed\n"), status=HELD)
    assert room.column() == {"a": "2", "b": "", "c": "1", "d": "0"}
    teams, none = re.findall(r"groups: (?:'group'|\[])", room.rows["b"]["note"])
    with_policy(room, teams)
    assert room.column()["b"] == "2"
    with_policy(room, none)
    assert room.column()["b"] == "0"


def test_members_who_handed_in_different_work_are_held(room):
    room.hand_in({"a/search.py": SOLVED, "b/search.py": HALF})
    room.run("--roster", room.file("r.csv", "id,team\na,1\nb,1\nc,2\n"), status=HELD)
    assert held(room) == {"a", "b"}
    with_policy(room, line_for(room, "a", "accept"))
    assert room.column() == {"a": "2", "b": "1", "c": "0"}


def test_canvas_copies_of_one_upload_are_a_group(room):
    room.hand_in({"a_LATE_1_901_search.py": SOLVED, "b_LATE_2_901_search.py": SOLVED})
    with_policy(room, DAILY + "submitted: {1: 2026-10-06 09:00}\nextensions: {2: 1 day}")
    assert room.column() == {"1": "1.8", "2": "1.8"}


@pytest.mark.parametrize(
    ("terms", "score"),
    [
        ("late_penalty: {percent_per_day: 10}", ""),
        swept("late_penalty: {percent: 50, grace_minutes: 5}", ""),
        swept("late_penalty: {percent: 50}\nextensions: {2: 1 day}", ""),
        swept("late_penalty: {percent: 50}\nslip_days: {each: 1}", ""),
        ("late_penalty: {percent: 50}\nslip_days: {each: 1, spent: {2: 1}}", "1"),
        ("late_penalty: {percent_per_day: 50, max_percent: 50}", "1"),
        swept("late_penalty: {percent_per_day: 10}\nsubmitted: {2: 2026-10-05 08:15}", "1.8"),
        ("", "2"),
    ],
)
def test_canvas_late_mark_is_enough_only_if_every_late_time_costs_the_same(room, terms, score):
    room.hand_in({"a_1_901_search.py": SOLVED, "b_LATE_2_902_search.py": SOLVED})
    with_policy(room, DUE + terms, status=0 if score else HELD)
    assert room.column() == {"1": "2", "2": score}


def test_work_with_no_time_is_held_under_a_penalty(room):
    room.hand_in(moodle("Ann", 11) | moodle("Bo", 12))
    policy = DAILY + "submitted: {12: 2026-10-05 08:15}\n"
    with_policy(room, policy, status=HELD)
    assert room.column() == {"11": "", "12": "1.8"}
    with_policy(room, policy + line_for(room, "11", "assume_on_time"))
    assert room.column() == {"11": "2", "12": "1.8"}


def test_a_day_with_no_time_is_held_only_where_the_hour_matters(room):
    room.hand_in({f"{id}/search.py": SOLVED for id in "abc"})
    times = room.file("t.csv", "id,submitted\na,2026-10-03\nb,2026-10-04\n")
    with_policy(room, DAILY.replace("23:59", "17:00"), "--times", times, status=HELD)
    assert held(room) == {"b", "c"}
    with_policy(room, DAILY + "assume_on_time: true")
    assert set(room.column().values()) == {"2"}


def test_a_time_for_no_one_stops_if_it_may_be_meant_to_replace_one(room):
    room.hand_in(ORDINARY["blackboard"])
    times = room.file("t.csv", "id,submitted\nbob,2026-10-03 09:00\n")
    assert "'bob' fits no student" in with_policy(room, DAILY, "--times", times, status=2).err


def test_no_one_gets_0_while_a_submission_has_no_owner(room):
    room.hand_in(moodle("Łukasz Wąs", 5513) | moodle("Ann Alpha", 5514))
    text = "id,name,username\n1,Łukasz Wąs,\n2,Ann Alpha,\n3,Cy Gamma,\n"
    room.run("--roster", room.file("r.csv", text.encode("cp1250")), status=HELD)
    assert room.column() == {"1": "", "3": "", "5513": "2", "5514": "2"}
    assert "save it as CSV UTF-8" in room.rows["1"]["note"]
    with_policy(room, line_for(room, "1", "accept"))
    assert room.column()["1"] == "0"
    for mended in (text.encode(), text.replace("Wąs,", "Wąs,5513").encode("cp1250")):
        room.file("r.csv", mended)
        room.run("--forget", "policy")
        assert room.column() == {"3": "0", "5513": "2", "5514": "2"}


def test_ownerless_work_is_held_if_its_owner_may_have_an_extension(room):
    room.hand_in({"jo-ann/search.py": SOLVED})
    policy = DAILY + "submitted: {jo-ann: 2026-10-05 08:15}\nextensions: {joan: 1 day}"
    with_policy(room, policy, "--roster", room.file("r.csv", "id\njoan\n"), status=HELD)
    assert held(room) == {"jo-ann", "joan"}
    room.file("r.csv", "id,username\njoan,jo-ann\n")
    room.run()
    assert room.column() == {"jo-ann": "2"}


def test_the_worksheets_address_tells_the_owner_of_a_misread_name(room):
    room.hand_in(moodle("Иван Петров", 11))
    roster = room.file("r.csv", "email,name\ns11@example.edu,Иван Петров\n".encode("cp1251"))
    sheet = room.file("w.csv", worksheet((11, "Иван Петров", "Submitted", "", ON_TIME)))
    room.run("--roster", roster, "--moodle", sheet)
    assert room.column("roster_id") == {"11": "s11@example.edu"}


def test_a_team_member_whose_name_is_misread_does_not_get_0(room):
    room.hand_in(moodle("Owls", 3))
    sheet = worksheet((11, "Łukasz Wąs", "", "Owls", ON_TIME), (12, "Ann", "", "Owls", ON_TIME))
    roster = room.file("r.csv", "id,name\n1,Łukasz Wąs\n2,Ann\n".encode("cp1250"))
    room.run("--roster", roster, "--moodle", room.file("w.csv", sheet), status=HELD)
    assert (room.column()["1"], room.column()["2"]) == ("", "2")


def test_one_number_under_two_names_is_held(room):
    room.hand_in(moodle("Ann Alpha", 5513))
    room.run("--roster", room.file("r.csv", "id,name\n5513,Zed Zeta\n7,Annie Other\n"), status=HELD)
    assert held(room) == {"5513", "7"}
    with_policy(room, line_for(room, "5513", "accept"))
    assert room.column() == {"5513": "2", "7": "0"}


@pytest.mark.parametrize("name", ["owls", "teamalpha"])
def test_the_partners_of_a_canvas_group_do_not_get_0(room, name):
    room.hand_in({f"{name}_1_901_search.py": SOLVED})
    room.run("--roster", room.file("r.csv", "id,name\n1,Ann Alpha\n2,Bo Beta\n3,Cy\n"), status=HELD)
    assert room.column() == {"1": "2", "2": "", "3": ""}
    with_policy(room, "groups: [[1, 2]]")
    assert room.column() == {"1": "2", "2": "2", "3": "0"}


@pytest.mark.parametrize("system", ["plain", "moodle"])
def test_slip_days_are_carried_past_a_skipped_assignment(room, system):
    def assignment(number, late, spent):
        """`late` has the days of each who hands in. Moodle gives them new numbers each time."""
        room.input, room.out = room.folder / f"in{number}", room.folder / f"hw{number}"
        times = []
        for n, (name, days) in enumerate(late.items()):
            room.hand_in(
                moodle(name, n + 1) if system == "moodle" else {f"{name}/search.py": SOLVED}
            )
            times.append(f"{name}: 2026-10-{4 + days:02} 12:00")
        terms = f"submitted: {{{', '.join(times)}}}\nslip_days: {{each: 3, spent: [{spent}]}}"
        with_policy(room, DAILY + terms)
        return {row["name"] or id: row["score"] for id, row in room.rows.items()}

    assert assignment(1, {"Ann": 3, "Bo": 0}, "") == {"Ann": "2", "Bo": "2"}
    assignment(2, {"Bo": 1}, "hw1")
    assert assignment(3, {"Bo": 2, "Ann": 3}, "hw2") == {"Ann": "1.4", "Bo": "2"}


@pytest.mark.parametrize("earlier", ["a,held,,0,0\n", "anon_x,graded,2,2,0\n"])
def test_slip_days_are_not_spent_twice_when_the_earlier_use_is_unknown(room, earlier):
    room.hand_in({"a/search.py": SOLVED, "b/search.py": SOLVED})
    room.file("hw1.csv", "id,status,days_late,slip_days_used,slip_days_earlier\n" + earlier)
    terms = "submitted: {a: 2026-10-05 12:00}\nslip_days: {each: 2, spent: hw1.csv}"
    with_policy(room, DAILY + terms, status=HELD)
    assert held(room) == {"a"}


@pytest.mark.parametrize(
    "text",
    [
        "",
        swept("# Nothing yet.\n"),
        DAILY + "extensions: {11x: 1 day}",
        swept(DAILY + "submitted: {11x: 2026-10-05 08:15}"),
        swept(DAILY + "slip_days: {each: 2, spent: {11x: 1}}"),
        "overrides: {11x: {score: 1, reason: Ill.}}",
        swept("adjustments: {11x: {points: 1, reason: Ill.}}"),
        "groups: [[11, 11x]]",
        swept("accept: [11x]"),
    ],
)
def test_an_empty_policy_or_a_slip_in_an_id_stops(room, text):
    room.hand_in(moodle("Ann", 11))
    sheet = room.file("w.csv", worksheet((11, "Ann", "", "", ON_TIME)))
    done = with_policy(room, text, "--moodle", sheet, status=2)
    assert ("'11x'" if "11x" in text else "is empty") in done.err
    assert not (room.out / "grades.csv").exists()


def test_the_policy_may_name_someone_on_the_sheet_who_handed_in_nothing(room):
    room.hand_in(moodle("Ann", 11))
    sheet = worksheet((11, "Ann", "", "", ON_TIME), (12, "Bo", "", "", "-"))
    with_policy(room, DAILY + "extensions: {12: 1 day}", "--moodle", room.file("w.csv", sheet))
    assert room.column() == {"11": "2"}


def test_a_translated_worksheet_gives_times_drafts_and_extensions(room):
    late = {
        "terça-feira, 6 de outubro de 2026 às 09:00": "1.6",
        "terça-feira, 6 out. 2026, 09:00": "1.6",
        "wtorek, 6 października 2026, 09:00": "1.6",
        "Úterý, 6. října 2026, 09.00": "1.6",
        "tiistai 6. lokakuuta 2026, 09.00": "1.6",
        "dimarts, 6 d\u2019octubre 2026, 09:00": "1.6",
        "2026年 10月 06日(火曜日) 09:00": "1.6",
        "asteartea, 2026(e)ko urriaren 6(e)an, 09:00(e)tan": "1.6",
        "Blurgday, 6 Blurg 2026, 09:00": "",
    }
    statuses = {
        "Entwurf (nicht abgegeben) - 1 Tag 9 Stunden zu spät": "",
        "Esborrany (no s'ha tramès la versió definitiva)": "",
        "Návrh (neodesláno)": "",
        "草稿\uff08未提交\uff09": "",
        "Abgegeben - Verlängertes Abgabeende bis: Montag, 5. Oktober 2026, 12:00": "1.8",
        "Submetido - Prazo prolongado até terça-feira, 6 de outubro de 2026 às 12:00": "2",
        "제출 - 화요일, 6 10월 2026, 12:00 PM 까지 연장되었습니다.": "2",
        "Sent - Blurg: 6 Blurg 2026, 12:00": "",
    }
    rows = [("Enviado", time) for time in late] + [(status, LATE) for status in statuses]
    rows = [
        (n, f"N{n} (bo)", status, "Physics (BSc)", time) for n, (status, time) in enumerate(rows)
    ]
    for n, name, *_ in rows:
        room.hand_in(moodle(name, n))
    header = "Id,Nome,Correio,Estado,Curso,Nota,Máxima,Pode,Envio,Avaliação\n"
    sheet = room.file("w.csv", worksheet(*rows, header=header))
    with_policy(room, DAILY, "--moodle", sheet, "--column", "Nota", status=HELD)
    scores = [*late.values(), *statuses.values()]
    assert room.column() == {str(n): score for n, score in enumerate(scores)}
    assert [row["Nota"] for row in table(room.out / "moodle.csv")] == scores
    assert "'Blurgday, 6 Blurg 2026, 09:00' is not a date" in room.rows["8"]["note"]


def test_work_that_a_sheet_lists_and_the_download_lacks_is_held(room):
    room.hand_in(moodle("Ann", 11))
    rows = [(11, "Ann", "", "", ON_TIME), (12, "Bo", "Submitted for grading", "", LATE)]
    sheet = worksheet(*rows, (13, "Cy", "Draft (not submitted)", "", LATE))
    roster = room.file("r.csv", "name\nAnn\nBo\nCy\nDi\n")
    times = room.file("t.csv", "name,submitted\nDi,2026-10-03 09:00\n")
    flags = ["--moodle", room.file("w.csv", sheet), "--roster", roster]
    room.run(*flags, "--times", times, status=HELD)
    assert room.column() == {"11": "2", "12": "", "Cy": "0", "Di": ""}
    with_policy(room, "accept: [12, Di]")
    assert room.column() == {"11": "2", "12": "0", "Cy": "0", "Di": "0"}


def test_a_submission_that_the_export_lists_and_lacks_is_held(room):
    room.hand_in({k: v for k, v in ORDINARY["gradescope"].items() if "submission_2" not in k})
    room.run(status=HELD)
    assert room.column() == {"s1": "2", "s2": ""}


def test_a_draft_is_held_until_it_is_accepted(room):
    room.hand_in(moodle("Ann", 11))
    sheet = room.file("w.csv", worksheet((11, "Ann", "Draft (not submitted)", "", ON_TIME)))
    room.run("--moodle", sheet, status=HELD)
    with_policy(room, line_for(room, "11", "accept"))
    assert room.column() == {"11": "2"}


@pytest.mark.parametrize("headings", ["Status,Allow submissions from,Due date,Cut-off", "S,A,B,C"])
def test_a_due_date_that_was_overridden_in_moodle_is_an_extension(room, headings):
    room.hand_in(moodle("Ann", 11) | moodle("Bo", 12))
    sheet = f"Identifier,Full name,{headings},Grade,Maximum Grade,Last modified (submission)\n"
    sheet += (
        f'Participant 11,Ann,Sent,,"{LATE}",,,2,"{LATE}"\nParticipant 12,Bo,Sent,,,,,2,"{LATE}"\n'
    )
    with_policy(room, DAILY, "--moodle", room.file("w.csv", sheet))
    assert room.column() == {"11": "2", "12": "1.6"}


@pytest.mark.parametrize("name", ["Default group", "Standard-Gruppe"])
def test_the_default_groups_work_is_shared_only_when_accepted(room, name):
    room.hand_in({f"{name}_assignsubmission_file/search.py": SOLVED} | moodle("Owls", 3, HALF))
    rows = [(11, "Ann", "", "Owls", ON_TIME), (12, "Bo", "", name, ON_TIME)]
    sheet = room.file("w.csv", worksheet(*rows))
    room.run("--moodle", sheet, "--roster", sheet)
    assert room.column() == {"11": "1", "12": "2"}
    room.file("w.csv", worksheet(*rows, (13, "Cy", "", name, ON_TIME)))
    room.run(status=HELD)
    assert held(room) == {"12", "13"}
    with_policy(room, line_for(room, "12", "accept"))
    assert room.column() == {"11": "1", "12": "2", "13": "2"}


def test_a_doubt_of_which_file_is_meant_is_held(room):
    room.hand_in({"beside/search.py": HALF, "beside/search (1).py": SOLVED})
    room.hand_in({"copy/search.py": STUB, "copy/search copy.py": SOLVED})
    room.hand_in({"final/search.py": STUB, "final/search_final.py": SOLVED})
    room.hand_in({"named/hw1.py": SOLVED, "rar/hw.rar": b"Rar!", "nothing/notes.py": b"x = 1"})
    room.run(status=HELD)
    assert held(room) == {"beside", "final", "named", "rar"}
    with_policy(room, "accept: [beside, final, named, rar]")
    scores = {"beside": "1", "copy": "2", "final": "0", "named": "0", "rar": "0", "nothing": "0"}
    assert room.column() == scores


def test_a_last_attempt_that_lacks_a_needed_file_is_held(room):
    attempts = {
        1: ({"search.py": SOLVED}, {"heuristics.py": b"x = 1"}),
        2: ({"p.zip": zipped({"tools.py": b""})}, {"search.py": SOLVED + b"\nimport tools\n"}),
        3: ({"tools.py": b""}, {"search.py": SOLVED}),
    }
    for id, files in attempts.items():
        for minute, attempt in enumerate(files):
            folder = f"{id}-5120 - Student {id} - Oct 4, 2026 10{minute} PM"
            room.hand_in({f"{folder}/{name}": data for name, data in attempt.items()})
    room.run(status=HELD)
    assert room.column() == {"1": "", "2": "", "3": "2"}
    assert "lacks tools.py" in room.rows["2"]["note"]


@pytest.mark.parametrize(
    ("uploaders", "group", "doubted"),
    [
        ("4821 4823 4824", "4821, 4822", ""),
        ("4812 4822 4823", "4822, 4821", ""),
        ("ann bo cy", "ann, dee", ""),
        ("4821 4822 4823", "4821, 4832", "4832 4823"),
        ("4821 4823 4824", "4821, 48222", "48222"),
        ("alpha beta gamma", "alpha, betta", "betta beta"),
        ("4821 4823", "4825, 4826", "4825 4826"),
    ],
)
def test_with_no_roster_a_partners_id_that_looks_mistyped_is_held(room, uploaders, group, doubted):
    room.hand_in({f"{id}.zip": b"PK" for id in uploaders.split()})
    policy = f"groups: [[{group}]]\n"
    with_policy(room, policy, status=HELD * bool(doubted))
    assert held(room) == set(doubted.split())
    if doubted:
        with_policy(room, f"{policy}accept: [{group}]")


def test_a_few_submissions_that_all_fit_another_course_are_held(room):
    room.hand_in({f"{id}/search.py": f"def sort_{id}(items): pass" for id in "ab"})
    assert "add --course" in room.run(status=HELD).out
    assert held(room) == {"a", "b"}
    with_policy(room, "accept: [a, b]")
    assert room.column() == {"a": "0", "b": "0"}


def test_work_whose_code_names_a_file_that_is_too_large_is_held(room, monkeypatch):
    monkeypatch.setattr("grader.classroom.intake.staging.MAX_STAGED_FILES", 1)
    room.hand_in({"a/search.py": SOLVED + b"\nTABLE = 'data/table.bin'\n", "b/search.py": SOLVED})
    room.hand_in({f"{id}/data/table.bin": "1" for id in "ab"})
    room.run(status=HELD)
    assert room.column() == {"a": "", "b": "2"}


def test_code_that_was_pasted_as_text_is_held(room):
    pasted = "<p>def uniform_cost_search(problem):</p><p>&nbsp; return []</p>"
    room.hand_in({"a_11_text.html": pasted, "b_12_text.html": "Sorry.", "c_13_9_x.zip": b"PK"})
    room.run(status=HELD)
    assert room.column("status") == {"11": "held", "12": "empty", "13": "corrupt"}


LINK = '<a href="https://example.org/work">here</a>'
PAGE = '<html xmlns="http://www.w3.org/1999/xhtml"><body>{}</body></html>'
BRIGHTSPACE = "11-5 - Ann Alpha - Oct 4, 2026 105 PM"


@pytest.mark.parametrize(
    "files",
    [
        {"a_11_link.html": PAGE.format(LINK)},
        swept({"a_11_text.html": PAGE.format("It is at github.com/a/work")}),
        swept({"a_11_text.html": PAGE.format('<iframe src="/media_objects_iframe/m-1"></iframe>')}),
        swept({"A_11_assignsubmission_onlinetext/onlinetext.html": LINK} | moodle("A", 11, STUB)),
        {"A_11_assignsubmission_onlineaudio/answer.mp3": b"ID3"},
        swept(
            {
                "HW_11_attempt_2026-10-04-13-05-00.txt": "Name: A (11)\nComments:\nhttps://example.org"
            }
        ),
        swept({f"{BRIGHTSPACE}/Text Submission.html": '<img src="screen.png">'}),
        {"11/Work.url": "[InternetShortcut]"},
        swept({"11/link.txt": "https://example.org/work".encode("utf-16")}),
        {"11/search.py.gz": b"\x1f\x8b"},
    ],
)
def test_a_link_or_a_recording_in_place_of_code_is_held(room, files):
    room.hand_in(files)
    room.run(status=HELD)
    assert room.column() == {"11": ""}
    with_policy(room, line_for(room, "11", "accept"))
    assert room.column() == {"11": "0"}


def test_a_link_beside_work_or_in_a_given_file_holds_no_one(room):
    room.hand_in(moodle("A", 11) | {"A_11_assignsubmission_onlinetext/onlinetext.html": LINK})
    room.hand_in(moodle("B", 12, STUB) | {"B_12_assignsubmission_file/help.html": LINK})
    room.hand_in({"C_13_assignsubmission_file/README.md": LINK})
    room.hand_in({"D_14_assignsubmission_onlinetext/onlinetext.html": PAGE.format("Sorry.")})
    room.run()
    assert room.column() == {"11": "2", "12": "0", "13": "0", "14": "0"}


@pytest.mark.parametrize("key", ["percent", "percent_per_day", "max_percent"])
def test_a_penalty_that_may_be_meant_as_a_fraction_stops(room, key):
    room.hand_in({"a/search.py": SOLVED})
    penalty = {"percent": "0", "percent_per_day": "0.5%", "max_percent": "50", key: "0.5"}
    policy = DUE + "submitted: {a: 2026-10-05 08:15}\nlate_penalty:\n"
    policy += "".join(f"  {name}: {value}\n" for name, value in penalty.items())
    assert "0.5 can mean 50% or 0.5%" in with_policy(room, policy, status=2).err
    with_policy(room, policy.replace("0.5\n", "0.5%\n"))
    assert room.column() == {"a": "1.98" if key == "percent" else "1.99"}


def test_a_loose_file_with_a_students_id_is_not_nothing(room):
    room.hand_in({"a.zip": b"PK", "b.txt": "My work.", "notes.txt": ""})
    room.run("--roster", room.file("r.csv", "id\na\nb\nc\n"), status=HELD)
    assert room.column("status") == {"a": "corrupt", "b": "held", "c": "missing"}


def test_a_deadline_that_the_whole_class_missed_by_weeks_is_doubted(room):
    room.hand_in({f"HW_{id}_attempt_2026-11-20-09-00-00_x.zip": b"PK" for id in "abc"})
    with_policy(room, DAILY, status=HELD)
    assert held(room) == {"a", "b", "c"}
    room.hand_in({"HW_d_attempt_2026-10-04-09-00-00_x.zip": b"PK"})
    with_policy(room, DAILY)


def test_the_deadline_of_last_weeks_assignment_is_doubted_in_a_larger_class(room):
    room.hand_in({f"HW_s{n}_attempt_2026-10-09-09-00-00_x.zip": b"PK" for n in range(10)})
    with_policy(room, DAILY, status=HELD)
    assert len(held(room)) == 10


def test_new_work_is_held_until_the_worksheet_is_new_too(room):
    room.hand_in(moodle("Ann", 11, HALF) | moodle("Bo", 12, HALF))
    room.hand_in({"Bo_12_assignsubmission_file/r.pdf": "%PDF"})
    rows = [(11, "Ann", "", "", ON_TIME), (12, "Bo", "", "", ON_TIME)]
    with_policy(room, DAILY, "--moodle", room.file("w.csv", worksheet(*rows)))
    course = room.course / "course.yaml"
    course.write_text(course.read_text() + "  - {id: r, points: 1, manual: true, files: [r.pdf]}")
    room.file("p.yaml", DAILY + "dropped: [r]")
    room.hand_in(moodle("Ann", 11))
    for _ in range(2):
        room.run(status=HELD)
        assert room.column() == {"11": "", "12": "1"}
    room.file("w.csv", worksheet((11, "Ann", "", "", LATE), rows[1]))
    room.run()
    assert room.column() == {"11": "1.6", "12": "1"}


def test_a_doubt_of_slip_days_outlasts_an_assignment_that_needs_none(room):
    room.hand_in({"a/search.py": SOLVED})
    room.file("hw1.csv", "id,status,days_late,slip_days_used,slip_days_earlier\na,held,,0,0\n")
    with_policy(room, DAILY + "assume_on_time: true\nslip_days: {each: 2, spent: hw1.csv}")
    room.out = room.folder / "hw3"
    terms = "submitted: {a: 2026-10-05 12:00}\nslip_days: {each: 2, spent: out}"
    with_policy(room, DAILY + terms, status=HELD)


def test_one_of_several_files_under_another_name_is_held(room):
    case = "kind: function\nfunction: {0}.{0}_it\ncalls: ['1']\n"
    cases = {f"{name}/one": case.format(name) for name in ("double", "halve")}
    room.course = small_course(room.folder / "own", cases)
    code = {name: f"def {name}_it(x):\n    return x\n" for name in ("double", "halve")}
    write(room.course, {f"reference/{name}.py": text for name, text in code.items()})
    room.hand_in({"a/double.py": code["double"], "a/halve_final.py": code["halve"]})
    room.hand_in({"b/double.py": code["double"], "b/scratch.py": code["double"]})
    room.run(status=HELD)
    assert room.column() == {"a": "", "b": "1"}


@pytest.mark.parametrize(
    ("status", "terms"),
    [
        (f"No submission - Extension granted until: {LATE}", "groups: [[11, 12]]"),
        ("No submission", "groups: [[s1, s2]]\nextensions: {12: 2 days}"),
    ],
)
def test_a_partner_with_no_upload_is_known_by_their_row_of_the_sheet(room, status, terms):
    room.hand_in(moodle("Ann Alpha", 11))
    sheet = worksheet((11, "Ann Alpha", "", "", LATE), (12, "Bo Beta", status, "", "-"))
    roster = room.file("r.csv", "id,name\ns1,Ann Alpha\ns2,Bo Beta\n")
    with_policy(room, DAILY + terms, "--roster", roster, "--moodle", room.file("w.csv", sheet))
    assert room.column() == {"11": "2", "s2": "2"}


@pytest.mark.parametrize(
    "names",
    [
        ("a_1_901_search.py", "studenttest_9_902_search.py"),
        [f"HW_{id}_attempt_2026-10-04-13-05-00_search.py" for id in ("1", "x_previewuser")],
    ],
)
def test_the_instructors_test_account_holds_no_one(room, names):
    room.hand_in(dict.fromkeys(names, SOLVED))
    room.run("--roster", room.file("r.csv", "id\n1\n2\n"))
    assert room.column()["2"] == "0"


def test_a_number_in_a_programs_name_is_not_taken_for_a_copys(room):
    cases = {f"p{n}/run": f"kind: program\nfile: part-{n}.py\nruns: [{{}}]\n" for n in (1, 2)}
    room.course = small_course(room.folder / "own", cases)
    write(room.course, {f"reference/part-{n}.py": f"print({n})" for n in (1, 2)})
    room.hand_in({"a_1_901_part-1.py": "print(1)", "a_1_902_part-2-1.py": "print(2)"})
    room.hand_in({"b_2_903_part-1.py": "print(open('n-1.txt').read())", "b_2_904_n-1.txt": "1"})
    room.hand_in({"c_3_905_work.zip": zipped({"part-1.py": "print(1)"})})
    room.hand_in({"d_4_text.html": "<p>print(1)</p>", "e_5_906_mine.py": "print(1)"})
    room.run(status=HELD)
    assert room.column() == {"1": "2", "2": "1", "3": "1", "4": "", "5": ""}


def test_those_who_have_no_team_yet_are_no_team(room):
    room.hand_in({"a/search.py": SOLVED, "c/search.py": SOLVED})
    room.run("--roster", room.file("r.csv", "id,team\na,TBD\nb,TBD\nc,Unassigned\nd,Unassigned\n"))
    assert room.column() == {"a": "2", "b": "0", "c": "2", "d": "0"}


def test_sections_that_number_their_teams_alike_share_no_score(room):
    roster = "id,section,team\na,A,1\nb,B,1\nc,A,2\nd,A,2\ne,B,2\n"
    room.hand_in({"a/search.py": SOLVED, "c/search.py": SOLVED})
    room.run("--roster", room.file("r.csv", roster))
    assert set(room.column().values()) == {"2"}, "teams may mix sections"
    room.hand_in({"b/search.py": HALF})
    room.run(status=HELD)
    assert held(room) == {"a", "b", "e"}


def test_a_time_with_the_wrong_year_is_held_if_the_year_matters(room):
    times = {"a": "2027-10-05", "b": "2025-10-06", "c": "2025-10-01", "d": "2026-12-20"}
    room.hand_in({f"{id}/search.py": SOLVED for id in times})
    typed = "".join(f"  {id}: {day} 10:00\n" for id, day in times.items())
    with_policy(room, f"{DAILY}submitted:\n{typed}", status=HELD)
    assert room.column() == {"a": "", "b": "", "c": "2", "d": "0"}
