"""A policy, and how late it makes a submission. It changes no stored result."""

from contextlib import suppress
from datetime import datetime, timedelta, tzinfo
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from grader.classroom.policy import zones
from grader.classroom.policy.keys import MAX_DAYS, Adjustment, Penalty, PolicyFile, drop_units
from grader.classroom.policy.lateness import days_begun
from grader.classroom.policy.times import has_time_of_day, parse_length, parse_time, why_unreadable
from grader.course.document import Document
from grader.course.errors import CourseError, Invalid
from grader.course.load import Course
from grader.grading.check import Check
from grader.record import points
from grader.reports.text import count


class Lateness(NamedTuple):
    """How late one student's work was, and what that costs."""

    submitted: datetime | None = None
    days: int | None = None
    percent: float = 0
    note: str = ""
    unknown: bool = False
    """Whether the penalty or the slip days depend on a time that is not known."""
    due: datetime | None = None
    slip_days: int = 0
    """Those that this submission uses."""

    @property
    def has_a_cost(self) -> bool:
        """Whether the student loses points or slip days."""
        return bool(self.percent or self.slip_days)


class Policy:
    """Students are keys here as the file writes them. With no file, nothing is ever late."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path
        self.file = PolicyFile()
        self.zone: tzinfo | None = None
        self.deadline: datetime | None = None
        self.extensions: dict[str, datetime] = {}
        self.submitted: dict[str, datetime] = {}
        self.groups: tuple[tuple[str, ...], ...] = ()
        self.dropped: frozenset[str] = frozenset()
        self.adjustments: dict[str, tuple[Adjustment, ...]] = {}
        if path:
            document = self._document = Document(path)
            if not document.data:
                message = "This policy is empty. Write it again, or do without: --forget policy"
                raise CourseError.at(path, None, message)
            with document.blamed():
                drop_units(document.data)
            self.file = document.convert(PolicyFile)
            with document.blamed():
                self._read()

    def name_questions(self, course: Course[Check]) -> None:
        """Check the questions that it names, and turn their other names into ids."""

        def id_of(name: str, *place: str | int) -> str:
            try:
                return name and course.question(name).id
            except CourseError as error:
                raise self.error(str(error), *place) from None

        self.dropped = frozenset(id_of(name, "dropped") for name in self.file.dropped)
        for student, listed in self.adjustments.items():
            self.adjustments[student] = tuple(
                replace(one, question=id_of(one.question, "adjustments", student, n))
                for n, one in enumerate(listed)
            )

    def error(self, message: str, *place: str | int) -> CourseError:
        assert self.path
        return CourseError.at(self.path, self._document.line(place), message)

    def lateness(
        self,
        time: datetime | None,
        flagged: bool,
        extension: datetime | None = None,
        slip_days: int = 0,
    ) -> Lateness:
        """`flagged` is the learning system's own mark, which counts only when there is no time.

        `slip_days` are those that the student has left.
        """
        due = extension or self.deadline
        if not due and flagged:
            return Lateness(time, note="Marked late.")
        if not due:
            return Lateness(time)
        due = due.astimezone(self.zone)
        if not time:
            return self._untimed(flagged, bool(extension), slip_days)._replace(due=due)
        time = self.local(time)
        days = days_begun(time, due, self.file.late_penalty.grace_minutes)
        used = min(days, slip_days)
        percent = self._percent(days - used)
        notes = []
        if extension:
            notes.append(f"Extended to {due:%Y-%m-%d %H:%M}.")
        if days:
            notes.append(_late_note(days, used, percent))
        return Lateness(time, days, percent, " ".join(notes), due=due, slip_days=used)

    def can_cost_more(self, lateness: Lateness, slip_days: int) -> bool:
        """Whether a later time would take more points, or more of the student's `slip_days`."""
        return lateness.percent < self._percent(MAX_DAYS) or lateness.slip_days < slip_days

    def is_as_late_all_day(self, day: datetime) -> bool:
        """Whether the time of day makes no difference on that day, to anyone."""
        if not self.deadline:
            return True
        start = self.local(day)
        end = start + timedelta(days=1, seconds=-1)
        grace = self.file.late_penalty.grace_minutes
        dues = {due.astimezone(self.zone) for due in (self.deadline, *self.extensions.values())}
        return all(days_begun(start, due, grace) == days_begun(end, due, grace) for due in dues)

    def local(self, time: datetime) -> datetime:
        """On the course's clocks. A time with no zone is taken to be on them already."""
        if time.tzinfo:
            return time.astimezone(self.zone)
        return time.replace(tzinfo=self.zone)

    def _percent(self, days: int) -> float:
        """The penalty for that many days, beyond those that slip days cover."""
        penalty = self.file.late_penalty
        if not days:
            return 0
        return points(min(penalty.percent + days * penalty.percent_per_day, penalty.max_percent))

    def _untimed(self, flagged: bool, extended: bool, slip_days: int) -> Lateness:
        """It is known only if the earliest and the latest time that are possible give the same."""
        surely_late = flagged and not extended and not self.file.late_penalty.grace_minutes
        percent: float = 0
        if surely_late:
            percent = self._percent(1)
        if slip_days or percent != self._percent(MAX_DAYS):
            return Lateness(unknown=True)
        if not flagged:
            return Lateness()
        if not percent:
            return Lateness(note="Marked late.")
        return Lateness(percent=percent, note=f"Marked late: {percent}% off.")

    def _read(self) -> None:
        file = self.file
        if file.time_zone:
            try:
                self.zone = zones.place(file.time_zone)
            except ValueError as error:
                raise Invalid(str(error), "time_zone") from None
        if file.deadline:
            self.deadline = self._time(file.deadline, True, "deadline")
            self.zone = self.zone or self.deadline.tzinfo
        elif file.extensions or file.submitted or file.slip_days or file.late_penalty != Penalty():
            raise Invalid("There is no `deadline`. Add one, such as `deadline: 2026-10-04 23:59`.")
        for student, text in file.extensions.items():
            self.extensions[student] = self._extension(text, student)
        for student, text in file.submitted.items():
            self.submitted[student] = self._submitted(text, student)
        if isinstance(file.groups, tuple):
            self.groups = file.groups
        if self.groups and all(len(members) < 2 for members in self.groups):
            message = "Write each group as a list of its own, as in `groups: [[4821, 4822]]`."
            raise Invalid(message, "groups")
        for student, override in file.overrides.items():
            if not override.reason.strip():
                raise Invalid("An override needs a `reason`. Add it.", "overrides", student)
        for student, given in file.adjustments.items():
            if isinstance(given, Adjustment):
                given = (given,)
            self.adjustments[student] = given
            if not all(one.reason.strip() for one in given):
                raise Invalid("An adjustment needs a `reason`. Add it.", "adjustments", student)

    def _extension(self, text: str, student: str) -> datetime:
        assert self.deadline
        if (length := parse_length(text)) is not None:
            with suppress(OverflowError):
                return self.deadline.astimezone(self.zone) + length
        due = self._time(text, True, "extensions", student)
        if due < self.deadline:
            message = "This extension ends before the deadline. Correct its date."
            raise Invalid(message, "extensions", student)
        return due

    def _submitted(self, text: str, student: str) -> datetime:
        time = self._time(text, False, "submitted", student)
        if not has_time_of_day(text) and not self.is_as_late_all_day(time):
            message = "How late this is depends on the time of day. Add it, as in 2026-10-05 08:15."
            raise Invalid(message, "submitted", student)
        return time

    def _time(self, text: str, inclusive: bool, *place: str) -> datetime:
        try:
            time = parse_time(text, inclusive, self.zone)
        except ValueError as error:
            message = why_unreadable(text, error)
            if place[0] == "extensions":
                message += " You can also write it as a length, such as `2 days`."
            raise Invalid(message, *place) from None
        if not time.tzinfo and not self.zone:
            message = "This time has no time zone. Add a line such as `time_zone: Europe/Paris`."
            raise Invalid(message, *place)
        return time.replace(tzinfo=time.tzinfo or self.zone)


def _late_note(days: int, slip_days: int, percent: float) -> str:
    note = f"Late by {count(days, 'day')}"
    if slip_days:
        note += f", with {count(slip_days, 'slip day')} used"
    if percent:
        note += f": {percent}% off"
    return f"{note}."
