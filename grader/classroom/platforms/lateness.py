"""How late a Gradescope submission is. The clock cannot tell, as a regrade happens later."""

import math
from datetime import datetime, timedelta
from pathlib import Path

import msgspec
from msgspec import Struct


class Assignment(Struct):
    due_date: datetime | None = None


class User(Struct):
    assignment: Assignment | None = None


class Metadata(Struct):
    created_at: datetime
    assignment: Assignment
    users: list[User] = []


def days_late(path: Path) -> int | None:
    """Each day begun counts. None if the metadata does not say."""
    try:
        metadata = msgspec.json.decode(path.read_bytes(), type=Metadata)
        # A student's own date is an extension, and a group has the latest of its members'.
        own = [user.assignment.due_date for user in metadata.users if user.assignment]
        due = max(filter(None, own), default=metadata.assignment.due_date)
        return max(math.ceil((metadata.created_at - due) / timedelta(days=1)), 0) if due else 0
    except (OSError, ValueError, TypeError):  # The last is for a date without a zone.
        return None
