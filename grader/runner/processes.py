"""The session that runs a submission in confined processes."""

from collections import deque
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic
from typing import Annotated, Any, Generic, cast

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType

from grader.runner.clock import Clock
from grader.runner.connection import Connection
from grader.runner.disk import require_room
from grader.runner.faults import INVALID_REPLY, Report, ended, explain, junk, over_limit
from grader.runner.session import (
    DEFAULT_ADAPTER,
    SLEEP_FACTOR,
    A,
    Reference,
    Setup,
    T,
    evidence_of,
)
from grader.runner.worker.request import Order, Request, RequestFor
from grader.runner.workers import Workers

QUICK_SECONDS = 0.5
"""What work may take in a used worker, or 5% of its limit if that is more."""
COMPANION_FACTOR = 4
"""How many times a session's time its companions get, as they pass much data to each other."""


class Reply(Struct, Generic[T]):
    number: int
    seconds: Annotated[float, Meta(ge=0, le=1e6)] = 0
    """The submission's CPU time since the order came."""
    evidence: T | UnsetType = UNSET
    fault: Report | None = None


class Starved(Exception):
    """The wall clock ran out while the worker waited for a processor. That is no one's fault."""


class ProcessSession:
    """A `Session` with one worker at a time. A worker starts when a request needs one."""

    reference: Reference

    def __init__(self, setup: Setup) -> None:
        self.folder = setup.folder
        self.counts = setup.counts
        self._limits = setup.limits
        self._companions: dict[str, ProcessSession] = {}
        self._companions_closing = ExitStack()
        self._series: object = None
        self._workers = Workers(setup)
        self._captured = self._workers.captured
        self.protections = self._workers.protections
        self._owed: deque[object] = deque()
        """The requests that the worker has been sent, and whose replies have not been read."""
        self._replies_read = 0
        self._sent_at = 0.0
        self._clock_when_sent = Clock(0, 0)
        self._must_reload = False
        self._has_wall_timer = False
        self._is_used = False
        """Whether the worker served earlier work, so that no fault in it is final."""
        self._may_reuse = False
        self._reuse_has_misled = False
        self.begin(setup.limits["seconds"])

    def run(self, work: Callable[[], A], seconds: float, sleep: float) -> A:
        """A new worker costs more than most cases do, so the last one is tried first."""
        tried = self._reuse_worker(seconds)
        if tried:
            result = work()
            if not result.found_fault:
                return result
        result = self._run_in_new_worker(work, seconds, sleep)
        if result.found_fault:
            require_room()
        elif tried:  # The code is slow or leaves something behind, and will do so again.
            self._reuse_has_misled = True
        self._may_reuse = not self._reuse_has_misled
        return result

    def _reuse_worker(self, seconds: float) -> bool:
        if not self._may_reuse or self._owed or not self._workers.current:
            return False
        quick = max(min(QUICK_SECONDS, seconds / 2), seconds / 20)
        self._set_clock(Clock(quick, quick))
        self._has_wall_timer = False
        self._is_used = True
        self.reload()
        return True

    def _run_in_new_worker(self, work: Callable[[], A], seconds: float, sleep: float) -> A:
        self._start_afresh(Clock(seconds, sleep), wall_timer=True)
        try:
            return work()
        except Starved:
            self._start_afresh(Clock(seconds, sleep), wall_timer=False)
            return work()

    def begin(self, seconds: float, sleep: float | None = None) -> None:
        self._start_afresh(Clock(seconds, sleep or SLEEP_FACTOR * seconds), wall_timer=False)
        self._reuse_has_misled = False

    def _start_afresh(self, clock: Clock, wall_timer: bool) -> None:
        """Without a timer on the wall clock, only the watchdog ends a worker that sleeps."""
        self._end_worker()
        self.forget_output()
        self._clock = clock
        self._has_wall_timer = wall_timer
        self._is_used = False
        self._may_reuse = False
        self._series = None
        for companion in self._companions.values():
            companion.begin(*self._time_for_companions())

    def resume(self, series: object, seconds: float, sleep: float) -> None:
        if series != self._series:
            self.begin(seconds, sleep)
            self._series = series
        self._set_clock(Clock(seconds, sleep))
        self.forget_output()
        for companion in self._companions.values():
            companion._set_clock(Clock(*self._time_for_companions()))

    def _set_clock(self, clock: Clock) -> None:
        self._clock = clock
        worker = self._workers.current
        if worker and worker.watchdog:
            worker.watchdog.clock = clock

    def companion(self, name: str, has_submission: bool) -> "ProcessSession":
        if name in self._companions:
            return self._companions[name]
        setup = self._workers.setup._replace(preloaded=())
        if not has_submission:
            empty = self._companions_closing.enter_context(TemporaryDirectory(prefix="grader-"))
            setup = setup._replace(folder=Path(empty).resolve(), adapter=DEFAULT_ADAPTER)
        companion = ProcessSession(setup)
        companion.protections = companion._workers.protections = self.protections
        self._companions_closing.callback(companion.close)
        companion.begin(*self._time_for_companions())
        self._companions[name] = companion
        return companion

    def dismiss_companions(self) -> None:
        self._companions.clear()
        self._companions_closing.close()

    def _time_for_companions(self) -> tuple[float, float]:
        return COMPANION_FACTOR * self._clock.cpu_limit, COMPANION_FACTOR * self._clock.sleep_limit

    def spent(self) -> float:
        others = [companion.spent() for companion in self._companions.values()]
        return max([self._clock.charged + self._clock.asleep, *others])

    def reload(self) -> None:
        if self._owed:
            self._end_worker()
        self._must_reload = True
        self.forget_output()

    def output(self) -> str:
        if self._owed:  # The worker has gone on, so the prints are those of a later request.
            return ""
        return self._captured.prints()

    def forget_output(self) -> None:
        if not self._owed:  # A worker that runs ahead forgets by itself.
            self._captured.forget()

    def warm_up(self) -> None:
        self._workers.warm_up()

    def close(self) -> None:
        with closing(self._workers):
            self.dismiss_companions()

    def expect(self, requests: Sequence[RequestFor[object]]) -> None:
        kind = type(requests[0])
        setup = self._workers.setup
        if kind.__module__ not in (*setup.workers, Request.__module__):
            raise TypeError(f"Define the request {kind.__name__} in its topic's worker.py.")
        missing = [name for name in getattr(kind, "PRELOADED", ()) if name not in setup.preloaded]
        if missing:
            self._end_worker()
            self._workers.preload(missing)
        worker = self._workers.ready(self._clock)
        clock = self._clock
        order = Order(
            module=kind.__module__,
            name=kind.__name__,
            requests=msgspec.Raw(msgspec.json.encode(requests)),
            number=self._replies_read,
            reload=self._must_reload,
            seconds=clock.cpu_limit - clock.charged,
            wall=clock.sleep_limit - clock.asleep if self._has_wall_timer else None,
            provisional=self._is_used,
        )
        self._sent_at = monotonic()
        self._clock_when_sent = msgspec.structs.replace(clock)
        clock.bytes_sent += len(order.requests)
        # A worker that does not take its order is asleep too, or sending could block for ever.
        with clock.wait():
            worker.send(order)
        self._must_reload = False
        self._owed.extend(requests)

    def ask(self, request: RequestFor[T]) -> T:
        if not self._owed:
            self.expect([request])
        if self._owed.popleft() != request:
            raise RuntimeError(f"This {type(request).__name__} is not the request that was sent.")
        reply = self._next_reply(type(request))
        if reply.fault:
            self._owed.clear()  # The worker gives up on the rest of the order.
            raise self._fault(reply.fault)
        if not self._owed and self._clock.is_over:
            raise self._fault(Report("time"))
        return cast(T, reply.evidence)

    def _next_reply(self, kind: type) -> Reply[Any]:
        worker = self._workers.ready(self._clock)
        with self._clock.wait():
            line = worker.receive()
        self._replies_read += 1
        if not line.endswith(b"\n"):
            raise self._why_no_reply(worker, line)
        reply = _decoded(line, kind)
        if not reply or reply.number != self._replies_read:
            self._end_worker()
            raise junk(INVALID_REPLY)
        self._clock.bytes_received += len(line)
        self._clock.reported = self._clock_when_sent.reported + reply.seconds
        return reply

    def _why_no_reply(self, worker: Connection, partial_line: bytes) -> Exception:
        status = self._end_worker()
        if len(partial_line) == worker.longest:
            return over_limit("evidence", self._limits, self._clock, [])
        frames = self._captured.last_frames()
        if worker.watchdog and worker.watchdog.verdict:
            return over_limit(worker.watchdog.verdict, self._limits, self._clock, frames)
        return ended(status, frames)

    def _fault(self, report: Report) -> Exception:
        report = self._captured.cleaned(report)
        if report.error == "OSError":  # A failed write may have freed its space again.
            require_room(self._limits["file_mb"])
        if report.cause == "asleep" and self._was_starved():
            return Starved()
        limit = report.cause
        if limit not in ("time", "asleep", "memory"):
            if not self._clock.is_over:
                return explain(report)
            limit = "time"
        self._end_worker()
        return over_limit(limit, self._limits, self._clock, report.frames)

    def _was_starved(self) -> bool:
        """By the grader's own measurements, as the worker's word must not buy a second run."""
        clock = self._clock
        allowed = clock.sleep_limit - self._clock_when_sent.asleep
        slept = clock.asleep - self._clock_when_sent.asleep
        ran_out = self._has_wall_timer and monotonic() - self._sent_at >= allowed
        return ran_out and slept < allowed / 2 and not clock.is_far_over

    def _end_worker(self) -> int | None:
        """Return its exit status."""
        self._owed.clear()
        return self._workers.end()


def _decoded(line: bytes, request: type) -> Reply[Any] | None:
    try:
        reply = _decoder(request).decode(line)
    except (msgspec.DecodeError, RecursionError, UnicodeDecodeError):
        return None
    if reply.evidence is UNSET and not reply.fault:
        return None
    return reply


@cache
def _decoder(request: type) -> "msgspec.json.Decoder[Reply[Any]]":
    evidence: Any = evidence_of(request)
    return msgspec.json.Decoder(Reply[evidence])
