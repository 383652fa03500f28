"""A worker for Windows, which has neither fork nor timers that send a signal."""

import faulthandler
import json
import os
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from math import inf
from time import monotonic, sleep

import psutil

from grader.runner.worker import STACK_WANTED, faults, serve
from grader.runner.worker.confine import STACK_BYTES
from grader.runner.worker.leftovers import measure_modules

TICK = 0.05
THREAD_STACK_BYTES = 8 * 2**20
"""For the threads that a submission starts, as on Linux."""


class MonitoredWorker(serve.Worker):
    """A second thread does the work of the timers, and reports the line where a limit is passed."""

    def __init__(self, prepared: serve.Prepared, requests: int, replies: int) -> None:
        self._memory = prepared.setup["limits"]["memory_mb"] * 2**20
        self._wanted = os.path.join(prepared.setup["scratch"], STACK_WANTED)
        self._process = psutil.Process()
        self._thread = threading.get_ident()
        self._lock = threading.Lock()
        self._has_begun = False
        self._wall_end: float | None = None  # None between calls.
        threading.Thread(target=self._monitor, daemon=True).start()
        super().__init__(prepared, requests, replies, None)

    def _timed(self, call: Callable[[], object]) -> object:
        if not self._has_begun:
            self._postpone_dump()
            self._has_begun = True
        end = inf
        if self.wall is not None:
            end = monotonic() + self.wall
        self._wall_end = end
        try:
            return call()
        finally:
            with self._lock:  # Only one of the two threads may reply.
                self._wall_end = None
            if self.wall is not None:
                self.wall = end - monotonic()

    def _monitor(self) -> None:
        while True:
            sleep(TICK)
            with self._lock, suppress(MemoryError, RuntimeError):
                if cause := self._limit_passed():
                    frame = sys._current_frames()[self._thread]
                    self.report(faults.interrupted(self.submission, frame) | {"cause": cause})
                    os._exit(0)
                if os.path.exists(self._wanted):  # The supervisor is about to kill.
                    faulthandler.dump_traceback(self.streams.file)
                    return
                if self._has_begun:
                    self._postpone_dump()

    def _limit_passed(self) -> str | None:
        if (wall_end := self._wall_end) is None:
            return None
        with suppress(OSError, psutil.Error):
            if self._process.memory_info().rss > self._memory:
                return "memory"
        if self.seconds_left() < 0:
            return "time"
        return "asleep" if monotonic() > wall_end else None

    def _postpone_dump(self) -> None:
        """One long C call stops the monitor too. The supervisor then kills, and reads this stack."""
        seconds = max(self.seconds_left(), 0) + 3 * TICK
        faulthandler.dump_traceback_later(seconds, file=self.streams.file)


def main() -> None:
    if sys.platform == "win32":  # The main thread's stack is too small for a deep recursion.
        threading.stack_size(STACK_BYTES)
        thread = threading.Thread(target=serve.exit_after, args=(_serve,))
        thread.start()
        thread.join()
    else:
        serve.exit_after(_serve)


def _serve() -> None:
    threading.stack_size(THREAD_STACK_BYTES)
    requests = os.dup(0)
    replies = os.dup(1)
    # The grader sends nothing more until it is greeted, so this reads no request by mistake.
    with open(requests, "rb", closefd=False) as lines:
        setup = json.loads(lines.readline())
    serve.prepare_interpreter()
    prepared = serve.prepare(setup)
    measure_modules()
    MonitoredWorker(prepared, requests, replies).serve()
