"""What went wrong in a submission, put into words. A worker's account of it is not trusted."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import Any, Literal

from msgspec import Struct

from grader.record import Frame, Status
from grader.runner.clock import Clock

MAX_THREADS = 64
MAX_FILES = 1000
INVALID_REPLY = (
    "The grader got no valid result. Either your code returned the wrong kind of value, or it "
    "wrote to the channel that the grader uses."
)
ADVICE = {
    "SystemExit": "Your code calls exit, which ends the program. Return a result instead.",
    "EOFError": "There is no keyboard input while your code is graded. Remove the call of input().",
    "RecursionError": "A function of yours calls itself without end, or far more deeply than any "
    "input needs. Check the condition that should stop it.",
    "PermissionError": "While your code is graded, it may read only its own folder, and write only "
    "to its working folder. It may not use the network, start programs or signal other processes.",
}
DEBUGGER = (
    "Your code stops for a debugger here, but there is no keyboard input while it is graded. "
    "Remove the call of breakpoint() or pdb.set_trace(). To use the debugger, choose one case "
    "with -t and add --debug."
)
LISTED_ATTRIBUTES = 20
WINDOWS_CRASHES = {
    0xC0000005: "an access violation",
    0xC00000FD: "a stack overflow",
    0xC0000409: "a fatal error",
}
WINDOWS_ABORT = 3


class Cause(Enum):
    """Why there is no evidence. Only the grader's own code chooses one, never a name or a text."""

    EXCEPTION = auto()
    NOT_WRITTEN = auto()
    WRONG_RESULT = auto()
    TIME = auto()
    MEMORY = auto()
    DISK = auto()
    PROCESSES = auto()
    EVIDENCE = auto()
    ENDED = auto()
    JUNK = auto()

    @property
    def ends_worker(self) -> bool:
        """Such a fault is too slow to meet again and again."""
        return self not in (Cause.EXCEPTION, Cause.NOT_WRITTEN, Cause.WRONG_RESULT)


class Report(Struct):
    """A fault as the worker tells it."""

    cause: Literal[
        "exception",
        "missing",
        "stub",
        "stub_left",
        "wrong_result",
        "debugger",
        "memory",
        "time",
        "asleep",
    ]
    error: str = ""
    text: str = ""
    frames: list[Frame] = []
    classes: list[str] = []
    attribute: str = ""
    """The one that an object lacks."""
    attributes: list[str] = []
    """Those that it has."""
    hidden_file: str = ""
    """A file of the submission that cannot be imported, as a library has the same name."""


class Fault(Exception):
    """The submission gave no evidence.

    Act on `cause`. `rule` is only a label: for an exception it is the name of its class, which
    the submission chooses.
    """

    def __init__(
        self,
        status: Status,
        rule: str,
        message: str,
        frames: list[Frame] | None = None,
        *,
        cause: Cause = Cause.EXCEPTION,
        classes: Sequence[str] = (),
    ) -> None:
        self.message = message
        self.classes = classes
        """For an exception, its class and that class's bases, each as MODULE.NAME."""
        self.status = status
        self.rule = rule
        self.frames = frames or []
        self.cause = cause
        if self.frames:
            message += f" ({self.frames[-1].place})"
        super().__init__(message)


def explain(report: Report) -> Fault:
    """The fault for any cause but a limit."""
    if report.cause == "missing":
        return Fault("not_implemented", "missing", report.text, cause=Cause.NOT_WRITTEN)
    if report.cause == "wrong_result":
        return Fault("failed", "wrong_result", report.text, cause=Cause.WRONG_RESULT)
    if report.cause == "stub_left" and report.frames:
        line = report.frames[-1].place.rpartition(", ")[2]
        message = (
            f"Delete {line}. It raises NotImplementedError, which stops "
            f"{report.text or 'your function'} before it gives a result. If your code has no "
            "result yet when it gets there, return one in place of that line."
        )
        return Fault("failed", "stub", message, report.frames, cause=Cause.NOT_WRITTEN)
    if report.cause in ("stub", "stub_left"):
        message = f"{report.text or 'It'} is not written yet."
        return Fault("not_implemented", "stub", message, report.frames, cause=Cause.NOT_WRITTEN)
    if report.cause == "debugger":
        return Fault("crashed", "debugger", DEBUGGER, report.frames, classes=report.classes)
    message = report.error
    if report.text:
        message += f": {report.text}"
    advice = _hidden_file(report) or _attributes(report) or ADVICE.get(report.error)
    # Unlike a function, a script may exit and read its input.
    is_script = any(frame.function == "<script>" for frame in report.frames)
    if advice and not (is_script and report.error in ("SystemExit", "EOFError")):
        message = f"{message.rstrip('.')}. {advice}"
    return Fault("crashed", report.error, message, report.frames, classes=report.classes)


