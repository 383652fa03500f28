"""The keys of a policy file, and the ways in which its numbers may be written."""

import re
from datetime import timedelta
from typing import Annotated, Literal

from msgspec import Meta, Struct

from grader.classroom.policy.times import parse_length
from grader.course.errors import Invalid
from grader.course.model import Points

MAX_DAYS = 10_000
Percent = Annotated[float, Meta(ge=0, le=100)]


class Penalty(Struct, frozen=True):
    percent: Percent = 0
    percent_per_day: Percent = 0
    max_percent: Percent = 100
    grace_minutes: Annotated[float, Meta(ge=0, le=1_000_000)] = 0


class Override(Struct, frozen=True):
    score: Points
    reason: str


class Adjustment(Struct, frozen=True):
    points: Annotated[float, Meta(ge=-1_000_000, le=1_000_000)]
    reason: str
    question: str = ""
    """None is named for points that are added to the total."""


Days = Annotated[int, Meta(ge=0, le=MAX_DAYS)]


class SlipDays(Struct, frozen=True):
    each: Days
    spent: dict[str, Days] | tuple[str, ...] | str = ()
    """By student, or the grades.csv of earlier assignments."""


class PolicyFile(Struct, frozen=True):
    version: Literal[1] = 1
    deadline: str = ""
    time_zone: str = ""
    late_penalty: Penalty = Penalty()
    extensions: dict[str, str] = {}
    submitted: dict[str, str] = {}
    overrides: dict[str, Override] = {}
    dropped: tuple[str, ...] = ()
    adjustments: dict[str, tuple[Adjustment, ...] | Adjustment] = {}
    groups: tuple[tuple[str, ...], ...] | str | None = None
    """The members of each, or the heading of the roster's column."""
    slip_days: SlipDays | None = None
    accept: tuple[str, ...] = ()
    """The students whose work counts as it is, though it would be held."""
    assume_on_time: bool = False
    """Whether work with neither a time nor a late mark was on time."""
    canvas_grades_individually: bool = False
    canvas_late_policy_off: bool = False


def drop_units(data: object) -> None:
    """Turn the `10%` and `15 min` of a penalty into the numbers that its keys ask for."""
    if not isinstance(data, dict) or not isinstance(data.get("late_penalty"), dict):
        return
    penalty = data["late_penalty"]
    for key, value in penalty.items():
        if key == "grace_minutes":
            if (length := parse_length(str(value))) is not None:
                penalty[key] = str(length / timedelta(minutes=1))
        elif isinstance(value, str | float):
            try:
                penalty[key] = percentage(str(value))
            except ValueError as error:
                raise Invalid(str(error), "late_penalty", key) from None


def percentage(text: str) -> str:
    """The number without its percent sign. Raises ValueError if it may be meant as a fraction."""
    if with_sign := re.fullmatch(r"(?i)\s*([\d.]+|\d+,\d\d?)\s*(?:%|per ?cent)\s*", text):
        return with_sign[1].replace(",", ".")
    if re.fullmatch(r"\s*0*\.0*[1-9]\d*\s*", text):
        small = f"{float(text):g}%"
        large = f"{100 * float(text):g}%"
        raise ValueError(f"{text} can mean {large} or {small}. Write the one that you mean.")
    return text
