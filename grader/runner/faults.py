"""What went wrong in a submission, put into words. A worker's account of it is not trusted."""

import re
import signal
from typing import Literal

from msgspec import Struct

from grader.record import Frame, Status

Cause = Literal["exception", "missing", "stub", "wrong_result", "memory", "time", "asleep"]

ADVICE = {
    "SystemExit": "Do not call exit: return a result.",
    "EOFError": "There is no keyboard input while grading: remove the call of input().",
    "RecursionError": "The recursion does not end, or goes far deeper than any path.",
    "PermissionError": "A submission may read only its own folder and write only to its working "
    "folder. It may not use the network, start programs or signal other processes.",
}


class Report(Struct):
    """A fault as the worker tells it."""

    cause: Cause
    error: str = ""
    text: str = ""
    frames: list[Frame] = []


class Fault(Exception):
    """The submission gave no evidence. `rule` tells one kind of fault from another."""

    def __init__(
        self, status: Status, rule: str, message: str, frames: list[Frame] | None = None
    ) -> None:
        self.status, self.rule, self.frames = status, rule, frames or []
        if self.frames:
            message += f" ({self.frames[-1].file}, line {self.frames[-1].line})"
        super().__init__(message)


def explain(report: Report) -> Fault:
    """The fault for any cause but a limit."""
    if report.cause == "missing":
        return Fault("not_implemented", "missing", report.text)
    if report.cause == "wrong_result":
        return Fault("failed", "wrong_result", report.text)
    if report.cause == "stub":
        name = report.frames[-1].function if report.frames else "It"
        return Fault("not_implemented", "stub", f"{name} is not written yet.", report.frames)
    message = f"{report.error}: {report.text}" if report.text else report.error
    if report.error in ADVICE:
        message = f"{message.rstrip('.')}. {ADVICE[report.error]}"
    return Fault("crashed", report.error, message, report.frames)


def ended(status: int | None, frames: list[Frame]) -> Fault:
    if status is None or status == -9:
        how = "closed its channel to the grader, or was killed"
    elif status >= 0:
        how = f"ended its process with exit status {status}, as os._exit does"
    else:
        names = {number.value: number.name for number in signal.Signals}
        name = names.get(-status, str(-status))
        how = f"crashed with signal {name}" + (" (a segmentation fault)" * (name == "SIGSEGV"))
    return Fault("crashed", "ended", f"The program {how}, and gave no result.", frames)


def split_stack_dump(output: str) -> tuple[str, list[Frame]]:
    """Part the prints from faulthandler's last words. Paths in them are still absolute."""
    start = re.search(
        r"Fatal Python error: |Timeout \(\d|(Current thread|Thread|Stack) .*most recent call first",
        output,
    )
    if not start:
        return output, []
    lines = re.findall(r'File "(.*)", line (\d{1,9}) in (.*)', output[start.start() :])
    # faulthandler writes other scripts as escapes.
    escape = r"\\(?:x([0-9a-f]{2})|u([0-9a-f]{4})|U(000[0-9a-f]{5}))"
    frames = [
        Frame(re.sub(escape, lambda m: chr(int(m[m.lastindex or 0], 16)), file), int(line), name)
        for file, line, name in reversed(lines)
    ]
    return output[: start.start()], frames
