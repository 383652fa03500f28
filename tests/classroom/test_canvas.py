"""What Canvas's importers make of canvas.csv and feedback.zip."""

import json
import zipfile

import pytest
from batch_support import SOLVED, table

EXPORT = """\
Student,ID,SIS User ID,SIS Login ID,Section,Notes,Quiz (8),Search (9),Final Score
    Points Possible,,,,,,5.00,2.00,(read only)
"Alpha, Ann",4821,s1,ann,- One,- see me,4.00,1.00,80
"Beta, Bo",4822,s2,bo,- One,,3.00,1.00,60
"Gamma, Cy",4823,s3,cy,- One,,,,
"""
PAIR = "groups: [[4821, 4822]]\n"
LATE = """\
deadline: 2026-10-04 23:59
time_zone: UTC
late_penalty: {percent_per_day: 10}
submitted: {4821: 2026-10-05 10:00}
"""
ADJUSTMENT = "adjustments: {4821: {points: -0.75, reason: Secret.}}\n"
OVERRIDE = "overrides: {4821: {score: 1.25, reason: Secret.}}\n"
SLIP_DAYS = LATE + "slip_days: {each: 3, spent: {4822: 3}}\n"
INDIVIDUALLY = "canvas_grades_individually: true"


def run(room, policy, status=0, export=EXPORT):
    flags = ["--canvas", room.file("export.csv", export), "--policy", room.file("p.yaml", policy)]
    return room.run(*flags, status=status)


def entered(room):
    return {row["ID"]: row["Search (9)"] for row in table(room.out / "canvas.csv") if row["ID"]}


def comments(room):
    """The text of each comment, by the id that Canvas reads in the file's name."""
    with zipfile.ZipFile(room.out / "feedback.zip") as archive:
        return {name.split("_")[1]: archive.read(name).decode() for name in archive.namelist()}


def is_private(text):
    return any(word in text.lower() for word in ("secret", "adjustment", "slip", "1.25", "penalty"))


def test_only_the_columns_that_identify_a_student_come_back_with_ours(room):
    room.hand_in({"alphaann_4821_901_search.py": SOLVED, "1cy_4823_903_search.py": SOLVED})
    room.run("--canvas", room.file("export.csv", EXPORT.replace("Gamma, Cy", "=1, Cy")))
    assert (room.out / "canvas.csv").read_text().splitlines() == [
        "Student,ID,SIS User ID,SIS Login ID,Section,Search (9)",
        "Points Possible,,,,,2.00",
        '"Alpha, Ann",4821,s1,ann,- One,2',
        '"\'=1, Cy",4823,s3,cy,- One,2',
    ]


def test_an_assignment_that_is_complete_or_incomplete_takes_no_numbers(room):
    room.hand_in({"alphaann_4821_901_search.py": SOLVED})
    export = room.file("export.csv", EXPORT.replace("1.00", "complete"))
    assert "display its grade as points" in room.run("--canvas", export, status=2).err


@pytest.mark.parametrize(
    ("name", "policy", "scores"),
    [
        ("owls", ADJUSTMENT, {"4821": "1.25", "4822": "2"}),
        ("annalpha", SLIP_DAYS, {"4821": "2", "4822": "1.8"}),
    ],
)
def test_members_with_different_scores_are_held_until_canvas_grades_them_apart(
    room, name, policy, scores
):
    room.hand_in({f"{name}_4821_901_search.py": SOLVED, "gammacy_4823_903_search.py": SOLVED})
    policy = PAIR + policy.replace("submitted: {", "submitted: {4823: 2026-10-01 10:00, ")
    run(room, policy, status=4)
    assert room.column("status") == {"4821": "held", "4822": "held", "4823": "graded"}
    assert (entered(room), list(comments(room))) == ({"4823": "2"}, ["4823"])
    assert INDIVIDUALLY in room.rows["4822"]["note"]

    run(room, policy + INDIVIDUALLY)
    assert entered(room) == scores | {"4823": "2"}
    assert not is_private(comments(room)["4821"])


def test_one_members_override_is_not_imported_for_the_whole_group(room):
    room.hand_in({"owls_4821_901_search.py": SOLVED})
    done = run(room, PAIR + OVERRIDE, status=4)
    assert (entered(room), comments(room)) == ({}, {})
    assert "Left out of canvas.csv: 4821." in done.out


