"""One session of pytest that stays open, and runs the tests of one file as they are asked for."""

import inspect
import io
import os
import re
import sys
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, redirect_stdout
from itertools import pairwise
from traceback import walk_tb
from typing import Any

from msgspec import Struct

from grader.kinds.tests.gradescope_worker import PACKAGE, Labels, Utilities, labels_of

LEFT_OUT = "cacheprovider faulthandler stepwise threadexception unraisableexception"
"""The plug-ins of pytest that would change the whole process, or write beside the tests."""
MAX_TEXT = 3000


class Collected(Struct):
    """A test, as pytest has found it."""

    key: str
    """Its name, with a number in place of any parameters, whose text may differ between runs."""
    name: str
    """Its name as pytest shows it after that of the file."""
    labels: Labels
    defined_as: list[str]
    """What its function may be called in the source, such as `Base.test_add`, the likeliest first."""


class Failure(Struct):
    text: str
    """The exception, as pytest or unittest words it."""
    places: list[tuple[str, int]] = []
    """The files and lines of the tests through which it was raised, the outermost first."""
    subtest: str = ""


class Outcome(Struct):
    """What loading the file, or running one test, has shown."""

    failure: Failure | None = None
    has_passed: bool = False
    """Whether the test ran to its end, and was not expected to fail."""
    skips: int = 0
    """How often it, or a subtest of it, was skipped or was expected to fail."""
    score: float | None = None
    """What the test has given to `set_score`."""
    collected: list[Collected] = []
    has_error: bool = False
    """Whether the failure is an exception of the student's code, which `RaiseAgain` raises."""
    operands: list[int] = []
    """The places at which the stand-in has let an operand cross, if it lets all of them."""


