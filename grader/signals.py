"""Let a program that is told to stop end its processes and remove its temporary files first."""

import os
import signal
import sys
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


@contextmanager
def blocked(number: int) -> Iterator[None]:
    """The signal waits until the block ends. Windows cannot do this."""
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {number})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


@contextmanager
def interrupts_held() -> Iterator[None]:
    """Ctrl+C cannot end a process that is started meanwhile, as the process inherits this.

    Keep the block short: Windows drops a Ctrl+C that other systems deliver after it.
    """
    if sys.platform == "win32":
        import ctypes

        ignore = ctypes.windll.kernel32.SetConsoleCtrlHandler
        ignore(None, True)
        try:
            yield
        finally:
            ignore(None, False)
    else:
        with blocked(signal.SIGINT):
            yield


def ignore_interrupts() -> None:
    """For a process that was started under `interrupts_held`, and that its parent will end."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_UNBLOCK, {signal.SIGINT})
