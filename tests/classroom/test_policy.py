"""Deadlines, penalties, extensions and overrides."""

import json
from datetime import datetime

import pytest
from support import write

from grader.classroom.gradebook.rows import row_for
from grader.classroom.intake.archives import Entry
from grader.classroom.intake.download import Download, Handin
from grader.classroom.platforms.lateness import days_late
from grader.classroom.policy.rules import Policy
from grader.classroom.roster.enrolment import enrol
from grader.classroom.roster.people import Person, Roster
from grader.course.errors import CourseError
from grader.record import Result

DUE = "deadline: 2026-10-31 23:59\ntime_zone: America/New_York\n"
DAILY = DUE + "late_penalty: {percent_per_day: 10, max_percent: 30}\n"
NO_LENGTHS = ("2", "-1 day", "1 month", "1:30", "1.2.3 days", "2 fortnights")
ROSTER = Roster([Person(("007", "a@example.edu"), "Student A")])


def graded(tmp_path, text, time=None, late=False, system="plain"):
    """The row of a student whose raw score is 10, and the warnings."""
    policy, warnings = Policy(write(tmp_path, {"p.yaml": text}) / "p.yaml"), []
    handin = Handin("007", [Entry("x")], time=time and datetime.fromisoformat(time), late=late)
    [student] = enrol(Download(system, [handin], []), ROSTER, policy, warnings)
    return row_for(student, "graded", Result(score=10, max_score=10, questions=[]), []), warnings


@pytest.mark.parametrize(
    ("text", "time", "score"),
    [
        (DAILY, "2026-10-31 23:59:59", 10),
        (DAILY, "2026-11-01 00:00:00", 9),
        (DAILY, "2026-11-01 03:59:00+00:00", 10),
        (DAILY, "2026-11-02 04:30:00+00:00", 9),  # Summer time ends, and that day has 25 hours.
        (DAILY, "2026-11-02 00:00:00", 8),
        (DAILY, "2026-12-01 00:00:00", 7),
        (DAILY.replace("23:59", "11:59 pm"), "2026-10-31 23:00:00", 10),
        (DAILY.replace("2026-10-31", "31 Oct 2026"), "2026-11-01 00:00:00", 9),
        (DAILY.replace("2026-10-31", "October 31, 2026"), "2026-11-01 00:00:00", 9),
        (DAILY.replace(" 23:59", ""), "2026-10-31 23:00:00", 10),
        (DAILY + "extensions: {007: 1 day}", "2026-11-02 00:00:00", 9),
        (DAILY + "extensions: {A@example.edu: 2026-11-02}", "2026-11-02 20:00:00", 10),
        (DAILY + "extensions: {007: 1 week}", "2026-11-07 23:59:59", 10),
        (DAILY + "extensions: {007: 1 week}", "2026-11-08 00:00:00", 9),
        (DAILY + "extensions: {007: 48h}", "2026-11-03 00:00:00", 9),
        (DAILY + "extensions: {007: +1.5 Days}", "2026-11-02 12:00:00", 9),
        (DAILY + "extensions: {007: 1 day and 12 hrs}", "2026-11-02 11:59:00", 10),
        (DUE + "late_penalty: {percent: 10%, percent_per_day: 5 %}", "2026-11-01 00:00:00", 8.5),
        (DUE + "late_penalty: {percent: 50, grace_minutes: 1 hour}", "2026-11-01 00:59:00", 10),
        (DAILY + "submitted: {007: 2026-11-01 08:00}", None, 9),
        (DAILY + "overrides: {007: {score: 0, reason: Copied}}", "2026-10-01 00:00:00", 0),
        (DAILY + "overrides: {Student A: {score: 9.5, reason: Ill}}", "2026-12-01 00:00:00", 9.5),
        (DUE + "late_penalty: {percent: 50, grace_minutes: 15}", "2026-11-01 00:14:00", 10),
        (DUE + "late_penalty: {percent: 50, grace_minutes: 15}", "2026-11-01 00:16:00", 5),
        ("deadline: 2026-10-31T12:00+02:00\nlate_penalty: {percent: 50}", "2026-10-31 12:01:00", 5),
    ],
)
def test_final_scores(tmp_path, text, time, score):
    row, warnings = graded(tmp_path, text, time)
    assert (row.score, row.raw_score, warnings) == (score, 10, [])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("deadline: 2026-10-04 23:59", "no time zone. Add a line such as `time_zone:"),
        ("deadline: 04/10/2026\ntime_zone: UTC", "ambiguous.* 10 April 2026 or 4 October 2026"),
        (DUE + "late_penalty: {percent: 110%}", "100"),
        *[(DUE + f"extensions: {{007: {text}}}", "as a length") for text in NO_LENGTHS],
        ("deadline: 2026-02-30\ntime_zone: UTC", "not a date"),
        ("time_zone: America/NewYork", "Did you mean 'America/New_York'"),
        ("time_zone: EST", "Name a place"),
        ("late_penalty: {percent: 10}", "no `deadline`"),
        (DUE + "extensions: {007: 2025-11-02}", "line 3: This extension ends before"),
        ("overrides: {007: {score: 1}}", "no `reason`"),
        ("overrides: {008: {score: 1, reason: Ill}}", "matches no student"),
        (DUE + "extensions: {007: 1 day, Student A: 2 days}", "two entries"),
    ],
)
def test_a_bad_policy_names_the_fix(tmp_path, text, words):
    with pytest.raises(CourseError, match=words):
        graded(tmp_path, text)


