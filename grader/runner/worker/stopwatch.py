"""The CPU time that the submission itself has used."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from time import process_time


class Stopwatch:
    """It may be read at any moment, also from a signal handler or another thread."""

    def __init__(self) -> None:
        self.limit = math.inf
        self._total = 0.0
        self._started: float | None = None

    @property
    def is_running(self) -> bool:
        return self._started is not None

    def reset(self, limit: float) -> None:
        self.limit = limit
        self._started = None
        self._total = 0.0

    def start(self) -> None:
        self._started = process_time()

    def stop(self) -> None:
        # In this order, and the opposite one in `read`, no stretch is ever counted twice.
        started = self._started
        self._started = None
        if started is not None:
            self._total += process_time() - started

    def read(self) -> float:
        total = self._total
        started = self._started
        if started is None:
            return total
        return total + process_time() - started


STOPWATCH = Stopwatch()
"""It runs while a request is answered. A process answers one request at a time."""


def seconds_left() -> float:
    """The CPU time that the submission may still use on this case, for a request that samples."""
    return STOPWATCH.limit - STOPWATCH.read()


@contextmanager
def off_the_clock() -> Iterator[None]:
    """Do a request's own work, such as unpacking an input, without charging it to the student.

        with off_the_clock():
            items = unpacked(self.items)
        result = function(items)

    A submission could call this too. So the grader, which measures the worker from outside, excuses
    no more time than the data that really crossed can account for.
    """
    was_running = STOPWATCH.is_running
    STOPWATCH.stop()
    try:
        yield
    finally:
        if was_running:
            STOPWATCH.start()
