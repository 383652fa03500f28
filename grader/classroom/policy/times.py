"""Dates, times and lengths of time as people write them.

dateutil guesses where it is unsure: it reads `11.59pm` as 23:00, turns `UTC+2` round, and fills
gaps from today. So it gets the date and the time of day apart, and never the zone.
"""

import re
import unicodedata
from datetime import datetime, timedelta, timezone, tzinfo
from functools import cache
from typing import NamedTuple

import pytimeparse2
from dateutil import parser

from grader.classroom.policy.zones import in_named_zone

MAX_LENGTH = 100
MONTHS = tuple(names[0].lower() for names in parser.parserinfo.MONTHS)
LANGUAGES = "en af ca cs da de es et fi fr hu id it lv ms nb nl pl pt ro sk sl sv sw tr"
FILLERS = {*parser.parserinfo.JUMP, "the", "time", "de", "um", "uhr", "à"}
CLOCK = re.compile(
    r"(?i)(?<![\d:./+])(?<![ CT]-)"
    r"(?P<digits>\d\d?(?::\d\d:\d\d(?:[.,]\d+)?|[:.h]\d\d|(?= ?[AP]\.?M))|(?<=\dT)(?:\d\d){2,3})"
    r"(?![\d:/]|\.\d)(?: ?(?P<half>[AP])\.?M(?=\b|Z|UTC|GMT)\.?)?"
)
OFFSET = re.compile(
    r"(?i)(?:UTC|GMT|(?<=@) ?| (?=-\d)|(?=\+))(?P<sign>[-+])"
    r"(?P<hours>\d\d?)(?::?(?P<minutes>[0-5]\d))?(?![\d:]|\.\d)"
)
"""A dash straight after the date starts no offset. `@` stands where the time of day was."""
WORD = re.compile(r"[A-Za-z]+(?:/[A-Za-z][\w+-]*)+|[^\W\d_]+")


class Unclear(ValueError):
    """The text is meant as a time. The message says what is wrong with it, and the fix."""


class Reading(NamedTuple):
    time: datetime
    doubt: str = ""
    """Why the writer may have meant another time."""


def parse_time(text: str, inclusive: bool = False) -> datetime:
    """Raises ValueError. An `inclusive` time lasts to the end of the minute or day that it names."""
    return read_time(text, inclusive).time


def read_time(text: str, inclusive: bool = False, home: tzinfo | None = None) -> Reading:
    """As `parse_time`. `home` tells what an abbreviation such as IST stands for."""
    if len(text := _plain(text)) > MAX_LENGTH:
        raise ValueError("the text is too long for a time")
    text = re.sub(r"(?i)(?:\b12(?::00)? ?)?\bnoon\b", "12:00 pm", text)
    if "midnight" in text.lower():
        raise Unclear("Midnight can be the start of that day or its end. Write 23:59 or 00:00.")
    text = re.sub(r"(?i)(UTC|GMT) ?([-+]) ?", r"\1\2", text)
    clock = CLOCK.search(text)
    text = CLOCK.sub("@", text, count=1)
    offset = OFFSET.search(text)
    text = OFFSET.sub(" ", text, count=1)
    words = [word for word in WORD.findall(text) if word.lower() not in FILLERS]
    names = [word for word in words if word.lower() not in _calendar()]
    time = _date(text, words) + _time_of_day(clock, inclusive)
    if len(names) > 1:
        raise ValueError(f"'{names[0]}' is no part of a date")
    reading = Reading(time)
    if names:
        try:
            reading = Reading(*in_named_zone(time, names[0], home))
        except ValueError as error:
            raise Unclear(str(error)) from None
    if not offset:
        return reading
    shift = timedelta(hours=int(offset["hours"]), minutes=int(offset["minutes"] or 0))
    if shift > timedelta(hours=14) or shift % timedelta(minutes=15):
        raise Unclear(f"No zone has the offset {offset[0].strip()}. Correct it, or leave it out.")
    time = time.replace(tzinfo=timezone(-shift if offset["sign"] == "-" else shift))
    if names and reading.time.utcoffset() != time.utcoffset():
        raise Unclear(f"Its offset is not that of {names[0]}. Keep only one of the two.")
    return Reading(time)


