"""The one rule for how late work is, in a batch and on a platform."""

import math
from datetime import datetime, timedelta


def days_begun(time: datetime, due: datetime, grace_minutes: float = 0) -> int:
    """`due` is the last second that is on time. Give both as the course's own clocks showed them.

    A day ends when those clocks show the deadline's time again, so it may have 23 or 25 hours.
    """
    time = time.replace(microsecond=0)
    if time.timestamp() <= due.timestamp() + 60 * grace_minutes:
        return 0
    elapsed = time.replace(tzinfo=None) - due.replace(tzinfo=None)
    return max(1, math.ceil(elapsed / timedelta(days=1)))
