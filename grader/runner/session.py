"""The grader's side of the conversation with a submission's worker."""

import os
from collections import deque
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from time import monotonic
from typing import Any, Generic, TypeVar

import msgspec
from msgspec import UNSET, Struct, UnsetType

from grader.runner.connection import Connection, Template
from grader.runner.faults import Cause, Fault, Report, ended, explain, over_limit
from grader.runner.launch import sites
from grader.runner.remains import Remains
from grader.runner.watchdog import Clock

T = TypeVar("T")
Arguments = Mapping[str, object]
DEFAULT_ADAPTER = "grader.runner.worker.submission"
SLEEP_FACTOR = 4
"""How many times its CPU limit a case may spend asleep."""


class Reply(Struct, Generic[T]):
    number: int
    evidence: T | UnsetType = UNSET
    fault: Report | None = None


class Starved(Exception):
    """The wall clock ran out while the worker waited for a processor. That is no one's fault."""


class Unconfined(Exception):
    """Confinement was required, and this system does not offer all of it."""


@cache
def _decoder(evidence: Any) -> "msgspec.json.Decoder[Any]":
    return msgspec.json.Decoder(Reply[evidence])


class Session:
    """Starts a new worker for each case, and another after a fault that ends it.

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
        self._remains = Remains(self.folder, limits["output_kb"] * 1000, self._private + sites())
        self._template: Template | None = None
        self._worker: Connection | None = None
        self._owed: deque[tuple[str, Arguments]] = deque()
        self._number, self._asleep_before, self._sent_at = 0, 0.0, 0.0
        self.begin(limits["seconds"])

    def __enter__(self: T) -> T:
        return self

    def __exit__(self, *details: object) -> None:
        self.stop()
        self._remains.file.close()

    def warm_up(self) -> None:
        """Start the template now, so that it confines itself while the caller does other work."""
        if hasattr(os, "fork"):
            self._open_template()

    def _open_template(self) -> Template:
        if not self._template or self._template.closed:
            setup = {"folder": str(self.folder), "adapter": self.adapter, "private": self._private}
            self._template = Template({**setup, "limits": self.limits}, self._remains.file.fileno())
            self._remains.paths.append(self._template.scratch)
        return self._template

    def stop(self) -> int | None:
        """End all the submission's processes, and return the worker's exit status."""
        try:
            return self._end_worker()
        finally:
            if self._template:
                self._template.close()

    def _end_worker(self) -> int | None:
        worker, self._worker, self._reload = self._worker, None, True
        self._owed.clear()
        return worker.close() if worker else None

    def begin(self, seconds: float, sleep: float | None = None, patient: bool = False) -> None:
        """Allow `seconds` of CPU time from now on, in a new process and a clean working folder.

        A `patient` worker sets no timer on the wall clock, and so cannot be starved.
        """
        self._end_worker()
        self.forget_output()
        self.clock = Clock(seconds, SLEEP_FACTOR * seconds if sleep is None else sleep)
        self._patient = patient

    def reload(self) -> None:
        """Run the submission's files anew before the next task, in the same process.

        That is far quicker than `begin`, but what the code did outside its own modules stays. So
        it is for shrinking and diagnosing, and no score may depend on it.
        """
        if self._owed:
            self._end_worker()
        self._reload = True
        self.forget_output()

    def expect(self, task: str, calls: Sequence[Arguments]) -> None:
        """Send the next calls of `ask` in one go, so that the worker runs ahead of the judge."""
        worker, clock = self._ready(), self.clock
        # A worker that does not take its request is asleep too, or sending could block for ever.
        self._sent_at, clock.waiting = monotonic(), True
        worker.send(
            {
                "number": self._number,
                "task": task,
                "calls": calls,
                "reload": self._reload,
                "seconds": clock.cpu_limit - clock.cpu,
                "wall": None if self._patient else clock.sleep_limit - clock.asleep,
            }
        )
        clock.waiting = False
        self._owed.extend((task, arguments) for arguments in calls)
        self._reload, self._asleep_before = False, clock.asleep

    def ask(self, task: str, evidence: type[T], /, **arguments: object) -> T:
        """Run a task of the worker's. Raises `Fault` unless the reply is a valid `evidence`."""
        if not self._owed:
            self.expect(task, [arguments])
        if self._owed.popleft() != (task, arguments):
            raise RuntimeError(f"The call of {task} is not the one that was expected.")
        self._number += 1
        self.clock.waiting = True
        try:
            reply = self._receive(self._ready(), evidence)
        finally:
            self.clock.waiting = False
        if reply.fault:
            self._owed.clear()  # The worker gives up on the rest.
            raise self._fault(reply.fault)
        result: T = reply.evidence  # type: ignore[assignment]
        return result

    @property
    def is_ahead(self) -> bool:
        """Whether the worker has gone on to calls that were not yet asked for."""
        return bool(self._owed)

    def output(self) -> str:
        """What was printed since the last reload or `forget_output`, cut to the limit."""
        return self._remains.prints()

    def forget_output(self) -> None:
        if not self._owed:  # A worker that runs ahead forgets by itself.
            self._remains.forget()

    def _ready(self) -> Connection:
        if self._worker:
            return self._worker
        template = self._open_template()
        was_used = template.used
        worker = self._worker = Connection(template)
        if (held := worker.greet(self.clock)) is None:
            self.stop()
            if was_used:  # The last worker may have brought that about. A new template is ours.
                return self._ready()
            raise OSError(f"The worker did not start. {self.output()}")
        self.protections = {name: held[name] and self.protections.get(name, True) for name in held}
        if self._require_confinement and not all(held.values()):
            self.stop()
            raise Unconfined(
                f"This system does not offer: {', '.join(name for name in held if not held[name])}. "
                "Nothing was run. Grade on Linux 5.13 or later with libseccomp, or leave out "
                "--require-confinement."
            )
        return worker

    def _receive(self, worker: Connection, evidence: Any) -> Reply[Any]:
        line = worker.receive()
        if line.endswith(b"\n"):
            with suppress(msgspec.DecodeError, RecursionError, UnicodeDecodeError):
                reply: Reply[Any] = _decoder(evidence).decode(line)
                if reply.number == self._number and (reply.fault or reply.evidence is not UNSET):
                    return reply
        status = self._end_worker()
        if line.endswith(b"\n"):
            message = "The grader got no valid result: it was of the wrong kind, or the program "
            message += "wrote on the grader's channel."
            raise Fault("crashed", "junk", message, cause=Cause.JUNK)
        if len(line) == worker.longest:
            raise over_limit("evidence", self.limits, self.clock, [])
        if worker.watchdog and worker.watchdog.verdict:
            frames = self._remains.last_frames()
            raise over_limit(worker.watchdog.verdict, self.limits, self.clock, frames)
        raise ended(status, self._remains.last_frames())

    def _fault(self, report: Report) -> Exception:
        frames, clock = self._remains.own(report.frames), self.clock
        if report.cause not in ("time", "asleep", "memory"):
            text = self._remains.scrubbed(report.text)
            return explain(Report(report.cause, report.error[:80], text, frames))
        starved = report.cause == "asleep" and self._was_starved()
        self._end_worker()
        return Starved() if starved else over_limit(report.cause, self.limits, clock, frames)

    def _was_starved(self) -> bool:
        """By the grader's own measurements: the worker's word must not buy a second run."""
        clock = self.clock
        slept, wall = (t - self._asleep_before for t in (clock.asleep, clock.sleep_limit))
        ran_out = monotonic() - self._sent_at >= wall
        return ran_out and slept < wall / 2 and clock.cpu < clock.cpu_limit and not self._patient
