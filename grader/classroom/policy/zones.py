"""Time zones as people name them. The machine's own zone is never used."""

import re
from datetime import datetime, timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from grader.course.errors import choose_from

UTC = ("UTC", "GMT", "Z")
ABBREVIATIONS = {
    "America/New_York": "EST EDT ET EASTERN",
    "America/Chicago": "CST CDT CT CENTRAL",
    "America/Denver": "MST MDT MT MOUNTAIN",
    "America/Los_Angeles": "PST PDT PT PACIFIC",
    "America/Anchorage": "AKST AKDT AKT",
    "America/Halifax": "AST ADT",
    "Europe/London": "BST",
    "Europe/Paris": "CET CEST",
    "Europe/Athens": "EET EEST",
    "Europe/Lisbon": "WET WEST",
    "Europe/Moscow": "MSK",
    "Asia/Tokyo": "JST",
    "Asia/Seoul": "KST",
    "Asia/Hong_Kong": "HKT",
    "Asia/Karachi": "PKT",
    "Asia/Jakarta": "WIB",
    "Africa/Johannesburg": "SAST",
    "Africa/Lagos": "WAT",
    "Africa/Nairobi": "EAT",
    "Australia/Sydney": "AEST AEDT AET",
    "Australia/Adelaide": "ACST ACDT",
    "Australia/Perth": "AWST",
    "Pacific/Honolulu": "HST",
    "Pacific/Auckland": "NZST NZDT NZT",
    "Etc/GMT+12": "AOE",  # Anywhere on Earth, which is 12 hours behind UTC.
}
"""Those that are understood, besides those of the course's own zone."""
PLACE_OF = {word: name for name, words in ABBREVIATIONS.items() for word in words.split()}
SHARED = ("AST", "BST", "CST")
"""These are well known on other continents too."""
WORD = re.compile(r"[A-Za-z]+(?:/[A-Za-z][\w+-]*)+|[^\W\d_]+")
UNKNOWN = (
    "Its zone is not known, or stands for several. Leave it out, and name a place in a line of the "
    "policy such as `time_zone: Asia/Kolkata`."
)


def place(name: str) -> tzinfo:
    """The zone of a place. EST and the like raise ValueError, as they are an hour out in summer."""
    if name.strip().upper() in UTC:
        return timezone.utc
    if zone := _places().get(name.strip().lower().replace(" ", "_")):
        return ZoneInfo(zone)
    guess = choose_from(name, _places().values()).partition("Use one of")[0]
    raise ValueError(f"'{name}' is not a time zone. {guess}Name a place, such as America/New_York.")


def zone_name_in(text: str, home: tzinfo | None) -> re.Match[str] | None:
    """The first word that names a zone. `home` is the course's own zone."""
    for match in WORD.finditer(text):
        word = match[0].upper()
        if "/" in word or word in UTC or word in PLACE_OF or word in _abbreviations(home):
            return match
    return None


def in_named_zone(time: datetime, name: str, home: tzinfo | None) -> datetime:
    """The time on the clocks of that name. Raises ValueError if it is not clear whose those are."""
    zone = _zone_named(name, home)
    # When the clocks go back an hour comes twice, and the name says which is meant.
    second = time.replace(tzinfo=zone, fold=1)
    if second.tzname() == name.upper():
        return second
    return time.replace(tzinfo=zone)


def fixed_zone(sign: str, hours: int, minutes: int) -> tzinfo:
    """The zone of an offset from UTC. Raises ValueError if no place has it."""
    shift = timedelta(hours=hours, minutes=minutes)
    if hours > 14 or minutes % 15:
        offset = f"{sign}{hours:02}:{minutes:02}"
        raise ValueError(f"No zone has the offset {offset}. Correct it, or leave it out.")
    if sign == "-":
        return timezone(-shift)
    return timezone(shift)


def _zone_named(name: str, home: tzinfo | None) -> tzinfo:
    """People write EST all year, so it stands for a place's clocks and not for a fixed offset."""
    word = name.upper()
    if "/" in word or word in UTC:
        return place(name)
    if home and _abbreviations(home) & {word, _standard_time(word)}:
        return home
    continent = PLACE_OF[word].partition("/")[0]
    if word in SHARED and not str(home).startswith(continent):
        raise ValueError(UNKNOWN)
    return ZoneInfo(PLACE_OF[word])


def _standard_time(word: str) -> str:
    """MT is MST in Phoenix too, where the clocks do not change."""
    if len(word) == 2 or word in ("EASTERN", "CENTRAL", "MOUNTAIN", "PACIFIC"):
        return f"{word[0]}ST"
    return word


@cache
def _abbreviations(zone: tzinfo | None) -> set[str]:
    """Those of its winter and its summer."""
    return {datetime(2025, month, 1, tzinfo=zone).tzname() or "" for month in (1, 7)}


@cache
def _places() -> dict[str, str]:
    return {zone.lower(): zone for zone in sorted(available_timezones()) if "/" in zone}
