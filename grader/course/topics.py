"""The topics that a course can use: those that come with the grader, and its plug-ins."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import cache
from importlib import import_module
from pathlib import Path
from types import MappingProxyType
from typing import Any, NamedTuple

from grader.course.errors import CourseError, Invalid
from grader.course.model import Case
from grader.course.offers import DataFiles, Interface
from grader.course.packaged import PACKAGE
from grader.course.plugins import Plugin, find_plugin
from grader.demo import Demo

BUILT_IN = ("kinds", "search")
"""The grader's folders of topics. Each package in them is loaded as a plug-in of every course."""


class CourseCode(NamedTuple):
    """The code of the course that a case belongs to."""

    solutions: Path | None
    stubs: Path | None
    given: tuple[str, ...]
    """The files and folders that the course provides."""
    function: Callable[[str], Callable[..., object]]
    """Finds a function, as FILE.NAME, in a file beside the course file."""


class Topic(NamedTuple):
    """All that one subject adds to the grader. A plug-in names its own `TOPIC`.

    A class may be given as "module:Class". It is then imported only when it is needed.

        TOPIC = Topic(kinds={"game_tree": "game_trees.checks:GameTreeCheck"})
    """

    kinds: Mapping[str, type[Case] | str] = MappingProxyType({})
    """The class for each `kind` of a case file."""
    waivers: Mapping[str, str] = MappingProxyType({})
    """The demands that a course may waive, each with words that can follow "when"."""
    demo: Callable[[], Demo] | str | None = None
    """The class that serves `grader run`."""
    interface: Interface | None = None
    """Another form of submission that a course may accept."""
    data_files: DataFiles | None = None
    """How its cases name files, so that a hand-out can carry those."""
    implied_keys: Callable[[Any, CourseCode], dict[str, object]] | None = None
    """Given a case and its course's code, the keys that follow from that code. A hand-out has no
    solutions, so its copy of the case states them. A fault of the case raises `Invalid`."""
    requirements: tuple[str, ...] = ()
    """The libraries that a course needs only if it has a case of these kinds, as pip names them."""


def imported(given: Any) -> Any:
    """Import the class that "module:Class" names. Anything else is returned as it is."""
    if not isinstance(given, str):
        return given
    module, _, name = given.partition(":")
    return getattr(import_module(module), name)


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
        self.waivers: dict[str, str] = {}
        self.workers: dict[str, str] = {}
        """The file of each module that a worker may load, by the module's name."""
        self._workers_of = {plugin.module: plugin.workers() for plugin in self.topics}
        self.interfaces: dict[str, Interface] = {}
        self.data_files: list[DataFiles] = []
        self._owners: dict[str, tuple[Plugin, str]] = {}
        for plugin, topic in self.topics.items():
            self._register(plugin, topic)
        for plugin in self.plugins:
            self._check(plugin)

    def _register(self, plugin: Plugin, topic: Topic) -> None:
        self.waivers.update(topic.waivers)
        self.workers.update(self._workers_of[plugin.module])
        if topic.interface:
            self.interfaces[topic.interface.name] = topic.interface
        if topic.data_files:
            self.data_files.append(topic.data_files)
        for kind in topic.kinds:
            self._claim(kind, plugin)

    def _claim(self, kind: str, plugin: Plugin) -> None:
        if kind.lower() not in self._owners:
            self._owners[kind.lower()] = plugin, kind
            return
        first, _ = self._owners[kind.lower()]
        owner = "the grader"
        if first in self.plugins:
            owner = f"the plug-in '{first.name}'"
        raise Invalid(
            f"The plug-in '{plugin.name}' claims the kind '{kind}', which belongs to {owner}. "
            "Give its kind another name.",
            "plugins",
        )

    def _check(self, plugin: Plugin) -> None:
        """Show a plug-in's faults when the course is opened, and not in the middle of grading."""
        from grader.course.worker_rules import check_worker

        for kind in self.topics[plugin].kinds:
            self[kind.lower()]
        check_worker(plugin, self.workers)

    def __getitem__(self, kind: str) -> type[Case]:
        plugin, name = self._owners[kind]
        with plugin.blamed():
            found = imported(self.topics[plugin].kinds[name])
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

    def topic_of(self, kind: str) -> Topic:
        """Find the topic that has this kind of case. An unknown kind has an empty one."""
        if kind not in self._owners:
            return Topic()
        plugin, _ = self._owners[kind]
        return self.topics[plugin]

    def workers_for(self, adapter: str, kinds: Collection[str] | None = None) -> dict[str, str]:
        """List the modules that a worker loads for cases of these kinds, or else of any kind.

        `adapter` is the module that adapts the submission.
        """
        for interface in self.interfaces.values():
            if adapter in interface.workers:
                return {**self.workers, **interface.workers}
        # A kind that is not built in may build on any topic.
        if kinds is None or self.plugins or not all(kind in self for kind in kinds):
            return self.workers
        owners = {self._owners[kind][0].module for kind in kinds}
        workers = {}
        for plugin, topic in self.topics.items():
            # A topic with no kinds loads what others share, and what any submission may import.
            if plugin.module in owners or not topic.kinds:
                workers.update(self._workers_of[plugin.module])
        return workers

    def demos(self, kind: str = "") -> list[Demo]:
        """Make the demos: first that of the topic which has this kind, and then the plug-ins'."""
        first = self.topic_of(kind)

        def rank(plugin: Plugin) -> tuple[bool, bool]:
            return self.topics[plugin] is not first, plugin not in self.plugins

        demos = []
        for plugin in sorted(self.topics, key=rank):
            demo = self.topics[plugin].demo
            if not demo:
                continue
            try:
                with plugin.blamed():
                    demos.append(imported(demo)())
            except Invalid as error:
                raise CourseError(str(error)) from None
        return demos


@cache
def _built_in() -> list[Plugin]:
    plugins = []
    for parent in BUILT_IN:
        for file in sorted(PACKAGE.glob(f"{parent}/*/__init__.py")):
            name = file.parent.name
            plugins.append(Plugin(name, f"grader.{parent}.{name}", file.parent))
    return plugins


def _topic_of(plugin: Plugin) -> Topic:
    topic = getattr(plugin.load(), plugin.attribute, None)
    if not isinstance(topic, Topic):
        example = f"`{plugin.attribute} = Topic(kinds={{'my_kind': MyCheck}})`"
        raise Invalid(
            f"The plug-in '{plugin.name}' declares no topic. Add a line such as {example} to it.",
            "plugins",
        )
    for field, table in (("kinds", topic.kinds), ("waivers", topic.waivers)):
        if not isinstance(table, Mapping) or not all(isinstance(key, str) for key in table):
            raise Invalid(
                f"The plug-in '{plugin.name}' is broken. Give its `{field}` as a dictionary with "
                "names as its keys.",
                "plugins",
            )
    return topic
