"""Parse the YAML of a course's file within limits, and with errors that name the line."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import yaml

from grader.course.errors import CourseError, Place

MAX_DEPTH = 30
MAX_VALUES = 1_000_000
"""Counted with aliases expanded."""
TOO_DEEP = "The nesting is too deep. Keep it to {} levels."
TOO_MANY = (
    f"With its aliases expanded, the file is past the limit of {MAX_VALUES:,} values. "
    "Make it smaller."
)
UNDEFINED = "Define each &name in full before using it as *name."
NOT_YAML = (
    "This is not valid YAML: {}. Use plain spaces, not tabs or pasted ones, close each bracket, "
    "quote text that holds a colon, and put `|` after the key of a drawing or other text of "
    "several lines."
)
FIXES = {
    "nesting depth": TOO_DEEP.format(MAX_DEPTH),  # libyaml reads ahead, and has its own limit.
    "undefined alias": UNDEFINED,
    "second occurrence": "This &name is defined twice. Give one of them another name.",
}
"""Our message for each of PyYAML's problems that holds these words."""

if TYPE_CHECKING or not yaml.__with_libyaml__:
    from yaml import BaseLoader
else:
    from yaml import CBaseLoader as BaseLoader


class Refused(yaml.YAMLError):
    """Valid YAML that we do not take."""

    def __init__(self, message: str, node: yaml.Node) -> None:
        super().__init__(message)
        self.line = _line(node)


class Loader(BaseLoader):
    """A loader for `yaml.compose` that limits nesting, which would overflow libyaml's stack.

    Both of PyYAML's composers call these two methods around each node.
    """

    max_depth = MAX_DEPTH
    _depth = 0

    def descend_resolver(self, parent: Any, index: Any) -> None:
        if self._depth > self.max_depth:
            raise Refused(TOO_DEEP.format(self.max_depth), parent)
        self._depth += 1

    def ascend_resolver(self) -> None:
        self._depth -= 1


class _CourseLoader(Loader):
    _nodes = 0

    def descend_resolver(self, parent: Any, index: Any) -> None:
        super().descend_resolver(parent, index)
        self._nodes += 1
        if self._nodes > MAX_VALUES and parent:
            raise Refused(TOO_MANY, parent)


def parse(path: Path, text: str) -> tuple[Any, dict[Place, int]]:
    """Give the file's lists, mappings and text, and the line of each value."""
    builder = _Builder()
    try:
        roots = [node for node in yaml.compose_all(text, _CourseLoader) if node.value != ""]
        if len(roots) > 1:
            raise Refused("A second document starts here. Keep one to a file.", roots[1])
        if not roots:
            return {}, {}
        return builder.build(roots[0], ()), builder.lines
    except Refused as error:
        raise CourseError.at(path, error.line, str(error)) from None
    except yaml.MarkedYAMLError as error:
        line = None
        if error.problem_mark:
            line = error.problem_mark.line + 1
        raise CourseError.at(path, line, _fix_for(str(error.problem))) from None
    except yaml.YAMLError:
        message = "It holds bytes that are not text. Save it as UTF-8."
        raise CourseError.at(path, None, message) from None


def _fix_for(problem: str) -> str:
    for words, fix in FIXES.items():
        if words in problem:
            return fix
    return NOT_YAML.format(problem)


class _Builder:
    """It turns nodes into plain data. An alias is the same node again, and is built only once."""

    def __init__(self) -> None:
        self.lines: dict[Place, int] = {}
        self._count = 0
        self._begun: set[yaml.Node] = set()
        self._built: dict[yaml.Node, tuple[object, int]] = {}
        """Each finished list or mapping, with the number of values in it."""

    def build(self, node: yaml.Node, place: Place) -> object:
        self.lines.setdefault(place, _line(node))
        if isinstance(node, yaml.ScalarNode):
            self._count += 1
            return node.value
        if node in self._built:
            value, size = self._built[node]
            self._count += size
        else:
            value = self._collection(node, place)
        if self._count > MAX_VALUES:
            raise Refused(TOO_MANY, node)
        return value

    def _collection(self, node: yaml.Node, place: Place) -> object:
        if node in self._begun:
            raise Refused(UNDEFINED, node)
        self._begun.add(node)
        before = self._count
        self._count += 1
        value: object
        if isinstance(node, yaml.SequenceNode):
            value = [self.build(item, (*place, n)) for n, item in enumerate(node.value)]
        else:
            value = self._mapping(node, place)
        self._built[node] = value, self._count - before
        return value

    def _mapping(self, node: yaml.Node, place: Place) -> dict[str, object]:
        mapping: dict[str, object] = {}
        for key_node, item in node.value:
            if not isinstance(key_node, yaml.ScalarNode):
                raise Refused("A key must be plain text. Put it in quotes.", key_node)
            key = key_node.value
            if key in mapping:
                first = self.lines[(*place, key)]
                raise Refused(f"Duplicate key '{key}', first on line {first}. Keep one.", key_node)
            self.lines[(*place, key)] = _line(key_node)
            mapping[key] = self.build(item, (*place, key))
        merged = mapping.get("<<")
        if isinstance(merged, dict):
            del mapping["<<"]
            return {**merged, **mapping}
        return mapping


def _line(node: yaml.Node) -> int:
    return int(node.start_mark.line) + 1