def test_an_adjustment_for_one_member_of_an_unknown_group_is_held(room):
    room.hand_in({"annsteam_4821_901_search.py": SOLVED})
    run(room, ADJUSTMENT, status=4)
    assert "groups: [['4821', OTHER_ID]]" in room.rows["4821"]["note"]
    run(room, ADJUSTMENT + PAIR + INDIVIDUALLY)
    assert entered(room) == {"4821": "1.25", "4822": "2"}


def test_an_ordinary_group_has_no_one_held_and_gets_one_comment(room):
    room.hand_in({"owls_4821_901_search.py": SOLVED})
    run(room, PAIR)
    assert (entered(room), list(comments(room))) == ({"4821": "2", "4822": "2"}, ["4821"])


def test_a_pair_that_canvas_does_not_know_of_keeps_its_different_scores(room):
    room.hand_in({"alphaann_4821_901_search.py": SOLVED})
    done = run(room, PAIR + ADJUSTMENT)
    assert entered(room) == {"4821": "1.25", "4822": "2"}
    assert "can hold feedback: 4822." in done.out


@pytest.mark.parametrize(
    "policy", [ADJUSTMENT, PAIR + OVERRIDE, PAIR + SLIP_DAYS], ids=["adjusted", "set", "slip days"]
)
def test_a_shared_upload_number_keeps_a_members_terms_out_of_the_comment(room, policy):
    room.hand_in({"alphaann_4821_901_search.py": SOLVED, "betabo_4822_901_search.py": SOLVED})
    done = run(room, policy)
    [comment] = comments(room).values()
    assert "2 / 2" in comment and not is_private(comment)
    assert is_private(room.feedback("4821"))
    assert "lacks the adjustments and slip days of: 4821" in done.out
    assert len(set(entered(room).values())) == 2


@pytest.mark.parametrize(
    ("name", "roster", "is_own"),
    [
        ("alphaann", "id,name\n4821,Ann B. Alpha\n", True),
        ("teamalpha", "id,name\n4821,Ann B. Alpha\n", False),
        ("owls", "", False),
    ],
)
def test_a_students_terms_go_only_to_an_upload_that_bears_their_own_name(
    room, name, roster, is_own
):
    room.hand_in({f"{name}_4821_901_search.py": SOLVED})
    flags = ["--roster", room.file("r.csv", roster)] if roster else []
    room.run("--policy", room.file("p.yaml", ADJUSTMENT), *flags)
    assert is_private(comments(room)["4821"]) == is_own


def test_canvas_must_not_take_its_own_late_policy_off_as_well(room):
    room.hand_in({"alphaann_LATE_4821_901_search.py": SOLVED, "betabo_4822_902_search.py": SOLVED})
    said = " ".join(run(room, LATE).out.split())
    assert entered(room) == {"4821": "1.8", "4822": "2"}
    assert "turn off Canvas's own late policy" in said and "already: 4821." in said
    assert "late policy" not in run(room, LATE + "canvas_late_policy_off: true").out


@pytest.mark.parametrize("deducted", [0.2, 0, None])
def test_late_work_is_held_where_canvas_is_seen_to_deduct_points(room, deducted):
    room.hand_in({"alphaann_LATE_4821_901_search.py": SOLVED, "betabo_4822_902_search.py": SOLVED})
    listed = [
        {"user_id": 4821, "submitted_at": "2026-10-05T10:00:00Z", "points_deducted": deducted}
    ]
    flags = ["--canvas", room.file("e.csv", EXPORT), "--policy", room.file("p.yaml", LATE)]
    room.run(
        *flags, "--times", room.file("t.json", json.dumps(listed)), status=4 if deducted else 0
    )
    if deducted:
        assert entered(room) == {"4822": "2"}
        line = room.rows["4821"]["note"].partition("add to the policy: ")[2]
        room.file("p.yaml", LATE + line)
        room.run()
    assert entered(room) == {"4821": "1.8", "4822": "2"}