def parse_length(text: str) -> timedelta | None:
    """None unless each number has a unit of a fixed length, as in `1 week` or `2d 12h`."""
    text = _plain(text).lower().replace(" and ", " ")
    units = re.fullmatch(r"\+? ?(?:\d{1,6}(?:\.\d+)? ?(?!mo|mt|y)[a-z]+,? ?)+", text)
    seconds = pytimeparse2.parse(text) if units and len(text) <= MAX_LENGTH else None
    return timedelta(seconds=seconds) if isinstance(seconds, int | float) else None


def is_month(word: str) -> bool:
    return _calendar().get(_plain(word).lower()) in MONTHS


def _plain(text: str) -> str:
    """Without the spaces and dashes of word processors."""
    text = " ".join(unicodedata.normalize("NFKC", text).split())
    return re.sub("[\u2010-\u2015\u2212]", "-", text)


def _date(text: str, words: list[str]) -> datetime:
    english = [_calendar()[word.lower()] for word in words if word.lower() in _calendar()]
    months = [word for word in english if word in MONTHS]
    text = WORD.sub(" ", text)
    numbers = re.sub(r"[-/.,;_@()\[\]]", " ", text).split()
    parts = [*months, *numbers]
    year = any(len(number) == 4 for number in numbers) or re.search(r"\d/\d\d?/\d\d\b", text)
    whole = (len(parts) == 3 and year) or [len(part) for part in parts] == [8]
    if not whole or not all(number.isdecimal() and int(number) for number in numbers):
        raise ValueError("a date has a day, a month, and a year of four digits")
    if len(parts) == 3 and not all(len(number) in (1, 2, 4) for number in numbers):
        raise ValueError("a number has too many digits")
    orders = [(False, False)]
    if len(numbers[0]) <= 2:
        orders += [(True, False), (False, True)]
    dates = {parser.parse(" ".join(parts), dayfirst=d, yearfirst=y) for d, y in orders}
    weekdays = {parser.parserinfo().weekday(word) for word in english if word not in MONTHS}
    fitting = sorted(date for date in dates if weekdays <= {date.weekday()})
    if not fitting:
        raise Unclear(f"{min(dates):%Y-%m-%d} is a {min(dates):%A}. Correct the date or the day.")
    if len(fitting) > 1:
        either = " or ".join(f"{date.day} {date:%B %Y}" for date in fitting)
        raise Unclear(
            f"The order of day and month is ambiguous: it can be {either}. "
            "Write it year first, or with the month's name."
        )
    return fitting[0]


def _time_of_day(clock: re.Match[str] | None, inclusive: bool) -> timedelta:
    if not clock:
        return timedelta(days=1, seconds=-1) if inclusive else timedelta()
    digits, half = clock["digits"], (clock["half"] or "").upper()
    hour, minute, *second = [*re.findall(r"\d\d?", digits), *([] if digits[2:] else ["00"])][:3]
    if (half == "A" and int(hour) > 12) or (half == "P" and not 0 < int(hour) < 24):
        raise Unclear(f"There is no {clock[0]}. Correct the hour, or leave out {half}M.")
    if hour == "24" and not any(map(int, (minute, *second))):
        return timedelta(days=1, seconds=-1 if inclusive else 0)
    written = ":".join([hour, minute, *(second or ["59" if inclusive else "00"])])
    written += f" {half}M" if half and int(hour) <= 12 else ""
    return parser.parse(written, default=datetime.min) - datetime.min


@cache
def _calendar() -> dict[str, str]:
    """The English abbreviation of each month and weekday, by its names and their beginnings."""
    from arrow.locales import get_locale

    english = get_locale("en")
    short = [name.lower() for name in (*english.month_abbreviations, *english.day_abbreviations)]
    meanings: dict[str, set[str]] = {"weds": {"wed"}}
    for locale in map(get_locale, LANGUAGES.split()):
        for name, meaning in zip((*locale.month_names, *locale.day_names), short, strict=True):
            # Other languages' weekdays count only in full, as CET would start one.
            shortest = 3 if meaning in MONTHS or name in english.day_names else len(name)
            for end in range(shortest, len(name) + 1):
                meanings.setdefault(name[:end].lower(), set()).add(meaning)
    clear = {word: min(found) for word, found in meanings.items() if len(found) == 1}
    return clear | {name: name for name in short if name}
