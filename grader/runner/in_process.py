"""The session that runs a submission in the grader's own process, for a debugger or a browser.

It needs no fork, signal or thread. It is only for a student's own code, as that code can reach
everything that the grader can.
"""

import importlib
import io
import math
import os
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from traceback import walk_stack
from typing import Any, NoReturn, TextIO, cast

import msgspec

from grader.runner.captured_output import CapturedOutput
from grader.runner.clock import Clock
from grader.runner.deadline import Deadline, OutOfTime, new_deadline
from grader.runner.faults import INVALID_REPLY, Fault, Report, explain, junk, over_limit
from grader.runner.isolation import Isolation
from grader.runner.session import A, Reference, Setup, T, evidence_of
from grader.runner.worker import faults
from grader.runner.worker.request import Request, RequestFor, encode
from grader.runner.worker.scratch import Scratch
from grader.runner.worker.stopwatch import STOPWATCH
from grader.runner.worker.streams import text_stream
from grader.runner.worker.submission import Submission, forget_sources


class InProcessSession:
    """A `Session` whose only limit is on CPU time. With an infinite one, the code is not watched.

    With `debug`, the work given to `run` has the keyboard and the screen, and no limit. Shrinking
    and diagnosing then pass every breakpoint, so that a debugger stops only on the input asked for.
    """

    reference: Reference

    def __init__(self, setup: Setup, debug: bool = False) -> None:
        self.folder = setup.folder
        self.protections: dict[str, bool] = {}
        self.counts = False
        self._setup = setup
        self._debug = debug
        self._adapter: Callable[[str], Submission]
        self._adapter = importlib.import_module(setup.adapter).Submission
        self._captured = CapturedOutput.of(setup)
        self._working_folder = os.path.realpath(tempfile.mkdtemp(prefix="grader-"))
        self._captured.paths.append(self._working_folder)
        self._scratch = Scratch(self._working_folder, str(setup.folder), setup.private)
        self._loaded: tuple[Isolation, Submission] | None = None
        self._deadline: Deadline | None = None
        forget_sources()  # The files may have been edited since the last grading.
        self.begin(setup.limits["seconds"])

    def run(self, work: Callable[[], A], seconds: float, sleep: float) -> A:
        self.begin(math.inf if self._debug else seconds)
        self._is_interactive = self._debug
        return work()

    def begin(self, seconds: float, sleep: float | None = None) -> None:
        self._end_deadline()
        self._scratch.restore()
        self._clock = Clock(seconds, math.inf)
        self._is_interactive = False
        self._series: object = None
        self.reload()

    def resume(self, series: object, seconds: float, sleep: float) -> None:
        if series != self._series:
            self.begin(seconds)
            self._series = series
        self._clock = Clock(math.inf if self._debug else seconds, math.inf)
        self._is_interactive = self._debug
        self.forget_output()

    def companion(self, name: str, has_submission: bool) -> NoReturn:
        raise TypeError("Code that runs in this process cannot be kept apart from a companion.")

    def dismiss_companions(self) -> None:
        """There are none."""

    def spent(self) -> float:
        return 0 if self._debug else self._clock.reported

    def reload(self) -> None:
        self._loaded = None
        self.forget_output()

    def output(self) -> str:
        return self._captured.prints()

    def forget_output(self) -> None:
        self._captured.forget()

    def expect(self, requests: Sequence[RequestFor[object]]) -> None:
        """Nothing can be answered early."""

    def warm_up(self) -> None:
        """There is nothing to start."""

    def close(self) -> None:
        self._end_deadline()
        self._captured.file.close()
        shutil.rmtree(self._working_folder, ignore_errors=True)

    def ask(self, request: RequestFor[T]) -> T:
        # Through JSON both ways, so that the code gets and gives just what it would in a worker.
        kind: type = type(request)
        copy: Request = msgspec.json.decode(msgspec.json.encode(request), type=kind)
        isolation, submission = self._load()
        try:
            with isolation.entered(), self._watched(submission):
                reply = encode(copy.answer(submission))
        except BaseException as error:
            if self._is_interruption(error):
                raise
            if self._is_interactive and type(error).__name__ == "BdbQuit":  # The debugger's `quit`.
                raise KeyboardInterrupt from None
            raise self._fault(submission, error) from None
        if self._is_out_of_time():
            raise over_limit("time", self._setup.limits, self._clock, [])
        if len(reply) > self._setup.limits["evidence_mb"] * 10**6:
            raise over_limit("evidence", self._setup.limits, self._clock, [])
        try:
            return cast(T, msgspec.json.decode(reply, type=evidence_of(kind)))
        except (msgspec.DecodeError, RecursionError):
            raise junk(INVALID_REPLY) from None

    def _load(self) -> tuple[Isolation, Submission]:
        if not self._loaded:
            isolation = Isolation(self._setup.folder, self._working_folder, self._console())
            with isolation.entered():
                submission = self._adapter(str(self._setup.folder))
            submission.names = self._setup.names
            self._loaded = (isolation, submission)
        return self._loaded

    def _console(self) -> dict[str, object]:
        """The attributes of `sys` through which the code meets its user."""
        if self._is_interactive:
            return {
                "stdout": _Tee(sys.stdout, self._captured),
                "stderr": _Tee(sys.stderr, self._captured),
            }
        return {
            "stdin": io.StringIO(),
            "stdout": text_stream(self._captured.write, 1),
            "stderr": text_stream(self._captured.write, 2),
            "breakpointhook": _go_on if self._debug else faults.refuse_debugger,
        }

    @contextmanager
    def _watched(self, submission: Submission) -> Iterator[None]:
        """Charge the time of the block, and stop it when the time is up."""
        clock = self._clock
        if clock.cpu_limit == math.inf:
            STOPWATCH.reset(math.inf)
            yield
            return
        self._deadline = self._deadline or _deadline_for(submission)
        slowdown = self._deadline.slowdown
        self._deadline.seconds = slowdown * (clock.cpu_limit - clock.reported)
        STOPWATCH.reset(self._deadline.seconds)
        with _without_debugger(self._debug):
            STOPWATCH.start()
            self._deadline.watch()
            try:
                yield
            finally:
                STOPWATCH.stop()
                clock.reported += STOPWATCH.read() / slowdown

    def _end_deadline(self) -> None:
        if self._deadline:
            self._deadline.close()
        self._deadline = None

    def _is_out_of_time(self) -> bool:
        return self._clock.reported > self._clock.cpu_limit

    def _is_interruption(self, error: BaseException) -> bool:
        """Whether the user or the system wants the grader itself to stop."""
        return isinstance(error, KeyboardInterrupt) or type(error).__module__ == "grader.signals"

    def _fault(self, submission: Submission, error: BaseException) -> Fault:
        report = self._captured.cleaned(msgspec.convert(faults.raised(submission, error), Report))
        if isinstance(error, OutOfTime) or self._is_out_of_time():
            return over_limit("time", self._setup.limits, self._clock, report.frames)
        if report.cause == "memory":
            return over_limit("memory", self._setup.limits, self._clock, report.frames)
        return explain(report)


