"""Who handed in each folder of a Gradescope export, and when.

The file holds every autograder result too, and is far larger than a `Document` may be. So only
the keys below are kept while it is read.
"""

import base64
from datetime import datetime, timezone
from functools import lru_cache
from typing import IO, Any, NamedTuple

import yaml

from grader.classroom.intake.archives import Entry, reading
from grader.classroom.policy.times import parse_time
from grader.course.errors import CourseError
from grader.course.yaml_parser import Loader
from grader.decoding import decode

KEPT = {"submitters", "created_at", "name", "sid", "email", "utc"}
MAX_DEPTH = 5


class Record(NamedTuple):
    submitters: list[dict[str, str]]
    time: datetime | None


def read(entry: Entry) -> dict[str, Record]:
    """The record of each folder that submission_metadata.yml lists."""
    assert entry.open
    with reading(entry.name), entry.open() as file:
        try:
            data = _folders(file)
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
    if isinstance(written, dict):  # Rails writes a time with a zone as an object.
        written = written.get("utc")
    if not written:
        return Record(people, None)
    time = parse_time(written)
    return Record(people, time.replace(tzinfo=time.tzinfo or timezone.utc))


class _Pruning(Loader):
    """It forgets each value that is not kept as soon as the next key starts, to save memory."""

    max_depth = 100

    def descend_resolver(self, parent: Any, index: Any) -> None:
        super().descend_resolver(parent, index)
        in_a_folder = self._depth > 2
        at_next_key = isinstance(parent, yaml.MappingNode) and index is None and parent.value
        if in_a_folder and at_next_key and _key(parent.value[-1][0]) not in KEPT:
            parent.value.pop()


def _folders(file: IO[bytes]) -> dict[str, Any]:
    root = next(yaml.compose_all(file, _Pruning), None)
    if root is None:
        return {}
    return {_key(key): _kept(node, 1) for key, node in root.value}


def _key(node: yaml.Node) -> str:
    return str(node.value.removeprefix(":"))


@lru_cache(maxsize=1000)  # Aliases of aliases would otherwise take for ever.
def _kept(node: yaml.Node, depth: int) -> object:
    if isinstance(node, yaml.ScalarNode):
        if node.tag.endswith("binary"):
            return decode(base64.b64decode(node.value)).text
        return node.value
    if depth > MAX_DEPTH:
        raise ValueError("it is nested too deeply")
    if isinstance(node, yaml.SequenceNode):
        return [_kept(item, depth + 1) for item in node.value]
    return {_key(key): _kept(item, depth + 1) for key, item in node.value if _key(key) in KEPT}