class PytestRun:
    """It is also the plug-in that hears what happens. The files lie in the working folder."""

    def __init__(self, file: str, files: Mapping[str, bytes]) -> None:
        self.file = file
        self.error: BaseException | None = None
        """The first exception since the last `collect` or `run` began."""
        self._root = os.getcwd()
        self._names = {os.path.normpath(f"{self._root}/{name}"): name for name in files}
        self.utilities = Utilities()
        self._modules: dict[str, Any] = self.utilities.modules()
        self._items: dict[str, Any] = {}
        self._outcome = Outcome()
        self._call: Any = None
        self._write(files)
        with self._own_modules():
            self._session = self._start()

    def _write(self, files: Mapping[str, bytes]) -> None:
        """The working folder has a copy of the submission, whose own set-up must not be used."""
        parts = self.file.split("/")
        for depth in range(len(parts)):
            for name in ("conftest.py", "__init__.py"):
                path = os.path.join(self._root, *parts[:depth], name)
                if os.path.isfile(path):
                    os.remove(path)
        for path, name in self._names.items():
            os.makedirs(os.path.dirname(path), exist_ok=True)
            with open(path, "wb") as file:
                file.write(files[name])
        # unittest finds a helper beside the test file, even if that folder is a package.
        for folder in (os.path.join(self._root, *parts[:-1]), self._root):
            sys.path.insert(0, folder)
            sys.path_importer_cache.pop(folder, None)

    def _start(self) -> Any:
        """Do what `pytest.main` does before it collects. It has no public way to stop there."""
        import pdb

        import pytest
        from _pytest.config import _prepareconfig

        options = ["-s", "-c", os.devnull, f"--rootdir={self._root}", f"--confcutdir={self._root}"]
        options += ["--color=no", "--tb=no", "--noconftest", "-W", "ignore::pytest.PytestWarning"]
        options += [f"-pno:{name}" for name in LEFT_OUT.split()]
        options += [f"--basetemp={self._root}/.tmp", self.file]
        set_trace = pdb.set_trace
        with redirect_stdout(io.StringIO()), _no_installed_plugins():  # pytest reports to this.
            config = _prepareconfig(options, [self])
            config._do_configure()
            session = pytest.Session.from_config(config)
            config.hook.pytest_sessionstart(session=session)
        vars(pdb)["set_trace"] = set_trace  # pytest's own would speak to nobody.
        return session

    def collect(self) -> Outcome:
        self._begin()
        config = self._session.config
        # Only now, as a conftest.py may import the student's code, and that may fail.
        config.pluginmanager._noconftest = False
        config.pluginmanager._dirpath2confmods.clear()
        with self._own_modules():
            try:
                config.hook.pytest_collection(session=self._session)
            except Exception as error:
                self._note(error)
        seen: Counter[str] = Counter()
        for item in _without_helpers(self._session.items):
            name = item.nodeid.partition("::")[2]
            key, has_parameters, _ = name.partition("[")
            seen[key] += 1
            if has_parameters:
                key = f"{key}[{seen[key]}]"
            self._items[key] = item
            labels = labels_of(getattr(item, "obj", None))
            self._outcome.collected.append(Collected(key, name, labels, _names_in_source(item)))
        return self._outcome

    def run(self, key: str) -> Outcome:
        self._begin()
        if key not in self._items:
            return Outcome(Failure("With your code, pytest does not find this test."))
        item = self._items[key]
        following = dict(pairwise(self._items.values())).get(item)
        with self._own_modules():
            # The last test left its fixtures in place for the next one, which this may not be.
            self._session._setupstate.teardown_exact(item)
            item.ihook.pytest_runtest_protocol(item=item, nextitem=following)
        self._outcome.score = self.utilities.score
        return self._outcome

    def _begin(self) -> None:
        self.utilities.score = None
        self.error = None
        self._outcome = Outcome()

    @contextmanager
    def _own_modules(self) -> Iterator[None]:
        """Between requests, the tests' modules stay out of a process that may be the grader's."""
        tops = {name.partition("/")[0].removesuffix(".py") for name in self._names.values()}
        tops |= {os.path.basename(path)[:-3] for path in self._names if path.endswith(".py")}
        tops -= sys.stdlib_module_names
        tops.add(PACKAGE)

        def take() -> dict[str, Any]:
            names = [name for name in sys.modules if name.partition(".")[0] in tops]
            return {name: sys.modules.pop(name) for name in names}

        outer = take()
        sys.modules.update(self._modules)
        try:
            yield
        finally:
            self._modules = take()
            sys.modules.update(outer)

    def _note(self, error: BaseException) -> None:
        if self._outcome.failure:
            return
        # pytest wraps an error that it meets while it imports a file.
        while type(error).__name__ in ("CollectError", "ConftestImportFailure") and error.__cause__:
            error = error.__cause__
        self.error = error
        stack = [(frame.f_code.co_filename, line) for frame, line in walk_tb(error.__traceback__)]
        if isinstance(error, SyntaxError):
            stack.append((error.filename or "", error.lineno or 1))
        places = [(self._names[path], line or 1) for path, line in stack if path in self._names]
        self._outcome.failure = Failure(self._text_of(error), places[:1] + places[1:][-1:])

    def _text_of(self, error: BaseException) -> str:
        try:
            text = str(error)[:MAX_TEXT]
        except Exception:
            text = ""
        if not isinstance(error, AssertionError) or not text:
            text = f"{type(error).__name__}: {text}".removesuffix(": ")
        text = re.sub(r" at 0x[0-9a-fA-F]+| id='\d+'|\n *Use -v+ to [^\n]*", "", text)
        return text.replace(self._root + os.sep, "").encode(errors="backslashreplace").decode()

    # The hooks.

    def pytest_exception_interact(self, call: Any) -> None:
        self._note(call.excinfo.value)

    def pytest_runtest_makereport(self, call: Any) -> None:
        self._call = call  # The plug-in for unittest has yet to put its exception there.

    def pytest_runtest_logreport(self, report: Any) -> None:
        outcome = self._outcome
        is_subtest = hasattr(report, "context")
        if report.failed and self._call.excinfo:
            self._note(self._call.excinfo.value)
        if report.failed and not outcome.failure:
            outcome.failure = Failure(report.longreprtext[:MAX_TEXT])
        if report.failed and outcome.failure and is_subtest and not outcome.failure.subtest:
            outcome.failure.subtest = report.head_line.partition(" ")[2][:MAX_TEXT]
        if report.skipped or hasattr(report, "wasxfail"):
            outcome.skips += 1
        elif report.passed and report.when == "call" and not is_subtest:
            outcome.has_passed = True


def _without_helpers(items: list[Any]) -> list[Any]:
    """Gradescope's runner is unittest's, for which a plain function named `test...` is a helper."""
    from unittest import TestCase

    weighted = [item for item in items if hasattr(getattr(item, "obj", None), "__weight__")]
    methods = [item for item in items if issubclass(getattr(item, "cls", None) or object, TestCase)]
    if weighted and set(weighted) <= set(methods):
        return methods
    return items


def _names_in_source(item: Any) -> list[str]:
    """A test may be inherited, or be one of many that a library has made from one function."""
    name = getattr(item, "originalname", item.name)
    names = [name]
    if owner := getattr(item, "cls", None):
        names = [f"{base.__qualname__}.{name}" for base in owner.__mro__ if name in vars(base)]
    function = inspect.unwrap(getattr(item, "obj", item))
    return [*names[:1], str(getattr(function, "__qualname__", name))]


@contextmanager
def _no_installed_plugins() -> Iterator[None]:
    """A grade must not depend on which plug-ins of pytest a machine happens to have."""
    before = dict(os.environ)
    os.environ.update(PYTEST_DISABLE_PLUGIN_AUTOLOAD="1", PYTEST_ADDOPTS="", PYTEST_PLUGINS="")
    try:
        yield
    finally:
        os.environ.clear()
        os.environ.update(before)
