"""Stop a submission's code at a time limit in a browser.

The practice site raises SIGUSR1 many times a second, so the code need not be watched and runs at
full speed. A browser has only a wall clock, and may be on a slow tablet. So the limit is stretched
by how slowly this Python is found to run.
"""

import heapq
import signal
import time
from collections.abc import Callable
from traceback import walk_stack
from types import FrameType

from grader.runner.deadline import Deadline, OutOfTime, new_deadline
from grader.runner.worker.stopwatch import STOPWATCH

SAMPLE_SECONDS = 0.005
"""What `_sample` takes in an ordinary Python, on a machine that might grade a class."""
MARGIN = 1.5
LEAST_SLOWDOWN = 2.0
FRESH_SECONDS = 2.0


class _Speed:
    """The device's speed changes with its load and its battery, so it is measured now and then."""

    def __init__(self) -> None:
        self._slowdown = LEAST_SLOWDOWN
        self._measured_at: float | None = None

    def slowdown(self) -> float:
        started = time.perf_counter()
        if self._measured_at is None or started - self._measured_at > FRESH_SECONDS:
            _sample()
            self._measured_at = time.perf_counter()
            measured = MARGIN * (self._measured_at - started) / SAMPLE_SECONDS
            self._slowdown = max(measured, LEAST_SLOWDOWN)
        return self._slowdown


_SPEED = _Speed()


def _sample() -> None:
    """Work of the usual kind: calls, tuples, a dict and a heap."""
    seen = {}
    heap: list[tuple[int, int]] = []
    for n in range(6000):
        seen[n % 500, n % 7] = abs(n - 100)
        heapq.heappush(heap, (n * 7919 % 1000, n))
        if len(heap) > 100:
            heapq.heappop(heap)


class BrowserDeadline(Deadline):
    """Looks at the stopwatch at each signal."""

    def __init__(self, owns: Callable[[str], bool]) -> None:
        super().__init__(owns)
        self.slowdown = _SPEED.slowdown()
        self._strict: Deadline | None = None

    def watch(self) -> None:
        signal.signal(vars(signal)["SIGUSR1"], self._on_signal)

    def close(self) -> None:
        signal.signal(vars(signal)["SIGUSR1"], signal.SIG_IGN)
        if self._strict:
            self._strict.close()

    def _on_signal(self, number: int, frame: FrameType | None) -> None:
        if self._strict or not STOPWATCH.is_running or STOPWATCH.read() <= self.seconds:
            return
        if any(self._owns(caller.f_code.co_filename) for caller, _ in walk_stack(frame)):
            # Code that swallows this exception meets it again at its next loop or call.
            self._strict = new_deadline(self._owns)
            raise OutOfTime
