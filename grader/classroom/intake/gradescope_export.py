"""Who handed in each folder of a Gradescope export, and when.

The file holds every autograder result too, and is far larger than a `Document` may be. So it is
read as a stream, and only the keys below are kept.
"""

import base64
from datetime import datetime, timezone
from typing import Any, NamedTuple

import yaml

from grader.classroom.intake.archives import Entry, reading
from grader.classroom.policy.times import parse_time
from grader.course.errors import CourseError, Place
from grader.course.yaml_walker import YamlWalker
from grader.decoding import decode

KEPT = {"submitters", "created_at", "name", "sid", "email", "utc"}
MAX_DEPTH = 5


class Record(NamedTuple):
    submitters: list[dict[str, str]]
    time: datetime | None


def read(entry: Entry) -> dict[str, Record]:
    assert entry.open
    with reading(entry.name), entry.open() as file:
        try:
            data = _Metadata(file).folders()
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


class _Metadata(YamlWalker):
    def folders(self) -> Any:
        first = next((e for e in self._events if isinstance(e, yaml.NodeEvent)), None)
        return self._value(first, ()) if first else {}

    def _value(self, event: yaml.Event, place: Place) -> object:
        if len(place) > MAX_DEPTH and isinstance(event, yaml.CollectionStartEvent):
            raise ValueError("it is nested too deeply")
        return super()._value(event, place)

    def _scalar(self, event: yaml.ScalarEvent) -> str:
        text = super()._scalar(event)
        return decode(base64.b64decode(text)).text if (event.tag or "").endswith("binary") else text

    def _mapping(self, place: Place) -> dict[str, object]:
        mapping = {}
        for event in self._items():
            if not isinstance(key := self._value(event, (*place, "")), str):
                raise ValueError("a key is not text")
            key = key.removeprefix(":")
            if not place or key in KEPT:
                mapping[key] = self._value(next(self._events), (*place, key))
            else:
                self._skip()
        return mapping

    def _skip(self) -> None:
        """Pass over one value. A text in it may be referred to later."""
        depth = 0
        for event in self._events:
            if isinstance(event, yaml.ScalarEvent) and event.anchor:
                self._anchors[event.anchor] = event.value
            elif isinstance(event, yaml.CollectionStartEvent):
                depth += 1
            elif isinstance(event, yaml.CollectionEndEvent):
                depth -= 1
            if not depth:
                return
