"""Parse the YAML of a course's file within limits, and with errors that name the line."""

from pathlib import Path
from typing import Any

import yaml

from grader.course.errors import CourseError, Place
from grader.course.yaml_walker import YamlWalker

MAX_DEPTH = 30
MAX_VALUES = 1_000_000
"""Counted with aliases expanded."""
TOO_DEEP = f"The nesting is too deep. Keep it to {MAX_DEPTH} levels."


class YamlParser(YamlWalker):
    def __init__(self, path: Path, text: str) -> None:
        self.path = path
        self.lines: dict[Place, int] = {}
        self._anchor_sizes: dict[str | None, int] = {}
        self._count = 0
        super().__init__(text)
        try:
            self.data = self._root()
        except yaml.MarkedYAMLError as error:
            line = error.problem_mark.line + 1 if error.problem_mark else None
            if "nesting depth" in str(error.problem):  # libyaml reads ahead, and has its own limit.
                raise CourseError.at(path, line, TOO_DEEP) from None
            raise CourseError.at(
                path,
                line,
                f"This is not valid YAML: {error.problem}. Use plain spaces, not tabs or pasted "
                "ones, close each bracket, quote text that holds a colon, and put `|` after the "
                "key of a drawing or other text of several lines.",
            ) from None
        except yaml.YAMLError:
            message = "It holds bytes that are not text. Save it as UTF-8."
            raise CourseError.at(path, None, message) from None

    def _root(self) -> Any:
        roots = []
        for event in self._events:
            if isinstance(event, yaml.DocumentStartEvent):
                roots.append(self._value(next(self._events), ()))
                if sum(root != "" for root in roots) > 1:
                    raise self._error(event, "A second document starts here. Keep one to a file.")
        return next((root for root in roots if root != ""), {})

    def _value(self, event: yaml.Event, place: Place) -> object:
        self.lines.setdefault(place, _line(event))
        if len(place) > MAX_DEPTH:
            raise self._error(event, TOO_DEEP)
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise self._error(event, f"Define &{event.anchor} in full before using it.")
            self._spend(event, self._anchor_sizes[event.anchor])
            return self._anchors[event.anchor]
        before = self._count
        self._spend(event, 1)
        value = super()._value(event, place)
        if isinstance(event, yaml.NodeEvent) and event.anchor:
            self._anchor_sizes[event.anchor] = self._count - before
        return value

    def _mapping(self, place: Place) -> dict[str, object]:
        mapping: dict[str, object] = {}
        for event in self._items():
            if not isinstance(event, yaml.ScalarEvent):
                raise self._error(event, "A key must be plain text. Put it in quotes.")
            key = event.value
            if key in mapping:
                first = self.lines[(*place, key)]
                raise self._error(event, f"Duplicate key '{key}', first on line {first}. Keep one.")
            self.lines[(*place, key)] = _line(event)
            mapping[key] = self._value(next(self._events), (*place, key))
        if isinstance(merged := mapping.get("<<"), dict):
            del mapping["<<"]
            return {**merged, **mapping}
        return mapping

    def _spend(self, event: yaml.Event, values: int) -> None:
        self._count += values
        if self._count > MAX_VALUES:
            message = f"With its aliases expanded, the file is past the limit of {MAX_VALUES:,} "
            raise self._error(event, message + "values. Make it smaller.")

    def _error(self, event: yaml.Event, message: str) -> CourseError:
        return CourseError.at(self.path, _line(event), message)


def _line(event: yaml.Event) -> int:
    return event.start_mark.line + 1 if event.start_mark else 1
