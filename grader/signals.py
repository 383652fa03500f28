"""Let a program that is told to stop remove its temporary files first."""

import os
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

STOPS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


class _Stopped(BaseException):
    """No `SystemExit`, which under --debug would be taken for the submission's own."""


@contextmanager
def exit_on_signals() -> Iterator[None]:
    """A signal unwinds the block and then exits, unless it is ignored, as under `nohup`."""
    caught = [number for number in STOPS if signal.getsignal(number) == signal.SIG_DFL]

    def stop(number: int, frame: FrameType | None) -> None:
        for other in caught:  # A second signal must not cut the cleaning short.
            signal.signal(other, signal.SIG_IGN)
        raise _Stopped(number)

    def restore() -> None:
        for number in caught:
            signal.signal(number, signal.SIG_DFL)

    for number in caught:
        signal.signal(number, stop)
    if hasattr(os, "register_at_fork"):  # The parent cleans up after the processes of a pool.
        os.register_at_fork(after_in_child=restore)
    try:
        yield
    except _Stopped as stopped:
        raise SystemExit(128 + stopped.args[0]) from None