@pytest.mark.parametrize(
    "deadline",
    [
        "Oct 4, 2026 at 5:00pm",
        "Sunday, 4 October 2026, 5:00 PM",
        "2026-10-04 5pm",
        "4-Oct-2026 17:00",
        "October 4th, 2026 5 p.m.",
    ],
)
def test_a_deadline_as_people_write_it(tmp_path, deadline):
    text = DAILY.replace("2026-10-31 23:59", deadline)
    assert graded(tmp_path, text, "2026-10-04 17:00:59")[0].score == 10
    assert graded(tmp_path, text, "2026-10-04 17:01:00")[0].score == 9


def deadline_of(tmp_path, text, zone):
    lines = f"deadline: {text}\n" + (f"time_zone: {zone}" if zone else "")
    return Policy(write(tmp_path, {"p.yaml": lines}) / "p.yaml").deadline.isoformat(" ")


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("2026-10-04-23:59", "2026-10-04 23:59:59-04:00"),
        ("2026-10-04-05:00", "2026-10-04 05:00:59-04:00"),
        ("2026-10-04 -05:00", "2026-10-04 23:59:59-05:00"),
        ("2026-10-04 \u2013 11.59pm", "2026-10-04 23:59:59-04:00"),
        ("2026-10-04 23:59 PM", "2026-10-04 23:59:59-04:00"),
        ("2026-10-04 24:00", "2026-10-04 23:59:59-04:00"),
        ("25/10/2026", "2026-10-25 23:59:59-04:00"),
        ("10/25/26 12:00 AM", "2026-10-25 00:00:59-04:00"),
        ("25.10.2026, 17h30", "2026-10-25 17:30:59-04:00"),
        ("04/04/2026 noon", "2026-04-04 12:00:59-04:00"),
        ("Sun 04/10/2026", "2026-10-04 23:59:59-04:00"),
        ("Thurs. 8 Oct 2026", "2026-10-08 23:59:59-04:00"),
        ("4-Oct-26 5pm", "2026-10-04 17:00:59-04:00"),
        ("4 octobre 2026", "2026-10-04 23:59:59-04:00"),
        ("4. marraskuu 2026", "2026-11-04 23:59:59-05:00"),
        ("5 PM on the 4th of October 2026", "2026-10-04 17:00:59-04:00"),
        ("Sun Oct 4 17:00:30 EDT 2026", "2026-10-04 17:00:30-04:00"),
        ("20261004T170000Z", "2026-10-04 17:00:00+00:00"),
        ("2026-10-04 17:00 UTC+2", "2026-10-04 17:00:59+02:00"),
        ("2026-10-04 17:00 GMT - 3", "2026-10-04 17:00:59-03:00"),
        ("2026-10-04 17:00 -0700 (PDT)", "2026-10-04 17:00:59-07:00"),
        ("2026-10-04 17:00 Europe/Paris", "2026-10-04 17:00:59+02:00"),
        ("2026-10-04 AoE", "2026-10-04 23:59:59-12:00"),
        ("2026-10-04 5pm Eastern Time", "2026-10-04 17:00:59-04:00"),
        ("2026-12-04 11:59 PM EST", "2026-12-04 23:59:59-05:00"),
        ("2026-11-01 1:30 AM EST", "2026-11-01 01:30:59-05:00"),
    ],
)
def test_a_clear_deadline_is_read(tmp_path, text, meant):
    assert deadline_of(tmp_path, text, "America/New_York") == meant