def test_different_scores_of_a_group_from_another_system_are_held(room):
    room.hand_in({"4821/search.py": SOLVED, "4823/search.py": SOLVED})
    run(room, PAIR)
    assert entered(room) == {"4821": "2", "4822": "2", "4823": "2"}
    run(room, PAIR + ADJUSTMENT, status=4)
    assert entered(room) == {"4823": "2"}
    assert INDIVIDUALLY in room.rows["4822"]["note"]
    run(room, PAIR + ADJUSTMENT + INDIVIDUALLY)
    assert entered(room) == {"4821": "1.25", "4822": "2", "4823": "2"}


@pytest.mark.parametrize("name", ["alpha", "ann", "annalpha"])
def test_a_group_that_is_named_after_its_uploader_learns_nothing_of_them(room, name):
    room.hand_in({f"{name}_4821_901_search.py": SOLVED, "gammacy_4823_903_search.py": SOLVED})
    roster = room.file("r.csv", "id,name\n4821,Ann Alpha\n4822,Bo Beta\n4823,Cy Gamma\n")
    room.run("--roster", roster, "--policy", room.file("p.yaml", ADJUSTMENT))
    assert not is_private(comments(room)["4821"])
    run(room, ADJUSTMENT, status=4)
    assert room.column() == {"4821": "", "4822": "", "4823": "2"}


def test_in_a_group_assignment_even_a_students_exact_name_may_be_a_groups(room):
    room.hand_in({"alphaann_4821_901_search.py": SOLVED, "gammacy_4823_903_search.py": SOLVED})
    run(room, ADJUSTMENT)
    assert is_private(comments(room)["4821"])
    (room.input / "gammacy_4823_903_search.py").rename(room.input / "owls_4823_903_search.py")
    run(room, ADJUSTMENT)
    assert not is_private(comments(room)["4821"])


@pytest.mark.parametrize("flag", ["--canvas", "--roster"])
def test_a_late_group_is_held_if_an_unknown_member_may_have_an_extension(room, flag):
    room.hand_in({"owls_LATE_4821_901_search.py": SOLVED})
    policy = room.file("p.yaml", LATE + "extensions: {4822: 1 day}\n")
    room.run(flag, room.file("e.csv", EXPORT), "--policy", policy, status=4)
    assert room.column()["4821"] == ""
    room.file("p.yaml", policy.read_text() + PAIR)
    room.run()
    assert room.column()["4821"] == "2"


def test_a_partner_who_is_not_on_another_systems_sheet_is_held(room):
    room.hand_in({"4821/search.py": SOLVED})
    run(room, "groups: [[4821, 4832]]", status=4)
    assert "'4832' under `groups` is neither" in room.rows["4832"]["note"]


@pytest.mark.parametrize("usual", ["2026-10-04T23:59:59Z", "2026-10-05T23:59:59Z"])
def test_a_students_own_due_date_in_canvas_is_an_extension(room, usual):
    room.hand_in({"alphaann_4821_901_search.py": SOLVED, "betabo_LATE_4822_902_search.py": SOLVED})
    listed = [
        {"user_id": id, "submitted_at": "2026-10-06T10:00:30Z", "cached_due_date": due}
        for id, due in ((4821, "2026-10-06T10:00:00Z"), (4822, usual))
    ]
    policy = room.file("p.yaml", LATE.partition("submitted")[0])
    room.run("--policy", policy, "--times", room.file("t.json", json.dumps(listed)))
    assert room.column() == {"4821": "2", "4822": "1.6"}


def test_late_work_is_held_if_canvas_reports_a_later_day_as_due(room):
    room.hand_in({"a_LATE_4821_901_search.py": SOLVED, "b_LATE_4822_902_search.py": SOLVED})
    report = "Student ID,Due Date,Submitted Date\n"
    report += "4821,2026-10-05,2026-10-06 10:00\n4822,2026-10-04,2026-10-06 10:00\n"
    policy = room.file("p.yaml", LATE.partition("submitted")[0])
    room.run("--policy", policy, "--times", room.file("t.csv", report), status=4)
    assert room.column() == {"4821": "", "4822": "1.6"}
    room.file("p.yaml", policy.read_text() + "extensions: {4821: 2026-10-05}")
    room.run()
    assert room.column() == {"4821": "1.8", "4822": "1.6"}
