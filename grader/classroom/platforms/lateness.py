"""How late a Gradescope submission is. The clock cannot tell, as a regrade happens later."""

from datetime import datetime, timedelta, tzinfo
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from grader.classroom.policy.lateness import days_begun

Instant = Annotated[datetime, Meta(tz=True)]


class Assignment(Struct):
    due_date: Instant | None = None


class User(Struct):
    assignment: Assignment | None = None


class Metadata(Struct):
    created_at: Instant
    assignment: Assignment
    users: list[User] = []


def days_late(path: Path, zone: tzinfo | None = None) -> int | None:
    """Each day begun counts. None if the metadata does not say."""
    try:
        metadata = msgspec.json.decode(path.read_bytes(), type=Metadata)
        # A student's own date is an extension, and a group has the latest of its members'.
        own = [user.assignment.due_date for user in metadata.users if user.assignment]
        due = max(filter(None, own), default=metadata.assignment.due_date)
        if not due:
            return 0
        return _days(metadata.created_at, due, zone)
    except (OSError, ValueError):
        return None


def _days(time: datetime, due: datetime, zone: tzinfo | None) -> int:
    if not due.second:  # A due date is set in minutes, and lasts to the end of its minute.
        due = due.replace(second=59)
    # The metadata names no place. Offsets up to an hour apart show a change of the clocks.
    if zone or abs(_offset(time) - _offset(due)) > timedelta(hours=1):
        zone = zone or due.tzinfo
        time = time.astimezone(zone)
        due = due.astimezone(zone)
    return days_begun(time, due)


def _offset(time: datetime) -> timedelta:
    return time.utcoffset() or timedelta()
