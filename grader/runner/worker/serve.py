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
        self.reply({"evidence": {"pid": os.getpid(), "protections": protections}})

    def serve(self) -> None:
        # Held back, so that there is room to report that memory ran out. That ends the worker.
        reserve = [bytes(2**22)]
        for line in self.requests:
            request = json.loads(line.decode())
            self.number = request["number"]
            self.prints.room = self.setup["limits"]["output_kb"] * 1000 + 1 - os.fstat(2).st_size
            try:
                reply = self._encode({"evidence": self._run(request)})
            except BaseException as error:
                if isinstance(error, MemoryError):
                    reserve.clear()
                reply = self._encode({"fault": faults.raised(self.submission, error)})
            self._send(reply)

    def reply(self, reply: dict[str, Any]) -> None:
        self._send(self._encode(reply))

    def _encode(self, reply: dict[str, Any]) -> bytes:
        text = ENCODER.encode({"number": self.number, **reply})
        return text.encode(errors="replace") + b"\n"

    def _send(self, line: bytes) -> None:
        self.replies.write(line)
        self.replies.flush()

    def _run(self, request: dict[str, Any]) -> object:
        def task() -> object:
            if request["reload"]:
                self.submission.reload()
            # So a program that shuffles does the same when its failure is rerun alone.
            random.seed(0)
            return TASKS[request["task"]](self.submission, **request["arguments"])

        if not HAS_TIMERS:
            faulthandler.dump_traceback_later(request["seconds"], file=self.stacks)
            try:
                return task()
            finally:
                faulthandler.cancel_dump_traceback_later()
        signal.setitimer(signal.ITIMER_PROF, request["seconds"])
        try:
            return timeout_decorator.timeout(request["wall"], timeout_exception=faults.Asleep)(
                task
            )()
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)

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
