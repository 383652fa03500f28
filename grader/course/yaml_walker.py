"""Build lists, mappings and text from the events of a YAML parser."""

from collections.abc import Iterator
from typing import IO

import yaml

from grader.course.errors import Place

_LOADER = yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader


class YamlWalker:
    """A subclass says which keys it takes, and sets the limits of depth and size."""

    def __init__(self, source: str | IO[bytes]) -> None:
        self._events: Iterator[yaml.Event] = yaml.parse(source, Loader=_LOADER)
        self._anchors: dict[str | None, object] = {}

    def _value(self, event: yaml.Event, place: Place) -> object:
        """The value that starts at `event`."""
        assert isinstance(event, yaml.NodeEvent)
        if isinstance(event, yaml.AliasEvent):
            return self._anchors.get(event.anchor, "")
        value: object
        if isinstance(event, yaml.ScalarEvent):
            value = self._scalar(event)
        elif isinstance(event, yaml.SequenceStartEvent):
            value = [self._value(item, (*place, n)) for n, item in enumerate(self._items())]
        else:
            value = self._mapping(place)
        if event.anchor:
            self._anchors[event.anchor] = value
        return value

    def _scalar(self, event: yaml.ScalarEvent) -> str:
        return str(event.value)

    def _mapping(self, place: Place) -> dict[str, object]:
        raise NotImplementedError

    def _items(self) -> Iterator[yaml.Event]:
        """The start of each item of the list, or of each key of the mapping, that is being read."""
        while not isinstance(event := next(self._events), yaml.CollectionEndEvent):
            yield event