def _hidden_file(report: Report) -> str:
    if not (file := report.hidden_file[:80]):
        return ""
    return (
        f"Your file {file} has the same name as a module of Python or of a library, so your import "
        f"gets that module and not your file. Rename the file, for example to my_{file}, and use "
        "the new name where you import it."
    )


def _attributes(report: Report) -> str:
    from difflib import get_close_matches

    if not (names := [name[:60] for name in report.attributes[:200]]):
        return ""
    bare = {name.removesuffix("()"): name for name in names}
    # difflib's own cutoff suggests words that only share some letters.
    close = get_close_matches(report.attribute[:100], bare, n=1, cutoff=0.75)
    listed = ", ".join(names[:LISTED_ATTRIBUTES])
    if len(names) > LISTED_ATTRIBUTES:
        listed += ", and more"
    if close:
        return f"Did you mean {bare[close[0]]}? This object has these attributes: {listed}."
    return f"This object has these attributes: {listed}."


def ended(status: int | None, frames: list[Frame]) -> Fault:
    message = f"Your code {_how_it_ended(status, frames)}, so it gave no result."
    return Fault("crashed", "ended", message, frames, cause=Cause.ENDED)


def _how_it_ended(status: int | None, frames: list[Frame]) -> str:
    import signal  # A grader that starts no process has no need of it.

    if status is None or status == -9:
        return "closed its channel to the grader, or was killed"
    if status >> 16 == 0xC000:  # Windows gives the code of the error as the exit status.
        return f"crashed with {WINDOWS_CRASHES.get(status, 'an error')} (code 0x{status:X})"
    if status == WINDOWS_ABORT and frames:  # os._exit leaves no stack.
        return "crashed with a fatal error (abort)"
    if status >= 0:
        return f"ended its process with exit status {status}, as os._exit does"
    if -status == signal.SIGSEGV:
        return "crashed with signal SIGSEGV (a segmentation fault)"
    names = {number.value: number.name for number in signal.Signals}
    return f"crashed with signal {names.get(-status, -status)}"


def over_limit(limit: str, limits: dict[str, Any], clock: Clock, frames: list[Frame]) -> Fault:
    messages = {
        "time": f"Timed out: your code was still running after {clock.cpu_limit:.3g} s of CPU time. "
        "Look for a loop that never ends, or for work that is repeated.",
        "asleep": "Timed out: your code was still sleeping or waiting after "
        f"{clock.sleep_limit:.3g} s. One cause is a call of get() on an empty queue.",
        "memory": f"Out of memory: your code needed more than the limit of {limits['memory_mb']} "
        "MB. Look for a list or a set that grows without end.",
        "evidence": "The result of your code is too large. The grader accepts at most "
        f"{limits['evidence_mb']} MB.",
        "processes": "Your code started too many processes or threads. The limit for processes is "
        f"{limits['processes']}, and the limit for threads is {MAX_THREADS}.",
        "disk": f"Your code wrote too much to files. It may write at most {limits['file_mb']} MB, "
        f"in at most {MAX_FILES} files.",
    }
    if limit in ("time", "asleep"):
        return Fault("timed_out", "time", messages[limit], frames, cause=Cause.TIME)
    return Fault("crashed", limit, messages[limit], frames, cause=Cause[limit.upper()])


def junk(
    message: str = "Your code gave a result that does not fit what the grader asked for.",
) -> Fault:
    """For evidence that has the right type, but that no honest worker could have sent."""
    return Fault("crashed", "junk", message, cause=Cause.JUNK)
