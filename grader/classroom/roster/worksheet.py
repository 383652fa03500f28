"""What Moodle's grading worksheet tells of each hand-in: its time, its extension, and its status.

Moodle translates the headings and the cells, but the order of the columns is always the same:
identifier, name, status, perhaps three dates, group, grade, time handed in, time graded.
"""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import datetime

from grader.classroom.holds import Hold
from grader.classroom.intake.download import Handin
from grader.classroom.policy.rules import Policy
from grader.classroom.policy.times import parse_time, why_unreadable
from grader.classroom.roster.handin_times import MOODLE, NO_TIME, in_one_order
from grader.classroom.roster.people import Person
from grader.classroom.tables import Table

DATE = re.compile(r"(?=.*\d\d?[:.h]\d\d)(?=.*(\d{4}|\d/\d\d?/\d)).{,200}")
"""A text with a year and a time of day, in any language."""
DAY_TO_CLOCK = re.compile(r"(?i)\d.*\d(?:\s?[AP]\.?M\b)?")
BRACKETED = re.compile(r"[^()\uff08]+[(\uff08](?P<words>[^\W\d_][^\d()]+)[)\uff09]\.?")
DRAFT = Hold(
    "Moodle lists this work as a draft that was not submitted.",
    "If it is not to count, give an override with the score 0.",
)
DEFAULT_GROUP = Hold(
    "This work is of Moodle's default group, which has everyone who is in no group, so it is not "
    "known who did it.",
    "With the worksheet as --roster too, give an override to each who had no part in it.",
)


class Worksheet:
    """`people` are those of the rows, and `grade` is the column of grades."""

    def __init__(
        self, table: Table, people: Sequence[Person | None], grade: int, policy: Policy
    ) -> None:
        self._table = table
        self._people = people
        self._grade = grade
        self._policy = policy
        self._times = self._cells(self._column_of_times())
        self._due_dates = self._cells(self._column_of_due_dates())

    def applied_to(self, handins: Sequence[Handin], teams: Mapping[int, Handin]) -> list[Handin]:
        """The same hand-ins, with what their rows say. `teams` has the folder of a member's row."""
        by_id = {handin.id: handin for handin in handins}
        members = Counter(team.id for team in teams.values())
        for n, person in enumerate(self._people):
            if n in teams:
                by_id[teams[n].id] = self._with_row(by_id[teams[n].id], n)
            elif person and person.id not in members:
                handin = self._with_row(by_id.get(person.id, Handin(person.id, [], person.name)), n)
                # With no files, a row matters if it says that something was handed in.
                if handin.entries or (handin.time and DRAFT not in handin.doubts):
                    by_id[person.id] = handin
        for id, size in members.items():
            if size > 1 and not (id.isdecimal() and int(id)):  # The default group has no number.
                by_id[id] = by_id[id].doubted(DEFAULT_GROUP)
        return list(by_id.values())

    def extensions_of_absentees(self, handins: Sequence[Handin]) -> dict[str, datetime]:
        """By the participant's number. One may cover a partner's work."""
        uploaders = {handin.id for handin in handins}
        extensions = {}
        for n, person in enumerate(self._people):
            if person and person.id not in uploaders:
                row = self._with_row(Handin(person.id, [], person.name), n)
                if row.extension:
                    extensions[person.id] = row.extension
        return extensions

    def _with_row(self, handin: Handin, n: int) -> Handin:
        statuses = self._statuses(handin, n)
        if any(_is_draft(parts[0]) for parts in statuses):
            handin = handin.doubted(DRAFT)
        if not NO_TIME.fullmatch(self._times[n]):
            try:
                handin = handin._replace(time=parse_time(self._times[n], home=self._policy.zone))
            except ValueError as error:
                fault = f"{self._table.place(n)}: {why_unreadable(self._times[n], error)}"
                handin = handin._replace(time_fault=fault)
        # An extension is the one part of the status that has a date. It overrules a due date.
        extensions = [part for parts in statuses for part in parts[1:] if DATE.fullmatch(part)]
        text = self._due_dates[n]
        if extensions:
            text = extensions[0]
        if self._policy.deadline and DATE.fullmatch(text):
            return self._extended(handin, text, n)
        return handin

    def _extended(self, handin: Handin, text: str, n: int) -> Handin:
        due = self._date_in(text)
        if not due:
            fault = f"{self._table.place(n)}: The date in '{text[:100]}' cannot be read."
            return handin._replace(extension_fault=fault)
        so_far = handin.extension or self._policy.deadline
        if so_far and due > so_far:
            return handin._replace(extension=due)
        return handin

    def _date_in(self, text: str) -> datetime | None:
        """The date follows a label and a colon, or else it stands among other words."""
        after_label = re.sub(r"^\D*[:\uff1a]", "", text)
        for date in (after_label, *DAY_TO_CLOCK.findall(text)):
            with suppress(ValueError):
                return self._policy.local(parse_time(date, True, self._policy.zone))
        return None

    def _statuses(self, handin: Handin, n: int) -> list[list[str]]:
        """The parts of each cell that may be the status. In English, only one may."""
        row = self._table.rows[n]
        cells = [row[column] for column in self._table.columns("status")]
        if not cells:
            names = [handin.name]
            if person := self._people[n]:
                names.append(person.name)
            cells = [cell for cell in row[1 : self._grade] if cell.strip() not in names]
        return [[part.strip() for part in cell.split(" - ")] for cell in cells]

    def _cells(self, column: int | None) -> list[str]:
        if column is None:
            return [""] * len(self._table.rows)
        return in_one_order([row[column].strip() for row in self._table.rows])

    def _column_of_times(self) -> int | None:
        if self._table.columns(MOODLE):
            return self._table.column(MOODLE)
        after_grade = range(self._grade + 1, len(self._table.header))
        dated = [column for column in after_grade if self._holds_dates(column, "-")]
        if len(dated) < 2:  # The last is the time of grading.
            return None
        return dated[0]

    def _column_of_due_dates(self) -> int | None:
        """Only an assignment with overrides has it, between the dates of opening and cut-off."""
        if self._table.columns("status"):
            return self._table.column("due date")
        for column in range(self._grade - 2, 2, -1):
            if all(self._holds_dates(near, "") for near in (column - 1, column, column + 1)):
                return column
        return None

    def _holds_dates(self, column: int, unset: str) -> bool:
        """Half of the cells are enough, so that an odd one does not hide all the others."""
        cells = [row[column].strip() for row in self._table.rows]
        fitting = [cell for cell in cells if cell == unset or _is_bare_date(cell)]
        return 2 * len(fitting) >= len(cells)


def _is_bare_date(cell: str) -> bool:
    return bool(DATE.fullmatch(cell)) and len(re.findall(r"\d+", cell)) > 3 and " - " not in cell


def _is_draft(status: str) -> bool:
    """In every language pack that we read, only a draft's status ends with words in brackets.

    `Draft (not submitted)` is `Entwurf (nicht abgegeben)`, but `Physics (BSc)` is no status.
    """
    match = BRACKETED.fullmatch(status)
    if not match:
        return False
    return match["words"].lower() == "not submitted" or not match["words"][0].isupper()
