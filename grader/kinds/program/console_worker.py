"""The keyboard and the screen of one run, which note the dialogue in the order that it happens."""

import builtins
import io
import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from traceback import walk_stack
from types import FrameType
from typing import Any, Literal, NoReturn

from grader.authoring import OverBudget, Submission
from grader.values.effects import MAX_BYTES

Kind = Literal["output", "error", "prompt", "typed", "end", "unanswered"]
"""After the last line, a call of input() is `unanswered`, and any other read meets the `end`."""
Event = tuple[Kind, str]
Runaway = Literal["", "printing", "reading"]
MAX_READS_AT_END = 100
MAX_BYTES_OF_ERRORS = 100_000
"""The rest is dropped, so that a program which logs much there loses nothing."""
NAMES_OF_INPUT = ("/dev/stdin", "/dev/fd/0")


class Console:
    """Standard input and output are files too, for a program that uses `open(0)` or `os.write`."""

    def __init__(self, typed: bytes, submission: Submission) -> None:
        self.runaway: Runaway = ""
        """What the program did without end, if it had to be stopped."""
        self._submission = submission
        self._typed = typed
        self._position = 0
        self._events: list[tuple[Kind, bytearray]] = []
        self._room = MAX_BYTES
        self._room_for_errors = MAX_BYTES_OF_ERRORS
        self._reads_at_end = 0
        self._is_asking = False
        self._is_running = True
        self._is_finished = False
        self._outer_input = sys.stdin
        self._outer_output = sys.stdout
        # Only `--debug` leaves this hook in place. The real screen must then stay where it is.
        self._is_debugged = sys.breakpointhook is sys.__breakpointhook__
        self._output = _text_stream(_Screen(self, "output"), self._is_debugged)
        self._errors = _text_stream(_Screen(self, "error"), by_line=True)

    @contextmanager
    def installed(self) -> Iterator[None]:
        """The caller puts back the attributes of `sys` and `builtins`."""
        self._outer_output.flush()
        with ExitStack() as stack:
            self._input_file = stack.enter_context(tempfile.TemporaryFile(buffering=0))
            self._input_file.write(self._typed)
            self._input_file.seek(0)
            self._output_file = stack.enter_context(tempfile.TemporaryFile(buffering=0))
            self._keyboard = stack.enter_context(_redirected(0, self._input_file.fileno()))
            if not self._is_debugged:
                stack.enter_context(_redirected(1, self._output_file.fileno()))
            sys.stdin = io.TextIOWrapper(io.BufferedReader(_Keyboard(self)), "utf-8")
            sys.stdout = self._output
            sys.stderr = self._errors
            vars(sys).update(__stdin__=sys.stdin, __stdout__=sys.stdout, __stderr__=sys.stderr)
            vars(builtins)["input"] = self.input
            _watch_opening()
            _INPUT_FILES.append(self._input_file)
            stack.callback(_INPUT_FILES.pop)
            yield

    def stop_limiting(self) -> None:
        """The program has ended, so there is nothing left to stop."""
        self._is_running = False

    def finish(self) -> list[Event]:
        """The whole dialogue. Call this while the console is still installed."""
        self._flush()
        self._note_descriptors()
        self._is_finished = True
        return [(kind, data.decode(errors="replace")) for kind, data in self._events]

    def input(self, prompt: object = "", /) -> str:
        """What the program calls as `input`."""
        if _is_debugger_speaking():
            return self._ask_user(str(prompt))
        self._flush()
        self.show("prompt", str(prompt).encode(errors="backslashreplace"))
        self._is_asking = True
        try:
            line: str = sys.stdin.readline()
        finally:
            self._is_asking = False
        if not line:
            raise EOFError("EOF when reading a line")
        return line.removesuffix("\n")

    def show(self, kind: Kind, data: bytes) -> None:
        if self._is_finished or not data:
            return
        # The report shows these prints if the run never ends, and so has no dialogue.
        self._outer_output.write(data.decode(errors="replace"))
        if _is_debugger_speaking():
            return
        if kind == "error":
            self._flush_output()
        self._note_descriptors()
        if kind != "error":
            self._note_shown(kind, data)
        elif self._room_for_errors > 0:
            self._note(kind, data[: self._room_for_errors])
            self._room_for_errors -= len(data)

    def read(self, size: int, by_line: bool) -> bytes:
        """As at a terminal, one line comes at a time, so that it shows how much is asked for."""
        self._flush()
        self._note_descriptors()
        end = self._position + size
        if by_line:
            end = min(end, self._typed.find(b"\n", self._position) + 1)
        data = self._typed[self._position : end]
        if data:
            self._position += len(data)
            self._input_file.seek(self._position)
            self._note("typed", data)
        if not data or not by_line:
            self._note_end()
        return data

    def check_limits(self) -> None:
        if self.runaway and self._is_running:
            _stop(self._submission)

    def _note_end(self) -> None:
        if self._is_asking:
            self._note("unanswered", b"")
        else:
            self._note("end", b"")
        self._reads_at_end += 1
        if self._reads_at_end > MAX_READS_AT_END:
            self.runaway = self.runaway or "reading"

    def _note_descriptors(self) -> None:
        """Catch up with what went through the descriptors 0 and 1, past our streams."""
        if self._output_file.tell():
            self._output_file.seek(0)
            self._note_shown("output", self._output_file.read(MAX_BYTES + 1))
            self._output_file.seek(0)
            self._output_file.truncate()
        position = self._input_file.tell()
        if position > self._position:
            self._note("typed", self._typed[self._position : position])
            self._note("end", b"")  # A file reads ahead, so we cannot tell how much was wanted.
        self._position = position

    def _note_shown(self, kind: Kind, data: bytes) -> None:
        if len(data) > self._room:
            self.runaway = self.runaway or "printing"
        data = data[: self._room]
        self._room -= len(data)
        if data:
            self._note(kind, data)

    def _note(self, kind: Kind, data: bytes) -> None:
        if self._events and self._events[-1][0] == kind:
            self._events[-1][1].extend(data)
        else:
            self._events.append((kind, bytearray(data)))

    def _flush(self) -> None:
        self._flush_output()
        with suppress(ValueError):
            self._errors.flush()

    def _flush_output(self) -> None:
        for stream in (sys.stdout, self._output):
            with suppress(Exception):  # The program may have replaced it, or closed it.
                stream.flush()

    def _ask_user(self, prompt: str) -> str:
        """A debugger must not use up the input of the run."""
        self._outer_output.write(prompt)
        self._outer_output.flush()
        with _redirected(0, self._keyboard):
            line: str = self._outer_input.readline()
        if not line:
            raise EOFError
        return line.removesuffix("\n")