@pytest.mark.parametrize(
    ("text", "zone", "offset"),
    [
        ("2026-12-04 11:59 PM EST", "", "-05:00"),
        ("2026-12-03 11:59 PM CET", "", "+01:00"),
        ("2026-07-04 11:59 PM EST", "America/New_York", "-04:00"),
        ("2026-07-04 11:59 PM EST", "America/Panama", "-05:00"),
        ("2026-07-04 11:59 PM MT", "America/Phoenix", "-07:00"),
        ("2026-12-04 11:59 PM EST", "Europe/Paris", "-05:00"),
        ("2026-12-04 11:59 PM CST", "America/New_York", "-06:00"),
        ("2026-12-04 11:59 PM CST", "Asia/Shanghai", "+08:00"),
        ("2026-12-04 11:59 PM IST", "Asia/Kolkata", "+05:30"),
    ],
)
def test_an_abbreviation_stands_for_a_place(tmp_path, text, zone, offset):
    assert deadline_of(tmp_path, text, zone) == f"{text[:10]} 23:59:59{offset}"


@pytest.mark.parametrize("zone", ["", "Europe/Paris"])
def test_an_abbreviation_of_several_places_is_refused(tmp_path, zone):
    with pytest.raises(CourseError, match="stands for several"):
        deadline_of(tmp_path, "2026-12-04 11:59 PM CST", zone)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("2026-10-04 23:59 AM", "no 23:59 AM"),
        ("2026-10-04 99:00 am", "no 99:00 AM"),
        ("2026-10-04 25pm", "not a date"),
        ("2026-10-04 23:60", "not a date"),
        ("4 Junk 2026", "not a date"),
        ("Oct 4 23:59", "not a date"),
        ("October 2026", "not a date"),
        ("11:59 PM EST", "not a date"),
        ("2026-25-10", "not a date"),
        ("2026-10-04 17", "not a date"),
        ("Monday 4 October 2026", "is a Sunday"),
        ("Montag, 4. Oktober 2026", "is a Sunday"),
        ("25/10/26", "ambiguous"),
        ("2026-10-04 midnight", "start of that day or its end"),
        ("2026-10-04 -11:59", "No zone has the offset"),
        ("2026-10-04 17:00 IST", "stands for several"),
        ("2026-10-04 17:00 XYZ", "not a date"),
        ("2026-10-04 17:00 EDT+2", "Keep only one"),
    ],
)
def test_a_deadline_is_never_guessed(tmp_path, text, words):
    with pytest.raises(CourseError, match=words):
        deadline_of(tmp_path, text, "America/New_York")


@pytest.mark.parametrize(
    ("due", "time", "days"),
    [
        ("2026-10-31T23:59:00-04:00", "2026-10-31T23:59:59.900000-04:00", 0),
        ("2026-10-31T23:59:00-04:00", "2026-11-01T00:00:00-04:00", 1),
        ("2026-10-31T23:59:00-04:00", "2026-11-01T23:59:30-05:00", 1),
        ("2026-10-31T23:59:00-04:00", "2026-11-02T00:00:00-05:00", 2),
        ("2026-03-07T23:59:00-05:00", "2026-03-09T00:30:00-04:00", 2),
    ],
)
def test_gradescope_and_a_batch_count_the_same_days(tmp_path, due, time, days):
    row, _ = graded(tmp_path, DAILY.replace("2026-10-31", due[:10]), time)
    metadata = json.dumps({"created_at": time, "assignment": {"due_date": due}})
    on_gradescope = days_late(write(tmp_path, {"m.json": metadata}) / "m.json")
    assert (row.student.lateness.days, on_gradescope) == (days, days)


def test_a_comma_in_a_reason_asks_for_quotes(tmp_path):
    with pytest.raises(CourseError, match="Put quotes round text with a comma"):
        graded(tmp_path, "overrides: {007: {score: 2, reason: Ill, with a note}}")
