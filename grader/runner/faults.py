"""What went wrong in a submission, put into words. A worker's account of it is not trusted."""

import signal
from collections.abc import Sequence
from enum import Enum, auto
from typing import Any, Literal

from msgspec import Struct

from grader.record import Frame, Status
from grader.runner.watchdog import MAX_FILES, MAX_THREADS, Clock

ADVICE = {
    "SystemExit": "Do not call exit: return a result.",
    "EOFError": "There is no keyboard input while grading: remove the call of input().",
    "RecursionError": "The recursion does not end, or goes far deeper than any path.",
    "PermissionError": "A submission may read only its own folder and write only to its working "
    "folder. It may not use the network, start programs or signal other processes.",
}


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

    cause: Literal["exception", "missing", "stub", "wrong_result", "memory", "time", "asleep"]
    error: str = ""
    text: str = ""
    frames: list[Frame] = []
    classes: list[str] = []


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
        self.status, self.rule, self.frames, self.cause = status, rule, frames or [], cause
        if self.frames:
            message += f" ({self.frames[-1].file}, line {self.frames[-1].line})"
        super().__init__(message)


def explain(report: Report) -> Fault:
    """The fault for any cause but a limit."""
    if report.cause == "missing":
        return Fault("not_implemented", "missing", report.text, cause=Cause.NOT_WRITTEN)
    if report.cause == "wrong_result":
        return Fault("failed", "wrong_result", report.text, cause=Cause.WRONG_RESULT)
    if report.cause == "stub":
        name = report.frames[-1].function if report.frames else "It"
        message = f"{name} is not written yet."
        return Fault("not_implemented", "stub", message, report.frames, cause=Cause.NOT_WRITTEN)
    message = f"{report.error}: {report.text}" if report.text else report.error
    if report.error in ADVICE:
        message = f"{message.rstrip('.')}. {ADVICE[report.error]}"
    return Fault("crashed", report.error, message, report.frames, classes=report.classes)


def ended(status: int | None, frames: list[Frame]) -> Fault:
    if status is None or status == -9:
        how = "closed its channel to the grader, or was killed"
    elif status >= 0:
        how = f"ended its process with exit status {status}, as os._exit does"
    else:
        names = {number.value: number.name for number in signal.Signals}
        name = names.get(-status, str(-status))
        how = f"crashed with signal {name}" + (
            " (a segmentation fault)" if name == "SIGSEGV" else ""
        )
    message = f"The program {how}, and gave no result."
    return Fault("crashed", "ended", message, frames, cause=Cause.ENDED)


def over_limit(limit: str, limits: dict[str, Any], clock: Clock, frames: list[Frame]) -> Fault:
    messages = {
        "time": f"Timed out: still running after {clock.cpu_limit:.3g} s of CPU time.",
        "asleep": f"Timed out: still sleeping or waiting after {clock.sleep_limit:.3g} s.",
        "memory": f"Out of memory: the limit is {limits['memory_mb']} MB.",
        "evidence": f"The result is too large: the limit is {limits['evidence_mb']} MB.",
        "processes": f"Too many processes or threads: the limits are {limits['processes']} "
        f"and {MAX_THREADS}.",
        "disk": f"Too much written to files: the limits are {limits['file_mb']} MB and "
        f"{MAX_FILES} files.",
    }
    if limit in ("time", "asleep"):
        return Fault("timed_out", "time", messages[limit], frames, cause=Cause.TIME)
    return Fault("crashed", limit, messages[limit], frames, cause=Cause[limit.upper()])


def junk(message: str = "The grader got a result that does not fit its request.") -> Fault:
    """For evidence that has the right type, but that no honest worker could have sent."""
    return Fault("crashed", "junk", message, cause=Cause.JUNK)
