"""Dates, times and lengths of time as people write them.

dateparser reads the day and the hour. It never gets the zone, as it takes EST for a fixed offset.
Nor does it get the minutes, so that a class's thousand times need only a few of its slow calls.
"""

import re
import unicodedata
from datetime import datetime, timedelta, tzinfo
from functools import cache, lru_cache
from typing import TYPE_CHECKING

import pytimeparse2

from grader.classroom.policy import zones

if TYPE_CHECKING:
    from dateparser.date import DateDataParser

MAX_LENGTH = 100
LANGUAGES = (
    "en de fr es pt it nl pl cs fi ca da sv nb sk sl ro hu tr et lv lt hr gl eu af id ms sw is "
    "ru uk bg sr el zh zh-Hant ja ko vi th ar he"
)
"""With all that it knows, dateparser takes ten seconds to refuse a text that is no date."""
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")

CLOCK = re.compile(
    r"(?<![\d:./])(?P<hour>\d\d?)[:.h](?P<minute>\d\d)"
    r"(?::(?P<second>\d\d)(?:[.,]\d+)?)?(?![\d:/]|\.\d)"
)
"""As in 23:59, 23:59:30.5, 11.59 and 23h59, but no part of 25.10.2026."""
OFFSET = re.compile(
    r"(?i)(?:(?:UTC|GMT) ?(?=[-+])|(?<=:\d\d)|(?<=[MT])(?<!OCT)(?<!SEPT)|(?<= )(?=-\d)|(?=\+))"
    r"(?P<sign>[-+]) ?(?P<hours>\d\d?)(?::?(?P<minutes>[0-5]\d))?(?=$|[ )])"
)
"""A dash straight after the date starts no offset: 2026-10-04-05:00 is early in the morning."""
RESPELLINGS = (
    (r"[\u2010-\u2015\u2212]", "-"),
    (r"^(\d{4})(\d\d)(\d\d)(?=[T ]|$)", r"\1-\2-\3"),
    (r"(?<=\dT)(\d\d)(\d\d)(\d\d)", r"\1:\2:\3"),
    (r"(?<=\dT)(\d\d)(\d\d)", r"\1:\2"),
    (r"(?<=\d)[T_](?=\d)", " "),
    (r"(?<=:\d\d:\d\d)[.,]\d+", ""),
    (r"(?i)(?:\b12(?::00)? ?)?\bnoon\b", "12:00 pm"),
    (r"(?i)(?<![\d:.])(\d\d?) ?(?=[AP]\.?M\b)", r"\1:00 "),
    (r"(?i)(?<![^\W\d])([AP])\.M\b\.?", r"\1M"),
    (r"(?i)\b(wed|thu)(?:s|rs?)\b", r"\1"),
    (r"(?i)\b(?:the|time|de|gada)\b", ""),  # The last two are in Galician and Latvian dates.
    (r"\(e\)\w+|(?<=a)ren\b", ""),  # These are the endings in Basque dates.
)
"""Each leaves fewer forms for the steps that follow."""


class Unclear(ValueError):
    """The text is meant as a time. The message says what is wrong with it, and the fix."""


def parse_time(text: str, inclusive: bool = False, home: tzinfo | None = None) -> datetime:
    """The time that the text names. It raises ValueError unless there is exactly one.

    An `inclusive` time lasts to the end of the minute or the day that it names. `home` is the
    course's zone, which tells what an abbreviation such as IST stands for.
    """
    text = _respelled(text)
    if "midnight" in text.lower():
        raise Unclear("Midnight can be the start of that day or its end. Write 23:59 or 00:00.")
    offset = OFFSET.search(text)
    text = _without(text, offset)
    name = zones.zone_name_in(text, home)
    try:
        time = _on_any_clock(_without(text, name), inclusive)
    except OverflowError:
        raise ValueError("a number is too large") from None
    try:
        return _in_zone(time, name, offset, home)
    except ValueError as error:
        raise Unclear(str(error)) from None


def why_unreadable(text: str, error: ValueError) -> str:
    """What to tell the user of an error that `parse_time` raised for this text."""
    if isinstance(error, Unclear):
        return f"'{text[:50]}' cannot be used. {error}"
    return f"'{text[:50]}' is not a date and time. Write it year first, as in 2026-10-04 23:59."


def has_time_of_day(text: str) -> bool:
    text = _respelled(text)
    return bool(CLOCK.search(_without(text, OFFSET.search(text))))


def parse_length(text: str) -> timedelta | None:
    """None unless each number has a unit of a fixed length, as in `1 week` or `2d 12h`."""
    text = _plain(text).lower().replace(" and ", " ")
    if len(text) > MAX_LENGTH:
        return None
    if not re.fullmatch(r"\+? ?(?:\d{1,6}(?:\.\d+)? ?(?!mo|mt|y)[a-z]+,? ?)+", text):
        return None
    seconds = pytimeparse2.parse(text)
    if not isinstance(seconds, int | float):
        return None
    return timedelta(seconds=seconds)


def _plain(text: str) -> str:
    """Without the special spaces and digits of word processors."""
    return " ".join(unicodedata.normalize("NFKC", text).split())


