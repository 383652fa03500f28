"""The topics that a course can use: the built-in ones, and its plug-ins."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple

from grader.course.errors import CourseError, Invalid
from grader.course.model import Case
from grader.course.packaged import PACKAGE
from grader.course.plugins import Plugin, find_plugin
from grader.demo import Demo


class Topic(NamedTuple):
    """All that one subject adds to the grader. A plug-in names its own `TOPIC`."""

    kinds: Mapping[str, type[Case] | Callable[[], type[Case]]] = MappingProxyType({})
    """The class for each `kind` of a case file, or a function that imports it when it is needed."""
    waivers: Mapping[str, str] = MappingProxyType({})
    """The demands that a course may waive, each with words that can follow "when"."""
    demo: Callable[[], Demo] | None = None
    """What `grader run` does with it."""


class Topics(Mapping[str, type[Case]]):
    """The kinds of case of all the topics, by name. A fault in a plug-in raises `Invalid`."""

    def __init__(
        self, names: Sequence[str] = (), folder: Path = PACKAGE, taken: Sequence[Plugin] = ()
    ) -> None:
        """`taken` are the plug-ins of the courses that questions were taken from."""
        self._arguments = names, folder, taken
        own = [find_plugin(name, folder) for name in names]
        self.plugins = list(dict.fromkeys([*own, *taken]))
        self.topics = {plugin: _topic_of(plugin) for plugin in (*_built_in(), *self.plugins)}
        self.waivers = {k: v for topic in self.topics.values() for k, v in topic.waivers.items()}
        self.workers = {k: v for plugin in self.topics for k, v in plugin.workers().items()}
        """The file of each module that a worker loads, by the module's name."""
        self._owners: dict[str, tuple[Plugin, str]] = {}
        for plugin, topic in self.topics.items():
            for kind in topic.kinds:
                self._claim(kind, plugin)
        for plugin in self.plugins:
            self._check(plugin)

    def _check(self, plugin: Plugin) -> None:
        """A plug-in's faults show when the course is opened, and not in the middle of grading."""
        from grader.course.worker_rules import check_worker

        for kind in self.topics[plugin].kinds:
            self[kind.lower()]
        check_worker(plugin, self.workers)

    def _claim(self, kind: str, plugin: Plugin) -> None:
        if taken := self._owners.get(kind.lower()):
            owner = f"the plug-in '{taken[0].name}'" if taken[0] in self.plugins else "the grader"
            message = f"The plug-in '{plugin.name}' claims the kind '{kind}', which belongs to "
            raise Invalid(f"{message}{owner}. Give its kind another name.", "plugins")
        self._owners[kind.lower()] = plugin, kind

    def __getitem__(self, kind: str) -> type[Case]:
        plugin, name = self._owners[kind]
        given = self.topics[plugin].kinds[name]
        with plugin.blamed():
            found = given if isinstance(given, type) else given()
            if not (isinstance(found, type) and issubclass(found, Case)):
                raise TypeError(f"The kind '{name}' must be a subclass of `Check`")
        return found

    def __contains__(self, kind: object) -> bool:
        return kind in self._owners

    def __iter__(self) -> Iterator[str]:
        return iter(self._owners)

    def __len__(self) -> int:
        return len(self._owners)

    def __reduce__(self) -> tuple[type["Topics"], tuple[Sequence[str], Path, Sequence[Plugin]]]:
        # Another process must import the plug-ins before it can unpickle their cases.
        return Topics, self._arguments

    def demos(self, kind: str = "") -> list[Demo]:
        """That of the topic which has this kind of case comes first, and then the plug-ins'."""
        owner = self._owners[kind][0] if kind in self else None
        demos = []
        for plugin in sorted(self.topics, key=lambda one: (one != owner, one not in self.plugins)):
            if make := self.topics[plugin].demo:
                try:
                    with plugin.blamed():
                        demos.append(make())
                except Invalid as error:
                    raise CourseError(str(error)) from None
        return demos


@cache
def _built_in() -> list[Plugin]:
    files = [*PACKAGE.glob("kinds/*/__init__.py"), *PACKAGE.glob("search/*/__init__.py")]
    folders = sorted(file.parent for file in files)
    return [Plugin(path.name, f"grader.{path.parent.name}.{path.name}", path) for path in folders]


def _topic_of(plugin: Plugin) -> Topic:
    topic = getattr(plugin.load(), plugin.attribute, None)
    if not isinstance(topic, Topic):
        message = f"The plug-in '{plugin.name}' declares no topic. Add a line such as "
        example = f"`{plugin.attribute} = Topic(kinds={{'my_kind': MyCheck}})`"
        raise Invalid(f"{message}{example} to it.", "plugins")
    for field, table in (("kinds", topic.kinds), ("waivers", topic.waivers)):
        if not isinstance(table, Mapping) or not all(isinstance(key, str) for key in table):
            message = f"The plug-in '{plugin.name}' is broken. Give its `{field}` as a dictionary "
            raise Invalid(f"{message}with names as its keys.", "plugins")
    return topic