class _Screen(io.RawIOBase):
    mode = "wb"

    def __init__(self, console: Console, kind: Kind) -> None:
        self._console = console
        self._kind = kind
        self.name = {"output": "<stdout>", "error": "<stderr>"}[kind]

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return {"output": 1, "error": 2}[self._kind]

    def write(self, data: Any) -> int:
        self._console.show(self._kind, bytes(data))
        self._console.check_limits()
        return len(data)


class _Keyboard(io.RawIOBase):
    mode = "rb"
    name = "<stdin>"

    def __init__(self, console: Console) -> None:
        self._console = console

    def readable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 0

    def readinto(self, buffer: Any) -> int:
        data = self._console.read(len(buffer), by_line=True)
        self._console.check_limits()
        buffer[: len(data)] = data
        return len(data)

    def readall(self) -> bytes:
        data = self._console.read(sys.maxsize, by_line=False)
        self._console.check_limits()
        return data


def _text_stream(screen: _Screen, by_line: bool) -> io.TextIOWrapper:
    buffer = io.BufferedWriter(screen)
    return io.TextIOWrapper(buffer, "utf-8", "backslashreplace", "\n", line_buffering=by_line)


@contextmanager
def _redirected(descriptor: int, target: int) -> Iterator[int]:
    """Gives another descriptor for what this one was before."""
    before = os.dup(descriptor)
    os.dup2(target, descriptor)
    try:
        yield before
    finally:
        os.dup2(before, descriptor)
        os.close(before)


_INPUT_FILES: list[io.FileIO] = []
"""It holds the input of the run that is under way."""


@cache
def _watch_opening() -> None:
    """Input that is opened by its name is read out of our sight, so all of it counts as read."""

    def on_event(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and _INPUT_FILES and str(arguments[0]) in NAMES_OF_INPUT:
            _INPUT_FILES[-1].seek(0, os.SEEK_END)

    if sys.platform == "linux":  # Elsewhere, the new file shares its position with ours.
        sys.addaudithook(on_event)


def _is_debugger_speaking() -> bool:
    if "pdb" not in sys.modules:
        return False
    stack = walk_stack(sys._getframe())
    return any(frame.f_globals.get("__name__") == "pdb" for frame, _ in stack)


def _stop(submission: Submission) -> NoReturn:
    """End the program, even if its loop has a bare `except:`, as many a beginner's has.

    Each further line of the program raises the exception again. Python drops a trace function that
    raises, so the profile function puts it back. The caller of the program removes both.
    """

    def raise_again(frame: FrameType, event: str, argument: object) -> None:
        if event == "line":
            raise OverBudget

    def watch(frame: FrameType, event: str, argument: object) -> None:
        sys.settrace(raise_again)
        for outer, _ in walk_stack(frame):
            if submission.owns(outer.f_code.co_filename):
                outer.f_trace = raise_again

    sys.setprofile(watch)
    raise OverBudget
