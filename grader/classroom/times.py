"""Dates and times, written year first or with the month's name."""

import re
from datetime import datetime, timedelta, timezone

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"(?P<month>{'|'.join(MONTHS)})[a-z]*\.?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|\.)?"
NAMED_MONTH = (f"{_DAY}[- ]{_MONTH}", f"{_MONTH}[- ]{_DAY}")
WEEKDAY = re.compile(r"(?i)^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? ")
TIME = re.compile(
    r"(?i)(\d{4})[-/.](\d\d?)[-/.](\d\d?)"
    r"(?:(?:T|,? +(?:at )?)(\d\d?)(?::(\d\d)(?::(\d\d)(?:\.\d+)?)?|(?= ?[AP]))"
    r" *(?:([AP])\.?M\.?)?)?"
    r" *(?:(Z|UTC|GMT)|(?:UTC|GMT)?([-+])(\d\d?):?(\d\d)?)?"
)


def parse_time(text: str, inclusive: bool = False) -> datetime:
    """Raises ValueError. An `inclusive` time lasts to the end of the minute or day that it names."""
    text = WEEKDAY.sub("", " ".join(text.split()))
    for form in NAMED_MONTH:
        if date := re.match(rf"(?i){form},?[- ](?P<year>\d{{4}})", text):
            number = MONTHS.index(date["month"].lower()) + 1
            text = f"{date['year']}-{number}-{date['day']}{text[date.end() :]}"
    match = TIME.fullmatch(text)
    if not match:
        raise ValueError(f"'{text[:50]}' is not a time")
    year, month, day, hour, minute, second, half, utc, sign, hours, minutes = match.groups()
    given, last = (hour, minute or (hour and "0"), second), (23, 59, 59) if inclusive else (0, 0, 0)
    h, m, s = (int(part) if part else default for part, default in zip(given, last, strict=True))
    if half:
        h = h % 12 + 12 * (half.upper() == "P")
    offset = timedelta(hours=int(hours or 0), minutes=int(minutes or 0))
    zone = timezone(-offset if sign == "-" else offset) if sign or utc else None
    return datetime(int(year), int(month), int(day), h, m, s, tzinfo=zone)
