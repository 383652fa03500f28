"""Dates and times, written year first."""

import re
from datetime import datetime, timedelta, timezone

TIME = re.compile(
    r"(?i)(\d{4})[-/.](\d\d?)[-/.](\d\d?)"
    r"(?:(?:T|,? +)(\d\d?):(\d\d)(?::(\d\d)(?:\.\d+)?)? *([AP]M)?)?"
    r" *(?:(Z|UTC|GMT)|(?:UTC|GMT)?([-+])(\d\d?):?(\d\d)?)?"
)


def parse_time(text: str, inclusive: bool = False) -> datetime:
    """Raises ValueError. An `inclusive` time lasts to the end of the minute or day that it names."""
    match = TIME.fullmatch(text.strip())
    if not match:
        raise ValueError(f"'{text[:50]}' is not a time")
    year, month, day, hour, minute, second, half, utc, sign, hours, minutes = match.groups()
    given, last = (hour, minute, second), (23, 59, 59) if inclusive else (0, 0, 0)
    h, m, s = (int(part) if part else default for part, default in zip(given, last, strict=True))
    if half:
        h = h % 12 + 12 * (half.upper() == "PM")
    offset = timedelta(hours=int(hours or 0), minutes=int(minutes or 0))
    zone = timezone(-offset if sign == "-" else offset) if sign or utc else None
    return datetime(int(year), int(month), int(day), h, m, s, tzinfo=zone)
