"""Time zones as people name them. The machine's own zone is never used."""

import re
from datetime import datetime, timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from grader.course.errors import choose_from

UTC = ("UTC", "GMT", "Z")
PLACES = {
    "America": ("New_York", "Chicago", "Denver", "Los_Angeles", "Anchorage", "Halifax"),
    "Europe": ("London", "Paris", "Athens", "Lisbon", "Moscow"),
    "Asia": ("Tokyo", "Seoul", "Hong_Kong", "Karachi", "Jakarta"),
    "Africa": ("Johannesburg", "Lagos", "Nairobi"),
    "Australia": ("Sydney", "Adelaide", "Perth"),
    "Pacific": ("Honolulu", "Auckland"),
}
"""Whose abbreviations are understood, besides those of the course's own zone."""
SHARED = ("AST", "BST", "CST")
"""These are well known in other places too."""
SPELLED = {"EASTERN": "ET", "CENTRAL": "CT", "MOUNTAIN": "MT", "PACIFIC": "PT"}


def place(name: str) -> tzinfo:
    """Raises ValueError. EST and the like are fixed offsets, and would be an hour out in summer."""
    if name.strip().upper() in UTC:
        return timezone.utc
    if zone := _places().get(name.strip().lower().replace(" ", "_")):
        return ZoneInfo(zone)
    guess = choose_from(name, _places().values()).partition("Use one of")[0]
    raise ValueError(f"'{name}' is not a time zone. {guess}Name a place, such as America/New_York.")


def in_named_zone(time: datetime, name: str, home: tzinfo | None) -> tuple[datetime, str]:
    """The time on the clocks of that name, and a doubt to report if there is one.

    People write EST all year, so it stands for the place's clocks and not for a fixed offset.
    """
    if "/" in name or name.upper() in UTC:
        return time.replace(tzinfo=place(name)), ""
    short = SPELLED.get(name.upper(), name.upper())
    if short == "AOE":  # Anywhere on Earth.
        return time.replace(tzinfo=timezone(timedelta(hours=-12))), ""
    known = [ZoneInfo(f"{area}/{city}") for area, cities in PLACES.items() for city in cities]
    for zone in filter(None, (home, *known)):
        seasons = {datetime(time.year, month, 1, tzinfo=zone).tzname() or "" for month in (1, 7)}
        if short in seasons or short in {re.sub("[SD]T$", "T", season) for season in seasons}:
            break
    else:
        raise ValueError(
            f"'{name}' is not a known time zone, or stands for several. Leave it out, and name a "
            "place in a line such as `time_zone: Asia/Kolkata`."
        )
    # When the clocks go back an hour comes twice, and the name says which is meant.
    twice = [time.replace(tzinfo=zone, fold=fold) for fold in (0, 1)]
    time = next((each for each in twice if each.tzname() == short), twice[0])
    if short in seasons and time.tzname() != short:
        return time, f"The clocks of {zone} show {time.tzname()} on that day, not {name}."
    if home and time.astimezone(home).utcoffset() != time.utcoffset():
        return time, f"{name} is the time of {zone}, but the course's zone is {home}."
    if not home and short in SHARED:
        return time, f"{name} stands for several zones, and that of {zone} was taken."
    return time, ""


@cache
def _places() -> dict[str, str]:
    return {zone.lower(): zone for zone in sorted(available_timezones()) if "/" in zone}
