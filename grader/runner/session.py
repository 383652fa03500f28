"""The grader's side of the conversation with a submission's worker."""

import os
import re
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, Generic, TypeVar

import msgspec
from msgspec import UNSET, Struct, UnsetType

from grader.record import Frame
from grader.runner.faults import Fault, Report, ended, explain, split_stack_dump
from grader.runner.launch import Process, launch, sites
from grader.runner.watchdog import MAX_FILES, MAX_THREADS, Clock, Watchdog

T = TypeVar("T")
DEFAULT_ADAPTER = "grader.runner.worker.submission"
SLEEP_FACTOR = 4
"""How many times its CPU limit a case may spend asleep."""


class Reply(Struct, Generic[T]):
    number: int
    evidence: T | UnsetType = UNSET
    fault: Report | None = None


class Hello(Struct):
    pid: int
    protections: dict[str, bool]


class Starved(Exception):
    """The wall clock ran out while the worker waited for a processor. That is no one's fault."""


class Unconfined(Exception):
    """Confinement was required, and this system does not offer all of it."""


@cache
def _decoder(evidence: Any) -> "msgspec.json.Decoder[Any]":
    return msgspec.json.Decoder(Reply[evidence])


class Session:
    """Starts a worker when one is needed, and another after a fault that ends it.

    `limits` has the keys of a course's limits. The worker cannot read the `private` paths.
    """

    def __init__(
        self,
        folder: Path,
        limits: dict[str, Any],
        private: tuple[Path, ...] = (),
        adapter: str = DEFAULT_ADAPTER,
        require_confinement: bool = False,
    ) -> None:
        self.folder, self.limits, self.adapter = folder.resolve(), limits, adapter
        self.protections: dict[str, bool] = {}
        self._require_confinement = require_confinement
        self._private = [str(path) for path in private]
        self._process: Process | None = None
        self._watchdog: Watchdog | None = None
        self._prints = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
        self._number, self._scratch = 0, ""
        self.begin(limits["seconds"])

    def __enter__(self: T) -> T:
        return self

    def __exit__(self, *details: object) -> None:
        self.stop()
        self._prints.close()

    def begin(self, seconds: float, sleep: float | None = None, patient: bool = False) -> None:
        """Allow `seconds` of CPU time from now on, to a freshly loaded submission.

        A `patient` worker sets no timer on the wall clock, and so cannot be starved.
        """
        self.clock = Clock(seconds, SLEEP_FACTOR * seconds if sleep is None else sleep)
        self._patient = patient
        if self._watchdog:
            self._watchdog.clock = self.clock
        self.reload()

    def reload(self) -> None:
        """Run the submission's files anew before the next task."""
        self._reload = True
        self.forget_output()

    def ask(self, task: str, evidence: type[T], /, **arguments: object) -> T:
        """Run a task of the worker's. Raises `Fault` unless the reply is a valid `evidence`."""
        if not self._process:
            self._start()
        clock = self.clock
        self._number += 1
        request = {
            "number": self._number,
            "task": task,
            "arguments": arguments,
            "reload": self._reload,
            "seconds": max(clock.cpu_limit - clock.cpu, 0.001),
            "wall": None if self._patient else max(clock.sleep_limit - clock.asleep, 0.001),
        }
        self._reload, clock.waiting, asleep = False, True, clock.asleep
        line = self._exchange(request)
        clock.waiting = False
        reply = self._decode(line, evidence)
        if report := reply.fault:
            if report.cause == "asleep" and not self._patient:
                wall = clock.sleep_limit - asleep
                if clock.asleep - asleep < wall / 2 and clock.cpu < clock.cpu_limit:
                    self.stop()
                    raise Starved
            raise self._fault(report)
        result: T = reply.evidence  # type: ignore[assignment]
        return result

    def output(self) -> str:
        """What was printed since the last reload or `forget_output`, cut to the limit."""
        limit = self.limits["output_kb"] * 1000
        self._prints.seek(0)
        data = self._prints.read(limit + 1)
        self._prints.seek(0, os.SEEK_END)
        text = split_stack_dump(data[:limit].decode(errors="replace"))[0]
        return self._scrub(text) + ("\n[output cut]" if len(data) > limit else "")

    def forget_output(self) -> None:
        if self._prints.seek(0, os.SEEK_END):
            self._prints.seek(0)
            self._prints.truncate()

    def stop(self) -> int | None:
        """End the worker, and return its exit status."""
        process, watchdog, self._process, self._watchdog = self._process, self._watchdog, None, None
        if watchdog:
            watchdog.stop()
        if not process:
            return None
        status = process.end()
        for pipe in (self._requests, self._replies):
            with suppress(OSError):
                pipe.close()
        return status

    def _start(self) -> None:
        self._scratch = os.path.realpath(tempfile.mkdtemp(prefix="grader-"))
        (their_in, our_out), (our_in, their_out) = os.pipe(), os.pipe()
        self._requests, self._replies = open(our_out, "wb"), open(our_in, "rb")  # noqa: SIM115
        try:
            files = [their_in, their_out, self._prints.fileno()]
            self._process = launch(files, self.adapter, self._scratch)
        finally:
            os.close(their_in)
            os.close(their_out)
        setup = {"folder": str(self.folder), "scratch": self._scratch, "adapter": self.adapter}
        line = self._exchange(
            {**setup, "limits": self.limits, "private": self._private, "sites": sites()}
        )
        # No line of the submission has run yet, so this reply is ours, and so is a failure.
        if not line:
            self.stop()
            raise OSError(f"The worker did not start. {self.output()}")
        hello = _decoder(Hello).decode(line).evidence
        self.protections = {
            k: v and self.protections.get(k, v) for k, v in hello.protections.items()
        }
        missing = [name for name, held in hello.protections.items() if not held]
        if missing and self._require_confinement:
            self.stop()
            raise Unconfined(
                f"This system does not offer: {', '.join(missing)}. Nothing was run. Grade on "
                "Linux 5.13 or later with libseccomp, or leave out --require-confinement."
            )
        may_fork = self.limits["processes"] > 1 or not hello.protections["seccomp"]
        self._watchdog = Watchdog(
            hello.pid,
            self._scratch,
            self.clock,
            memory=self.limits["memory_mb"] * 2**20,
            processes=self.limits["processes"] if may_fork else 0,
            disk=self.limits["file_mb"] * 2**20,
        )
        self._watchdog.start()
        self._reload = True

    def _exchange(self, message: object) -> bytes:
        # The watchdog's kill is what unblocks these.
        with suppress(OSError):
            self._requests.write(msgspec.json.encode(message) + b"\n")
            self._requests.flush()
        return self._replies.readline(self.limits["evidence_mb"] * 10**6)

    def _decode(self, line: bytes, evidence: Any) -> Reply[Any]:
        if len(line) == self.limits["evidence_mb"] * 10**6:
            self.stop()
            raise self._over("evidence", [])
        if not line.endswith(b"\n"):
            raise self._silence()
        with suppress(msgspec.DecodeError, RecursionError, UnicodeDecodeError):
            reply: Reply[Any] = _decoder(evidence).decode(line)
            if reply.number == self._number and (reply.fault or reply.evidence is not UNSET):
                return reply
        self.stop()
        message = "The grader got no valid result: it was of the wrong kind, or the program "
        raise Fault("crashed", "junk", message + "wrote on the grader's channel.")

    def _silence(self) -> Fault:
        watchdog = self._watchdog
        status = self.stop()
        size = self._prints.seek(0, os.SEEK_END)
        self._prints.seek(max(size - 50_000, 0))
        dumped = split_stack_dump(self._prints.read().decode(errors="replace"))[1]
        prefix = str(self.folder) + os.sep
        frames = self._own(
            [
                Frame(
                    frame.file.removeprefix(prefix).replace(os.sep, "/"), frame.line, frame.function
                )
                for frame in dumped
            ]
        )
        if watchdog and watchdog.verdict:
            return self._over(watchdog.verdict, frames)
        return ended(status, frames)

    def _fault(self, report: Report) -> Fault:
        frames = self._own(report.frames)
        if report.cause in ("time", "asleep", "memory"):
            self.stop()
            return self._over(report.cause, frames)
        return explain(Report(report.cause, report.error[:80], self._scrub(report.text), frames))

    def _over(self, limit: str, frames: list[Frame]) -> Fault:
        clock, limits = self.clock, self.limits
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
            return Fault("timed_out", "time", messages[limit], frames)
        return Fault("crashed", limit, messages[limit], frames)

    def _own(self, frames: list[Frame]) -> list[Frame]:
        """The frames that lie in files of the submission."""
        return [
            Frame(frame.file, frame.line, frame.function[:80], frame.source[:200])
            for frame in frames[-100:]
            if 0 < frame.line < 10**9
            and not (os.path.isabs(frame.file) or ".." in re.split(r"[\\/]", frame.file))
            and os.path.isfile(self.folder / frame.file)
        ][-8:]

    def _scrub(self, text: str) -> str:
        """Without this machine's paths and addresses, which would differ from run to run."""
        for path in filter(None, (str(self.folder), self._scratch, *self._private, *sites())):
            text = text.replace(path + os.sep, "").replace(path, ".")
        return re.sub(r" at 0x[0-9a-fA-F]+", "", text[: self.limits["output_kb"] * 1000])
