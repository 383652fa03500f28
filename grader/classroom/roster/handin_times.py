"""When students handed in, from a table or from Canvas's JSON."""

import json
import re
from collections.abc import Collection, Iterator
from datetime import date, datetime, tzinfo
from pathlib import Path
from typing import NamedTuple

import msgspec

from grader.classroom.policy.times import has_time_of_day, parse_time, why_unreadable
from grader.classroom.roster.people import HEADINGS, Person, people_of
from grader.classroom.roster.rows import is_label
from grader.classroom.roster.spellings import folded
from grader.classroom.tables import Table, read_table
from grader.course.document import read_bytes
from grader.course.errors import CourseError, choose_from
from grader.decoding import decode

MAX_JSON_BYTES = 100_000_000
MOODLE = "last modified (submission)"
TIMES = (
    *("submitted at", "submitted date", "date submitted", "submission time", "submission date"),
    *("submitted", "submitted on", "handed in", MOODLE, "timestamp", "date", "time"),
)
ZONES = ("time zone", "tz")
ASSIGNMENTS = ("assignment name", "assignment", "assignment id")
NUMERIC_DATE = re.compile(r"(?<!\S)(\d\d?)[-./](\d\d?)[-./](\d{4})\b")
SHORT_US_DATE = re.compile(r"(?<!\S)(\d\d?)/(\d\d?)/(\d\d)\b")
NO_TIME = re.compile(r"(?i)\W*(n/?a|none|null|missing|never|not submitted|no submission)?\W*")


class HandinTime(NamedTuple):
    person: Person
    time: datetime
    place: str
    day_only: bool = False
    """Whether no time of day was given."""
    deducted: bool = False
    """Whether Canvas's own late policy has taken points off."""
    due: datetime | None = None
    """The student's due date in Canvas, if it is later than that of others."""
    due_day: date | None = None
    """The day on which the work was due, if a table gives it."""


class _Submission(msgspec.Struct):
    user_id: int | str
    submitted_at: str | None
    assignment_id: int | str = ""
    anonymous_id: str | None = None
    points_deducted: float | None = None
    cached_due_date: str | None = None


def read_times(path: Path, assignment: Collection[str], zone: tzinfo | None) -> list[HandinTime]:
    """`assignment` has this one's title and number, as far as they are known."""
    data = read_bytes(path, MAX_JSON_BYTES)
    text = ""
    if not data.startswith(b"PK\3\4"):
        text = decode(data).text.strip()
    # Canvas puts this before the JSON that it shows in a browser.
    if re.match(r'(while\(1\);)?(\[\s*[\[{\]]|\{\s*")', text):
        return _from_json(path, text.replace("while(1);", ""), assignment)
    table = read_table(path, (*HEADINGS, *TIMES, *ASSIGNMENTS))
    columns = table.columns(*TIMES)
    if not columns or not table.columns(*HEADINGS):
        raise table.error("It needs a column headed `id`, and one headed `submitted`.")
    return list(_from_table(_of_assignment(table, assignment), columns, zone))


def _of_assignment(table: Table, wanted: Collection[str]) -> Table:
    """Canvas's report of late work covers every assignment of the course."""
    if not (columns := table.columns(*ASSIGNMENTS)):
        return table
    keys = set(map(folded, wanted))
    own = [n for n, row in enumerate(table.rows) if keys & {folded(row[c]) for c in columns}]
    if own:
        return table.only(own)
    names = sorted({row[columns[0]].strip() for row in table.rows} - {""})
    if not names or (len(names) == 1 and not wanted):
        return table
    fix = choose_from(next(iter(wanted), ""), names)
    raise table.error(
        "It has no row that is known to be for this assignment. If no one was late, leave the "
        f"file out. Otherwise name the assignment with --column. {fix}"
    )


def _from_table(table: Table, columns: list[int], zone: tzinfo | None) -> Iterator[HandinTime]:
    texts = in_one_order([_joined([row[n].strip() for n in columns[:2]]) for row in table.rows])
    due_dates = in_one_order([table.cell(n, "due date") for n in range(len(table.rows))])
    for n, (person, text) in enumerate(zip(people_of(table), texts, strict=True)):
        if NO_TIME.fullmatch(text) or (person and is_label(person.id)):
            continue
        if not person:
            raise table.error_in(n, "It has a time, but names no student. Add the id.")
        time = _time(table, n, text, zone)
        if not time.tzinfo and (named := table.cell(n, *ZONES)):
            time = _time(table, n, f"{text} {named}", zone)
        day_only = not has_time_of_day(text)
        yield HandinTime(person, time, table.place(n), day_only, due_day=_day(due_dates[n], zone))


