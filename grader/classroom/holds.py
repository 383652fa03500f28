"""A hold keeps a student's score back while it depends on something that we do not know."""

from typing import NamedTuple

HELD = "held"
MAX_NAMED = 6


class Hold(NamedTuple):
    """Why one student has no score yet, and what settles it. Only the staff read it.

    >>> late = Hold(
    ...     "Canvas marks the upload as late, but gives no time.",
    ...     "Give the times with --times, or add to the policy: submitted: {'4821': TIME}",
    ... )
    """

    cause: str
    """A full sentence. Students with the same cause and fix are listed together."""
    fix: str
    """A full sentence with the exact line or flag."""


def some(names: list[str]) -> str:
    """The first few names and a count of the rest, for a message."""
    named = ", ".join(names[:MAX_NAMED])
    if len(names) <= MAX_NAMED:
        return named
    return f"{named} and {len(names) - MAX_NAMED:,} more"
