"""Show how far a batch is: a bar in a terminal, and a line now and then in a log."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta

from grader.cli.output import say

LOG_SECONDS = 15


@contextmanager
def progress_display() -> Iterator[Callable[[int, int], None]]:
    """Gives a function to call with the number that are done, and the total."""
    if not sys.stderr.isatty():
        yield ProgressLog()
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("Grading", total=None)
        yield lambda done, total: bar.update(
            task, completed=done, total=total, description=_so_far(done, total)
        )


class ProgressLog:
    def __init__(self) -> None:
        self._started = self._next_line = 0.0

    def __call__(self, done: int, total: int) -> None:
        now = time.monotonic()
        if not done:
            self._started = now
            say(_so_far(done, total), error=True)
        elif now >= self._next_line:
            self._next_line = now + LOG_SECONDS
            left = timedelta(seconds=round((now - self._started) * (total - done) / done))
            say(f"{_so_far(done, total)}, about {left} left", error=True)


def _so_far(done: int, total: int) -> str:
    return f"Grading: {done:,} of {total:,} done"