def _day(text: str, zone: tzinfo | None) -> date | None:
    try:
        return parse_time(text, home=zone).date()
    except ValueError:
        return None


def _joined(cells: list[str]) -> str:
    """The date and the time of day may have a column each."""
    first = cells[0]
    has_both = has_time_of_day(first) and re.search(r"\d{4}|\d/\d", first)
    if has_both or NO_TIME.fullmatch(first):
        return first
    return " ".join(cells)


def in_one_order(texts: list[str]) -> list[str]:
    """A spreadsheet writes a whole column alike, so 25/10/2026 settles what 05/10/2026 means."""
    # With a short year only the middle can tell, as 25/10/26 may start with the year.
    if any(found and int(found[2]) > 12 for found in map(SHORT_US_DATE.search, texts)):
        texts = [SHORT_US_DATE.sub(r"\1/\2/20\3", text) for text in texts]
    dates = [found for found in map(NUMERIC_DATE.search, texts) if found]
    day_first = any(int(found[1]) > 12 for found in dates)
    month_first = any(int(found[2]) > 12 for found in dates)
    if day_first == month_first:
        return texts
    if day_first:
        return [NUMERIC_DATE.sub(r"\3-\2-\1", text) for text in texts]
    return [NUMERIC_DATE.sub(r"\3-\1-\2", text) for text in texts]


def _time(table: Table, n: int, text: str, zone: tzinfo | None) -> datetime:
    try:
        return parse_time(text, home=zone)
    except ValueError as error:
        raise table.error_in(n, why_unreadable(text, error)) from None


def _from_json(path: Path, text: str, wanted: Collection[str]) -> list[HandinTime]:
    by_assignment: dict[str, list[HandinTime]] = {}
    for n, item in enumerate(_items(path, text), 1):
        place = f"{path}, submission {n}"
        try:
            submission = msgspec.convert(item, _Submission)
            if not submission.submitted_at:
                continue
            time = parse_time(submission.submitted_at)
            due = None
            if submission.cached_due_date:
                due = parse_time(submission.cached_due_date).replace(second=59)
        except (msgspec.ValidationError, ValueError) as error:
            fix = "Save Canvas's list of the assignment's submissions again."
            raise CourseError(f"{place}: It cannot be used ({error}). {fix}") from None
        ids = [str(submission.user_id)]
        if submission.anonymous_id:
            ids.append(f"anon_{submission.anonymous_id}")
        deducted = bool(submission.points_deducted)
        found = HandinTime(Person(tuple(ids), ""), time, place, deducted=deducted, due=due)
        by_assignment.setdefault(str(submission.assignment_id), []).append(found)
    numbers = sorted(by_assignment)
    if len(numbers) > 1:
        numbers = [number for number in numbers if number in wanted]
        if not numbers:
            fix = f"Give this one's number with --column. {choose_from('', sorted(by_assignment))}"
            raise CourseError.at(path, None, f"It covers several assignments. {fix}")
    return _without_usual_due_date([time for number in numbers for time in by_assignment[number]])


def _without_usual_due_date(times: list[HandinTime]) -> list[HandinTime]:
    """The earliest is the assignment's own, which the policy's deadline overrules."""
    dues = [time.due for time in times if time.due]
    if len(dues) < 2:
        return times
    usual = min(dues)
    result = []
    for time in times:
        if time.due == usual:
            time = time._replace(due=None)
        result.append(time)
    return result


def _items(path: Path, text: str) -> Iterator[object]:
    """Canvas answers in pages, which may follow each other or stand in one list."""
    decoder = json.JSONDecoder()
    position = 0
    while start := re.compile(r"\S").search(text, position):
        try:
            page, position = decoder.raw_decode(text, start.start())
        except (ValueError, RecursionError) as error:
            raise CourseError.at(path, None, f"It is not JSON ({error}). Save it again.") from None
        for item in _as_list(page):
            yield from _as_list(item)


def _as_list(value: object) -> list[object]:
    if isinstance(value, list):
        return value
    return [value]
