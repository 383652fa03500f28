"""The worker's conversation: one line of JSON in, one line out.

It starts with requests on standard input, replies on standard output and a file for the
submission's prints on standard error, and moves the first two out of the submission's way.
"""

import faulthandler
import importlib
import io
import json
import os
import random
import signal
import site
import sys
from collections.abc import Callable
from functools import partial
from time import monotonic, process_time
from types import FrameType
from typing import Any

import timeout_decorator

import grader
from grader.runner.worker import faults
from grader.runner.worker.confine import confine
from grader.runner.worker.submission import Submission
from grader.runner.worker.tasks import TASKS

HAS_TIMERS = hasattr(signal, "setitimer")
ENCODER = json.JSONEncoder(ensure_ascii=False, allow_nan=False, separators=(",", ":"))


class Prints(io.RawIOBase):
    """Keeps the first prints and drops the rest, so that a chatty program loses nothing."""

    room = 0

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 2

    def write(self, data: Any) -> int:
        if self.room > 0:
            self.room -= os.write(2, bytes(data[: self.room]))
        return len(data)


class Worker:
    def __init__(self) -> None:
        self.requests, self.replies = open(os.dup(0), "rb"), open(os.dup(1), "wb")  # noqa: SIM115
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        self.prints, self.stacks, self.number = Prints(), os.dup(2), 0
        self.setup = json.loads(self.requests.readline())
        adapter = importlib.import_module(self.setup["adapter"])
        os.chdir(self.setup["scratch"])
        os.environ.update(dict.fromkeys(("HOME", "TMPDIR", "TEMP", "TMP"), self.setup["scratch"]))
        protections = confine(self.setup)
        self._prepare_interpreter()
        self.submission: Submission = adapter.Submission(self.setup["folder"])
        # Held back, so that there is room to report that memory ran out. That ends the worker.
        self.reserve = bytes(2**22)
        self._send(json.dumps({"pid": os.getpid(), "protections": protections}).encode() + b"\n")

    def serve(self) -> None:
        for line in self.requests:
            request = json.loads(line.decode())
            self.number = request["number"]
            self.cpu_end, self.wall = process_time() + request["seconds"], request["wall"]
            try:
                self._answer(request)
            except BaseException as error:
                if isinstance(error, MemoryError):
                    self.reserve = b""
                self.reply({"fault": faults.raised(self.submission, error)})

    def reply(self, reply: dict[str, Any]) -> None:
        text = ENCODER.encode({"number": self.number, **reply})
        self._send(text.encode(errors="replace") + b"\n")

    def _send(self, line: bytes) -> None:
        self.replies.write(line)
        self.replies.flush()

    def _answer(self, request: dict[str, Any]) -> None:
        """One reply for each call, up to the first that raises."""
        task, limit = TASKS[request["task"]], self.setup["limits"]["output_kb"] * 1000
        if request["reload"]:
            self.submission.reload()
        for n, arguments in enumerate(request["calls"]):
            self.number += 1
            printed = os.lseek(2, 0, os.SEEK_END)
            if n and printed:
                os.ftruncate(2, 0)
                printed = os.lseek(2, 0, os.SEEK_SET)
            self.prints.room = limit + 1 - printed
            # So a program that shuffles does the same when its failure is rerun alone.
            random.seed(0)
            self.reply({"evidence": self._timed(partial(task, self.submission, **arguments))})

    def _timed(self, call: Callable[[], object]) -> object:
        seconds, start = max(self.cpu_end - process_time(), 0.001), monotonic()
        if not HAS_TIMERS:  # The supervisor's kill is all there is, so leave it the stack.
            faulthandler.dump_traceback_later(seconds, file=self.stacks)
            try:
                return call()
            finally:
                faulthandler.cancel_dump_traceback_later()
        wall = None if self.wall is None else max(self.wall, 0.001)
        signal.setitimer(signal.ITIMER_PROF, seconds)
        try:
            return timeout_decorator.timeout(wall, timeout_exception=faults.Asleep)(call)()
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
            self.wall = wall and wall - (monotonic() - start)

    def _out_of_time(self, signal_number: int, frame: FrameType | None) -> None:
        # Replying from the handler leaves the submission no exception to swallow.
        self.reply({"fault": faults.interrupted(self.submission, frame)})
        os._exit(0)

    def _prepare_interpreter(self) -> None:
        sys.stdout = sys.stderr = io.TextIOWrapper(
            self.prints, "utf-8", "backslashreplace", write_through=True
        )
        sys.dont_write_bytecode = True
        site.setquit()
        # Where files cannot be fenced off, at least a plain import finds no answers.
        sys.modules["reference"] = None  # type: ignore[assignment]
        grader.__path__.clear()
        faulthandler.enable(self.stacks)
        if HAS_TIMERS:
            faulthandler.register(signal.SIGUSR1, self.stacks)
            signal.signal(signal.SIGPROF, self._out_of_time)


def main() -> None:
    try:
        Worker().serve()
    except BaseException:
        sys.excepthook(*sys.exc_info())
        os._exit(1)
    os._exit(0)
