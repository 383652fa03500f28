"""Find and import the plug-in that a course names."""

import importlib
import importlib.util
import os
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from grader.course.errors import Invalid
from grader.runner.libraries import sites

GROUP = "grader.topics"
_loaded: dict[str, Path] = {}
"""Where each plug-in that lies beside a course came from, by the name of its module."""


class Plugin(NamedTuple):
    name: str
    module: str
    path: Path
    """The file or folder of its top-level module or package."""
    attribute: str = "TOPIC"
    local: bool = False
    """Whether it lies beside the course file, where Python would not look for it."""

    @property
    def top(self) -> str:
        """The name of the module or package at `path`. A namespace package may stand before it."""
        parts = self.module.split(".")
        stem = self.path.name.partition(".")[0]
        if stem not in parts:
            return parts[0]
        return ".".join(parts[: parts.index(stem) + 1])

    def load(self) -> ModuleType:
        with self.blamed():
            if self.local:
                _import_from(self.module.partition(".")[0], self.path)
            return importlib.import_module(self.module)

    def workers(self) -> dict[str, str]:
        """The file of its module `worker`, and of any `NAME_worker`, by the module's name."""
        module = sys.modules[self.module]
        if not module.__package__:
            return {}
        folder = os.path.dirname(str(module.__file__))
        names = sorted(name for name in os.listdir(folder) if name.endswith("_worker.py"))
        if os.path.isfile(os.path.join(folder, "worker.py")):
            names.insert(0, "worker.py")
        return {
            f"{module.__package__}.{name.removesuffix('.py')}": os.path.join(folder, name)
            for name in names
        }

    def private(self) -> list[Path]:
        """Its code and its bytecode, which no submission may read."""
        return [self.path, *self.path.parent.glob(f"__pycache__/{self.path.stem}.*.pyc")]

    @contextmanager
    def blamed(self) -> Iterator[None]:
        try:
            yield
        except (Exception, SystemExit) as error:
            message = f"The plug-in '{self.name}' is broken. {account_of(error, [self.path])}"
            raise Invalid(f"{message} Correct that, and run again.", "plugins") from None


def account_of(error: BaseException, sources: list[Path]) -> str:
    """The error as a sentence, with the last line that it passed in these files or folders."""
    lines = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
    text = str(error)
    if isinstance(error, SyntaxError):
        lines.append((str(error.filename), error.lineno))
        text = error.msg
    place = ""
    for file, line in lines:
        for source in sources:
            if Path(file).is_relative_to(source):
                place = f" ({Path(file).relative_to(source.parent).as_posix()}, line {line})"
    return f"{type(error).__name__}: {text}".rstrip(":. ") + f"{place}."


def find_plugin(name: str, folder: Path) -> Plugin:
    """`name` is a module or package in `folder`, or else an installed entry point."""
    module, _, attribute = name.removesuffix(".py").strip("/").partition(":")
    top = module.partition(".")[0]
    for path in (folder / top, folder / f"{top}.py"):
        if top.isidentifier() and (path.is_file() or (path / "__init__.py").is_file()):
            return Plugin(name, module, path.resolve(), attribute or "TOPIC", local=True)
    return _installed(name, folder)


@cache
def installed_plugins() -> list[Plugin]:
    """Those among the libraries that a worker can read, whichever course they are for."""
    listings = (file for site in sites() for file in Path(site).glob("*-info/entry_points.txt"))
    plugins: list[Plugin] = []
    # This look costs far less than importing importlib.metadata, and mostly finds nothing.
    with suppress(OSError):
        if not any(GROUP.encode() in file.read_bytes() for file in listings):
            return plugins
    from importlib.metadata import entry_points

    for name in entry_points(group=GROUP).names:
        with suppress(Invalid):  # That concerns only a course that names it.
            plugins.append(_installed(name, Path()))
    return plugins


def _installed(name: str, folder: Path) -> Plugin:
    from importlib.metadata import entry_points  # It is slow to import.

    points = entry_points(group=GROUP)
    if name not in points.names:
        message = (
            f"There is no plug-in '{name}'. Put {name}.py, or a folder {name} with an __init__.py, "
            f"in {folder}. Or install a package that lists it in the entry-point group {GROUP}."
        )
        if points:
            message += f" The installed ones are: {', '.join(sorted(points.names))}."
        raise Invalid(message, "plugins")
    point = points[name]
    plugin = Plugin(name, point.module, Path(), point.attr or "TOPIC")
    with plugin.blamed():
        return plugin._replace(path=_top_level_path(point.module))


def _top_level_path(module: str) -> Path:
    """A namespace package is passed over, as it has no file and may hold others' code too."""
    parts = module.split(".")
    for length in range(1, len(parts) + 1):
        spec = importlib.util.find_spec(".".join(parts[:length]))
        if spec and spec.origin:
            path = Path(spec.origin).resolve()
            if path.stem == "__init__":
                return path.parent
            return path
    raise ModuleNotFoundError(f"No module named {module!r}")


@contextmanager
def keeping_plugins() -> Iterator[None]:
    """Within this, a copy of a course may load its own plug-ins. Then the earlier ones are back."""
    places = dict(_loaded)
    modules = {name: one for name, one in sys.modules.items() if name.partition(".")[0] in places}
    try:
        yield
    finally:
        _loaded.update(places)
        for name in [name for name in sys.modules if name.partition(".")[0] in places]:
            del sys.modules[name]
        sys.modules.update(modules)


def _import_from(name: str, path: Path) -> None:
    if _loaded.get(name) == path and name in sys.modules:
        return
    taken = name in sys.modules and not _comes_from(sys.modules[name], _loaded.get(name, path))
    if taken or name in sys.stdlib_module_names or name in ("student", "reference"):
        raise ImportError(f"The name '{name}' belongs to another module, so choose another")
    for earlier in [module for module in sys.modules if module.partition(".")[0] == name]:
        del sys.modules[earlier]  # Another course may have a plug-in of the same name.
    file = path
    if path.is_dir():
        file = path / "__init__.py"
    spec = importlib.util.spec_from_file_location(name, file)
    assert spec and spec.loader
    _loaded[name] = path
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
    except BaseException:
        del sys.modules[name]
        raise


def _comes_from(module: ModuleType, path: Path) -> bool:
    return Path(getattr(module, "__file__", None) or "").resolve().is_relative_to(path)
