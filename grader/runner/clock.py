"""The time that a submission is allowed, and the time that it has spent."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec import Struct

GRACE = 0.3
"""How long the worker's own timers get to report first."""
SECONDS_PER_BYTE = 2e-6
"""The most CPU time that packing and unpacking can need. It is several times the usual."""
RESULT_SECONDS = 2.0
"""The most that packing one result can need."""


class Clock(Struct):
    """Waiting for a busy processor counts as neither CPU time nor sleep."""

    cpu_limit: float
    sleep_limit: float
    cpu: float = 0
    """All the worker's CPU time, as the watchdog has measured it."""
    reported: float = 0
    """The submission's part of it, by the worker's own word."""
    asleep: float = 0
    waiting: bool = False
    """Whether the worker owes a reply. Only then is its sleep its own."""
    bytes_sent: int = 0
    bytes_received: int = 0

    @contextmanager
    def wait(self) -> Iterator[None]:
        self.waiting = True
        try:
            yield
        finally:
            self.waiting = False

    @property
    def charged(self) -> float:
        """The worker's word holds only so far as passing the data can explain the rest."""
        for_inputs = SECONDS_PER_BYTE * self.bytes_sent
        # The submission chooses the size of its results, so they cannot excuse time without end.
        most_for_results = max(RESULT_SECONDS, self.cpu_limit)
        for_results = min(SECONDS_PER_BYTE * self.bytes_received, most_for_results)
        return max(self.reported, self.cpu - for_inputs - for_results)

    @property
    def is_over(self) -> bool:
        """Whether the limit has been passed, once every reply has been counted."""
        return self.charged > self.cpu_limit + GRACE

    @property
    def is_far_over(self) -> bool:
        """Whether it has been passed even if the worker is busy with packing a large result."""
        return self.charged > self.cpu_limit + GRACE + min(RESULT_SECONDS, 2 * self.cpu_limit)
