"""The grader's side of the conversation with a submission's worker."""

import os
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from time import monotonic
from typing import Any, Generic, Protocol, TypeVar, cast, get_type_hints

import msgspec
from msgspec import UNSET, Struct, UnsetType

from grader.runner.captured_output import CapturedOutput
from grader.runner.connection import Connection, Template
from grader.runner.faults import Cause, Fault, Report, ended, explain, over_limit
from grader.runner.launch import sites
from grader.runner.watchdog import Clock
from grader.runner.worker.request import Order, Request, RequestFor

T = TypeVar("T")
DEFAULT_ADAPTER = "grader.runner.worker.submission"
SLEEP_FACTOR = 4
"""How many times its CPU limit a case may spend asleep."""


class Reply(Struct, Generic[T]):
    number: int
    evidence: T | UnsetType = UNSET
    fault: Report | None = None


class Exchange(Struct, array_like=True):
    """Requests of one class that were sent in one go, and the replies that have come, as JSON."""

    module: str
    name: str
    requests: bytes
    count: int
    reload: bool
    replies: list[bytes] = []


class Reference(Protocol):
    """The course's own code. Its solutions run in a worker of their own, or were recorded."""

    def ask(self, request: RequestFor[T]) -> T:
        """The solutions' answer. Raises `ReferenceFault` if they give none.

        Ask only what follows from the input, and nothing that depends on the submission, so that
        `grader verify --record` can store every answer.
        """
        ...

    def contract(self, kind: type[T]) -> T:
        """What `Check.decide_contract` returned for this function. `kind` is its type."""
        ...

    def function(self, name: str) -> Callable[..., object]:
        """A function, as FILE.NAME, from a file beside the course file."""
        ...


class Starved(Exception):
    """The wall clock ran out while the worker waited for a processor. That is no one's fault."""


class Unconfined(Exception):
    """Confinement was required, and this system does not offer all of it."""


@cache
def evidence_of(request: type[RequestFor[object]]) -> object:
    """The type of a request's answer."""
    return get_type_hints(request.answer, include_extras=True).get("return", object)


@cache
def _decoder(evidence: Any) -> "msgspec.json.Decoder[Any]":
    return msgspec.json.Decoder(Reply[evidence])


def _unnumbered(reply: bytes) -> bytes:
    return reply.partition(b",")[2]


