"""Deadlines, penalties, extensions and overrides."""

from datetime import datetime

import pytest
from support import write

from grader.classroom.archives import Entry
from grader.classroom.gradebook import enrol, row_for
from grader.classroom.intake import Download, Handin
from grader.classroom.policy import Policy
from grader.classroom.roster import Person
from grader.course.errors import CourseError
from grader.record import Result

DUE = "deadline: 2026-10-31 23:59\ntime_zone: America/New_York\n"
DAILY = DUE + "late_penalty: {percent_per_day: 10, max_percent: 30}\n"
ROSTER = [Person(("007", "a@example.edu"), "Student A")]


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


def test_without_times_it_says_what_could_not_be_applied(tmp_path):
    row, [warning] = graded(tmp_path, DAILY)
    assert row.score == 10
    assert "could not be applied to 1 submission: 007" in warning
    assert graded(tmp_path, DAILY, system="canvas")[1] == []
    both = DUE + "late_penalty: {percent: 20, percent_per_day: 10}"
    row, [warning] = graded(tmp_path, both, late=True, system="canvas")
    assert (row.score, "no daily penalty" in row.note) == (8, True)


def test_an_extension_for_no_one_is_reported(tmp_path):
    _, [warning] = graded(tmp_path, DAILY + "extensions: {070: 1 day}", "2026-10-01 00:00:00")
    assert "'070' matches no student" in warning


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("deadline: 2026-10-04 23:59", "no time zone. Add a line such as `time_zone:"),
        ("deadline: 10/04/2026\ntime_zone: UTC", "year first"),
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


def test_a_comma_in_a_reason_asks_for_quotes(tmp_path):
    with pytest.raises(CourseError, match="Put quotes round text with a comma"):
        graded(tmp_path, "overrides: {007: {score: 2, reason: Ill, with a note}}")