def _respelled(text: str) -> str:
    text = _plain(text)
    if len(text) > MAX_LENGTH:
        return ""
    for pattern, replacement in RESPELLINGS:
        text = re.sub(pattern, replacement, text)
    return text


def _without(text: str, match: re.Match[str] | None) -> str:
    if not match:
        return text
    return f"{text[: match.start()]} {text[match.end() :]}".replace("( )", "").strip()


def _in_zone(
    time: datetime, name: re.Match[str] | None, offset: re.Match[str] | None, home: tzinfo | None
) -> datetime:
    if name:
        time = zones.in_named_zone(time, name[0], home)
    if not offset:
        return time
    zone = zones.fixed_zone(offset["sign"], int(offset["hours"]), int(offset["minutes"] or 0))
    if name and time.utcoffset() != zone.utcoffset(None):
        raise ValueError(f"Its offset is not that of {name[0]}. Keep only one of the two.")
    return time.replace(tzinfo=zone)


def _on_any_clock(text: str, inclusive: bool) -> datetime:
    """The time of a text that names no zone."""
    clock = CLOCK.search(text)
    if not clock:
        day = _day_and_hour(text)
        if day.hour or day.minute:
            raise ValueError("the time of day is in a form that is not known")
        if inclusive:
            return day.replace(hour=23, minute=59, second=59)
        return day
    hour = int(clock["hour"])
    minute = int(clock["minute"])
    before = text[: clock.start()].rstrip(" -")
    after = text[clock.end() :]
    if hour > 12 and re.match(r"(?i) ?A\.?M\b", after):
        raise Unclear(f"There is no {clock[0]} AM. Correct the hour, or leave out AM.")
    if (hour, minute) == (24, 0):
        end = _day_and_hour(f"{before} 23:00 {after}").replace(minute=59, second=59)
        if inclusive:
            return end
        return end + timedelta(seconds=1)
    time = _day_and_hour(f"{before} {hour:02}:00 {after}")
    if inclusive and not clock["second"]:
        return time.replace(minute=minute, second=59)
    return time.replace(minute=minute, second=int(clock["second"] or 0))


@lru_cache(maxsize=4096)
def _day_and_hour(text: str) -> datetime:
    text = text.strip()
    if re.fullmatch(r"20\d\d-\d\d-\d\d( \d\d:00)?", text):  # This spares the library's import.
        return datetime.fromisoformat(text)
    readings = _readings(text)
    if not readings:
        raise ValueError("it is no date")
    fitting = sorted(time for time in readings if _fits_weekday(time, text, readings[time]))
    if not fitting:
        time = min(readings)
        raise Unclear(f"{time:%Y-%m-%d} is a {time:%A}. Correct the date or the day.")
    if len(fitting) > 1:
        either = " or ".join(f"{time.day} {time:%B %Y}" for time in fitting)
        raise Unclear(
            f"The order of day and month is ambiguous: it can be {either}. "
            "Write it year first, or with the month's name."
        )
    return fitting[0]


def _possible_orders(text: str) -> list[str]:
    text = CLOCK.sub("", text)
    if year_first := re.search(r"\d{4}[-/.](\d\d?)[-/.]\d", text):
        if int(year_first[1]) > 12:  # The library would swap the day and the month.
            raise ValueError("there is no such month")
        return ["YMD"]
    if re.match(r"\D*\d{4}", text):
        return ["YMD"]
    if re.search(r"\d{4}|\d-[^\W\d]+-\d\d\b|\b\d[-/.]\d\d?[-/.]\d\d\b", text):
        return ["DMY", "MDY"]
    if re.search(r"\d[-/.]\d\d?[-/.]\d\d\b", text):
        return ["DMY", "MDY", "YMD"]
    raise ValueError("a date needs its year")


def _readings(text: str) -> dict[datetime, str]:
    """Each time that the text can mean, with the language in which it does."""
    readings = {}
    for order in _possible_orders(text):
        found = _parser(order).get_date_data(text)
        if found.date_obj and found.date_obj.tzinfo:
            raise Unclear(zones.UNKNOWN)
        if found.date_obj and found.date_obj.year > 1900:  # The Persian calendar's is lower.
            readings[found.date_obj] = found.locale
    return readings


def _fits_weekday(time: datetime, text: str, language: str) -> bool:
    """The library passes over a weekday, though a wrong one shows a slip in the date."""
    from dateparser.languages.loader import default_loader

    names = default_loader.get_locale(language).info
    shortest = 4  # In Spanish, `mar` is both Tuesday and March.
    if language == "en":
        shortest = 3
    words = {word for word in re.findall(r"[^\W\d_]+", text.lower()) if len(word) >= shortest}
    named = [n for n, day in enumerate(WEEKDAYS) if words & set(names[day])]
    return not named or time.weekday() in named


@cache
def _parser(order: str) -> "DateDataParser":
    from dateparser.date import DateDataParser

    return DateDataParser(
        languages=LANGUAGES.split(),
        use_given_order=True,
        settings={"DATE_ORDER": order, "STRICT_PARSING": True, "PARSERS": ["absolute-time"]},
    )