class Session:
    """Starts a new worker at each `begin`, and after a fault that ends the last one.

    `limits` has the keys of a course's limits. The worker cannot read the `private` paths.
    `workers` has the file of each module that defines requests, by the module's name.
    """

    def __init__(
        self,
        folder: Path,
        limits: dict[str, Any],
        private: tuple[Path, ...] = (),
        adapter: str = DEFAULT_ADAPTER,
        require_confinement: bool = False,
        workers: Mapping[str, str] | None = None,
        names: Mapping[str, str] | None = None,
    ) -> None:
        self.folder, self.limits, self.adapter = folder.resolve(), limits, adapter
        self.reference: Reference
        """It is there while a case is graded whose `uses_reference` is true."""
        self._workers, self.names = dict(workers or {}), dict(names or {})
        self.protections: dict[str, bool] = {}
        self._require_confinement = require_confinement
        self._private = [str(path) for path in private]
        self._captured = CapturedOutput(
            self.folder, limits["output_kb"] * 1000, self._private + sites()
        )
        self._template: Template | None = None
        self._worker: Connection | None = None
        self._owed: deque[object] = deque()
        self.transcript: list[Exchange] | None = None
        """Give it a list to have the conversation recorded. A fault leaves a reply missing."""
        self._number, self._asleep_before, self._sent_at = 0, 0.0, 0.0
        self.begin(limits["seconds"])

    def __enter__(self: T) -> T:
        return self

    def __exit__(self, *details: object) -> None:
        self.stop()
        self._captured.file.close()

    def warm_up(self) -> None:
        """Start the template now, so that it confines itself while the caller does other work."""
        if hasattr(os, "fork"):
            self._open_template()

    def _open_template(self) -> Template:
        if not self._template or self._template.closed:
            setup = {"folder": str(self.folder), "adapter": self.adapter, "private": self._private}
            more = {"limits": self.limits, "workers": self._workers, "names": self.names}
            self._template = Template(setup | more, self._captured.file.fileno())
            self._captured.paths.append(self._template.scratch)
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
        self._patient, self._new_case, self._provisional = patient, False, False

    def resume(self, seconds: float) -> bool:
        """As a patient `begin`, but in the last case's worker, with the submission's files run anew.

        False if there is no such worker. If that case left something behind, the next request
        raises `Fault`. So whoever resumes must `begin` again before they count a failure.
        """
        if self._owed or not (self._worker and (watchdog := self._worker.watchdog)):
            return False
        self.reload()
        self.clock = watchdog.clock = Clock(seconds, seconds)
        self._patient = self._new_case = self._provisional = True
        return True

    def reload(self) -> None:
        """Run the submission's files anew before the next request, in the same process.

        That is far quicker than `begin`, but what the code did outside its own modules stays. So
        no point may be lost by it.
        """
        if self._owed:
            self._end_worker()
        self._reload = True
        self.forget_output()

    def expect(self, requests: Sequence[RequestFor[object]]) -> None:
        """Send the next requests, of one class, in one go. The worker runs ahead of the judge."""
        kind = type(requests[0])
        if kind.__module__ not in (*self._workers, Request.__module__):
            raise TypeError(f"Define the request {kind.__name__} in its topic's worker.py.")
        text = msgspec.json.encode(requests)
        exchange = Exchange(kind.__module__, kind.__name__, text, len(requests), self._reload)
        self._send(exchange)
        self._owed.extend(requests)
        if self.transcript is not None:
            self.transcript.append(exchange)

    def repeats(self, transcript: Sequence[Exchange]) -> bool:
        """Send those requests again, and say whether every reply is the same, byte for byte."""
        self._provisional = True
        for exchange in transcript:
            worker = self._send(exchange)
            self._number += exchange.count
            self.clock.waiting = True
            same = all(_unnumbered(worker.receive()) == reply for reply in exchange.replies)
            self.clock.waiting = False
            if not same:
                self._end_worker()
                return False
        return True

    def _send(self, exchange: Exchange) -> Connection:
        worker, clock = self._ready(), self.clock
        order = Order(
            exchange.module,
            exchange.name,
            msgspec.Raw(exchange.requests),
            self._number,
            self._reload or exchange.reload,
            seconds=clock.cpu_limit - clock.cpu,
            wall=None if self._patient else clock.sleep_limit - clock.asleep,
            new_case=self._new_case,
            provisional=self._provisional,
        )
        # A worker that does not take its request is asleep too, or sending could block for ever.
        self._sent_at, clock.waiting = monotonic(), True
        worker.send(order)
        clock.waiting = False
        self._reload, self._new_case, self._asleep_before = False, False, clock.asleep
        return worker

    def ask(self, request: RequestFor[T]) -> T:
        """The worker's answer. Raises `Fault` if the submission gives none of the right type."""
        kind: type = type(request)
        return cast(T, self._exchange(request, evidence_of(kind)))

    def _exchange(self, request: RequestFor[object], evidence: object) -> object:
        if not self._owed:
            self.expect([request])
        if self._owed.popleft() != request:
            raise RuntimeError(f"This {type(request).__name__} is not the request that was sent.")
        self._number += 1
        self.clock.waiting = True
        try:
            reply = self._receive(self._ready(), evidence)
        finally:
            self.clock.waiting = False
        if reply.fault:
            self._owed.clear()  # The worker gives up on the rest.
            raise self._fault(reply.fault)
        return reply.evidence

    @property
    def is_ahead(self) -> bool:
        """Whether the worker has gone on to calls that were not yet asked for."""
        return bool(self._owed)

    def output(self) -> str:
        """What was printed since the last reload or `forget_output`, cut to the limit."""
        return self._captured.prints()

    def forget_output(self) -> None:
        if not self._owed:  # A worker that runs ahead forgets by itself.
            self._captured.forget()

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
                    if self.transcript and not reply.fault:
                        self.transcript[-1].replies.append(_unnumbered(line))
                    return reply
        status = self._end_worker()
        if line.endswith(b"\n"):
            message = "The grader got no valid result. Either your code returned the wrong kind of "
            message += "value, or it wrote to the channel that the grader uses."
            raise Fault("crashed", "junk", message, cause=Cause.JUNK)
        if len(line) == worker.longest:
            raise over_limit("evidence", self.limits, self.clock, [])
        if worker.watchdog and worker.watchdog.verdict:
            frames = self._captured.last_frames()
            raise over_limit(worker.watchdog.verdict, self.limits, self.clock, frames)
        raise ended(status, self._captured.last_frames())

    def _fault(self, report: Report) -> Exception:
        frames, clock = self._captured.own(report.frames), self.clock
        if report.cause not in ("time", "asleep", "memory"):
            text = self._captured.scrubbed(report.text)
            classes = [name[:200] for name in report.classes[:50]]
            attributes = report.attribute, report.attributes
            return explain(
                Report(report.cause, report.error[:80], text, frames, classes, *attributes)
            )
        starved = report.cause == "asleep" and self._was_starved()
        self._end_worker()
        return Starved() if starved else over_limit(report.cause, self.limits, clock, frames)

    def _was_starved(self) -> bool:
        """By the grader's own measurements: the worker's word must not buy a second run."""
        clock = self.clock
        slept, wall = (t - self._asleep_before for t in (clock.asleep, clock.sleep_limit))
        ran_out = monotonic() - self._sent_at >= wall
        return ran_out and slept < wall / 2 and clock.cpu < clock.cpu_limit and not self._patient
