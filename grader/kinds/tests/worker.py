"""The requests that run a test file, plainly or against the stand-in."""

import builtins
import os
import sys
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from traceback import walk_tb
from typing import Any, ClassVar, NamedTuple
from weakref import WeakKeyDictionary

from msgspec import Struct

from grader.authoring import Missing, Request, Submission, off_the_clock, reply_and_wait
from grader.kinds.tests.pytest_worker import Failure, Outcome, PytestRun
from grader.kinds.tests.sides_worker import StudentSide
from grader.kinds.tests.stand_in_worker import TestsSide


class Turn(Struct):
    """A worker's reply. With neither field, it says that the file is not loaded."""

    outcome: Outcome | None = None
    message: str | None = None
    """For the other side of the stand-in, whose answer must be the next request."""


class _Loaded(NamedTuple):
    run: PytestRun
    side: TestsSide | None
    loading: Outcome
    own_files: "_OwnFiles"


_loaded: "WeakKeyDictionary[Submission, _Loaded]" = WeakKeyDictionary()


class _WithPytest(Request, frozen=True):
    PRELOADED: ClassVar[tuple[str, ...]] = (
        "pdb",
        "pytest",
        "unittest.mock",
        *(f"_pytest.{name}" for name in ("helpconfig", "junitxml", "pastebin", "unittest")),
        *(f"_pytest.{name}" for name in ("setuponly", "setupplan")),
    )


class Load(_WithPytest, frozen=True):
    """Write the files into the working folder, and have pytest collect the tests."""

    file: str
    files: dict[str, bytes]
    uses: Sequence[str]
    stand_in: bool
    operands: Sequence[int] | None
    """The places at which the stand-in lets an operand cross, or None for all."""

    def answer(self, submission: Submission) -> Turn:
        with off_the_clock():
            run = PytestRun(self.file, self.files)
        own_files = _OwnFiles(submission, self.uses, self.files)
        side = None
        if self.stand_in:
            side = TestsSide(_exchange, self.files, self.uses, self.operands)
        else:
            run.utilities.submission = str(submission.folder)
        sys.meta_path.insert(0, side or own_files)
        with own_files.namesakes_apart():
            loaded = _loaded[submission] = _Loaded(run, side, run.collect(), own_files)
        if side:  # Not even a function that a test hands over can then read it.
            os.remove(self.file)
        return _turn(loaded, loaded.loading, submission)


class RunTest(_WithPytest, frozen=True):
    file: str
    key: str

    def answer(self, submission: Submission) -> Turn:
        loaded = _loaded.get(submission)
        if not loaded or loaded.run.file != self.file:
            return Turn()
        if loaded.loading.failure:
            return Turn(loaded.loading)
        if loaded.side:
            loaded.side.begin_test()
        with loaded.own_files.namesakes_apart():
            outcome = loaded.run.run(self.key)
        return _turn(loaded, outcome, submission)


class RaiseAgain(Request, frozen=True):
    """Raise the last test's exception, so that the grader describes it as it does any crash."""

    def answer(self, submission: Submission) -> None:
        error = _loaded[submission].run.error
        raise _of_student(error, submission) or RuntimeError()


class Tell(Request, frozen=True):
    """A message from the other side of the stand-in. The first starts the student's side."""

    message: str
    uses: Sequence[str] = ()

    def answer(self, submission: Submission) -> Turn:
        sys.meta_path.insert(0, _OwnFiles(submission, self.uses, ()))
        StudentSide(_exchange).serve(self.message)


def _exchange(message: str) -> str:
    request = reply_and_wait(Turn(message=message))
    assert isinstance(request, Tell)
    return request.message


def _turn(loaded: _Loaded, outcome: Outcome, submission: Submission) -> Turn:
    if isinstance(loaded.run.error, MemoryError):
        raise loaded.run.error
    if side := loaded.side:
        outcome.operands = sorted(side.operands_sent)
        if side.refusals:
            outcome.failure = Failure(side.refusals[0])
            outcome.score = None
        side.refusals.clear()
    else:
        outcome.has_error = _of_student(loaded.run.error, submission) is not None
    return Turn(outcome)


def _of_student(error: BaseException | None, submission: Submission) -> BaseException | None:
    """The error as the student's code caused it, or None if it arose in the tests."""
    if error is None or isinstance(error, Missing):
        return error
    paths = [frame.f_code.co_filename for frame, _ in walk_tb(error.__traceback__)]
    if any(map(submission.owns, paths)):
        return error
    if isinstance(error, SyntaxError) and submission.owns(error.filename):
        return error
    if isinstance(error, ImportError) and submission.owns(error.path):
        name = str(error).partition("'")[2].partition("'")[0]
        file = os.path.basename(error.path or "")
        return Missing(f"{file} does not define {name}, which the tests import. Add it.")
    if isinstance(error, ImportError):  # A test file may put an ImportError into its own words.
        return _of_student(error.__context__, submission)
    return None


class _Absent(Missing, ModuleNotFoundError):
    """A file that the tests import, and that the submission lacks."""


class _OwnFiles:
    """A finder that takes the student's modules from the submission, and not from the copy."""

    def __init__(self, submission: Submission, uses: Sequence[str], tests: Collection[str]) -> None:
        self._submission = submission
        self._folder = submission.folder
        self._used = {use.partition(".")[0] for use in uses}
        own = {name.removesuffix(".py") for name in os.listdir(submission.folder)}
        taken = {part.removesuffix(".py") for name in tests for part in name.split("/")}
        self._others = own - taken - sys.stdlib_module_names
        self._namesakes = own & taken

    @contextmanager
    def namesakes_apart(self) -> Iterator[None]:
        """If the tests and the student both have a `utils.py`, each imports their own."""
        usual = builtins.__import__

        def import_own(name: str, globals: Any = None, *rest: Any, **keywords: Any) -> Any:
            if name in self._namesakes and self._submission.owns((globals or {}).get("__file__")):
                return import_module(f"student.{name}")
            return usual(name, globals, *rest, **keywords)

        if self._namesakes:
            vars(builtins)["__import__"] = import_own
        try:
            yield
        finally:
            vars(builtins)["__import__"] = usual

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        if name == "student" and name not in self._used:  # As in `from student import helper`.
            package = ModuleSpec(name, None, is_package=True)
            package.submodule_search_locations = [self._folder]
            return package
        if name not in self._used and name not in self._others:
            return None
        spec = PathFinder.find_spec(name, [self._folder])
        if not spec and name in self._used:
            try:
                self._submission.require(name)
            except Missing as missing:
                raise _Absent(str(missing)) from None
        if spec and not spec.loader and name not in self._used:  # A folder of data hides nothing.
            return None
        return spec