def _deadline_for(submission: Submission) -> Deadline:
    if sys.platform == "emscripten":  # Only there is a signal used.
        from grader.runner.browser_deadline import BrowserDeadline

        return BrowserDeadline(submission.owns)
    return new_deadline(submission.owns)


@contextmanager
def _without_debugger(has_debugger: bool) -> Iterator[None]:
    """Put the trace function aside. If the user may have a debugger, pdb cannot set another."""
    trace = sys.gettrace()
    sys.settrace(None)
    with ExitStack() as undo:
        undo.callback(sys.settrace, trace)
        if has_debugger:
            pdb = importlib.import_module("pdb")
            undo.callback(setattr, pdb, "set_trace", pdb.set_trace)
            vars(pdb)["set_trace"] = _go_on
        yield


def _go_on(*arguments: object, **keywords: object) -> None:
    """What a breakpoint does while a failure is explained."""


class _Tee:
    """A stream that shows each print at once, and keeps it for the report too."""

    def __init__(self, screen: TextIO, captured: CapturedOutput) -> None:
        self._screen = screen
        self._captured = captured

    def write(self, text: str) -> int:
        if not self._captured.is_full() and not _debugger_is_speaking():
            self._captured.write(text.encode(errors="backslashreplace"))
        return self._screen.write(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._screen, name)


def _debugger_is_speaking() -> bool:
    stack = walk_stack(sys._getframe())
    return any(frame.f_globals.get("__name__") == "pdb" for frame, _ in stack)
