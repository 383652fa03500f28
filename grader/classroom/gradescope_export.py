"""Who handed in each folder of a Gradescope export, and when.

The file holds every autograder result too, and is far larger than a `Document` may be. So it is
read as a stream, and only the keys below are kept.
"""

import base64
from collections.abc import Iterator
from datetime import datetime, timezone
from typing import Any, NamedTuple

import yaml

from grader.classroom.archives import Entry, reading
from grader.classroom.times import parse_time
from grader.course.errors import CourseError
from grader.decoding import decode

KEPT = {"submitters", "created_at", "name", "sid", "email", "utc"}
MAX_DEPTH = 5
_LOADER = yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader


class Record(NamedTuple):
    submitters: list[dict[str, str]]
    time: datetime | None


def read(entry: Entry) -> dict[str, Record]:
    assert entry.open
    with reading(entry.name), entry.open() as file:
        try:
            events: Iterator[Any] = yaml.parse(file, Loader=_LOADER)
            first = next((e for e in events if isinstance(e, yaml.NodeEvent)), None)
            data = _value(first, events, {}, 0) if first else {}
            return {folder: _record(fields) for folder, fields in data.items()}
        except (yaml.YAMLError, AttributeError, TypeError, ValueError) as error:
            why = " ".join(str(error).split())[:200]
            raise CourseError(f"{entry.name} is damaged ({why}). Export it again.") from None


def _record(fields: dict[str, Any]) -> Record:
    people = [
        {key: value.strip() for key, value in person.items() if value not in ("~", "null")}
        for person in fields.get("submitters") or []
    ]
    written = fields.get("created_at")
    written = written.get("utc") if isinstance(written, dict) else written
    time = parse_time(written) if written else None
    return Record(people, time and time.replace(tzinfo=time.tzinfo or timezone.utc))


def _value(event: Any, events: Iterator[Any], anchors: dict[str, Any], depth: int) -> Any:
    if isinstance(event, yaml.AliasEvent):
        return anchors.get(str(event.anchor), "")
    value: Any
    if isinstance(event, yaml.ScalarEvent):
        binary = (event.tag or "").endswith("binary")
        value = decode(base64.b64decode(event.value)).text if binary else event.value
    elif depth > MAX_DEPTH:
        raise ValueError("it is nested too deeply")
    elif isinstance(event, yaml.SequenceStartEvent):
        value = [_value(item, events, anchors, depth + 1) for item in _items(events)]
    else:
        value = {}
        for item in _items(events):
            key = _value(item, events, anchors, depth + 1).removeprefix(":")
            if depth == 0 or key in KEPT:
                value[key] = _value(next(events), events, anchors, depth + 1)
            else:
                _skip(events, anchors)
    if event.anchor:
        anchors[event.anchor] = value
    return value


def _items(events: Iterator[Any]) -> Iterator[Any]:
    while not isinstance(event := next(events), yaml.CollectionEndEvent):
        yield event


def _skip(events: Iterator[Any], anchors: dict[str, Any]) -> None:
    depth = 0
    for event in events:
        if isinstance(event, yaml.ScalarEvent) and event.anchor:
            anchors[event.anchor] = event.value
        depth += isinstance(event, yaml.CollectionStartEvent)
        depth -= isinstance(event, yaml.CollectionEndEvent)
        if not depth:
            return
